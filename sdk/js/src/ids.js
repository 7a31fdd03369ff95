// The ids that bodies and joints have in a capture.
/** @import { Key } from "./api.js" */
/** @import { Warn } from "./internal.js" */
import { key } from "./checks.js";

/** Gives out ids in order of appearance. Matter.js's own count the whole process's objects, so runs differ. */
export class CountedIds {
  /** @type {WeakMap<object, Key>} */
  given = new WeakMap();
  /**
   * Of the body that stands in for the world, at the fixed end of a joint.
   * @type {Key}
   */
  world = 0;
  #last = 0;

  /** @param {object} thing */
  of(thing) {
    const id = this.given.get(thing) ?? ++this.#last;
    this.given.set(thing, id);
    return id;
  }

  /** @type {(body: object, isTaken: (id: Key) => boolean) => Key} The id under which the body spawns. */
  forSpawn(body) {
    return this.of(body);
  }

  /** @type {(body: object) => Key | undefined} The id by which the game itself knows a body. */
  sharedId() {
    return undefined;
  }

  /**
   * What takes back an id that is about to be given. Peers then count alike, whatever each has rolled back.
   * @param {object} body
   */
  undoer(body) {
    const last = this.#last;
    return this.given.has(body) ? () => {} : () => void (this.given.delete(body), (this.#last = last));
  }
}

/** Takes each body's id from the game, so that the logs of a match agree on it. */
export class GameIds {
  /** @type {WeakMap<object, Key>} */
  given = new WeakMap();
  /** @type {Key} */
  world = "#world";
  #choose;
  #peer;
  #warn;
  #unnamed = 0;

  /**
   * @param {(body: any) => unknown} choose
   * @param {string} peer Empty where every log counts its unnamed bodies alike.
   * @param {Warn} warn
   */
  constructor(choose, peer, warn) {
    this.#choose = choose;
    this.#peer = peer;
    this.#warn = warn;
  }

  /** @param {object} body */
  of(body) {
    const id = this.given.get(body) ?? this.#chosen(body) ?? this.#localId();
    this.given.set(body, id);
    return id;
  }

  /** @type {CountedIds["forSpawn"]} */
  forSpawn(body, isTaken) {
    const id = this.of(body);
    if (!isTaken(id)) return id;
    this.given.set(body, this.#localId());
    this.#warn("twin id", `bodyId gave two bodies the id ${JSON.stringify(id)}; the second is ${this.of(body)}`);
    return this.of(body);
  }

  /** @param {object} body */
  sharedId(body) {
    return this.of(body);
  }

  /** @param {object} body A game may use the same object again for another body. */
  undoer(body) {
    const unnamed = this.#unnamed;
    return this.given.has(body) ? () => {} : () => void (this.given.delete(body), (this.#unnamed = unnamed));
  }

  /** With a peer's name in it, no other log has it, so the body is taken for none of theirs. */
  #localId() {
    return `${this.#peer}#${++this.#unnamed}`;
  }

  /** @param {object} body */
  #chosen(body) {
    const choose = this.#choose;
    try {
      const id = choose(body);
      return id == null ? undefined : key("its result", id);
    } catch (error) {
      this.#warn("bad id", `bodyId failed, so a body has an id that no other log shares: ${error}`);
      return undefined;
    }
  }
}
