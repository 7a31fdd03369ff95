// Records a game whose physics is its own, from the bodies that it hands over at every tick.
/** @import { OpenSink } from "./internal.js" */
/** @import * as api from "./api.js" */
import { key, tickNumber } from "./checks.js";
import { FieldLog } from "./field-log.js";
import { GameIds } from "./ids.js";
import { Log } from "./log.js";
import { PlainBodies } from "./plain-bodies.js";
import { Recorder, writeFrame } from "./recorder.js";
import { Tracker } from "./tracker.js";

/** Records that come before the first frame wait for its tick, up to this many. */
const mostEarlyRecords = 1000;

/** @type {(name: string, body: any) => api.Key} */
const idOf = (name, body) => (Object(body) === body ? key(`${name}.id`, body.id) : key(name, body));

export class GameRecorder extends Recorder {
  #bodies;
  #log;
  #tracker;
  #fields;
  /** @type {(() => void)[] | undefined} */
  #early = [];
  /** @type {{ tick: number, timeMs?: number } | undefined} */
  #latestFrame;

  /**
   * @param {OpenSink} open
   * @param {unknown} file
   * @param {api.Options} options
   */
  constructor(open, file, options) {
    if ("bodyId" in options) throw new TypeError("tickscope: recordGame takes no bodyId; give each body an id");
    const bodies = new PlainBodies();
    const log = new Log(bodies, 2, open, file, { ...options, tickHz: options.tickHz ?? 60 });
    const tracker = new Tracker(bodies, log, new GameIds((held) => held.id, "", log.warn), false);
    const fieldLog = new FieldLog(log, tracker.bodies);
    super(log, tracker, fieldLog, {
      idOf,
      bodyOf: (name, body) => bodies.held(idOf(name, body)),
      whenStarted: (work) => {
        if (!this.#early) work();
        else if (this.#early.push(work) >= mostEarlyRecords) this.#writeEarly();
      },
    });
    bodies.warn = log.warn;
    this.#bodies = bodies;
    this.#log = log;
    this.#tracker = tracker;
    this.#fields = fieldLog;
  }

  /** @type {api.GameRecorder["scenery"]} */
  scenery(bodies) {
    this.#log.note("scenery", () => this.#bodies.setScenery(bodies));
  }

  /** @type {api.GameRecorder["frame"]} */
  frame(bodies, tick) {
    const log = this.#log;
    let isTaken = false;
    log.note("frame", () => {
      const least = this.#latestFrame ? log.tick + 1 : this.#early ? 0 : log.tick;
      const next = tick === undefined ? Math.max(least, log.tick) : tickNumber("its tick", tick);
      if (next < least)
        throw new TypeError(`its tick must be ${least} or later, not ${next}, unless rollback is called`);
      this.#bodies.setMoving(bodies);
      if (this.#early) log.startAt(next);
      else log.tick = next;
      isTaken = true;
    });
    if (isTaken) log.record(() => this.#writeFrame());
  }

  /** @type {api.GameRecorder["rollback"]} */
  rollback(tick, restored) {
    const log = this.#log;
    log.note("rollback", () => {
      if (!this.#latestFrame) throw new TypeError("no frame has been recorded to go back to");
      if (restored !== undefined) this.#bodies.setMoving(restored);
      log.rollback(tickNumber("its tick", tick));
      this.#latestFrame = { tick };
      if (log.isInGap) return;
      this.#fields.afterRollback();
      this.#tracker.afterRollback(restored !== undefined);
      this.#writeFields();
    });
  }

  close() {
    return this.#log.close(() => this.#writeEarly());
  }

  #writeFrame() {
    const log = this.#log;
    const { tick = log.tick, timeMs: earlierMs } = this.#latestFrame ?? {};
    this.#latestFrame = { tick: log.tick };
    const now = this.#latestFrame;
    writeFrame(log, this.#tracker, this.#fields, (timeMs) => {
      now.timeMs = timeMs;
      // A client's frames come as its screen asks for them, which may be much later than a tick.
      return Math.max((log.tick - tick) * log.tickMs, Number(timeMs) - Number(earlierMs) || 0);
    });
    this.#writeEarly();
    this.#writeFields();
  }

  #writeEarly() {
    const early = this.#early ?? [];
    this.#early = undefined;
    for (const work of early) work();
  }

  #writeFields() {
    for (const { held, set } of this.#bodies.takeFields()) this.#fields.set(held, set);
  }
}
