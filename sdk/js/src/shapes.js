// Fits an engine's shapes to the format. The engines accept outlines for which a reader would refuse the whole file.
/** @import { Fields, Pair, Warn } from "./internal.js" */

const mostPolygonPoints = 2000;
const mostChainPoints = 100_000;

/** @type {(a: Pair, b: Pair, c: Pair) => number} */
const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/** @type {(a: Pair, b: Pair) => boolean} */
const isSame = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(points: Pair[]) => number} */
const areaSign = (points) =>
  Math.sign(points.reduce((sum, p, i) => sum + turn(points[0], points.at(i - 1) ?? p, p), 0));

/** @type {(a: Pair, b: Pair, c: Pair, d: Pair) => boolean} */
function segmentsMeet(a, b, c, d) {
  for (let axis = 0; axis < 2; ++axis) {
    if (Math.max(a[axis], b[axis]) < Math.min(c[axis], d[axis])) return false;
    if (Math.max(c[axis], d[axis]) < Math.min(a[axis], b[axis])) return false;
  }
  return turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0;
}

/** @param {Pair[]} points */
function touchesItself(points) {
  const count = points.length;
  for (let i = 0; i < count; ++i) {
    for (let j = i + 2; j < (i === 0 ? count - 1 : count); ++j) {
      if (segmentsMeet(points[i], points[i + 1], points[j], points[(j + 1) % count])) return true;
    }
  }
  return false;
}

/** @type {(points: Pair[], most: number) => Pair[][]} Runs that each begin at the previous one's last point. */
function runsOf(points, most) {
  const runs = [];
  for (let i = 0; i < points.length - 1; i += most - 1) runs.push(points.slice(i, i + most));
  return runs;
}

/** @type {(points: Pair[], loop: boolean) => Fields[]} */
function chains(points, loop) {
  const isClosed = loop && points.length >= 3;
  if (isClosed && points.length <= mostChainPoints) return [{ chain: points, loop, one_sided: false }];
  const path = isClosed ? [...points, points[0]] : points;
  return runsOf(path, mostChainPoints).map((chain) => ({ chain, one_sided: false }));
}

/** @type {(points: Pair[], warn: Warn) => Fields[]} */
function polygons(points, warn) {
  if (points.length < 2) return [];
  const fan = runsOf(points.slice(1), mostPolygonPoints - 1).map((run) => [points[0], ...run]);
  const sign = areaSign(points);
  if (sign !== 0 && fan.every((piece) => areaSign(piece) === sign && !touchesItself(piece)))
    return fan.map((polygon) => ({ polygon }));
  warn("outline", "a polygon that has no area, crosses itself or cannot be split is recorded as its outline");
  return chains(points, true);
}

/**
 * The points as the reader's floats, without repeats; none if any is not finite.
 * @type {(points: Pair[], closed: boolean) => Pair[]}
 */
function distinctFloats(points, closed) {
  const rounded = points.map(([x, y]) => /** @type {Pair} */ ([Math.fround(x), Math.fround(y)]));
  if (!rounded.flat().every(Number.isFinite)) return [];
  const distinct = rounded.filter((p, i) => i === 0 || !isSame(p, rounded[i - 1]));
  if (closed && distinct.length > 1 && isSame(distinct[0], distinct[distinct.length - 1])) distinct.pop();
  return distinct;
}

/** @type {(vector: { x: number, y: number }) => Pair} */
export const pair = ({ x, y }) => [x, y];

/** @type {(length: number) => boolean} */
const isSize = (length) => Math.fround(length) > 0 && Math.fround(length) < Infinity;

/** @type {(points: Pair[], radius: number, warn: Warn) => Fields[]} What is within `radius` of a polygon or a line. */
function rounded(points, radius, warn) {
  const distinct = distinctFloats(points, true);
  if (distinct.length === 0) return [];
  if (distinct.length <= 2) return [{ capsule: [distinct[0], distinct.at(-1)], radius }];
  return polygons(distinct, warn).flatMap(({ polygon, chain }) =>
    polygon
      ? { rounded_polygon: polygon, radius }
      : chain.map((/** @type {Pair} */ p, /** @type {number} */ i) => ({ capsule: [chain.at(i - 1), p], radius })),
  );
}

/** @type {(size: Pair) => Pair[]} */
const cornersOf = ([w, h]) => [[-w / 2, -h / 2], [w / 2, -h / 2], [w / 2, h / 2], [-w / 2, h / 2]];

/** @type {(shapes: Fields[], warn: Warn) => Fields[]} */
export function writableShapes(shapes, warn) {
  return shapes.flatMap(({ polygon, chain, edge, circle, box, capsule, radius = 0, loop = false, ...rest }) => {
    /** @type {Fields[]} */
    let pieces = [];
    if (box?.every(isSize)) {
      pieces = [isSize(radius) ? { rounded_box: box, radius } : { box }];
    } else if (isSize(radius) && (box ?? polygon ?? capsule)) {
      pieces = rounded(box ? cornersOf(box) : (polygon ?? capsule), radius, warn);
    } else if (polygon) {
      pieces = polygons(distinctFloats(polygon, true), warn);
    } else if (chain) {
      pieces = chains(distinctFloats(chain, loop), loop);
    } else if (edge ?? capsule) {
      if (distinctFloats(edge ?? capsule, false).length === 2) pieces = [{ edge: edge ?? capsule }];
    } else if (isSize(circle)) {
      pieces = [{ circle }];
    }
    if (pieces.length === 0) warn("empty", "a shape that has no size, or is not finite, is left out");
    return pieces.map((piece) => ({ ...piece, ...rest }));
  });
}

/** @type {(shape: Fields) => Pair[]} About its `center`, and without its radius. */
const pointsOf = ({ polygon, chain, edge, capsule, box }) =>
  polygon ?? chain ?? edge ?? capsule ?? (box ? cornersOf(box) : [[0, 0]]);

/**
 * How long the shapes are along a direction in their body's frame. With no shapes, it is infinite.
 * @type {(shapes: Fields[], direction: number) => number}
 */
export function extentOf(shapes, direction) {
  let [least, most] = [Infinity, -Infinity];
  for (const shape of shapes) {
    const { center = [0, 0], angle = 0, circle = 0, radius = 0 } = shape;
    const middle = center[0] * Math.cos(direction) + center[1] * Math.sin(direction);
    const [cos, sin] = [Math.cos(direction - angle), Math.sin(direction - angle)];
    for (const [x, y] of pointsOf(shape)) {
      const along = middle + x * cos + y * sin;
      least = Math.min(least, along - circle - radius);
      most = Math.max(most, along + circle + radius);
    }
  }
  return Math.abs(most - least);
}

/**
 * How far the shapes reach from their body's origin.
 * @param {Fields[]} shapes
 */
export function reachOf(shapes) {
  let reach = 0;
  for (const shape of shapes) {
    const { center = [0, 0], circle = 0, radius = 0 } = shape;
    for (const [x, y] of pointsOf(shape))
      reach = Math.max(reach, Math.hypot(center[0], center[1]) + Math.hypot(x, y) + circle + radius || 0);
  }
  return reach;
}
