// A teleport is a jump that the game made. A push by the engine is none, and nor is a walk.
import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { createRequire } from "node:module";
import { test } from "node:test";
import rapier from "@dimforge/rapier2d-compat";
import Box2DFactory from "box2d3-wasm";
import Matter from "matter-js";
import planck from "planck";
import { recordArcade, recordBox2d, recordMatter, recordPlanck, recordRapier } from "tickscope";
import { glitchKinds } from "./engine-checks.js";
import { ofType, readBack, scratch, warnings, written } from "./support.js";

const require = createRequire(import.meta.url);
const ofPhaser = (path) => require(`../node_modules/phaser/src/physics/${path}.js`);
const at = (x, y = 0) => ({ x, y });
const peer = { name: "red", role: "peer" };
const teleportsIn = (records) => ofType(records, "teleport").map(({ tick }) => tick);

/** Records `count` steps. `before` is given the tick that the next step makes. */
async function play({ record, step }, count, before = () => {}, options = {}) {
  const [file, warned] = [scratch(), warnings()];
  const rec = record(file, { ...warned.options, ...options });
  for (let i = 0; i < count; ++i) {
    before(rec.tick + 1, rec);
    step(rec);
  }
  await rec.close();
  assert.deepEqual(warned.list, []);
  const ticks = written(file).flatMap(({ tick }) => tick ?? []);
  if (!options.peer) assert.deepEqual(ticks, [...ticks].sort((a, b) => a - b));
  return { file, ticks: teleportsIn(readBack(file)) };
}

function matterGame({ Bodies, Body, Composite, Engine }, options) {
  const engine = Engine.create(options);
  (engine.gravity ?? engine.world.gravity).y = 0;
  const add = (thing) => (Composite.add(engine.world, thing), thing);
  return {
    engine,
    add,
    wall: (x, width, height, rest) => add(Bodies.rectangle(x, 0, width, height, { isStatic: true, ...rest })),
    ball(x, speed = 0, rest = {}) {
      const ball = Bodies.circle(x, 0, 5, { frictionAir: 0, ...rest });
      Body.setVelocity(ball, at(speed));
      return add(ball);
    },
    record: (...rest) => recordMatter(engine, ...rest),
    step: () => Engine.update(engine, 1000 / 60),
  };
}

for (const [name, library] of [
  ...["0.14", "0.16", "0.17", "0.18"].map((version) => [`Matter.js ${version}`, require(`matter-${version}`)]),
  ["Matter.js 0.20", Matter],
  ["Phaser's Matter", ofPhaser("matter-js/CustomMain")],
]) {
  const { Body, Constraint, Events } = library;

  test(`${name}: the solver's push is no teleport, with or without the game's listeners`, async () => {
    for (const events of ["", "beforeUpdate beforeSolve collisionStart collisionActive collisionEnd afterUpdate"]) {
      const game = matterGame(library);
      game.ball(-207, 40);
      game.wall(25, 50, 600);
      Events.on(game.engine, events, () => {});
      const { file, ticks } = await play(game, 40);
      assert.deepEqual([ticks, glitchKinds(file)], [[], ["tunnelling"]]);
    }
  });

  test(`${name}: a constraint's pull is no teleport`, async () => {
    const game = matterGame(library);
    const ball = game.ball(0);
    const pull = () => game.add(Constraint.create({ pointA: at(500), bodyB: ball, length: 0, stiffness: 1 }));
    assert.deepEqual((await play(game, 10, (tick) => tick === 3 && pull())).ticks, []);
  });

  test(`${name}: a move from any listener is a teleport, even if the listener was added just before`, async () => {
    const events = ["beforeUpdate", "collisionStart", "collisionActive", "collisionEnd", "afterUpdate"];
    for (const event of name.match(/0\.20|Phaser/) ? [...events, "beforeSolve"] : events) {
      const game = matterGame(library);
      const ball = game.ball(-20, 4);
      game.wall(0, 10, 100, { isSensor: true });
      const expected = [];
      const { ticks } = await play(game, 20, (tick, rec) => {
        if (tick !== 2) return;
        Events.on(game.engine, event, function once() {
          Events.off(game.engine, event, once);
          Body.setPosition(ball, at(900));
          expected.push(rec.tick + 1);
        });
      });
      assert.deepEqual([ticks, ticks.length], [expected, 1], event);
    }
  });

  test(`${name}: a respawn when a body falls asleep is a teleport, and no listener is left behind`, async () => {
    const game = matterGame(library, { enableSleeping: true });
    const ball = game.ball(0, 0, { sleepThreshold: 5 });
    const respawn = () => Body.setPosition(ball, at(300));
    Events.on(ball, "sleepStart", respawn);
    assert.equal((await play(game, 20)).ticks.length, 1);
    assert.deepEqual([ball.events.sleepStart, Object.values(game.engine.events).flat()], [[respawn], []]);
  });
}

