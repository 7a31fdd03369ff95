// Numbers that change with all that matter.js reads of a body's definition or of a constraint.
/** @import { Adapter } from "./internal.js" */
/** @import Matter from "matter-js" */
import { mix } from "./alike.js";

/** @param {unknown} label */
function hashOf(label) {
  let hash = 0;
  if (typeof label === "string")
    for (let i = 0; i < label.length; ++i) hash = (hash * 31 + label.charCodeAt(i)) % 1000003;
  return hash;
}

/**
 * A number for an offset in a body's frame. It is rounded, since it comes back from world space a little different at
 * every step.
 * @type {(x: number, y: number, cos: number, sin: number) => number}
 */
const localStamp = (x, y, cos, sin) =>
  Math.floor((x * cos + y * sin + 0.61803 * (y * cos - x * sin)) * 1e4 + 0.3) * 1e-4;

/** The least that Box2D takes, and so the least likely to be one of the game's. */
const missingGroup = -32768;

/**
 * Two filters that both lack a group have the same one, which is neither 0 nor positive. So they never collide.
 * @param {Matter.ICollisionFilter} filter
 */
export const groupOf = ({ group }) =>
  group === undefined ? missingGroup : group === null ? missingGroup + 1 : group | 0;

/** @param {Matter.Body} body */
function settingsStamp(body) {
  const { category = 0, mask = 0 } = body.collisionFilter;
  const filter = (category ^ Math.imul(mask, 31) ^ (groupOf(body.collisionFilter) << 9)) % 99991;
  const weight = body.isStatic ? -1 : 1 / body.mass + 1e3 / body.inertia;
  return filter + 1.13 * body.friction + 1.27 * body.restitution + 1.49 * body.frictionAir + weight;
}

/** @type {(part: Matter.Body, position: Matter.Vector, cos: number, sin: number) => number} */
function partStamp({ vertices, isSensor, circleRadius }, position, cos, sin) {
  let x = 0;
  let y = 0;
  // A circle has dozens of points, and changes only as a whole.
  for (let k = 0, count = circleRadius ? 1 : vertices.length; k < count; ++k) {
    x += (k + 1.37) * (vertices[k].x - position.x);
    y += (k + 1.37) * (vertices[k].y - position.y);
  }
  return localStamp(x, y, cos, sin) + vertices.length + (isSensor ? 0.51237 : 0);
}

/** @param {Matter.Body} body */
function shapesStamp(body) {
  const { position, parts, angle } = body;
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  if (parts.length === 1) return partStamp(body, position, cos, sin);
  let stamp = 0;
  for (let i = 1; i < parts.length; ++i)
    stamp = mix(stamp, partStamp(parts[i], position, cos, sin) + hashOf(parts[i].label));
  return stamp;
}

/** @returns {Adapter<Matter.Body>["stamps"]} */
export function bodyStamper() {
  /** @type {unknown[]} By place in the list of bodies, so that a label is hashed only when it is new there. */
  const labels = [];
  /** @type {number[]} */
  const labelHashes = [];

  // The time goes in waiting for memory, and short loops let the processor wait for several bodies at once.
  return (bodies, out) => {
    for (let i = 0; i < bodies.length; ++i) {
      const { label, parts } = bodies[i];
      if (label !== labels[i]) labelHashes[i] = hashOf((labels[i] = label));
      out[i] = parts.length + (labelHashes[i] ?? 0);
    }
    for (let i = 0; i < bodies.length; ++i) out[i] = mix(out[i], settingsStamp(bodies[i]));
    for (let i = 0; i < bodies.length; ++i) out[i] = mix(out[i], shapesStamp(bodies[i]));
  };
}

/** @type {(body: any, point: any, angle: number, isRecorded: (body: any) => boolean) => number} */
function stampOfEnd(body, point, angle, isRecorded) {
  if (!point) return 0;
  if (!body) return mix(point.x, point.y);
  if (!isRecorded(body)) return mix(body.position.x + point.x, body.position.y + point.y);
  if (point.x === 0 && point.y === 0) return body.id;
  const turned = body.isStatic ? body.angle : (angle ?? body.angle);
  return mix(body.id, localStamp(point.x, point.y, Math.cos(turned), Math.sin(turned)));
}

/** @type {(constraints: any[], iterations: number, isRecorded: (body: any) => boolean) => number} */
export function jointStamp(constraints, iterations, isRecorded) {
  let stamp = iterations;
  for (const each of constraints) {
    stamp = mix(stamp, stampOfEnd(each.bodyA, each.pointA, each.angleA, isRecorded));
    stamp = mix(stamp, stampOfEnd(each.bodyB, each.pointB, each.angleB, isRecorded));
    stamp = mix(mix(mix(stamp, each.id), each.length), each.stiffness);
    if (each.label !== "Constraint") stamp = mix(stamp, hashOf(each.label));
  }
  return stamp;
}
