// The flags that every example takes. `--fixed` removes its fault, and `--history FILE` saves the game's own states.
import fs from "node:fs";
import { parseArgs } from "node:util";

const { values } = parseArgs({
  options: { fixed: { type: "boolean" }, history: { type: "string" }, collector: { type: "string" } },
});

export const fixed = values.fixed ?? false;
export const collector = values.collector;

/** @type {Record<string, unknown[]>} */
const history = {};
process.on("exit", () => values.history && fs.writeFileSync(values.history, JSON.stringify(history)));

/**
 * Adds a state to the list of that name, or replaces the one at `tick`.
 * @param {string} name
 * @param {unknown} state
 * @param {number} [tick]
 */
export function keep(name, state, tick) {
  const states = (history[name] ??= []);
  states[tick ?? states.length] = structuredClone(state);
}
