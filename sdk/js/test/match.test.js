// Logs of a server and a client, as the tickscope program joins them.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import Matter from "matter-js";
import planck from "planck";
import { drive, recordMatter, recordPlanck, replay } from "tickscope";
import { engines, stepMs } from "./games.js";
import { assertNear, ofType, readBack, scratch, tickscope, warnings, written } from "./support.js";

/** Each makes a world with no gravity, of boxes a metre wide whose `name` the game keeps. */
const worlds = {
  "Matter.js"() {
    const engine = Matter.Engine.create({ gravity: { x: 0, y: 0 } });
    return {
      add(name, x, y) {
        const body = Object.assign(Matter.Bodies.rectangle(x, y, 1, 1), { name });
        Matter.Composite.add(engine.world, body);
        return body;
      },
      remove: (body) => Matter.Composite.remove(engine.world, body),
      place: (body, x, y) => Matter.Body.setPosition(body, { x, y }),
      pin: (bodyA) => Matter.Composite.add(engine.world, Matter.Constraint.create({ bodyA, pointB: { x: 0, y: 3 } })),
      step: () => Matter.Engine.update(engine, stepMs),
      record: (file, options) => recordMatter(engine, file, { unitsPerMeter: 1, ...options }),
    };
  },
  planck() {
    const world = new planck.World();
    return {
      add(name, x, y) {
        const body = Object.assign(world.createDynamicBody({ x, y }), { name });
        body.createFixture(new planck.Box(0.5, 0.5));
        return body;
      },
      remove: (body) => world.destroyBody(body),
      place: (body, x, y) => body.setPosition({ x, y }),
      pin: (body) => world.createJoint(new planck.RevoluteJoint({}, world.createBody(), body, body.getPosition())),
      step: () => world.step(stepMs / 1000),
      record: (file, options) => recordPlanck(world, file, options),
    };
  },
};

const ray = { origin: [0, 0], direction: [1, 0], range: 50 };

