import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { recordRapier } from "tickscope";
import { assertChanges, assertPoses, assertRays, glitchKinds, rays, ticksOf } from "./engine-checks.js";
import { assertNear, ofType, readBack, scratch, tickscope, warnings, written } from "./support.js";

// RAPIER is the folder of another version to test.
const R = createRequire(import.meta.url)(process.env.RAPIER ?? "@dimforge/rapier2d-compat");
await R.init();
const { ColliderDesc: Collider, RigidBodyDesc: Body, JointData: Joint } = R;

const at = (x, y) => ({ x, y });
const floats = (...numbers) => new Float32Array(numbers);
const newWorld = (gravity = -10) => new R.World(at(0, gravity));

function add(world, desc, x, y, ...colliders) {
  const body = world.createRigidBody(desc.setTranslation(x, y));
  for (const collider of colliders) world.createCollider(collider, body);
  return body;
}

const floor = (world) => world.createCollider(Collider.cuboid(60, 0.5).setTranslation(0, -0.5));

function poses(world, rec) {
  const pose = (thing) => [thing.translation().x, thing.translation().y, thing.rotation()];
  const motion = (body) => (body.isFixed() ? [] : [body.linvel().x, body.linvel().y, body.angvel()]);
  const free = world.colliders.getAll().filter(({ handle }) => world.colliders.raw.coParent(handle) === undefined);
  return new Map([
    ...world.bodies.getAll().map((body) => [rec.id(body), [...pose(body), ...motion(body)]]),
    ...free.map((collider) => [rec.id(collider), pose(collider)]),
  ]);
}

/** Does all that might make a recorder miss a move. */
function busyGame() {
  const world = newWorld();
  floor(world);
  const sign = world.createCollider(Collider.ball(0.3).setTranslation(-20, 5));
  const wall = add(world, Body.fixed(), 20, 1, Collider.cuboid(0.5, 1));
  const lift = add(world, Body.kinematicPositionBased(), -10, 1, Collider.cuboid(1, 0.2));
  const belt = add(world, Body.kinematicVelocityBased(), -15, 3, Collider.cuboid(1, 0.2));
  const boxes = [0, 1, 2].map((i) => add(world, Body.dynamic(), 4 * i, 0.5, Collider.cuboid(0.5, 0.5)));
  let ball;
  const events = {
    30: () => wall.setTranslation(at(25, 1), false),
    40: () => sign.setTranslation(at(-21, 5)),
    50: () => belt.setLinvel(at(0.001, 0), false),
    200: () => boxes[0].setTranslation(at(0, 0.6), false),
    210: () => (ball = add(world, Body.dynamic().setLinvel(0, -9), 4.2, 3, Collider.capsule(0.3, 0.2))),
    250: () => {
      world.removeRigidBody(ball);
      ball = add(world, Body.dynamic(), 12, 3, Collider.ball(0.3));
    },
    255: () => ball.setEnabled(false),
    260: () => ball.setEnabled(true),
    265: () => ball.sleep(),
    270: () => wall.setBodyType(R.RigidBodyType.Dynamic, true),
    275: () => boxes[2].applyImpulse(at(0, 4), true),
    280: () => world.removeCollider(sign, true),
  };
  const step = (tick) => {
    events[tick]?.();
    if (tick % 100 < 20) lift.setNextKinematicTranslation(at(-10, 1 + tick / 1000));
    world.step();
  };
  return { world, step };
}

