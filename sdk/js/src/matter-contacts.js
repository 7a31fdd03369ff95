// Reads the contacts of a Matter.js engine, and which pairs the game has let through.
/** @import { Adapter } from "./internal.js" */

/**
 * Whether the latest step found that the pair overlaps. Matter.js keeps some pairs that have parted, and makes them
 * inactive just as a game does to let one through.
 * @type {(pair: any, timing: any) => boolean}
 */
function overlaps({ confirmedActive, contactCount, timeUpdated }, { timestamp, lastDelta }) {
  if (confirmedActive !== undefined) return confirmedActive;
  // 0.20 marks a pair with the time at which the step began, and 0.14 with that at which it ends.
  const stepTime = contactCount === undefined ? timestamp : timestamp - lastDelta;
  return timeUpdated >= stepTime - 4 * Number.EPSILON * timestamp;
}

/** @type {(engine: any) => Adapter["contacts"]} */
export function contactReader(engine) {
  /** @type {Set<object>} The pairs that the game made inactive, and that have overlapped ever since. */
  let letThrough = new Set();

  return (add) => {
    const earlier = letThrough;
    letThrough = new Set();
    for (const pair of engine.pairs.list) {
      if (!pair.isActive && !overlaps(pair, engine.timing)) continue;
      const { bodyA, bodyB, parentA, parentB, normal } = pair.collision;
      if (pair.isSensor && (bodyA.isSensor || bodyB.isSensor)) continue;
      // 0.20 makes the pair active again in the next step with no new event, so a game cannot keep it inactive.
      if (!pair.isActive || (earlier.size > 0 && earlier.has(pair))) letThrough.add(pair);
      // No normal says that the game let them pass. It may also do so by making this one pair a sensor.
      if (pair.isSensor || (letThrough.size > 0 && letThrough.has(pair)))
        add(parentA, parentB, [parentB.position.x, parentB.position.y, 0, 0]);
      if (pair.isSensor || !pair.isActive) continue;
      // The normal points from B to A. The impulses are a cache that hard hits reset, so they are not given.
      for (const { vertex } of pair.activeContacts ?? pair.contacts.slice(0, pair.contactCount))
        add(parentA, parentB, [vertex.x, vertex.y, -normal.x, -normal.y, 0, 0, -pair.separation]);
    }
  };
}
