// Follows an engine's steps and writes a capture. Nothing that goes wrong here is thrown into the game.
/** @import { Adapter, Fields, Sink } from "./internal.js" */
/** @import * as api from "./api.js" */
import { boolean, fields, number, refuse, string } from "./checks.js";
import { line, loggable } from "./json.js";
import { checkOptions, leastHz, mostHz } from "./options.js";
import { shotFields } from "./shot.js";
import { Tracker } from "./tracker.js";

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {number} ms */
const shownMs = (ms) => `${Number(ms.toPrecision(9))} ms`;

export class Recorder {
  #sink;
  #tracker;
  #unhook;
  #clock;
  #onWarning;
  /** @type {Fields} */
  #header;
  #isHeaderWritten = false;
  #unwritten = "";
  #tick = 0;
  #shots = 0;
  #hasInput = false;
  #latestMs = -Infinity;
  /** @type {number | undefined} */
  #firstStepMs;
  /** @type {Set<string>} */
  #warned = new Set();
  /** @type {Error | undefined} */
  #failure;
  /** @type {Promise<Blob | undefined> | undefined} */
  #closing;

  /**
   * @param {Adapter} adapter
   * @param {Sink} sink
   * @param {api.Options} options
   */
  constructor(adapter, sink, options) {
    const { tick_hz, units_per_meter = adapter.unitsPerMeter, y_down = adapter.yDown, policy } = checkOptions(options);
    const format = { type: "header", format: "tickscope", version: 1 };
    this.#header = { ...format, tick_hz, units_per_meter, y_down, policy, recorded_with: adapter.name, ends: true };
    this.#sink = sink;
    this.#clock = options.clock;
    this.#onWarning = options.onWarning ?? ((message) => console.warn(message));
    this.#tracker = new Tracker(
      adapter,
      units_per_meter,
      (text) => (this.#unwritten += text),
      (kind, message) => this.#warn(kind, message),
    );
    this.#record(() => {
      sink.write(""); // A bad path is reported now, not at the first step.
      this.#tracker.frame(0, 0, this.#frameTime());
    });
    this.#unhook = adapter.hook(
      () => this.#record(() => this.#beforeStep()),
      (ms) => {
        ++this.#tick;
        this.#record(() => this.#afterStep(ms));
      },
    );
  }

  get tick() {
    return this.#tick;
  }

  /** @param {object} body */
  id(body) {
    return Object(body) === body ? this.#tracker.idOf(body) : undefined;
  }

  /** @type {api.Recorder["describe"]} */
  describe(thing, description) {
    this.#note("description", () => {
      if (Object(thing) !== thing) refuse("what is described", "a body, a part or a fixture", thing);
      const checked = fields("description", description, {}, {
        name: string,
        team: (name, team) => (typeof team === "string" ? team : number(name, team)),
        rewind: boolean,
        part: string,
      });
      this.#tracker.describe(thing, checked, this.#tick);
    });
  }

  /** @param {object} body */
  teleport(body) {
    this.#note("teleport", () => {
      this.#tracker.teleport(Object(body) === body ? body : refuse("what teleports", "a body", body));
    });
  }

  /** @param {unknown} action */
  input(action) {
    this.#hasInput = true;
    this.#note("input", () => this.#add("input", { actions: [loggable(action)] }));
  }

  /** @param {string} text */
  mark(text) {
    this.#note("mark", () => this.#add("mark", { text: string("its text", text) }));
  }

  /** @type {api.Recorder["value"]} */
  value(name, value) {
    this.#note("value", () => this.#add("value", { name: string("its name", name), value: number("its value", value) }));
  }

  /** @param {api.Shot} shot */
  shot(shot) {
    const earlier = this.#shots;
    this.#note("shot", () => {
      const checked = shotFields(shot, (body) => {
        // A player may join and shoot between two steps.
        if (Object(body) === body && this.id(body) === undefined) this.#tracker.adoptNewBodies(this.#tick);
        return this.id(body);
      });
      checked.now_ms ??= this.#now();
      this.#add("shot", { id: ++this.#shots, ...checked });
    });
    return this.#shots > earlier ? this.#shots : undefined;
  }

  close() {
    return (this.#closing ??= this.#finish());
  }

  async #finish() {
    this.#unhook();
    this.#record(() => {
      if (this.#tick === 0) this.#beforeStep();
      this.#header.tick_hz ??= 60;
      this.#add("end", {});
    });
    const blob = this.#sink.close();
    if (this.#failure) throw this.#failure;
    return blob;
  }

  #beforeStep() {
    // A world that is filled after recording starts still belongs in frame 0, unless it is inputs that fill it.
    if (this.#tick === 0 && !this.#hasInput) {
      this.#tracker.adoptNewBodies(0);
      this.#tracker.addJoints(0);
    }
    this.#tracker.beforeStep();
  }

  /** @param {number} ms */
  #afterStep(ms) {
    const hz = Number((1000 / ms).toPrecision(9));
    this.#header.tick_hz ??= hz >= leastHz && hz <= mostHz ? hz : 60;
    this.#firstStepMs ??= ms;
    if (Math.abs(ms - this.#firstStepMs) > 1e-9 * this.#firstStepMs) {
      const change = `${shownMs(this.#firstStepMs)} at first and ${shownMs(ms)} at tick ${this.#tick}`;
      const message = `the time step varies (${change}), so this run will not repeat; step by a fixed amount`;
      if (this.#warn("step", message)) this.#add("mark", { text: `The time step varies: ${change}` });
    }
    this.#tracker.frame(this.#tick, ms, this.#frameTime());
  }

  #now() {
    const clock = this.#clock;
    return clock ? number("the clock's time", clock()) : undefined;
  }

  #frameTime() {
    const now = this.#now();
    if (now === undefined) return undefined;
    if (now < this.#latestMs)
      this.#warn("clock", `the clock went back at tick ${this.#tick}; frames keep their time until it catches up`);
    return (this.#latestMs = Math.max(this.#latestMs, now));
  }

  /** @type {(type: string, members: Fields) => void} */
  #add(type, members) {
    this.#unwritten += line({ type, tick: this.#tick, ...members });
  }

  /**
   * Does some work and writes what it added. An error ends the recording.
   * @param {() => void} work
   */
  #record(work) {
    if (this.#failure || this.#closing) return;
    try {
      work();
      // The header may be waiting for the first step to give it a tick rate.
      if (this.#header.tick_hz === undefined || this.#unwritten === "") return;
      this.#sink.write((this.#isHeaderWritten ? "" : line(this.#header)) + this.#unwritten);
      this.#isHeaderWritten = true;
    } catch (cause) {
      const message = `recording stopped at tick ${this.#tick}: ${messageOf(cause)}`;
      this.#failure = new Error(`tickscope: ${message}`, { cause });
      this.#warn("failure", message);
    }
    this.#unwritten = "";
  }

  /**
   * The same for a caller's record, where an error loses only that record.
   * @type {(what: string, work: () => void) => void}
   */
  #note(what, work) {
    this.#record(() => {
      try {
        work();
      } catch (error) {
        const problem = messageOf(error);
        // The kind is the field at fault, without the value, so that a client cannot flood the log.
        const kind = `${what} ${problem.split(/[ []/, 1)[0]}`;
        this.#warn(kind, `the ${what} at tick ${this.#tick} is left out: ${problem}`);
      }
    });
  }

  /** @type {(kind: string, message: string) => boolean} Whether it is the first of its kind. */
  #warn(kind, message) {
    if (this.#warned.has(kind)) return false;
    this.#warned.add(kind);
    this.#onWarning(`tickscope: ${message}`);
    return true;
  }
}
