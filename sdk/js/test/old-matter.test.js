// Earlier versions of Matter.js, which keep their step and their contacts in other places.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { recordMatter } from "tickscope";
import { assertNear, ofType, posesByTick, readBack, scratch, tickscope, warnings, written } from "./support.js";

for (const version of ["0.14", "0.16", "0.17", "0.18", "js"]) {
  const { Bodies, Body, Composite, Composites, Constraint, Engine, Events } = createRequire(import.meta.url)(
    `matter-${version}`,
  );
  const name = version === "js" ? "Matter.js 0.20" : `Matter.js ${version}`;

  function start(fill) {
    const [engine, file, warned] = [Engine.create(), scratch(), warnings()];
    const made = fill(engine);
    return { engine, file, made, warned: warned.list, rec: recordMatter(engine, file, warned.options) };
  }

  for (const startMs of [0, 1e9]) {
    test(`${name}: the rate, the speed and a teleport are right, with its clock at ${startMs} ms`, async () => {
      const {
        engine,
        file,
        made: ball,
        warned,
        rec,
      } = start((each) => {
        (each.gravity ?? each.world.gravity).y = 0;
        each.timing.timestamp = startMs;
        const wall = Bodies.rectangle(300, 0, 20, 200, { isStatic: true });
        return Composite.add(each.world, [Bodies.circle(0, 0, 10, { frictionAir: 0 }), wall]).bodies[0];
      });
      for (let i = 0; i < 2000; ++i) {
        if (i === 2) ball.positionPrev.x = ball.position.x - 5;
        if (i === 10) Body.setPosition(ball, { x: 600, y: 0 });
        Engine.update(engine, 1000 / 30);
      }
      await rec.close();
      assert.deepEqual([tickscope("info", file).tick_hz, warned, tickscope("glitches", file)], [30, [], []]);
      assertNear(tickscope("state", file, "--tick", 8).bodies[0].velocity, [150, 0], 0.01);
      assert.deepEqual(
        ofType(readBack(file), "teleport").map(({ tick }) => tick),
        [11],
      );
    });
  }

  /** Sends a ball at a wall in a world with no gravity. It gives the ticks whose contacts have no normal. */
  async function sendAtWall(speed, prepare) {
    const { engine, file, made, rec } = start((each) => {
      (each.gravity ?? each.world.gravity).y = 0;
      const ball = Bodies.circle(100, 300, 8, { frictionAir: 0 });
      const wall = Bodies.rectangle(400, 300, 20, 400, { isStatic: true });
      Body.setVelocity(ball, { x: speed, y: 0 });
      Composite.add(each.world, [ball, wall]);
      prepare(each, ball, wall);
      return ball;
    });
    const overlapping = [];
    for (let tick = 1; tick <= 60; ++tick) {
      Engine.update(engine, 1000 / 60);
      if (Math.abs(made.position.x - 400) < 17.5) overlapping.push(tick);
    }
    await rec.close();
    const passing = ofType(readBack(file), "frame")
      .filter(({ contacts = [] }) => contacts.some(([, , , , nx, ny]) => nx === 0 && ny === 0))
      .map(({ tick }) => tick);
    return { hasPassed: made.position.x > 420, overlapping, passing, glitches: tickscope("glitches", file), file };
  }

  for (const [way, speed, letThrough] of [
    ["inactive", 42, (pair) => (pair.isActive = false)],
    ["inactive", 14, (pair) => (pair.isActive = false)],
    ["a sensor", 14, (pair) => (pair.isSensor = true)],
  ]) {
    test(`${name}: a pair that the game makes ${way} has no normal while it overlaps, at speed ${speed}`, async () => {
      const { hasPassed, overlapping, passing, glitches } = await sendAtWall(speed, (engine) =>
        Events.on(engine, "collisionStart", ({ pairs }) => pairs.forEach(letThrough)),
      );
      assert.deepEqual([hasPassed, glitches], [true, []]);
      assert.ok(overlapping.every((tick) => passing.includes(tick)));
      // The solver may push the ball clear in the last step in which they overlap.
      assert.ok(passing.length <= overlapping.length + 1, `${passing}`);
    });
  }

  test(`${name}: a pair that has bounced apart was not let through`, async () => {
    const { hasPassed, passing } = await sendAtWall(6, (engine, ball) => (ball.restitution = 1));
    assert.deepEqual([hasPassed, passing], [false, []]);
  });

  test(`${name}: a filter that lacks a member lets through just what it does in the engine`, async () => {
    const whole = { category: 1, mask: -1, group: 0 };
    for (const [ofBall, ofWall, passes] of [
      [{ group: -1 }, whole, true],
      [{ category: 1, group: 0 }, whole, true],
      [{ mask: -1, group: 0 }, whole, true],
      [{ category: 1, mask: -1 }, { category: 1, mask: -1 }, true],
      [{ category: 1, mask: -1 }, whole, false],
      [{ group: 2 }, { group: 2 }, false],
    ]) {
      const { hasPassed, glitches, file } = await sendAtWall(6, (engine, ball, wall) => {
        [ball.collisionFilter, wall.collisionFilter] = [ofBall, ofWall];
      });
      const [a, b] = ofType(written(file), "spawn").map(({ shapes }) => shapes[0].filter);
      const collide =
        a.group !== 0 && a.group === b.group ? a.group > 0 : !!(a.mask & b.category && b.mask & a.category);
      assert.deepEqual([hasPassed, !collide, glitches], [passes, passes, []], JSON.stringify([ofBall, ofWall]));
    }
  });

  test(`${name}: slow motion is not a change of step, and a real change is`, async () => {
    const { engine, warned, rec } = start(() => {});
    for (const scale of [1, 0.5, 0.5, 0, 1])
      Engine.update(Object.assign(engine, { timing: Object.assign(engine.timing, { timeScale: scale }) }), 10);
    assert.deepEqual(warned, []);
    Engine.update(engine, 12);
    await rec.close();
    assert.match(warned.join(), /10 ms at first and 12 ms at tick 6/);
  });

  test(`${name}: an ordinary scene has the game's poses, its contacts and no glitch`, async () => {
    const fill = ({ world }) => {
      const bob = Bodies.circle(700, 200, 20);
      Composite.add(world, [
        Bodies.rectangle(400, 520, 2000, 40, { isStatic: true }),
        Composites.pyramid(100, 300, 5, 3, 0, 0, (x, y) => Bodies.rectangle(x, y, 40, 40)),
        Bodies.circle(450, 200, 25, { restitution: 0.5 }),
        bob,
        Constraint.create({ pointA: { x: 620, y: 140 }, bodyB: bob }),
      ]);
    };
    const { engine, file, warned, rec } = start(fill);
    const twin = Engine.create();
    fill(twin);
    const poses = ({ world }) => Composite.allBodies(world).map(({ position: { x, y }, angle }) => [x, y, angle]);
    const truth = [poses(engine)];
    for (let i = 0; i < 240; ++i) {
      for (const each of [engine, twin]) Engine.update(each, 1000 / 60);
      truth.push(poses(engine));
    }
    await rec.close();

    assert.deepEqual(poses(engine), poses(twin));
    const read = [...posesByTick(file).values()].map((bodies) =>
      [...bodies].filter(([id]) => id !== 0).map(([, pose]) => pose),
    );
    assert.deepEqual(
      read,
      truth.map((bodies) => bodies.map((pose) => pose.map((number) => Math.fround(number) + 0))),
    );
    const records = readBack(file);
    const onFloor = ofType(records, "frame")
      .at(-1)
      .contacts.filter(([a, b]) => a === 1 || b === 1);
    assert.ok(onFloor.length >= 6);
    for (const [a, , , y, nx, ny] of onFloor) assertNear([y / 100, nx, ny], [5, 0, a === 1 ? -1 : 1], 0.02);
    assert.deepEqual([tickscope("glitches", file), warned, ofType(records, "reshape")], [[], [], []]);
  });
}
