// A recorder's options, and the header that they make.
/** @import { Options, OptionsWithIds } from "./api.js" */
import { boolean, callback, fields, listOf, notNegative, number, oneOf, shortText, tickNumber } from "./checks.js";

export const leastHz = 0.01;
export const mostHz = 100_000;

/** @type {(name: string, value: unknown) => object} */
const policy = (name, value) =>
  fields(name, value, {}, {
    time: oneOf(["view", "full-rtt", "half-rtt", "none"]),
    maxRewindMs: notNegative,
    historyMs: notNegative,
    toleranceMs: notNegative,
    offsetMs: number,
    parts: listOf(shortText),
  });

/** @type {(name: string, value: unknown) => object} */
const peer = (name, value) => fields(name, value, { name: shortText, role: oneOf(["server", "client", "peer"]) }, {});

/**
 * Returns the options under the header's names.
 * @param {Options | OptionsWithIds} options
 */
export function checkOptions(options) {
  const checked = fields("tickscope: options", options, {}, {
    clock: callback,
    tickHz: (name, value) => number(name, value, leastHz, mostHz),
    unitsPerMeter: (name, value) => number(name, value, 1e-9, 1e9),
    yDown: boolean,
    policy,
    peer,
    contacts: boolean,
    keepSeconds: notNegative,
    mostQueuedBytes: (name, value) => number(name, value, 1),
    firstTick: tickNumber,
    bodyId: callback,
    onWarning: callback,
  });
  if (checked.body_id && !checked.peer) throw new TypeError("tickscope: options.bodyId needs options.peer");
  return checked;
}
