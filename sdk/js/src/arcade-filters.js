// Works out which of Arcade's bodies stop each other, as the format's filters. In Arcade that depends on the colliders
// that the game has added, and without it every body that passes through another would look like a glitch.

/** @typedef {{ category: number, mask: number, group: number }} Filter */

/**
 * Bodies that are on the same sides of the same colliders, and have the same categories.
 * @typedef {object} Class
 * @property {string[]} sides
 * @property {number} collisionCategory
 * @property {number} collisionMask
 * @property {boolean} keepsInBounds
 * @property {Filter} filter
 */

/** Every body has the first bit, so that a shot can hit it. No mask has. */
const unstopped = { category: 1, mask: 0, group: 0 };
const boundsSide = "bounds";

/** @type {(a: any, b: any) => boolean} Categories came in Phaser 3.70. */
const categoriesMeet = (a, b) =>
  ((a.collisionMask ?? -1) & (b.collisionCategory ?? -1)) !== 0 &&
  ((b.collisionMask ?? -1) & (a.collisionCategory ?? -1)) !== 0;

/** One that is open on a side, such as a one-way platform, is taken to stop nothing. @param {any} body */
export function isSolid({ checkCollision: check, customSeparateX, customSeparateY }) {
  if (customSeparateX || customSeparateY) return false;
  return !check || (!check.none && check.up && check.down && check.left && check.right);
}

/** @type {(body: any, world: any) => boolean} */
export const keepsInBounds = (body, world) => !!body.collideWorldBounds && body.customBoundsRectangle === world.bounds;

/** @type {(side: any, visit: (member: any) => void) => void} Visits a collider side's bodies and layers. */
function forEachMember(side, visit) {
  if (!side) return;
  if (Array.isArray(side)) for (const each of side) forEachMember(each, visit);
  else if (side.isParent) for (const child of side.children ? itemsOf(side.children) : []) forEachMember(child, visit);
  else if (side.isTilemap) visit(side);
  else if (side.body || side.physicsType !== undefined) visit(side.body ?? side);
}

/** @type {(set: any) => any[] | Set<any>} Phaser 3 has a Set of its own. */
export const itemsOf = (set) => (Array.isArray(set.entries) ? set.entries : set);

export class ArcadeFilters {
  #world;
  #bounds;
  /** @type {[any, any][]} */
  #pairs = [];
  /** @type {unknown[]} All that the classes were made from, flattened. */
  #seen = [];
  /** @type {Map<string, Class>} An empty one stays, or each bullet would change the masks of all its targets. */
  #classes = new Map();
  /** @type {Map<object, Class>} */
  #classOf = new Map();
  /** @type {WeakMap<object, string>} */
  #names = new WeakMap();
  #nameCount = 0;

  /**
   * @param {any} world
   * @param {object} bounds The body that stands for the world's bounds.
   */
  constructor(world, bounds) {
    this.#world = world;
    this.#bounds = bounds;
  }

  /**
   * Takes the pairs of sides that now collide, and returns whether any side's members have changed.
   * @param {[any, any][]} pairs
   */
  take(pairs) {
    const seen = this.#seen;
    let count = 0;
    let hasChanged = false;
    /** @param {unknown} item */
    const see = (item) => {
      if (seen[count] !== item) {
        seen[count] = item;
        hasChanged = true;
      }
      ++count;
    };
    for (const [a, b] of (this.#pairs = pairs)) {
      for (const side of a === b ? [a] : [a, b]) {
        // A group's children are not looked into: one that gets another body changes the world's list.
        if (side?.isParent && side.children) itemsOf(side.children).forEach(see);
        else forEachMember(side, see);
        see(side?.isParent ? `${side.collisionCategory} ${side.collisionMask}` : "");
      }
      see(null);
    }
    hasChanged ||= seen.length !== count;
    seen.length = count;
    return hasChanged;
  }

  /** @param {object} body */
  of(body) {
    return this.#classOf.get(body)?.filter ?? unstopped;
  }

  /** @param {readonly any[]} bodies */
  rebuild(bodies) {
    /** @type {Map<any, string[]>} */
    const sidesOf = new Map(bodies.map((body) => [body, []]));
    const sides = new Map(this.#pairs.flat().map((side) => [this.#nameOf(side), side]));
    for (const [name, side] of sides) forEachMember(side, (member) => sidesOf.get(member)?.push(name));
    sidesOf.get(this.#bounds)?.push(boundsSide);
    for (const [key, each] of this.#classes) {
      if (each.sides.some((name) => name !== boundsSide && !sides.has(name))) this.#classes.delete(key);
    }
    this.#classOf.clear();
    for (const [body, names] of sidesOf) {
      const { collisionCategory, collisionMask } = body;
      const place = { sides: isSolid(body) ? names : [], keepsInBounds: keepsInBounds(body, this.#world) };
      const traits = { ...place, collisionCategory, collisionMask };
      const key = `${traits.sides.join(" ")};${collisionCategory};${collisionMask};${traits.keepsInBounds}`;
      const known = this.#classes.get(key) ?? { ...traits, filter: unstopped };
      this.#classes.set(key, known);
      this.#classOf.set(body, known);
    }
    this.#assignBits(this.#partners());
  }

  /** @returns {Set<number>[]} For each class, the indices of those that stop it. */
  #partners() {
    const classes = [...this.#classes.values()];
    const partners = classes.map(() => /** @type {Set<number>} */ (new Set()));
    /** @type {Map<string, number[]>} */
    const onSide = new Map();
    classes.forEach(({ sides }, i) => sides.forEach((name) => onSide.set(name, [...(onSide.get(name) ?? []), i])));
    /** @type {(i: number, j: number) => void} */
    const join = (i, j) => void (partners[i].add(j), partners[j].add(i));
    for (const [a, b] of this.#pairs) {
      for (const i of onSide.get(this.#nameOf(a)) ?? []) {
        for (const j of onSide.get(this.#nameOf(b)) ?? []) {
          const groupsMeet =
            (!a.isParent || categoriesMeet(a, classes[j])) && (!b.isParent || categoriesMeet(b, classes[i]));
          if (groupsMeet && categoriesMeet(classes[i], classes[j])) join(i, j);
        }
      }
    }
    for (const bounds of onSide.get(boundsSide) ?? [])
      classes.forEach((each, i) => each.keepsInBounds && join(i, bounds));
    return partners;
  }

  /**
   * Classes that have the same partners share a bit. Once the bits run out, a class stops nothing.
   * @param {Set<number>[]} partners
   */
  #assignBits(partners) {
    /** @type {Map<string, number>} */
    const bitOf = new Map([["", 0]]);
    const bits = partners.map((set) => {
      const key = [...set].sort().join();
      if (!bitOf.has(key)) bitOf.set(key, bitOf.size < 32 ? 1 << bitOf.size : 0);
      return bitOf.get(key) ?? 0;
    });
    [...this.#classes.values()].forEach((each, i) => {
      const mask = [...partners[i]].reduce((sum, j) => sum | bits[j], 0);
      each.filter = { category: (1 | bits[i]) >>> 0, mask: mask >>> 0, group: 0 };
    });
  }

  /** @type {(side: any) => string} A game may pass a new array at every call, so an array goes by what it holds. */
  #nameOf(side) {
    if (Array.isArray(side)) return `[${side.map((each) => this.#nameOf(each))}]`;
    if (!side) return "";
    if (!this.#names.has(side)) this.#names.set(side, String(++this.#nameCount));
    return this.#names.get(side) ?? "";
  }
}
