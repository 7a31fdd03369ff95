// Reads a Box2D 3 world of box2d3-wasm. Games take its functions out of the module, so none can be hooked or watched.
/** @import { Adapter, Fields, JointView } from "./internal.js" */
import { CallReader, geometryOf, materialOf, settingsOf, shapesOf, taken } from "./box2d-calls.js";
import { readContacts } from "./box2d-contacts.js";
import { jointReader } from "./box2d-joints.js";
import { MemoryReader } from "./box2d-memory.js";
import { bodyMaker, findWorld } from "./box2d-probe.js";
import { Handles } from "./handles.js";

/** @typedef {{ index1: number, world0: number, generation: number }} Id Of a body, a shape or a joint. */

/**
 * A body's id, with the rotation that it last had and the angle of that, and its shapes that have pre-solve events.
 * @typedef {Id & { cosine: number, sine: number, angle: number, oneWayShapes: Id[] }} Body
 */

/**
 * @typedef {object} BodyReader
 * @property {() => Body[]} list The same array until it changes.
 * @property {(bodies: readonly Body[], out: Float64Array) => void} states
 * @property {(bodies: readonly Body[], out: Float64Array) => void} stamps
 * @property {(body: Body, visit: (other: Body, point: number[]) => void) => void} contacts Those of which it is the
 *   first body. A point is x, y, the normal, the separation, and the normal, tangent and total normal impulses.
 */

/** @type {(id: Pick<Id, "index1" | "generation">) => number} */
const keyOf = ({ index1, generation }) => index1 * 0x10000 + generation;

/** @type {(a: unknown, b: unknown) => boolean} */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * Box2D keeps each segment of a chain as a shape.
 * @param {Fields[]} shapes
 */
function joinChains(shapes) {
  /** @type {Fields[]} */
  const joined = [];
  const restOf = (/** @type {Fields} */ shape) => ({ ...shape, chain: 0, ghosts: 0 });
  for (const shape of shapes) {
    const last = joined.at(-1);
    const follows = shape.chain && last?.chain && isSame([last.chain.at(-1), last.ghosts[1]], shape.chain);
    if (follows && isSame(restOf(last), restOf(shape))) {
      last.chain.push(shape.chain[1]);
      last.ghosts[1] = shape.ghosts[1];
    } else {
      joined.push(shape);
    }
  }
  return joined.map((shape) =>
    shape.chain?.length > 3 && isSame(shape.chain[0], shape.chain.at(-1))
      ? { ...shape, chain: shape.chain.slice(0, -1), ghosts: undefined, loop: true }
      : shape,
  );
}

/** @type {(box2d: any, worldId: any) => void} */
function checkArguments(box2d, worldId) {
  if (typeof box2d?.b2World_Step !== "function")
    throw new TypeError("tickscope: recordBox2d needs the module that box2d3-wasm's factory gives, once awaited");
  const isWorldId = Number.isInteger(worldId?.index1) && Number.isInteger(worldId.generation) && !("world0" in worldId);
  if (!isWorldId || !box2d.b2World_IsValid(worldId))
    throw new TypeError(
      "tickscope: recordBox2d needs the id that b2CreateWorld gave, of a world that is not destroyed",
    );
}

/**
 * @param {any} box2d
 * @param {any} candidate
 * @returns {Adapter<Body>}
 */
