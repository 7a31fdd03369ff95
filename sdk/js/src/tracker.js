// Compares the game's world with what the log already holds, and writes the frame that makes up the difference. It
// runs for every body at every tick, so it works on flat arrays, and looks nothing up while the bodies stay the same.
/** @import { Adapter, Fields, Piece } from "./internal.js" */
/** @import { Known } from "./body-table.js" */
/** @import { CountedIds, GameIds } from "./ids.js" */
/** @import { Log } from "./log.js" */
import { BodyTable, noVelocity } from "./body-table.js";
import { JointTable } from "./joint-table.js";
import { RowList } from "./rows.js";
import { Teleports } from "./teleports.js";

const stateLength = 7;
/** In place of a state's flags: the log has no row that this state can be taken from. */
const unwritten = -1;
const unknownState = [NaN, NaN, NaN, NaN, NaN, NaN, unwritten];

/** @type {(rows: RowList, known: Known, at: number) => void} */
function putId(rows, { id, idLine }, at) {
  rows.values[at] = typeof id === "number" ? id : NaN;
  if (typeof id !== "number") rows.names += idLine;
}

/** @type {(rows: RowList, known: Known, states: Float64Array, from: number) => void} The list must have room. */
function putRow(rows, known, states, from) {
  const { values, length } = rows;
  const flags = states[from + 6];
  const count = flags === noVelocity ? 3 : flags > 0 ? 7 : 6;
  values[length] = count;
  putId(rows, known, length + 1);
  for (let k = 0; k < count; ++k) values[length + 2 + k] = states[from + k];
  rows.length = length + 2 + count;
}

/** @type {(a: Float64Array, b: Float64Array, from: number) => boolean} */
function differ(a, b, from) {
  for (let i = from; i < from + stateLength; ++i)
    if (a[i] !== b[i] && !(Number.isNaN(a[i]) && Number.isNaN(b[i]))) return true;
  return false;
}

export class Tracker {
  bodies;
  teleports;
  #joints;
  #adapter;
  #log;
  #ids;
  #hasContacts;
  #rows = new RowList();
  #contactRows = new RowList();
  /** The table's version when the arrays below were made. They have a slot for each body, in the adapter's order. */
  #version = -1;
  /** @type {object[]} */
  #list = [];
  /** @type {Known[]} */
  #known = [];
  #states = new Float64Array();
  #nextStates = new Float64Array();
  #stamps = new Float64Array();
  #nextStamps = new Float64Array();
  /** Squared. Only a longer move is judged as a teleport. */
  #negligibleMoves = new Float64Array();

  /**
   * @param {Adapter} adapter
   * @param {Log} log
   * @param {CountedIds | GameIds} ids
   * @param {boolean} hasContacts
   */
  constructor(adapter, log, ids, hasContacts) {
    this.#adapter = adapter;
    this.#log = log;
    this.#ids = ids;
    this.#hasContacts = hasContacts;
    this.bodies = new BodyTable(adapter, log, ids);
    this.teleports = new Teleports(adapter, log);
    this.#joints = new JointTable(adapter, log, this.bodies, ids.world);
  }

  /** @param {object} thing A body, or a part of one. It may have left the world since. */
  idOf(thing) {
    return this.#ids.given.get(this.#adapter.owner(thing));
  }

