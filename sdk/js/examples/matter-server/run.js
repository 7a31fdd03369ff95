// Plays one match, with a log from each process in one folder: node run.js [--out match] [--shots 200] [--full-rtt]
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const roundTripsMs = [160, 240];
const timeLimitMs = 180_000;
const children = [];
let interrupted = false;
process.on("exit", () => children.forEach((child) => child.kill()));

function start(name, args) {
  const script = fileURLToPath(new URL(name, import.meta.url));
  const options = { stdio: ["ignore", "pipe", "inherit"], timeout: timeLimitMs };
  const child = spawn(process.execPath, [script, ...args], options);
  child.on("exit", (status, signal) => {
    const stopped = signal || child.killed;
    if (interrupted || (status === 0 && !stopped)) return;
    console.error(stopped ? `${name} was stopped; a match may last ${timeLimitMs / 1000} s` : `${name} failed`);
    process.exit(1);
  });
  children.push(child);
  return child;
}

const folder = parseArgs({ options: { out: { type: "string" } }, strict: false }).values.out ?? "match";
if (fs.statSync(folder, { throwIfNoEntry: false })?.isFile()) {
  console.error(`${folder} is a file; --out names the folder for the three logs`);
  process.exit(1);
}

const server = start("server.js", process.argv.slice(2));
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => {
    interrupted = true;
    children.forEach((child) => child.kill());
  });
}
const [port] = await once(createInterface(server.stdout), "line");
for (const rttMs of roundTripsMs) start("bot.js", [port, String(rttMs), folder]);
