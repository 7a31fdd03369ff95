// Reads the contacts of a Rapier world.
/** @import { Adapter } from "./internal.js" */
/** @import { Entry, WatchedWorld } from "./rapier-world.js" */
import { placed, shapeTypes } from "./rapier-shapes.js";
import { pair } from "./shapes.js";

const filtersContactPairs = 1;

/** @type {(a: number, b: number) => boolean} */
const groupsMeet = (a, b) => ((a >>> 16) & b & 0xffff) !== 0 && ((b >>> 16) & a & 0xffff) !== 0;

/** A point of a compound is given in the frame of one of its pieces. @param {any} collider */
const hasPieces = (collider) => [shapeTypes.compound, shapeTypes.voxels].includes(collider.shapeType());

/** @type {(world: any, a: any, b: any, add: (numbers: number[]) => void) => void} */
function addPair(world, a, b, add) {
  let hasManifold = false;
  world.contactPair(a, b, (/** @type {any} */ manifold, /** @type {boolean} */ isFlipped) => {
    hasManifold = true;
    /** @type {((i: number) => number[]) | undefined} */
    let rowOf;
    for (let i = 0, count = manifold.numContacts(); i < count; ++i) {
      // Rapier also keeps the points that are about to touch.
      if (manifold.contactDist(i) > 0 && manifold.contactImpulse(i) === 0) continue;
      rowOf ??= rowMaker(manifold, a, b, isFlipped);
      add(rowOf(i));
    }
  });
  if (hasManifold || !((a.activeHooks() | b.activeHooks()) & filtersContactPairs)) return;
  const overlap = a.contactCollider(b, 0);
  // No normal says that the game let them pass.
  if (overlap) add([...pair(overlap.point1), 0, 0]);
}

/** @type {(manifold: any, a: any, b: any, isFlipped: boolean) => (i: number) => number[]} */
function rowMaker(manifold, a, b, isFlipped) {
  const holder = hasPieces(a) ? b : a;
  const isFirst = (holder === a) !== isFlipped;
  const isSolved = groupsMeet(a.solverGroups(), b.solverGroups());
  const normal = pair(manifold.normal()).map((part) => (isFlipped ? -part : part));
  const [[x, y], angle] = [pair(holder.translation()), holder.rotation()];
  const worldPoint = hasPieces(holder) && manifold.solverContactPoint(0);
  return (i) => {
    const local = isFirst ? manifold.localContactPoint1(i) : manifold.localContactPoint2(i);
    const point = worldPoint ? pair(worldPoint) : placed([x, y, angle], pair(local));
    if (!isSolved) return [...point, 0, 0];
    // Rapier 0.14 gives NaN for the friction of a body at rest.
    const friction = manifold.contactTangentImpulse(i) || 0;
    return [...point, ...normal, manifold.contactImpulse(i), friction, manifold.contactDist(i)];
  };
}

/** @type {(watched: WatchedWorld, add: Parameters<Adapter<Entry>["contacts"]>[0]) => void} */
export function readContacts(watched, add) {
  if (watched.isFreed) return;
  const { world } = watched;
  // It was `contactsWith` before 0.12.
  const pairsWith = world.narrowPhase.contactPairsWith ?? world.narrowPhase.contactsWith;
  for (const { handle } of world.colliders.getAll()) {
    /** @type {number[]} */
    const others = [];
    pairsWith.call(world.narrowPhase, handle, (/** @type {number} */ other) => other > handle && others.push(other));
    const a = watched.collider(handle);
    for (const other of others) {
      const b = watched.collider(other);
      // Until the next step, Rapier still lists a collider that has been removed.
      if (!a || !b || !watched.holds(b)) continue;
      addPair(world, a.object, b.object, (numbers) => add(a.parent ?? a, b.parent ?? b, numbers));
    }
  }
}
