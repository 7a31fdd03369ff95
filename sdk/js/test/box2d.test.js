import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import Box2DFactory from "box2d3-wasm";
import { recordBox2d } from "tickscope";
import { findWorld } from "../src/box2d-probe.js";
import { assertChanges, assertPoses, assertRays, glitchKinds, rays, ticksOf } from "./engine-checks.js";
import { assertNear, ofType, readBack, scratch, tickscope, warnings } from "./support.js";

const b2 = await Box2DFactory({ pthreadCount: 0 });
const at = (x, y) => new b2.b2Vec2(x, y);
const make = (struct, fields) => Object.assign(struct, fields);

function newWorld(gravity = -10) {
  return b2.b2CreateWorld(make(b2.b2DefaultWorldDef(), { gravity: at(0, gravity) }));
}

const shape = (kind, geometry, fields) => (body) =>
  b2[`b2Create${kind}Shape`](body, make(b2.b2DefaultShapeDef(), { enableContactEvents: true, ...fields }), geometry);
const circleOf = (radius, x = 0) => make(new b2.b2Circle(), { radius, center: at(x, 0) });
const circle = (radius, fields) => shape("Circle", circleOf(radius), fields);
const box = (w, h, radius = 0, fields = {}) => shape("Polygon", b2.b2MakeRoundedBox(w, h, radius), fields);
const capsule = (half, radius) =>
  shape("Capsule", make(new b2.b2Capsule(), { center1: at(-half, 0), center2: at(half, 0), radius }));
const chain = (points, isLoop) => (body) => {
  const def = make(b2.b2DefaultChainDef(), { isLoop });
  def.SetPoints(points.map(([x, y]) => ({ x, y })));
  return b2.b2CreateChain(body, def);
};

function add(world, type, x, y, { angle = 0, ...fields } = {}, ...shapes) {
  const def = make(b2.b2DefaultBodyDef(), {
    type: b2.b2BodyType[`b2_${type}Body`],
    position: at(x, y),
    rotation: b2.b2MakeRot(angle),
    ...fields,
  });
  const body = b2.b2CreateBody(world, def);
  for (const addShape of shapes) addShape(body);
  return body;
}

function join(world, type, a, b, [ax, ay], [bx, by], fields = {}, angle = 0) {
  const def = make(b2[`b2Default${type}JointDef`](), fields);
  make(def.base, { bodyIdA: a, bodyIdB: b });
  make(def.base.localFrameA, { p: at(ax, ay), q: b2.b2MakeRot(angle) });
  make(def.base.localFrameB, { p: at(bx, by), q: b2.b2MakeRot(angle) });
  return b2[`b2Create${type}Joint`](world, def);
}

const floor = (world) => add(world, "static", 0, -0.5, {}, box(60, 0.5));

function stateOf(body) {
  const [{ p, q }, { x, y }] = [b2.b2Body_GetTransform(body), b2.b2Body_GetLinearVelocity(body)];
  return [p.x, p.y, b2.b2Rot_GetAngle(q), x, y, b2.b2Body_GetAngularVelocity(body)];
}

function steps(world, rec, count) {
  for (let i = 0; i < count; ++i) {
    b2.b2World_Step(world, 1 / 60, 4);
    rec?.frame();
  }
}