test("Phaser's Matter: a wrap round the screen is a teleport", async () => {
  const game = matterGame(ofPhaser("matter-js/CustomMain"));
  game.ball(770, 10, { wrapBounds: { min: at(0, -300), max: at(800, 300) } });
  assert.deepEqual((await play(game, 20)).ticks, [5]);
});

const { Body, Events } = Matter;

test("a jump is judged by the body's extent along it", async () => {
  for (const [angle, to, expected] of [
    [0, at(800), [11]],
    [0, at(100), [11]],
    [0, at(50), []],
    [0, at(0, 800), []],
    [Math.PI / 2, at(800), []],
    [Math.PI / 2, at(0, 800), [11]],
  ]) {
    const game = matterGame(Matter);
    const pillar = game.wall(0, 60, 900, { angle });
    if (angle === 0) game.ball(400);
    const { file, ticks } = await play(game, 20, (tick) => tick === 11 && Body.setPosition(pillar, to));
    assert.deepEqual([ticks, glitchKinds(file)], [expected, []], JSON.stringify([angle, to]));
  }
});

test("a walk is no teleport from its first stride on, and a jump in it is one", async () => {
  for (const [name, make, strideAt, expected] of [
    ["a thin platform", (game) => game.wall(0, 4, 300), (tick) => (tick % 2) * 8, []],
    ["a swinging platform", (game) => game.wall(0, 4, 300), (tick) => 40 * Math.sin(tick / 5), []],
    ["a bullet", (game) => game.ball(0), () => 60, []],
    ["a bullet with an uneven stride", (game) => game.ball(0), (tick) => 60 + (tick % 3) * 15, []],
    ["a bullet that is fired and bounces", (game) => game.ball(0), (tick) => (tick < 5 ? 0 : tick < 20 ? 60 : -60), []],
    ["a bullet that wraps", (game) => game.ball(0), (tick) => (tick === 15 ? -800 : 60), [15]],
    ["a pillar that scrolls", (game) => game.wall(0, 60, 900), (tick) => (tick === 15 ? 800 : -5), [15]],
    ["a jump and back", (game) => game.ball(0), (tick) => ({ 5: 300, 6: -300 })[tick] ?? 0, [5, 6]],
    ["a jump in the last tick", (game) => game.ball(0), (tick) => (tick === 40 ? 300 : 0), [40]],
  ]) {
    const game = matterGame(Matter);
    const body = make(game);
    assert.deepEqual((await play(game, 40, (tick) => Body.translate(body, at(strideAt(tick))))).ticks, expected, name);
  }
});

test("a game that stops a fast body on its path, or gives a move its velocity, has not teleported it", async () => {
  const game = matterGame(Matter);
  const [ball, lift] = [game.ball(0, 100), game.wall(-900, 10, 10)];
  Events.on(game.engine, "afterUpdate", () => ball.position.x > 250 && Body.setPosition(ball, at(250)));
  assert.deepEqual((await play(game, 9, (tick) => tick === 6 && Body.setPosition(lift, at(-700), true))).ticks, []);
});

