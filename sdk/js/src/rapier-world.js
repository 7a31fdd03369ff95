// Lists what a Rapier world holds, and knows what the game has changed in it.
//
// Asking wasm for every body's settings and shapes would cost more than the step. But each of Rapier's setters ends in
// a method of one of a few `raw` objects, so those are watched.
/** @import { Placement } from "./rapier-shapes.js" */
import { Handles } from "./handles.js";
import { intercept } from "./intercept.js";

/** A rigid body or a collider. It outlives the world, which a restored snapshot replaces. */
export class Entry {
  /** Counts the changes of its settings and shapes. */
  stamp = 0;
  /** The game has set its pose, its velocity or its sleep since the last frame. */
  isMoved = true;
  /** Rapier's `RigidBodyType` as of the last frame. */
  type = 0;
  hasStepped = false;
  /** Its shapes may change with no call: one of its colliders was placed in the world's frame. */
  isLoose = false;
  /** @type {Entry | null} A collider's body. */
  parent = null;
  /** @type {Placement | undefined} A collider's place on its body, which older versions of Rapier do not tell. */
  offset = undefined;

  /**
   * @param {any} object Rapier's own.
   * @param {boolean} isCollider
   */
  constructor(object, isCollider) {
    this.object = object;
    this.isCollider = isCollider;
    /** @type {number} */
    this.handle = object.handle;
  }
}

const movesBody = /^rb(Set(Translation|Rotation|Linvel|Angvel|NextKinematic)|Apply|Sleep|WakeUp)/;
const changesBody = /^rb(Set|Lock|Enable|Recompute)/;
const placesCollider = /^coSet(Translation|Rotation)$/;

/** @type {(object: object) => string[]} */
const methodsOf = (object) => Object.getOwnPropertyNames(object.constructor.prototype);

export class WatchedWorld {
  /** @type {any} */
  world;
  /** True once bodies or joints may have been added, removed or changed. The reader of joints clears it. */
  areJointsStale = true;
  /** @type {Handles<Entry>} */
  #bodies = new Handles();
  /** @type {Handles<Entry>} */
  #colliders = new Handles();
  /** @type {WeakMap<object, Entry>} */
  #entries = new WeakMap();
  /** @type {Entry[]} The bodies, and then the colliders that have none. */
  #listed = [];
  /** @type {Entry[]} */
  #all = [];
  #isListStale = true;
  #hadSoftBodies = false;
  /** @type {Set<Entry>} Rapier works out a mass in the step after a change, so these are read again then. */
  #changed = new Set();
  /** @type {(() => void)[]} */
  #removers = [];

  /** @param {any} world */
  constructor(world) {
    this.world = world;
  }

  get isFreed() {
    return !this.world.bodies;
  }