/** Does all that might make a recorder miss a body or a move. */
function busyGame() {
  const world = newWorld();
  const all = [];
  const keep = (...args) => all[all.push(add(world, ...args)) - 1];
  for (let i = 0; i < 5; ++i) b2.b2DestroyBody(keep("dynamic", 0, 0));
  keep("static", 0, -0.5, {}, box(60, 0.5));
  keep("static", 3, 9);
  const off = keep("dynamic", -8, 3, { isEnabled: false }, circle(0.5));
  const wall = keep("static", 20, 1, {}, box(0.5, 1));
  keep("kinematic", -15, 3, { angularVelocity: 2 }, box(1, 0.2));
  const boxes = [0, 1, 2].map((i) => keep("dynamic", 4 * i, 0.5, {}, box(0.5, 0.5)));
  let ball;
  const events = {
    30: () => b2.b2Body_SetTransform(wall, at(25, 1), b2.b2MakeRot(0.1)),
    60: () => b2.b2Body_SetTransform(boxes[0], at(0, 0.6), b2.b2MakeRot(0)),
    70: () => (ball = keep("dynamic", 4.2, 3, { linearVelocity: at(0, -9) }, capsule(0.3, 0.2))),
    100: () => {
      b2.b2DestroyBody(ball);
      ball = keep("dynamic", 12, 3, {}, circle(0.3));
    },
    105: () => b2.b2Body_Enable(off),
    110: () => b2.b2Body_Disable(ball),
    115: () => b2.b2Body_SetType(wall, b2.b2BodyType.b2_dynamicBody),
    // Box2D's arrays move, and wasm's memory grows.
    120: () => b2._free(b2._malloc(b2.HEAPU8.length + 1)),
    // The plank touches more bodies than Box2D's solver has colours for.
    121: () => {
      keep("dynamic", -38, 0.2, {}, box(21, 0.2));
      for (let i = 0; i < 40; ++i) keep("dynamic", -58 + i, 0.7, {}, circle(0.3));
    },
  };
  const step = (tick) => {
    events[tick]?.();
    b2.b2World_Step(world, 1 / 60, 4);
  };
  const bodies = () => all.filter((body) => b2.b2Body_IsValid(body));
  const seen = () => [
    bodies().map(stateOf),
    b2.b2World_GetContactEvents(world).beginCount,
    b2.b2World_GetBodyEvents(world).moveCount,
  ];
  return { world, step, bodies, seen };
}

test("Box2D 3: every pose is the game's own, and the game and its events are the same unrecorded", async () => {
  const [recorded, plain] = [busyGame(), busyGame()];
  const [file, slowFile, warned] = [scratch(), scratch(), warnings()];
  const rec = recordBox2d(b2, recorded.world, file, warned.options);
  const unknownBuild = { ...b2, HEAPU32: undefined };
  const slow = recordBox2d(unknownBuild, recorded.world, slowFile);
  assert.deepEqual(
    [b2, unknownBuild].map((build) => findWorld(build, recorded.world) > 0),
    [true, false],
  );
  const poses = () => new Map(recorded.bodies().map((body) => [rec.id(body), stateOf(body)]));
  const ticks = [poses()];
  for (let tick = 1; tick <= 140; ++tick) {
    recorded.step(tick);
    plain.step(tick);
    rec.frame();
    slow.frame();
    ticks.push(poses());
    assert.deepEqual(recorded.seen(), plain.seen());
  }
  b2.b2DestroyWorld(recorded.world);
  await Promise.all([rec.close(), slow.close()]);
  const records = assertPoses(file, ticks);
  assert.deepEqual([records[0].recorded_with, warned.list], ["Box2D 3", []]);
  assert.ok(
    ofType(records, "frame").some(({ bodies }) => bodies.some((row) => row[7] === 1)),
    "a body sleeps",
  );
  assert.equal(fs.readFileSync(slowFile, "utf8"), fs.readFileSync(file, "utf8"));
});

