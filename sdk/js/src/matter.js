// Reads a Matter.js engine. It calls nothing in Matter.js, so it needs no copy of it and uses up none of its ids.
/** @import { Adapter, JointView, Pair } from "./internal.js" */
/** @import Matter from "matter-js" */
/** @import { Surround } from "./listeners.js" */
import { hookLast } from "./listeners.js";
import { contactReader } from "./matter-contacts.js";
import { bodyStamper, groupOf, jointStamp } from "./matter-stamps.js";

/** Matter.js gives its rates for a step of this length. */
const baseHz = 60;
const eventsInStep = ["beforeSolve", "collisionStart", "collisionActive", "collisionEnd"];
const eventsOfBody = ["sleepStart", "sleepEnd"];
const defaultLabel = /^((Rectangle|Trapezoid|Circle|Polygon) )?Body$|^Constraint$/;

/** @param {{ label?: unknown }} thing */
const nameOf = ({ label }) => (typeof label === "string" && !defaultLabel.test(label) ? label : undefined);

/** @type {(composite: Matter.Composite, list: "bodies" | "constraints") => any[]} */
function allOf(composite, list) {
  /** @type {any[]} */
  const own = composite[list];
  return composite.composites.length === 0
    ? own
    : own.concat(...composite.composites.map((inner) => allOf(inner, list)));
}

/** @type {(x: number, y: number, cos: number, sin: number) => Pair} */
const unturned = (x, y, cos, sin) => [x * cos + y * sin, y * cos - x * sin];

/** @type {Adapter<Matter.Body>["shapes"]} */
function shapes(body, partOf) {
  const { position, angle, collisionFilter } = body;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  // Matter.js fills in nothing of a filter that the game assigns, and to its `&` a missing category or mask is 0.
  const { category, mask } = /** @type {Record<string, number>} */ (collisionFilter);
  const filter = { category: category >>> 0, mask: mask >>> 0, group: groupOf(collisionFilter) };
  // The first part of a compound body is its hull, which collides with nothing.
  return (body.parts.length > 1 ? body.parts.slice(1) : [body]).map((part) => ({
    // Circles too: Matter.js collides and casts against these vertices, whatever it draws.
    polygon: part.vertices.map(({ x, y }) => unturned(x - position.x, y - position.y, cos, sin)),
    name: part === body ? undefined : nameOf(part),
    part: partOf(part) ?? partOf(body),
    density: body.isStatic ? undefined : part.density,
    friction: body.friction,
    restitution: body.restitution,
    sensor: part.isSensor ? true : undefined,
    filter,
    skin: 0,
  }));
}

/** @type {Adapter<Matter.Body>["settings"]} */
function settings(body) {
  if (body.isStatic) return { name: nameOf(body), kind: "static" };
  const turns = Number.isFinite(body.inertia);
  return {
    name: nameOf(body),
    kind: "dynamic",
    linear_damping: body.frictionAir * baseHz,
    angular_damping: body.frictionAir * baseHz,
    fixed_rotation: !turns,
    mass: { mass: body.mass, inertia: turns ? body.inertia : 0 },
  };
}

/**
 * One end of a constraint. Its point is an offset in world axes, last turned when the body stood at `angle`.
 * @type {(body: any, point: Matter.Vector, angle: number, isRecorded: (body: any) => boolean) => [object | null, Pair]}
 */
function endOf(body, { x, y }, angle, isRecorded) {
  if (!body) return [null, [x, y]];
  if (!isRecorded(body)) return [null, [body.position.x + x, body.position.y + y]];
  const turned = body.isStatic ? body.angle : (angle ?? body.angle);
  return [body, unturned(x, y, Math.cos(turned), Math.sin(turned))];
}

/** @type {(constraint: any, iterations: number, isRecorded: (body: any) => boolean) => JointView[]} */
function jointOf(constraint, iterations, isRecorded) {
  const { bodyA, bodyB, pointA, pointB, length, stiffness } = constraint;
  if (!pointA || !pointB || !(isRecorded(bodyA) || isRecorded(bodyB))) return [];
  const [a, anchorA] = endOf(bodyA, pointA, constraint.angleA, isRecorded);
  const [b, anchorB] = endOf(bodyB, pointB, constraint.angleB, isRecorded);
  // A pin's default stiffness is 0.7. Each iteration, of two passes a step, takes up that share of the stretch.
  const isSpring = stiffness < (length > 0 ? 1 : 0.7);
  const fields = {
    type: "distance",
    name: nameOf(constraint),
    collide_connected: true,
    local_anchors: [anchorA, anchorB],
    length,
    frequency_hz: isSpring ? (Math.sqrt(2 * iterations * stiffness) * baseHz) / (2 * Math.PI) : undefined,
  };
  return [{ key: constraint, bodies: [a, b], fields }];
}