test("the two are told apart in the first step, and while bodies come and go", async () => {
  const game = matterGame(Matter);
  let first, ball;
  const { ticks } = await play(game, 20, (tick) => {
    if (tick === 1) [first, ball] = [game.ball(-500), game.ball(30), game.wall(0, 200, 600)];
    if (tick > 1) game.ball(-1000 - 50 * tick);
    if (tick !== 15) return;
    Matter.Composite.remove(game.engine.world, first);
    Body.setPosition(ball, at(9000));
  });
  assert.deepEqual(ticks, [15]);
});

test("a jump is written once if the game declares it, and before its body despawns", async () => {
  const game = matterGame(Matter);
  const ball = game.ball(0);
  const { file } = await play(game, 9, (tick, rec) => {
    if (tick === 2 || tick === 6) Body.translate(ball, at(300));
    if (tick === 2) rec.teleport(ball);
    if (tick === 7) Matter.Composite.remove(game.engine.world, ball);
  });
  assert.deepEqual(teleportsIn(written(file)), [2, 6]);
});

test("a flight recorder saves a jump of its latest tick", async () => {
  const [game, file] = [matterGame(Matter), scratch()];
  const ball = game.ball(0);
  const rec = game.record(file, { keepSeconds: 5 });
  game.step();
  Body.setPosition(ball, at(300));
  game.step();
  await rec.save();
  await rec.close();
  assert.deepEqual(teleportsIn(readBack(file)), [2]);
});

test("after a rollback, a jump that is made again is a teleport, and a walk and a push are still none", async () => {
  for (const [make, strideAt, expected] of [
    [(game) => game.ball(0), (tick) => (tick === 5 ? 300 : 0), [5, 5]],
    [(game) => game.ball(0), () => 60, []],
    [(game) => (game.wall(0, 200, 600), game.ball(-500)), (tick) => (tick === 4 ? 530 : 0), [4]],
  ]) {
    const game = matterGame(Matter);
    const ball = make(game);
    const positions = [];
    const before = (tick, rec) => {
      if (positions.push({ ...ball.position }) === 8) {
        Body.setPosition(ball, positions[4]);
        rec.rollback(4);
      }
      Body.translate(ball, at(strideAt(rec.tick + 1)));
    };
    assert.deepEqual((await play(game, 14, before, { peer })).ticks, expected);
  }
});

test("where frame() stands for the step, a move that the speed does not explain is a teleport", async () => {
  const game = { ...matterGame(Matter), step: (rec) => rec.frame() };
  const [ball, pillar] = [game.ball(-2000, 40), game.wall(0, 60, 900)];
  const { ticks } = await play(game, 9, (tick) => {
    Body.translate(ball, at(tick === 3 ? 300 : 40));
    if (tick === 6) Body.translate(pillar, at(800));
  });
  assert.deepEqual(ticks, [3, 6]);
});

function planckGame() {
  const world = new planck.World();
  world.createBody().createFixture(new planck.Box(1, 5));
  const ball = world.createDynamicBody({ position: at(-3), bullet: true });
  ball.createFixture(new planck.Circle(0.05), 1);
  return { world, ball, record: (...rest) => recordPlanck(world, ...rest), step: () => world.step(1 / 60) };
}

test("planck: neither the solver's push nor a joint's pull is a teleport", async () => {
  const { world, ball, ...game } = planckGame();
  ball.setPosition(at(0.2));
  world.on("post-step", () => {});
  const joint = { bodyA: world.createBody(at(9)), bodyB: ball, localAnchorA: at(0), localAnchorB: at(0) };
  const { ticks } = await play(game, 20, (tick) => tick === 10 && world.createJoint(new planck.RevoluteJoint(joint)));
  assert.deepEqual([ticks, Math.round(ball.getPosition().x)], [[], 9]);
});

test("planck: a move from a listener, or from queueUpdate, is a teleport", async () => {
  for (const [event, wrap] of [
    ["pre-step", (world, move) => move()],
    ["post-step", (world, move) => move()],
    ["begin-contact", (world, move) => world.queueUpdate(move)],
  ]) {
    const { world, ball, ...game } = planckGame();
    ball.setLinearVelocity(at(50));
    let moves = 0;
    const listen = () => world.on(event, () => moves++ === 0 && wrap(world, () => ball.setPosition(at(-50))));
    assert.deepEqual((await play(game, 9, (tick) => tick === 3 && listen())).ticks, [3], event);
  }
});

