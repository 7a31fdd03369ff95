// Reads a joint of Box2D 3.
/** @import { Fields } from "./internal.js" */
/** @import { Id } from "./box2d.js" */
import { poseOf } from "./box2d-calls.js";

/** @typedef {(name: string) => any} Ask Calls the function of that name for the joint's type. */

/** @type {(ask: Ask) => Fields} */
const limit = (ask) => ({ limit: [ask("GetLowerLimit"), ask("GetUpperLimit")], enable_limit: ask("IsLimitEnabled") });

/** @type {(ask: Ask, most: string) => Fields} */
const motor = (ask, most) => ({
  motor_speed: ask("GetMotorSpeed"),
  max_motor_force: ask(most),
  enable_motor: ask("IsMotorEnabled"),
});

/** @type {(ask: Ask) => Fields} */
const spring = (ask) =>
  ask("IsSpringEnabled") ? { frequency_hz: ask("GetSpringHertz"), damping_ratio: ask("GetSpringDampingRatio") } : {};

/** @type {(ask: Ask) => Fields} Without its spring the joint is a rod, whatever its limit. */
function range(ask) {
  if (!ask("IsSpringEnabled")) return {};
  const isLimited = ask("IsLimitEnabled");
  return { min_length: isLimited ? ask("GetMinLength") : 0, max_length: isLimited ? ask("GetMaxLength") : 3.4e38 };
}

/** @type {Record<string, (ask: Ask, frames: { local_axis: number[], reference_angle: number }) => Fields>} */
const readers = {
  Distance: (ask) => ({ length: ask("GetLength"), ...spring(ask), ...range(ask) }),
  // It only stops two bodies colliding, as a friction joint with no force does.
  Filter: () => ({ type: "friction", name: "filter" }),
  Motor: (ask, { reference_angle }) => ({
    reference_angle,
    max_force: Math.max(ask("GetMaxVelocityForce"), ask("GetMaxSpringForce")),
    max_torque: Math.max(ask("GetMaxVelocityTorque"), ask("GetMaxSpringTorque")),
  }),
  Prismatic: (ask, frames) => ({ ...frames, ...limit(ask), ...motor(ask, "GetMaxMotorForce"), ...spring(ask) }),
  Revolute: (ask, { reference_angle }) => ({
    reference_angle,
    ...limit(ask),
    ...motor(ask, "GetMaxMotorTorque"),
    ...spring(ask),
  }),
  Weld: (ask, { reference_angle }) => ({
    reference_angle,
    frequency_hz: ask("GetAngularHertz") || ask("GetLinearHertz"),
    damping_ratio: ask(ask("GetAngularHertz") ? "GetAngularDampingRatio" : "GetLinearDampingRatio"),
  }),
  Wheel: (ask, { local_axis }) => ({ local_axis, ...limit(ask), ...motor(ask, "GetMaxMotorTorque"), ...spring(ask) }),
};

/**
 * What reads the joint as it then is, unless its type is unknown.
 * @type {(box2d: any, joint: Id) => (() => Fields) | undefined}
 */
export function jointReader(box2d, joint) {
  const type = box2d.b2Joint_GetType(joint);
  const name = Object.keys(readers).find((key) => box2d.b2JointType[`b2_${key.toLowerCase()}Joint`] === type);
  if (!name) return undefined;
  /** @type {Record<string, Function>} */
  const functions = {};
  /** @type {Ask} */
  const ask = (what) => (functions[what] ??= box2d[`b2${name}Joint_${what}`])(joint);
  return () => {
    const [ax, ay, a] = poseOf(box2d, box2d.b2Joint_GetLocalFrameA(joint));
    const [bx, by, b] = poseOf(box2d, box2d.b2Joint_GetLocalFrameB(joint));
    return {
      type: name.toLowerCase(),
      collide_connected: box2d.b2Joint_GetCollideConnected(joint),
      local_anchors: [[ax, ay], [bx, by]],
      ...readers[name](ask, { local_axis: [Math.cos(a), Math.sin(a)], reference_angle: a - b }),
    };
  };
}
