import assert from "node:assert/strict";
import { test } from "node:test";
import planck from "planck";
import { recordPlanck } from "tickscope";
import { assertNear, ofType, readBack, scratch, tickscope } from "./support.js";

const at = (x, y) => ({ x, y });

async function capture(build, steps = 1) {
  const world = new planck.World(at(0, -10));
  const file = scratch();
  const rec = recordPlanck(world, file);
  const eachStep = build(world, rec);
  for (let i = 0; i < steps; ++i) {
    world.step(1 / 60);
    eachStep?.(i + 1);
  }
  await rec.close();
  return readBack(file);
}

test("every kind of shape is recorded, with its filter, and a change of filter too", async () => {
  const records = await capture((world, rec) => {
    const body = world.createBody();
    const head = body.createFixture(new planck.Circle(at(0, 2), 0.5), { isSensor: true });
    body.createFixture(new planck.Polygon(Array.from({ length: 12 }, (_, i) => at(Math.cos(i / 2), Math.sin(i / 2)))));
    body.createFixture(new planck.Edge(at(0, 0), at(1, 0)));
    body.createFixture(new planck.Chain([at(0, 0), at(4, 0), at(4, 4)], true));
    rec.describe(head, { part: "head" });
    return () => head.setFilterData({ categoryBits: 2, maskBits: 4, groupIndex: -1 });
  }, 3);
  const [circle, polygon, edge, chain] = ofType(records, "spawn")[0].shapes;
  assert.deepEqual([circle.circle, circle.center, circle.sensor, circle.part], [0.5, [0, 2], true, "head"]);
  assert.equal(polygon.polygon.length, 12);
  assert.deepEqual(edge.edge, [[0, 0], [1, 0]]);
  assert.deepEqual([chain.chain, chain.loop, chain.one_sided], [[[0, 0], [4, 0], [4, 4]], true, false]);
  const changes = ofType(records, "reshape").map(({ tick, shapes }) => [tick, shapes[0].filter]);
  assert.deepEqual(changes, [[2, { category: 2, mask: 4, group: -1 }]]);
});

