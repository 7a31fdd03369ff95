import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { assertAddedLines, assertPoses, play, withoutTickscope } from "./examples.js";
import { scratch, tickscope, written } from "./support.js";

const faulty = play("nengi", []);
const fixed = play("nengi", ["--fixed"]);
const causesIn = (folder) => new Set(tickscope("shots", folder).map((shot) => shot.cause));
const verdictOn = (folder) => tickscope("shots", folder, "--verdict")[0];

test("the logs of a nengi match show that its server leaves the interpolation delay out", () => {
  assert.deepEqual(causesIn(faulty.folder), new Set(["none", "rewind_time"]));
  const { faults } = verdictOn(faulty.folder);
  assert.deepEqual(faults.map((fault) => fault.cause), ["rewind_time"]);
  assert.match(faults[0].what, /interpolation delay/);
});

test("the cause is the same if the clients do not log their view time", () => {
  const folder = scratch("");
  fs.mkdirSync(folder);
  for (const name of fs.readdirSync(faulty.folder)) {
    const records = written(path.join(faulty.folder, name));
    const lines = records.map((record) => JSON.stringify({ ...record, view_ms: undefined }));
    fs.writeFileSync(path.join(folder, name), lines.join("\n") + "\n");
  }
  assert.deepEqual(causesIn(folder), new Set(["none", "rewind_time"]));
});

test("without the fault the match is clean, and its hits are the game's own", () => {
  assert.deepEqual(causesIn(fixed.folder), new Set(["none"]));
  assert.equal(verdictOn(fixed.folder).clean, true);
  const shots = tickscope("shots", fixed.folder);
  for (const { id, wounds } of fixed.history.server.at(-1)) {
    assert.ok(wounds > 0);
    assert.equal(shots.filter((shot) => shot.hit === id).length, wounds);
  }
  for (const peer of ["red", "blue"]) assert.deepEqual(tickscope("glitches", fixed.folder, "--peer", peer), []);
});

test("the wrapped sockets give each client's round trip, with nothing lost", () => {
  const clients = tickscope("info", fixed.folder).peers.filter(({ role }) => role === "client");
  assert.deepEqual(clients.map(({ name, rtt_ms, loss }) => [name, rtt_ms, loss]), [["blue", 140, 0], ["red", 80, 0]]);
});

test("the poses read back are the game's own at every tick", () => {
  for (const match of [faulty, fixed]) assertPoses(match, [{ id: "pillar", x: 400, y: 300 }]);
});

test("the game plays the same without Tickscope's lines", () => {
  assert.deepEqual(play("nengi", [], withoutTickscope()).history, faulty.history);
});

test("the guide starts with the added lines, under 20 a side", (t) => {
  assertAddedLines(t, "nengi", ["server.js", "client.js"]);
});
