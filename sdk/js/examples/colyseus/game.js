// The rules that the room and the page share: a puck that speeds up, slows down and stops at the walls.
export const TICK_MS = 20;
export const RADIUS = 16;
export const SIZE = { x: 640, y: 360 };

/** @typedef {{ x: number, y: number, vx: number, vy: number }} Puck */
/** @typedef {{ seq: number, x: number, y: number }} Input Its `x` and `y` are each -1, 0 or 1. */

/** @param {Puck} puck @returns {Puck} */
export const copy = ({ x, y, vx, vy }) => ({ x, y, vx, vy });

/** @param {Puck} puck @param {Input} input */
export function move(puck, input) {
  for (const [axis, speed] of /** @type {const} */ ([["x", "vx"], ["y", "vy"]])) {
    const wanted = puck[speed] * 0.92 + Math.sign(input[axis]) * 20;
    const free = puck[axis] + (wanted * TICK_MS) / 1000;
    puck[axis] = Math.min(Math.max(free, RADIUS), SIZE[axis] - RADIUS);
    puck[speed] = puck[axis] === free ? wanted : 0;
  }
}

/**
 * Two seconds of a bot that steers round in a square.
 * @param {number} turnTicks
 * @returns {Input[]}
 */
export const botInputs = (turnTicks) =>
  Array.from({ length: 2000 / TICK_MS }, (_, i) => {
    const [x, y] = [[1, 0], [0, 1], [-1, 0], [0, -1]][Math.floor(i / turnTicks) % 4];
    return { seq: i + 1, x, y };
  });
