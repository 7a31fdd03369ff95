// The recorder reads a body or a joint only when its stamp changes. So each way to change one must show on its tick.
import assert from "node:assert/strict";
import { test } from "node:test";
import Matter from "matter-js";
import planck from "planck";
import { recordMatter, recordPlanck } from "tickscope";
import { scratch, written } from "./support.js";

/** Makes each change between two idle ticks, and checks that only its own tick has a definition. */
async function check(rec, file, step, changes) {
  const expected = [];
  for (const change of changes) {
    step();
    step();
    change();
    expected.push([rec.tick + 1, String(change)]);
    step();
  }
  await rec.close();
  const definitions = written(file).filter(
    ({ type, tick }) => tick > 0 && !["frame", "teleport", "end"].includes(type),
  );
  const names = new Map(expected);
  assert.deepEqual(
    [...new Set(definitions.map(({ tick }) => tick))].map((tick) => [tick, names.get(tick)]),
    expected,
  );
}

test("Matter.js", async () => {
  const { Bodies, Body, Composite, Constraint, Engine, Vertices } = Matter;
  const [engine, file] = [Engine.create({ gravity: { x: 0, y: 0 } }), scratch()];
  const wedge = Bodies.fromVertices(0, 0, [
    [
      { x: 0, y: 0 },
      { x: 60, y: 0 },
      { x: 0, y: 20 },
    ],
  ]);
  const ball = Bodies.circle(300, 0, 20);
  const parts = Array.from({ length: 600 }, (_, i) => Bodies.rectangle(600 + i * 10, 500, 10, 10));
  const link = Constraint.create({ bodyA: ball, pointA: { x: 5, y: 0 }, pointB: { x: 300, y: 100 } });
  Composite.add(engine.world, [wedge, ball, Body.create({ parts }), link]);
  for (const body of [wedge, ball]) Body.setAngularVelocity(body, 0.1);
  await check(recordMatter(engine, file), file, () => Engine.update(engine, 10), [
    () => Body.scale(wedge, -1, 1),
    () => Body.scale(ball, 1.01, 1.01),
    () => Body.setCentre(wedge, { x: 1, y: 0 }, true),
    () => (wedge.vertices[1].x += 0.1),
    () => Vertices.rotate(wedge.vertices, 0.01, wedge.position),
    () => (ball.label = "ball"),
    () => (ball.label = "lalb"),
    () => (ball.isSensor = true),
    () => (ball.friction = 0.11),
    () => (ball.frictionAir = 0.011),
    () => (ball.restitution = 0.01),
    () => (ball.collisionFilter.category = 1 << 31),
    () => (ball.collisionFilter.mask = 3),
    () => (ball.collisionFilter.group = -1),
    () => Body.setMass(ball, 7),
    () => (wedge.inertia = Infinity),
    () => Body.setStatic(wedge, true),
    () => (parts[1].isSensor = true),
    () => (parts[599].label = "tail"),
    () => (link.length += 1),
    () => (link.stiffness = 0.1),
    () => (link.pointB.x += 1),
    () => (link.pointA = { x: -link.pointA.y, y: link.pointA.x }),
    () => (link.label = "rope"),
    () => (link.bodyA = wedge),
    () => (link.bodyB = Bodies.circle(5, 0, 1, { isStatic: true })),
    () => Body.translate(link.bodyB, { x: 1, y: 0 }),
    () => Composite.remove(engine.world, link),
  ]);
});

test("planck", async () => {
  const [world, file] = [new planck.World(), scratch()];
  const add = () => {
    const body = world.createDynamicBody({ x: world.getBodyCount() * 5, y: 0 });
    body.createFixture(new planck.Box(0.5, 0.5), { density: 1 });
    return body;
  };
  const [ground, body] = [world.createBody(), add()];
  const circle = body.createFixture(new planck.Circle(0.3));
  const join = (Type, ...rest) => world.createJoint(new Type({}, ground, add(), ...rest));
  const [at, axis] = [
    { x: 0, y: 1 },
    { x: 1, y: 0 },
  ];
  const [revolute, prismatic] = [join(planck.RevoluteJoint, at), join(planck.PrismaticJoint, at, axis)];
  const rope = world.createJoint(
    new planck.RopeJoint({ bodyA: ground, bodyB: add(), localAnchorA: at, localAnchorB: at, maxLength: 99 }),
  );
  const joints = [
    revolute,
    prismatic,
    rope,
    join(planck.WheelJoint, at, axis),
    join(planck.WeldJoint, at),
    join(planck.MouseJoint, at),
    join(planck.FrictionJoint, at),
    join(planck.MotorJoint),
    world.createJoint(new planck.DistanceJoint({ frequencyHz: 1 }, ground, add(), at, axis)),
    world.createJoint(new planck.GearJoint({}, revolute.getBodyB(), prismatic.getBodyB(), revolute, prismatic, 2)),
  ];
  const argumentsOf = {
    setLimits: [-2, 3],
    setTarget: [{ x: 3, y: 3 }],
    setLinearOffset: [{ x: 3, y: 3 }],
    enableLimit: [true],
    enableMotor: [true],
  };
  const everySetter = joints.flatMap((joint) =>
    Object.getOwnPropertyNames(Object.getPrototypeOf(joint))
      .filter((name) => /^(set|enable)/.test(name))
      .map((name) =>
        Object.assign(() => joint[name](...(argumentsOf[name] ?? [0.25])), {
          toString: () => `${joint.getType()} ${name}`,
        }),
      ),
  );
  assert.ok(everySetter.length >= 30);
  await check(recordPlanck(world, file), file, () => world.step(0.01), [
    ...everySetter,
    () => (world.destroyJoint(rope), join(planck.WeldJoint, at)),
    () => (circle.getShape().m_radius = 0.31),
    () => (body.getFixtureList().getNext().getShape().m_vertices[2].y += 0.01),
    () => circle.setSensor(true),
    () => circle.setFriction(0.21),
    () => circle.setRestitution(0.01),
    () => circle.setDensity(2),
    () => circle.setFilterMaskBits(2),
    () => circle.setFilterCategoryBits(2),
    () => circle.setFilterGroupIndex(-1),
    () => body.resetMassData(),
    () => body.setBullet(true),
    () => body.setFixedRotation(true),
    () => body.setGravityScale(2),
    () => body.setLinearDamping(0.1),
    () => body.setAngularDamping(0.1),
    () => body.setSleepingAllowed(false),
    () => body.destroyFixture(circle),
    () => body.setKinematic(),
    () => body.setStatic(),
    () => body.setActive(false),
  ]);
});
