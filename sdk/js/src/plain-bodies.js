// The adapter for a game with no engine, which hands over its bodies as plain values at every frame.
/** @import { Adapter, Fields, Warn } from "./internal.js" */
/** @import { Key, PlainBody } from "./api.js" */
import { isAlike } from "./alike.js";
import { noVelocity } from "./body-table.js";
import { boolean, key, oneOf, refuse, string, team } from "./checks.js";
import { fieldValues, shapeOrShapes } from "./records.js";

/**
 * A copy of what the game last gave under one id.
 * @typedef {object} Held
 * @property {Key} id
 * @property {number[]} state
 * @property {Fields} settings
 * @property {Fields[]} shapes
 * @property {unknown} givenShape
 * @property {Fields} [fields]
 * @property {number} stamp
 * @property {number} seenIn The number of the latest list that had it.
 */

const kind = oneOf(["static", "kinematic", "dynamic"]);
/** What is easily written in place of `shape`. */
const sizes = ["radius", "width", "size", "shapes", "circle", "box"];

/** @type {(name: string, value: unknown) => number} A pose that is not finite is worth recording. */
const anyNumber = (name, value) => (typeof value === "number" ? value : refuse(name, "a number", value));

/** @type {(value: any, depth?: number) => unknown} It goes no deeper than a list of shapes does. */
const copyOf = (value, depth = 4) =>
  typeof value !== "object" || value === null || depth === 0
    ? value
    : Array.isArray(value)
      ? value.map((item) => copyOf(item, depth - 1))
      : Object.fromEntries(Object.entries(value).map(([name, item]) => [name, copyOf(item, depth - 1)]));

/** @implements {Adapter<Held>} */
export class PlainBodies {
  name = "the JavaScript recorder";
  unitsPerMeter = 1;
  yDown = false;
  /** @type {Warn} */
  warn = () => {};
  /** @type {Map<Key, Held>} */
  #held = new Map();
  /** @type {Held[]} */
  #scenery = [];
  /** @type {Held[]} */
  #moving = [];
  #lists = 0;

  /** @param {Key} id It stays the same object for as long as anything refers to it. */
  held(id) {
    const held = this.#held.get(id) ?? {
      id,
      state: [],
      settings: {},
      shapes: [],
      givenShape: undefined,
      stamp: 0,
      seenIn: 0,
    };
    this.#held.set(id, held);
    return held;
  }

  /** @param {Iterable<PlainBody>} bodies */
  setScenery(bodies) {
    const scenery = this.#take(bodies, "static");
    for (const held of this.#scenery) if (held.seenIn === Infinity) held.seenIn = 0;
    for (const held of scenery) held.seenIn = Infinity;
    this.#scenery = scenery;
    this.#moving = this.#moving.filter((held) => held.seenIn !== Infinity);
  }

  /** @param {Iterable<any>} bodies */
  setMoving(bodies) {
    this.#moving = this.#take(bodies, "dynamic");
    if (this.#held.size <= 2 * (this.#scenery.length + this.#moving.length) + 100) return;
    for (const [id, held] of this.#held) if (held.seenIn < this.#lists) this.#held.delete(id);
  }

  /** Those that have been given fields since this was last asked. */
  takeFields() {
    const given = this.bodies().filter((held) => held.fields !== undefined);
    return given.map((held) => {
      const set = /** @type {Fields} */ (held.fields);
      held.fields = undefined;
      return { held, set };
    });
  }

  bodies() {
    return this.#scenery.concat(this.#moving);
  }

  /** @type {Adapter<Held>["states"]} */
  states(bodies, out, isKept) {
    const first = isKept && this.#isSceneryRead === this.#scenery ? this.#scenery.length : 0;
    for (let i = first; i < bodies.length; ++i) out.set(bodies[i].state, 7 * i);
    this.#isSceneryRead = this.#scenery;
  }
  /** @type {Held[] | undefined} */
  #isSceneryRead;

  /** @type {Adapter<Held>["stamps"]} */
  stamps(bodies, out) {
    for (let i = 0; i < bodies.length; ++i) out[i] = bodies[i].stamp;
  }

  hook = () => () => {};
  owner = (/** @type {Held} */ held) => held;
  settings = (/** @type {Held} */ held) => held.settings;
  shapes = (/** @type {Held} */ held) => held.shapes;
  joints = () => [];
  contacts() {}

  /** @type {(bodies: Iterable<PlainBody>, usualKind: string) => Held[]} */
  #take(bodies, usualKind) {
    if (typeof bodies?.[Symbol.iterator] !== "function" || typeof bodies === "string")
      refuse("bodies", "a list, or what a Map's values() gives", bodies);
    if (bodies instanceof Map) bodies = bodies.values();
    const list = ++this.#lists;
    const taken = [];
    for (const body of bodies) {
      const held = this.#tried("a body is left out", () => {
        const each = this.held(key("its id", body?.id));
        if (each.seenIn === list || (each.seenIn === Infinity && usualKind !== "static"))
          throw new TypeError(`another has the id ${JSON.stringify(each.id)}`);
        this.#read(each, body, usualKind);
        return each;
      });
      if (held) taken.push(Object.assign(held, { seenIn: list }));
    }
    return taken;
  }

  /** @type {(held: Held, body: PlainBody, usualKind: string) => void} */
  #read(held, body, usualKind) {
    /** @type {<T>(name: keyof PlainBody, check: (name: string, value: any) => T) => T | undefined} */
    const optional = (name, check) =>
      body[name] == null
        ? undefined
        : this.#tried(`the ${name} of body ${held.id} is left out`, () => check(name, body[name]));
    const pose = [anyNumber("its x", body.x), anyNumber("its y", body.y), optional("angle", anyNumber) ?? 0];
    const [vx, vy, spin] = [optional("vx", anyNumber), optional("vy", anyNumber), optional("spin", anyNumber)];
    held.state = [...pose, vx ?? 0, vy ?? 0, spin ?? 0, vx === undefined || vy === undefined ? noVelocity : 0];
    held.fields = optional("fields", fieldValues);

    const settings = {
      name: optional("name", string),
      kind: optional("kind", kind) ?? usualKind,
      team: optional("team", team),
      rewind: optional("rewind", boolean),
    };
    if (!isAlike(settings, held.settings, 0)) Object.assign(held, { settings, stamp: held.stamp + 1 });
    if (body.shape == null && sizes.some((name) => name in body))
      this.warn(
        "no shape",
        `body ${held.id} has a size but no shape, so nothing hits it; give it shape: { circle: 1 }`,
      );
    if (isAlike(held.givenShape, body.shape, 0)) return;
    const shapes = optional("shape", shapeOrShapes) ?? [];
    Object.assign(held, { shapes, givenShape: copyOf(body.shape), stamp: held.stamp + 1 });
  }

  /** @type {<T>(loss: string, work: () => T) => T | undefined} */
  #tried(loss, work) {
    try {
      return work();
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      this.warn(`body ${message.split(/ must| has/, 1)[0]}`, `${loss}: ${message}`);
      return undefined;
    }
  }
}
