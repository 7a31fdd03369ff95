// Reads a Box2D 3 world straight from wasm's memory. A call through box2d3-wasm's bindings takes up to a microsecond,
// and a frame would need about twenty for each body, which is many times the step.
//
// The offsets are those of box2d3-wasm 5.2, in 32-bit words. box2d-probe.js checks them before they are used.
/** @import { Body, BodyReader } from "./box2d.js" */

/** From the world's gravity. Each array is a pointer and then a count. */
export const worldLayout = { size: 446, colors: -338, bodies: -97, sets: -90, contacts: -76, shapes: -58 };

const bodySize = 30;
const [bodySet, bodyIndex, bodyMass, bodyInertia, bodyType, bodyGeneration] = [9, 10, 21, 22, 28, 29];
const [setSize, setStates, staticSet, disabledSet, awakeSet] = [16, 3, 0, 1, 2];
const [simSize, simCenter, simDamping, simFlags, stateSize] = [24, 10, 19, 23, 8];
/** The motion locks and `isBullet`. The others change with every step. */
const settingFlags = 0x17;
const shapeSize = 72;
const [shapeBody, shapeType, shapeFriction, shapeDensity, shapeFilter, shapeGeometry] = [1, 5, 6, 14, 26, 33];
const [polygonRadius, polygonCount, shapeGeneration, shapeEvents] = [67, 68, 69, 70];
const polygonType = 3;
const [bodyFirstContact, setContacts, colorSize] = [11, 9, 10];
const [contactSize, contactEdges, edgeSize, contactFlags, touchingFlag] = [17, 6, 3, 15, 1];
const [contactSimSize, simNormal, simPoints, pointSize, pointSeparation, simPointCount] = [44, 9, 12, 12, 6, 36];
/** The words that are kept of each body and each shape, to see whether they have changed. */
const [keptOfBody, keptOfShape] = [10, 32];

/** @type {(array: Int32Array, length: number) => Int32Array} */
function withRoom(array, length) {
  if (array.length >= length) return array;
  const larger = new Int32Array(2 * length);
  larger.set(array);
  return larger;
}

/** @implements {BodyReader} */
export class MemoryReader {
  #box2d;
  #world;
  #bodyOf;
  #ints = new Int32Array(0);
  #floats = new Float32Array(0);
  /** @type {Body[]} */
  #listed = [];
  /** For each slot, its body's generation plus 1, or 0 if it is free. */
  #generations = new Int32Array(0);
  #changes = new Int32Array(0);
  #keptBodies = new Int32Array(0);
  #keptShapes = new Int32Array(0);

  /**
   * @param {any} box2d
   * @param {number} world The index of its gravity, in words.
   * @param {(index1: number, generation: number) => Body} bodyOf
   */
  constructor(box2d, world, bodyOf) {
    this.#box2d = box2d;
    this.#world = world;
    this.#bodyOf = bodyOf;
  }