export function box2dAdapter(box2d, candidate) {
  checkArguments(box2d, candidate);
  const worldId = { index1: candidate.index1, generation: candidate.generation };
  const world0 = worldId.index1 - 1;
  const makeBody = bodyMaker(world0);
  /** @type {Handles<Body>} */
  const known = new Handles();
  /** @type {(Body | undefined)[]} The latest of each slot. */
  const slots = [];
  /** @type {WeakMap<Body, Map<number, object>>} An object for each shape that the game has described. */
  const shapeKeys = new WeakMap();
  /** @type {(Omit<JointView, "fields"> & { id: Id, bodies: Body[], read?: () => Fields })[]} */
  let joints = [];

  /** @type {(index1: number, generation: number) => Body} */
  function bodyOf(index1, generation) {
    const last = slots[index1];
    if (last?.generation === generation) return last;
    const body = makeBody(index1, generation);
    if (last) known.retire(keyOf(last));
    return (slots[index1] = known.set(keyOf(body), body));
  }

  /** @type {(shape: Id) => Body} */
  function ownerOf(shape) {
    const { index1, generation } = box2d.b2Shape_GetBody(shape);
    return bodyOf(index1, generation);
  }

  /** @type {(id: any) => boolean} */
  const isOurs = (id) => id?.world0 === world0 && Number.isInteger(id.index1) && Number.isInteger(id.generation);
  /** A shape's id looks just like a body's, so a caller names a shape as `{ shapeId }`, as a ray's result does. */
  const shapeIn = (/** @type {any} */ thing) =>
    isOurs(thing.shapeId) && box2d.b2Shape_IsValid(thing.shapeId) && thing.shapeId;

  const address = findWorld(box2d, worldId);
  const reader =
    address === undefined ? new CallReader(box2d, worldId, bodyOf) : new MemoryReader(box2d, address, bodyOf);

  function bodies() {
    if (!box2d.b2World_IsValid(worldId)) return [];
    // If one of Box2D's threads has grown the memory, the module learns of it only when it next reads from there.
    box2d.b2World_GetPointer(worldId);
    return reader.list();
  }

  function listJoints() {
    if (!box2d.b2World_IsValid(worldId)) return [];
    const count = taken(box2d.b2World_GetCounters(worldId), (counters) => counters.jointCount);
    if (count === joints.length && joints.every(({ id }) => box2d.b2Joint_IsValid(id))) return joints;
    const old = new Map(joints.map((joint) => [keyOf(joint.id), joint]));
    /** @type {Map<number, Id>} */
    const ids = new Map();
    for (const body of bodies()) {
      if (box2d.b2Body_GetJointCount(body) > 0) for (const id of box2d.b2Body_GetJoints(body)) ids.set(keyOf(id), id);
    }
    joints = [...ids.values()]
      .sort((a, b) => a.index1 - b.index1)
      .map((id) => {
        const ends = [box2d.b2Joint_GetBodyA(id), box2d.b2Joint_GetBodyB(id)];
        const pair = ends.map((end) => bodyOf(end.index1, end.generation));
        return old.get(keyOf(id)) ?? { id, key: id, bodies: pair, read: jointReader(box2d, id) };
      });
    return joints;
  }

  return {
    name: "Box2D 3",
    unitsPerMeter: 1,
    yDown: false,
    needsFrames: true,
    // `frame` is called after a step, which is too late to add to the first frame. So that is closed at once.
    hook: ({ before }) => (before(), () => {}),
    bodies,
    gameBody: ({ index1, generation }) => ({ index1, world0, generation }),
    stamps: (listed, out) => reader.stamps(listed, out),
    settings: (body) => settingsOf(box2d, body),
    contacts: (add) => readContacts({ box2d, worldId, reader, ownerOf }, bodies(), add),

    joints: (isRecorded) =>
      listJoints().flatMap(({ key, bodies: ends, read }) =>
        read && ends.every(isRecorded) ? [{ key, bodies: ends, fields: read() }] : [],
      ),

    states(listed, out, isKept) {
      // The frames' bodies were listed just now, but one that is being described may have gone.
      if (!isKept && listed.length === 1 && !box2d.b2Body_IsValid(listed[0]))
        throw new TypeError("the body has been destroyed");
      reader.states(listed, out);
    },

    owner(thing) {
      const shape = shapeIn(thing);
      if (shape) return ownerOf(shape);
      if (!isOurs(thing)) return thing;
      return box2d.b2Body_IsValid(thing) ? bodyOf(thing.index1, thing.generation) : (known.get(keyOf(thing)) ?? thing);
    },

    shapeKey(thing) {
      const shape = shapeIn(thing);
      if (!shape) return this.owner(thing);
      const keys = shapeKeys.get(ownerOf(shape)) ?? new Map();
      shapeKeys.set(ownerOf(shape), keys);
      if (!keys.has(keyOf(shape))) keys.set(keyOf(shape), {});
      return keys.get(keyOf(shape));
    },

    shapes(body, partOf) {
      const shapes = shapesOf(box2d, body);
      body.oneWayShapes = shapes.filter((shape) => box2d.b2Shape_ArePreSolveEventsEnabled(shape));
      return joinChains(
        shapes.map((shape) => {
          const key = shapeKeys.get(body)?.get(keyOf(shape));
          return {
            ...geometryOf(box2d, shape),
            part: (key && partOf(key)) ?? partOf(body),
            ...materialOf(box2d, shape),
          };
        }),
      );
    },
  };
}
