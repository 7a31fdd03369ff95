import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import * as api from "tickscope";
import { engines, script, stepMs, ticks } from "./games.js";
import { assertNear, ofType, parseLines, readBack, scratch, tickscope, warnings, written } from "./support.js";

const floats = (numbers) => numbers.map((number) => Math.fround(number) + 0);

for (const { name, game, record, bodies, pose, motion, move, afterStep } of engines) {
  function start(options, file = scratch()) {
    const state = game.build();
    const warned = warnings();
    const rec = record(api, state, file, { ...warned.options, ...options });
    return { state, file, rec, warned: warned.list, step: (ms = stepMs) => game.step(state, ms) };
  }

  function play(state, rec, look) {
    const seen = [look()];
    for (let tick = 0; tick < ticks; ++tick) {
      for (const action of script[tick] ?? []) {
        rec?.input(action);
        game.dispatch(state, action);
      }
      game.step(state, stepMs);
      seen.push(look());
    }
    return seen;
  }

  test(`${name}: Tickscope has the game's poses at every tick`, async () => {
    const { state, file, rec, warned } = start();
    const truth = play(state, rec, () => new Map(bodies(state).map((b) => [rec.id(b), floats(pose(b))])));
    await rec.close();

    const records = readBack(file);
    const world = new Map();
    truth.forEach((expected, tick) => {
      const now = records.filter((each) => each.tick === tick);
      for (const { id } of ofType(now, "despawn")) world.delete(id);
      for (const { id, position = [0, 0], angle = 0 } of ofType(now, "spawn"))
        world.set(id, floats([...position, angle]));
      for (const [id, ...row] of ofType(now, "frame").flatMap((frame) => frame.bodies))
        world.set(id, floats(row.slice(0, 3)));
      world.delete(0);
      assert.deepEqual(world, expected, `tick ${tick}`);
    });

    const last = new Map(tickscope("state", file, "--tick", ticks).bodies.map((body) => [body.id, body]));
    for (const body of bodies(state)) {
      const { position, angle, velocity, spin } = last.get(rec.id(body));
      assert.deepEqual(floats([...position, angle]), floats(pose(body)));
      assertNear([...velocity, spin], motion(body), 1e-3);
    }
    assert.ok([...last.values()].some((body) => body.asleep));
    const { complete, tick_hz } = tickscope("info", file);
    assert.deepEqual({ complete, tick_hz, warned }, { complete: true, tick_hz: 60, warned: [] });
    assert.deepEqual(ofType(records, "reshape").map((each) => [each.tick, each.id]), [[51, rec.id(state.cross)]]);
    assert.equal(ofType(written(file), "joint").length, 1);
    assert.deepEqual(ofType(records, "teleport"), []);
  });

  test(`${name}: the game's results are bit-identical with and without the recorder`, async () => {
    const results = (state, rec) => play(state, rec, () => bodies(state).map((b) => [...pose(b), ...motion(b)]));
    const { state, rec } = start();
    assert.deepEqual(results(state, rec), results(game.build()));
    await rec.close();
  });

  test(`${name}: a frame shows what the game's later listeners did, and closing in one skips none`, async () => {
    const { state, file, rec, step } = start();
    let calls = 0;
    afterStep(state, () => (rec.tick === 0 ? move(state.ball, 0.1, 0) : rec.close()));
    afterStep(state, () => ++calls);
    step();
    const [x] = pose(state.ball);
    step();
    step();
    await rec.close();
    assert.equal(calls, 3);
    assert.equal(tickscope("info", file).ticks, 1);
    const ball = tickscope("state", file, "--tick", 1).bodies.find(({ id }) => id === rec.id(state.ball));
    assert.equal(Math.fround(ball.position[0]), Math.fround(x));
  });

  test(`${name}: a long jump is a teleport, and a short one only if the game says so`, async () => {
    const { state, file, rec, step } = start();
    for (const [distance, isTold] of [[0.1, false], [3, false], [0.1, true], [0, false]]) {
      move(state.ball, -distance, 0);
      if (isTold) rec.teleport(state.ball);
      step();
    }
    await rec.close();
    const id = rec.id(state.ball);
    assert.deepEqual(ofType(readBack(file), "teleport").map((each) => [each.tick, each.id]), [[2, id], [3, id]]);
  });

  test(`${name}: a step that varies gets one warning and a mark`, async () => {
    const { file, rec, warned, step } = start();
    [10, 10, 12, 9].forEach((ms) => step(ms));
    await rec.close();
    assert.equal(warned.length, 1);
    assert.match(warned[0], /time step varies \(10 ms at first and 12 ms at tick 3\)/);
    assert.equal(tickscope("info", file).tick_hz, 100);
    assert.deepEqual(ofType(readBack(file), "mark").map((mark) => mark.tick), [3]);
  });

  test(`${name}: frames carry the game's clock, which never goes back`, async () => {
    const epoch = 1_700_000_000_000;
    const times = [0, 17.5, 10, 60];
    const { file, rec, warned, step } = start({ clock: () => epoch + times.shift() });
    while (times.length > 0) step();
    await rec.close();
    assert.deepEqual(ofType(readBack(file), "frame").map((frame) => frame.time_ms - epoch), [0, 17.5, 17.5, 60]);
    assert.match(warned.join(), /clock went back at tick 2/);
  });

  test(`${name}: a shot may name a body made since the last step, and a described part`, async () => {
    const { state, file, rec, step } = start({ policy: { time: "none", maxRewindMs: 200, parts: ["head"] } });
    step();
    game.dispatch(state, { do: "add", x: 1 });
    rec.describe(state.extras[0], { name: "newcomer", team: "red" });
    rec.describe(state.ball, { name: "target", part: "head" });
    const [x, y] = pose(state.ball);
    const shot = { origin: { x, y }, direction: [1, 0], range: 5, rttMs: 0, interpMs: 0 };
    assert.equal(rec.shot({ ...shot, shooter: state.extras[0], client: { hit: state.ball } }), 1);
    step();
    await rec.close();
    const [{ tick, shooter_name, hit_name, part, outcome }] = tickscope("shots", file);
    assert.deepEqual([tick, shooter_name, hit_name, part, outcome], [1, "newcomer", "target", "head", "agreed"]);
    assert.equal(readBack(file)[0].policy.max_rewind_ms, 200);
    assert.deepEqual(readBack(file)[0].policy.parts, ["head"]);
  });

  test(`${name}: a bad record is left out with a warning, and the file still opens`, async () => {
    const { state, file, rec, warned, step } = start();
    const good = { shooter: state.ball, origin: [0, 0], direction: [1, 0], range: 5, rttMs: 50, interpMs: 0 };
    const faults = [
      [{ shooter: 2 }, /shot.shooter must be a body of the recorded world, not 2/],
      [{ direction: [0, 1e-60] }, /shot.direction must not be zero/],
      [{ origin: { x: NaN, y: 0 } }, /shot.origin.x must be a finite number, not NaN/],
      [{ range: 1e39 }, /shot.range must be at most/],
      [{ rttMs: -1 }, /shot.rttMs must be at least 0/],
      [{ rtt_ms: 1 }, /shot has no field "rtt_ms"/],
      [{ client: { hit: {} } }, /shot.client.hit must be a body/],
      [
        { server: { hit: null, poses: [0, 1].map((x) => ({ body: state.ball, position: [x, 0] })) } },
        /shot.server.poses gives one body two poses/,
      ],
    ];
    for (const [fault, message] of faults) {
      assert.equal(rec.shot({ ...good, ...fault }), undefined);
      assert.match(warned.at(-1), message);
    }
    rec.shot({ ...good, rttMs: -2 });
    assert.equal(warned.length, faults.length);

    const cycle = {};
    cycle.self = cycle;
    const deep = JSON.parse("[".repeat(70) + "]".repeat(70));
    for (const action of [cycle, deep, undefined, { do: "spawn", def: "orc" }]) rec.input(action);
    rec.mark("\\ud83d 😀".slice(0, -1));
    rec.shot(good);
    rec.value("health", "full");
    rec.value("health", 75);
    step();
    await rec.close();
    const records = readBack(file);
    assert.deepEqual(ofType(records, "value").map(({ name, value }) => [name, value]), [["health", 75]]);
    assert.deepEqual(ofType(records, "input"), []);
    assert.equal(ofType(records, "shot").length, 1);
    assert.equal(ofType(records, "mark")[0].text, "\\ud83d \uFFFD");
  });

  test(`${name}: a pose that is not finite is recorded as such`, async () => {
    const { state, file, rec, step } = start();
    step();
    move(state.ball, NaN, 0);
    step();
    await rec.close();
    const ball = tickscope("state", file, "--tick", 2).bodies.find(({ id }) => id === rec.id(state.ball));
    assert.equal(ball.position[0], null);
    assert.deepEqual(ofType(written(file), "reshape"), []);
  });

  test(`${name}: a file that cannot be written stops the recording, not the game`, async () => {
    const { rec, warned, step } = start({}, `${scratch("")}/missing/run.jsonl`);
    assert.match(warned[0], /recording stopped at tick 0: ENOENT/);
    step();
    rec.mark("still playing");
    assert.deepEqual([rec.tick, warned.length], [1, 1]);
    await assert.rejects(rec.close(), /ENOENT/);
  });

  test(`${name}: every tick is in the file before it is closed, and a Blob holds the same`, async () => {
    const [onDisk, inMemory] = [start(), start({}, null)];
    for (let i = 0; i < 3; ++i) [onDisk, inMemory].forEach(({ step }) => step());
    const { ticks: last, complete } = tickscope("info", onDisk.file);
    assert.deepEqual([last, complete], [3, false]);
    assert.equal(await onDisk.rec.close(), undefined);
    assert.deepEqual(parseLines(await (await inMemory.rec.close()).text()), written(onDisk.file));
  });
}

test("a mistake in setting up is thrown, before the file is touched", () => {
  const { engine } = engines[0].game.build();
  const file = scratch();
  assert.throws(() => api.recordMatter(engine.world, file), /needs the engine/);
  assert.throws(() => api.recordPlanck(engine, file), /needs a planck World/);
  assert.throws(() => api.recordMatter(engine, { tickHz: 60 }), /must be a path/);
  assert.throws(() => api.recordMatter(engine, scratch(".tickrec")), /record to a .jsonl file/);
  assert.throws(() => api.recordMatter(engine, file, { tickHz: 0 }), /options.tickHz must be at least 0.01/);
  assert.throws(() => api.recordMatter(engine, file, { policy: { time: "half" } }), /policy.time must be one of/);
  assert.throws(() => api.recordMatter(engine, file, { policy: { parts: "head" } }), /policy.parts must be a list/);
  assert.equal(fs.existsSync(file), false);
});
