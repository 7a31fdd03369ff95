// A busy game for each engine, with bodies that collide, sleep, come, go and change shape.
import Matter from "matter-js";
import planck from "planck";

const { Bodies, Body, Composite, Composites, Constraint, Engine } = Matter;

const matterGame = {
  build() {
    const engine = Engine.create({ enableSleeping: true });
    const ball = Bodies.circle(300, 300, 20, { restitution: 0.6, label: "ball" });
    const cross = Body.create({ parts: [Bodies.rectangle(500, 300, 90, 20), Bodies.rectangle(520, 300, 20, 90)] });
    const bob = Bodies.polygon(700, 200, 13, 25);
    const stack = Composites.stack(100, 380, 3, 3, 0, 0, (x, y) => Bodies.rectangle(x, y, 40, 40));
    Composite.add(engine.world, [
      Bodies.rectangle(400, 520, 2000, 40, { isStatic: true }),
      ball, cross, bob,
      Constraint.create({ pointA: { x: 600, y: 150 }, bodyB: bob, pointB: { x: 10, y: 0 } }),
      Composite.add(Composite.create(), stack),
    ]);
    return { engine, ball, cross, extras: [] };
  },
  dispatch({ engine, ball, cross, extras }, action) {
    if (action.do === "kick") Body.setVelocity(ball, { x: action.x, y: -4 });
    if (action.do === "grow") Body.scale(cross, 1.2, 0.9);
    if (action.do === "remove") Composite.remove(engine.world, extras.shift());
    if (action.do === "add") {
      extras.push(Bodies.trapezoid(400 + action.x, 400, 40, 30, 0.4));
      Composite.add(engine.world, extras.at(-1));
    }
  },
  step: ({ engine }, ms) => Engine.update(engine, ms),
};

const planckGame = {
  build() {
    const world = new planck.World({ x: 0, y: -10 });
    const ground = world.createBody();
    ground.createFixture(new planck.Chain([{ x: -30, y: 0 }, { x: 10, y: 0 }, { x: 30, y: 2 }]));
    const add = (x, y, shape) => {
      const body = world.createDynamicBody({ x, y });
      body.createFixture(shape, { density: 1, friction: 0.4 });
      return body;
    };
    const ball = add(0, 3, new planck.Circle({ x: 0.1, y: 0 }, 0.4));
    const cross = add(3, 3, new planck.Box(1, 0.2));
    world.createJoint(new planck.RevoluteJoint({}, ground, add(8, 5, new planck.Box(1, 0.1)), { x: 7, y: 5 }));
    for (let i = 0; i < 6; ++i) add(-9 + (i % 2) * 2, 0.51 + (i >> 1) * 1.02, new planck.Box(0.5, 0.5));
    return { world, ball, cross, add, extras: [] };
  },
  dispatch({ world, ball, cross, add, extras }, action) {
    if (action.do === "kick") ball.setLinearVelocity({ x: action.x, y: 4 });
    if (action.do === "grow") cross.createFixture(new planck.Box(0.2, 1), { density: 1 });
    if (action.do === "remove") world.destroyBody(extras.shift());
    if (action.do === "add") extras.push(add(action.x, 2, new planck.Box(0.3, 0.2)));
  },
  step: ({ world }, ms) => world.step(ms / 1000),
};

function planckBodies(world) {
  const bodies = [];
  for (let body = world.getBodyList(); body; body = body.getNext()) bodies.push(body);
  return bodies;
}

export const engines = [
  {
    name: "Matter.js",
    game: matterGame,
    record: (api, { engine }, ...rest) => api.recordMatter(engine, ...rest),
    bodies: ({ engine }) => Composite.allBodies(engine.world),
    pose: ({ position, angle }) => [position.x, position.y, angle],
    motion: ({ velocity, angularVelocity }) => [velocity.x * 60, velocity.y * 60, angularVelocity * 60],
    move: (body, x, y) => Body.translate(body, { x: x * 100, y: y * 100 }),
    afterStep: ({ engine }, listener) => Matter.Events.on(engine, "afterUpdate", listener),
  },
  {
    name: "planck",
    game: planckGame,
    record: (api, { world }, ...rest) => api.recordPlanck(world, ...rest),
    bodies: ({ world }) => planckBodies(world),
    pose: (body) => [body.getPosition().x, body.getPosition().y, body.getAngle()],
    motion: (body) => [body.getLinearVelocity().x, body.getLinearVelocity().y, body.getAngularVelocity()],
    move: (body, x, y) => body.setPosition({ x: body.getPosition().x + x, y: body.getPosition().y + y }),
    afterStep: ({ world }, listener) => world.on("post-step", listener),
  },
];

export const stepMs = 1000 / 60;
export const ticks = 180;

/** The actions of each tick. */
export const script = {
  0: [{ do: "add", x: -2 }],
  20: [{ do: "kick", x: 3 }, { do: "add", x: 1 }],
  50: [{ do: "grow" }],
  70: [{ do: "remove" }, { do: "add", x: 2 }],
  110: [{ do: "kick", x: -2.5 }],
};
