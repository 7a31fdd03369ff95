// Reads a Rapier 2D world. A collider that has no rigid body is recorded as a static body.
/** @import { Adapter, Fields, StepListeners } from "./internal.js" */
/** @import { Placement } from "./rapier-shapes.js" */
/** @import { Entry } from "./rapier-world.js" */
import { intercept } from "./intercept.js";
import { readContacts } from "./rapier-contacts.js";
import { RapierJoints } from "./rapier-joints.js";
import { geometry, placed } from "./rapier-shapes.js";
import { WatchedWorld } from "./rapier-world.js";
import { pair } from "./shapes.js";

const [dynamic, fixed] = [0, 1];

/** @param {any} world */
function checkWorld(world) {
  if (typeof world?.step !== "function" || !world.bodies?.raw || !world.colliders?.raw)
    throw new TypeError("tickscope: recordRapier needs a Rapier World that has not been freed");
  if (typeof world.bodies.raw.rbPrincipalInertiaLocalFrame === "function")
    throw new TypeError("tickscope: recordRapier needs a World of Rapier 2D, and this one is 3D");
}

/** @type {(collider: Entry, body: Entry) => Placement} */
function placementOf(collider, body) {
  const { object } = collider;
  if (collider === body) return [0, 0, 0];
  if (object.translationWrtParent && !body.isLoose)
    return [...pair(object.translationWrtParent()), object.rotationWrtParent()];
  if (collider.offset && !body.isLoose) return collider.offset;

  const [here, origin, angle] = [object.translation(), body.object.translation(), body.object.rotation()];
  const [x, y] = placed([0, 0, -angle], [here.x - origin.x, here.y - origin.y]);
  const turn = Math.atan2(Math.sin(object.rotation() - angle), Math.cos(object.rotation() - angle));
  // These come from floats in the world's frame, whose rounding is no change of shape.
  const rounding = 1e-6 * (1 + Math.hypot(here.x, here.y) + Math.hypot(x, y));
  const [oldX, oldY, oldTurn] = (collider.offset ??= [0, 0, 0]);
  if (Math.hypot(x - oldX, y - oldY) > rounding || Math.abs(turn - oldTurn) > 1e-6) collider.offset = [x, y, turn];
  const { offset } = collider;
  // A collider catches up with its body only in a step.
  if (!body.hasStepped && !body.isLoose) collider.offset = undefined;
  return offset;
}

/** @type {Adapter<Entry>["settings"]} */
function settings({ object: body, isCollider }) {
  if (isCollider) return { kind: "static", enabled: body.isEnabled() };
  const isDynamic = body.isDynamic();
  const [mass, center, inertia] = [body.mass(), pair(body.localCom()), body.principalInertia()];
  return {
    kind: isDynamic ? "dynamic" : body.isFixed() ? "static" : "kinematic",
    linear_damping: body.linearDamping(),
    angular_damping: body.angularDamping(),
    gravity_scale: body.gravityScale(),
    fixed_rotation: isDynamic && inertia > 0 && body.effectiveAngularInertia() === 0,
    bullet: body.isCcdEnabled(),
    enabled: body.isEnabled(),
    mass: isDynamic
      ? { mass, center, inertia: inertia && inertia + mass * (center[0] ** 2 + center[1] ** 2) }
      : undefined,
  };
}

/**
 * @param {any} world
 * @returns {Adapter<Entry>}
 */
