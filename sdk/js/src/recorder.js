// The calls that every recorder has. A bad argument is a warning, and loses only its own record.
/** @import { Fields } from "./internal.js" */
/** @import * as api from "./api.js" */
/** @import { Log } from "./log.js" */
/** @import { Seen } from "./socket.js" */
/** @import { Tracker } from "./tracker.js" */
/** @import { FieldLog } from "./field-log.js" */
import { boolean, callback, count, fields, key, number, refuse, shortText, string, tickNumber } from "./checks.js";
import { line, loggable } from "./json.js";
import { correctionFields, drawItems, fieldValues, overrideFields, stepFields } from "./records.js";
import { fireFields, hitFields, idsNamedBy, shotFields } from "./shot.js";
import { watchSocket } from "./socket.js";

/**
 * How one kind of recorder names bodies, and when it can write.
 * @typedef {object} Source
 * @property {(name: string, body: unknown) => api.Key} idOf Checks a caller's body.
 * @property {(name: string, body: unknown) => object} bodyOf The same, and gives the adapter's object.
 * @property {(work: () => void) => void} whenStarted Runs the work once the log has a tick.
 */

/** For a socket whose other end has no name yet. */
const mostUnnamedMessages = 100;

/**
 * Writes the frame of the log's tick.
 * @param {Log} log
 * @param {Tracker} tracker
 * @param {FieldLog} fieldLog
 * @param {(timeMs: number | undefined) => number} stepMs How long it is since the last.
 */
export function writeFrame(log, tracker, fieldLog, stepMs) {
  log.frame(
    (timeMs, followsGap) => {
      const ms = stepMs(timeMs);
      tracker.frame(followsGap ? NaN : ms, timeMs);
      fieldLog.afterFrame(followsGap);
    },
    (timeMs) => [...tracker.restated(timeMs), fieldLog.restated()],
  );
}

export class Recorder {
  #log;
  #tracker;
  #fields;
  #source;
  #shots = 0;
  #confirmed = -1;

  /**
   * @param {Log} log
   * @param {Tracker} tracker
   * @param {FieldLog} fieldLog
   * @param {Source} source
   */
  constructor(log, tracker, fieldLog, source) {
    this.#log = log;
    this.#tracker = tracker;
    this.#fields = fieldLog;
    this.#source = source;
  }

  get tick() {
    return this.#log.tick;
  }

  /** @param {unknown} body */
  teleport(body) {
    this.#log.note("teleport", () => this.#tracker.teleport(this.#source.bodyOf("what teleports", body)));
  }

