// The example scenes of planck and Matter.js, loaded from their makers' packages. They get no screen, clock or input.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { recordMatter, recordPlanck } from "tickscope";
import ts from "typescript";

/**
 * @typedef {object} Run
 * @property {any} library The scene's own copy of the engine's module.
 * @property {any} world A planck world or a Matter.js engine.
 * @property {() => void} step
 * @property {(file: string) => { close(): Promise<unknown> }} record
 *
 * @typedef {{ name: string, start: () => Run }} Scene
 */

export const stepsPerScene = 600;
const stepMs = 1000 / 60;

const { resolve } = createRequire(import.meta.url);
const planckExamples = path.join(path.dirname(resolve("planck")), "../example");
// 0.10.0 is the last release whose package has the examples. They run on the current engine.
const matterExamples = path.join(path.dirname(resolve("matter-0.10/package.json")), "examples");

/** @type {Record<string, string>} Why each of these is left out. */
export const skipped = {
  "planck-ConvexHull": "draws geometry and has no bodies",
  "planck-Debug": "an empty template",
  "planck-DistanceTest": "shows a distance query and simulates nothing",
  "planck-DynamicTreeTest": "draws geometry and has no bodies",
  "planck-PolyCollision": "shows a collision query and simulates nothing",
  "planck-ShapeCast": "shows a shape cast and simulates nothing",
  "planck-TimeOfImpact": "shows a time of impact query and simulates nothing",
  "matter-concave": "needs the poly-decomp plugin",
  "matter-engine": "makes the demo's engine and is not a scene",
  "matter-raycasting": "needs the poly-decomp plugin",
  "matter-svg": "needs SVG and the network",
  "matter-terrain": "needs SVG and the network",
};

const ignore = () => {};

/** The globals that one scene and its engine see in place of the real ones, and `advance` to move their clock on. */
function sandbox() {
  let [seed, nowMs, readings] = [1, 0, 0];
  /** @type {{ dueMs: number, call: () => void }[]} */
  let timers = [];
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  // Breakout makes keys of the time, so no two readings are the same.
  const now = () => nowMs + ++readings * 1e-9;
  const globals = {
    Math: Object.assign(Object.create(Math), { random }),
    Date: Object.assign(class {}, { now }),
    performance: { now },
    console: { log: ignore, info: ignore, warn: ignore },
    /** @type {(call: () => void, delayMs?: number) => void} */
    setTimeout: (call, delayMs = 0) => void timers.push({ dueMs: nowMs + delayMs, call }),
  };
  function advance() {
    nowMs += stepMs;
    const due = timers.filter(({ dueMs }) => dueMs <= nowMs);
    timers = timers.filter(({ dueMs }) => dueMs > nowMs);
    for (const { call } of due) call();
    return nowMs;
  }
  return { globals, advance };
}

/**
 * Runs a CommonJS module and returns its exports. Each scene loads its engine anew, because scenes change settings.
 * @type {(source: string, globals: object) => any}
 */
function evaluate(source, globals) {
  const module = { exports: {} };
  const names = { ...globals, module, exports: module.exports };
  new Function(...Object.keys(names), source)(...Object.values(names));
  return module.exports;
}

/** @param {string} file */
const read = (file) => fs.readFileSync(file, "utf8");

/** @type {(file: string) => Run} */
function startPlanck(file) {
  const { globals, advance } = sandbox();
  const planck = evaluate(read(resolve("planck")), globals);
  const drawing = ["drawAABB", "drawCircle", "drawPoint", "drawPolygon", "drawSegment", "drawString"];
  /** @type {any} */
  const testbed = {
    ...Object.fromEntries([...drawing, "color", "info", "status", "step"].map((name) => [name, ignore])),
    activeKeys: {},
    hz: 60,
    start: (/** @type {object} */ world) => void (testbed.world = world),
  };
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2020 };
  const { outputText } = ts.transpileModule(read(file), { compilerOptions });
  evaluate(outputText, { ...globals, require: () => ({ ...planck, Testbed: { mount: () => testbed } }) });
  const { world } = testbed;
  return {
    library: planck,
    world,
    step() {
      testbed.step(stepMs, advance());
      world.step(1 / 60);
    },
    record: (to) => recordPlanck(world, to),
  };
}

/** @type {(file: string) => Run} */
function startMatter(file) {
  const { globals } = sandbox();
  const Matter = evaluate(read(resolve("matter-js")), globals);
  Matter.Common._seed = 0;
  Matter.Common.shadeColor = ignore;
  const engine = Matter.Engine.create();
  // The examples expect the demo page's room: 800 by 600 px, with walls that are centred 5 px outside it.
  const wall = (/** @type {number[]} */ box) => Matter.Bodies.rectangle(...box, { isStatic: true });
  const room = [[400, -5, 810.5, 50.5], [400, 605, 810.5, 50.5], [805, 300, 50.5, 610.5], [-5, 300, 50.5, 610.5]];
  Matter.Composite.add(engine.world, room.map(wall));
  engine.world.bounds = { min: {}, max: {} };

  const Example = {};
  // The first file declares an `Example` of its own and exports it. The others add to a global one.
  const exported = evaluate(read(file), { ...globals, Matter, Example, require: () => Matter });
  const [build] = Object.values({ ...Example, ...exported });
  build({
    engine,
    sceneEvents: [],
    render: { options: { width: 800, height: 600 } },
    mouseConstraint: { mouse: { button: -1 }, collisionFilter: {} },
  });
  return {
    library: Matter,
    world: engine,
    step: () => void Matter.Engine.update(engine, stepMs),
    record: (to) => recordMatter(engine, to),
  };
}

/** @type {(engine: string, folder: string, extension: string, start: (file: string) => Run) => Scene[]} */
const scenesIn = (engine, folder, extension, start) =>
  fs
    .readdirSync(folder)
    .filter((file) => file.endsWith(extension))
    .sort()
    .map((file) => ({
      name: `${engine}-${path.basename(file, extension)}`,
      start: () => start(path.join(folder, file)),
    }));

export const scenes = [
  ...scenesIn("planck", planckExamples, ".ts", startPlanck),
  ...scenesIn("matter", matterExamples, ".js", startMatter),
].filter(({ name }) => !(name in skipped));

/** @param {string} folder Gets a file NAME.jsonl for each scene. */
export async function recordScenes(folder) {
  fs.mkdirSync(folder, { recursive: true });
  for (const { name, start } of scenes) {
    const run = start();
    const recorder = run.record(path.join(folder, `${name}.jsonl`));
    for (let i = 0; i < stepsPerScene; ++i) run.step();
    await recorder.close();
  }
}
