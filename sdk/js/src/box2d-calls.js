// Reads a Box2D 3 world through box2d3-wasm's own functions.
/** @import { Fields } from "./internal.js" */
/** @import { Body, BodyReader, Id } from "./box2d.js" */
import { pair } from "./shapes.js";

/**
 * Reads a struct that Box2D returned, and frees it. Its members are references into it, which must not be freed.
 * @type {<T>(struct: any, read: (struct: any) => T) => T}
 */
export function taken(struct, read) {
  try {
    return read(struct);
  } finally {
    struct.delete();
  }
}

/** @type {(box2d: any, transform: any) => [number, number, number]} */
export const poseOf = (box2d, transform) => taken(transform, ({ p, q }) => [p.x, p.y, box2d.b2Rot_GetAngle(q)]);

/** @type {(box2d: any, body: Id) => Id[]} Oldest first. */
export const shapesOf = (box2d, body) => box2d.b2Body_GetShapes(body, box2d.b2Body_GetShapeCount(body)).reverse();

/** @type {(box2d: any, body: Id) => Fields} */
export function settingsOf(box2d, body) {
  const kind = ["static", "kinematic", "dynamic"][box2d.b2Body_GetType(body).value];
  /** @type {(data: any) => Fields} Box2D 3 gives the inertia about the centre, and the format about the origin. */
  const massOf = ({ mass, center: { x, y }, rotationalInertia }) => ({
    mass,
    center: [x, y],
    inertia: rotationalInertia && rotationalInertia + mass * (x * x + y * y),
  });
  return {
    kind,
    linear_damping: box2d.b2Body_GetLinearDamping(body),
    angular_damping: box2d.b2Body_GetAngularDamping(body),
    gravity_scale: box2d.b2Body_GetGravityScale(body),
    fixed_rotation: taken(box2d.b2Body_GetMotionLocks(body), (locks) => locks.angularZ),
    bullet: box2d.b2Body_IsBullet(body),
    allow_sleep: box2d.b2Body_IsSleepEnabled(body),
    enabled: box2d.b2Body_IsEnabled(body),
    mass: kind === "dynamic" ? taken(box2d.b2Body_GetMassData(body), massOf) : undefined,
  };
}

/** @type {(box2d: any, shape: Id) => Fields} */
export function geometryOf(box2d, shape) {
  const types = box2d.b2ShapeType;
  switch (box2d.b2Shape_GetType(shape)) {
    case types.b2_circleShape:
      return taken(box2d.b2Shape_GetCircle(shape), ({ radius, center }) => ({ circle: radius, center: pair(center) }));
    case types.b2_capsuleShape:
      return taken(box2d.b2Shape_GetCapsule(shape), ({ center1, center2, radius }) => ({
        capsule: [pair(center1), pair(center2)],
        radius,
      }));
    case types.b2_segmentShape:
      return taken(box2d.b2Shape_GetSegment(shape), ({ point1, point2 }) => ({ edge: [pair(point1), pair(point2)] }));
    case types.b2_chainSegmentShape:
      return taken(box2d.b2Shape_GetChainSegment(shape), ({ ghost1, segment, ghost2 }) => ({
        chain: [pair(segment.point1), pair(segment.point2)],
        ghosts: [pair(ghost1), pair(ghost2)],
        one_sided: true,
      }));
    default:
      return taken(box2d.b2Shape_GetPolygon(shape), (polygon) => ({
        polygon: Array.from({ length: polygon.count }, (_, i) => taken(polygon.GetVertex(i), pair)),
        radius: polygon.radius || undefined,
      }));
  }
}

/** @type {(box2d: any, shape: Id) => Fields} */
export const materialOf = (box2d, shape) => ({
  density: box2d.b2Shape_GetDensity(shape),
  friction: box2d.b2Shape_GetFriction(shape),
  restitution: box2d.b2Shape_GetRestitution(shape),
  sensor: box2d.b2Shape_IsSensor(shape) ? true : undefined,
  filter: taken(box2d.b2Shape_GetFilter(shape), ({ categoryBits, maskBits, groupIndex }) => ({
    category: categoryBits >>> 0,
    mask: maskBits >>> 0,
    group: groupIndex,
  })),
  skin: 0,
});

