import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { assertAddedLines, assertPoses, play, withoutTickscope } from "./examples.js";
import { ofType, tickscope, written } from "./support.js";

const faulty = play("netplayjs", []);
const fixed = play("netplayjs", ["--fixed"]);

test("the logs of a netplayjs match show that a rollback does not restore the cooldown", () => {
  const { same, cause, field } = tickscope("desync", faulty.folder);
  assert.deepEqual({ same, cause, field }, { same: false, cause: "not_restored", field: "cooldown" });
});

test("without the fault the peers are in sync, though both guessed wrong and rolled back", () => {
  assert.equal(tickscope("desync", fixed.folder).same, true);
  for (const peer of ["host", "guest"]) {
    const inputs = ofType(written(path.join(fixed.folder, `${peer}.jsonl`)), "input");
    const finals = new Map();
    const keyOf = ({ tick, player }) => `${tick} ${player}`;
    for (const input of inputs) {
      const final = finals.get(keyOf(input));
      if (final) assert.deepEqual(input, final, "a final input changed");
      else if (!input.predicted) finals.set(keyOf(input), input);
    }
    assert.ok(inputs.some((input) => !isDeepStrictEqual(input.actions, (finals.get(keyOf(input)) ?? input).actions)));
  }
});

test("the wrapped data channels give the round trip, with nothing lost", () => {
  const { rtt_ms, loss } = tickscope("info", fixed.folder).peers.find(({ name }) => name === "host");
  assert.deepEqual([rtt_ms, loss], [90, 0]);
});

test("the poses read back are those of each peer's last pass over every tick", () => {
  for (const match of [faulty, fixed]) assertPoses(match);
});

test("the game plays the same without Tickscope's lines", () => {
  assert.deepEqual(play("netplayjs", [], withoutTickscope()).history, faulty.history);
});

test("the guide starts with the added lines, under 20 a peer", (t) => {
  assertAddedLines(t, "netplayjs", ["game.js"]);
});
