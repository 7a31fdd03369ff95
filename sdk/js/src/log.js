// One log as it is written: its header, its tick, its gaps and its warnings. No error here is thrown into the game.
/** @import { Adapter, Fields, OpenSink, Piece, Sink } from "./internal.js" */
/** @import { Options } from "./api.js" */
import { number } from "./checks.js";
import { Flight } from "./flight.js";
import { Journal, mostRollbackTicks } from "./journal.js";
import { line } from "./json.js";
import { checkOptions } from "./options.js";
import { kept } from "./rows.js";

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

export class Log {
  /** Of the latest frame. */
  tick;
  /** @type {Fields} */
  header;
  journal;
  /** Whether a rollback has come since the latest frame. What is written of the world then changes nothing. */
  isRestored = false;
  #file;
  #open;
  /** @type {Sink} */
  #sink;
  #flight;
  #clock;
  #onWarning;
  #mostQueuedBytes;
  /** @type {Piece[]} */
  #unwritten = [];
  #isHeaderWritten = false;
  #latestMs = -Infinity;
  /** A rollback may go back to this tick at most. */
  #earliestTick;
  /** @type {number | undefined} The first tick that was left out, while they are. */
  #gapStart;
  /** @type {Set<string>} */
  #warned = new Set();
  /** @type {Error | undefined} */
  #failure;
  /** @type {Promise<Blob | undefined> | undefined} */
  #closing;

