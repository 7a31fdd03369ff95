// Runs the example games with and without Tickscope's lines, and reads their logs and guides.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { packageFolder, readBack, run, scratch, tickscope } from "./support.js";

const marker = " // +";
const linesOf = (...parts) => fs.readFileSync(path.join(...parts), "utf8").split("\n");

/** A copy of the package's folder in which the examples lack their marked lines, and "tickscope" cannot be found. */
export function withoutTickscope() {
  const root = scratch("");
  fs.cpSync(path.join(packageFolder, "examples"), path.join(root, "examples"), { recursive: true });
  fs.symlinkSync(path.join(packageFolder, "node_modules"), path.join(root, "node_modules"));
  fs.writeFileSync(path.join(root, "package.json"), '{"type":"module"}');
  const names = fs.readdirSync(path.join(root, "examples"), { recursive: true });
  for (const name of names.filter((name) => name.endsWith(".js"))) {
    const kept = linesOf(root, "examples", name).filter((line) => !line.endsWith(marker));
    fs.writeFileSync(path.join(root, "examples", name), kept.join("\n"));
  }
  return root;
}

/** How to start a game in a new folder, where its logs will be, and the game's own states once it has run. */
export function prepare(game, flags, root = packageFolder) {
  const cwd = scratch("");
  fs.mkdirSync(cwd);
  return {
    args: [path.join(root, "examples", game, "run.js"), "--history", "history.json", ...flags],
    cwd,
    folder: path.join(cwd, "match"),
    history: () => JSON.parse(fs.readFileSync(path.join(cwd, "history.json"), "utf8")),
  };
}

export function play(game, flags, root) {
  const { args, cwd, folder, history } = prepare(game, flags, root);
  run(process.execPath, args, { cwd, timeout: 300_000 });
  return { folder, history: history() };
}

/** Each peer's log, as Tickscope reads it, has that peer's own bodies where it had them, in every tick. */
export function assertPoses({ folder, history }, scenery = []) {
  const pose = (id, x, y) => [id, [Math.fround(x), Math.fround(y)]];
  assert.deepEqual(new Set(tickscope("info", folder).peers.map(({ name }) => name)), new Set(Object.keys(history)));
  for (const [peer, states] of Object.entries(history)) {
    const frames = [];
    let bodies = new Map();
    for (const record of readBack(path.join(folder, `${peer}.jsonl`))) {
      if (record.type === "rollback") {
        frames.length = record.tick + 1;
        bodies = new Map(frames[record.tick]);
      }
      if (record.type === "spawn") bodies.set(...pose(record.id, ...(record.position ?? [0, 0])));
      if (record.type === "despawn") bodies.delete(record.id);
      // A second frame of a tick is the state as a rollback restored it.
      if (record.type !== "frame" || frames[record.tick]) continue;
      for (const [id, x, y] of record.bodies) bodies.set(...pose(id, x, y));
      frames[record.tick] = new Map(bodies);
    }
    const own = states.map((state) => new Map([...scenery, ...state].map(({ id, x, y }) => pose(id, x, y))));
    assert.ok(own.length > 1);
    assert.deepEqual(frames, own, peer);
  }
}

/** The guide opens with a block for each of these files, which holds just its marked lines, and comments. */
export function assertAddedLines(t, game, files) {
  const guide = linesOf(packageFolder, `../../docs/guides/record-${game}.md`).join("\n");
  const blocks = [...guide.matchAll(/```\w*\n(.*?)```/gs)].map((match) => match[1].split("\n"));
  const markedIn = (file) => linesOf(packageFolder, "examples", game, file).filter((line) => line.endsWith(marker));
  files.forEach((file, i) => {
    const marked = markedIn(file);
    const added = marked.map((line) => line.slice(0, -marker.length));
    t.diagnostic(`${file}: ${added.length} added lines`);
    assert.ok(added.length < 20);
    for (const line of marked) assert.ok(line.length <= 120, line);
    const pasted = blocks[i].map((line) => line.trim()).filter((line) => line && !line.startsWith("//"));
    assert.deepEqual(pasted, added.map((line) => line.trim()));
  });
  const others = fs.readdirSync(path.join(packageFolder, "examples", game)).filter((file) => !files.includes(file));
  assert.deepEqual(others.flatMap(markedIn), []);
}
