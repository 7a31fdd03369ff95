// Reads a world of Phaser's Arcade physics. A body is recorded at its `center`, and does not turn with its sprite.
/** @import { Adapter, Fields } from "./internal.js" */
import { mix } from "./alike.js";
import { ArcadeContacts } from "./arcade-contacts.js";
import { ArcadeFilters, isSolid, itemsOf, keepsInBounds } from "./arcade-filters.js";
import { boundsEdges, tileBoxes, tileChanges } from "./arcade-level.js";
import { intercept } from "./intercept.js";

const dynamicBody = 0;

/** @type {(body: any) => unknown} */
const nameOf = (body) => (body.isTilemap ? body.name || body.layer.name : body.gameObject?.name);

/** @type {(body: any) => Fields} */
function geometry({ isCircle, width, height, halfWidth, halfHeight }) {
  if (isCircle) return { circle: halfWidth };
  // Arcade rounds the halves down, so the centre of a body of odd size is half a pixel off.
  return { box: [width, height], center: [width / 2 - halfWidth, height / 2 - halfHeight] };
}

/** @type {(body: any, world: any) => number} */
function stampOf(body, world) {
  const flags =
    (body.isCircle ? 1 : 0) |
    (body.immovable ? 2 : 0) |
    (body.allowGravity ? 4 : 0) |
    (body.moves ? 8 : 0) |
    (isSolid(body) ? 16 : 0) |
    (keepsInBounds(body, world) ? 32 : 0);
  const bits = Math.imul(body.collisionCategory ?? 0, 0x9e3779b1) + (body.collisionMask ?? 0);
  // The weights are arbitrary, so that two changes at once do not cancel.
  const size = body.width + 1.1371 * body.height + 1.2903 * body.halfWidth + 1.4657 * body.halfHeight;
  return size + 1.6619 * body.mass + 1.8841 * body.bounce.x + 2.1397 * body.bounce.y + 2.4283 * flags + bits / 65521;
}

/**
 * @param {any} world
 * @returns {Adapter}
 */
