// The options that make a recording smaller: keeping only the last seconds, and leaving contacts out.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import * as api from "tickscope";
import { engines, script, stepMs, ticks } from "./games.js";
import { advance, posesOf, show, start, summaryIn, summaryOf, walls } from "./plain-game.js";
import { ofType, parseLines, posesByTick, readBack, scratch, tickscope, written } from "./support.js";

for (const { name, game, record } of engines) {
  async function play(options) {
    const [state, file] = [game.build(), scratch()];
    const rec = record(api, state, file, options);
    for (let tick = 0; tick < 2 * ticks; ++tick) {
      for (const action of script[tick] ?? []) game.dispatch(state, action);
      game.step(state, stepMs);
    }
    if (options.keepSeconds) {
      assert.equal(fs.existsSync(file), false);
      await rec.save();
    }
    await rec.close();
    return file;
  }

  test(`${name}: a flight recording is the end of the whole one, joints and contacts too`, async () => {
    const [whole, end] = [await play({}), await play({ keepSeconds: 2 })];
    const { first_tick: first, complete, joints } = tickscope("info", end);
    assert.ok(first <= 2 * ticks - 180 && first >= 2 * ticks - 180 - 31, `it starts at ${first}`);
    assert.deepEqual([complete, joints], [true, 1]);
    assert.deepEqual(
      [...posesByTick(end)],
      [...posesByTick(whole)].filter(([tick]) => tick >= first),
    );
    for (const tick of [first, 2 * ticks])
      assert.deepEqual(tickscope("state", end, "--tick", tick), tickscope("state", whole, "--tick", tick));
  });

  test(`${name}: without contacts, all else is the same`, async () => {
    const [all, less] = [written(await play({})), written(await play({ contacts: false }))];
    assert.ok(all.some(({ contacts }) => contacts));
    for (const each of all) delete each.contacts;
    assert.deepEqual(less, all);
  });
}

test("a flight recording keeps old fields and values, and its shots keep their verdicts", async () => {
  const [whole, end] = [scratch(), scratch()];
  const recorders = [api.recordGame(whole), api.recordGame(end, { keepSeconds: 1 })];
  let state = start();
  for (const rec of recorders) rec.scenery(walls);
  for (; state.tick < 600; state = advance(state)) {
    for (const rec of recorders) {
      show(rec, state.tick === 19 ? { ...state, bodies: [...state.bodies, { id: "ghost", x: 0, y: 0 }] } : state);
      if (state.tick === 3) (rec.fields({ map: "dust" }), rec.value("players", 4));
      const target = state.bodies[0];
      if (state.tick < 20 || !target || state.tick % 10 !== 0) continue;
      const ray = { origin: [-5, target.y], direction: [1, 0], range: 99, rttMs: 150, interpMs: 100 };
      rec.shot({ shooter: "ghost", ...ray, client: { hit: target }, server: { hit: null } });
    }
  }
  const blob = await recorders[1].save(null);
  await recorders[1].save();
  await Promise.all(recorders.map((rec) => rec.close()));

  assert.deepEqual(parseLines(await blob.text()), written(end));
  assert.equal(tickscope("state", end, "--tick", 599).fields.map, "dust");
  assert.equal(ofType(readBack(end), "value")[0].value, 4);
  const verdicts = (file) =>
    tickscope("shots", file).map(({ id, cause, used_ms, clamped }) => [id, cause, used_ms, clamped]);
  const kept = verdicts(end);
  assert.ok(kept.length >= 5 && kept.length < 10);
  assert.deepEqual(kept, verdicts(whole).slice(-kept.length));
});

test("a flight recorder's memory is bounded even if its clock stands still, and it may be saved often", async () => {
  const rec = api.recordGame(null, { keepSeconds: 0.5, clock: () => 7 });
  rec.scenery(walls);
  let state = start();
  for (const last of [5, 2000]) {
    for (; state.tick < last; state = advance(state)) show(rec, state);
    show(rec, state);
    const file = scratch();
    await rec.save(file);
    const poses = posesByTick(file);
    assert.ok(poses.size < 500);
    assert.deepEqual(poses.get(last), posesOf(state));
    assert.deepEqual(summaryIn(tickscope("state", file, "--tick", last)), summaryOf(state));
    state = advance(state);
  }
  await assert.rejects(rec.save(`${scratch("")}/missing/run.jsonl`), /ENOENT/);
  await assert.rejects(api.recordGame().save(), /set the keepSeconds option/);
});
