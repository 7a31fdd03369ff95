// Bodies of many sizes are thrown at walls of many thicknesses. Where each ends says whether it went through.
import assert from "node:assert/strict";
import { test } from "node:test";
import Matter from "matter-js";
import planck from "planck";
import { recordMatter, recordPlanck } from "tickscope";
import { scratch, seeded, tickscope } from "./support.js";

const lanes = 300;
const steps = 90;
const seeds = (process.env.SWEEP_SEEDS ?? "1,2").split(",").map(Number);

/** In metres. The wall's middle is at x = 0, and it is too long to go round. */
function throwsOf(seed) {
  const random = seeded(seed);
  const between = (low, high) => low * (high / low) ** random();
  return Array.from({ length: lanes }, (_, lane) => {
    const [radius, thickness, speed] = [between(0.02, 0.5), between(0.02, 1.5), between(4, 110)];
    const slant = random() < 0.5 ? 0 : 0.6 * (random() - 0.5);
    return {
      radius,
      thickness,
      start: { x: -thickness / 2 - 1.5 * radius - (speed / 60) * (2 + random()), y: 150 * lane },
      velocity: { x: speed * Math.cos(slant), y: speed * Math.sin(slant) },
      isBox: random() < 0.3,
      restitution: random() < 0.5 ? 0 : random(),
      layers: random() < 0.2 ? 2 : 1,
      wall: ["static", "dynamic", "kinematic"][Math.floor(3 * random())],
      bullet: random() < 0.15,
    };
  });
}

const layerCentres = ({ thickness, layers }) => (layers === 1 ? [0] : [-thickness / 4, thickness / 4]);

function inMatter(throws, file) {
  const engine = Matter.Engine.create({ gravity: { y: 0 } });
  const pairs = throws.map((each) => {
    const [x, y, r] = [each.start.x * 100, each.start.y * 100, each.radius * 100];
    const options = { frictionAir: 0, restitution: each.restitution };
    const ball = each.isBox ? Matter.Bodies.rectangle(x, y, 2 * r, 2 * r, options) : Matter.Bodies.circle(x, y, r, options);
    Matter.Body.setVelocity(ball, Matter.Vector.mult(each.velocity, 100 / 60));
    const width = (100 * each.thickness) / each.layers;
    const walls = layerCentres(each).map((at) => Matter.Bodies.rectangle(100 * at, y, width, 12000, { isStatic: true }));
    Matter.Composite.add(engine.world, [ball, ...walls]);
    return ball;
  });
  const rec = recordMatter(engine, file);
  for (let i = 0; i < steps; ++i) Matter.Engine.update(engine, 1000 / 60);
  return { rec, ends: pairs.map((ball) => ({ id: rec.id(ball), x: ball.position.x / 100 })) };
}

function inPlanck(throws, file, continuousPhysics) {
  const world = new planck.World({ continuousPhysics });
  const pairs = throws.map((each) => {
    const { radius, restitution, bullet } = each;
    const ball = world.createDynamicBody({ position: each.start, linearVelocity: each.velocity, bullet });
    ball.createFixture(each.isBox ? new planck.Box(radius, radius) : new planck.Circle(radius), { density: 1, restitution });
    const wall = world.createBody({ type: each.wall, position: { x: 0, y: each.start.y } });
    for (const x of layerCentres(each))
      wall.createFixture(new planck.Box(each.thickness / each.layers / 2, 60, { x, y: 0 }), 100);
    return [ball, wall];
  });
  const rec = recordPlanck(world, file);
  for (let i = 0; i < steps; ++i) world.step(1 / 60);
  return { rec, ends: pairs.map(([ball, wall]) => ({ id: rec.id(ball), x: wall.getLocalPoint(ball.getPosition()).x })) };
}

const engines = {
  "Matter.js": inMatter,
  planck: (throws, file) => inPlanck(throws, file, true),
  "planck with no continuous collision": (throws, file) => inPlanck(throws, file, false),
};

for (const [name, simulate] of Object.entries(engines)) {
  test(`${name}: every body that went through is found, and no other`, async (t) => {
    for (const seed of seeds) {
      const [throws, file] = [throwsOf(seed), scratch()];
      const { rec, ends } = simulate(throws, file);
      await rec.close();
      const isThrough = ({ x }, lane) => x > throws[lane].thickness / 2;
      const found = tickscope("glitches", file).filter(({ kind }) => kind === "tunnelling");
      const subjects = found.map(({ bodies }) => bodies[0]);
      const wrong = ends
        .map((end, lane) => ({ ...throws[lane], ...end, through: isThrough(end, lane) }))
        .filter(({ id, through }) => subjects.includes(id) !== through);
      t.diagnostic(`seed ${seed}: ${ends.filter(isThrough).length} of ${lanes} went through`);
      assert.deepEqual(wrong, []);
      assert.equal(found.length, ends.filter(isThrough).length);
      assert.ok(found.length > lanes / 20 && found.length < lanes * 0.9);
    }
  });
}
