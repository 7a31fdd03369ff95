// Checks of a caller's values. Each returns the value as it is to be written, or throws an error that names it.

/** @type {(name: string, wanted: string, value: unknown) => never} */
export function refuse(name, wanted, value) {
  const shown = typeof value === "string" ? `"${value.slice(0, 40)}"` : Object(value) === value ? "an object" : value;
  throw new TypeError(`${name} must be ${wanted}, not ${String(shown)}`);
}

/** @type {(name: string, value: unknown, least?: number, most?: number) => number} */
export function number(name, value, least = -3e38, most = 3e38) {
  if (typeof value !== "number" || !Number.isFinite(value)) refuse(name, "a finite number", value);
  if (value < least) refuse(name, `at least ${least}`, value);
  if (value > most) refuse(name, `at most ${most}`, value);
  return value;
}

/** @type {(name: string, value: unknown) => number} */
export const notNegative = (name, value) => number(name, value, 0);

/** @type {(type: string) => (name: string, value: any) => any} */
const ofType = (type) => (name, value) => (typeof value === type ? value : refuse(name, `a ${type}`, value));
export const string = ofType("string");
export const boolean = ofType("boolean");
export const callback = ofType("function");

/** @type {(name: string, value: unknown) => number} */
export const count = (name, value) =>
  Number.isInteger(value) ? number(name, value, 0, 2 ** 32 - 1) : refuse(name, "a whole number", value);

/** @type {(name: string, value: any) => number} */
export const integer = (name, value) => (Number.isSafeInteger(value) ? value : refuse(name, "a whole number", value));

/** @type {(name: string, value: unknown) => number} */
export const tickNumber = (name, value) => number(name, integer(name, value), 0);

/** @type {(name: string, value: unknown) => string | number} */
export const team = (name, value) => (typeof value === "string" ? value : number(name, value));

/** Each unit of a string takes at most 3 of the 1,024 bytes that the reader allows. */
const longestName = 300;

/** @type {(name: string, value: unknown) => string} */
export const shortText = (name, value) =>
  typeof value === "string" && value !== "" && value.length <= longestName
    ? value
    : refuse(name, `a string of 1 to ${longestName} characters`, value);

/** @type {(name: string, value: any) => number | string} An id, or the key of a message or a shot. */
export function key(name, value) {
  if (typeof value === "string") return shortText(name, value);
  return Number.isSafeInteger(value) ? value : refuse(name, "a whole number or a string", value);
}

/** @type {(choices: string[]) => (name: string, value: any) => string} */
export const oneOf = (choices) => (name, value) =>
  choices.includes(value) ? value : refuse(name, `one of ${choices.join(", ")}`, value);

/** @type {(name: string, value: any) => number[]} */
export function point(name, value) {
  if (typeof value !== "object" || value === null) refuse(name, "{ x, y } or [x, y]", value);
  return [number(`${name}.x`, value.x ?? value[0]), number(`${name}.y`, value.y ?? value[1])];
}

/** @type {<T>(check: (name: string, value: any) => T) => (name: string, value: unknown) => T[]} */
export const listOf = (check) => (name, value) =>
  Array.isArray(value) ? Array.from(value, (item, i) => check(`${name}[${i}]`, item)) : refuse(name, "a list", value);

/** @type {Record<string, string>} */
const writtenNames = Object.create(null);

/**
 * Checks an object's fields, and returns them under the file's names: `rttMs` becomes `rtt_ms`.
 * @param {string} name
 * @param {any} value
 * @param {Record<string, (name: string, value: any) => unknown>} required
 * @param {Record<string, (name: string, value: any) => unknown>} optional Null or undefined leaves one out.
 */
export function fields(name, value, required, optional) {
  if (typeof value !== "object" || value === null) refuse(name, "an object", value);
  const checks = { ...required, ...optional, ...required };
  const unknown = Object.keys(value).find((field) => !Object.hasOwn(checks, field));
  if (unknown !== undefined)
    throw new TypeError(`${name} has no field "${unknown}"; it has ${Object.keys(checks).join(", ")}`);
  /** @type {Record<string, any>} */
  const checked = {};
  for (const [field, check] of Object.entries(checks)) {
    if (!(field in required) && value[field] == null) continue;
    checked[(writtenNames[field] ??= field.replace(/[A-Z]/g, "_$&").toLowerCase())] = check(
      `${name}.${field}`,
      value[field],
    );
  }
  return checked;
}
