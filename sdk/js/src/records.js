// Turns a caller's steps, drawings, shapes and fields into a record's. Attacks are in shot.js.
/** @import { Fields } from "./internal.js" */
/** @import { BodyCheck } from "./shot.js" */
import { boolean, fields, integer, listOf, notNegative, number, point, refuse, string } from "./checks.js";
import { jsonCopy } from "./json.js";

/** @type {(name: string, set: any) => Fields} */
export function fieldValues(name, set) {
  if (typeof set !== "object" || set === null || Array.isArray(set)) refuse(name, "an object", set);
  const entries = Object.entries(set).map(([field, value]) => {
    if (value == null || typeof value === "string" || typeof value === "boolean") return [field, value ?? null];
    if (typeof value !== "number") refuse(`field "${field}"`, "a number, text, a boolean or null", value);
    return [field, Number.isFinite(value) ? value : null];
  });
  return Object.fromEntries(entries);
}

/** @type {(checked: Fields) => Fields} */
const withId = ({ body, ...rest }) => ({ id: body, ...rest });

/** @type {(step: unknown, body: BodyCheck) => Fields} */
export function stepFields(step, body) {
  /** @type {(name: string, value: unknown) => number | null} */
  const seq = (name, value) => (value === null ? null : integer(name, value));
  const optional = { input: jsonCopy, dtMs: notNegative, replay: boolean };
  return withId(fields("step", step, { body, seq, state: fieldValues }, optional));
}

/** @type {(correction: unknown, body: BodyCheck) => Fields} */
export const correctionFields = (correction, body) =>
  withId(fields("correction", correction, { body, seq: integer, state: fieldValues }, {}));

/** @type {(change: unknown, body: BodyCheck) => Fields} */
export const overrideFields = (change, body) =>
  withId(fields("override", change, { body, state: fieldValues }, { why: string }));

/** @type {(name: string, value: any, kinds: string[]) => string} */
function kindOf(name, value, kinds) {
  const given = kinds.filter((kind) => value?.[kind] != null);
  if (given.length !== 1) throw new TypeError(`${name} must have exactly one of ${kinds.join(", ")}`);
  return given[0];
}

const points = listOf(point);

/** @type {(name: string, value: any) => string} */
const color = (name, value) =>
  typeof value === "string" && /^#[0-9a-f]{6}$/i.test(value) ? value : refuse(name, 'like "#ff8800"', value);

/** @type {Record<string, Record<string, (name: string, value: unknown) => unknown>>} */
const drawKinds = {
  line: { line: points },
  arrow: { arrow: points },
  polygon: { polygon: points },
  circle: { circle: notNegative, at: point },
  text: { text: string, at: point },
};

export const drawItems = listOf((name, item) =>
  fields(name, item, drawKinds[kindOf(name, item, Object.keys(drawKinds))], { color }),
);

/** @type {(name: string, value: unknown) => number[][]} */
function twoPoints(name, value) {
  const both = points(name, value);
  if (both.length !== 2) throw new TypeError(`${name} must have 2 points, not ${both.length}`);
  return both;
}

/** @type {Record<string, Record<string, (name: string, value: unknown) => unknown>[]>} Required, and optional. */
const shapeKinds = {
  circle: [{ circle: notNegative }, {}],
  box: [{ box: point }, { radius: notNegative }],
  polygon: [{ polygon: points }, { radius: notNegative }],
  capsule: [{ capsule: twoPoints, radius: notNegative }, {}],
  edge: [{ edge: twoPoints }, {}],
  chain: [{ chain: points }, { loop: boolean }],
};

/** @type {(name: string, value: unknown) => Fields} As an adapter gives it. */
export function shape(name, value) {
  const [required, optional] = shapeKinds[kindOf(name, value, Object.keys(shapeKinds))];
  const common = { center: point, angle: number, part: string, sensor: boolean, category: number };
  const { category, ...rest } = fields(name, value, required, { ...optional, ...common });
  return category === undefined ? rest : { ...rest, filter: { category: category >>> 0 } };
}

/** @type {(name: string, value: unknown) => Fields[]} */
export const shapeOrShapes = (name, value) =>
  Array.isArray(value) ? listOf(shape)(name, value) : [shape(name, value)];
