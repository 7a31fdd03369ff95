// Faults as real games have them, from the engine through the recorder to the finding.
import assert from "node:assert/strict";
import { test } from "node:test";
import Matter from "matter-js";
import planck from "planck";
import { recordMatter, recordPlanck } from "tickscope";
import { scratch, tickscope } from "./support.js";

const { Bodies, Body, Composite, Constraint, Engine } = Matter;

async function inMatter(things, steps, { gravity = { y: 1 }, each = () => {} } = {}) {
  const [engine, file] = [Engine.create({ gravity }), scratch()];
  Composite.add(engine.world, things);
  const rec = recordMatter(engine, file);
  for (let tick = 0; tick < steps; ++tick) {
    each(tick);
    Engine.update(engine, 1000 / 60);
  }
  await rec.close();
  return tickscope("glitches", file);
}

async function inPlanck(world, steps, options) {
  const file = scratch();
  const rec = recordPlanck(world, file, options);
  for (let i = 0; i < steps; ++i) world.step(1 / 60);
  await rec.close();
  return tickscope("glitches", file);
}

const kindsOf = (glitches) => glitches.map(({ kind }) => kind);
const wall = (x, width) => Bodies.rectangle(x, 0, width, 600, { isStatic: true, label: "wall" });

test("a box that is made inside the scenery says so", async () => {
  const rock = Body.create({ isStatic: true, parts: [-40, 0, 40].map((x) => Bodies.rectangle(x, 0, 40, 300)) });
  const [glitch, ...more] = await inMatter([rock, Bodies.rectangle(20, 0, 30, 30)], 120);
  assert.deepEqual(more, []);
  assert.match(glitch.message, /was made inside/);
  assert.doesNotMatch(glitch.message, /mass/);
});

test("a box that the solver pushes from the rock that it was made in into the floor still says so", async () => {
  const scenery = [[600, 40], [480, 200]].map(([y, height]) => Bodies.rectangle(400, y, 300, height, { isStatic: true }));
  const glitches = await inMatter([...scenery, Bodies.rectangle(400, 540, 30, 30)], 120);
  assert.deepEqual(kindsOf(glitches), ["penetration"]);
  assert.match(glitches[0].message, /was made inside the scenery at tick 0/);
});

test("a stiff chain is stretched by its load, and a soft one is meant to stretch", async () => {
  const hang = (stiffness) => {
    const links = [1, 2, 3, 4, 5, 6].map((i) => Bodies.circle(0, 30 * i, 5, { label: i === 6 ? "load" : "link" }));
    links.forEach((link, i) => Body.setMass(link, i === 5 ? 100 : 0.1));
    const joints = links.map((bodyB, i) =>
      Constraint.create({ bodyA: links[i - 1], pointA: { x: 0, y: 0 }, bodyB, length: 30, stiffness }),
    );
    return inMatter([...links, ...joints], 300);
  };
  for (const stiffness of [0.7, 0.9, 1]) {
    const glitches = await hang(stiffness);
    assert.deepEqual(kindsOf(glitches), ["joint_stretch"]);
    assert.match(glitches[0].message, /under the load of load, .* constraintIterations/);
  }
  assert.deepEqual(await hang(0.05), []);
});

test("a constraint that is made far from its length is named as what flung its body", async () => {
  const ball = Bodies.circle(300, 0, 10);
  const [glitch] = await inMatter([ball, Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: ball, length: 20 })], 60);
  assert.equal(glitch.kind, "explosion");
  assert.match(glitch.message, /by a joint that was made 280 units from/);
});

test("a crate that a constraint drags through a wall has tunnelled, at any pace", async () => {
  for (const [stiffness, pace, width] of [[0.1, 12, 50], [0.2, 2, 50], [0.2, 1.5, 20], [1, 3, 50], [1, 8, 50]]) {
    const crate = Bodies.rectangle(100, 0, 50, 50, { label: "crate" });
    const hand = Constraint.create({ pointA: { x: 100, y: 0 }, bodyB: crate, length: 0.01, stiffness });
    const each = () => (hand.pointA.x = Math.min(hand.pointA.x + pace, 600));
    const glitches = await inMatter([crate, wall(300, width), hand], 330, { gravity: { y: 0 }, each });
    assert.ok(crate.position.x > 500);
    const through = glitches.filter(({ kind }) => kind === "tunnelling");
    assert.deepEqual(through.map(({ bodies }) => bodies), [[1, 2]], `${stiffness} at ${pace}`);
    assert.match(through[0].message, /crate was dragged through wall by a joint/);
  }
});

test("a player that the game walks through a wall by setting its position has been forced through", async () => {
  for (const [pace, width] of [[5, 20], [1, 100]]) {
    const player = Bodies.rectangle(100, 0, 40, 40, { label: "player", inertia: Infinity });
    const each = (tick) => Body.setPosition(player, { x: 100 + pace * tick, y: 0 });
    const floor = Bodies.rectangle(700, 40, 1400, 40, { isStatic: true });
    const glitches = await inMatter([player, wall(200, width), floor], 250, { each });
    assert.deepEqual(kindsOf(glitches), ["tunnelling"], `${pace} through ${width}`);
    assert.match(glitches[0].message, /player was forced through wall .* sets its position/);
  }
});

test("Matter.js loses a slow bounce, and keeps a fast one", async () => {
  const thrown = (speed, options) => {
    const ball = Bodies.circle(0, 0, 20, { friction: 0, frictionAir: 0, ...options });
    Body.setVelocity(ball, { x: speed, y: 1 });
    return inMatter([ball, wall(100, 50)], 90, { gravity: { y: 0 } });
  };
  // It stops each in another way: at once, over several steps, or by holding it with its velocity unchanged.
  for (const options of [{ restitution: 0.5 }, { restitution: 1 }, { restitution: 1, inertia: Infinity }]) {
    const glitches = await thrown(1.5, options);
    assert.deepEqual(kindsOf(glitches), ["lost_bounce"]);
    assert.match(glitches[0].message, /at 90 units\/s, .* of 120 units\/s; lower Matter.Resolver._restingThresh/);
    assert.deepEqual(await thrown(5, options), []);
  }
});

test("bodies that fall up, in a world whose gravity the capture does not give, have left it", async () => {
  const balls = [0, 1, 2].map((i) => Bodies.circle(500 + 100 * i, 0, 10));
  assert.deepEqual(kindsOf(await inMatter([wall(0, 50), ...balls], 300, { gravity: { y: -1 } })), ["out_of_world"]);
});

test("a bullet that ploughs a row of balls together is one finding", async () => {
  const world = new planck.World();
  for (let i = 0; i < 16; ++i)
    world.createDynamicBody({ position: { x: 0.25 * i, y: 0.02 * (i % 3) } }).createFixture(new planck.Circle(0.1), 0.01);
  const bullet = { position: { x: -5, y: 0 }, bullet: true, linearVelocity: { x: 90, y: 0 } };
  world.createDynamicBody(bullet).createFixture(new planck.Box(1, 1), 1);
  const glitches = await inPlanck(world, 60);
  assert.deepEqual(kindsOf(glitches), ["tunnelling"]);
  assert.ok(glitches[0].bodies.length > 4);
});

test("a game in pixels meets planck's speed limit at 120 pixels a second", async () => {
  const world = new planck.World();
  world.createDynamicBody({ linearVelocity: { x: 500, y: 0 } }).createFixture(new planck.Circle(16), 1);
  const [glitch] = await inPlanck(world, 10, { unitsPerMeter: 32 });
  assert.match(glitch.message, /limit of 120 units\/s/);
});
