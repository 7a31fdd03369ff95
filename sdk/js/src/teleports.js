// Finds the jumps that the game made. However far the engine pushes a body, that is no teleport: to call it one would
// hide it from the glitch detectors.
/** @import { Adapter, Pair } from "./internal.js" */
/** @import { Known } from "./body-table.js" */
/** @import { Log } from "./log.js" */
import { noVelocity } from "./body-table.js";
import { extentOf } from "./shapes.js";

/** A thin body may be walked across itself by this much more than its thickness. */
const marginMeters = 0.25;
/** Two strides of a walk differ by at most this share of the longer, so one may be twice the other. */
const mostStrideChange = 0.55;

/**
 * The game's latest move of a body.
 * @typedef {object} Stride
 * @property {number} x
 * @property {number} y
 * @property {Pair} to Where it put the body.
 * @property {number} tick
 * @property {boolean} isSteady Whether it was like that of the tick before.
 */

/** @type {(stride: Stride, x: number, y: number) => boolean} */
const isLike = (stride, x, y) =>
  Math.hypot(stride.x - x, stride.y - y) <=
  mostStrideChange * Math.max(Math.hypot(stride.x, stride.y), Math.hypot(x, y));

/**
 * What is left of a move beyond the nearest point of a path. So a game that holds a body back, or stops it where a ray
 * hit, has not teleported it.
 * @type {(move: Pair, path: Pair) => Pair}
 */
function beyond([x, y], [pathX, pathY]) {
  const share = Math.min(Math.max((x * pathX + y * pathY) / (pathX ** 2 + pathY ** 2) || 0, 0), 1);
  return [x - share * pathX, y - share * pathY];
}

export class Teleports {
  #adapter;
  #log;
  /** @type {Set<object>} Those to write with the frame. */
  #certain = new Set();
  /** @type {{ known: Known, x: number, y: number }[]} Jumps to x, y. The next tick shows whether each began a walk. */
  #waiting = [];
  /** @type {"step" | "call" | undefined} What an engine's frame follows: a step that was seen, or a call of `frame`. */
  #cause;
  /** @type {readonly object[]} The bodies that were read before the step. */
  #watched = [];
  /** @type {Map<object, number> | undefined} Their places, made only if the list has changed since. */
  #places;
  /** For each, x and y: its position in the last frame, plus all that the game has moved it since. */
  #starts = new Float64Array();
  #beforeGame = new Float64Array();
  #afterGame = new Float64Array();
  /** How many lists of the game's listeners are running inside the step. */
  #gameDepth = 0;

  /**
   * @param {Adapter} adapter
   * @param {Log} log
   */
  constructor(adapter, log) {
    this.#adapter = adapter;
    this.#log = log;
  }

  /** @param {object} body */
  declare(body) {
    this.#certain.add(body);
  }

  /** @param {object} body It has just spawned, so it came from nowhere. */
  forget(body) {
    this.#certain.delete(body);
  }

