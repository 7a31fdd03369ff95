// What the server and the clients share: the nengi protocol, the arena and the ray test.
import { createRequire } from "node:module";

// nengi 1 loads itself through the `esm` package, whose exports `import` cannot see.
export const nengi = createRequire(import.meta.url)("nengi").default;

export const RADIUS = 16;
export const SPEED = 240;
export const RANGE = 900;
export const INTERP_MS = 100;
export const PILLAR = { id: "pillar", x: 400, y: 300, radius: 30 };

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { nid: number, name: string, wounds: number, heading: number }} Player */

/** nengi writes to these classes, so each end that shares a process needs its own. */
export function defineProtocol() {
  class Player {
    static protocol = {
      name: nengi.String,
      x: { type: nengi.Float32, interp: true },
      y: { type: nengi.Float32, interp: true },
      wounds: nengi.UInt16,
    };
    nid = -1;
    wounds = 0;
    heading = 0;

    /** @param {string} name @param {number} x @param {number} y */
    constructor(name, x, y) {
      this.name = name;
      this.x = x;
      this.y = y;
    }
  }

  class Move {
    static protocol = { heading: nengi.Int8 };

    /** @param {number} heading -1 is up, and 1 is down. */
    constructor(heading) {
      this.heading = heading;
    }
  }

  class Fire {
    static protocol = { x: nengi.Float32, y: nengi.Float32, angle: nengi.Float32, viewMs: nengi.Float64 };

    /** @param {Point} from @param {number} angle @param {number} viewMs The server time that the client is drawing. */
    constructor(from, angle, viewMs) {
      this.x = from.x;
      this.y = from.y;
      this.angle = angle;
      this.viewMs = viewMs;
    }
  }

  const config = {
    UPDATE_RATE: 20,
    HIDE_LOGO: true,
    protocols: { entities: [["Player", Player]], commands: [["Move", Move], ["Fire", Fire]] },
  };
  return { config, Player, Move, Fire };
}

/** @param {Point & { angle: number }} fire */
export const rayOf = ({ x, y, angle }) => ({
  origin: { x, y },
  direction: { x: Math.cos(angle), y: Math.sin(angle) },
  range: RANGE,
});

/**
 * The id of the nearest circle on the ray, or null.
 * @param {ReturnType<typeof rayOf>} ray
 * @param {(Point & { id: number | string, radius: number })[]} circles
 */
export function cast({ origin, direction, range }, circles) {
  let hit = null;
  for (const { id, x, y, radius } of circles) {
    const along = (x - origin.x) * direction.x + (y - origin.y) * direction.y;
    const aside = (x - origin.x) * direction.y - (y - origin.y) * direction.x;
    if (along < 0 || Math.abs(aside) > radius) continue;
    const distance = along - Math.sqrt(radius ** 2 - aside ** 2);
    if (distance < range) [hit, range] = [id, distance];
  }
  return hit;
}
