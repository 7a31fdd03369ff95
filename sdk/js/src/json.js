// Writes values as JSON that Tickscope's reader always accepts.
/** @import { Fields } from "./internal.js" */

const largestFloat = 3.4e38;
const deepestAction = 60;

/**
 * A number as the 32-bit float that the reader will keep, which nine digits identify. Null is not finite.
 * @param {number} value
 */
export function float(value) {
  const rounded = Math.fround(value);
  if (!Number.isFinite(rounded)) return "null";
  return Number.isInteger(rounded) ? String(rounded) : rounded.toPrecision(9);
}

/**
 * One record. Half of a surrogate pair, as cutting a name short may leave, is not text and becomes U+FFFD.
 * @type {(record: Fields | string | number, replacer?: (key: string, value: unknown) => unknown) => string}
 */
export function line(record, replacer) {
  const text = JSON.stringify(record, replacer);
  return `${text.replace(/\\\\|\\ud[89a-f]../g, (escape) => (escape.length === 2 ? escape : "\uFFFD"))}\n`;
}

/**
 * A record that defines a body or a joint. Unlike a frame, it has no way to hold a number that is not finite.
 * @param {Fields} record
 */
export function definitionLine(record) {
  return line(record, (_, value) => {
    if (typeof value !== "number" || Math.abs(value) <= largestFloat) return value;
    return Math.sign(value) * largestFloat || 0;
  });
}

/** @type {(value: unknown, levels: number) => boolean} */
function isDeeperThan(value, levels) {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => isDeeperThan(item, levels - 1));
}

/**
 * An action as it will be read back from a capture. Throws if a capture cannot hold it.
 * @param {unknown} action
 */
export function loggable(action) {
  const copy = JSON.parse(line({ action })).action;
  if (copy === undefined) throw new TypeError(`an action must be a JSON value, not ${typeof action}`);
  if (isDeeperThan(copy, deepestAction)) throw new TypeError(`an action may nest ${deepestAction} levels at most`);
  if (copy?.do === "spawn" && "def" in copy)
    throw new TypeError('"do": "spawn" with a "def" is one of Tickscope\'s own actions; rename either');
  return copy;
}
