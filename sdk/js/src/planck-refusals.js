// Finds the pairs that a game's own `shouldCollide` keeps apart in planck. It is not called here, since it may change
// the game. But planck has a contact for every other pair of solid fixtures whose boxes overlap.
/** @import { Adapter, Fields } from "./internal.js" */
/** @import { AABB, Body, Fixture, World } from "planck" */

/** @param {Body | Fixture} thing */
const hasOwnRule = (thing) => thing.shouldCollide !== Object.getPrototypeOf(thing).shouldCollide;

/** @type {(fixture: Fixture & Fields) => AABB[]} They cover its path in the latest step. A chain has many. */
const boxesOf = (fixture) => Array.from({ length: fixture.m_proxyCount }, (_, i) => fixture.getAABB(i));

/** @type {(a: AABB, b: AABB) => number[] | undefined} The middle of what they share. */
function meetingOf(a, b) {
  const [left, right] = [Math.max(a.lowerBound.x, b.lowerBound.x), Math.min(a.upperBound.x, b.upperBound.x)];
  const [low, high] = [Math.max(a.lowerBound.y, b.lowerBound.y), Math.min(a.upperBound.y, b.upperBound.y)];
  return left <= right && low <= high ? [(left + right) / 2, (low + high) / 2] : undefined;
}

/** @type {(a: Fixture, b: Fixture) => boolean} */
function haveContact(a, b) {
  for (let edge = a.getBody().getContactList(); edge; edge = edge.next) {
    const [first, second] = [edge.contact.getFixtureA(), edge.contact.getFixtureB()];
    if ((first === a && second === b) || (first === b && second === a)) return true;
  }
  return false;
}

/** @type {(world: World, fixture: Fixture, add: Parameters<Adapter["contacts"]>[0]) => void} */
function readFixture(world, fixture, add) {
  const body = fixture.getBody();
  /** @type {Set<Body>} */
  const found = new Set([body]);
  for (const box of boxesOf(fixture)) {
    world.queryAABB(box, (near) => {
      const other = near.getBody();
      if (found.has(other) || near.isSensor() || !(body.isDynamic() || other.isDynamic())) return true;
      const point = !haveContact(fixture, near) && boxesOf(near).map((each) => meetingOf(box, each)).find(Boolean);
      if (!point) return true;
      found.add(other);
      add(body, other, [...point, 0, 0]);
      return true;
    });
  }
}

/**
 * Gives each such pair a contact with no normal.
 * @type {(world: World & Fields, add: Parameters<Adapter["contacts"]>[0]) => void}
 */
export function readRefusals(world, add) {
  // New fixtures get their contacts in the next step.
  if (world.m_newFixture) return;
  for (let body = world.getBodyList(); body; body = body.getNext()) {
    for (let fixture = body.getFixtureList(); fixture; fixture = fixture.getNext())
      if ((hasOwnRule(fixture) || hasOwnRule(body)) && !fixture.isSensor()) readFixture(world, fixture, add);
  }
}
