// Reads a planck world.
/** @import { Adapter, Fields, JointView, Pair } from "./internal.js" */
/** @import { Body, Joint, Vec2Value, World } from "planck" */
import { mix } from "./alike.js";
import { hookLast } from "./listeners.js";
import { readRefusals } from "./planck-refusals.js";
import { mixJoint, stampOf } from "./planck-stamps.js";
import { pair } from "./shapes.js";

/**
 * One of planck's linked lists, oldest first.
 * @type {<T extends { getNext(): T | null }>(newest: T | null) => T[]}
 */
function listed(newest) {
  const all = [];
  for (let item = newest; item; item = item.getNext()) all.push(item);
  return all.reverse();
}

/**
 * The format has both ghosts or neither, so a missing one is put straight on from its end.
 * @type {(points: Pair[], before: Vec2Value | false, after: Vec2Value | false) => Pair[] | undefined}
 */
function ghostsOf(points, before, after) {
  if ((!before && !after) || points.length < 2) return undefined;
  /** @type {(end: Pair, next: Pair) => Pair} */
  const straightOn = (end, next) => [2 * end[0] - next[0], 2 * end[1] - next[1]];
  const last = points.length - 1;
  const ghosts = [
    before ? pair(before) : straightOn(points[0], points[1]),
    after ? pair(after) : straightOn(points[last], points[last - 1]),
  ];
  return ghosts.flat().map(Math.fround).every(Number.isFinite) ? ghosts : undefined;
}

/** @type {(shape: any) => Fields} An edge or a chain collides on both its sides, with or without ghosts. */
function geometry(shape) {
  switch (shape.getType()) {
    case "circle":
      return { circle: shape.getRadius(), center: pair(shape.getCenter()) };
    case "edge": {
      const edge = [pair(shape.m_vertex1), pair(shape.m_vertex2)];
      const ghosts = ghostsOf(edge, shape.m_hasVertex0 && shape.m_vertex0, shape.m_hasVertex3 && shape.m_vertex3);
      return { edge, ghosts };
    }
    case "chain": {
      const chain = shape.m_vertices.slice(0, shape.m_count).map(pair);
      if (shape.m_isLoop) return { chain, loop: true };
      const before = shape.m_hasPrevVertex && shape.m_prevVertex;
      return { chain, ghosts: ghostsOf(chain, before, shape.m_hasNextVertex && shape.m_nextVertex) };
    }
    default:
      return { polygon: shape.m_vertices.slice(0, shape.m_count).map(pair) };
  }
}

/** @type {Adapter<Body>["shapes"]} */
const shapes = (body, partOf) =>
  listed(body.getFixtureList()).map((fixture) =>
    Object.assign(geometry(fixture.getShape()), {
      part: partOf(fixture) ?? partOf(body),
      density: fixture.getDensity(),
      friction: fixture.getFriction(),
      restitution: fixture.getRestitution(),
      sensor: fixture.isSensor() ? true : undefined,
      filter: {
        category: fixture.getFilterCategoryBits() >>> 0,
        mask: fixture.getFilterMaskBits() >>> 0,
        group: fixture.getFilterGroupIndex() | 0,
      },
    }),
  );

/** @type {Adapter<Body>["settings"]} */
const settings = (body) => ({
  kind: body.getType(),
  linear_damping: body.getLinearDamping(),
  angular_damping: body.getAngularDamping(),
  gravity_scale: body.getGravityScale(),
  fixed_rotation: !!body.isFixedRotation(),
  bullet: !!body.isBullet(),
  allow_sleep: !!body.isSleepingAllowed(),
  enabled: !!body.isActive(),
  mass: body.isDynamic()
    ? { mass: body.getMass(), center: pair(body.getLocalCenter()), inertia: body.getInertia() }
    : undefined,
});

/** @typedef {(joint: any) => Fields} JointReader */

/** @type {JointReader} */
const spring = (joint) => ({ frequency_hz: joint.getFrequency(), damping_ratio: joint.getDampingRatio() });

/** @type {JointReader} */
const limit = (joint) => ({
  reference_angle: joint.getReferenceAngle(),
  limit: [joint.getLowerLimit(), joint.getUpperLimit()],
  enable_limit: !!joint.isLimitEnabled(),
});

/** @type {JointReader} */
const motor = (joint) => ({
  motor_speed: joint.getMotorSpeed(),
  max_motor_force: joint.getMaxMotorTorque?.() ?? joint.getMaxMotorForce(),
  enable_motor: !!joint.isMotorEnabled(),
});

/** @type {JointReader} */
const strength = (joint) => ({ max_force: joint.getMaxForce(), max_torque: joint.getMaxTorque() });

