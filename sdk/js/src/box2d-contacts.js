// Reads the contacts of a Box2D 3 world. It asks the bodies, and leaves the game's events and callbacks alone.
/** @import { Adapter, Pair } from "./internal.js" */
/** @import { Body, Id } from "./box2d.js" */
import { pair, taken } from "./box2d-calls.js";

/** @typedef {Parameters<Adapter<Body>["contacts"]>[0]} Add */

/** Box2D's linear slop. */
const touching = 0.005;

/** @type {(manifold: any, add: (numbers: number[]) => void) => void} */
function addPoints(manifold, add) {
  const normal = pair(manifold.normal);
  for (let i = 0; i < manifold.pointCount; ++i) {
    taken(manifold.GetPoint(i), ({ point, separation, normalImpulse, tangentImpulse, totalNormalImpulse }) => {
      // Box2D also keeps the points that are about to touch.
      if (separation > 0 && totalNormalImpulse === 0) return;
      // The total counts each substep twice, as it solves and as it relaxes. The others are the last substep's.
      const impulse = totalNormalImpulse / 2;
      const friction = normalImpulse > 0 ? (tangentImpulse * impulse) / normalImpulse : 0;
      add([...pair(point), ...normal, impulse, friction, separation]);
    });
  }
}

/**
 * Goes to and fro between the nearest points of two convex shapes, which meet if the shapes overlap.
 * @type {(box2d: any, a: Id, b: Id) => Pair | undefined}
 */
function sharedPoint(box2d, a, b) {
  let point = box2d.b2Body_GetWorldCenterOfMass(box2d.b2Shape_GetBody(b));
  let gap = 0;
  for (const shape of [a, b, a, b]) {
    const next = box2d.b2Shape_GetClosestPoint(shape, point);
    gap = taken(point, (last) => box2d.b2Distance(last, next));
    point = next;
  }
  const last = taken(point, pair);
  return gap < touching ? last : undefined;
}

/** @type {(box2d: any, worldId: object, shape: Id) => Id[]} */
function shapesNear(box2d, worldId, shape) {
  /** @type {Id[]} */
  const near = [];
  taken(box2d.b2DefaultQueryFilter(), (filter) => {
    filter.categoryBits = filter.maskBits = 0xffffffff;
    taken(box2d.b2Shape_GetAABB(shape), (bounds) =>
      box2d.b2World_OverlapAABB(worldId, bounds, filter, (/** @type {{ shapeId: Id }} */ { shapeId }) => {
        near.push(shapeId);
        return true;
      }),
    );
  });
  return near;
}

/** @type {(box2d: any, worldId: object, bodies: readonly Body[], ownerOf: (shape: Id) => Body, add: Add) => void} */
export function readContacts(box2d, worldId, bodies, ownerOf, add) {
  for (const body of bodies) {
    const capacity = box2d.b2Body_GetContactCapacity(body);
    if (capacity === 0) continue;
    /** @type {Set<Body>} */
    const touched = new Set();
    for (const data of box2d.b2Body_GetContactData(body, capacity)) {
      taken(data, () => {
        const a = ownerOf(data.shapeIdA);
        const other = a === body ? ownerOf(data.shapeIdB) : a;
        touched.add(other);
        if (a === body) addPoints(data.manifold, (numbers) => add(body, other, numbers));
      });
    }
    // Box2D does not list a contact that a pre-solve callback has turned off. No normal says that the two pass.
    for (const shape of body.oneWayShapes) {
      for (const near of shapesNear(box2d, worldId, shape)) {
        const other = ownerOf(near);
        if (other === body || touched.has(other) || !isAnyDynamic(box2d, body, other)) continue;
        const point = sharedPoint(box2d, shape, near);
        if (!point) continue;
        touched.add(other);
        add(body, other, [...point, 0, 0]);
      }
    }
  }
}

/** @type {(box2d: any, ...bodies: Body[]) => boolean} */
const isAnyDynamic = (box2d, ...bodies) =>
  bodies.some((body) => box2d.b2Body_GetType(body) === box2d.b2BodyType.b2_dynamicBody);