test("Box2D 3: a change of shape or setting lands on its own tick, even in a body that sleeps", async () => {
  const world = newWorld(0);
  const body = add(world, "dynamic", 3, 7, { isAwake: false });
  const shapeId = circle(0.5)(body);
  const file = scratch();
  const rec = recordBox2d(b2, world, file);
  rec.describe({ shapeId }, { part: "head" });
  const triangle = (x) => b2.b2MakePolygon(b2.b2ComputeHull([at(0, -1), at(x, 0), at(0, 1)]), 0.25);
  const filter = make(b2.b2Shape_GetFilter(shapeId), { categoryBits: 2, maskBits: 4, groupIndex: -1 });
  const changes = [
    [
      () => b2.b2Shape_SetCircle(shapeId, circleOf(0.75, 1)),
      ([{ circle, center, part }]) => `${circle} ${center} ${part}` === "0.75 1,0 head",
    ],
    [
      () => b2.b2Shape_SetPolygon(shapeId, triangle(1)),
      ([shape]) => shape.rounded_polygon.length === 3 && shape.radius === 0.25,
    ],
    [() => b2.b2Shape_SetPolygon(shapeId, triangle(-1)), ([shape]) => shape.rounded_polygon.some(([x]) => x === -1)],
    [() => b2.b2Shape_SetFilter(shapeId, filter), ([shape]) => `${Object.values(shape.filter)}` === "2,4,-1"],
    [() => b2.b2Shape_SetFriction(shapeId, 0.5), ([shape]) => shape.friction === 0.5],
    [() => capsule(1, 0.5)(body), (shapes) => shapes[1].capsule && !shapes[1].part],
    [() => b2.b2DestroyShape(shapeId, false), (shapes) => shapes.length === 1],
    [() => circle(1, { isSensor: true })(body), (shapes) => shapes[1].sensor && !shapes[1].part],
    [() => b2.b2Body_SetBullet(body, true), (_, { bullet }) => bullet],
    [() => b2.b2Body_SetGravityScale(body, 2), (_, settings) => settings.gravity_scale === 2],
    [() => b2.b2Body_Disable(body), (_, { enabled }) => enabled === false],
  ];
  for (const [change] of changes) {
    steps(world, rec, 1);
    change();
    steps(world, rec, 1);
  }
  await rec.close();
  assertChanges(file, changes);
});

test("Box2D 3: Tickscope's rays agree with Box2D's on every kind of shape", async () => {
  const corners = [
    [-1, -0.5],
    [1, -0.7],
    [1.2, 0],
    [0.8, 0.6],
    [-0.4, 0.9],
  ];
  const hull = b2.b2ComputeHull(corners.map((corner) => at(...corner)));
  const shapes = [
    shape("Circle", circleOf(0.8, 0.3)),
    capsule(0.7, 0.4),
    box(1, 0.5),
    box(0.8, 0.4, 0.3),
    shape("Polygon", b2.b2MakeOffsetRoundedPolygon(hull, at(0.2, 0), b2.b2MakeRot(1), 0.25)),
    shape("Segment", make(new b2.b2Segment(), { point1: at(-1, 0), point2: at(1, 1) })),
    chain(corners, true),
    chain(
      [
        [3, 0],
        [2, 0],
        [0, -0.3],
        [-2, 0],
        [-3, 0],
      ],
      false,
    ),
  ];
  const world = newWorld(0);
  const bodies = shapes.map((addShape, i) => add(world, "static", 10 * i, 0, { angle: 7 - i }, addShape));
  const shooter = add(world, "static", 0, 50);
  const file = scratch();
  const rec = recordBox2d(b2, world, file);
  steps(world, rec, 1);
  // Box2D's rays pass through the back of a chain, and Tickscope's do not.
  const shots = bodies.flatMap((_, i) => rays(60, [10 * i, 0], 4).filter(({ origin }) => i < 7 || origin.y > 1));
  const hits = shots.map((shot) => {
    rec.shot({ ...shot, shooter });
    const {
      origin,
      direction: { x, y },
      range,
    } = shot;
    const result = b2.b2World_CastRayClosest(
      world,
      at(origin.x, origin.y),
      at(x * range, y * range),
      b2.b2DefaultQueryFilter(),
    );
    return result.hit ? [rec.id(result), result.fraction * range] : null;
  });
  await rec.close();
  // Box2D stops a ray 5 mm inside a rounded polygon, which is further along a ray that grazes it.
  assertRays(file, hits, 0.05);
  assert.equal(new Set(hits.flatMap((hit) => hit?.[0] ?? [])).size, bodies.length);
  const chains = ofType(readBack(file), "spawn")
    .slice(6, 8)
    .map((spawn) => spawn.shapes.map((each) => [each.chain.length, !!each.loop]));
  assert.deepEqual(chains, [[[5, true]], [[3, false]]]);
});

