// Earlier versions of Matter.js, which keep their step and their contacts in other places.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { recordMatter } from "tickscope";
import { assertNear, ofType, posesByTick, readBack, scratch, tickscope, warnings } from "./support.js";

for (const version of ["0.14", "0.16", "0.17", "0.18", "js"]) {
  const { Bodies, Body, Composite, Composites, Constraint, Engine } = createRequire(import.meta.url)(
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
