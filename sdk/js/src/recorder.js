// Follows an engine's steps and writes a capture. Nothing that goes wrong here is thrown into the game.
/** @import { Adapter, Fields, Sink } from "./internal.js" */
/** @import * as api from "./api.js" */
import { boolean, count, fields, key, number, refuse, shortText, string } from "./checks.js";
import { FieldLog } from "./field-log.js";
import { CountedIds, GameIds } from "./ids.js";
import { line, loggable } from "./json.js";
import { checkOptions, leastHz, mostHz } from "./options.js";
import { fireFields, shotFields } from "./shot.js";
import { Tracker } from "./tracker.js";

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {number} ms */
const shownMs = (ms) => `${Number(ms.toPrecision(9))} ms`;

export class Recorder {
  #sink;
  #tracker;
  #fields;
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
   * @param {api.Options | api.OptionsWithIds} options
   */
  constructor(adapter, sink, options) {
    const checked = checkOptions(options);
    const { tick_hz, units_per_meter = adapter.unitsPerMeter, y_down = adapter.yDown, policy, peer, body_id } = checked;
    const format = { type: "header", format: "tickscope", version: peer ? 2 : 1, peer };
    this.#header = { ...format, tick_hz, units_per_meter, y_down, policy, recorded_with: adapter.name, ends: true };
    this.#sink = sink;
    this.#clock = options.clock;
    this.#onWarning = options.onWarning ?? ((message) => console.warn(message));
    const warn = this.#warn.bind(this);
    const ids = body_id ? new GameIds(body_id, peer.name, warn) : new CountedIds();
    this.#tracker = new Tracker(adapter, units_per_meter, (text) => (this.#unwritten += text), warn, ids);
    this.#fields = new FieldLog(this.#tracker, (record) => this.#add("fields", record));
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
      const checked = shotFields(shot, this.#body, this.#header.peer !== undefined);
      checked.now_ms ??= this.#now();
      this.#add("shot", { id: ++this.#shots, ...checked });
    });
    return this.#shots > earlier ? this.#shots : undefined;
  }

  /** @param {api.Fire} fire */
  fire(fire) {
    this.#noteOfPeer("fire", () => this.#addTimed("fire", fireFields(fire, this.#body)));
  }

  /** @type {api.Recorder["send"]} */
  send(message) {
    this.#message("send", "to", message);
  }

  /** @type {api.Recorder["receive"]} */
  receive(message) {
    this.#message("receive", "from", message);
  }

  /** @param {[set: api.FieldValues] | [body: object, set: api.FieldValues]} args */
  fields(...args) {
    this.#noteOfPeer("fields record", () => {
      if (args.length === 1) return this.#fields.setOfWorld(args[0]);
      this.#body("its owner", args[0]);
      this.#fields.setOfBody(args[0], args[1]);
    });
  }

  frame() {
    if (this.#closing) return;
    this.#record(() => this.#beforeStep());
    ++this.#tick;
    this.#record(() => this.#writeFrame(1000 / (this.#header.tick_hz ??= 60)));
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
    this.#writeFrame(ms);
  }

  /** @param {number} stepMs */
  #writeFrame(stepMs) {
    this.#tracker.frame(this.#tick, stepMs, this.#frameTime());
    this.#fields.afterFrame();
  }

  /** @type {(name: string, body: any) => api.Key} Checks a caller's body, and gives its id. */
  #body = (name, body) => {
    // A player may join and shoot between two steps.
    if (Object(body) === body && this.id(body) === undefined) this.#tracker.adoptNewBodies(this.#tick);
    return this.id(body) ?? refuse(name, "a body of the recorded world", body);
  };

  /** @type {(type: string, otherEnd: string, message: unknown) => void} */
  #message(type, otherEnd, message) {
    this.#noteOfPeer(type, () => {
      const name = { [otherEnd]: shortText, kind: shortText, key };
      this.#addTimed(type, fields(type, message, name, { bytes: count, timeMs: number }));
    });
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

  /** @type {(type: string, members: Fields) => void} */
  #addTimed(type, members) {
    this.#add(type, { ...members, time_ms: members.time_ms ?? this.#now() });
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

  /** @type {(what: string, work: () => void) => void} The same for a record that only a match's log can hold. */
  #noteOfPeer(what, work) {
    this.#note(what, () => {
      if (!this.#header.peer) throw new TypeError("it needs the peer option");
      work();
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
