// Compares the game's world with what the capture already holds, and writes the records that make up the difference.
/** @import { Adapter, Fields, Warn } from "./internal.js" */
/** @import { Key } from "./api.js" */
/** @import { GameIds } from "./ids.js" */
import { CountedIds } from "./ids.js";
import { definitionLine, float, line } from "./json.js";
import { reachOf, writableShapes } from "./shapes.js";

/**
 * What the capture holds of one body.
 * @typedef {object} Known
 * @property {Key} id
 * @property {string} idText As JSON.
 * @property {Fields} settings
 * @property {Fields[]} shapes As the adapter gave them.
 * @property {Fields[]} written As they were written.
 * @property {number[]} state
 * @property {boolean} hasRow
 * @property {number} speed Just before the latest step.
 * @property {number} size
 */

/**
 * Deep equality. Numbers in lists are coordinates, and may differ by `slack`: Matter.js keeps them in world space, so
 * they come back to the body's frame with new rounding at every step.
 * @type {(a: any, b: any, slack: number) => boolean}
 */
function isAlike(a, b, slack) {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return Object.is(a, b);
  if (Array.isArray(a)) {
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; ++i) {
      if (typeof a[i] === "number" && Math.abs(a[i] - b[i]) <= slack) continue;
      if (!isAlike(a[i], b[i], slack)) return false;
    }
    return true;
  }
  for (const key in a) if (!isAlike(a[key], b[key], slack)) return false;
  for (const key in b) if (!(key in a)) return false;
  return true;
}

/** @param {number[]} state */
const speedOf = (state) => Math.hypot(state[3], state[4]);

export class Tracker {
  #adapter;
  #unitsPerMeter;
  #slack;
  #write;
  #warn;
  #bodyIds;
  #jointIds = new CountedIds();
  /** @type {Map<object, Known>} */
  #bodies = new Map();
  /** @type {Map<Key, object>} The same bodies, by id. */
  #holders = new Map();
  /** @type {Map<Key, { bodies: Key[], fields: Fields }>} */
  #joints = new Map();
  /** @type {WeakMap<object, Fields>} */
  #descriptions = new WeakMap();
  /** @type {Set<object>} */
  #teleported = new Set();
  #hasWorldBody = false;

  /**
   * @param {Adapter} adapter
   * @param {number} unitsPerMeter
   * @param {(text: string) => void} write
   * @param {Warn} warn
   * @param {CountedIds | GameIds} bodyIds
   */
  constructor(adapter, unitsPerMeter, write, warn, bodyIds) {
    this.#bodyIds = bodyIds;
    this.#adapter = adapter;
    this.#unitsPerMeter = unitsPerMeter;
    this.#slack = unitsPerMeter * 1e-6;
    this.#write = write;
    this.#warn = warn;
  }

  /** @param {object} thing A body, or a part of one. It may have left the world since. */
  idOf(thing) {
    return this.#bodyIds.given.get(this.#adapter.owner(thing));
  }

  /** @param {object} thing A body, or a part of one. It has a record only while it is in the latest frame. */
  recordOf(thing) {
    return this.#bodies.get(this.#adapter.owner(thing));
  }

  /** @type {(thing: object, description: Fields, tick: number) => void} */
  describe(thing, { part, ...ofBody }, tick) {
    const body = this.#adapter.owner(thing);
    if (part !== undefined) this.#descriptions.set(thing, { ...this.#descriptions.get(thing), part });
    const known = this.#descriptions.get(body);
    this.#descriptions.set(body, { ...known, settings: { ...known?.settings, ...ofBody } });
    const recorded = this.#bodies.get(body);
    if (recorded) this.#redefine(body, recorded, tick);
  }

  /** @param {object} body */
  teleport(body) {
    this.#teleported.add(this.#adapter.owner(body));
  }

