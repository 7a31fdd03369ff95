// Numbers as text, and the thread that writes large frames.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { recordGame } from "tickscope";
import { encodeRows } from "../src/rows.js";
import { packageFolder, run, scratch, seeded, tickscope } from "./support.js";

const decoded = (values, idsPerRow, names = "") =>
  JSON.parse(`[${Buffer.from(encodeRows(Float64Array.from(values), idsPerRow, Buffer.from(names)))}]`);

test("every float reads back as itself", () => {
  const random = seeded(1);
  const anyBits = new Float32Array(Uint32Array.from({ length: 200_000 }, () => random() * 2 ** 32).buffer);
  const usual = Array.from({ length: 200_000 }, () => (random() - 0.5) * 10 ** (random() * 18 - 8));
  const edges = Array.from({ length: 40 }, (_, i) => 10 ** (i - 20)).flatMap((power) =>
    [-1, 0, 1].map((step) => power * (1 + step * 2 ** -23)),
  );
  const numbers = [...anyBits, ...usual, ...edges, 0, Infinity, 1e300];
  const rows = decoded(
    numbers.flatMap((number) => [1, 0, number]),
    1,
  );
  numbers.map(Math.fround).forEach((float, i) => {
    const [, text] = rows[i];
    if (Number.isFinite(float) ? Math.fround(text) !== float : text !== null) assert.fail(`${float} became ${text}`);
  });
});

test("ids are exact", () => {
  const ids = [0, -7, 10, 999_999_999, 1e9, 2 ** 24 + 1, -Number.MAX_SAFE_INTEGER];
  assert.deepEqual(
    decoded(
      ids.flatMap((id) => [0, id, NaN]),
      2,
      '"é"\n'.repeat(ids.length),
    ),
    ids.map((id) => [id, "é"]),
  );
});

const crowd = `(tick) => Array.from({ length: 500 }, (_, i) => ({ id: i % 3 ? i : "é" + i, x: tick / 7, y: i, vx: 1, vy: 0 }))`;
/** Long enough for the thread to start, and to go round its ring. */
const crowdTicks = 700;

test("a file that the thread writes has the bytes of one that it does not", async () => {
  const file = scratch();
  const recorders = [recordGame(file), recordGame(null)];
  const bodiesAt = new Function(`return ${crowd}`)();
  for (let tick = 0; tick < crowdTicks; ++tick) {
    const bodies = bodiesAt(tick % 100 < 90 ? tick : 0);
    for (const rec of recorders) (rec.frame(bodies), rec.mark(tick === 600 ? "é".repeat(1 << 20) : `é ${tick}`));
  }
  const [, blob] = await Promise.all(recorders.map((rec) => rec.close()));
  assert.ok(fs.readFileSync(file).equals(Buffer.from(await blob.arrayBuffer())));
});

for (const [ending, code, status] of [
  ["throws", 'throw new Error("crash")', 1],
  ["exits", "process.exit(3)", 3],
  ["just ends", "", 0],
]) {
  test(`a game that ${ending} loses no tick of a large world`, () => {
    const file = scratch();
    const game = `import { recordGame } from "tickscope";
      const rec = recordGame(process.argv[1]);
      for (let tick = 0; tick < 300; ++tick) rec.frame((${crowd})(tick));
      ${code}`;
    run(process.execPath, ["--input-type=module", "-e", game, file], { cwd: packageFolder, statuses: [status] });
    assert.equal(tickscope("info", file).ticks, 299);
  });
}

test("a disk that fills up under the thread stops the recording, not the game", () => {
  const game = `import { recordGame } from "tickscope";
    process.on("SIGXFSZ", () => {});
    const rec = recordGame(process.argv[1], { onWarning: console.log });
    for (let tick = 0; tick < ${crowdTicks}; ++tick) rec.frame((${crowd})(tick));
    await rec.close().catch((error) => console.log("rejected", error.message));`;
  const limited = [
    "-c",
    'ulimit -f 8000; exec "$@"',
    "bash",
    process.execPath,
    "--input-type=module",
    "-e",
    game,
    scratch(),
  ];
  assert.match(run("bash", limited, { cwd: packageFolder }), /rejected tickscope: .*EFBIG/);
});
