// What stops Arcade's bodies but is not one of them: tile layers, and the world's bounds.
/** @import { Fields, Pair } from "./internal.js" */

const [open, oneWay, solid] = [0, 1, 2];

/** @param {any} tile */
function kindOf(tile) {
  if (!tile || tile.index === -1) return open;
  if (tile.collideLeft && tile.collideRight && tile.collideUp && tile.collideDown) return solid;
  return tile.collideLeft || tile.collideRight || tile.collideUp || tile.collideDown ? oneWay : open;
}

/** @type {WeakMap<object, { kinds: Uint8Array, changes: number }>} */
const seenLayers = new WeakMap();

/**
 * How often the layer's colliding tiles have changed. Phaser has no event for that, so all are looked at.
 * @param {any} tilemapLayer
 */
export function tileChanges(tilemapLayer) {
  const { data, width, height } = tilemapLayer.layer;
  const seen = seenLayers.get(tilemapLayer) ?? { kinds: new Uint8Array(width * height), changes: 0 };
  seenLayers.set(tilemapLayer, seen);
  const { kinds } = seen;
  for (let y = 0, at = 0; y < height; ++y) {
    const row = data[y];
    for (let x = 0; x < width; ++x, ++at) {
      const kind = kindOf(row?.[x]);
      if (kind === kinds[at]) continue;
      kinds[at] = kind;
      ++seen.changes;
    }
  }
  return seen.changes;
}

/**
 * The colliding tiles, merged into rectangles, from the layer's top left.
 * @type {(tilemapLayer: any) => { box: Pair, center: Pair, isSolid: boolean }[]}
 */
export function tileBoxes({ layer, scaleX, scaleY }) {
  const { data, width, height, baseTileWidth, baseTileHeight, tileWidth, tileHeight } = layer;
  const rectangles = [];
  /** @type {Map<string, { bottom: number }>} Those that reach down to the row above. */
  let growing = new Map();
  for (let y = 0; y < height; ++y) {
    const above = growing;
    growing = new Map();
    for (let left = 0, right = 1; left < width; left = right++) {
      const kind = kindOf(data[y]?.[left]);
      while (right < width && kindOf(data[y]?.[right]) === kind) ++right;
      if (kind === open) continue;
      const key = `${left} ${right} ${kind}`;
      const rectangle = above.get(key) ?? { left, right, top: y, bottom: y, kind };
      if (!above.has(key)) rectangles.push(/** @type {Record<string, number>} */ (rectangle));
      rectangle.bottom = y + 1;
      growing.set(key, rectangle);
    }
  }
  return rectangles.map(({ left, right, top, bottom, kind }) => {
    // A tile may be larger than the map's grid.
    const w = ((right - left - 1) * baseTileWidth + tileWidth) * scaleX;
    const h = ((bottom - top - 1) * baseTileHeight + tileHeight) * scaleY;
    const [x, y] = [left * baseTileWidth * scaleX, top * baseTileHeight * scaleY];
    return { box: [w, h], center: [x + w / 2, y + h / 2], isSolid: kind === solid };
  });
}

/** @type {(world: any) => Fields[]} From the bounds' top left. */
export function boundsEdges({ bounds: { width, height }, checkCollision }) {
  const edges = {
    up: [[0, 0], [width, 0]],
    right: [[width, 0], [width, height]],
    down: [[width, height], [0, height]],
    left: [[0, height], [0, 0]],
  };
  return Object.entries(edges).flatMap(([side, edge]) => (checkCollision[side] ? { edge } : []));
}