/**
 * @param {any} engine
 * @returns {Adapter<Matter.Body>}
 */
export function matterAdapter(engine) {
  if (!engine?.world?.composites || !engine.timing)
    throw new TypeError("tickscope: recordMatter needs the engine that Matter.Engine.create() returns");
  const { timing } = engine;
  let stepMs = 1000 / baseHz;
  /** While it is set, `positions` gives those from which the bodies were just integrated. */
  let isIntegrated = false;

  /**
   * `body.velocity` is per 1/60 s since 0.19 and per step before. The Verlet difference is always per `deltaTime`.
   * @param {any} body
   */
  const stepsPerSecond = (body) => {
    const ms = body.deltaTime === undefined ? stepMs : body.deltaTime / (body.timeScale * timing.timeScale);
    return ms > 0 ? 1000 / ms : 0;
  };

  return {
    name: "Matter.js",
    unitsPerMeter: 100, // At which the default gravity is 10 m/s².
    yDown: true,
    bodies: () => allOf(engine.world, "bodies"),
    owner: (thing) => thing.parent ?? thing,
    settings,
    shapes,

    hook({ before, after, gameStarts, gameStops }) {
      let { timeScale: earlierScale, timestamp: earlierTime } = timing;
      const onBefore = () => {
        // Before 0.17 there is no `lastDelta`, and the clock's advance carries the rounding of its sum.
        const advance = timing.timestamp - earlierTime;
        const scaledMs = timing.lastDelta ?? (advance > 0 ? advance : stepMs * timing.timeScale);
        const slack = 1e-9 + (timing.lastDelta === undefined ? 4 * Number.EPSILON * timing.timestamp : 0);
        // Slow motion is not a change of step. The step was scaled before the game's listeners could set a scale.
        const isSame = (/** @type {number} */ scale) => Math.abs(scaledMs - stepMs * scale) < slack;
        if (timing.timeScale > 0 && !isSame(timing.timeScale) && !isSame(earlierScale))
          stepMs = scaledMs / timing.timeScale;
        before();
      };
      const onAfter = () => {
        ({ timeScale: earlierScale, timestamp: earlierTime } = timing);
        after(stepMs);
      };
      const onIntegrated = () => {
        isIntegrated = true;
        before();
        isIntegrated = false;
      };
      /** @param {Surround} surround */
      const watchStep = (surround) => {
        /** @type {(owner: any, names: string[]) => void} */
        const watch = ({ events }, names) => {
          if (!events) return;
          for (const name of names) if (events[name]?.length > 0) surround(events, name, gameStarts, gameStops);
        };
        watch(engine, eventsInStep);
        if (engine.enableSleeping) for (const body of allOf(engine.world, "bodies")) watch(body, eventsOfBody);
        // Phaser wraps bodies round the screen for the game, after `beforeUpdate` and before it integrates them.
        if ("wrapBounds" in engine.world && timing.lastDelta > 0) surround(engine.events, "beforeSolve", onIntegrated);
      };
      const listeners = { before: onBefore, after: onAfter, gameStarts, gameStops };
      return hookLast(() => (engine.events ??= {}), ["beforeUpdate", "afterUpdate"], listeners, watchStep);
    },

    states(/** @type {readonly any[]} */ bodies, out) {
      for (let i = 0, at = 0; i < bodies.length; ++i, at += 7) {
        const body = bodies[i];
        const { position, positionPrev, angle } = body;
        const hz = stepsPerSecond(body);
        out[at] = position.x;
        out[at + 1] = position.y;
        out[at + 2] = angle;
        out[at + 3] = (position.x - positionPrev.x) * hz;
        out[at + 4] = (position.y - positionPrev.y) * hz;
        out[at + 5] = (angle - body.anglePrev) * hz;
        out[at + 6] = body.isSleeping && !body.isStatic ? 1 : 0;
      }
    },

    positions(/** @type {readonly any[]} */ bodies, out) {
      for (let i = 0; i < bodies.length; ++i) {
        const body = bodies[i];
        const { x, y } = isIntegrated && !body.isStatic && !body.isSleeping ? body.positionPrev : body.position;
        out[2 * i] = x;
        out[2 * i + 1] = y;
      }
    },

    stamps: bodyStamper(),
    jointStamp: (isRecorded) => jointStamp(allOf(engine.world, "constraints"), engine.constraintIterations, isRecorded),

    joints: (isRecorded) =>
      allOf(engine.world, "constraints").flatMap((each) => jointOf(each, engine.constraintIterations, isRecorded)),

    contacts: contactReader(engine),
  };
}
