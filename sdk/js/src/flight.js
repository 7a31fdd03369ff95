// A flight recorder's memory: the last seconds of a log, cut into runs of ticks that each begin with the whole world.
/** @import { Fields, Piece, Sink } from "./internal.js" */
import { line } from "./json.js";
import { kept } from "./rows.js";
import { idsNamedBy, introduction } from "./shot.js";

/**
 * @typedef {object} Segment
 * @property {number} tick
 * @property {number} timeMs
 * @property {Piece[]} world Makes that tick's frame from nothing. The log's first segment needs none.
 * @property {Piece[]} pieces What was written after it.
 */

const attackOrSpawn = /^\{"type":"(spawn|shot|fire|hit)"/;

/** @implements {Sink} */
export class Flight {
  /** @type {Segment[]} */
  #segments = [{ tick: -Infinity, timeMs: -Infinity, world: [], pieces: [] }];
  /** @type {{ tick: number, timeMs: number } | undefined} */
  #latestCut;
  #keepMs;
  #leadInMs;

  /**
   * @param {number} keepSeconds
   * @param {Fields} [policy]
   */
  constructor(keepSeconds, { history_ms = 1000, max_rewind_ms = 500 } = {}) {
    this.#keepMs = keepSeconds * 1000;
    // The first frames are there for later shots to rewind into.
    this.#leadInMs = Math.min(Math.max(history_ms, max_rewind_ms), 5000);
  }

  /** @type {Sink["write"]} */
  write(pieces) {
    for (const piece of pieces) this.#segments.at(-1)?.pieces.push(kept(piece));
  }

  close() {
    this.#segments = [];
    return undefined;
  }

  /** @type {(tick: number, timeMs: number, tickMs: number, restate: () => Piece[]) => void} Call after each frame. */
  cut(tick, timeMs, tickMs, restate) {
    // The bounds on ticks hold for a clock that stands still.
    /** @type {(since: { tick: number, timeMs: number }) => number} */
    const msSince = (since) => Math.max(timeMs - since.timeMs, ((tick - since.tick) * tickMs) / 4);
    this.#latestCut ??= { tick, timeMs };
    if (this.#segments.length > 0 && msSince(this.#latestCut) < Math.max(500, this.#keepMs / 8)) return;
    this.#latestCut = { tick, timeMs };
    this.#segments.push({ tick, timeMs, world: restate().map(kept), pieces: [] });
    while (this.#segments.length > 1 && msSince(this.#segments[1]) >= this.#keepMs + this.#leadInMs)
      this.#segments.shift();
  }

  /** @param {number} tick A file cannot begin with a frame that a rollback has undone. */
  rollback(tick) {
    while ((this.#segments.at(-1)?.tick ?? tick) > tick) {
      const { pieces } = /** @type {Segment} */ (this.#segments.pop());
      for (const piece of pieces) this.#segments.at(-1)?.pieces.push(piece);
      this.#latestCut = { tick: -Infinity, timeMs: -Infinity };
    }
  }

  /** @param {number} tickMs */
  contents(tickMs) {
    const [first] = this.#segments;
    if (!first) return [];
    const pieces = [...first.world, ...this.#segments.flatMap((segment) => segment.pieces)];
    if (first.world.length === 0) return pieces;
    const next = this.#segments.find((segment) => segment.timeMs >= first.timeMs + this.#leadInMs);
    const ticksPerMs = next ? (next.tick - first.tick) / (next.timeMs - first.timeMs) : 1 / tickMs;
    return mended(pieces, first.tick + this.#leadInMs * ticksPerMs);
  }
}

/**
 * Leaves out the attacks that would have no past, and introduces the bodies that went before the first frame.
 * @type {(pieces: Piece[], firstAttackTick: number) => Piece[]}
 */
function mended(pieces, firstAttackTick) {
  const spawned = new Set();
  /** @param {string} text */
  const mend = (text) => {
    if (!attackOrSpawn.test(text)) return text;
    const record = JSON.parse(text);
    if (record.type === "spawn") return spawned.add(record.id), text;
    if (record.tick < firstAttackTick) return "";
    const unknown = idsNamedBy(record).filter((id) => !spawned.has(id) && spawned.add(id));
    return unknown.map((id) => introduction(id, record.tick)).join("") + line(record);
  };
  return pieces.map((piece) => (typeof piece === "string" ? piece.split(/(?<=\n)/).map(mend).join("") : piece));
}
