// Keeps track of the game's own fields and plotted values, so that only the fields that change are written.
/** @import { Key } from "./api.js" */
/** @import { BodyTable } from "./body-table.js" */
/** @import { Log } from "./log.js" */
import { line } from "./json.js";

/** @typedef {Map<string, unknown>} Values */

export class FieldLog {
  #log;
  #bodies;
  /** @type {Values} As they were logged. */
  #ofWorld = new Map();
  /** @type {Map<string, number>} */
  #plotted = new Map();
  /** @type {WeakMap<object, Values> | undefined} What waits for the next frame, by body. `this` is the world. */
  #waiting;

  /**
   * @param {Log} log
   * @param {BodyTable} bodies
   */
  constructor(log, bodies) {
    this.#log = log;
    this.#bodies = bodies;
  }

  /** @type {(body: object | undefined, set: Record<string, unknown>) => void} With no body, they are the world's. */
  set(body, set) {
    const known = body && this.#bodies.byBody.get(body);
    const isPresent = !body || known;
    if (isPresent && this.#log.takesChanges) return this.#writeChanged(known?.id, known?.fields ?? this.#ofWorld, set);
    // After a rollback they are evidence of what was restored, whether or not they have changed.
    if (isPresent) this.#log.add("fields", { id: known?.id, set });
    this.#waiting ??= new WeakMap();
    this.#waiting.set(body ?? this, new Map([...(this.#waiting.get(body ?? this) ?? []), ...Object.entries(set)]));
  }

  /** @type {(name: string, value: number) => void} */
  plot(name, value) {
    this.#plotted.set(name, value);
    this.#log.add("value", { name, value });
  }

  /** What was waiting belongs to a pass that is over. */
  afterRollback() {
    this.#waiting = undefined;
  }

  /** @param {boolean} followsGap */
  afterFrame(followsGap) {
    if (followsGap) for (const [name, value] of this.#plotted) this.#log.add("value", { name, value });
    const waiting = this.#waiting;
    if (!waiting) return;
    this.#waiting = undefined;
    for (const owner of [this, ...this.#bodies.byBody.keys()]) {
      const values = waiting.get(owner);
      if (values) this.set(owner === this ? undefined : owner, Object.fromEntries(values));
    }
  }

  /** The records that give every value. */
  restated() {
    const { tick } = this.#log;
    const owners = [{ id: undefined, fields: this.#ofWorld }, ...this.#bodies.byBody.values()];
    return [
      ...owners
        .filter(({ fields }) => fields.size > 0)
        .map(({ id, fields }) => ({ type: "fields", tick, id, set: Object.fromEntries(fields) })),
      ...Array.from(this.#plotted, ([name, value]) => ({ type: "value", tick, name, value })),
    ].reduce((text, record) => text + line(record), "");
  }

  /** @type {(id: Key | undefined, logged: Values, set: Record<string, unknown>) => void} */
  #writeChanged(id, logged, set) {
    const changed = Object.entries(set).filter(([name, value]) => logged.get(name) !== value);
    if (changed.length === 0) return;
    for (const [name, value] of changed) {
      const old = logged.get(name);
      logged.set(name, value);
      this.#log.journal.add(this.#log.tick, () => (old === undefined ? logged.delete(name) : logged.set(name, old)));
    }
    this.#log.add("fields", { id, set: Object.fromEntries(changed) });
  }
}