  /** Its bodies, and the colliders that have none. */
  list() {
    if (this.isFreed) return [];
    const hasSoftBodies = this.world.softBodies?.len() > 0;
    // Soft bodies make, change and remove rigid ones inside wasm, where nothing is watched.
    const isUnwatched = hasSoftBodies || this.#hadSoftBodies;
    this.#hadSoftBodies = hasSoftBodies;
    if (isUnwatched) this.world.mapNewSoftBodies();
    if (isUnwatched || this.#isListStale) this.#relist(false);
    if (isUnwatched) for (const entry of this.#listed) this.#change(entry);
    return this.#listed;
  }

  /** @param {Entry} entry */
  holds({ isCollider, handle, object }) {
    return (isCollider ? this.world.colliders : this.world.bodies)?.get(handle) === object;
  }

  /** @type {(object: any) => Entry | undefined} */
  entryOf(object) {
    if (object instanceof Entry) return object;
    if (!this.#entries.has(object)) this.list();
    return this.#entries.get(object);
  }

  /** @param {number} handle */
  body(handle) {
    return this.#bodies.get(handle);
  }

  /** @param {number} handle */
  collider(handle) {
    return this.#colliders.get(handle);
  }

  /** @param {any} world Made from a snapshot, so its handles are those of the old one. */
  follow(world) {
    this.list();
    this.world = world;
    this.#relist(true);
  }

  afterStep() {
    this.list();
    for (const entry of this.#changed) {
      ++entry.stamp;
      entry.hasStepped = true;
    }
    this.#changed.clear();
  }

  watch() {
    const { bodies, colliders } = this.world;
    /** @type {Parameters<typeof intercept>[1][]} */
    const [ofBodies, ofColliders] = [{}, {}];
    for (const name of methodsOf(bodies.raw)) {
      const isMove = movesBody.test(name);
      if (!isMove && !changesBody.test(name)) continue;
      ofBodies[name] = (call, [handle]) => {
        const body = this.#bodies.get(handle);
        if (body && isMove) body.isMoved = true;
        else if (body) this.#change(body);
        return call();
      };
    }
    for (const name of methodsOf(colliders.raw).filter((method) => method.startsWith("coSet"))) {
      ofColliders[name] = (call, [handle, ...values]) => {
        const collider = this.#colliders.get(handle);
        if (collider) this.#set(collider, name, values);
        return call();
      };
    }
    ofBodies.remove = ofBodies.createRigidBody = (call) => {
      this.#isListStale = this.areJointsStale = true;
      return call();
    };
    ofColliders.remove = (call, [handle]) => {
      const parent = this.#colliders.get(handle)?.parent;
      if (parent) this.#change(parent);
      this.#isListStale = true;
      return call();
    };
    this.#removers = [
      intercept(bodies.raw, ofBodies),
      intercept(colliders.raw, ofColliders),
      intercept(colliders, {
        createCollider: (call, [, { translation, rotation }]) => {
          const collider = call();
          this.#adopt(collider, true, false).offset = [translation.x, translation.y, rotation];
          this.#isListStale = true;
          return collider;
        },
      }),
    ];
    this.#isListStale = true;
  }

  unwatch() {
    for (const remove of this.#removers.splice(0)) remove();
  }

  /** @type {(collider: Entry, setter: string, values: number[]) => void} */
  #set(collider, setter, [a, b]) {
    const { parent, offset } = collider;
    if (placesCollider.test(setter)) {
      if (parent) parent.isLoose = true;
      else collider.isMoved = true;
      return;
    }
    if (offset && setter === "coSetTranslationWrtParent") collider.offset = [a, b, offset[2]];
    if (offset && setter === "coSetRotationWrtParent") offset[2] = a;
    this.#change(parent ?? collider);
  }

  /** @param {Entry} entry */
  #change(entry) {
    ++entry.stamp;
    entry.isMoved = true;
    this.#changed.add(entry);
  }

  /**
   * After a rollback, Rapier gives a new body the very handle of one that was undone. So only a restored object takes
   * over its handle's entry.
   * @type {(object: any, isCollider: boolean, isRestored: boolean) => Entry}
   */
  #adopt(object, isCollider, isRestored) {
    const known = this.#entries.get(object);
    if (known && !isRestored) return known;
    const handles = isCollider ? this.#colliders : this.#bodies;
    const entry = (isRestored && handles.get(object.handle)) || new Entry(object, isCollider);
    entry.object = object;
    entry.offset = undefined;
    handles.set(object.handle, entry);
    this.#entries.set(object, entry);
    if (isCollider) {
      // In a restored world, `parent()` of a collider that has none is the first body.
      const parent = this.world.colliders.raw.coParent(object.handle);
      entry.parent = parent === undefined ? null : this.#adopt(this.world.bodies.get(parent), false, false);
    }
    this.#change(entry.parent ?? entry);
    return entry;
  }

  /** @param {boolean} isRestored */
  #relist(isRestored) {
    const { bodies, colliders } = this.world;
    /** @type {(set: any, isCollider: boolean) => Entry[]} */
    const adoptAll = (set, isCollider) =>
      set.getAll().map((/** @type {object} */ object) => this.#adopt(object, isCollider, isRestored));
    const old = this.#all;
    this.#all = [...adoptAll(bodies, false), ...adoptAll(colliders, true)];
    this.#listed = this.#all.filter((entry) => !entry.parent);
    for (const entry of old) {
      const handles = entry.isCollider ? this.#colliders : this.#bodies;
      if (!this.holds(entry) && handles.get(entry.handle) === entry) handles.retire(entry.handle);
    }
    this.#isListStale = false;
    this.areJointsStale = true;
  }
}
