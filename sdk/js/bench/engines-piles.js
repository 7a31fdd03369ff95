// A pile of moving bodies in each engine, half of them boxes and half balls. Nothing sleeps.
import { EventEmitter } from "node:events";
import { createRequire } from "node:module";
import { recordArcade, recordBox2d, recordMatter, recordPlanck, recordRapier } from "tickscope";

/**
 * @typedef {object} Pile
 * @property {() => void} step
 * @property {(file: string, options: import("tickscope").Options) => import("tickscope").Recorder} record
 * @property {boolean} [needsFrame] Whether the game calls `frame` after each step.
 */

const columns = 40;
/** In metres: the middle and the half sizes of the floor and of each wall. */
const walls = [
  [20, -1, 22, 1],
  [-1.5, 50, 1, 51],
  [40.5, 50, 1, 51],
];
const [radius, half] = [0.45, 0.4];
const pixels = 40;

/** @type {(count: number) => [x: number, y: number, isBall: boolean][]} */
const places = (count) =>
  Array.from({ length: count }, (_, i) => {
    const row = Math.floor(i / columns);
    return [(i % columns) + 0.04 * Math.sin(i), 0.6 + row, (i + row) % 2 === 1];
  });

/** @type {Record<string, (count: number) => Promise<Pile>>} */
export const piles = {
  async matter(count) {
    const { Bodies, Composite, Engine } = (await import("matter-js")).default;
    const engine = Engine.create();
    /** @type {(x: number, y: number, w: number, h: number, isStatic: boolean) => Matter.Body} */
    const box = (x, y, w, h, isStatic) =>
      Bodies.rectangle(x * pixels, -y * pixels, 2 * w * pixels, 2 * h * pixels, { isStatic });
    /** @type {(x: number, y: number) => Matter.Body} */
    const ball = (x, y) => Bodies.circle(x * pixels, -y * pixels, radius * pixels);
    Composite.add(
      engine.world,
      walls.map(([x, y, w, h]) => box(x, y, w, h, true)),
    );
    for (const [x, y, isBall] of places(count))
      Composite.add(engine.world, isBall ? ball(x, y) : box(x, y, half, half, false));
    return {
      step: () => Engine.update(engine, 1000 / 60),
      record: (file, options) => recordMatter(engine, file, options),
    };
  },

  async planck(count) {
    const { Box, Circle, World } = await import("planck");
    const world = new World({ gravity: { x: 0, y: -10 }, allowSleep: false });
    for (const [x, y, w, h] of walls) world.createBody({ x, y }).createFixture(new Box(w, h));
    for (const [x, y, isBall] of places(count))
      world.createDynamicBody({ x, y }).createFixture(isBall ? new Circle(radius) : new Box(half, half), 1);
    return { step: () => world.step(1 / 60), record: (file, options) => recordPlanck(world, file, options) };
  },

  async rapier(count) {
    const rapier = (await import("@dimforge/rapier2d-compat")).default;
    await rapier.init();
    const { ColliderDesc, RigidBodyDesc, World } = rapier;
    const world = new World({ x: 0, y: -10 });
    for (const [x, y, w, h] of walls) world.createCollider(ColliderDesc.cuboid(w, h).setTranslation(x, y));
    for (const [x, y, isBall] of places(count)) {
      const body = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, y).setCanSleep(false));
      world.createCollider(isBall ? ColliderDesc.ball(radius) : ColliderDesc.cuboid(half, half), body);
    }
    return { step: () => world.step(), record: (file, options) => recordRapier(world, file, options) };
  },

  async box2d(count) {
    const box2d = await (await import("box2d3-wasm")).default({ pthreadCount: 0 });
    const worldId = box2d.b2CreateWorld(Object.assign(box2d.b2DefaultWorldDef(), { enableSleep: false }));
    const [bodyDef, shapeDef] = [box2d.b2DefaultBodyDef(), box2d.b2DefaultShapeDef()];
    const ball = Object.assign(new box2d.b2Circle(), { radius });
    /** @type {(x: number, y: number) => any} */
    const bodyAt = (x, y) => (bodyDef.position.Set(x, y), box2d.b2CreateBody(worldId, bodyDef));
    for (const [x, y, w, h] of walls) box2d.b2CreatePolygonShape(bodyAt(x, y), shapeDef, box2d.b2MakeBox(w, h));
    bodyDef.type = box2d.b2BodyType.b2_dynamicBody;
    for (const [x, y, isBall] of places(count)) {
      if (isBall) box2d.b2CreateCircleShape(bodyAt(x, y), shapeDef, ball);
      else box2d.b2CreatePolygonShape(bodyAt(x, y), shapeDef, box2d.b2MakeSquare(half));
    }
    return {
      step: () => box2d.b2World_Step(worldId, 1 / 60, 4),
      record: (file, options) => recordBox2d(box2d, worldId, file, options),
      needsFrame: true,
    };
  },

  // Phaser's scenes, sprites and groups need a browser, so these are the parts of them that its physics reads.
  async arcade(count) {
    const require = createRequire(import.meta.url);
    const [World, Body] = ["World", "Body"].map((name) =>
      require(`../node_modules/phaser/src/physics/arcade/${name}.js`),
    );
    const scene = { sys: { events: new EventEmitter(), scale: { width: 41 * pixels, height: 30 * pixels } } };
    const world = new World(scene, { gravity: { y: 10 * pixels } });
    const size = 2 * half * pixels;
    const children = new Set(
      places(count).map(([x, y, isBall]) => {
        const sprite = {
          x: (x + 1) * pixels,
          y: (30 - y) * pixels,
          angle: 0,
          scaleX: 1,
          scaleY: 1,
          displayOriginX: size / 2,
          displayOriginY: size / 2,
          displayWidth: size,
          displayHeight: size,
          name: "",
          body: undefined,
        };
        const body = (sprite.body = world.add(new Body(world, sprite)).setCollideWorldBounds(true).setBounce(0.3));
        if (isBall) body.setCircle(radius * pixels);
        return sprite;
      }),
    );
    const contains = (/** @type {any} */ sprite) => children.has(sprite);
    world.addCollider({ isParent: true, physicsType: 0, children, getChildren: () => [...children], contains });
    return { step: () => world.singleStep(), record: (file, options) => recordArcade(world, file, options) };
  },
};
