// What the server and its clients share: two players who face each other and run up and down.
import Matter from "matter-js";

export const names = ["red", "blue"];
export const interpMs = 100;
export const range = 1000;
export const playerSize = 40;
export const pixelsPerSecond = 300;

function makePlayer(index) {
  const options = { label: names[index], frictionAir: 0, inertia: Infinity };
  return Matter.Bodies.rectangle(100 + 600 * index, 200 + 200 * index, playerSize, playerSize, options);
}

export function makeWorld() {
  const engine = Matter.Engine.create({ gravity: { x: 0, y: 0 } });
  const players = [makePlayer(0), makePlayer(1)];
  Matter.Composite.add(engine.world, players);
  return { engine, players };
}

/** Each player's position at a time, from frames of `{ time, positions }`, oldest first. */
export function positionsAt(frames, time) {
  const next = frames.findIndex((frame) => frame.time > time);
  if (next <= 0) return frames.at(next).positions;
  const [from, to] = [frames[next - 1], frames[next]];
  const share = (time - from.time) / (to.time - from.time);
  const { add, mult, sub } = Matter.Vector;
  return from.positions.map((start, i) => add(start, mult(sub(to.positions[i], start), share)));
}

export function isHit(target, origin, direction) {
  const end = Matter.Vector.add(origin, Matter.Vector.mult(Matter.Vector.normalise(direction), range));
  return Matter.Query.ray([target], origin, end).length > 0;
}
