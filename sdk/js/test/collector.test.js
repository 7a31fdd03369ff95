// A recorder that has a collector's URL in place of a file.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { recordGame } from "tickscope";
import { advance, posesOf, show, start, summaryIn, summaryOf, walls } from "./plain-game.js";
import { ofType, posesByTick, scratch, startCollector, tickscope, until, warnings, written } from "./support.js";

const peer = { name: "red & blue", role: "client" };
const onlyLog = (folder) => path.join(folder, fs.readdirSync(folder).find((name) => name.endsWith(".jsonl")) ?? "none");
const sizeOf = (folder) =>
  fs.existsSync(folder) ? (fs.statSync(onlyLog(folder), { throwIfNoEntry: false })?.size ?? 0) : 0;

/** A game that is recorded to the URL, and to a Blob to compare with. */
function game(url, options) {
  const warned = warnings();
  const [rec, twin] = [recordGame(url, { peer, ...warned.options, ...options }), recordGame(null, { peer })];
  const states = [];
  for (const each of [rec, twin]) each.scenery(walls);
  const play = (ticks) => {
    for (let i = 0; i < ticks; ++i) {
      states.push(states.length > 0 ? advance(states.at(-1)) : start());
      for (const each of [rec, twin]) (show(each, states.at(-1)), each.value("tick", states.length - 1));
    }
  };
  return { rec, states, play, warned: warned.list, expected: async () => (await twin.close()).text() };
}

/** Passes requests on to a collector, as `fault` says: true to lose the answer, or a status to give in its place. */
async function unreliable(t, target, fault) {
  const server = http.createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    const verdict = await fault();
    if (typeof verdict === "number") return response.writeHead(verdict).end("<html>");
    const headers = { "Content-Type": request.headers["content-type"] };
    const answer = await fetch(new URL(request.url, target), { method: "POST", headers, body });
    const text = await answer.text();
    return verdict ? request.socket.destroy() : response.writeHead(answer.status).end(text);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => (server.close(), server.closeAllConnections()));
  return `http://127.0.0.1:${server.address().port}/`;
}

async function collector(t, ...flags) {
  const folder = scratch("");
  const started = await startCollector(folder, ...flags);
  t.after(() => started.stop());
  return { folder, ...started };
}

test("the collector's file has the log's bytes, with a token and with batches that end in mid-line", async (t) => {
  const { folder, url } = await collector(t, "--token", "a-long-enough-secret");
  const { rec, play, warned, expected } = game(url);
  play(5000);
  assert.equal(await rec.close(), undefined);
  assert.ok(sizeOf(folder) > 1 << 20);
  assert.ok(fs.readFileSync(onlyLog(folder), "utf8") === (await expected()));
  assert.deepEqual(warned, []);
});

test("a lost answer, a busy collector and one that is killed lose and double nothing", async (t) => {
  const { folder, url, stop } = await collector(t);
  const faults = [true, 503, false, 429, true];
  const { rec, play, expected } = game(await unreliable(t, url, () => faults.shift()));
  await until(() => (play(1), faults.length === 0));
  await rec.close();
  assert.ok(fs.readFileSync(onlyLog(folder), "utf8") === (await expected()));
  await stop();

  const first = await collector(t);
  const second = game(first.url);
  second.play(50);
  await until(() => sizeOf(first.folder) > 0);
  await first.stop("SIGKILL");
  second.play(50);
  await until(() => second.warned.length > 0);
  assert.match(second.warned.join(), /the collector at http:\/\/127.0.0.1:\d+ does not answer, so the log waits/);
  const again = await startCollector(first.folder, "--port", new URL(first.url).port);
  t.after(() => again.stop());
  await second.rec.close();
  assert.ok(fs.readFileSync(onlyLog(first.folder), "utf8") === (await second.expected()));
});

