// What the log holds of each body but its motion, and the records that spawn, change and despawn one.
/** @import { Adapter, Fields } from "./internal.js" */
/** @import { Key } from "./api.js" */
/** @import { CountedIds, GameIds } from "./ids.js" */
/** @import { Log } from "./log.js" */
/** @import { Stride } from "./teleports.js" */
import { isAlike } from "./alike.js";
import { definitionLine, line } from "./json.js";
import { reachOf, writableShapes } from "./shapes.js";
import { introduction } from "./shot.js";

/**
 * @typedef {object} Definition
 * @property {Fields} settings
 * @property {Fields[]} shapes As the adapter gave them.
 * @property {Fields[]} written As they were written.
 * @property {number} size
 * @property {string} [restated] The rest of a `spawn` record that gives it.
 */

/**
 * One life of a body.
 * @typedef {object} Known
 * @property {Key} id
 * @property {string} idLine As a line of JSON.
 * @property {object} body
 * @property {Definition} definition
 * @property {Map<string, unknown>} fields As they were logged.
 * @property {number} slot In the tracker's arrays, or -1.
 * @property {ArrayLike<number>} start Its state, for as long as it has no slot.
 * @property {Stride | undefined} stride
 */

export const noVelocity = 2;
/** An id that has been forgotten is only introduced again. */
const mostRememberedIds = 200_000;

export class BodyTable {
  /** @type {Map<object, Known>} Those of the latest frame. */
  byBody = new Map();
  /** @type {Map<Key, Known>} */
  byId = new Map();
  /** Rises when a body comes or goes. */
  version = 0;
  #adapter;
  #log;
  #ids;
  /** @type {WeakMap<object, Fields>} */
  #descriptions = new WeakMap();
  /** @type {[Set<Key>, Set<Key>]} The ids that have been spawned: the later ones, and the earlier. */
  #spawned = [new Set(), new Set()];

  /**
   * @param {Adapter} adapter
   * @param {Log} log
   * @param {CountedIds | GameIds} ids
   */
  constructor(adapter, log, ids) {
    this.#adapter = adapter;
    this.#log = log;
    this.#ids = ids;
  }

  /** @type {(thing: object, description: Fields) => Known | undefined} */
  describe(thing, { part, ...ofBody }) {
    const body = this.#adapter.owner(thing);
    const shape = this.#adapter.shapeKey?.(thing) ?? thing;
    if (part !== undefined) this.#descriptions.set(shape, { ...this.#descriptions.get(shape), part });
    const old = this.#descriptions.get(body);
    this.#descriptions.set(body, { ...old, settings: { ...old?.settings, ...ofBody } });
    return this.byBody.get(body);
  }

  /** @type {(body: object, state: ArrayLike<number>) => Known} */
  spawn(body, state) {
    const { tick, journal } = this.#log;
    const forget = this.#ids.undoer(body);
    const id = this.#ids.forSpawn(body, (wanted) => this.byId.has(wanted));
    const definition = { settings: this.#settingsOf(body), ...this.#fit(id, this.#shapesOf(body)) };
    const idLine = line(id);
    const known = { id, idLine, body, definition, fields: new Map(), slot: -1, start: state, stride: undefined };
    this.#enter(known);
    this.#remember(id);
    journal.add(tick, () => (this.#leave(known), forget()));
    const [x, y, angle, vx, vy, spin, flags] = Array.from(state);
    const start = { position: [x, y], angle, ...(flags !== noVelocity && { velocity: [vx, vy], spin }) };
    const { settings, written } = definition;
    this.#log.write(definitionLine({ type: "spawn", tick, id, ...settings, ...start, shapes: written }));
    return known;
  }

  /** @param {Known} known */
  despawn(known) {
    this.#leave(known);
    this.#log.journal.add(this.#log.tick, () => this.#enter(known));
    this.#log.add("despawn", { id: known.id });
  }

  /** @type {(known: Known, body: object) => void} A rollback has made a new object for the same body. */
  rebind(known, body) {
    this.#leave(known);
    if (!this.#descriptions.has(body)) this.#descriptions.set(body, this.#descriptions.get(known.body) ?? {});
    known.body = body;
    this.#enter(known);
  }

  /** @type {(known: Known, hasPose: boolean) => void} Writes what has changed in its shapes and settings. */
  redefine(known, hasPose) {
    const { id, body, definition: old } = known;
    const { tick, header, journal, write } = this.#log;
    const slack = header.units_per_meter * 1e-6;
    const shapes = this.#shapesOf(body);
    // A Matter.js body whose pose is not finite has lost its outline too. It keeps the last one.
    if (hasPose && !isAlike(shapes, old.shapes, slack)) {
      known.definition = { settings: old.settings, ...this.#fit(id, shapes) };
      write(definitionLine({ type: "reshape", tick, id, shapes: known.definition.written }));
    }
    const settings = this.#settingsOf(body);
    if (!isAlike(settings, old.settings, slack)) {
      known.definition = { ...known.definition, settings, restated: undefined };
      write(definitionLine({ type: "redefine", tick, id, ...settings, shapes: known.definition.written }));
    }
    if (known.definition !== old) journal.add(tick, () => (known.definition = old));
  }

  /** @param {Key} id */
  wasSpawned(id) {
    return this.byId.has(id) || this.#spawned.some((ids) => ids.has(id));
  }

  /** @param {Key} id An attack may name only bodies that the log has spawned. */
  introduce(id) {
    if (!this.#log.takesChanges) throw new TypeError(`it names ${JSON.stringify(id)}, which the restored frame lacks`);
    this.#remember(id);
    this.#log.write(introduction(id, this.#log.tick));
  }

  /** The `spawn` records of all. */
  restated() {
    let text = "";
    for (const { id, definition } of this.byBody.values()) {
      definition.restated ??= definitionLine({ id, ...definition.settings, shapes: definition.written }).slice(1);
      text += `{"type":"spawn","tick":${this.#log.tick},${definition.restated}`;
    }
    return text;
  }

  /** @param {Known} known */
  #enter(known) {
    this.byBody.set(known.body, known);
    this.byId.set(known.id, known);
    ++this.version;
  }

  /** @param {Known} known */
  #leave(known) {
    this.byBody.delete(known.body);
    this.byId.delete(known.id);
    ++this.version;
  }

  /** @param {Key} id */
  #remember(id) {
    if (this.#spawned.some((ids) => ids.has(id))) return;
    if (this.#spawned[0].size >= mostRememberedIds / 2) this.#spawned = [new Set(), this.#spawned[0]];
    const [ids] = this.#spawned;
    ids.add(id);
    this.#log.journal.add(this.#log.tick, () => ids.delete(id));
  }

  /** @param {object} body */
  #settingsOf(body) {
    return { ...this.#adapter.settings(body), ...this.#descriptions.get(body)?.settings };
  }

  /** @param {object} body */
  #shapesOf(body) {
    return this.#adapter.shapes(body, (thing) => this.#descriptions.get(thing)?.part);
  }

  /** @type {(id: Key, shapes: Fields[]) => Pick<Definition, "shapes" | "written" | "size">} */
  #fit(id, shapes) {
    const written = writableShapes(shapes, (kind, message) => this.#log.warn(kind, `body ${id}: ${message}`));
    return { shapes, written, size: 2 * reachOf(shapes) || this.#log.header.units_per_meter };
  }
}
