// One object for each of an engine's numeric handles, since the recorder knows things by their identity.

/** A shot may name a body that has gone, and a rollback may bring one back. */
const mostRetired = 16_384;

/** @template T */
export class Handles {
  /** @type {Map<number, T>} */
  #live = new Map();
  /** @type {Map<number, T>} Oldest first. */
  #retired = new Map();

  /** @param {number} handle */
  get(handle) {
    return this.#live.get(handle) ?? this.#retired.get(handle);
  }

  /** @type {(handle: number, thing: T) => T} */
  set(handle, thing) {
    this.#retired.delete(handle);
    this.#live.set(handle, thing);
    return thing;
  }

  /** @param {number} handle */
  retire(handle) {
    const thing = this.#live.get(handle);
    if (thing === undefined) return;
    this.#live.delete(handle);
    this.#retired.set(handle, thing);
    if (this.#retired.size > 2 * mostRetired) this.#retired = new Map([...this.#retired].slice(-mostRetired));
  }
}
