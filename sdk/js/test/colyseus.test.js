// The timers are real here, so nothing is asserted that depends on when a message came.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { before, test } from "node:test";
import { botInputs } from "../examples/colyseus/game.js";
import { inChromium } from "./chromium.js";
import { assertAddedLines, assertPoses, prepare, withoutTickscope } from "./examples.js";
import { packageFolder, tickscope } from "./support.js";

const program = process.env.TICKSCOPE ?? `${packageFolder}../../build/tickscope`;

/** Starts a program that prints its URL first. */
async function serve(command, args, cwd) {
  const child = spawn(command, args, { cwd, stdio: ["ignore", "pipe", "inherit"], timeout: 300_000 });
  process.on("exit", () => child.kill());
  const exit = once(child, "exit");
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), exit]);
  assert.match(String(url), /^http:/, `${command} ${args.join(" ")} did not start`);
  return { child, url, exit };
}

async function play(page, flags, root) {
  const { args, cwd, folder, history } = prepare("colyseus", flags, root);
  const collector = await serve(program, ["collect", folder, "--port", "0"]);
  let game;
  try {
    game = await serve(process.execPath, [...args, "--collector", collector.url], cwd);
    await page.goto(game.url);
    assert.deepEqual(await Promise.race([game.exit, page.waitForEvent("pageerror", { timeout: 0 })]), [0, null]);
    return { folder, history: history() };
  } finally {
    game?.child.kill();
    collector.child.kill();
    await collector.exit;
  }
}

let faulty, fixed, bare;
before(() =>
  inChromium(async (page) => {
    faulty = await play(page, []);
    fixed = await play(page, ["--fixed"]);
    bare = await play(page, ["--fixed"], withoutTickscope());
  }),
);

test("the collected logs of a Colyseus match show that its clients replay an input twice", () => {
  const found = new Set(tickscope("corrections", faulty.folder).map(({ peer, cause }) => `${peer} ${cause}`));
  assert.deepEqual(found, new Set(["red replay", "blue replay"]));
});

test("without the fault no correction is wrong", () => {
  assert.deepEqual(tickscope("corrections", fixed.folder), []);
});

test("the collector has each whole log, and the sockets' messages join their clocks", () => {
  const { peers } = tickscope("info", fixed.folder);
  assert.deepEqual(
    peers.map(({ name, complete, offset_from }) => [name, complete, offset_from]),
    [["server", true, "reference"], ["blue", true, "messages"], ["red", true, "messages"]],
  );
});

test("the poses read back are the game's own at every tick, in the browser too", () => {
  for (const match of [faulty, fixed]) assertPoses(match);
});

test("the game plays the same without Tickscope's lines", () => {
  const inputs = botInputs(1).length;
  for (const peer of ["red", "blue"]) {
    // A client draws its own puck after each input. It then waits, for as long as the last takes to be answered.
    const pathOf = ({ history }) => history[peer].slice(0, inputs).flat().filter(({ id }) => id === peer);
    const path = pathOf(bare);
    assert.deepEqual(pathOf(fixed), path);
    for (const { history } of [faulty, fixed, bare]) {
      const pucks = history.server.flat().filter(({ id, seq }) => id === peer && seq > 0);
      assert.equal(pucks.at(-1).seq, path.length);
      for (const { id, seq, x, y } of pucks) assert.deepEqual({ id, x, y }, path[seq - 1]);
    }
  }
});

test("the guide starts with the added lines, under 20 a side", (t) => {
  assertAddedLines(t, "colyseus", ["room.js", "client.js"]);
});
