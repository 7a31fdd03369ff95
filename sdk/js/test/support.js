// Scratch files, and captures as the tickscope program reads them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const packageFolder = fileURLToPath(new URL("..", import.meta.url));
const program = process.env.TICKSCOPE ?? path.join(packageFolder, "../../build/tickscope");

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
