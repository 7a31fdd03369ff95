import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { drive, replay } from "tickscope";
import { engines, script, ticks } from "./games.js";
import { ofType, scratch, tickscope, written } from "./support.js";

async function play(game, file) {
  const driver = drive(game, file, { tickHz: 100 });
  for (let tick = 0; tick < ticks; ++tick) {
    for (const action of script[tick] ?? []) driver.queue(action);
    driver.step();
  }
  return { driver, blob: await driver.close() };
}

for (const { name, game } of engines) {
  test(`${name}: a deterministic game replays the same`, async () => {
    const [first, second] = [scratch(), scratch()];
    await play(game, first);
    await replay(game, first, second);
    assert.equal(tickscope("diff", first, second).same, true);
    assert.deepEqual(written(second), written(first));
    assert.equal(ofType(written(second), "input").length, Object.values(script).flat().length);
  });

  test(`${name}: a game that calls Math.random parts at that tick and body`, async () => {
    const noise = () => Math.random() * Math.random() + Math.random();
    const dispatch = (state, action) =>
      game.dispatch(state, action.do === "kick" ? { ...action, x: action.x + noise() } : action);
    const [first, second] = [scratch(), scratch()];
    const { driver } = await play({ ...game, dispatch }, first);
    await replay({ ...game, dispatch }, first, second);
    const { same, tick, body } = tickscope("diff", first, second);
    assert.deepEqual({ same, tick, body }, { same: false, tick: 21, body: driver.recorder.id(driver.state.ball) });
  });
}

const { game } = engines[1];

test("a Blob replays into a Blob", async () => {
  const { blob } = await play(game);
  assert.equal(await (await replay(game, blob)).text(), await blob.text());
});

test("advance takes whole steps at any frame rate, and gives up on a long stall", () => {
  for (const fps of [30, 60, 144]) {
    const driver = drive(game);
    for (let frame = 0; frame < fps; ++frame) driver.advance(1000 / fps);
    assert.equal(driver.recorder.tick, 60);
    assert.equal(driver.advance(60_000), 15);
  }
});

test("the game gets an action as it was when queued, and as the log will give it", () => {
  const given = [];
  const driver = drive({ ...game, dispatch: (state, action) => given.push(action) });
  const action = { x: 1, y: NaN };
  driver.queue(action);
  action.x = 2;
  driver.step();
  assert.deepEqual(given, [{ x: 1, y: null }]);
  assert.throws(() => driver.queue(() => {}), /must be a JSON value/);
});

test("a step that does not step the physics once is refused", () => {
  assert.throws(() => drive({ ...game, step() {} }).step(), /at tick 0 it did 0 times/);
});

test("a replay repeats a crash, even from a log with a torn last line", async () => {
  const fragile = { ...game, dispatch: () => assert.fail("the game's own error") };
  const [first, second] = [scratch(), scratch()];
  const driver = drive(fragile, first);
  driver.step();
  driver.queue("anything");
  assert.throws(() => driver.step(), /own error/);
  fs.appendFileSync(first, '{"type":"fra');
  await assert.rejects(replay(fragile, first, second), /own error/);
  assert.equal(tickscope("info", second).ticks, 1);
});

test("a bad log is refused by line, and a log is never written over", async () => {
  const header = '{"type":"header","format":"tickscope","version":1,"tick_hz":60}\n';
  const refuses = (text, message) => assert.rejects(replay(game, new Blob([text])), message);
  await refuses("", /is empty/);
  await refuses("TICKREC", /the log:1: this is not a .jsonl capture/);
  await refuses(header.replace(":1,", ":3,"), /version 3/);
  await refuses(`${header}{\n`, /the log:2: /);
  await refuses(`${header}{"type":"frame","tick":5}\n`, /starts at tick 5/);
  const file = scratch();
  fs.writeFileSync(file, header);
  await assert.rejects(replay(game, file, file), /is the log itself/);
  assert.equal(fs.readFileSync(file, "utf8"), header);
});