export function arcadeAdapter(world) {
  if (!world?.bodies || !world.staticBodies || !world.scene?.sys)
    throw new TypeError("tickscope: recordArcade needs this.physics.world, of a running scene that has Arcade physics");
  const { events } = world.scene.sys;
  // The game's `bodyId` is asked about this too, as if it were a sprite.
  const bounds = { gameObject: { name: "world bounds", getData: () => undefined } };
  const filters = new ArcadeFilters(world, bounds);
  const contacts = new ArcadeContacts(world, bounds);
  /** @type {any[]} Arcade's own bodies, and then the tile layers and the bounds. */
  const listed = [];
  /** @type {[any, any][][]} What the game has passed to `collide`, in this frame and in the one before. */
  let collided = [[], []];
  /** @type {Set<any>} */
  const layers = new Set();
  /** By place in the list: each body, its name, its stamp, and what its name and its filter add to that. */
  const last = {
    bodies: /** @type {any[]} */ ([]),
    names: /** @type {unknown[]} */ ([]),
    stamps: [0.5],
    extras: [0.5],
  };
  /** @type {Map<unknown, number>} */
  const nameNumbers = new Map();
  let areFiltersStale = true;
  let areExtrasStale = true;

  /** @param {any} side */
  const findLayers = (side) => (Array.isArray(side) ? side.forEach(findLayers) : side?.isTilemap && layers.add(side));

  function readColliders() {
    const { _active: active, _pending: pending } = world.colliders;
    const pairs = collided.flat();
    for (const { active: isOn, overlapOnly, object1, object2, processCallback } of [...active, ...pending]) {
      if (!isOn || overlapOnly) continue;
      findLayers([object1, object2]);
      // A process callback may let any pair through.
      if (!processCallback) pairs.push([object1, object2 ?? object1]);
    }
    if (filters.take(pairs)) areFiltersStale = true;
  }

  /** @param {any} body */
  function levelStamp(body) {
    if (body === bounds)
      return boundsEdges(world)
        .flatMap(({ edge }) => edge.flat())
        .reduce(mix, 1);
    return [body.scaleX, body.scaleY, body.collisionCategory ?? 0, body.collisionMask ?? 0].reduce(
      mix,
      tileChanges(body),
    );
  }

  function rebuildFilters() {
    filters.rebuild(listed);
    [areFiltersStale, areExtrasStale] = [false, true];
  }

  return {
    name: "Phaser Arcade",
    unitsPerMeter: 100,
    yDown: true,
    owner: (thing) => thing.body ?? thing,
    shapeKey: (thing) => thing.body ?? thing,
    gameBody: (body) => (body.isTilemap ? body : (body.gameObject ?? body)),
    joints: () => [],
    contacts: (add) => contacts.read(listed, add),

    hook({ before, after }) {
      /** @type {(call: () => any) => any} */
      const stepping = (call) => (before(), call());
      /** @type {(call: () => any, args: any[]) => any} */
      const collide = (call, [a, b, , processCallback]) => {
        findLayers([a, b]);
        if (!processCallback) collided[0].push([a, b ?? a]);
        return call();
      };
      const onFrameEnd = () => (collided = [[], collided[0]]);
      const removers = [
        intercept(world.scene.sys.arcadePhysics ?? {}, { collide }),
        intercept(world, {
          collide,
          update: stepping,
          step: stepping,
          // Unlike a listener, this comes after all of the game's own.
          emit(call, [name, seconds]) {
            const result = call();
            if (name !== "worldstep") return result;
            after(seconds * 1000);
            contacts.clear();
            return result;
          },
        }),
      ];
      // The scene calls `update` through a reference that it took earlier.
      events.on("preupdate", before).on("postupdate", onFrameEnd);
      return () => {
        events.off("preupdate", before).off("postupdate", onFrameEnd);
        contacts.stop();
        for (const remove of removers) remove();
      };
    },

    bodies() {
      let count = 0;
      let hasBounds = listed.at(-1) === bounds;
      readColliders();
      /** @param {any} body */
      const list = (body) => {
        if (listed[count] !== body) {
          listed[count] = body;
          areFiltersStale = true;
        }
        ++count;
      };
      for (const body of itemsOf(world.bodies)) {
        if (!body.enable) continue;
        hasBounds ||= keepsInBounds(body, world);
        list(body);
      }
      for (const body of itemsOf(world.staticBodies)) if (body.enable) list(body);
      for (const layer of layers) {
        if (layer.scene && layer.layer) list(layer);
        else layers.delete(layer);
      }
      if (hasBounds) list(bounds);
      listed.length = count;
      return listed;
    },

    states(bodies, out) {
      for (let i = 0, at = 0; i < bodies.length; ++i, at += 7) {
        const body = bodies[i];
        const { position, velocity } = body;
        if (velocity) {
          out[at] = position.x + body.halfWidth;
          out[at + 1] = position.y + body.halfHeight;
          out[at + 3] = body.moves ? velocity.x : 0;
          out[at + 4] = body.moves ? velocity.y : 0;
        } else {
          const { x, y } = body === bounds ? world.bounds : body.tileToWorldXY(0, 0);
          out.set([x, y, 0, 0, 0], at);
        }
        out[at + 2] = out[at + 5] = out[at + 6] = 0;
      }
    },

    // `prev` is where the step took the body from, or where `reset` put it since. The step keeps `center` up with its
    // own moves, and a callback that sets `body.x` or `body.position` does not.
    movedByStep({ physicsType, moves, prev, center, halfWidth, halfHeight }) {
      if (physicsType !== dynamicBody || !moves) return [0, 0];
      return [center.x - (prev.x + halfWidth), center.y - (prev.y + halfHeight)];
    },

    stamps(bodies, out) {
      let hasChanged = areFiltersStale || areExtrasStale;
      for (let i = 0; i < bodies.length; ++i) {
        const body = bodies[i];
        const stamp = body.velocity ? stampOf(body, world) : levelStamp(body);
        if (stamp !== last.stamps[i] || body !== last.bodies[i] || nameOf(body) !== last.names[i]) hasChanged = true;
        last.stamps[i] = stamp;
      }
      if (hasChanged) {
        rebuildFilters();
        areExtrasStale = false;
        last.bodies = [...bodies];
        last.names = bodies.map(nameOf);
        if (nameNumbers.size > 100_000) nameNumbers.clear();
        last.extras = bodies.map((body, i) => {
          const { category, mask } = filters.of(body);
          if (!nameNumbers.has(last.names[i])) nameNumbers.set(last.names[i], nameNumbers.size);
          return mix(mix(category % 99991, mask % 99991), nameNumbers.get(last.names[i]) ?? 0);
        });
      }
      for (let i = 0; i < bodies.length; ++i) out[i] = mix(last.stamps[i], last.extras[i]);
    },

    settings(body) {
      const given = nameOf(body);
      const name = typeof given === "string" && given !== "" ? given : undefined;
      if (body.physicsType !== dynamicBody) return { name, kind: "static" };
      if (body.immovable || !body.moves) return { name, kind: "kinematic" };
      const { allowGravity, mass } = body;
      return { name, kind: "dynamic", fixed_rotation: true, gravity_scale: allowGravity ? 1 : 0, mass: { mass } };
    },

    shapes(body, partOf) {
      if (areFiltersStale) rebuildFilters();
      const filter = filters.of(body);
      const restitution = body.bounce ? Math.max(body.bounce.x, body.bounce.y) : 0;
      const shared = { part: partOf(body), friction: 0, restitution, filter, skin: 0 };
      if (body === bounds) return boundsEdges(world).map((edge) => ({ ...edge, ...shared }));
      if (!body.isTilemap) return [{ ...geometry(body), ...shared }];
      const passable = { ...filter, mask: 0 };
      return tileBoxes(body).map(({ isSolid, ...box }) => ({ ...box, ...shared, filter: isSolid ? filter : passable }));
    },
  };
}