  /** @type {(thing: object, description: Fields) => void} */
  describe(thing, description) {
    const known = this.bodies.describe(thing, description);
    if (!known) return;
    if (known.slot >= 0) this.#stamps[known.slot] = NaN;
    if (this.#log.takesChanges)
      this.bodies.redefine(known, this.#stateOf(known.body).slice(0, 3).every(Number.isFinite));
  }

  /** @param {object} body */
  teleport(body) {
    this.teleports.declare(this.#adapter.owner(body));
  }

  /**
   * Adds to the frame that has been written the bodies that were made since.
   * @param {boolean} withJoints
   */
  adoptNewBodies(withJoints) {
    for (const body of [...this.#adapter.bodies()]) {
      if (this.#ids.given.has(body)) continue;
      const forget = this.#ids.undoer(body);
      const id = this.#ids.of(body);
      this.#log.journal.add(this.#log.tick, forget);
      // One that takes over the id of a body in that frame waits for the next, where the other despawns.
      if (this.#log.takesChanges && !this.bodies.byId.has(id)) this.bodies.spawn(body, this.#stateOf(body));
    }
    if (withJoints && this.#log.takesChanges) this.#joints.add();
  }

  beforeStep() {
    const isListed = this.#version === this.bodies.version;
    this.teleports.beforeStep(isListed ? this.#list : [...this.bodies.byBody.keys()]);
  }

  /** @param {"step" | "call"} cause Of an engine's next frame. Call it before the log's tick rises. */
  beforeFrame(cause) {
    this.teleports.beforeFrame(cause, (body) => this.#stateOf(body));
  }

  /** @type {(stepMs: number, timeMs: number | undefined) => void} With a step of NaN, it infers no teleport. */
  frame(stepMs, timeMs) {
    const present = this.#adapter.bodies();
    const isKept = this.#version === this.bodies.version && this.#isListed(present);
    if (isKept) this.#nextStates.set(this.#states);
    else this.#relist(present);
    this.#adapter.states(this.#list, this.#nextStates, isKept);
    this.#adapter.stamps(this.#list, this.#nextStamps);
    if (!isKept) this.#spawnNewBodies();
    this.#redefineChanged();
    this.#findMoves(stepMs / 1000);
    [this.#states, this.#nextStates] = [this.#nextStates, this.#states];
    this.#joints.update();
    this.#framePieces(timeMs, this.#hasContacts).forEach(this.#log.write);
  }

  /** @param {boolean} isReadable Whether the adapter has the world as it was restored, to write as evidence. */
  afterRollback(isReadable) {
    for (const known of this.bodies.byBody.values()) Object.assign(known, { slot: -1, start: unknownState });
    [this.#list, this.#known, this.#version] = [[], [], -1];
    this.teleports.afterRollback(this.bodies.byBody.values());
    if (!isReadable) return;
    const present = [...this.#adapter.bodies()];
    const remaining = new Set(present);
    const states = new Float64Array(present.length * stateLength);
    this.#adapter.states(present, states, false);
    this.#rows.reserve(present.length * (stateLength + 2));
    present.forEach((body, i) => {
      const known = this.bodies.byBody.get(body) ?? this.#replacedBy(body, remaining);
      if (!known) return;
      known.start = states.subarray(i * stateLength, (i + 1) * stateLength);
      putRow(this.#rows, known, states, i * stateLength);
    });
    this.#framePieces(undefined, false).forEach(this.#log.write);
  }

  /** @type {(timeMs: number | undefined) => Piece[]} The latest frame, as a log that began there would have it. */
  restated(timeMs) {
    this.#rows.reserve(this.#list.length * (stateLength + 2));
    this.#known.forEach((known, slot) => putRow(this.#rows, known, this.#states, slot * stateLength));
    return [this.bodies.restated() + this.#joints.restated(), ...this.#framePieces(timeMs, this.#hasContacts)];
  }

  /** @type {(body: object, remaining: Set<object>) => Known | undefined} A rollback may build the world anew. */
  #replacedBy(body, remaining) {
    const id = this.#ids.sharedId(body);
    const known = id === undefined ? undefined : this.bodies.byId.get(id);
    if (!known || remaining.has(known.body)) return undefined;
    this.bodies.rebind(known, body);
    return known;
  }

  /** @param {object} body */
  #stateOf(body) {
    const state = new Float64Array(stateLength);
    this.#adapter.states([body], state, false);
    return state;
  }

  /** @param {readonly object[]} present */
  #isListed(present) {
    const list = this.#list;
    if (present.length !== list.length) return false;
    for (let i = 0; i < list.length; ++i) if (present[i] !== list[i]) return false;
    return true;
  }

  /** @param {readonly object[]} present Despawns those that have gone, and gives each of the rest a slot. */
  #relist(present) {
    const { byBody } = this.bodies;
    const list = [...new Set(present)];
    const [oldStates, oldStamps] = [this.#states, this.#stamps];
    /** @type {(length: number) => Float64Array} */
    const array = (length) => new Float64Array(list.length * length);
    [this.#states, this.#nextStates] = [array(stateLength), array(stateLength)];
    [this.#stamps, this.#nextStamps, this.#negligibleMoves] = [array(1), array(1), array(1)];
    this.#list = list;
    this.#known = new Array(list.length);
    list.forEach((body, slot) => {
      const known = byBody.get(body);
      if (!known) return;
      const [from, to] = [known.slot, slot * stateLength];
      for (let k = 0; k < stateLength; ++k)
        this.#states[to + k] = from < 0 ? known.start[k] : oldStates[from * stateLength + k];
      if (from < 0) this.#states[to + 6] = unwritten;
      this.#stamps[slot] = from < 0 ? NaN : oldStamps[from];
      this.#negligibleMoves[slot] = this.teleports.negligibleMove(known.definition.size);
      this.#known[(known.slot = slot)] = known;
    });
    for (const known of byBody.values()) if (this.#known[known.slot] !== known) this.bodies.despawn(known);
  }

  #spawnNewBodies() {
    this.#list.forEach((body, slot) => {
      if (this.#known[slot]) return;
      const at = slot * stateLength;
      const known = this.bodies.spawn(body, this.#nextStates.slice(at, at + stateLength));
      this.#known[(known.slot = slot)] = known;
      this.#states.set(unknownState, at);
      this.#stamps[slot] = this.#nextStamps[slot];
      this.#negligibleMoves[slot] = this.teleports.negligibleMove(known.definition.size);
      this.teleports.forget(body);
    });
    this.#version = this.bodies.version;
  }

  #redefineChanged() {
    const [stamps, nextStamps, states] = [this.#stamps, this.#nextStamps, this.#nextStates];
    for (let slot = 0; slot < stamps.length; ++slot) {
      if (stamps[slot] === nextStamps[slot]) continue;
      const at = slot * stateLength;
      const hasPose = Number.isFinite(states[at] + states[at + 1] + states[at + 2]);
      this.bodies.redefine(this.#known[slot], hasPose);
      stamps[slot] = hasPose ? nextStamps[slot] : NaN;
      this.#negligibleMoves[slot] = this.teleports.negligibleMove(this.#known[slot].definition.size);
    }
  }

  /** @param {number} seconds Makes a row for each body that has moved, and writes the teleports. */
  #findMoves(seconds) {
    const [rows, known, before, now] = [this.#rows, this.#known, this.#states, this.#nextStates];
    const negligible = this.#negligibleMoves;
    rows.reserve(known.length * (stateLength + 2));
    for (let slot = 0, at = 0; slot < known.length; ++slot, at += stateLength) {
      if (!differ(before, now, at)) continue;
      putRow(rows, known[slot], now, at);
      const moved = (now[at] - before[at]) ** 2 + (now[at + 1] - before[at + 1]) ** 2;
      if (moved > negligible[slot] || this.teleports.gameMove(slot, before, at) > negligible[slot])
        this.teleports.judge(known[slot], before, now, at, seconds);
    }
    this.teleports.write(known);
  }

  /** @type {(timeMs: number | undefined, withContacts: boolean) => Piece[]} Takes the rows that have been made. */
  #framePieces(timeMs, withContacts) {
    const time = timeMs === undefined ? "" : `,"time_ms":${timeMs}`;
    const pieces = [`{"type":"frame","tick":${this.#log.tick}${time},"bodies":[`, this.#rows.take(1)];
    const rows = this.#contactRows;
    if (withContacts) {
      this.#adapter.contacts((bodyA, bodyB, numbers) => {
        const [a, b] = [this.bodies.byBody.get(bodyA), this.bodies.byBody.get(bodyB)];
        if (!a || !b) return;
        const values = rows.reserve(3 + numbers.length);
        values[rows.length++] = numbers.length;
        putId(rows, a, rows.length++);
        putId(rows, b, rows.length++);
        for (const number of numbers) values[rows.length++] = number;
      });
    }
    if (rows.length > 0) pieces.push(`],"contacts":[`, rows.take(2));
    return [...pieces, "]}\n"];
  }
}
