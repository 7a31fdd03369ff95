// Tells whether a definition has changed: exactly, or quickly by a stamp.

/**
 * Numbers in lists are coordinates, and may differ by `slack`: Matter.js keeps them in world space, so they come back
 * to the body's frame with new rounding at every step.
 * @type {(a: any, b: any, slack: number) => boolean}
 */
export function isAlike(a, b, slack) {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return Object.is(a, b);
  if (Array.isArray(a)) {
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; ++i) {
      if (typeof a[i] === "number" && Math.abs(a[i] - b[i]) <= slack) continue;
      if (!isAlike(a[i], b[i], slack)) return false;
    }
    return true;
  }
  for (const key in a) if (!isAlike(a[key], b[key], slack)) return false;
  for (const key in b) if (!(key in a)) return false;
  return true;
}

/**
 * Adds a number to a stamp, such that a change in any one of those added changes the result.
 * @type {(stamp: number, value: number) => number}
 */
export const mix = (stamp, value) => (Math.abs(stamp) < 1e8 ? stamp : stamp % 1e6) * 1.0370913 + value;
