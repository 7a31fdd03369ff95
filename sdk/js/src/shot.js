// Turns a caller's shot into a record's fields. Much of a shot comes from a client, so all of it is checked.
import { fields, listOf, notNegative, number, point, refuse, string } from "./checks.js";

/** @type {(name: string, value: unknown) => number[]} */
function direction(name, value) {
  const vector = point(name, value);
  if (vector.every((part) => Math.fround(part) === 0)) throw new TypeError(`${name} must not be zero`);
  return vector;
}

/**
 * @param {unknown} shot
 * @param {(body: object) => number | undefined} idOf
 */
export function shotFields(shot, idOf) {
  /** @type {(name: string, value: any) => number} */
  const body = (name, value) => idOf(value) ?? refuse(name, "a body of the recorded world", value);
  /** @type {(name: string, value: unknown) => number | null} */
  const hit = (name, value) => (value == null ? null : body(name, value));
  /** @type {(name: string, value: unknown) => number[]} */
  const pose = (name, value) => {
    const checked = fields(name, value, { body, position: point }, { angle: number });
    return [checked.body, ...checked.position, checked.angle ?? 0];
  };
  /** @type {(name: string, value: unknown) => number[][]} */
  const poses = (name, value) => {
    const rows = listOf(pose)(name, value);
    if (new Set(rows.map(([id]) => id)).size < new Set(rows.map(String)).size) {
      throw new TypeError(`${name} gives one body two poses`);
    }
    return rows;
  };
  const side = { part: string, poses, absent: listOf(body) };

  return fields("shot", shot, {
    shooter: body,
    origin: point,
    direction,
    range: (name, value) => number(name, value, 1e-30),
    rttMs: notNegative,
    interpMs: notNegative,
  }, {
    width: notNegative,
    nowMs: number,
    viewMs: number,
    ignore: listOf(body),
    mask: (name, value) => number(name, value) >>> 0,
    client: (name, value) => fields(name, value, { hit }, { ...side, origin: point, direction }),
    server: (name, value) => fields(name, value, { hit }, { ...side, usedMs: number }),
  });
}