test("Rapier: every pose is the game's own, and the game runs the same unrecorded", async () => {
  const [recorded, plain] = [busyGame(), busyGame()];
  const [file, warned] = [scratch(), warnings()];
  const rec = recordRapier(recorded.world, file, warned.options);
  const ticks = [poses(recorded.world, rec)];
  for (let tick = 1; tick <= 300; ++tick) {
    recorded.step(tick);
    plain.step(tick);
    ticks.push(poses(recorded.world, rec));
  }
  assert.deepEqual(recorded.world.takeSnapshot(), plain.world.takeSnapshot());
  await rec.close();
  const records = assertPoses(file, ticks);
  assert.deepEqual([records[0].recorded_with, records[0].tick_hz, warned.list], ["Rapier", 60, []]);
  assert.ok(
    ofType(records, "frame").some(({ bodies }) => bodies.some((row) => row[7] === 1)),
    "a body sleeps",
  );
  assert.deepEqual(
    ticksOf(records, "despawn").map(([tick]) => tick),
    [250, 280],
  );
  assert.equal(Object.getPrototypeOf(recorded.world.bodies.raw), Object.getPrototypeOf(plain.world.bodies.raw));
});

test("Rapier: a change of shape or setting lands on its own tick, even in a body that sleeps", async () => {
  const world = newWorld(0);
  const body = add(
    world,
    Body.dynamic().setRotation(1).setSleeping(true),
    30,
    7,
    Collider.ball(0.5).setTranslation(1, 0),
  );
  const ball = body.collider(0);
  const file = scratch();
  const rec = recordRapier(world, file);
  rec.describe(ball, { part: "head" });
  let extra;
  const changes = [
    [() => ball.setRadius(0.75), ([shape]) => shape.circle === 0.75 && shape.part === "head"],
    [() => ball.setTranslationWrtParent(at(0, 2)), ([shape]) => Math.abs(shape.center[1] - 2) < 1e-5],
    [() => ball.setCollisionGroups(0x0002_0004), ([{ filter }]) => filter.category === 2 && filter.mask === 4],
    [() => ball.setSensor(true), ([shape]) => shape.sensor],
    [
      () => ball.setShape(new R.RoundCuboid(1, 2, 0.25)),
      ([shape]) => `${shape.rounded_box},${shape.radius}` === "2,4,0.25",
    ],
    [
      () => (extra = world.createCollider(Collider.capsule(1, 0.5), body)),
      (shapes) => shapes[1].capsule && !shapes[1].part,
    ],
    [() => extra.setEnabled(false), (shapes) => shapes.length === 1],
    [() => extra.setEnabled(true), (shapes) => shapes.length === 2],
    [() => world.removeCollider(ball, false), (shapes) => shapes.length === 1 && shapes[0].capsule],
    [() => body.enableCcd(true), (_, { bullet }) => bullet],
    [() => body.lockRotations(true, false), (_, settings) => settings.fixed_rotation],
    [() => body.setEnabled(false), (shapes, { enabled }) => enabled === false && shapes.length === 1],
  ];
  for (const [change] of changes) {
    world.step();
    change();
    world.step();
  }
  await rec.close();
  assertChanges(file, changes);
});