  /** @param {number} size The square of the longest move that can be neither a jump nor a stride like one. */
  negligibleMove(size) {
    return ((1 - mostStrideChange) * Math.min(size, this.#margin)) ** 2;
  }

  /**
   * The square of the game's own move, as far as is cheaply known. The engine may have undone it.
   * @type {(slot: number, before: Float64Array, at: number) => number}
   */
  gameMove(slot, before, at) {
    if (!this.#adapter.positions || slot >= this.#watched.length) return 0;
    return (this.#starts[2 * slot] - before[at]) ** 2 + (this.#starts[2 * slot + 1] - before[at + 1]) ** 2;
  }

  /** @param {readonly object[]} bodies */
  beforeStep(bodies) {
    this.#watched = bodies;
    this.#places = undefined;
    this.#gameDepth = 0;
    if (this.#starts.length < 2 * bodies.length) {
      const array = () => new Float64Array(4 * bodies.length);
      [this.#starts, this.#beforeGame, this.#afterGame] = [array(), array(), array()];
    }
    this.#adapter.positions?.(bodies, this.#starts);
  }

  gameStarts() {
    if (++this.#gameDepth === 1) this.#adapter.positions?.(this.#watched, this.#beforeGame);
  }

  gameStops() {
    if (this.#gameDepth > 0 && --this.#gameDepth === 0) this.#addGameMoves();
  }

  /**
   * Decides the jumps of the last frame. Call it while the log is still at that frame's tick.
   * @type {(cause: "step" | "call", stateOf: (body: object) => Float64Array) => void}
   */
  beforeFrame(cause, stateOf) {
    this.#cause = cause;
    if (this.#gameDepth > 0) this.#addGameMoves();
    this.#gameDepth = 0;
    if (this.#waiting.length === 0) return;
    const present = new Set(this.#adapter.bodies());
    this.#waiting = this.#waiting.filter(({ known, x, y }) => {
      const start = present.has(known.body) && this.#startOf(known, stateOf(known.body), 0);
      return !(start && known.stride && isLike(known.stride, start[0] - x, start[1] - y));
    });
    this.writeWaiting();
  }

  /** For when no next frame will tell. */
  writeWaiting() {
    for (const { known } of this.#waiting) this.#log.add("teleport", { id: known.id });
    this.#waiting = [];
  }

  /** @param {Iterable<Known>} bodies A walk goes on, but a jump that is made again is no walk. */
  afterRollback(bodies) {
    const { tick } = this.#log;
    this.#certain.clear();
    for (const known of bodies)
      if (known.stride && known.stride.tick > tick)
        known.stride = known.stride.isSteady ? { ...known.stride, tick } : undefined;
  }

  /**
   * Judges a body's move between two frames, whose states are at `at`.
   * @type {(known: Known, before: Float64Array, now: Float64Array, at: number, seconds: number) => void}
   */
  judge(known, before, now, at, seconds) {
    if (now[at + 6] === noVelocity || Number.isNaN(seconds)) return;
    const start = this.#startOf(known, now, at);
    if (!start) return this.#judgeBySpeed(known, before, now, at, seconds);
    const x = start[0] - before[at];
    const y = start[1] - before[at + 1];
    if (!(x * x + y * y > this.negligibleMove(known.definition.size)) || this.#certain.has(known.body)) return;

    const { tick } = this.#log;
    const last = known.stride?.tick === tick - 1 ? known.stride : undefined;
    const isSteady = last !== undefined && isLike(last, x, y);
    known.stride = { x, y, to: start, tick, isSteady };
    if (isSteady) return;
    // A game that walks a body into a wall undoes the engine's push each time, however long that was.
    if (last && !this.#isLong([start[0] - last.to[0], start[1] - last.to[1]], known, now[at + 2])) return;

    /** @type {Pair} */
    let path = [now[at] - start[0], now[at + 1] - start[1]];
    // A game that moves a static body may give it the velocity of that move.
    if (path[0] === 0 && path[1] === 0) path = [now[at + 3] * seconds, now[at + 4] * seconds];
    const jump = beyond([now[at] - before[at], now[at + 1] - before[at + 1]], path);
    if (this.#isLong(jump, known, now[at + 2])) this.#waiting.push({ known, x: now[at], y: now[at + 1] });
  }

  /** @param {Known[]} bodies */
  write(bodies) {
    if (this.#certain.size === 0) return;
    for (const { id, body } of bodies) if (this.#certain.has(body)) this.#log.add("teleport", { id });
    this.#certain.clear();
  }

  get #margin() {
    return marginMeters * this.#log.header.units_per_meter;
  }

  #addGameMoves() {
    const [starts, before, after] = [this.#starts, this.#beforeGame, this.#afterGame];
    this.#adapter.positions?.(this.#watched, after);
    for (let i = 0, end = 2 * this.#watched.length; i < end; ++i) starts[i] += after[i] - before[i];
  }

  /**
   * Where the body would be had only the game moved it, if that is known.
   * @type {(known: Known, now: Float64Array, at: number) => Pair | undefined}
   */
  #startOf({ body, slot, definition }, now, at) {
    if (this.#cause === undefined) return undefined;
    // Nothing pushes a static or a kinematic body, so the step need not be seen.
    if (this.#cause === "call") return definition.settings.kind === "dynamic" ? undefined : [now[at], now[at + 1]];
    const moved = this.#adapter.movedByStep?.(body);
    if (moved) return [now[at] - moved[0], now[at + 1] - moved[1]];
    const place =
      this.#watched[slot] === body
        ? slot
        : (this.#places ??= new Map(this.#watched.map((each, i) => [each, i]))).get(body);
    return place === undefined ? undefined : [this.#starts[2 * place], this.#starts[2 * place + 1]];
  }

  /** @type {(jump: Pair, known: Known, angle: number) => boolean} Many games walk a body by setting its position. */
  #isLong([x, y], { definition: { size, shapes } }, angle) {
    const length = Math.hypot(x, y);
    if (length > size) return true;
    return length > this.#margin && length > this.#margin + extentOf(shapes, Math.atan2(y, x) - angle);
  }

  /** @type {Teleports["judge"]} Without a sight of the step, a jump is a move that the speed does not explain. */
  #judgeBySpeed({ body, definition: { size } }, before, now, at, seconds) {
    const moved = Math.sqrt((now[at] - before[at]) ** 2 + (now[at + 1] - before[at + 1]) ** 2);
    if (moved <= size) return;
    const speed = Math.max(Math.hypot(before[at + 3], before[at + 4]), Math.hypot(now[at + 3], now[at + 4]));
    if (moved > speed * seconds + size) this.#certain.add(body);
  }
}
