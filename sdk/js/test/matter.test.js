import assert from "node:assert/strict";
import { test } from "node:test";
import Matter from "matter-js";
import { recordMatter } from "tickscope";
import { assertNear, ofType, readBack, scratch, tickscope, warnings } from "./support.js";

const { Bodies, Body, Composite, Constraint, Engine } = Matter;

/** Records an empty world that is then filled, as many games would. */
async function capture(things, play = (step) => step(), gravity = 0) {
  const engine = Engine.create({ gravity: { x: 0, y: gravity } });
  const file = scratch();
  const warned = warnings();
  const rec = recordMatter(engine, file, warned.options);
  Composite.add(engine.world, things);
  play((ms) => Engine.update(engine, ms), engine, rec);
  await rec.close();
  return { file, records: readBack(file), warned: warned.list };
}

const fromPoints = (points) => Body.create({ vertices: points.map(([x, y]) => ({ x, y })) });

test("a compound body is its parts, in its own frame, with its filter and their sensors", async () => {
  const torso = Bodies.rectangle(100, 100, 20, 40);
  const foot = Bodies.rectangle(100, 130, 20, 20, { isSensor: true, label: "foot" });
  const collisionFilter = { category: 1 << 31, mask: ~2, group: -3 };
  const body = Body.create({ parts: [torso, foot], label: "hero", collisionFilter });
  Body.setAngle(body, 1);
  const { records } = await capture(body, (step, engine, rec) => {
    rec.describe(torso, { part: "chest" });
    step();
  });
  assert.deepEqual([records[0].y_down, records[0].units_per_meter], [true, 100]);
  const [{ tick, name, shapes }] = ofType(records, "spawn");
  assert.deepEqual([tick, name], [0, "hero"]);
  assertNear(shapes[0].polygon, [[-10, -30], [10, -30], [10, 10], [-10, 10]], 1e-4);
  assert.deepEqual(shapes.map((shape) => [shape.part, shape.name, shape.sensor]), [
    ["chest", undefined, undefined],
    [undefined, "foot", true],
  ]);
  assert.deepEqual(shapes[1].filter, { category: 2 ** 31, mask: 2 ** 32 - 3, group: -3 });
});

test("polygons keep their outline: concave, round, huge, crossed or flat", async () => {
  const ring = Array.from({ length: 2500 }, (_, i) => [Math.cos(i / 398) * 900, Math.sin(i / 398) * 900]);
  const flat = Bodies.rectangle(0, 0, 10, 10);
  Body.scale(flat, 1, 0);
  const circle = Bodies.circle(0, 0, 30);
  const bodies = [
    fromPoints([[0, 0], [40, 0], [40, 10], [10, 10], [10, 40], [0, 40]]),
    circle,
    fromPoints(ring),
    fromPoints([[0, 0], [60, 40], [60, 0], [0, 20]]),
    flat,
  ];
  const { records, warned } = await capture(bodies, () => {});
  const outlines = ofType(records, "spawn").map(({ shapes }) => shapes.map((s) => s.polygon?.length ?? "chain"));
  assert.deepEqual(outlines, [[6], [circle.vertices.length], [2000, 502], ["chain"], ["chain"]]);
  assert.match(warned.join(), /body 4: a polygon that has no area, crosses itself/);
});

test("velocities are per second at any step and in slow motion, which is no change of step", async () => {
  for (const [ms, timeScale] of [[1000 / 60, 1], [5, 1], [10, 0.5]]) {
    const body = Bodies.rectangle(0, 0, 10, 10, { frictionAir: 0 });
    Body.setVelocity(body, { x: 2, y: -1 });
    Body.setAngularVelocity(body, 0.1);
    const { file, warned } = await capture(body, (step, engine) => {
      step(ms);
      Matter.Events.on(engine, "beforeUpdate", () => (engine.timing.timeScale = timeScale));
      for (let i = 0; i < 3; ++i) step(ms);
    });
    const [before, after] = [3, 4].map((tick) => tickscope("state", file, "--tick", tick).bodies[0]);
    assertNear([after.velocity, after.spin], [120, -60, 6].map((rate) => rate * timeScale), 1e-3);
    assertNear(((after.position[0] - before.position[0]) * 1000) / ms, after.velocity[0], 1e-2);
    assert.deepEqual(warned, []);
  }
});

test("constraints are joints, from when they are added until they are removed", async () => {
  const [a, b] = [Bodies.rectangle(0, 0, 10, 10, { angle: Math.PI / 2 }), Bodies.rectangle(105, 0, 10, 10)];
  const rod = Constraint.create({ bodyA: a, pointA: { x: 5, y: 0 }, bodyB: b });
  const spring = Constraint.create({ pointA: { x: 105, y: 50 }, bodyB: b, stiffness: 0.01, label: "spring" });
  const { records } = await capture([a, b, rod], (step, engine) => {
    step();
    Composite.add(engine.world, spring);
    step();
    Composite.remove(engine.world, [a, rod]);
    step();
  });
  const [first, second] = ofType(records, "joint");
  assert.deepEqual([first.tick, first.joint.bodies, first.joint.length], [0, [1, 2], 100]);
  assertNear(first.joint.local_anchors, [[0, -5], [0, 0]], 1e-5);
  assert.deepEqual([second.tick, second.joint.bodies, second.joint.local_anchors[0]], [2, [0, 2], [105, 50]]);
  assert.ok(second.joint.frequency_hz > 0 && !first.joint.frequency_hz);
  assert.deepEqual(ofType(records, "unjoint").map(({ tick, id }) => [tick, id]), [[3, first.joint.id]]);
});

test("a contact's normal points from its first body to its second", async () => {
  const bodies = [Bodies.rectangle(0, 0, 20, 20), Bodies.rectangle(0, 20, 200, 20, { isStatic: true })];
  const { records } = await capture(bodies, (step) => Array.from({ length: 20 }, () => step()), 1);
  const { contacts } = ofType(records, "frame").at(-1);
  assert.equal(contacts.length, 2);
  for (const [a, b, , y, nx, ny] of contacts) assertNear([a, b, y, nx, ny], [1, 2, 10, 0, 1], 0.2);
});

test("a body that is made static, or taken out and put back, keeps its id", async () => {
  const body = Bodies.rectangle(0, 0, 20, 20);
  const { file, records } = await capture(body, (step, engine) => {
    step();
    Body.setStatic(body, true);
    step();
    Composite.remove(engine.world, body);
    step();
    Composite.add(engine.world, body);
    step();
  });
  assert.equal(tickscope("state", file, "--tick", 2).bodies[0].kind, "static");
  assert.deepEqual(ofType(records, "spawn").map(({ tick, id }) => [tick, id]), [[0, 1], [4, 1]]);
});
