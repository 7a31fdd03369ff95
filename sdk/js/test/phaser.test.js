import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { recordArcade } from "tickscope";
import { inChromium } from "./chromium.js";
import { assertPoses, assertRays, glitchKinds, rays, ticksOf } from "./engine-checks.js";
import { ofType, readBack, scratch, tickscope } from "./support.js";

const plays = {
  platformer: { physics: "arcade", name: "platformer", frames: 300 },
  plainPlatformer: { physics: "arcade", name: "platformer", frames: 300, isRecorded: false },
  topDown: { physics: "arcade", name: "topDown", frames: 300 },
  changes: { physics: "arcade", name: "changes", frames: 60 },
  tunnelling: { physics: "arcade", name: "tunnelling", frames: 10 },
  targets: {
    physics: "arcade",
    name: "targets",
    frames: 3,
    shots: [200, 600, 1000].flatMap((x) => rays(40, [x, 300], 150)),
  },
  matter: { physics: "matter", name: "ordinary", frames: 300 },
  plainMatter: { physics: "matter", name: "ordinary", frames: 300, isRecorded: false },
  matterTunnelling: { physics: "matter", name: "tunnelling", frames: 10 },
};

const played = await inChromium(async (page) => {
  // PHASER is the phaser.min.js of another version to test.
  await page.addScriptTag(
    process.env.PHASER ? { path: process.env.PHASER } : { url: "/node_modules/phaser/dist/phaser.min.js" },
  );
  const results = {};
  for (const [key, options] of Object.entries(plays)) {
    const result = await page.evaluate(async (each) => (await import("/test/phaser-page.js")).play(each), options);
    results[key] = { ...result, file: scratch() };
    fs.writeFileSync(results[key].file, result.log ?? "");
  }
  return results;
});

const rowsOf = ({ ticks }) => ticks.map((tick) => tick.map(([, row]) => row));

for (const [name, recorded, plain, engine] of [
  ["Arcade", played.platformer, played.plainPlatformer, "Phaser Arcade"],
  ["Phaser's Matter", played.matter, played.plainMatter, "Matter.js"],
]) {
  test(`${name}: each step is a tick with the game's own poses, however many a frame has`, () => {
    const ticks = recorded.ticks.map((tick) => new Map(tick));
    const [header, ...records] = assertPoses(recorded.file, ticks, ["world", "world bounds", "layer"]);
    assert.deepEqual([header.recorded_with, header.tick_hz, header.y_down, recorded.warnings], [engine, 60, true, []]);
    assert.ok([0, 1, 3].every((count) => recorded.stepsInFrames.includes(count)));
    assert.equal(records.at(-1).type, "end", "the scene's shutdown closes the log");
  });

  test(`${name}: the game runs the same unrecorded`, () => assert.deepEqual(rowsOf(recorded), rowsOf(plain)));

  test(`${name}: an ordinary scene has no glitch`, () => assert.deepEqual(tickscope("glitches", recorded.file), []));
}

test("Arcade: a game seen from above has no glitch", () =>
  assert.deepEqual(tickscope("glitches", played.topDown.file), []));

test("a body that passes through a wall is tunnelling, in both of Phaser's engines", () => {
  assert.deepEqual(
    [played.tunnelling, played.matterTunnelling].map(({ file }) => glitchKinds(file)),
    [["tunnelling"], ["tunnelling"]],
  );
});

test("Arcade: a pooled body despawns and spawns again under its id, and a jump is a teleport", () => {
  const records = readBack(played.platformer.file);
  const later = ticksOf(records, "spawn").filter(([tick]) => tick > 0);
  assert.deepEqual([later.length, new Set(later.map(([, id]) => id)).size], [10, 1]);
  const ball = ofType(records, "spawn").find(({ name }) => name === "ball");
  assert.deepEqual(
    ticksOf(records, "teleport").map(([, id]) => id),
    [ball.id],
  );
});

test("Arcade: contacts are with bodies, tiles and the bounds", () => {
  const records = readBack(played.platformer.file);
  const nameOf = (id) => ofType(records, "spawn").find((spawn) => spawn.id === id).name ?? "?";
  const contacts = new Set(
    ofType(records, "frame")
      .flatMap((frame) => frame.contacts ?? [])
      .map(([a, b, , , nx, ny]) => `${nameOf(a)} ${nameOf(b)} ${nx},${ny}`),
  );
  for (const contact of ["player layer 0,1", "player layer 1,0", "ball ? 0,1", "? world bounds 0,1"])
    assert.ok(contacts.has(contact), contact);
});

test("Arcade: a change of size, scale, shape, tile or setting lands on its own tick", () => {
  const { file, changes } = played.changes;
  const records = readBack(file).filter(({ type }) => type === "reshape" || type === "redefine");
  assert.deepEqual(
    records.map(({ tick }) => tick),
    changes,
  );
  assert.deepEqual(
    records.slice(0, 3).map(({ shapes: [{ box, circle }] }) => box ?? circle),
    [[10, 30], [20, 60], 16],
  );
  assert.deepEqual(
    records[3].shapes.map(({ box, center }) => [box, center]),
    [
      [
        [64, 32],
        [64, 16],
      ],
      [
        [96, 32],
        [48, 48],
      ],
    ],
  );
  assert.equal(records[4].kind, "kinematic");
});

test("Arcade: Tickscope's rays agree with Phaser's geometry of boxes, circles and offsets", () => {
  const { file, hits } = played.targets;
  assertRays(file, hits, 0.01);
  assert.equal(new Set(hits.flatMap((hit) => hit?.[0] ?? [])).size, 3);
});

test("Arcade: a wrong argument is refused", () => {
  assert.throws(() => recordArcade({ world: {} }), { name: "TypeError", message: /needs this.physics.world/ });
});