test("Rapier: Tickscope's rays agree with Rapier's on every kind of shape", async () => {
  const corners = floats(-1, -0.5, 1, -0.7, 0, 0, 0.8, 0.6, -0.4, 0.9);
  const triangle = [at(-1, -1), at(1, -0.5), at(0, 1)];
  const colliders = [
    Collider.ball(0.8),
    Collider.cuboid(1, 0.5),
    Collider.roundCuboid(0.8, 0.4, 0.3),
    Collider.capsule(0.7, 0.4),
    Collider.segment(at(-1, 0), at(1, 1)),
    Collider.triangle(...triangle),
    Collider.roundTriangle(...triangle, 0.3),
    Collider.convexHull(corners),
    Collider.roundConvexHull(corners, 0.25),
    Collider.polyline(corners),
    Collider.polyline(corners, new Uint32Array([0, 1, 1, 2, 2, 0, 3, 4])),
    Collider.trimesh(corners, new Uint32Array([0, 1, 2, 2, 3, 4])),
    Collider.heightfield(floats(0, 1, 0.2, 0.7), at(3, 1.5)),
    Collider.voxels?.(new Int32Array([0, 0, -1, 0, -1, 1]), at(0.7, 0.5)),
    Collider.compound?.([new R.Ball(0.4), new R.Cuboid(0.6, 0.2)], [at(1, 0), at(-0.5, 0.3)], [0, 0.7]),
  ].filter(Boolean);
  const world = newWorld(0);
  const bodies = colliders.map((collider, i) =>
    add(world, Body.fixed().setRotation(i), 10 * i, 10, collider.setTranslation(0.2, -0.1).setRotation(0.4)),
  );
  const ground = world.createCollider(new Collider(new R.HalfSpace(at(0.6, 0.8))).setTranslation(-30, 0));
  const shooter = add(world, Body.fixed(), 0, 50);
  const file = scratch();
  const rec = recordRapier(world, file);
  world.step();
  const aboveGround = rays(40, [-30, 0], 4).filter(({ origin }) => 0.6 * (origin.x + 30) + 0.8 * origin.y > 0);
  const hits = [...bodies.flatMap((_, i) => rays(40, [10 * i, 10], 4)), ...aboveGround].map((shot) => {
    rec.shot({ ...shot, shooter });
    const hit = world.castRay(new R.Ray(shot.origin, shot.direction), shot.range, true);
    return hit && [rec.id(hit.collider), hit.timeOfImpact ?? hit.toi];
  });
  await rec.close();
  assertRays(file, hits, 0.005);
  assert.deepEqual(
    new Set(hits.flatMap((hit) => hit?.[0] ?? [])),
    new Set([...bodies, ground].map((body) => rec.id(body))),
  );
});

test("Rapier: ordinary scenes have no glitch", async () => {
  const world = newWorld();
  const file = scratch();
  const rec = recordRapier(world, file);
  floor(world);
  for (let i = 0; i < 5; ++i) add(world, Body.dynamic(), 0, 0.5 + i, Collider.roundCuboid(0.4, 0.4, 0.1));
  add(world, Body.dynamic().setRotation(Math.PI / 2), 5, 0.3, Collider.capsule(0.6, 0.3));
  add(world, Body.dynamic().setLinvel(6, 0).setAngvel(-9), 10, 1, Collider.capsule(0.15, 0.4));
  add(world, Body.dynamic().setRotation(0.3), -5, 3, Collider.capsule(0.6, 0.3));
  add(world, Body.dynamic(), -8, 2, Collider.ball(0.5).setRestitution(0.6));
  const hub = add(world, Body.fixed(), -20, 12);
  [1, 2, 3].reduce((last, i) => {
    const link = add(world, Body.dynamic(), -20 + i, 12, Collider.ball(0.2));
    world.createImpulseJoint(Joint.revolute(at(0, 0), at(-1, 0)), last, link, true);
    return link;
  }, hub);
  const slider = add(world, Body.dynamic(), -20, 20, Collider.ball(0.3));
  world.createImpulseJoint(Joint.prismatic(at(0, 8), at(0, 0), at(-0.8, 0.6)), hub, slider, true).setLimits(-3, 3);
  // Neither of these stops the ball that falls through them.
  add(world, Body.fixed(), 40, 4, Collider.cuboid(2, 0.1).setCollisionGroups(0x0002_0002));
  add(world, Body.fixed(), 40, 2, Collider.cuboid(2, 0.1).setSolverGroups(0));
  add(world, Body.dynamic(), 40, 6, Collider.ball(0.3).setCollisionGroups(0x0001_0001));
  add(world, Body.fixed(), 50, 3, Collider.cuboid(2, 0.1).setActiveHooks(R.ActiveHooks.FILTER_CONTACT_PAIRS));
  add(world, Body.dynamic(), 50, 6, Collider.ball(0.3));
  const queue = new R.EventQueue(true);
  for (let i = 0; i < 300; ++i)
    world.step(queue, { filterContactPair: () => null, filterIntersectionPair: () => true });
  await rec.close();
  assert.deepEqual(tickscope("glitches", file), []);
});