/**
 * For a build whose memory is laid out otherwise. It gives the same as `MemoryReader`, far more slowly.
 * @implements {BodyReader}
 */
export class CallReader {
  #box2d;
  #worldId;
  #bodyOf;
  /** @type {Body[]} */
  #listed = [];
  /** @type {number[]} The latest that was seen in each slot. */
  #generations = [];

  /**
   * @param {any} box2d
   * @param {{ index1: number }} worldId
   * @param {(index1: number, generation: number) => Body} bodyOf
   */
  constructor(box2d, worldId, bodyOf) {
    this.#box2d = box2d;
    this.#worldId = worldId;
    this.#bodyOf = bodyOf;
  }

  /** Box2D has no list of bodies. But slots and generations both count up, so it can be asked which ids are valid. */
  list() {
    const box2d = this.#box2d;
    const count = taken(box2d.b2World_GetCounters(this.#worldId), (counters) => counters.bodyCount);
    const found = this.#listed.filter((body) => box2d.b2Body_IsValid(body));
    if (found.length === count && count === this.#listed.length) return this.#listed;
    const held = new Set(found.map((body) => body.index1));
    const slots = Math.max(this.#generations.length, count);
    for (let reach = 1; found.length < count; reach *= 2) {
      for (let index1 = 1; index1 < slots + reach && found.length < count; ++index1) {
        for (let ahead = 1; ahead <= Math.min(reach, 0x10000) && !held.has(index1); ++ahead) {
          const generation = ((this.#generations[index1] ?? 0) + ahead) & 0xffff;
          if (!box2d.b2Body_IsValid({ index1, world0: this.#worldId.index1 - 1, generation })) continue;
          this.#generations[index1] = generation;
          held.add(index1);
          found.push(this.#bodyOf(index1, generation));
        }
      }
    }
    return (this.#listed = found.sort((a, b) => a.index1 - b.index1));
  }

  /** @type {BodyReader["states"]} */
  states(bodies, out) {
    const box2d = this.#box2d;
    bodies.forEach((body, i) => {
      const canSleep = box2d.b2Body_GetType(body) !== box2d.b2BodyType.b2_staticBody && box2d.b2Body_IsEnabled(body);
      const pose = poseOf(box2d, box2d.b2Body_GetTransform(body));
      const velocity = taken(box2d.b2Body_GetLinearVelocity(body), pair);
      const asleep = canSleep && !box2d.b2Body_IsAwake(body) ? 1 : 0;
      out.set([...pose, ...velocity, box2d.b2Body_GetAngularVelocity(body), asleep], 7 * i);
    });
  }

  /** @type {BodyReader["contacts"]} */
  contacts(body, visit) {
    const box2d = this.#box2d;
    for (const data of box2d.b2Body_GetContactData(body, box2d.b2Body_GetContactCapacity(body))) {
      taken(data, ({ shapeIdA, shapeIdB, manifold }) => {
        if (box2d.b2Shape_GetBody(shapeIdA).index1 !== body.index1) return;
        const { index1, generation } = box2d.b2Shape_GetBody(shapeIdB);
        for (let i = 0; i < manifold.pointCount; ++i) {
          taken(manifold.GetPoint(i), ({ point, separation, normalImpulse, tangentImpulse, totalNormalImpulse }) => {
            const sizes = [separation, normalImpulse, tangentImpulse, totalNormalImpulse];
            visit(this.#bodyOf(index1, generation), [...pair(point), ...pair(manifold.normal), ...sizes]);
          });
        }
      });
    }
  }

  /** @type {BodyReader["stamps"]} */
  stamps(bodies, out) {
    out.fill(NaN, 0, bodies.length);
  }
}
