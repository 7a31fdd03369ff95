// Logs that go back. The recorder writes only what has changed, and must still leave the last pass whole.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import Matter from "matter-js";
import { recordGame, recordMatter } from "tickscope";
import { advance, show, start, summaryIn, summaryOf, walls } from "./plain-game.js";
import { scratch, seeded, tickscope, warnings } from "./support.js";

const truthAt = (tick) => 1 + (tick % 5);

/** Plays 150 ticks. With a seed it guesses inputs wrongly, and goes back over them. */
async function play(file, { seed, givesRestored = true, restore = (saved) => saved, options }) {
  const warned = warnings();
  const rec = recordGame(file, {
    peer: { name: path.basename(file, ".jsonl"), role: "peer" },
    ...warned.options,
    ...options,
  });
  const random = seeded(seed ?? 0);
  const stepped = (state, input) => {
    rec.input(input, { player: "other", predicted: input === 0 });
    const next = advance(state, input);
    show(rec, next);
    rec.hash(next.made);
    return next;
  };
  const states = [start()];
  rec.scenery(walls);
  show(rec, states[0]);
  for (let state = states[0]; state.tick < 150;) {
    if (seed !== undefined && random() < 0.3) {
      let guess = state;
      for (let depth = 1 + Math.floor(random() * 8); depth > 0 && guess.tick < 150; --depth) guess = stepped(guess, 0);
      state = restore(state, guess);
      rec.rollback(state.tick, givesRestored ? state.bodies : undefined);
      if (givesRestored) rec.fields({ score: state.score });
    }
    states.push((state = stepped(state, truthAt(state.tick))));
    rec.confirm(state.tick);
  }
  if (options?.keepSeconds) await rec.save();
  await rec.close();
  assert.deepEqual(warned.list, []);
  return states;
}

for (const seed of [1, 2, 3, 4]) {
  test(`the last pass is whole, whatever was rolled back: seed ${seed}`, async () => {
    const folder = scratch("");
    const states = await play(path.join(folder, "a.jsonl"), {});
    await play(path.join(folder, "b.jsonl"), { seed, givesRestored: seed % 2 === 0 });
    assert.equal(tickscope("desync", folder).same, true);
    assert.equal(tickscope("diff", path.join(folder, "a.jsonl"), path.join(folder, "b.jsonl")).same, true);
    assert.deepEqual(summaryIn(tickscope("state", folder, "--peer", "b", "--tick", 150)), summaryOf(states[150]));
  });

  test(`a flight recording that holds rollbacks is whole: seed ${seed}`, async () => {
    const file = scratch();
    const states = await play(file, { seed, options: { keepSeconds: 0.5, policy: { historyMs: 0, maxRewindMs: 0 } } });
    for (const tick of [120, 135, 150])
      assert.deepEqual(summaryIn(tickscope("state", file, "--tick", tick)), summaryOf(states[tick]));
    assert.ok(tickscope("info", file).first_tick > 60);
  });
}

test("state that a rollback leaves behind is named", async () => {
  const folder = scratch("");
  await play(path.join(folder, "a.jsonl"), {});
  await play(path.join(folder, "b.jsonl"), { seed: 2, restore: (saved, { score }) => ({ ...saved, score }) });
  const { cause, field } = tickscope("desync", folder);
  assert.deepEqual([cause, field], ["not_restored", "score"]);
});

for (const bodyId of [undefined, (body) => body.label]) {
  test(`an engine's peers agree after a rollback, ${bodyId ? "in a world built anew" : "with counted ids"}`, async () => {
    const folder = scratch("");
    for (const name of ["a", "b"]) {
      const engine = Matter.Engine.create({ gravity: { x: 0, y: 0 } });
      const add = (label, x) =>
        Matter.Composite.add(engine.world, Matter.Bodies.rectangle(x, 0, 8, 8, { label })).bodies.at(-1);
      const first = add("first", 0);
      const rec = recordMatter(engine, path.join(folder, `${name}.jsonl`), {
        peer: { name, role: "peer" },
        bodyId,
        firstTick: 100,
      });
      Matter.Engine.update(engine, 10);
      if (name === "b") {
        const guessed = add("guessed", 50);
        Matter.Body.setPosition(first, { x: 4, y: 0 });
        Matter.Engine.update(engine, 10);
        Matter.Composite.remove(engine.world, bodyId ? [guessed, first] : guessed);
        Matter.Body.setPosition(bodyId ? add("first", 0) : first, { x: 0, y: 0 });
        rec.rollback(101);
      }
      add("real", 80);
      for (let i = 0; i < 3; ++i) Matter.Engine.update(engine, 10);
      await rec.close();
    }
    assert.equal(tickscope("desync", folder).same, true);
    const ids = tickscope("state", folder, "--peer", "b", "--tick", 104).bodies.map(({ id }) => id);
    assert.deepEqual(ids, bodyId ? ["first", "real"] : [1, 2]);
    assert.equal(tickscope("diff", path.join(folder, "a.jsonl"), path.join(folder, "b.jsonl")).same, true);
  });
}

test("peers agree on the bodies that bodyId does not name, also after a rollback", async () => {
  const folder = scratch("");
  for (const name of ["a", "b"]) {
    const engine = Matter.Engine.create();
    const add = (x) => Matter.Composite.add(engine.world, Matter.Bodies.rectangle(x, 0, 8, 8, { isStatic: true }));
    add(0);
    const options = { peer: { name, role: "peer" }, bodyId: () => undefined };
    const rec = recordMatter(engine, path.join(folder, `${name}.jsonl`), options);
    Matter.Engine.update(engine, 10);
    if (name === "b") {
      const guessed = add(50).bodies[1];
      Matter.Engine.update(engine, 10);
      Matter.Composite.remove(engine.world, guessed);
      rec.rollback(1);
    }
    add(80);
    Matter.Engine.update(engine, 10);
    await rec.close();
  }
  assert.equal(tickscope("desync", folder).same, true);
  assert.deepEqual(
    tickscope("state", folder, "--peer", "b", "--tick", 2).bodies.map(({ id }) => id),
    ["#1", "#2"],
  );
});