test("Rapier: a body that passes through another is tunnelling", async () => {
  const world = newWorld(0);
  add(world, Body.dynamic(), 5.5, 0, Collider.cuboid(0.05, 3));
  add(world, Body.dynamic().setLinvel(100, 0), 0, 0, Collider.ball(0.1));
  const file = scratch();
  const rec = recordRapier(world, file);
  for (let i = 0; i < 6; ++i) world.step();
  await rec.close();
  assert.deepEqual(glitchKinds(file), ["tunnelling"]);
});

test("Rapier: joints have their settings, and go with their bodies", async () => {
  const world = newWorld(0);
  const file = scratch();
  const [a, b, c] = [0, 3, 6].map((x) => add(world, Body.dynamic(), x, 0, Collider.ball(0.5)));
  const rec = recordRapier(world, file);
  const hinge = world.createImpulseJoint(Joint.revolute(at(1, 0), at(-2, 0)), a, b, true);
  world.createImpulseJoint(Joint.prismatic(at(3, 0), at(0, 0), at(0, 1)), a, b, true).setLimits(-1, 2);
  world.createImpulseJoint(Joint.fixed(at(3, 0), 0.5, at(0, 0), 0.5), a, b, true).setContactsEnabled(false);
  if (Joint.rope) world.createImpulseJoint(Joint.rope(5, at(0, 0), at(0, 0)), a, b, true);
  if (Joint.spring) world.createImpulseJoint(Joint.spring(3, 40, 2, at(0, 0), at(0, 0)), a, b, true);
  world.createMultibodyJoint(Joint.revolute(at(3, 0), at(-3, 0)), c, a, true);
  world.step();
  hinge.configureMotorVelocity(2, 1);
  world.step();
  world.removeRigidBody(b);
  world.step();
  await rec.close();
  const records = readBack(file);
  const joints = ofType(records, "joint").map(({ tick, joint }) => ({ tick, ...joint }));
  const expected = [
    {
      type: "revolute",
      bodies: [1, 2],
      local_anchors: [
        [1, 0],
        [-2, 0],
      ],
      collide_connected: true,
    },
    { type: "prismatic", limit: [-1, 2] },
    { type: "weld", collide_connected: false },
    Joint.rope && { type: "distance", max_length: 5 },
    Joint.spring && { type: "distance", length: 3, stiffness: 40, damping: 2 },
    {
      type: "revolute",
      bodies: [3, 1],
      local_anchors: [
        [3, 0],
        [-3, 0],
      ],
    },
    { tick: 2, id: 1, motor_speed: 2 },
  ].filter(Boolean);
  assert.deepEqual(
    joints,
    expected.map((fields, i) => ({ ...joints[i], ...fields })),
  );
  assertNear(joints[1].local_axis, [0, 1], 1e-6);
  assert.equal(ofType(records, "unjoint").length, expected.length - 2);
});

test("Rapier: a resting ball's contact has the normal and the impulse that hold it up", async () => {
  const world = newWorld();
  const ground = floor(world);
  const ball = add(world, Body.dynamic(), 1, 0.5, Collider.ball(0.5).setMass(1));
  const file = scratch();
  const rec = recordRapier(world, file);
  for (let i = 0; i < 20; ++i) world.step();
  await rec.close();
  const { contacts } = ofType(readBack(file), "frame").at(-1);
  // From 0.12 to 0.19, Rapier's own figure is a quarter or five quarters of the impulse.
  const impulse = process.env.RAPIER ? contacts[0][6] : 10 / 60;
  assertNear(contacts, [[rec.id(ground), rec.id(ball), 1, 0, 0, 1, impulse, 0, 0]], 0.01);
});

