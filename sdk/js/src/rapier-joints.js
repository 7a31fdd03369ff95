// Reads Rapier's joints. Rapier cannot be asked for a motor, a rope's length, a spring or, from 0.20, an axis. So
// those are noted as the game sets them.
/** @import { Fields, JointView } from "./internal.js" */
/** @import { WatchedWorld } from "./rapier-world.js" */
import { Handles } from "./handles.js";
import { intercept } from "./intercept.js";
import { pair } from "./shapes.js";

/** @typedef {{ made?: Fields, motor?: { speed: number, isOn: boolean }, motorForce?: number }} Noted */

/** Rapier's `JointType`. */
const typeNames = ["revolute", "fixed", "prismatic", "rope", "spring"];
/** Rapier's default for a motor: the largest float. */
const noLimit = 3.4e38;

/** @type {(raw: any) => number} */
function freedAngle(raw) {
  const { angle } = raw;
  raw.free();
  return angle;
}

/** @type {(raw: any) => number[]} */
function freedPair(raw) {
  const point = pair(raw);
  raw.free();
  return point;
}

/** @type {(joint: any, raw: any, noted: Noted) => Fields} */
function fieldsOf(joint, raw, { made, motor, motorForce }) {
  const { handle } = joint;
  const type = typeNames[made?.jointType ?? raw.jointType(handle)] ?? "generic";
  const frames = raw.jointFrameX1 && [raw.jointFrameX1(handle), raw.jointFrameX2(handle)].map(freedAngle);
  const anchors = joint.anchor1
    ? [joint.anchor1(), joint.anchor2()].map(pair)
    : [raw.jointAnchor1(handle), raw.jointAnchor2(handle)].map(freedPair);
  const common = { collide_connected: joint.contactsEnabled(), local_anchors: anchors };
  const driven = {
    ...(joint.limitsEnabled?.() && { limit: [joint.limitsMin(), joint.limitsMax()] }),
    ...(motor && { motor_speed: motor.speed, max_motor_force: motorForce ?? noLimit, enable_motor: motor.isOn }),
  };
  const axis = frames ? [Math.cos(frames[0]), Math.sin(frames[0])] : made?.axis && pair(made.axis);
  const turn = frames ? frames[0] - frames[1] : made && (made.frame1 ?? 0) - (made.frame2 ?? 0);

  if (type === "revolute") return { type, ...common, reference_angle: turn ?? 0, ...driven };
  if (type === "fixed") return { type: "weld", ...common, reference_angle: turn };
  if (type === "prismatic" && axis) return { type, ...common, local_axis: axis, reference_angle: turn, ...driven };
  if (type === "rope" && made) return { type: "distance", ...common, max_length: made.length };
  if (type === "spring" && made)
    return { type: "distance", ...common, length: made.length, stiffness: made.stiffness, damping: made.damping };
  // This type holds nothing in place, so no check goes by settings that are not known.
  return { type: "motor", name: `${type} joint whose settings are not known`, ...common };
}

export class RapierJoints {
  #watched;
  /** @type {Record<string, Handles<Noted>>} */
  #noted = { impulseJoints: new Handles(), multibodyJoints: new Handles() };
  /** @type {(JointView & { set: string, handle: number })[]} */
  #views = [];
  #readings = 0;

  /** @param {WatchedWorld} watched */
  constructor(watched) {
    this.#watched = watched;
  }

  /** @returns {(() => void)[]} What stops the watching. */
  watch() {
    return Object.keys(this.#noted).flatMap((name) => {
      const set = this.#watched.world[name];
      /** @type {(note?: (noted: Noted, values: any[]) => void) => Parameters<typeof intercept>[1][string]} */
      const noting = (note) => (call, [handle, ...values]) => {
        this.#watched.areJointsStale = true;
        note?.(this.#notedOf(name, handle), values);
        return call();
      };
      const setters = Object.getOwnPropertyNames(set.raw.constructor.prototype).filter((key) => /^jointSet/.test(key));
      return [
        intercept(set, {
          createJoint: (call, args) => {
            const joint = call();
            const data = args.find((arg) => arg?.jointType !== undefined);
            this.#noted[name].set(joint.handle, { made: { ...data, axis: data.axis && { ...data.axis } } });
            this.#watched.areJointsStale = true;
            return joint;
          },
        }),
        intercept(set.raw, {
          ...Object.fromEntries(["remove", ...setters].map((setter) => [setter, noting()])),
          jointSetMotorMaxForce: noting((noted, [, force]) => (noted.motorForce = force)),
          jointConfigureMotorVelocity: noting((noted, [, speed]) => (noted.motor = { speed, isOn: true })),
          jointConfigureMotorPosition: noting((noted) => (noted.motor = { speed: 0, isOn: true })),
          jointConfigureMotor: noting((noted, [, , speed]) => (noted.motor = { speed, isOn: true })),
        }),
      ];
    });
  }

  /** Rises whenever the joints have been read anew. */
  stamp() {
    this.views();
    return this.#readings;
  }

  views() {
    const watched = this.#watched;
    if (watched.isFreed) return [];
    watched.list();
    if (!watched.areJointsStale) return this.#views;
    watched.areJointsStale = false;
    ++this.#readings;
    const old = this.#views;
    this.#views = Object.keys(this.#noted).flatMap((name) => this.#read(name));
    const kept = new Set(this.#views.map(({ key }) => key));
    for (const { key, set, handle } of old) {
      if (!kept.has(key) && this.#noted[set].get(handle) === key) this.#noted[set].retire(handle);
    }
    return this.#views;
  }

  /** @type {(set: string, handle: number) => Noted} */
  #notedOf(set, handle) {
    return this.#noted[set].get(handle) ?? this.#noted[set].set(handle, {});
  }

  /** @param {string} name */
  #read(name) {
    const set = this.#watched.world[name];
    /** @type {any[]} */
    const joints = set.getAll().filter((/** @type {any} */ joint) => joint.isValid());
    const ends = name === "multibodyJoints" && joints.length > 0 ? this.#multibodyEnds() : undefined;
    return joints.flatMap((joint) => {
      const { handle } = joint;
      const handles = ends ? ends.get(handle) : [set.raw.jointBodyHandle1(handle), set.raw.jointBodyHandle2(handle)];
      const bodies = handles?.flatMap((end) => this.#watched.body(end) ?? []);
      if (bodies?.length !== 2) return [];
      const key = this.#noted[name].set(handle, this.#notedOf(name, handle));
      return [{ key, set: name, handle, bodies, fields: fieldsOf(joint, set.raw, key) }];
    });
  }

  /** A multibody joint does not name its bodies, but its handle is that of the second. */
  #multibodyEnds() {
    const { bodies, multibodyJoints } = this.#watched.world;
    /** @type {Map<number, number[]>} */
    const ends = new Map();
    for (const { handle: body } of bodies.getAll()) {
      multibodyJoints.forEachJointHandleAttachedToRigidBody(body, (/** @type {number} */ joint) => {
        if (joint !== body) ends.set(joint, [body, joint]);
      });
    }
    return ends;
  }
}
