// Notes what Arcade pushes apart during a step. It keeps no list of contacts of its own.
/** @import { Adapter } from "./internal.js" */
import { keepsInBounds } from "./arcade-filters.js";
import { intercept } from "./intercept.js";

/** @type {[side: string, x: number, y: number][]} */
const sides = [["left", -1, 0], ["right", 1, 0], ["up", 0, -1], ["down", 0, 1]];

/** @type {(body: any, nx: number, ny: number) => number[]} The middle of one of its sides, and that side's normal. */
const sideOf = ({ position: { x, y }, width, height }, nx, ny) =>
  [x + (width * (nx + 1)) / 2, y + (height * (ny + 1)) / 2, nx, ny];

/** @type {(a: any, b: any) => number[]} A point, and the normal from a to b. */
function contactOf(a, b) {
  const [left, right] = [Math.max(a.left, b.left), Math.min(a.right, b.right)];
  const [top, bottom] = [Math.max(a.top, b.top), Math.min(a.bottom, b.bottom)];
  const dx = b.position.x + b.halfWidth - a.position.x - a.halfWidth;
  const dy = b.position.y + b.halfHeight - a.position.y - a.halfHeight;
  const distance = Math.hypot(dx, dy);
  if (a.isCircle && b.isCircle && distance > 0) {
    const [nx, ny] = [dx / distance, dy / distance];
    return [a.position.x + a.halfWidth * (1 + nx), a.position.y + a.halfHeight + a.halfWidth * ny, nx, ny];
  }
  const normal = right - left < bottom - top ? [dx < 0 ? -1 : 1, 0] : [0, dy < 0 ? -1 : 1];
  return [(left + right) / 2, (top + bottom) / 2, ...normal];
}

export class ArcadeContacts {
  #world;
  #bounds;
  /** @type {[object, object, number[]][]} */
  #found = [];
  /** @type {(() => void) | undefined} */
  #unwatch;

  /**
   * @param {any} world
   * @param {object} bounds The body that stands for the world's bounds.
   */
  constructor(world, bounds) {
    this.#world = world;
    this.#bounds = bounds;
  }

  /** @type {(bodies: readonly any[], add: Parameters<Adapter["contacts"]>[0]) => void} */
  read(bodies, add) {
    // Watching slows the step, so it starts only if contacts are asked for.
    this.#unwatch ??= this.#watch();
    for (const contact of this.#found) add(...contact);
    const { bounds } = this.#world;
    for (const body of bodies) {
      if (!keepsInBounds(body, this.#world) || body.blocked.none) continue;
      const gaps = [body.left - bounds.x, bounds.right - body.right, body.top - bounds.y, bounds.bottom - body.bottom];
      sides.forEach(([side, nx, ny], i) => {
        if (body.blocked[side] && gaps[i] < 1e-6) add(body, this.#bounds, sideOf(body, nx, ny));
      });
    }
  }

  clear() {
    this.#found.length = 0;
  }

  stop() {
    this.#unwatch?.();
  }

  #watch() {
    return intercept(this.#world, {
      separate: (call, [a, b, , , isOverlapOnly]) => {
        const hasCollided = call();
        if (hasCollided && !isOverlapOnly) this.#found.push([a, b, contactOf(a, b)]);
        return hasCollided;
      },
      collideSpriteVsTilemapLayer: (call, [sprite, layer, , , , isOverlapOnly]) => {
        const body = sprite.body ?? sprite;
        const [x, y] = [body.position.x, body.position.y];
        const hasCollided = call();
        const [nx, ny] = [Math.sign(x - body.position.x), Math.sign(y - body.position.y)];
        if (!hasCollided || isOverlapOnly) return hasCollided;
        if (nx !== 0) this.#found.push([body, layer, sideOf(body, nx, 0)]);
        if (ny !== 0) this.#found.push([body, layer, sideOf(body, 0, ny)]);
        return hasCollided;
      },
    });
  }
}