test("Rapier: a joint's pull is no teleport, and the game's move of a body or a collider is one", async () => {
  await rapier.init();
  const { ColliderDesc, JointData, RigidBodyDesc, World } = rapier;
  const world = new World(at(0));
  const ball = world.createRigidBody(RigidBodyDesc.dynamic());
  world.createCollider(ColliderDesc.ball(0.05), ball);
  const pillar = world.createCollider(ColliderDesc.cuboid(0.3, 5).setTranslation(-20, 0));
  const post = world.createRigidBody(RigidBodyDesc.fixed().setTranslation(9, 0));
  const game = { record: (...rest) => recordRapier(world, ...rest), step: () => world.step() };
  const { ticks } = await play(game, 20, (tick) => {
    if (tick === 3) ball.setTranslation(at(-2), true);
    if (tick === 5) pillar.setTranslation(at(-12));
    if (tick === 8) world.createImpulseJoint(JointData.revolute(at(0), at(0)), post, ball, true);
    if (tick === 9) ball.setLinvel(at(0), true);
  });
  assert.deepEqual([ticks, Math.round(ball.translation().x)], [[3, 5], 9]);
});

test("Box2D 3: a recycled pillar is a teleport, and a walked one is none", async () => {
  const b2 = await Box2DFactory({ pthreadCount: 0 });
  const world = b2.b2CreateWorld(b2.b2DefaultWorldDef());
  const pillar = b2.b2CreateBody(world, b2.b2DefaultBodyDef());
  b2.b2CreatePolygonShape(pillar, b2.b2DefaultShapeDef(), b2.b2MakeBox(0.3, 5));
  const game = {
    record: (...rest) => recordBox2d(b2, world, ...rest),
    step: (rec) => (b2.b2World_Step(world, 1 / 60, 4), rec.frame()),
  };
  const place = (tick) =>
    b2.b2Body_SetTransform(pillar, new b2.b2Vec2(tick < 5 ? -tick : 9 - tick, 0), b2.b2MakeRot(0));
  assert.deepEqual((await play(game, 9, place)).ticks, [5]);
});

/** A fast pusher runs into a small box. Phaser's sprites need a browser, so these have what its physics reads. */
function arcadeGame(onCollision = () => {}) {
  const [World, ArcadeBody] = [ofPhaser("arcade/World"), ofPhaser("arcade/Body")];
  const world = new World({ sys: { events: new EventEmitter(), scale: { width: 800, height: 600 } } }, {});
  const [pusher, box] = [[0, 100], [125, 6]].map(([x, size]) => {
    const sprite = { x, y: 0, angle: 0, scaleX: 1, scaleY: 1, displayWidth: size, displayHeight: size, name: "" };
    Object.assign(sprite, { displayOriginX: 0, displayOriginY: 0, setPosition: (to) => (sprite.x = to) });
    sprite.body = world.add(new ArcadeBody(world, sprite));
    return sprite;
  });
  pusher.body.setImmovable(true).setVelocityX(3600);
  world.addCollider(pusher, box, () => (pusher.body.stop(), box.body.stop(), onCollision(box)));
  return { box, record: (...rest) => recordArcade(world, ...rest), step: () => world.singleStep() };
}

test("Arcade: separation is no teleport, and the game's move of a sprite or a body is one", async () => {
  const game = arcadeGame();
  assert.deepEqual([(await play(game, 5)).ticks, game.box.x], [[], 160]);
  for (const [move, tick] of [
    [(box) => (box.x += 500), 2],
    [(box) => (box.body.x = 500), 1],
    [(box) => box.body.reset(500, 0), 1],
  ])
    assert.deepEqual((await play(arcadeGame(move), 5)).ticks, [tick], `${move}`);
});
