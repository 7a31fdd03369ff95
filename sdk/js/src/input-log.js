// Reads what a replay needs from a `.jsonl` capture.
/** @import { Peer } from "./api.js" */
import { checkOptions } from "./options.js";

/**
 * @typedef {object} InputLog
 * @property {{ tickHz: number, unitsPerMeter: number, yDown: boolean, peer?: Peer }} options
 * @property {Map<number, unknown[]>} actions By tick.
 * @property {number} lastTick
 */

/**
 * Each line, and whether it was ended.
 * @param {AsyncIterable<Uint8Array>} chunks
 * @returns {AsyncIterable<[string, boolean]>}
 */
async function* linesOf(chunks) {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const chunk of chunks) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const text of lines) yield [text, true];
  }
  yield [rest, false];
}

const notACapture = 'this is not a .jsonl capture; "tickscope convert" makes one of a .tickrec';

/** @type {(text: string) => InputLog} */
function startLog(text) {
  const header = text.trimStart().startsWith("{") ? JSON.parse(text) : {};
  if (header.type !== "header" || header.format !== "tickscope") throw new Error(notACapture);
  if (header.version !== 1 && header.version !== 2)
    throw new Error(`it is version ${header.version}, and this package reads versions 1 and 2`);
  const { tick_hz = NaN, units_per_meter = 1, y_down = false } = header;
  const peer = header.version === 2 && header.peer ? { name: header.peer.name, role: header.peer.role } : undefined;
  const options = { tickHz: tick_hz, unitsPerMeter: units_per_meter, yDown: y_down, peer };
  checkOptions(options);
  return { options, actions: new Map(), lastTick: -1 };
}

/** @type {(log: InputLog, record: any) => void} */
function addRecord(log, record) {
  const tick = record?.tick;
  if (!Number.isSafeInteger(tick) || tick < Math.max(log.lastTick, 0))
    throw new Error("a record needs a whole tick, and ticks never go back");
  if (log.lastTick < 0 && tick > 0) throw new Error(`it starts at tick ${tick}; a replay needs the run from tick 0`);
  log.lastTick = tick;
  if (record.type !== "input") return;
  if (!Array.isArray(record.actions)) throw new Error("an input needs a list of actions");
  log.actions.set(tick, (log.actions.get(tick) ?? []).concat(record.actions));
}

/** @type {(chunks: AsyncIterable<Uint8Array>, name: string) => Promise<InputLog>} */
export async function readInputLog(chunks, name) {
  /** @type {InputLog | undefined} */
  let log;
  let number = 0;
  for await (const [text, isEnded] of linesOf(chunks)) {
    ++number;
    if (/^\s*(\/\/|$)/.test(text)) continue;
    try {
      if (log) addRecord(log, JSON.parse(text));
      else log = startLog(text);
    } catch (cause) {
      if (log && !isEnded && cause instanceof SyntaxError) break; // Torn by a crash; the rest is good.
      throw new Error(`tickscope: ${name}:${number}: ${/** @type {Error} */ (cause).message}`, { cause });
    }
  }
  if (!log) throw new Error(`tickscope: ${name} is empty`);
  return log;
}