test("every kind of joint is recorded, and goes with its body", async () => {
  const records = await capture((world) => {
    const ground = world.createBody();
    const [a, b] = [at(0, 0), at(3, 0)].map((position) => world.createDynamicBody(position));
    const add = (type, ...args) => world.createJoint(new planck[`${type}Joint`](...args));
    const hinge = add("Revolute", { enableLimit: true, lowerAngle: -1, upperAngle: 2 }, ground, a, at(0, 1));
    const slider = add("Prismatic", { enableMotor: true, maxMotorForce: 7 }, ground, b, at(3, 0), at(0, 1));
    add("Gear", {}, a, b, hinge, slider, 2);
    add("Wheel", { frequencyHz: 4 }, a, b, at(3, 0), at(0, 1));
    add("Weld", {}, a, b, at(1, 0));
    add("Distance", {}, a, b, at(0, 0), at(3, 0));
    add("Rope", { maxLength: 5 }, a, b, at(0, 0));
    add("Pulley", {}, a, b, at(0, 4), at(3, 4), at(0, 0), at(3, 0), 1.5);
    add("Mouse", { maxForce: 9 }, ground, b, at(3, 1));
    add("Friction", { maxForce: 3 }, a, b, at(0, 0));
    add("Motor", {}, a, b);
    return (tick) => tick === 1 && world.destroyBody(b);
  }, 2);
  const joints = ofType(records, "joint").map(({ joint }) => joint);
  const expected = [
    { type: "revolute", limit: [-1, 2], local_anchors: [[0, 1], [0, 1]] },
    { type: "prismatic", max_motor_force: 7, local_axis: [0, 1] },
    { type: "gear", joints: [1, 2], ratio: 2 },
    { type: "wheel", frequency_hz: 4 },
    { type: "weld", local_anchors: [[1, 0], [-2, 0]] },
    { type: "distance", length: 3 },
    { type: "distance", max_length: 5 },
    { type: "pulley", lengths: [4, 4], ratio: 1.5 },
    { type: "mouse", target: [3, 1], max_force: 9 },
    { type: "friction", max_force: 3 },
    { type: "motor", linear_offset: [3, 0] },
  ];
  assert.deepEqual(joints, expected.map((fields, i) => ({ ...joints[i], ...fields })));
  assert.deepEqual(ofType(records, "unjoint").map(({ id }) => id), [2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
});

test("a resting ball's contact has the normal and the impulse that hold it up", async () => {
  const records = await capture((world) => {
    world.createBody().createFixture(new planck.Edge(at(-5, 0), at(5, 0)));
    world.createDynamicBody(at(1, 0.5)).createFixture(new planck.Circle(0.5), { density: 4 / Math.PI });
  }, 10);
  const { contacts } = ofType(records, "frame").at(-1);
  assertNear(contacts, [[1, 2, 1, 0, 0, 1, 10 / 60, 0, 0]], 0.01);
});

test("edges and chains collide on both sides, and have their ghosts", async () => {
  const records = await capture((world) => {
    const body = world.createBody();
    const shapes = [
      new planck.Edge(at(0, 0), at(1, 0)),
      new planck.Edge(at(0, 0), at(1, 0)).setPrevVertex(at(-1, 1)).setNextVertex(at(2, 1)),
      new planck.Edge(at(0, 0), at(1, 0)).setNextVertex(at(2, 1)),
      new planck.Chain([at(0, 0), at(4, 0), at(4, 4)]),
      new planck.Chain([at(0, 0), at(4, 0), at(4, 4)], true),
    ];
    const fixtures = shapes.map((shape) => body.createFixture(shape));
    return () => fixtures[3].getShape().setPrevVertex(at(-1, 2));
  }, 2);
  const [{ shapes }] = ofType(records, "spawn");
  assert.deepEqual(
    shapes.map((shape) => [shape.one_sided ?? "chain" in shape, shape.ghosts]),
    [
      [false, undefined],
      [false, [[-1, 1], [2, 1]]],
      [false, [[-1, 0], [2, 1]]],
      [false, undefined],
      [false, undefined],
    ],
  );
  assert.deepEqual(ofType(records, "reshape").map((each) => each.shapes[3].ghosts), [[[-1, 2], [4, 8]]]);
});

for (const [way, letThrough] of [
  ["a disabled contact", ({ world }) => world.on("pre-solve", (contact) => contact.setEnabled(false))],
  ["a fixture's own shouldCollide", ({ fixtures }) => fixtures.forEach((each) => (each.shouldCollide = () => false))],
  ["a body's own shouldCollide", ({ bodies }) => bodies.forEach((each) => (each.shouldCollide = () => false))],
]) {
  test(`a body that is let through a wall by ${way} is no glitch`, async () => {
    for (const speed of [3, 100]) {
      const [world, file] = [new planck.World(), scratch()];
      const bodies = [world.createBody(at(3, 0)), world.createDynamicBody({ linearVelocity: at(speed, 0) })];
      const shapes = [new planck.Box(0.3, 5), new planck.Circle(0.2)];
      const fixtures = shapes.map((shape, i) => bodies[i].createFixture(shape, 1));
      letThrough({ world, bodies, fixtures });
      const rec = recordPlanck(world, file);
      for (let i = 0; i < 100; ++i) world.step(1 / 60);
      await rec.close();
      assert.ok(bodies[1].getPosition().x > 4);
      assert.deepEqual(tickscope("glitches", file), [], `at ${speed} m/s`);
    }
  });
}

test("a shouldCollide that lets two collide is not taken for a refusal, and only planck calls it", async () => {
  let calls = 0;
  const records = await capture((world) => {
    const floor = world.createBody().createFixture(new planck.Box(5, 0.5));
    const ball = world.createDynamicBody(at(0, 2)).createFixture(new planck.Circle(0.5), 1);
    floor.shouldCollide = ball.shouldCollide = () => ++calls > 0;
  }, 60);
  const contacts = ofType(records, "frame").flatMap((frame) => frame.contacts ?? []);
  assert.deepEqual([calls, new Set(contacts.map((contact) => Math.abs(contact[5])))], [1, new Set([1])]);
});
