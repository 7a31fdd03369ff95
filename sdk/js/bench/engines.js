// What a recorder costs the game's thread, for `./dev bench`: node engines.js ENGINE FILE [contacts]
// It prints the seconds that the recorder takes in a tick, and then those of the engine's own step.
import { Log } from "../src/log.js";
import { piles } from "./engines-piles.js";

const [engine, file, withContacts] = process.argv.slice(2);
const [warmingTicks, timedTicks, batch] = [300, 400, 5];

// All that a recorder does around a step passes through here. The difference between a recorded step and a plain one
// would be lost in the noise of either.
let recordingMs = 0;
const { record } = Log.prototype;
/** @param {() => void} work */
Log.prototype.record = function (work) {
  const start = performance.now();
  record.call(this, work);
  recordingMs += performance.now() - start;
};

const pile = await piles[engine](1000);
const recorder = pile.record(file, { contacts: withContacts === "contacts" });

/** @param {number} ticks The means, in ms, so that work which only some ticks do counts too. */
function run(ticks) {
  recordingMs = 0;
  const start = performance.now();
  for (let i = 0; i < ticks; ++i) {
    pile.step();
    if (pile.needsFrame) recorder.frame();
  }
  return [recordingMs / ticks, (performance.now() - start - recordingMs) / ticks];
}

run(warmingTicks);
const batches = Array.from({ length: timedTicks / batch }, () => run(batch)).sort((a, b) => a[0] / a[1] - b[0] / b[1]);
await recorder.close();
console.log(batches[batches.length >> 1].map((ms) => ms / 1000).join(" "));