  /** @type {api.Recorder["input"]} */
  input(action, of) {
    // A second argument may also be the index that `forEach` gives.
    if (Object(of) !== of) return this.#log.note("input", () => this.#add("input", { actions: [loggable(action)] }));
    this.#addOfMatch("input", () => ({
      ...fields("input", of, { player: key }, { predicted: boolean }),
      actions: [loggable(action)],
    }));
  }

  /** @param {string} text */
  mark(text) {
    this.#log.note("mark", () => this.#add("mark", { text: string("its text", text) }));
  }

  /** @type {api.Recorder["value"]} */
  value(name, value) {
    this.#log.note("value", () => {
      const [text, amount] = [string("its name", name), number("its value", value)];
      this.#source.whenStarted(() => this.#fields.plot(text, amount));
    });
  }

  /** @param {unknown} shot */
  shot(shot) {
    const earlier = this.#shots;
    this.#log.note("shot", () => {
      if (this.#log.isInGap) return;
      const checked = shotFields(shot, this.#source.idOf, this.#log.header.version === 2);
      this.#add("shot", { id: this.#shots + 1, ...checked, now_ms: checked.now_ms ?? this.#log.now() });
      ++this.#shots;
    });
    return this.#shots > earlier ? this.#shots : undefined;
  }

  /** @param {unknown} fire */
  fire(fire) {
    this.#addOfMatch("fire", () => this.#timed(fireFields(fire, this.#source.idOf)));
  }

  /** @param {unknown} hit */
  hit(hit) {
    this.#addOfMatch("hit", () => this.#timed(hitFields(hit, this.#source.idOf)));
  }

  /** @type {api.Recorder["send"]} */
  send(message) {
    this.#message("send", "to", message);
  }

  /** @type {api.Recorder["receive"]} */
  receive(message) {
    this.#message("receive", "from", message);
  }

  /** @type {api.Recorder["socket"]} */
  socket(socket, peer, kindOf) {
    this.#noteOfMatch("socket", () => {
      const { send, addEventListener, prependListener } = Object(socket);
      if (typeof send !== "function" || !(addEventListener ?? prependListener)) refuse("it", "a WebSocket", socket);
      if (typeof peer !== "function") shortText("its peer", peer);
      if (kindOf !== undefined) callback("its kind", kindOf);
      /** @type {[boolean, api.Message][]} */
      const unnamed = [];
      /** @param {Seen} seen */
      const report = ({ isSent, content, ...message }) => {
        unnamed.push([isSent, { kind: kindOf?.(content()) ?? "message", ...message }]);
        const name = typeof peer === "function" ? peer() : peer;
        if (name == null || name === "") return void unnamed.splice(0, unnamed.length - mostUnnamedMessages);
        for (const [sent, each] of unnamed.splice(0)) {
          if (sent) this.send({ to: name, ...each });
          else this.receive({ from: name, ...each });
        }
      };
      watchSocket(
        socket,
        () => this.#log.now(),
        (work) => this.#log.note("socket's message", work),
        report,
      );
    });
    return socket;
  }

  /** @param {[set: unknown] | [body: unknown, set: unknown]} args */
  fields(...args) {
    this.#noteOfMatch("fields record", () => {
      if (args.length > 1) this.#source.idOf("its owner", args[0]);
      const body = args.length > 1 ? this.#source.bodyOf("its owner", args[0]) : undefined;
      const set = fieldValues("fields", args.at(-1));
      this.#source.whenStarted(() => this.#fields.set(body, set));
    });
  }

  /** @type {api.Recorder["draw"]} */
  draw(layer, items, ticks) {
    this.#addOfMatch("draw", () => ({
      layer: string("its layer", layer),
      ticks: ticks === undefined ? undefined : count("its ticks", ticks),
      items: drawItems("items", items),
    }));
  }

  /** @param {unknown} step */
  step(step) {
    this.#addOfMatch("step", () => stepFields(step, this.#source.idOf));
  }

  /** @param {unknown} correction */
  correct(correction) {
    this.#addOfMatch("correct", () => correctionFields(correction, this.#source.idOf));
  }

  /** @param {unknown} change */
  override(change) {
    this.#addOfMatch("override", () => overrideFields(change, this.#source.idOf));
  }

  /** @param {number} tick */
  confirm(tick) {
    this.#noteOfMatch("confirm", () => {
      if (tickNumber("its tick", tick) === this.#confirmed || this.#log.isInGap) return;
      this.#confirmed = tick;
      this.#source.whenStarted(() => this.#log.write(line({ type: "confirm", tick })));
    });
  }

  /** @type {api.Recorder["hash"]} */
  hash(hash) {
    this.#noteOfMatch("hash", () => {
      if (!["string", "number", "bigint"].includes(typeof hash)) refuse("it", "text or a number", hash);
      this.#add("frame", { hash: String(hash) });
    });
  }

  /** @type {api.Recorder["save"]} */
  save(file) {
    return this.#log.save(file);
  }

  /** @type {(type: string, otherEnd: string, message: unknown) => void} */
  #message(type, otherEnd, message) {
    const name = { [otherEnd]: shortText, kind: shortText, key };
    if (!this.#log.header.peer && this.#log.header.version === 2)
      this.#log.warn(
        "no peer",
        "this log has messages but no name, so it is taken for a server's; give the peer option",
      );
    this.#addOfMatch(type, () => this.#timed(fields(type, message, name, { bytes: count, timeMs: number })));
  }

  /** @type {(members: Fields) => Fields} */
  #timed(members) {
    members.time_ms ??= this.#log.now();
    return members;
  }

  /** @type {(type: string, members: Fields) => void} */
  #add(type, members) {
    this.#source.whenStarted(() => {
      if (this.#log.isInGap) return;
      const named = type === "shot" || type === "fire" || type === "hit" ? idsNamedBy({ type, ...members }) : [];
      for (const id of named) {
        if (this.#tracker.bodies.wasSpawned(id)) continue;
        this.#tracker.bodies.introduce(id);
        // A player may join and shoot between two frames.
        if (id === members.shooter) continue;
        const who = `the ${type} at tick ${this.tick} names ${JSON.stringify(id)}`;
        this.#log.warn("unknown body", `${who}, which has been in no frame, so it cannot be judged; record that body`);
      }
      this.#log.add(type, members);
    });
  }

  /** @type {(type: string, members: () => Fields) => void} */
  #addOfMatch(type, members) {
    this.#noteOfMatch(type, () => void (this.#log.isInGap || this.#add(type, members())));
  }

  /** @type {(what: string, work: () => void) => void} */
  #noteOfMatch(what, work) {
    this.#log.note(what, () => {
      this.#log.needVersion2();
      work();
    });
  }
}
