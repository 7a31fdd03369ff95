// The precision and recall of `tickscope glitches` on the engines' example scenes: node score.js [FOLDER] [--list]
// FOLDER is one that record.js has filled. Without it, the scenes are recorded first.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { recordScenes, scenes } from "./scenes.js";

/**
 * @typedef {{ kind: string, ticks: number[], bodies: number[], why: string, doubtful?: boolean }} Label
 * @typedef {{ kind: string, tick: number, end_tick: number, bodies: number[] }} Glitch
 * @typedef {Glitch & { message: string, followed_by?: Glitch[] }} Finding
 * @typedef {"right" | "repeat" | "wrong" | "doubtful" | "found" | "missed"} Verdict The last two are of labels.
 * @typedef {{ scene: string, kind: string, verdict: Verdict, text: string }} Outcome
 */

const program = process.env.TICKSCOPE ?? fileURLToPath(new URL("../../../../build/tickscope", import.meta.url));
const toleranceTicks = 30;

/** @type {(file: string) => Finding[]} */
function findGlitches(file) {
  const result = spawnSync(program, ["glitches", file, "--json"], { encoding: "utf8", maxBuffer: 1 << 28 });
  if (result.error) throw result.error;
  if (result.status !== 0 && result.status !== 1) throw new Error(`${program} failed on ${file}: ${result.stderr}`);
  return JSON.parse(result.stdout);
}

/** @type {(glitch: Glitch, label: Label) => number} Zero if their ticks overlap. */
const ticksApart = ({ tick, end_tick }, { ticks }) => Math.max(0, ticks[0] - end_tick, tick - ticks[1]);

/** @type {(glitch: Glitch, label: Label) => boolean} */
const matches = (glitch, label) =>
  glitch.kind === label.kind &&
  ticksApart(glitch, label) <= toleranceTicks &&
  glitch.bodies.some((body) => label.bodies.includes(body));

/** @type {(ticks: number[], bodies: number[]) => string} */
const describe = (ticks, bodies) =>
  `ticks ${ticks.join("-")}, bodies ${bodies.slice(0, 6).join(" ")}${bodies.length > 6 ? ` of ${bodies.length}` : ""}`;

/** @type {(scene: string, findings: Finding[], labels: Label[]) => Outcome[]} */
function judge(scene, findings, labels) {
  const sure = labels.filter((label) => !label.doubtful);
  /** @type {Set<Label>} Each label makes only one finding right. */
  const taken = new Set();

  /** @type {(finding: Finding) => Verdict} */
  function verdictOn(finding) {
    const matched = labels.filter((label) => matches(finding, label));
    matched.sort((a, b) => ticksApart(finding, a) - ticksApart(finding, b));
    const free = matched.find((label) => !label.doubtful && !taken.has(label));
    if (free) return taken.add(free), "right";
    if (matched.length === 0) return "wrong";
    return matched[0].doubtful ? "doubtful" : "repeat";
  }

  const told = findings.flatMap((finding) => [finding, ...(finding.followed_by ?? [])]);
  /** @type {(label: Label) => Verdict} */
  const verdictOnLabel = (label) => (told.some((glitch) => matches(glitch, label)) ? "found" : "missed");
  return [
    ...findings.map((finding) => ({
      scene,
      kind: finding.kind,
      verdict: verdictOn(finding),
      text: `${describe([finding.tick, finding.end_tick], finding.bodies)}: ${finding.message}`,
    })),
    ...sure.map((label) => ({
      scene,
      kind: label.kind,
      verdict: verdictOnLabel(label),
      text: `${describe(label.ticks, label.bodies)}: ${label.why}`,
    })),
  ];
}

/** @type {(title: string, cells: (string | number)[]) => void} */
const printRow = (title, cells) => console.log(title.padEnd(18) + cells.map((cell) => `${cell}`.padStart(10)).join(""));

/** @type {(title: string, outcomes: Outcome[]) => void} */
function printScore(title, outcomes) {
  /** @type {(...verdicts: Verdict[]) => number} */
  const count = (...verdicts) => outcomes.filter(({ verdict }) => verdicts.includes(verdict)).length;
  /** @type {(part: number, whole: number) => string} */
  const percent = (part, whole) => (whole ? `${Math.round((100 * part) / whole)}%` : "-");
  const [judged, labels] = [count("right", "repeat", "wrong"), count("found", "missed")];
  const ofFindings = [judged + count("doubtful"), count("doubtful"), count("right", "repeat"), count("repeat")];
  const rates = [percent(count("right"), judged), percent(count("found"), labels)];
  printRow(title, [...ofFindings, labels, count("found"), ...rates]);
}

/** @type {(title: string, outcomes: Outcome[]) => void} */
function printTable(title, outcomes) {
  printRow(title, ["findings", "doubtful", "right", "repeats", "labels", "found", "precision", "recall"]);
  for (const kind of [...new Set(outcomes.map((outcome) => outcome.kind))].sort())
    printScore(`  ${kind}`, outcomes.filter((outcome) => outcome.kind === kind));
  printScore("  all", outcomes);
  console.log();
}

async function recordToScratch() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tickscope-examples-"));
  process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  await recordScenes(folder);
  return folder;
}

const { values, positionals } = parseArgs({ options: { list: { type: "boolean" } }, allowPositionals: true });
const folder = positionals[0] ?? (await recordToScratch());
/** @type {Record<string, Label[]>} */
const labels = JSON.parse(fs.readFileSync(new URL("labels.json", import.meta.url), "utf8")).scenes;
const outcomes = scenes.flatMap(({ name }) => {
  if (!labels[name]) throw new Error(`labels.json has no entry for ${name}`);
  return judge(name, findGlitches(path.join(folder, `${name}.jsonl`)), labels[name]);
});

if (values.list) {
  for (const { scene, kind, verdict, text } of outcomes)
    if (["wrong", "repeat", "missed"].includes(verdict)) console.log(`${verdict} ${scene} ${kind}, ${text}`);
  console.log();
}
for (const engine of ["planck", "matter"]) printTable(engine, outcomes.filter(({ scene }) => scene.startsWith(engine)));
printTable("both engines", outcomes);
console.log("Precision is (right - repeats) / (findings - doubtful). Recall is found / labels.");