test("past its limit it leaves ticks out, marks the gap, and is right again after it", async (t) => {
  const { folder, url } = await collector(t);
  let release;
  const hung = new Promise((resolve) => (release = resolve));
  const { rec, states, play, warned } = game(await unreliable(t, url, () => hung), { mostQueuedBytes: 20_000 });
  play(400);
  release(false);
  await until(() => sizeOf(folder) > 20_000);
  await until(() => (play(1), ofType(written(onlyLog(folder)), "mark").length > 0));
  await rec.close();

  const file = onlyLog(folder);
  const [gap] = written(file).filter(({ lost }) => lost);
  const poses = posesByTick(file);
  const resumed = [...poses.keys()].find((tick) => tick > gap.tick);
  assert.ok(gap.tick > 20 && gap.tick < 200 && resumed >= 400, `ticks ${gap.tick} to ${resumed}`);
  for (const [tick, each] of poses) assert.deepEqual(each, posesOf(states[tick]));
  assert.deepEqual(summaryIn(tickscope("state", file, "--tick", resumed)), summaryOf(states[resumed]));
  assert.match(ofType(written(file), "mark")[0].text, new RegExp(`^Ticks ${gap.tick} to ${resumed - 1} are left out`));
  assert.match(warned.join(), /does not keep up/);
});

test("gaps and rollbacks together leave every tick after the last gap right", async (t) => {
  const { folder, url } = await collector(t);
  const rec = recordGame(url, { peer: { name: "a", role: "peer" }, mostQueuedBytes: 6000, ...warnings().options });
  const states = [start()];
  rec.scenery(walls);
  show(rec, states[0]);
  const gaps = () =>
    sizeOf(folder) > 0 ? fs.readFileSync(onlyLog(folder), "utf8").split("are left out").length - 1 : 0;
  // Each tick goes back over the last three, so some rollbacks undo the frame that ends a gap.
  const tick = () => {
    const from = Math.max(0, states.length - 3);
    rec.rollback(from, states[from].bodies);
    states.push(advance(states.at(-1)));
    for (const state of states.slice(from + 1)) show(rec, state);
  };
  await until(() => (tick(), gaps() >= 3));
  await rec.close();

  const file = onlyLog(folder);
  const ends = ofType(written(file), "mark").map((mark) => mark.tick);
  assert.ok(ends.length >= 3);
  for (const end of ends)
    assert.deepEqual(summaryIn(tickscope("state", file, "--tick", end)), summaryOf(states[end]), `tick ${end}`);
});

test("a log that ends in a gap, or has messages and no frames, stays within its limit and opens", async (t) => {
  const { folder, url } = await collector(t);
  const { rec, play } = game(url, { mostQueuedBytes: 20_000 });
  play(3);
  for (let key = 0; key < 5000; ++key) rec.receive({ from: "server", kind: "snapshot", key });
  play(3);
  await rec.close();
  assert.ok(sizeOf(folder) < 41_000);
  assert.deepEqual([...posesByTick(onlyLog(folder)).keys()], [0, 1]);
  const { ticks, complete } = tickscope("info", onlyLog(folder));
  assert.deepEqual([ticks, complete], [5, true]);
});

test("a refusal stops the recording with the collector's reason, and hands back what was not sent", async (t) => {
  const { url } = await collector(t, "--token", "a-long-enough-secret");
  const { rec, play, warned } = game(url.replace("secret", "guess"));
  await until(() => (play(1), warned.length > 0));
  assert.match(warned[0], /recording stopped at tick \d+: the collector at .* refused the log: .*token/);
  assert.doesNotMatch(warned[0], /guess/);
  const error = await rec.close().catch((reason) => reason);
  assert.equal(error.offset, 0);
  assert.match(await error.unsent.text(), /^\{"type":"header"/);
});

test("closing gives up on a collector that never answers, and another kind of server is named as such", async (t) => {
  const silent = game(await unreliable(t, "", () => new Promise(() => {})));
  const other = game(await unreliable(t, "", () => 404));
  for (const { play } of [silent, other]) play(3);
  const [hung, wrong] = await Promise.all([silent, other].map(({ rec }) => rec.close().catch((reason) => reason)));
  assert.match(hung.message, /does not answer, so the log's last \d+ bytes were not sent/);
  assert.equal(await hung.unsent.text(), await silent.expected());
  assert.match(wrong.message, /is no "tickscope collect" \(status 404\)/);
  assert.throws(() => recordGame("localhost:7357"), /a collector's URL starts with http:\/\//);
});
