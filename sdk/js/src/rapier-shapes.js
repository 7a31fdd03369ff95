// Rapier's shapes, as the format's.
/** @import { Fields, Pair } from "./internal.js" */
import { pair } from "./shapes.js";

/** @typedef {[x: number, y: number, angle: number]} Placement */

/** The format has no endless shape, so a half-space is a box of twice this width. */
const halfSpaceMeters = 1000;
const orientedPolyline = 1;

/** Rapier's `ShapeType`. */
export const shapeTypes = {
  ball: 0,
  cuboid: 1,
  capsule: 2,
  segment: 3,
  polyline: 4,
  triangle: 5,
  triMesh: 6,
  heightField: 7,
  compound: 8,
  convexPolygon: 9,
  roundCuboid: 10,
  roundTriangle: 11,
  roundConvexPolygon: 12,
  halfSpace: 13,
  voxels: 14,
};

/** @type {(placement: Placement, point: Pair) => Pair} */
export function placed([x, y, angle], [px, py]) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x + cos * px - sin * py, y + sin * px + cos * py];
}

/** @type {(numbers: ArrayLike<number>) => Pair[]} */
const pairsOf = (numbers) =>
  Array.from({ length: numbers.length >> 1 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);

/** @type {(points: Pair[], segments: Pair[], isOneSided: boolean) => Fields[]} */
function chainsOf(points, segments, isOneSided) {
  /** @type {number[][]} */
  const runs = segments.length > 0 ? [] : [points.map((_, i) => i)];
  for (const [from, to] of segments) {
    if (runs.at(-1)?.at(-1) === from) runs[runs.length - 1].push(to);
    else runs.push([from, to]);
  }
  return runs.map((run) => {
    const loop = run.length > 3 && run[0] === run.at(-1);
    return { chain: (loop ? run.slice(0, -1) : run).map((i) => points[i]), loop, one_sided: isOneSided };
  });
}

/** @type {(shape: any, at: Placement, unitsPerMeter: number) => Fields[]} */
export function geometry(shape, at, unitsPerMeter) {
  /** @param {Pair} point */
  const place = (point) => placed(at, point);
  const center = place([0, 0]);
  const radius = shape.borderRadius || undefined;
  switch (shape.type) {
    case shapeTypes.ball:
      return [{ circle: shape.radius, center }];
    case shapeTypes.cuboid:
    case shapeTypes.roundCuboid:
      return [{ box: [2 * shape.halfExtents.x, 2 * shape.halfExtents.y], center, angle: at[2], radius }];
    case shapeTypes.capsule:
      if (shape.halfHeight === 0) return [{ circle: shape.radius, center }];
      return [{ capsule: [place([0, -shape.halfHeight]), place([0, shape.halfHeight])], radius: shape.radius }];
    case shapeTypes.segment:
      return [{ edge: [shape.a, shape.b].map(pair).map(place) }];
    case shapeTypes.triangle:
    case shapeTypes.roundTriangle:
      return [{ polygon: [shape.a, shape.b, shape.c].map(pair).map(place), radius }];
    case shapeTypes.convexPolygon:
    case shapeTypes.roundConvexPolygon:
      return [{ polygon: pairsOf(shape.vertices).map(place), radius }];
    case shapeTypes.polyline:
      return chainsOf(pairsOf(shape.vertices).map(place), pairsOf(shape.indices), !!(shape.flags & orientedPolyline));
    case shapeTypes.triMesh: {
      const points = pairsOf(shape.vertices).map(place);
      const corners = Array.from(shape.indices, (i) => points[i]);
      return Array.from({ length: corners.length / 3 }, (_, i) => ({ polygon: corners.slice(3 * i, 3 * i + 3) }));
    }
    case shapeTypes.heightField: {
      const { heights, scale } = shape;
      const chain = Array.from(heights, (y, i) => place([(i / (heights.length - 1) - 0.5) * scale.x, y * scale.y]));
      return [{ chain, loop: false }];
    }
    case shapeTypes.halfSpace: {
      const depth = halfSpaceMeters * unitsPerMeter;
      const turn = Math.atan2(-shape.normal.x, shape.normal.y);
      /** @type {Pair[]} */
      const corners = [
        [-depth, -depth],
        [depth, -depth],
        [depth, 0],
        [-depth, 0],
      ];
      return [{ polygon: corners.map((corner) => place(placed([0, 0, turn], corner))) }];
    }
    case shapeTypes.voxels: {
      const box = pair(shape.voxelSize);
      return pairsOf(shape.data).map(([i, j]) => ({
        box,
        center: place([(i + 0.5) * box[0], (j + 0.5) * box[1]]),
        angle: at[2],
      }));
    }
    case shapeTypes.compound:
      return shape.shapes.flatMap((/** @type {any} */ piece, /** @type {number} */ i) =>
        geometry(piece, [...place(pair(shape.positions[i])), at[2] + shape.rotations[i]], unitsPerMeter),
      );
    default:
      // The recorder warns of a shape with no size, and leaves it out.
      return [{ circle: 0 }];
  }
}
