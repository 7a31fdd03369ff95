// Reads the contacts of a Box2D 3 world. It asks the bodies, and leaves the game's events and callbacks alone.
/** @import { Adapter, Pair } from "./internal.js" */
/** @import { Body, BodyReader, Id } from "./box2d.js" */
import { taken } from "./box2d-calls.js";
import { pair } from "./shapes.js";

/** @typedef {Parameters<Adapter<Body>["contacts"]>[0]} Add */
/** @typedef {{ box2d: any, worldId: object, reader: BodyReader, ownerOf: (shape: Id) => Body }} World */

/** Box2D's linear slop. */
const touching = 0.005;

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

/**
 * Box2D does not list a contact that a pre-solve callback has turned off. No normal says that the two pass.
 * @type {(world: World, body: Body, add: Add) => void}
 */
function addPasses({ box2d, worldId, reader, ownerOf }, body, add) {
  const isDynamic = (/** @type {Body} */ each) => box2d.b2Body_GetType(each) === box2d.b2BodyType.b2_dynamicBody;
  const done = new Set([body]);
  reader.contacts(body, (other) => done.add(other));
  for (const shape of body.oneWayShapes) {
    for (const near of shapesNear(box2d, worldId, shape)) {
      const other = ownerOf(near);
      reader.contacts(other, (second) => second === body && done.add(other));
      const point = !done.has(other) && (isDynamic(body) || isDynamic(other)) && sharedPoint(box2d, shape, near);
      if (!point) continue;
      done.add(other);
      add(body, other, [...point, 0, 0]);
    }
  }
}

/** @type {(world: World, bodies: readonly Body[], add: Add) => void} */
export function readContacts(world, bodies, add) {
  for (const body of bodies) {
    world.reader.contacts(body, (other, [x, y, nx, ny, separation, normalImpulse, tangentImpulse, total]) => {
      // Box2D also keeps the points that are about to touch.
      if (separation > 0 && total === 0) return;
      // The total counts each substep twice, as it solves and as it relaxes. The others are the last substep's.
      const impulse = total / 2;
      const friction = normalImpulse > 0 ? (tangentImpulse * impulse) / normalImpulse : 0;
      add(body, other, [x, y, nx, ny, impulse, friction, separation]);
    });
    if (body.oneWayShapes.length > 0) addPasses(world, body, add);
  }
}
