// A worker thread that formats and writes large frames, in Node. The game's thread only copies them into a ring of
// shared memory, so this works in a game that never yields to the event loop, and goes on if the game hangs.
/** @import { Piece } from "./internal.js" */
import { Worker } from "node:worker_threads";
import { encodeRows } from "./rows.js";

const ringBytes = 8 << 20;
/** The places of the counters that the threads share. `head` and `tail` are offsets in the ring. */
const slots = { head: 0, tail: 1, isReady: 2, isStopped: 3, errorLength: 4 };
/** An entry starts with its ids per row (0 for text, -1 to go back to the start), and the lengths of its two parts. */
const entryHead = 16;

/**
 * @typedef {object} Shared
 * @property {Int32Array} counters
 * @property {SharedArrayBuffer} ring
 * @property {Uint8Array} error
 * @property {number} descriptor
 * @property {typeof slots} slots
 * @property {number} entryHead
 */

/**
 * The worker's whole program. It is started from source text, since a bundler would leave a file of its own behind.
 * @type {(fs: typeof import("node:fs"), shared: Shared, encode: typeof encodeRows) => void}
 */
function work(fs, { counters, ring, error, descriptor, slots, entryHead }, encode) {
  encode(Float64Array.of(1, 1, 0.5), 1, new Uint8Array());
  Atomics.store(counters, slots.isReady, 1);
  for (let tail = 0; Atomics.load(counters, slots.isStopped) === 0; ) {
    // It looks for work by itself, since waking it would cost the game a system call at every tick.
    Atomics.wait(counters, slots.head, tail, 10);
    try {
      const parts = [];
      for (const head = Atomics.load(counters, slots.head); tail !== head; ) {
        const [idsPerRow, count, textLength] = new Int32Array(ring, tail, 3);
        if (idsPerRow < 0) {
          tail = 0;
          continue;
        }
        const text = new Uint8Array(ring, tail + entryHead + 8 * count, textLength);
        parts.push(idsPerRow === 0 ? text : encode(new Float64Array(ring, tail + entryHead, count), idsPerRow, text));
        tail += entryHead + 8 * (count + Math.ceil(textLength / 8));
      }
      if (parts.length > 0) fs.writeFileSync(descriptor, Buffer.concat(parts));
      Atomics.store(counters, slots.tail, tail);
    } catch (cause) {
      Atomics.store(counters, slots.errorLength, Buffer.from(/** @type {Error} */ (cause).message).copy(error));
      Atomics.store(counters, slots.isStopped, 1);
    }
    Atomics.notify(counters, slots.tail);
  }
}

/** @type {(piece: Piece) => number} */
const mostBytesOf = (piece) =>
  2 * entryHead + (typeof piece === "string" ? 3 * piece.length : 8 * piece.values.length + 3 * piece.names.length);

/** Its methods throw what writing threw. */
export class FileThread {
  #counters = new Int32Array(new SharedArrayBuffer(32));
  #error = new Uint8Array(new SharedArrayBuffer(512));
  #ring = new SharedArrayBuffer(ringBytes);
  #bytes = Buffer.from(this.#ring);
  #words = new Int32Array(this.#ring);
  #numbers = new Float64Array(this.#ring);
  #head = 0;
  /** An uncaught error ends the process too, and the ticks before it are the ones wanted. */
  #onExit = () => this.#waitUntil(() => this.isIdle);

  /** @param {number} descriptor */
  constructor(descriptor) {
    const workerData = { counters: this.#counters, ring: this.#ring, error: this.#error, descriptor, slots, entryHead };
    const source = `(${work})(require("node:fs"), require("node:worker_threads").workerData, ${encodeRows})`;
    // One that cannot start is never ready, and so is never given anything.
    new Worker(source, { eval: true, execArgv: [], workerData }).on("error", () => {}).unref();
    process.on("exit", this.#onExit);
  }

  get isIdle() {
    return Atomics.load(this.#counters, slots.tail) === this.#head;
  }

  /**
   * False if the caller must write them itself. The thread is then idle.
   * @param {Piece[]} pieces
   */
  write(pieces) {
    const size = pieces.reduce((sum, piece) => sum + mostBytesOf(piece), 0);
    const fits = size < ringBytes / 4 && Atomics.load(this.#counters, slots.isReady) === 1;
    this.#waitUntil(() => (fits ? this.#used() < ringBytes / 2 : this.isIdle));
    this.#check();
    if (!fits) return false;
    if (this.#head + size + entryHead > ringBytes) {
      this.#words[this.#head / 4] = -1;
      this.#head = 0;
    }
    for (const piece of pieces) {
      if (typeof piece === "string") this.#put(0, new Float64Array(), piece);
      else this.#put(piece.idsPerRow, piece.values, piece.names);
    }
    Atomics.store(this.#counters, slots.head, this.#head);
    return true;
  }

  stop() {
    process.off("exit", this.#onExit);
    this.#onExit();
    Atomics.store(this.#counters, slots.isStopped, 1);
    this.#check();
  }

  /** @type {(idsPerRow: number, values: Float64Array, text: string) => void} */
  #put(idsPerRow, values, text) {
    const textAt = this.#head + entryHead + values.byteLength;
    const textLength = text === "" ? 0 : this.#bytes.write(text, textAt);
    this.#numbers.set(values, (this.#head + entryHead) / 8);
    this.#words.set([idsPerRow, values.length, textLength], this.#head / 4);
    this.#head = textAt + 8 * Math.ceil(textLength / 8);
  }

  #used() {
    return (this.#head - Atomics.load(this.#counters, slots.tail) + ringBytes) % ringBytes;
  }

  /** @param {() => boolean} isDone */
  #waitUntil(isDone) {
    for (;;) {
      const tail = Atomics.load(this.#counters, slots.tail);
      if (isDone() || Atomics.load(this.#counters, slots.isStopped) === 1) return;
      Atomics.notify(this.#counters, slots.head);
      Atomics.wait(this.#counters, slots.tail, tail, 100);
    }
  }

  #check() {
    const length = Atomics.load(this.#counters, slots.errorLength);
    if (length > 0) throw new Error(Buffer.from(this.#error.subarray(0, length)).toString());
  }
}
