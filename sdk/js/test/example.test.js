import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { packageFolder, run, scratch, tickscope, written } from "./support.js";

const share = (shots, isCounted) => shots.filter(isCounted).length / shots.length;

function match(...flags) {
  const folder = scratch("");
  run(process.execPath, ["examples/matter-server/run.js", "--out", folder, ...flags], { cwd: packageFolder });
  // The rest were fired as the server stopped.
  const shots = tickscope("shots", folder).filter((shot) => shot.outcome !== "unknown");
  const errors = shots.map((shot) => shot.time_error_ms / shot.rtt_ms).sort((a, b) => a - b);
  const agreement = share(shots, (shot) => shot.outcome === "agreed");
  return { folder, shots, agreement, error: errors[errors.length >> 1] };
}

// Real timers and sockets: each bound lies about half way between the right answer and the wrong one.
test("the three logs show the example server's half-round-trip error, and the flag mends it", (t) => {
  const tutorial = match();
  const mended = match("--full-rtt");
  t.diagnostic(`agreement ${tutorial.agreement} and ${mended.agreement}`);

  const { peers } = tickscope("info", tutorial.folder);
  assert.deepEqual(peers.map(({ name, loss }) => [name, loss ?? 0]), [["server", 0], ["blue", 0], ["red", 0]]);
  for (const { rtt_ms } of peers.slice(1)) assert.ok(rtt_ms > 150, `a round trip of ${rtt_ms} ms`);
  assert.ok(written(path.join(tutorial.folder, "server.jsonl")).every((record) => !record.client && !record.view_ms));

  assert.equal(tutorial.shots.length, 200);
  assert.ok(Math.abs(tutorial.error - 0.5) < 0.25, `the median error is ${tutorial.error} round trips`);
  const disputes = tutorial.shots.filter((shot) => shot.outcome !== "agreed");
  assert.ok(share(disputes, (shot) => shot.cause === "rewind_time") > 0.5);
  assert.ok(tickscope("tune", tutorial.folder)[0].agreement > tutorial.agreement + 0.15);

  assert.ok(Math.abs(mended.error) < 0.25, `the median error is ${mended.error} round trips`);
  assert.ok(mended.agreement > tutorial.agreement + 0.15, `${tutorial.agreement} and ${mended.agreement}`);
});
