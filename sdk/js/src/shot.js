// Turns a caller's shot or fire into a record's fields. Much of a shot comes from a client, so all of it is checked.
import { count, fields, key, listOf, notNegative, number, point, string } from "./checks.js";

/** @type {(name: string, value: unknown) => number[]} */
function direction(name, value) {
  const vector = point(name, value);
  if (vector.every((part) => Math.fround(part) === 0)) throw new TypeError(`${name} must not be zero`);
  return vector;
}

/** @typedef {(name: string, value: any) => unknown} BodyCheck Gives the id of a recorded body. */

/** @type {(name: string, value: unknown) => number} */
const range = (name, value) => number(name, value, 1e-30);
/** @type {(name: string, value: unknown) => number} */
const mask = (name, value) => number(name, value) >>> 0;
const ray = { origin: point, direction, range };
const latency = { rttMs: notNegative, interpMs: notNegative };
const attack = { weapon: string, pellet: count };

/**
 * @param {any} shot
 * @param {BodyCheck} body
 * @param {boolean} isOfPeer Whether it goes into a log of a match, which may leave more out.
 */
export function shotFields(shot, body, isOfPeer) {
  /** @type {BodyCheck} */
  const hit = (name, value) => (value == null ? null : body(name, value));
  /** @type {(name: string, value: unknown) => unknown[]} */
  const pose = (name, value) => {
    const checked = fields(name, value, { body, position: point }, { angle: number });
    return [checked.body, ...checked.position, checked.angle ?? 0];
  };
  /** @type {(name: string, value: unknown) => unknown[][]} */
  const poses = (name, value) => {
    const rows = listOf(pose)(name, value);
    if (new Set(rows.map(([id]) => id)).size < new Set(rows.map((row) => JSON.stringify(row))).size) {
      throw new TypeError(`${name} gives one body two poses`);
    }
    return rows;
  };
  const side = { part: string, poses, absent: listOf(body) };
  const isRefused = shot?.server?.refused != null;
  /** @type {Record<string, BodyCheck>} */
  const optional = {
    width: notNegative,
    nowMs: number,
    viewMs: number,
    ignore: listOf(body),
    mask,
    client: (name, value) => fields(name, value, { hit }, { ...side, origin: point, direction }),
    server: (name, value) =>
      isRefused
        ? fields(name, value, { refused: string }, {})
        : fields(name, value, { hit }, { ...side, usedMs: number }),
  };

  if (!isOfPeer) {
    if (shot?.key != null || isRefused) throw new TypeError("shot.key and server.refused need the peer option");
    return fields("shot", shot, { shooter: body, ...ray, ...latency }, optional);
  }
  const required = { shooter: body, ...(isRefused ? {} : ray) };
  return fields("shot", shot, required, { key, ...attack, ...ray, ...latency, ...optional });
}

/**
 * @param {any} fire
 * @param {BodyCheck} body
 */
export function fireFields(fire, body) {
  const checked = fields("fire", fire, { key, shooter: body, ...ray }, {
    ...attack,
    width: notNegative,
    ignore: listOf(body),
    mask,
    timeMs: number,
    viewMs: number,
    hit: body,
    part: string,
  });
  // Null is a miss. With no `hit` at all, Tickscope casts the ray itself.
  return fire.hit === null ? { ...checked, hit: null } : checked;
}