function ordinaryWorld() {
  const world = newWorld();
  floor(world);
  for (let i = 0; i < 5; ++i) add(world, "dynamic", 0, 0.5 + i, {}, box(0.4, 0.4, 0.1));
  add(world, "dynamic", 5, 0.3, {}, capsule(0.6, 0.3));
  add(world, "dynamic", 10, 1, { linearVelocity: at(6, 0), angularVelocity: -9 }, capsule(0.15, 0.4));
  add(world, "dynamic", -5, 3, { angle: 1.3 }, capsule(0.6, 0.3));
  add(
    world,
    "static",
    -40,
    2,
    {},
    chain(
      [
        [9, 3],
        [6, 2],
        [2, 0],
        [-2, 0],
        [-6, 2],
        [-9, 3],
      ],
      false,
    ),
  );
  add(world, "dynamic", -45, 5, {}, circle(0.4));
  const hub = add(world, "static", -20, 12);
  [1, 2, 3].reduce((last, i) => {
    const link = add(world, "dynamic", -20 + i, 12, {}, circle(0.3));
    join(world, "Revolute", last, link, [0, 0], [-1, 0]);
    return link;
  }, hub);
  const limits = { enableLimit: true, lowerTranslation: -3, upperTranslation: 3 };
  join(world, "Prismatic", hub, add(world, "dynamic", -20, 20, {}, circle(0.3)), [0, 8], [0, 0], limits, 1);
  const spring = { enableSpring: true, hertz: 1, dampingRatio: 0.1, length: 1 };
  join(world, "Distance", hub, add(world, "dynamic", -10, 12, {}, circle(0.3)), [10, 1], [0, 0], spring);
  // Neither of these stops the ball that falls through it.
  add(world, "static", 50, 3, {}, box(2, 0.1, 0, { enablePreSolveEvents: true }));
  add(world, "dynamic", 50, 6, {}, circle(0.3));
  b2.b2World_SetPreSolveCallback(world, () => false);
  join(
    world,
    "Filter",
    add(world, "static", 55, 3, {}, box(2, 0.1)),
    add(world, "dynamic", 55, 6, {}, circle(0.3)),
    [0, 0],
    [0, 0],
  );
  return world;
}

test("Box2D 3: ordinary scenes have no glitch", async () => {
  const world = ordinaryWorld();
  const file = scratch();
  const rec = recordBox2d(b2, world, file);
  steps(world, rec, 300);
  await rec.close();
  assert.deepEqual(tickscope("glitches", file), []);
});

test("Box2D 3: recording leaves nothing allocated in wasm", async () => {
  const world = ordinaryWorld();
  steps(world, undefined, 44);
  const record = async () => {
    const rec = recordBox2d({ ...b2 }, world, null);
    rec.frame();
    await rec.close();
    return b2.GetMemoryStats().uordblks;
  };
  assert.equal(await record(), await record());
});

test("Box2D 3: a body that passes through another is tunnelling", async () => {
  const world = newWorld(0);
  add(world, "dynamic", 5.5, 0, {}, box(0.05, 3));
  add(world, "dynamic", 0, 0, { linearVelocity: at(100, 0) }, circle(0.1));
  const file = scratch();
  const rec = recordBox2d(b2, world, file);
  steps(world, rec, 6);
  await rec.close();
  assert.deepEqual(glitchKinds(file), ["tunnelling"]);
});