  /**
   * @param {Adapter} adapter
   * @param {1 | 2} leastVersion
   * @param {OpenSink} open
   * @param {unknown} file
   * @param {Options} options
   */
  constructor(adapter, leastVersion, open, file, options) {
    const checked = checkOptions(options);
    const { tick_hz, units_per_meter = adapter.unitsPerMeter, y_down = adapter.yDown, policy, peer } = checked;
    const format = { type: "header", format: "tickscope", version: peer ? 2 : leastVersion, peer };
    this.header = { ...format, tick_hz, units_per_meter, y_down, policy, recorded_with: adapter.name, ends: true };
    this.tick = this.#earliestTick = checked.first_tick ?? 0;
    this.journal = new Journal(format.version === 2);
    this.#clock = options.clock;
    this.#onWarning = options.onWarning ?? ((message) => console.warn(message));
    this.#mostQueuedBytes = checked.most_queued_bytes ?? 32 << 20;
    this.#file = file;
    this.#open = open;
    this.#flight = checked.keep_seconds > 0 ? new Flight(checked.keep_seconds, policy) : undefined;
    this.#isHeaderWritten = this.#flight !== undefined;
    this.#sink = this.#flight ?? open(file, this.warn);
    this.#sink.onLeave = () => void this.close(() => {}).catch(() => {});
    this.record(() => this.#sink.write([])); // A bad path is reported now, not at the first step.
  }

  get isClosed() {
    return this.#closing !== undefined;
  }

  get isInGap() {
    return this.#gapStart !== undefined;
  }

  /** Whether a body may spawn or change in the frame that has been written. */
  get takesChanges() {
    return !this.isInGap && !this.isRestored;
  }

  get tickMs() {
    return 1000 / (this.header.tick_hz ?? 60);
  }

  needVersion2() {
    if (this.header.version < 2) throw new TypeError("it needs the peer option");
  }

  now() {
    const clock = this.#clock;
    return clock ? number("the clock's time", clock()) : undefined;
  }

  /** @param {Piece} piece */
  write = (piece) => {
    const last = this.#unwritten.length - 1;
    if (typeof piece === "string" && typeof this.#unwritten[last] === "string") this.#unwritten[last] += piece;
    else this.#unwritten.push(piece);
  };

  /** @type {(type: string, members: Fields) => void} */
  add(type, members) {
    if (!this.isInGap) this.write(line({ type, tick: this.tick, ...members }));
  }

  /**
   * Writes the frame of the present tick, unless that is left out.
   * @param {(timeMs: number | undefined, followsGap: boolean) => void} write
   * @param {(timeMs: number | undefined) => Piece[]} restate Gives the whole world, as if nothing had been written.
   */
  frame(write, restate) {
    const timeMs = this.#frameTime();
    const queued = this.#sink.queuedBytes?.() ?? 0;
    const gapStart = this.#gapStart;
    this.isRestored = false;
    // It waits for real room, so that a slow collector makes a few long gaps and not many short ones.
    if (gapStart !== undefined && (queued > this.#mostQueuedBytes / 2 || this.tick <= gapStart)) return;
    if (gapStart === undefined && queued > this.#mostQueuedBytes) return this.#startGap(timeMs);
    this.#gapStart = undefined;
    this.#earliestTick = Math.max(this.#earliestTick, this.tick - mostRollbackTicks);
    write(timeMs, gapStart !== undefined);
    if (gapStart !== undefined)
      this.add("mark", { text: `Ticks ${gapStart} to ${this.tick - 1} are left out: the collector did not keep up` });
    if (!this.#flight) return;
    this.#flush();
    this.#flight.cut(this.tick, timeMs ?? this.tick * this.tickMs, this.tickMs, () => restate(timeMs));
  }

  /** @param {number} tick The number of the first frame, where that was not known at the start. */
  startAt(tick) {
    this.tick = this.#earliestTick = tick;
  }

  /** @param {number} tick */
  rollback(tick) {
    this.tick = number("its tick", tick, this.#earliestTick, this.tick);
    if (this.isInGap) return;
    this.#flight?.rollback(tick);
    this.journal.undoAfter(tick);
    this.isRestored = true;
    this.add("rollback", {});
  }

  /**
   * Does some work and writes what it added. An error ends the recording.
   * @param {() => void} work
   */
  record(work) {
    if (this.#failure || this.#closing) return;
    try {
      work();
      this.#flush();
    } catch (cause) {
      const message = `recording stopped at tick ${this.tick}: ${messageOf(cause)}`;
      this.#failure = new Error(`tickscope: ${message}`, { cause });
      this.#unwritten = [];
      this.warn("failure", message);
    }
  }

  /**
   * The same for a caller's record, where an error loses only that record.
   * @type {(what: string, work: () => void) => void}
   */
  note(what, work) {
    this.record(() => {
      // A hidden tab makes no frames, but its messages keep coming.
      if (!this.isInGap && (this.#sink.queuedBytes?.() ?? 0) > 2 * this.#mostQueuedBytes) this.#startGap(undefined);
      try {
        work();
      } catch (error) {
        const problem = messageOf(error);
        // The kind is the field at fault, without the value, so that a client cannot flood the log.
        const kind = `${what} ${problem.split(/[ []/, 1)[0]}`;
        this.warn(kind, `the ${what} at tick ${this.tick} is left out: ${problem}`);
      }
    });
  }

  /** @type {(kind: string, message: string) => boolean} Whether it is the first of its kind. */
  warn = (kind, message) => {
    if (this.#warned.has(kind)) return false;
    this.#warned.add(kind);
    this.#onWarning(`tickscope: ${message}`);
    return true;
  };

  /** @param {unknown} file */
  async save(file = this.#file) {
    if (!this.#flight) throw new TypeError("tickscope: only a flight recorder is saved; set the keepSeconds option");
    if (this.#closing) throw new TypeError("tickscope: the recorder is closed; save before you close it");
    if (this.#failure) throw this.#failure;
    const header = line({ ...this.header, tick_hz: this.header.tick_hz ?? 60 });
    const end = line({ type: "end", tick: this.tick });
    const sink = this.#open(file, this.warn);
    try {
      sink.write([header, ...this.#flight.contents(this.tickMs), ...this.#unwritten, end]);
    } catch (error) {
      await sink.close();
      throw error;
    }
    return sink.close();
  }

  /** @param {() => void} finish Writes the last records. */
  close(finish) {
    return (this.#closing ??= this.#close(finish));
  }

  /** @param {() => void} finish */
  async #close(finish) {
    this.record(() => {
      finish();
      this.header.tick_hz ??= 60;
      const tick = Math.max(this.tick, this.#gapStart ?? 0);
      if (tick > (this.#gapStart ?? tick)) this.#writeLost(this.#frameTime());
      this.write(line({ type: "end", tick }));
    });
    try {
      const blob = await this.#sink.close();
      if (!this.#failure) return blob;
    } catch (cause) {
      const { unsent, offset } = Object(cause);
      this.#failure ??= new Error(`tickscope: ${messageOf(cause)}`, { cause });
      if (unsent) Object.assign(this.#failure, { unsent, offset });
    }
    throw this.#failure;
  }

  #flush() {
    if (this.#unwritten.length === 0) return;
    // The header may be waiting for the first step to give it a tick rate.
    if (this.header.tick_hz === undefined) return void (this.#unwritten = this.#unwritten.map(kept));
    const pieces = this.#unwritten;
    this.#unwritten = [];
    this.#sink.write(this.#isHeaderWritten ? pieces : [line(this.header), ...pieces]);
    this.#isHeaderWritten = true;
  }

  /** @param {number | undefined} timeMs */
  #startGap(timeMs) {
    this.#gapStart = this.tick;
    this.#writeLost(timeMs);
    this.warn("gap", `the collector does not keep up, so ticks from ${this.tick} are left out until it does`);
  }

  /** @param {number | undefined} time_ms */
  #writeLost(time_ms) {
    this.write(line({ type: "frame", tick: this.tick, time_ms, lost: true, bodies: [] }));
  }

  #frameTime() {
    const now = this.now();
    if (now === undefined) return undefined;
    if (now < this.#latestMs)
      this.warn("clock", `the clock went back at tick ${this.tick}; frames keep their time until it catches up`);
    return (this.#latestMs = Math.max(this.#latestMs, now));
  }
}
