// Keeps track of the game's own fields, so that only what changes is written.
/** @import { Fields } from "./internal.js" */
/** @import { Tracker } from "./tracker.js" */
import { refuse } from "./checks.js";

/** @type {(set: any) => [string, unknown][]} */
function entriesOf(set) {
  if (typeof set !== "object" || set === null || Array.isArray(set)) refuse("fields", "an object", set);
  return Object.entries(set).map(([name, value]) => {
    if (value == null || typeof value === "string" || typeof value === "boolean") return [name, value ?? null];
    if (typeof value !== "number") refuse(`field "${name}"`, "a number, text, a boolean or null", value);
    return [name, Number.isFinite(value) ? value : null];
  });
}

export class FieldLog {
  #tracker;
  #write;
  /** @type {Map<string, unknown>} */
  #ofWorld = new Map();
  /** @type {WeakMap<object, Map<string, unknown>>} By the tracker's record of a body, which a spawn makes anew. */
  #ofBodies = new WeakMap();
  /** @type {[object, [string, unknown][]][]} Of bodies that spawn in the next frame. */
  #waiting = [];

  /**
   * @param {Tracker} tracker
   * @param {(record: Fields) => void} write
   */
  constructor(tracker, write) {
    this.#tracker = tracker;
    this.#write = write;
  }

  /** @param {unknown} set */
  setOfWorld(set) {
    this.#writeChanged(undefined, this.#ofWorld, entriesOf(set));
  }

  /** @type {(body: object, set: unknown) => void} */
  setOfBody(body, set) {
    const entries = entriesOf(set);
    if (!this.#writeOfBody(body, entries)) this.#waiting.push([body, entries]);
  }

  afterFrame() {
    for (const [body, entries] of this.#waiting.splice(0)) this.#writeOfBody(body, entries);
  }

  /** @type {(body: object, entries: [string, unknown][]) => boolean} False if the body is not in the frame. */
  #writeOfBody(body, entries) {
    const known = this.#tracker.recordOf(body);
    if (!known) return false;
    const logged = this.#ofBodies.get(known) ?? new Map();
    this.#ofBodies.set(known, logged);
    this.#writeChanged(known.id, logged, entries);
    return true;
  }

  /** @type {(id: unknown, logged: Map<string, unknown>, entries: [string, unknown][]) => void} */
  #writeChanged(id, logged, entries) {
    const changed = entries.filter(([name, value]) => logged.get(name) !== value);
    for (const [name, value] of changed) logged.set(name, value);
    if (changed.length > 0) this.#write({ id, set: Object.fromEntries(changed) });
  }
}