test("Box2D 3: every kind of joint is recorded, and goes with its body", async () => {
  const world = newWorld(0);
  const [a, b] = [0, 3].map((x) => add(world, "dynamic", x, 0, {}, circle(0.5)));
  const link = (type, fields, angle) => join(world, type, a, b, [1, 0], [-2, 0], fields, angle);
  const hinge = link("Revolute", { enableLimit: true, lowerAngle: -1, upperAngle: 2 });
  link("Prismatic", { enableMotor: true, maxMotorForce: 7 }, Math.PI / 2);
  link("Wheel", { enableSpring: true, hertz: 4 });
  link("Weld");
  link("Distance", { length: 3, enableSpring: true, enableLimit: true, minLength: 1, maxLength: 5 });
  link("Motor", { maxVelocityForce: 9 });
  link("Filter");
  const file = scratch();
  const rec = recordBox2d(b2, world, file);
  b2.b2RevoluteJoint_SetMotorSpeed(hinge, 2);
  steps(world, rec, 1);
  b2.b2DestroyJoint(hinge, true);
  link("Weld");
  steps(world, rec, 1);
  b2.b2DestroyBody(b);
  steps(world, rec, 1);
  await rec.close();
  const records = readBack(file);
  const joints = ofType(records, "joint").map(({ joint }) => joint);
  const expected = [
    {
      type: "revolute",
      limit: [-1, 2],
      local_anchors: [
        [1, 0],
        [-2, 0],
      ],
    },
    { type: "prismatic", max_motor_force: 7 },
    { type: "wheel", frequency_hz: 4 },
    { type: "weld" },
    { type: "distance", length: 3, min_length: 1, max_length: 5 },
    { type: "motor", max_force: 9 },
    { type: "friction", name: "filter" },
    { id: 1, motor_speed: 2 },
    { id: 8, type: "weld" },
  ];
  assert.deepEqual(
    joints,
    expected.map((fields, i) => ({ ...joints[i], ...fields })),
  );
  assertNear(joints[1].local_axis, [0, 1], 1e-4);
  assert.deepEqual(ticksOf(records, "unjoint"), [[2, 1], ...[2, 3, 4, 5, 6, 7, 8].map((id) => [3, id])]);
});

test("Box2D 3: a resting ball's contact has the normal and the impulse that hold it up", async () => {
  const world = newWorld();
  floor(world);
  add(world, "dynamic", 1, 0.5, {}, circle(0.5, { density: 4 / Math.PI }));
  const file = scratch();
  const rec = recordBox2d(b2, world, file);
  steps(world, rec, 20);
  await rec.close();
  assertNear(ofType(readBack(file), "frame").at(-1).contacts, [[1, 2, 1, 0, 0, 1, 10 / 60, 0, 0]], 0.01);
});

test("Box2D 3: an id names its body by value, also once that has gone", async () => {
  const world = newWorld(0);
  const first = add(world, "dynamic", 0, 0, {}, circle(0.5));
  const warned = warnings();
  const options = {
    ...warned.options,
    peer: { name: "server", role: "server" },
    bodyId: (id) => `life ${id.generation}`,
  };
  const rec = recordBox2d(b2, world, scratch(), options);
  steps(world, rec, 1);
  b2.b2DestroyBody(first);
  rec.describe(first, { name: "gone" });
  const second = add(world, "dynamic", 0, 0, {}, circle(0.5));
  steps(world, rec, 1);
  const stranger = add(newWorld(), "dynamic", 0, 0);
  assert.deepEqual(
    [first, second, stranger].map((id) => rec.id({ ...id })),
    ["life 1", "life 2", undefined],
  );
  await rec.close();
  assert.match(warned.list.join(), /has been destroyed/);
});

test("Box2D 3: the memory of the build for browsers can be read too", async () => {
  const { default: factory } = await import("../node_modules/box2d3-wasm/build/dist/es/compat/Box2D.compat.mjs");
  const build = await factory();
  assert.ok(findWorld(build, build.b2CreateWorld(build.b2DefaultWorldDef())) > 0);
});

test("Box2D 3: a body that is made after the recorder has no pose for a tick before its first step", async () => {
  const world = newWorld();
  const file = scratch();
  const rec = recordBox2d(b2, world, file);
  const body = add(world, "dynamic", 0, 5, {}, circle(0.5));
  steps(world, rec, 1);
  await rec.close();
  assertPoses(file, [new Map(), new Map([[rec.id(body), stateOf(body)]])]);
});

test("Box2D 3: a wrong argument is refused", () => {
  const world = newWorld();
  assert.throws(() => recordBox2d(Box2DFactory, world), { name: "TypeError", message: /needs the module/ });
  assert.throws(() => recordBox2d(b2, floor(world)), { name: "TypeError", message: /the id that b2CreateWorld gave/ });
  b2.b2DestroyWorld(world);
  assert.throws(() => recordBox2d(b2, world), { name: "TypeError", message: /not destroyed/ });
});