for (const [engine, makeWorld] of Object.entries(worlds)) {
  function start(world, options, file = scratch()) {
    const warned = warnings();
    const peer = { name: "server", role: "server" };
    const rec = world.record(file, { ...warned.options, peer, bodyId: (body) => body.name, ...options });
    return { rec, file, warned: warned.list };
  }

  test(`${engine}: a server's and a client's logs join, and explain each shot`, async () => {
    const folder = scratch("");
    const blueAt = (tick) => (tick - 51) / 5;
    let nowMs = 0;
    const [real, screen] = [makeWorld(), makeWorld()];
    const [red, blue] = [real.add(7, 0, 0), real.add("blue", 10, blueAt(0))];
    // In another order, and with a body of its own.
    const [drawnBlue, , drawnRed] = [screen.add("blue", 10, blueAt(0)), screen.add(null, 5, 30), screen.add(7, 0, 0)];
    const server = start(real, { clock: () => nowMs }, path.join(folder, "server.jsonl"));
    const peer = { name: "red", role: "client" };
    const client = start(screen, { peer, clock: () => nowMs + 5000 }, path.join(folder, "red.jsonl"));

    // A message takes 3 ticks, and the client draws 9 ticks in the past.
    for (let tick = 1; tick <= 120; ++tick) {
      nowMs = tick * stepMs;
      real.place(blue, 10, blueAt(tick));
      real.step();
      screen.place(drawnBlue, 10, blueAt(Math.max(0, tick - 9)));
      client.rec.frame();
      server.rec.send({ to: "red", kind: "snapshot", key: tick, bytes: 40 });
      client.rec.send({ to: "server", kind: "input", key: `i${tick}` });
      if (tick > 3) {
        client.rec.receive({ from: "server", kind: "snapshot", key: tick - 3 });
        server.rec.receive({ from: "red", kind: "input", key: `i${tick - 3}`, timeMs: nowMs });
      }
      if (tick === 60) {
        client.rec.fire({ key: 1, shooter: drawnRed, ...ray, weapon: "rifle" });
        client.rec.fire({ key: 2, shooter: drawnRed, ...ray, hit: drawnBlue });
        client.rec.fire({ key: 3, shooter: drawnRed, ...ray, hit: drawnBlue });
        client.rec.fire({ key: 4, shooter: drawnRed, ...ray, hit: null });
      }
      if (tick === 63) {
        server.rec.shot({ key: 1, shooter: red, ...ray, server: { hit: null, usedMs: nowMs - 100 } });
        server.rec.shot({ key: 2, shooter: red, server: { refused: "no ammo" } });
        server.rec.shot({ key: 4, shooter: red, ...ray, server: { hit: blue, usedMs: nowMs - 200 } });
      }
    }
    await Promise.all([server.rec.close(), client.rec.close()]);

    assert.deepEqual([...server.warned, ...client.warned], []);
    const [, { name, role, offset_ms, rtt_ms, loss }] = tickscope("info", folder).peers;
    assert.deepEqual({ name, role }, peer);
    assertNear([offset_ms, rtt_ms, loss], [-5000, 100, 0], 0.01);
    const shots = tickscope("shots", folder).sort((a, b) => a.key - b.key);
    assert.deepEqual(shots.map(({ outcome }) => outcome), ["denied", "denied", "denied", "gifted"]);
    assert.deepEqual(shots.slice(0, 3).map(({ cause }) => cause), ["rewind_time", "refused", "never_arrived"]);
    assert.deepEqual([shots[0].shooter, shots[0].weapon, shots[3].hit], [7, "rifle", "blue"]);
    assertNear(shots[0].view_ms, 850, 0.1);
    assert.equal(ofType(readBack(server.file), "send")[0].bytes, 40);
  });

  test(`${engine}: only the fields that change are written, and a new life has them again`, async () => {
    const world = makeWorld();
    let player = world.add("red", 0, 0);
    const { rec, file, warned } = start(world);
    for (let tick = 0; tick < 8; ++tick) {
      if (tick === 5) {
        world.remove(player);
        player = world.add("red", 4, 0);
      }
      rec.fields(player, { health: tick === 2 ? 75 : 100, alive: true });
      rec.fields({ phase: tick < 3 ? "lobby" : "play", ratio: NaN });
      world.step();
    }
    await rec.close();

    assert.deepEqual(warned, []);
    assert.deepEqual(ofType(written(file), "fields").map(({ tick, id, set }) => [tick, id, set]), [
      [0, "red", { health: 100, alive: true }],
      [0, undefined, { phase: "lobby", ratio: null }],
      [2, "red", { health: 75 }],
      [3, "red", { health: 100 }],
      [3, undefined, { phase: "play" }],
      [6, "red", { health: 100, alive: true }],
    ]);
    const records = readBack(file);
    assert.equal(ofType(records, "fields").length, 6);
    assert.deepEqual(ofType(records, "spawn").map(({ tick, id }) => [tick, id]), [[0, "red"], [6, "red"]]);
  });

  test(`${engine}: a body with no id, a bad one or another's gets one of this log's own`, async () => {
    const world = makeWorld();
    const bodies = [0, "0", undefined, 1.5, "twin", "twin", 'a "quote"'].map((name, i) => world.add(name, i * 0.9, 0));
    world.pin(bodies[0]);
    const { rec, file, warned } = start(world);
    world.step();
    await rec.close();

    const ids = bodies.map((body) => rec.id(body));
    assert.equal(new Set(ids).size, bodies.length);
    assert.deepEqual(ids.filter((id) => !/^server#\d$/.test(id)), [0, "0", "twin", 'a "quote"']);
    assert.equal(warned.length, 2);
    assert.match(warned.join(), /must be a whole number or a string, not 1.5/);
    assert.match(warned.join(), /two bodies the id "twin"/);
    assert.equal(tickscope("info", file).bodies, bodies.length + 1);
  });

  test(`${engine}: a bad record of a match is a warning, and the log stays readable`, async () => {
    const world = makeWorld();
    const shooter = world.add("red", 0, 0);
    const { rec, file, warned } = start(world);
    world.step();
    const refuses = (call, reason) => {
      call();
      assert.match(warned.pop() ?? "no warning", reason);
    };
    refuses(() => rec.send({ to: "", kind: "a", key: 1 }), /the send at tick 1 is left out: send.to must be a string/);
    refuses(() => rec.send({ to: "red", kind: "a", key: 1, bytes: -1 }), /send.bytes must be at least 0/);
    refuses(() => rec.receive({ from: "red", kind: "a", key: 0.5 }), /receive.key must be a whole number or a string/);
    refuses(() => rec.receive({ from: "red", kind: "a".repeat(2000), key: 1 }), /receive.kind must be a string/);
    refuses(() => rec.fire({ shooter, ...ray }), /fire.key must be/);
    refuses(() => rec.fire({ key: 1, shooter, ...ray, hit: {} }), /fire.hit must be a body of the recorded world/);
    refuses(() => rec.shot({ key: 1, shooter }), /shot.origin must be/);
    refuses(() => rec.fields(shooter, { bag: [] }), /field "bag" must be a number, text, a boolean or null/);
    refuses(() => rec.fields(undefined, { health: 1 }), /its owner must be a body/);
    await rec.close();
    assert.deepEqual([...new Set(readBack(file).map(({ type }) => type))], ["header", "spawn", "frame", "end"]);
  });

  test(`${engine}: without a peer the file is version 1, and holds no record of a match`, async () => {
    const world = makeWorld();
    const shooter = world.add("red", 0, 0);
    const { rec, file, warned } = start(world, { peer: undefined, bodyId: undefined });
    rec.send({ to: "red", kind: "a", key: 1 });
    rec.receive({ from: "red", kind: "a", key: 1 });
    rec.fire({ key: 1, shooter, ...ray });
    rec.fields({ score: 1 });
    rec.shot({ key: 1, shooter, ...ray, rttMs: 0, interpMs: 0 });
    await rec.close();

    assert.equal(warned.filter((warning) => /needs? the peer option/.test(warning)).length, 5);
    const [header, ...rest] = written(file);
    assert.deepEqual([header.version, "peer" in header], [1, false]);
    assert.deepEqual(rest.map(({ type }) => type), ["spawn", "frame", "end"]);
    assert.throws(() => start(world, { peer: undefined }), /options.bodyId needs options.peer/);
    assert.throws(() => start(world, { peer: { name: "a", role: "host" } }), /peer.role must be one of server, client/);
  });
}

test("a peer's log replays into the same log", async () => {
  const [{ game }] = engines;
  const counting = {
    ...game,
    dispatch(state, action, rec) {
      game.dispatch(state, action);
      rec.fields(state.ball, { kicked: action.x });
    },
  };
  const [first, second] = [scratch(), scratch()];
  const bodyId = ({ label }) => (label === "ball" ? label : undefined);
  const driver = drive(counting, first, { peer: { name: "host", role: "peer" }, bodyId });
  driver.queue({ do: "kick", x: 3 });
  driver.advance(100);
  await driver.close();
  await replay(counting, first, second, { bodyId });
  assert.equal(ofType(written(second), "fields")[0].id, "ball");
  assert.deepEqual(written(second), written(first));
});