export function rapierAdapter(world) {
  checkWorld(world);
  const unitsPerMeter = world.lengthUnit ?? 1;
  const watched = new WatchedWorld(world);
  const joints = new RapierJoints(watched);
  const vector = { x: 0.5, y: 0.5 };
  /** @type {StepListeners | undefined} */
  let listeners;
  /** @type {(() => void)[]} */
  let removers = [];
  let unreadSteps = 0;

  function unwatch() {
    watched.unwatch();
    for (const remove of removers.splice(0)) remove();
  }

  function watch() {
    const { physicsPipeline, integrationParameters } = watched.world;
    watched.watch();
    removers = [
      ...joints.watch(),
      // `world.step` ends here, even if the game has bound it.
      intercept(physicsPipeline, {
        step(call) {
          listeners?.before();
          call();
          ++unreadSteps;
          watched.afterStep();
          listeners?.after(integrationParameters.dt * 1000);
        },
      }),
    ];
  }

  /** @type {(body: Entry) => Entry[]} */
  const collidersOf = (body) =>
    body.isCollider
      ? [body]
      : Array.from({ length: body.object.numColliders() }, (_, i) => body.object.collider(i))
          .flatMap((collider) => watched.entryOf(collider) ?? [])
          .filter(({ object }) => object.isEnabled() || !body.object.isEnabled());

  return {
    name: "Rapier",
    unitsPerMeter,
    yDown: false,
    bodies: () => watched.list(),
    gameBody: (body) => body.object,
    shapeKey: (thing) => watched.entryOf(thing) ?? thing,
    settings,
    joints: (isRecorded) =>
      joints.views().filter(({ bodies }) => bodies.every((end) => isRecorded(/** @type {Entry} */ (end)))),
    jointStamp: () => joints.stamp(),
    contacts: (add) => readContacts(watched, add),

    owner(thing) {
      const entry = watched.entryOf(thing);
      return entry?.parent ?? entry ?? thing;
    },

    hook(steps) {
      listeners = steps;
      watch();
      return () => {
        listeners = undefined;
        unwatch();
      };
    },

    follow(restored) {
      checkWorld(restored);
      unwatch();
      watched.follow(restored);
      if (listeners) watch();
    },

    states(bodies, out, isKept) {
      // While frames are left out, a body may wake and fall asleep again.
      const canSkip = isKept && unreadSteps <= 1;
      if (isKept) unreadSteps = 0;
      for (let i = 0, at = 0; i < bodies.length; ++i, at += 7) {
        const entry = bodies[i];
        const { object } = entry;
        // Asking Rapier about a body that it has removed would leave the world unusable.
        if (!isKept && !watched.holds(entry)) throw new TypeError("the body has been removed from its world");
        const isStale = entry.isMoved || !canSkip;
        if (entry.isMoved) entry.type = entry.isCollider ? fixed : object.bodyType();
        if (isKept) entry.isMoved = false;
        const isAsleep = entry.type === dynamic && object.isSleeping();
        if (!isStale && (entry.type === fixed || (isAsleep && out[at + 6] === 1))) continue;
        // Since 0.20 these fill the vector that they are given.
        const position = object.translation(vector);
        out[at] = position.x;
        out[at + 1] = position.y;
        out[at + 2] = object.rotation();
        if (entry.type === fixed) {
          out[at + 3] = out[at + 4] = out[at + 5] = 0;
        } else {
          const { x, y } = object.linvel(vector);
          out[at + 3] = x;
          out[at + 4] = y;
          out[at + 5] = object.angvel();
        }
        out[at + 6] = isAsleep ? 1 : 0;
      }
    },

    positions(bodies, out) {
      out.fill(NaN, 0, 2 * bodies.length);
      for (let i = 0; i < bodies.length; ++i) {
        const entry = bodies[i];
        // The list may be the last frame's, with bodies that the game has removed since.
        if (!entry.isMoved || !watched.holds(entry)) continue;
        const { x, y } = entry.object.translation(vector);
        out[2 * i] = x;
        out[2 * i + 1] = y;
      }
    },

    stamps(bodies, out) {
      for (let i = 0; i < bodies.length; ++i) out[i] = bodies[i].isLoose ? NaN : bodies[i].stamp;
    },

    shapes: (body, partOf) =>
      collidersOf(body).flatMap((collider) => {
        const { object, handle } = collider;
        // A collider's own `shape` is a copy, which `setRadius` and the like leave as it was.
        const { shape } = new object.constructor(watched.world.colliders, handle, null);
        const groups = object.collisionGroups();
        /** @type {Fields} */
        const shared = {
          part: partOf(collider) ?? partOf(body),
          density: object.density(),
          friction: object.friction(),
          restitution: object.restitution(),
          sensor: object.isSensor() ? true : undefined,
          filter: { category: groups >>> 16, mask: groups & 0xffff, group: 0 },
          skin: 0,
        };
        return geometry(shape, placementOf(collider, body), unitsPerMeter).map((piece) => ({ ...piece, ...shared }));
      }),
  };
}