  /**
   * Adds to a frame that has been written the bodies that were made since.
   * @param {number} tick
   */
  adoptNewBodies(tick) {
    for (const body of this.#adapter.bodies()) {
      // One that takes over the id of a body in that frame waits for the next, where the other despawns.
      if (!this.#bodyIds.given.has(body) && !this.#holders.has(this.#bodyIds.of(body))) this.#spawn(body, tick);
    }
  }

  beforeStep() {
    for (const [body, known] of this.#bodies) known.speed = speedOf(this.#adapter.state(body));
  }

  /** @type {(tick: number, stepMs: number, timeMs: number | undefined) => void} */
  frame(tick, stepMs, timeMs) {
    const present = new Set(this.#adapter.bodies());
    for (const [body, { id }] of this.#bodies) {
      if (present.has(body)) continue;
      this.#bodies.delete(body);
      this.#holders.delete(id);
      this.#write(line({ type: "despawn", tick, id }));
    }

    const rows = [];
    for (const body of present) {
      const old = this.#bodies.get(body);
      const known = old ?? this.#spawn(body, tick);
      const state = this.#adapter.state(body);
      if (old) {
        this.#redefine(body, known, tick);
        if (this.#teleported.has(body) || this.#hasJumped(known, state, stepMs))
          this.#write(line({ type: "teleport", tick, id: known.id }));
      }
      if (!known.hasRow || !isAlike(state, known.state, 0))
        rows.push(`[${known.idText},${(state[6] ? state : state.slice(0, 6)).map(float)}]`);
      known.state = state;
      known.hasRow = true;
    }
    this.#teleported.clear();

    const joints = this.addJoints(tick);
    for (const id of this.#joints.keys()) {
      if (joints.has(id)) continue;
      this.#joints.delete(id);
      this.#write(line({ type: "unjoint", tick, id }));
    }

    const time = timeMs === undefined ? "" : `,"time_ms":${timeMs}`;
    this.#write(`{"type":"frame","tick":${tick}${time},"bodies":[${rows}]${this.#contacts()}}\n`);
  }

  /**
   * Writes the joints that are new or have changed, and returns the ids of all.
   * @param {number} tick
   */
  addJoints(tick) {
    const present = new Set();
    for (const { key, bodies: ends, geared, fields } of this.#adapter.joints((body) => this.#bodies.has(body))) {
      const id = this.#jointIds.of(key);
      const bodies = ends.map((body) => (body ? this.#bodyIds.of(body) : this.#worldBody(tick)));
      present.add(id);
      const old = this.#joints.get(id);
      if (old && isAlike(old.bodies, bodies, 0) && isAlike(old.fields, fields, this.#slack)) continue;
      this.#joints.set(id, { bodies, fields });
      const joints = geared?.map((other) => this.#jointIds.of(other));
      this.#write(definitionLine({ type: "joint", tick, joint: { id, bodies, joints, ...fields } }));
    }
    return present;
  }

  /** @param {number} tick */
  #worldBody(tick) {
    const id = this.#bodyIds.world;
    if (!this.#hasWorldBody) this.#write(line({ type: "spawn", tick, id, name: "world" }));
    this.#hasWorldBody = true;
    return id;
  }

  #contacts() {
    /** @type {string[]} */
    const rows = [];
    this.#adapter.contacts((bodyA, bodyB, numbers) => {
      const a = this.#bodies.get(bodyA);
      const b = this.#bodies.get(bodyB);
      if (a && b) rows.push(`[${a.idText},${b.idText},${numbers.map(float)}]`);
    });
    return rows.length > 0 ? `,"contacts":[${rows}]` : "";
  }

  /**
   * Many games walk a body by setting its position, so only a move of more than its own size counts.
   * @type {(known: Known, state: number[], stepMs: number) => boolean}
   */
  #hasJumped(known, state, stepMs) {
    const travel = (Math.max(known.speed, speedOf(state)) * stepMs) / 1000;
    return Math.hypot(state[0] - known.state[0], state[1] - known.state[1]) > travel + known.size;
  }

  /** @param {object} body */
  #settingsOf(body) {
    return Object.assign(this.#adapter.settings(body), this.#descriptions.get(body)?.settings);
  }

  /** @param {object} body */
  #shapesOf(body) {
    return this.#adapter.shapes(body, (thing) => this.#descriptions.get(thing)?.part);
  }

  /** @type {(id: Key, shapes: Fields[]) => Pick<Known, "shapes" | "written" | "size">} */
  #fit(id, shapes) {
    const written = writableShapes(shapes, (kind, message) => this.#warn(kind, `body ${id}: ${message}`));
    return { shapes, written, size: 2 * reachOf(written) || this.#unitsPerMeter };
  }

  /** @type {(body: object, tick: number) => Known} */
  #spawn(body, tick) {
    const id = this.#bodyIds.forSpawn(body, (wanted) => this.#holders.has(wanted));
    const idText = line(id).trimEnd();
    const state = this.#adapter.state(body);
    const settings = this.#settingsOf(body);
    const known = { id, idText, settings, state, hasRow: false, speed: 0, ...this.#fit(id, this.#shapesOf(body)) };
    this.#bodies.set(body, known);
    this.#holders.set(id, body);
    const [x, y, angle, vx, vy, spin] = state;
    const start = { position: [x, y], angle, velocity: [vx, vy], spin };
    this.#write(definitionLine({ type: "spawn", tick, id, ...settings, ...start, shapes: known.written }));
    return known;
  }

  /** @type {(body: object, known: Known, tick: number) => void} */
  #redefine(body, known, tick) {
    const { id } = known;
    const shapes = this.#shapesOf(body);
    // A Matter.js body whose pose is not finite has lost its outline too. It keeps the last one.
    if (!isAlike(shapes, known.shapes, this.#slack) && this.#adapter.state(body).slice(0, 3).every(Number.isFinite)) {
      Object.assign(known, this.#fit(id, shapes));
      this.#write(definitionLine({ type: "reshape", tick, id, shapes: known.written }));
    }
    const settings = this.#settingsOf(body);
    if (!isAlike(settings, known.settings, this.#slack)) {
      known.settings = settings;
      this.#write(definitionLine({ type: "redefine", tick, id, ...settings, shapes: known.written }));
    }
  }
}
