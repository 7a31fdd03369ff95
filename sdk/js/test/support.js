// Scratch files, and captures as the tickscope program reads them.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { fileURLToPath } from "node:url";

export const packageFolder = fileURLToPath(new URL("..", import.meta.url));
export const program = process.env.TICKSCOPE ?? path.join(packageFolder, "../../build/tickscope");

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tickscope-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
let files = 0;

export const scratch = (extension = ".jsonl") => path.join(folder, `${++files}${extension}`);

/** Runs a program that must succeed, and returns what it printed. */
export function run(command, args, { statuses = [0], ...options } = {}) {
  const result = spawnSync(command, args, { encoding: "utf8", maxBuffer: 1 << 28, ...options });
  assert.ifError(result.error);
  assert.ok(statuses.includes(result.status), `${command} ${args.join(" ")}:\n${result.stdout}${result.stderr}`);
  return result.stdout;
}

export const tickscope = (...args) => JSON.parse(run(program, [...args.map(String), "--json"], { statuses: [0, 1] }));

export const parseLines = (text) => text.trim().split("\n").map((line) => JSON.parse(line));
export const written = (file) => parseLines(fs.readFileSync(file, "utf8"));
export const ofType = (records, type) => records.filter((record) => record.type === type);

/** The records that Tickscope writes after reading the file, so only what it understood. */
export function readBack(file) {
  const [packed, unpacked] = [scratch(".tickrec"), scratch()];
  tickscope("convert", file, packed);
  tickscope("convert", packed, unpacked);
  return written(unpacked);
}

/** Options for a recorder, whose warnings gather in `list`. */
export function warnings() {
  const list = [];
  return { list, options: { onWarning: (message) => list.push(message) } };
}

export function assertNear(actual, expected, tolerance) {
  const [a, b] = [[actual].flat(2), [expected].flat(2)];
  const isNear = a.length === b.length && a.every((value, i) => Math.abs(value - b[i]) <= tolerance);
  assert.ok(isNear, `${JSON.stringify(actual)} is not within ${tolerance} of ${JSON.stringify(expected)}`);
}

/** A seeded source of numbers from 0 up to 1. */
export const seeded = (seed) => () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

/** Each tick's poses as Tickscope reads them, by tick and then by id. Lost ticks are left out. */
export function posesByTick(file) {
  const [ticks, world] = [new Map(), new Map()];
  const floats = (numbers) => numbers.map((number) => Math.fround(number ?? NaN) + 0);
  const records = readBack(file);
  records.forEach(({ type, tick, id, position = [0, 0], angle = 0, bodies = [], lost }) => {
    if (type === "despawn") world.delete(id);
    if (type === "spawn") world.set(id, floats([...position, angle]));
    if (type !== "frame") return;
    for (const [body, x, y, turn = 0] of bodies) world.set(body, floats([x, y, turn]));
    if (!lost) ticks.set(tick, new Map(world));
  });
  return ticks;
}

/** Starts `tickscope collect` on a free port, or on the one given. `stop` takes a signal. */
export async function startCollector(logs, ...flags) {
  const port = flags.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(program, ["collect", logs, ...port, ...flags], { stdio: ["ignore", "pipe", "pipe"] });
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  const ended = once(child, "close");
  const failed = ended.then(() => Promise.reject(new Error(`the collector stopped: ${said}`)));
  const [url] = await Promise.race([once(readline.createInterface(child.stdout), "line"), failed]);
  return { url, stop: (signal) => (child.kill(signal), ended.then(() => said)) };
}

export async function until(isDone) {
  for (const deadline = Date.now() + 120_000; !isDone(); await new Promise((resolve) => setTimeout(resolve, 5)))
    assert.ok(Date.now() < deadline, `waited in vain for ${isDone}`);
}