/** @type {Record<string, JointReader>} */
const jointReaders = {
  revolute: (joint) => ({ ...limit(joint), ...motor(joint) }),
  prismatic: (joint) => ({ local_axis: pair(joint.getLocalAxisA()), ...limit(joint), ...motor(joint) }),
  wheel: (joint) => ({
    local_axis: pair(joint.getLocalAxisA()),
    frequency_hz: joint.getSpringFrequencyHz(),
    damping_ratio: joint.getSpringDampingRatio(),
    ...motor(joint),
  }),
  weld: (joint) => ({ reference_angle: joint.getReferenceAngle(), ...spring(joint) }),
  distance: (joint) => ({ length: joint.getLength(), ...(joint.getFrequency() > 0 && spring(joint)) }),
  rope: (joint) => ({ type: "distance", max_length: joint.getMaxLength() }),
  pulley: (joint) => ({
    ground_anchors: [pair(joint.getGroundAnchorA()), pair(joint.getGroundAnchorB())],
    lengths: [joint.getLengthA(), joint.getLengthB()],
    ratio: joint.getRatio(),
  }),
  gear: (joint) => ({ ratio: joint.getRatio() }),
  mouse: (joint) => ({ target: pair(joint.getTarget()), max_force: joint.getMaxForce(), ...spring(joint) }),
  friction: strength,
  motor: (joint) => ({
    linear_offset: pair(joint.getLinearOffset()),
    reference_angle: joint.getAngularOffset(),
    correction_factor: joint.getCorrectionFactor(),
    ...strength(joint),
  }),
};

/** @type {(joint: Joint & Fields, isRecorded: (body: Body) => boolean) => JointView[]} */
function jointOf(joint, isRecorded) {
  const type = joint.getType().replace("-joint", "");
  const bodies = [joint.getBodyA(), joint.getBodyB()];
  if (!(type in jointReaders) || !bodies.every(isRecorded)) return [];
  const fields = {
    type,
    collide_connected: !!joint.getCollideConnected(),
    local_anchors: [joint.m_localAnchorA, joint.m_localAnchorB].map((anchor) => (anchor ? pair(anchor) : [0, 0])),
    ...jointReaders[type](joint),
  };
  return [{ key: joint, bodies, geared: type === "gear" ? [joint.getJoint1(), joint.getJoint2()] : undefined, fields }];
}

/**
 * @param {any} candidate
 * @returns {Adapter<Body>}
 */
export function planckAdapter(candidate) {
  if (typeof candidate?.getBodyList !== "function") throw new TypeError("tickscope: recordPlanck needs a planck World");
  /** @type {World} */
  const world = candidate;
  const listeners = () => (candidate._listeners ??= {});
  /** @type {Joint | null} A new joint goes to the head of the list, so this and the count show any that come or go. */
  let newestJoint = null;
  let jointsMade = 0;

  return {
    name: "planck",
    unitsPerMeter: 1,
    yDown: false,
    bodies: () => listed(world.getBodyList()),
    owner: (thing) => thing.getBody?.() ?? thing,
    settings,
    shapes,
    joints: (isRecorded) => listed(world.getJointList()).flatMap((joint) => jointOf(joint, isRecorded)),

    jointStamp() {
      if (newestJoint !== world.getJointList()) ++jointsMade;
      newestJoint = world.getJointList();
      let stamp = mix(jointsMade, world.getJointCount());
      for (let joint = newestJoint; joint; joint = joint.getNext()) stamp = mixJoint(stamp, joint);
      return stamp;
    },

    hook(steps) {
      const after = (/** @type {number} */ seconds) => steps.after(seconds * 1000);
      // The world is locked while it steps. What the game gives to `queueUpdate` then runs before "post-step".
      const onUnlocked = () => candidate.m_step_callback.length > 0 && steps.gameStarts();
      const watchStep = () => candidate.m_step_callback?.unshift(onUnlocked);
      return hookLast(listeners, ["pre-step", "post-step"], { ...steps, after }, watchStep);
    },

    states(bodies, out) {
      for (let i = 0, at = 0; i < bodies.length; ++i, at += 7) {
        const body = bodies[i];
        const position = body.getPosition();
        const velocity = body.getLinearVelocity();
        out[at] = position.x;
        out[at + 1] = position.y;
        out[at + 2] = body.getAngle();
        out[at + 3] = velocity.x;
        out[at + 4] = velocity.y;
        out[at + 5] = body.getAngularVelocity();
        out[at + 6] = body.isAwake() || body.isStatic() ? 0 : 1;
      }
    },

    positions(bodies, out) {
      for (let i = 0; i < bodies.length; ++i) {
        const { x, y } = bodies[i].getPosition();
        out[2 * i] = x;
        out[2 * i + 1] = y;
      }
    },

    stamps(bodies, out) {
      for (let i = 0; i < bodies.length; ++i) out[i] = stampOf(bodies[i]);
    },

    contacts(add) {
      readRefusals(world, add);
      for (const contact of listed(world.getContactList())) {
        const manifold = contact.isTouching() && contact.getWorldManifold(null);
        if (!manifold) continue;
        const { points, pointCount } = contact.getManifold();
        if (!contact.isEnabled() && pointCount > 0) {
          // No normal says that the game let them pass.
          add(contact.getFixtureA().getBody(), contact.getFixtureB().getBody(), [...pair(manifold.points[0]), 0, 0]);
          continue;
        }
        for (let i = 0; i < pointCount; ++i) {
          add(contact.getFixtureA().getBody(), contact.getFixtureB().getBody(), [
            ...pair(manifold.points[i]),
            ...pair(manifold.normal),
            points[i].normalImpulse,
            points[i].tangentImpulse,
            manifold.separations[i],
          ]);
        }
      }
    },
  };
}
