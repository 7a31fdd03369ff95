// Writes values as JSON that Tickscope's reader always accepts.
/** @import { Fields } from "./internal.js" */

const largestFloat = 3.4e38;
const deepestValue = 60;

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

/** @type {(name: string, value: unknown) => any} A value as it will be read back. Throws if a log cannot hold it. */
export function jsonCopy(name, value) {
  const copy = JSON.parse(line({ value })).value;
  if (copy === undefined) throw new TypeError(`${name} must be a JSON value, not ${typeof value}`);
  if (isDeeperThan(copy, deepestValue)) throw new TypeError(`${name} may nest ${deepestValue} levels at most`);
  return copy;
}

/** @param {unknown} action */
export function loggable(action) {
  const copy = jsonCopy("an action", action);
  if (copy?.do === "spawn" && "def" in copy)
    throw new TypeError('"do": "spawn" with a "def" is one of Tickscope\'s own actions; rename either');
  return copy;
}
