// What the log holds of each joint, and the records that add, change and remove one.
/** @import { Adapter, Fields } from "./internal.js" */
/** @import { Key } from "./api.js" */
/** @import { BodyTable, Known } from "./body-table.js" */
/** @import { Log } from "./log.js" */
import { isAlike } from "./alike.js";
import { CountedIds } from "./ids.js";
import { definitionLine, line } from "./json.js";

/**
 * @typedef {object} KnownJoint
 * @property {(Known | undefined)[]} ends Undefined is the world.
 * @property {Fields} fields
 * @property {Fields} written
 */

export class JointTable {
  #adapter;
  #log;
  #bodies;
  #worldId;
  #ids = new CountedIds();
  /** @type {Map<Key, KnownJoint>} */
  #joints = new Map();
  #hasWorldBody = false;
  /** The adapter's stamp and the bodies' version, when the joints were last read. */
  #read = { stamp: NaN, version: 0 };

  /**
   * @param {Adapter} adapter
   * @param {Log} log
   * @param {BodyTable} bodies
   * @param {Key} worldId Of the body that stands in for the world, at the fixed end of a joint.
   */
  constructor(adapter, log, bodies, worldId) {
    this.#adapter = adapter;
    this.#log = log;
    this.#bodies = bodies;
    this.#worldId = worldId;
  }

  /** Writes the joints that are new or have changed, and returns the ids of all. */
  add() {
    const { byBody } = this.#bodies;
    const slack = this.#log.header.units_per_meter * 1e-6;
    const present = new Set();
    for (const { key, bodies, geared, fields } of this.#adapter.joints((body) => byBody.has(body))) {
      const id = this.#ids.of(key);
      const ends = bodies.map((body) => (body ? byBody.get(body) : undefined));
      present.add(id);
      const old = this.#joints.get(id);
      if (old?.ends.every((end, i) => end === ends[i]) && isAlike(old.fields, fields, slack)) continue;
      const joints = geared?.map((other) => this.#ids.of(other));
      const written = { id, bodies: ends.map((end) => end?.id ?? this.#worldBody()), joints, ...fields };
      this.#set(id, { ends, fields, written });
      this.#log.write(this.#jointLine(written));
    }
    return present;
  }

  /** Also writes those that have gone. */
  update() {
    const { version, byBody } = this.#bodies;
    const stamp = this.#adapter.jointStamp?.((body) => byBody.has(body)) ?? NaN;
    if (stamp === this.#read.stamp && version === this.#read.version) return;
    const present = this.add();
    this.#removeAllBut(present);
    this.#read = { stamp, version };
  }

  restated() {
    const joints = Array.from(this.#joints.values(), ({ written }) => this.#jointLine(written));
    return (this.#hasWorldBody ? this.#worldLine() : "") + joints.join("");
  }

  /** @param {Set<Key>} present */
  #removeAllBut(present) {
    if (present.size === this.#joints.size) return;
    for (const id of this.#joints.keys()) {
      if (present.has(id)) continue;
      this.#set(id, undefined);
      this.#log.add("unjoint", { id });
    }
  }

  /** @type {(id: Key, joint: KnownJoint | undefined) => void} */
  #set(id, joint) {
    /** @param {KnownJoint | undefined} value */
    const put = (value) => {
      if (value) this.#joints.set(id, value);
      else this.#joints.delete(id);
      this.#read.stamp = NaN;
    };
    const old = this.#joints.get(id);
    put(joint);
    this.#log.journal.add(this.#log.tick, () => put(old));
  }

  #worldBody() {
    if (!this.#hasWorldBody) {
      this.#log.write(this.#worldLine());
      this.#log.journal.add(this.#log.tick, () => (this.#hasWorldBody = false));
    }
    this.#hasWorldBody = true;
    return this.#worldId;
  }

  #worldLine() {
    return line({ type: "spawn", tick: this.#log.tick, id: this.#worldId, name: "world" });
  }

  /** @param {Fields} joint */
  #jointLine(joint) {
    return definitionLine({ type: "joint", tick: this.#log.tick, joint });
  }
}