test("Rapier: a rollback follows the restored world, and the world may be freed before the end", async () => {
  let world = newWorld();
  floor(world);
  const [ball, doomed] = [0, 3].map((x) => add(world, Body.dynamic(), x, 2, Collider.ball(0.5)).handle);
  const [file, warned] = [scratch(), warnings()];
  const rec = recordRapier(world, file, { ...warned.options, peer: { name: "a", role: "peer" } });
  rec.describe(world.getRigidBody(ball).collider(0), { part: "head" });
  const ticks = [poses(world, rec)];
  const steps = (count) => Array.from({ length: count }, () => (world.step(), ticks.push(poses(world, rec))));
  steps(5);
  const snapshot = world.takeSnapshot();
  world.removeRigidBody(world.getRigidBody(doomed));
  add(world, Body.dynamic(), 6, 2, Collider.ball(0.2));
  steps(4);
  world.free();
  world = R.World.restoreSnapshot(snapshot);
  rec.rollback(5, world);
  ticks.length = 6;
  world.getRigidBody(ball).setLinvel(at(1, 0), true);
  const late = add(world, Body.dynamic(), 9, 2, Collider.cuboid(1, 1));
  steps(40);
  world.free();
  await rec.close();
  assert.deepEqual(warned.list, []);
  for (const tick of [5, 6, 9, 45]) {
    const { bodies } = tickscope("state", file, "--tick", tick);
    assert.deepEqual(
      new Map(bodies.map(({ id, position }) => [id, position.map(Math.fround)])),
      new Map([...ticks[tick]].map(([id, pose]) => [id, pose.slice(0, 2)])),
    );
  }
  assert.deepEqual(ticksOf(written(file), "reshape"), [[0, 1]]);
  assert.deepEqual(ticksOf(written(file), "spawn").at(-1), [6, rec.id(late)]);
});

test("Rapier: a frame between two steps has what the game has removed since gone", async () => {
  const world = newWorld();
  floor(world);
  const boxes = [0.5, 1.5, 2.5].map((y) => add(world, Body.dynamic(), 0, y, Collider.cuboid(0.5, 0.5)));
  const file = scratch();
  const rec = recordRapier(world, file);
  const soft = world.createSoftBody?.(R.SoftBodyDesc.disk(at(5, 1.2), 1, 12));
  for (let i = 0; i < 30; ++i) world.step();
  if (soft) world.removeSoftBody(soft);
  rec.frame();
  world.step();
  world.removeRigidBody(boxes[1]);
  rec.frame();
  world.step();
  await rec.close();
  const records = readBack(file);
  assert.deepEqual(
    ticksOf(records, "despawn").map(([tick]) => tick),
    soft ? [31, 33] : [33],
  );
  assert.equal(
    ofType(records, "reshape").some(({ tick }) => tick === 30),
    !!soft,
    "a soft body is recorded as it bends",
  );
});

test("Rapier: the step and the length unit are the world's", async () => {
  const world = newWorld();
  world.timestep = 1 / 30;
  if ("lengthUnit" in world) world.lengthUnit = 50;
  const step = world.step.bind(world);
  const file = scratch();
  const rec = recordRapier(world, file);
  step();
  await rec.close();
  const [header, ...records] = written(file);
  assert.deepEqual([header.tick_hz, header.units_per_meter, records.at(-1).tick], [30, world.lengthUnit ?? 1, 1]);
});

test("Rapier: a mistake is refused, and leaves the world usable", async () => {
  const world = newWorld();
  assert.throws(() => recordRapier(R), { name: "TypeError", message: /needs a Rapier World/ });
  const body = add(world, Body.dynamic(), 0, 0, Collider.ball(1));
  const warned = warnings();
  const rec = recordRapier(world, scratch(), warned.options);
  world.step();
  world.removeRigidBody(body);
  rec.describe(body, { name: "gone" });
  world.step();
  await rec.close();
  assert.match(warned.list.join(), /has been removed/);
  world.free();
  assert.throws(() => recordRapier(world), { name: "TypeError", message: /not been freed/ });
});
