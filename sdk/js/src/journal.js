// How to undo what the recorder has noted of the world. It writes only what changes, so after a rollback it must
// compare with the world as the reader then has it.

/** The format's limit. */
export const mostRollbackTicks = 1000;

export class Journal {
  /** @type {{ tick: number, undo: (() => void)[] }[]} Oldest first. */
  #ticks = [];
  #isOn;

  /** @param {boolean} isOn False for a log that can have no rollback. */
  constructor(isOn) {
    this.#isOn = isOn;
  }

  /** @type {(tick: number, undo: () => void) => void} */
  add(tick, undo) {
    if (!this.#isOn) return;
    const latest = this.#ticks.at(-1);
    if (latest?.tick === tick) return void latest.undo.push(undo);
    this.#ticks.push({ tick, undo: [undo] });
    while (this.#ticks[0].tick < tick - mostRollbackTicks) this.#ticks.shift();
  }

  /** @param {number} tick */
  undoAfter(tick) {
    while ((this.#ticks.at(-1)?.tick ?? tick) > tick)
      for (const undo of this.#ticks.pop()?.undo.reverse() ?? []) undo();
  }
}
