// Runs a game at a fixed step, with every action going through one logged queue. Play and replay share it.
/** @import * as api from "./api.js" */
/** @import { InputLog } from "./input-log.js" */
import { callback, notNegative } from "./checks.js";
import { loggable } from "./json.js";

/** After a stall the game slows down, rather than falling ever further behind. */
const mostCatchUpMs = 250;

/** @param {any} game */
export function checkGame(game) {
  for (const name of ["build", "dispatch", "step"]) callback(`tickscope: game.${name}`, game?.[name]);
}

/**
 * @template {api.GameState} State
 * @template Action
 */
export class Driver {
  #game;
  #stepMs;
  #owedMs = 0;
  #isClosed = false;
  /** @type {Action[]} */
  #queued = [];

  /**
   * @param {api.Game<State, Action>} game
   * @param {State} state
   * @param {api.Recorder} recorder
   * @param {number} tickHz
   */
  constructor(game, state, recorder, tickHz) {
    this.#game = game;
    this.#stepMs = 1000 / tickHz;
    this.state = state;
    this.recorder = recorder;
  }

  /** @param {Action} action */
  queue(action) {
    // The game gets the copy too, so that it sees in play exactly what it will see in a replay.
    this.#queued.push(loggable(action));
  }

  step() {
    const { state, recorder } = this;
    const { tick } = recorder;
    // One at a time: if the game throws, the log holds just those that it was given, and the rest stay queued.
    for (let left = this.#queued.length; left > 0; --left) {
      const action = /** @type {Action} */ (this.#queued.shift());
      recorder.input(action);
      this.#game.dispatch(state, action, recorder);
    }
    this.#game.step(state, this.#stepMs, recorder);
    const steps = recorder.tick - tick;
    if (steps !== 1 && !this.#isClosed)
      throw new Error(`tickscope: game.step must step the physics once, but at tick ${tick} it did ${steps} times`);
  }

  /** @param {number} elapsedMs */
  advance(elapsedMs) {
    const limitMs = Math.max(mostCatchUpMs, this.#stepMs);
    this.#owedMs += Math.min(notNegative("tickscope: elapsedMs", elapsedMs), limitMs);
    let steps = 0;
    for (; this.#owedMs >= this.#stepMs - 1e-9; ++steps) {
      this.#owedMs -= this.#stepMs;
      this.step();
    }
    return steps;
  }

  close() {
    this.#isClosed = true;
    return this.recorder.close();
  }
}

/** @type {(driver: api.Driver<unknown, any>, log: InputLog) => void} */
export function replayInputs(driver, { actions, lastTick }) {
  // Inputs at the last tick are those whose step never ended, so they are what repeats a crash.
  for (let tick = 0; tick < lastTick || actions.has(tick); ++tick) {
    for (const action of actions.get(tick) ?? []) driver.queue(action);
    driver.step();
  }
}
