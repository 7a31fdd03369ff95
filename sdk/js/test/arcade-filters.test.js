import assert from "node:assert/strict";
import { test } from "node:test";
import { ArcadeFilters } from "../src/arcade-filters.js";

const body = (collisionCategory = 1, collisionMask = -1) => ({ physicsType: 0, collisionCategory, collisionMask });

function collisionsOf(bodies, pairs) {
  const filters = new ArcadeFilters({}, {});
  filters.take(pairs);
  filters.rebuild(bodies);
  return (a, b) =>
    (filters.of(a).category & filters.of(b).mask) !== 0 && (filters.of(b).category & filters.of(a).mask) !== 0;
}

test("Arcade's filters stop just the pairs that its colliders and categories do", () => {
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  for (let round = 0; round < 50; ++round) {
    const bodies = Array.from({ length: 20 }, () => body(1 << below(2), 1 + below(3)));
    const side = () => bodies.filter(() => below(4) === 0);
    const pairs = Array.from({ length: 4 }, () => [side(), side()]);
    const collides = collisionsOf(bodies, pairs);
    for (const a of bodies) {
      for (const b of bodies) {
        const isPaired = pairs.some(([x, y]) => (x.includes(a) && y.includes(b)) || (x.includes(b) && y.includes(a)));
        const categoriesMeet = a.collisionMask & b.collisionCategory && b.collisionMask & a.collisionCategory;
        assert.equal(collides(a, b), isPaired && !!categoriesMeet);
      }
    }
  }
});

test("a collider for each of many sprites takes no more bits, and too many kinds claim no false pair", () => {
  const [floor, ...sprites] = Array.from({ length: 101 }, () => body());
  const onFloor = collisionsOf(
    [floor, ...sprites],
    sprites.map((sprite) => [sprite, floor]),
  );
  assert.ok(sprites.every((sprite) => onFloor(sprite, floor) && !onFloor(sprite, sprites[0])));

  const inTwos = collisionsOf(
    sprites,
    sprites.map((sprite, i) => [sprite, sprites[i ^ 1]]),
  );
  const found = sprites.flatMap((a, i) => sprites.flatMap((b, j) => (i < j && inTwos(a, b) ? [[i, j]] : [])));
  assert.deepEqual(
    found,
    Array.from({ length: 15 }, (_, k) => [2 * k, 2 * k + 1]),
  );
});
