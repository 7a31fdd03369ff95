// What the tests of Rapier, Box2D 3 and Phaser ask of a capture.
import assert from "node:assert/strict";
import { ofType, readBack, tickscope } from "./support.js";

/** `ticks[t]` maps the id of each body that the game had at tick t to the start of its row, from x on. */
export function assertPoses(file, ticks, namesToPassOver = []) {
  const records = readBack(file);
  const poses = new Map();
  assert.equal(records.at(-1).tick, ticks.length - 1);
  const floats = (numbers) => numbers.map((number) => Math.fround(number) + 0);
  const byTick = ticks.map(() => []);
  for (const record of records.slice(1)) byTick[record.tick].push(record);
  ticks.forEach((expected, tick) => {
    for (const { type, id, name, position = [0, 0], angle = 0, velocity = [0, 0], spin = 0, bodies } of byTick[tick]) {
      if (type === "spawn" && !namesToPassOver.includes(name)) poses.set(id, [...position, angle, ...velocity, spin]);
      if (type === "despawn") poses.delete(id);
      if (type === "frame")
        for (const [body, ...row] of bodies) if (poses.has(body)) poses.set(body, [...row, 0, 0, 0, 0]);
    }
    assert.deepEqual([...poses.keys()].sort(), [...expected.keys()].sort(), `the bodies of tick ${tick}`);
    for (const [id, row] of expected)
      assert.deepEqual(floats(poses.get(id).slice(0, row.length)), floats(row), `body ${id} at tick ${tick}`);
  });
  return records;
}

/** Each of `changes` is `[change, holds]`, and was made between two steps of its own. Only those ticks redefine. */
export function assertChanges(file, changes) {
  const records = readBack(file).filter(({ type, tick }) => tick > 0 && (type === "reshape" || type === "redefine"));
  assert.deepEqual(
    [...new Set(records.map(({ tick }) => tick))],
    changes.map((_, i) => 2 * i + 2),
  );
  changes.forEach(([change, holds], i) => {
    const record = records.findLast(({ tick }) => tick === 2 * i + 2);
    assert.ok(holds(record.shapes, record), `${change}: ${JSON.stringify(record)}`);
  });
}

/** Rays from all round a circle, which pass through the middle of it at all distances. */
export function rays(count, [x, y], radius) {
  return Array.from({ length: count }, (_, i) => {
    const from = i * 2.399963;
    const to = from + Math.PI + 0.6 * Math.sin(i * 1.7);
    const origin = { x: x + radius * Math.cos(from), y: y + radius * Math.sin(from) };
    return { origin, direction: { x: Math.cos(to), y: Math.sin(to) }, range: 2 * radius, rttMs: 0, interpMs: 0 };
  });
}

/** `hits` has the engine's own result for each shot of the file: `[id, distance]`, or null. */
export function assertRays(file, hits, tolerance) {
  const shots = tickscope("shots", file);
  assert.deepEqual(
    shots.map(({ hit }) => hit),
    hits.map((hit) => hit?.[0] ?? null),
  );
  shots.forEach(({ distance }, i) => {
    if (hits[i])
      assert.ok(Math.abs(distance - hits[i][1]) <= tolerance, `shot ${i + 1}: ${distance}, not ${hits[i][1]}`);
  });
}

export const glitchKinds = (file) => tickscope("glitches", file).map(({ kind }) => kind);

export const ticksOf = (records, type) => ofType(records, type).map(({ tick, id }) => [tick, id]);