  list() {
    const ints = this.#view();
    const first = ints[this.#world + worldLayout.bodies] >>> 2;
    const count = ints[this.#world + worldLayout.bodies + 1];
    const generations = (this.#generations = withRoom(this.#generations, count));
    let differs = 0;
    for (let slot = 0, at = first; slot < count; ++slot, at += bodySize) {
      const generation = ints[at + bodySet] < 0 ? 0 : (ints[at + bodyGeneration] & 0xffff) + 1;
      differs |= generations[slot] ^ generation;
      generations[slot] = generation;
    }
    if (differs === 0) return this.#listed;
    this.#listed = [];
    for (let slot = 0; slot < count; ++slot) {
      if (generations[slot] > 0) this.#listed.push(this.#bodyOf(slot + 1, generations[slot] - 1));
    }
    return this.#listed;
  }

  /** @type {BodyReader["states"]} */
  states(bodies, out) {
    // Box2D's angle is an approximation of its own, so it is asked for it.
    const rotation = new this.#box2d.b2Rot();
    const cosine = rotation.$$.ptr >>> 2;
    const angleOf = this.#box2d.b2Rot_GetAngle;
    const ints = this.#view();
    const floats = this.#floats;
    const first = ints[this.#world + worldLayout.bodies] >>> 2;
    const sets = ints[this.#world + worldLayout.sets] >>> 2;
    const states = ints[sets + awakeSet * setSize + setStates] >>> 2;
    for (let i = 0, at = 0; i < bodies.length; ++i, at += 7) {
      const body = bodies[i];
      const record = first + (body.index1 - 1) * bodySize;
      const set = ints[record + bodySet];
      const index = ints[record + bodyIndex];
      const sim = (ints[sets + set * setSize] >>> 2) + index * simSize;
      if (body.cosine !== floats[sim + 2] || body.sine !== floats[sim + 3]) {
        floats[cosine] = body.cosine = floats[sim + 2];
        floats[cosine + 1] = body.sine = floats[sim + 3];
        body.angle = angleOf(rotation);
      }
      out[at] = floats[sim];
      out[at + 1] = floats[sim + 1];
      out[at + 2] = body.angle;
      if (set === awakeSet) {
        const state = states + index * stateSize;
        out[at + 3] = floats[state];
        out[at + 4] = floats[state + 1];
        out[at + 5] = floats[state + 2];
        out[at + 6] = 0;
      } else {
        out[at + 3] = out[at + 4] = out[at + 5] = 0;
        out[at + 6] = set === staticSet || set === disabledSet ? 0 : 1;
      }
    }
    rotation.delete();
  }

  /** @type {BodyReader["stamps"]} */
  stamps(bodies, out) {
    const ints = this.#view();
    const count = ints[this.#world + worldLayout.bodies + 1];
    const changes = (this.#changes = withRoom(this.#changes, count));
    const kept = (this.#keptBodies = withRoom(this.#keptBodies, count * keptOfBody));
    this.#compareShapes();
    const first = ints[this.#world + worldLayout.bodies] >>> 2;
    const sets = ints[this.#world + worldLayout.sets] >>> 2;
    for (let i = 0; i < bodies.length; ++i) {
      const slot = bodies[i].index1 - 1;
      const record = first + slot * bodySize;
      const set = ints[record + bodySet];
      const sim = (ints[sets + set * setSize] >>> 2) + ints[record + bodyIndex] * simSize;
      const to = slot * keptOfBody;
      const flags =
        (ints[sim + simFlags] & settingFlags) | (ints[record + bodyType] << 8) | (set === disabledSet ? 0x80 : 0);
      const differs =
        keep(kept, to, flags) |
        keep(kept, to + 1, ints[record + bodyMass]) |
        keep(kept, to + 2, ints[record + bodyInertia]) |
        keep(kept, to + 3, ints[record + bodyGeneration]) |
        keep(kept, to + 4, ints[sim + simCenter]) |
        keep(kept, to + 5, ints[sim + simCenter + 1]) |
        keep(kept, to + 6, ints[sim + simDamping]) |
        keep(kept, to + 7, ints[sim + simDamping + 1]) |
        keep(kept, to + 8, ints[sim + simDamping + 2]);
      if (differs !== 0) ++changes[slot];
      out[i] = changes[slot];
    }
  }

  /** @type {BodyReader["contacts"]} */
  contacts(body, visit) {
    const ints = this.#view();
    const floats = this.#floats;
    const world = this.#world;
    const bodies = ints[world + worldLayout.bodies] >>> 2;
    // A key is a contact's index, and then a bit for which of its two bodies this is.
    for (let key = ints[bodies + (body.index1 - 1) * bodySize + bodyFirstContact]; key >= 0;) {
      const contact = (ints[world + worldLayout.contacts] >>> 2) + (key >> 1) * contactSize;
      const isFirst = (key & 1) === 0;
      key = ints[contact + contactEdges + (key & 1) * edgeSize + 2];
      if (!isFirst || (ints[contact + contactFlags] & touchingFlag) === 0) continue;
      const [set, color, index] = [ints[contact], ints[contact + 1], ints[contact + 2]];
      const array =
        set === awakeSet
          ? world + worldLayout.colors + color * colorSize
          : (ints[world + worldLayout.sets] >>> 2) + set * setSize + setContacts;
      const sim = (ints[array] >>> 2) + index * contactSimSize;
      const slot = ints[contact + contactEdges + edgeSize];
      const other = this.#bodyOf(slot + 1, ints[bodies + slot * bodySize + bodyGeneration] & 0xffff);
      for (let i = 0; i < ints[sim + simPointCount]; ++i) {
        const point = sim + simPoints + i * pointSize;
        const at = point + pointSeparation;
        const [nx, ny] = [floats[sim + simNormal], floats[sim + simNormal + 1]];
        visit(other, [
          floats[point],
          floats[point + 1],
          nx,
          ny,
          floats[at],
          floats[at + 1],
          floats[at + 2],
          floats[at + 3],
        ]);
      }
    }
  }

  #compareShapes() {
    const ints = this.#ints;
    const changes = this.#changes;
    const count = ints[this.#world + worldLayout.shapes + 1];
    const kept = (this.#keptShapes = withRoom(this.#keptShapes, count * keptOfShape));
    let at = ints[this.#world + worldLayout.shapes] >>> 2;
    for (let to = 0; to < count * keptOfShape; to += keptOfShape, at += shapeSize) {
      const oldOwner = kept[to];
      const owner = ints[at] < 0 ? 0 : ints[at + shapeBody] + 1;
      const type = ints[at + shapeType];
      let differs =
        keep(kept, to, owner) |
        keep(kept, to + 1, type) |
        keep(kept, to + 2, ints[at + shapeFriction]) |
        keep(kept, to + 3, ints[at + shapeFriction + 1]) |
        keep(kept, to + 4, ints[at + shapeDensity]) |
        keep(kept, to + 5, ints[at + shapeFilter]) |
        keep(kept, to + 6, ints[at + shapeFilter + 2]) |
        keep(kept, to + 7, ints[at + shapeFilter + 4]) |
        keep(kept, to + 8, ints[at + shapeGeneration]) |
        keep(kept, to + 9, ints[at + shapeEvents] & 0xff0000);
      // A circle has 3 words, a capsule 5 and a segment 4. A chain's segment cannot be changed.
      let words = 5;
      if (type === polygonType) {
        words = 2 * ints[at + polygonCount];
        differs |= keep(kept, to + 10, words) | keep(kept, to + 11, ints[at + polygonRadius]);
      }
      for (let i = 0; i < words; ++i) differs |= keep(kept, to + 12 + i, ints[at + shapeGeometry + i]);
      if (differs === 0) continue;
      if (owner > 0) ++changes[owner - 1];
      if (oldOwner > 0) ++changes[oldOwner - 1];
    }
  }

  /** The buffer is replaced when the memory grows. */
  #view() {
    const { buffer } = this.#box2d.HEAPU32;
    if (buffer !== this.#ints.buffer) [this.#ints, this.#floats] = [new Int32Array(buffer), new Float32Array(buffer)];
    return this.#ints;
  }
}

/** @type {(kept: Int32Array, at: number, word: number) => number} It is 0 if the word is as it was. */
function keep(kept, at, word) {
  const difference = kept[at] ^ word;
  kept[at] = word;
  return difference;
}
