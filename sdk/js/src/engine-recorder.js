// Records a physics engine, by following its steps.
/** @import { Adapter, OpenSink } from "./internal.js" */
/** @import * as api from "./api.js" */
import { boolean, fields, refuse, string, team, tickNumber } from "./checks.js";
import { FieldLog } from "./field-log.js";
import { CountedIds, GameIds } from "./ids.js";
import { Log } from "./log.js";
import { leastHz, mostHz } from "./options.js";
import { Recorder, writeFrame } from "./recorder.js";
import { Tracker } from "./tracker.js";

/** @param {number} ms */
const shownMs = (ms) => `${Number(ms.toPrecision(9))} ms`;

/** @type {(value: unknown) => value is object} */
const isObject = (value) => Object(value) === value;

export class EngineRecorder extends Recorder {
  #adapter;
  #log;
  #tracker;
  #fields;
  #unhook;
  /** Until the first step or input, a world that is still being filled belongs in the first frame. */
  #isFilling = true;
  #lacksFrames;
  /** @type {number | undefined} */
  #firstStepMs;

  /**
   * @param {Adapter} adapter
   * @param {OpenSink} open
   * @param {unknown} file
   * @param {api.Options & Partial<api.OptionsWithIds>} options
   */
  constructor(adapter, open, file, options) {
    const log = new Log(adapter, 1, open, file, options);
    const { bodyId, peer, contacts } = options;
    const choose = (/** @type {object} */ body) => bodyId?.(adapter.gameBody?.(body) ?? body);
    // The peers of a rollback game make the same bodies in the same order, and a server and its clients do not.
    const ids =
      bodyId && peer ? new GameIds(choose, peer.role === "peer" ? "" : peer.name, log.warn) : new CountedIds();
    const tracker = new Tracker(adapter, log, ids, contacts ?? true);
    const fieldLog = new FieldLog(log, tracker.bodies);
    super(log, tracker, fieldLog, {
      idOf(name, body) {
        // A player may join and shoot between two steps.
        if (isObject(body) && tracker.idOf(body) === undefined) tracker.adoptNewBodies(false);
        return (isObject(body) ? tracker.idOf(body) : undefined) ?? refuse(name, "a body of the recorded world", body);
      },
      bodyOf: (name, body) => (isObject(body) ? adapter.owner(body) : refuse(name, "a body", body)),
      whenStarted: (work) => work(),
    });
    this.#adapter = adapter;
    this.#lacksFrames = adapter.needsFrames;
    this.#log = log;
    this.#tracker = tracker;
    this.#fields = fieldLog;
    log.record(() => this.#writeFrame(0));
    this.#unhook = adapter.hook({
      before: () => log.record(() => this.#beforeStep()),
      gameStarts: () => log.record(() => tracker.teleports.gameStarts()),
      gameStops: () => log.record(() => tracker.teleports.gameStops()),
      after: (ms) => {
        log.record(() => tracker.beforeFrame("step"));
        ++log.tick;
        log.record(() => this.#afterStep(ms));
      },
    });
  }

  /** @param {object} body */
  id(body) {
    return isObject(body) ? this.#tracker.idOf(body) : undefined;
  }

  /** @type {api.Recorder["describe"]} */
  describe(thing, description) {
    this.#log.note("description", () => {
      if (!isObject(thing)) refuse("what is described", "a body, a part or a fixture", thing);
      const optional = { name: string, team, rewind: boolean, part: string };
      this.#tracker.describe(thing, fields("description", description, {}, optional));
    });
  }

  /** @type {api.Recorder["input"]} */
  input(action, of) {
    this.#isFilling = false;
    super.input(action, of);
  }

  frame() {
    const log = this.#log;
    if (log.isClosed) return;
    this.#lacksFrames = false;
    log.record(() => {
      this.#stopFilling();
      this.#tracker.beforeFrame("call");
    });
    ++log.tick;
    log.record(() => this.#writeFrame(1000 / (log.header.tick_hz ??= 60)));
  }

  /** @type {api.Recorder["rollback"]} */
  rollback(tick, world) {
    this.#log.note("rollback", () => {
      this.#log.needVersion2();
      if (world !== undefined) {
        if (!this.#adapter.follow) throw new TypeError(`a recorder of ${this.#adapter.name} takes no other world`);
        this.#adapter.follow(world);
      }
      if (tickNumber("its tick", tick) > this.tick && this.#adapter.follow) {
        const reason = "if restoring makes a new world, give that to rollback";
        throw new TypeError(`its tick is ${tick}, but no step of the recorded world has reached that; ${reason}`);
      }
      this.#tracker.teleports.writeWaiting();
      this.#log.rollback(tick);
      if (this.#log.isInGap) return;
      this.#fields.afterRollback();
      this.#tracker.afterRollback(true);
    });
  }

  /** @type {api.Recorder["save"]} */
  save(file) {
    this.#log.record(() => this.#tracker.teleports.writeWaiting());
    return super.save(file);
  }

  close() {
    if (!this.#log.isClosed) this.#unhook();
    return this.#log.close(() => {
      this.#tracker.teleports.writeWaiting();
      if (this.#isFilling) this.#tracker.adoptNewBodies(true);
      if (this.#lacksFrames) this.#log.warn("no frames", "no step was recorded; call frame() after each");
    });
  }

  #stopFilling() {
    if (this.#isFilling) this.#tracker.adoptNewBodies(true);
    this.#isFilling = false;
  }

  #beforeStep() {
    this.#stopFilling();
    this.#tracker.beforeStep();
  }

  /** @param {number} ms */
  #afterStep(ms) {
    const log = this.#log;
    if (this.#firstStepMs === undefined) {
      const hz = Number((1000 / ms).toPrecision(9));
      // An engine that keeps its step as a 32-bit float gives 59.9999969 for 60.
      const whole = Math.round(hz);
      log.header.tick_hz ??= hz >= leastHz && hz <= mostHz ? (Math.abs(hz - whole) < 1e-7 * hz ? whole : hz) : 60;
      this.#firstStepMs = ms;
    }
    if (Math.abs(ms - this.#firstStepMs) > 1e-9 * this.#firstStepMs + 1e-6) {
      const change = `${shownMs(this.#firstStepMs)} at first and ${shownMs(ms)} at tick ${log.tick}`;
      const message = `the time step varies (${change}), so this run will not repeat; step by a fixed amount`;
      if (log.warn("step", message)) log.add("mark", { text: `The time step varies: ${change}` });
    }
    this.#writeFrame(ms);
  }

  /** @param {number} stepMs */
  #writeFrame(stepMs) {
    writeFrame(this.#log, this.#tracker, this.#fields, () => stepMs);
  }
}
