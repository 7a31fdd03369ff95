// A recorder's options, and the header that they make.
/** @import { Options } from "./api.js" */
import { boolean, callback, fields, notNegative, number, refuse } from "./checks.js";

export const leastHz = 0.01;
export const mostHz = 100_000;
const times = ["view", "full-rtt", "half-rtt", "none"];

/** @type {(name: string, value: unknown) => object} */
const policy = (name, value) =>
  fields(name, value, {}, {
    time: (key, time) => (times.includes(time) ? time : refuse(key, `one of ${times.join(", ")}`, time)),
    maxRewindMs: notNegative,
    historyMs: notNegative,
    toleranceMs: notNegative,
    offsetMs: number,
  });

/**
 * Returns the options under the header's names.
 * @param {Options} options
 */
export function checkOptions(options) {
  return fields("tickscope: options", options, {}, {
    clock: callback,
    tickHz: (name, value) => number(name, value, leastHz, mostHz),
    unitsPerMeter: (name, value) => number(name, value, 1e-9, 1e9),
    yDown: boolean,
    policy,
    onWarning: callback,
  });
}
