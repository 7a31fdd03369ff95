// Turns a caller's shot, fire or hit into a record's fields. Much of it comes from a client, so all is checked.
/** @import { Fields } from "./internal.js" */
/** @import { Key } from "./api.js" */
import { boolean, count, fields, key, listOf, notNegative, number, point, string, tickNumber } from "./checks.js";
import { line } from "./json.js";
import { shape, shapeOrShapes } from "./records.js";
import { writableShapes } from "./shapes.js";

/** @type {(name: string, value: unknown) => number[]} */
function direction(name, value) {
  const vector = point(name, value);
  if (vector.every((part) => Math.fround(part) === 0)) throw new TypeError(`${name} must not be zero`);
  return vector;
}

/** @typedef {(name: string, value: any) => unknown} BodyCheck Gives the id of a body. */

/** @type {(name: string, shapes: Fields[]) => Fields[]} */
const exactly = (name, shapes) =>
  writableShapes(shapes, () => {
    throw new TypeError(`${name} must have a size, and must not cross itself`);
  });

/** @type {(name: string, value: unknown) => number} */
const range = (name, value) => number(name, value, 1e-30);
/** @type {(name: string, value: unknown) => number} */
const mask = (name, value) => number(name, value) >>> 0;
const latency = { rttMs: notNegative, interpMs: notNegative };
const ray = { origin: point, direction, range };

/** @type {(attack: any) => Record<string, BodyCheck>} A swing, a blast or a projectile needs no range. */
const aimOf = (attack) => (attack?.shape != null || attack?.projectile != null ? { origin: point, direction } : ray);

/** @type {(body: BodyCheck) => Record<string, BodyCheck>} */
const attackChecks = (body) => ({
  weapon: string,
  pellet: count,
  pierce: boolean,
  shape: (name, value) => exactly(name, [shape(name, value)])[0],
  projectile: body,
});

/** @type {(body: BodyCheck) => BodyCheck} */
const orMiss = (body) => (name, value) => (value == null ? null : body(name, value));

/** @type {(what: string, entry: (name: string, value: any) => any, idOf: (entry: any) => unknown) => BodyCheck} */
const oneForEachBody = (what, entry, idOf) => (name, value) => {
  const entries = listOf(entry)(name, value);
  if (new Set(entries.map(idOf)).size < new Set(entries.map((each) => JSON.stringify(each))).size)
    throw new TypeError(`${name} gives one body two ${what}`);
  return entries;
};

/** @type {(body: BodyCheck) => Record<string, BodyCheck>} */
function sideChecks(body) {
  /** @type {BodyCheck} */
  const pose = (name, value) => {
    const checked = fields(name, value, { body, position: point }, { angle: number });
    return [checked.body, ...checked.position, checked.angle ?? 0];
  };
  /** @type {BodyCheck} */
  const hitboxes = (name, value) => {
    const checked = fields(name, value, { body, shape: shapeOrShapes }, {});
    return { id: checked.body, shapes: exactly(name, checked.shape) };
  };
  return {
    part: string,
    poses: oneForEachBody("poses", pose, ([id]) => id),
    shapes: oneForEachBody("sets of shapes", hitboxes, ({ id }) => id),
    absent: listOf(body),
  };
}

/**
 * @param {any} shot
 * @param {BodyCheck} body
 * @param {boolean} isVersion2 Whether it may have a key, and leave more out.
 */
export function shotFields(shot, body, isVersion2) {
  const isRefused = shot?.server?.refused != null;
  /** @type {(own: Record<string, BodyCheck>) => BodyCheck} */
  const side = (own) => (name, value) => {
    // A `hit` that is there but undefined is a miss, as what `find` gives. So is none, on a side of a plain ray.
    const mayLack = isVersion2 && (value?.hits != null || (shot.projectile != null && !("hit" in Object(value))));
    const optional = { ...sideChecks(body), ...(isVersion2 && { hit: body, hits: listOf(body) }), ...own };
    return fields(name, value, mayLack ? {} : { hit: orMiss(body) }, optional);
  };
  /** @type {Record<string, BodyCheck>} */
  const optional = {
    width: notNegative,
    nowMs: number,
    viewMs: number,
    ignore: listOf(body),
    mask,
    client: side({ origin: point, direction }),
    server: isRefused
      ? (name, value) => fields(name, value, { refused: string }, {})
      : side({ usedMs: number, ...(isVersion2 && { usedTick: tickNumber }) }),
  };

  if (!isVersion2) {
    if (shot?.key != null || isRefused) throw new TypeError("shot.key and server.refused need the peer option");
    return fields("shot", shot, { shooter: body, ...ray, ...latency }, optional);
  }
  const required = { shooter: body, ...(isRefused ? {} : aimOf(shot)) };
  return fields("shot", shot, required, { key, ...attackChecks(body), ...ray, ...latency, ...optional });
}

/** @type {(fire: any, body: BodyCheck) => Fields} */
export function fireFields(fire, body) {
  const checked = fields("fire", fire, { key, shooter: body, ...aimOf(fire) }, {
    ...attackChecks(body),
    range,
    width: notNegative,
    ignore: listOf(body),
    mask,
    timeMs: number,
    viewMs: number,
    hit: body,
    hits: listOf(body),
    part: string,
  });
  // Null is a miss. With no `hit` at all, Tickscope casts the ray itself.
  return fire.hit === null ? { ...checked, hit: null } : checked;
}

/** @type {(hit: unknown, body: BodyCheck) => Fields} */
export const hitFields = (hit, body) =>
  fields("hit", hit, { key, shooter: body, hit: orMiss(body) }, { pellet: count, part: string, client: boolean });

/** @type {(record: Fields) => Key[]} The bodies that a log must have spawned before it can hold this attack. */
export const idsNamedBy = (record) =>
  [
    record.type === "shot" ? record.shooter : null,
    ...[record, record.client, record.server].flatMap((side) => [
      side?.hit,
      ...(side?.hits ?? []),
      ...(side?.poses ?? []).map((/** @type {Key[]} */ [id]) => id),
      ...(side?.shapes ?? []).map((/** @type {Fields} */ { id }) => id),
    ]),
  ].filter((id) => id != null);

/** @type {(id: Key, tick: number) => string} Spawns and despawns a body that is in no frame, for an attack to name. */
export const introduction = (id, tick) =>
  line({ type: "spawn", tick, id, kind: "dynamic" }) + line({ type: "despawn", tick, id });
