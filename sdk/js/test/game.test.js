// The recorder for a game with no engine, and the calls for each record of a match.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { recordGame } from "tickscope";
import { advance, posesOf, show, start, summaryIn, summaryOf, walls } from "./plain-game.js";
import { ofType, posesByTick, readBack, scratch, tickscope, warnings, written } from "./support.js";

function record(options, file = scratch()) {
  const warned = warnings();
  return { rec: recordGame(file, { ...warned.options, ...options }), file, warned: warned.list };
}

function match() {
  const folder = scratch("");
  const side = (name, role) => record({ peer: { name, role } }, path.join(folder, `${name}.jsonl`)).rec;
  return { folder, server: side("server", "server"), client: side("red", "client") };
}

const ball = (id, x, y, more) => ({ id, x, y, shape: { circle: 0.5 }, ...more });

test("Tickscope has the game's poses and fields at every tick, and the game's objects are untouched", async () => {
  const { rec, file, warned } = record();
  const states = [start()];
  while (states.length < 200) states.push(advance(states.at(-1)));
  const copy = structuredClone(states);
  rec.scenery(walls);
  for (const state of states) show(rec, state);
  await rec.close();

  assert.deepEqual(posesByTick(file), new Map(states.map((state) => [state.tick, posesOf(state)])));
  for (const tick of [50, 199])
    assert.deepEqual(summaryIn(tickscope("state", file, "--tick", tick)), summaryOf(states[tick]));
  assert.deepEqual([states, warned], [copy, []]);
});

test("only what has changed is written, even where the game changes a shape in place", async () => {
  const { rec, file } = record();
  const [mover, sitter] = [ball(1, 0, 0, { fields: { health: 3 } }), ball(2, 5, 0)];
  rec.scenery(walls);
  for (let tick = 0; tick < 6; ++tick) {
    mover.x = Math.min(tick, 2) / 4;
    if (tick === 3) sitter.shape.circle = 0.25;
    if (tick === 4) rec.scenery([{ ...walls[0], y: -40 }]);
    rec.frame(new Set([mover, sitter]).values());
  }
  await rec.close();
  const records = written(file);
  const rows = ofType(records, "frame").map(({ bodies }) => bodies.map(([id]) => id));
  assert.deepEqual(rows, [["floor", 1, 2], [1], [1], [], ["floor"], []]);
  const others = records.filter(({ type, tick }) => tick > 0 && type !== "frame");
  assert.deepEqual(others, [
    { type: "reshape", tick: 3, id: 2, shapes: [{ circle: 0.25 }] },
    { type: "end", tick: 5 },
  ]);
});

test("a jump is a teleport if the game says so, or gives a velocity that cannot explain it", async () => {
  const { rec, file } = record();
  for (let tick = 0; tick < 4; ++tick) {
    if (tick === 2) rec.teleport("told");
    const x = tick < 3 ? tick * 5 : 90;
    rec.frame([ball("bullet", tick * 5, 0), ball("told", tick, 9), ball("fast", x, 20, { vx: 300, vy: 0 })]);
  }
  await rec.close();
  assert.deepEqual(
    ofType(readBack(file), "teleport").map(({ tick, id }) => [tick, id]),
    [
      [2, "told"],
      [3, "fast"],
    ],
  );
});

test("what comes before the first frame has that frame's tick", async () => {
  const { rec, file, warned } = record();
  rec.receive({ from: "server", kind: "welcome", key: 1 });
  rec.fields("red", { health: 3 });
  rec.frame([ball("red", 0, 0)], 5000);
  rec.frame([ball("red", 1, 0)], 5000);
  rec.frame([ball("red", 2, 0)]);
  await rec.close();
  assert.deepEqual(
    written(file)
      .slice(1)
      .map(({ type, tick }) => `${type} ${tick}`),
    ["spawn 5000", "frame 5000", "receive 5000", "fields 5000", "frame 5001", "end 5001"],
  );
  assert.match(warned.join(), /its tick must be 5001 or later, not 5000/);
});

test("a bad body loses only what is bad, with one warning", async () => {
  const { rec, file, warned } = record();
  const bodies = [
    ball(1, 0, 0, { kind: "player" }),
    ball(1, 9, 9),
    ball(undefined, 0, 0),
    ball(3, "4", 0),
    null,
    { id: 4, x: NaN, y: 0, shape: { circle: 1, box: [1, 1] } },
    { id: 5, x: 0, y: 0, shape: { box: [0, 1] } },
  ];
  for (let i = 0; i < 3; ++i) rec.frame(bodies);
  rec.frame({ red: ball(1, 0, 0) });
  await rec.close();
  const expected = [
    /the kind of body 1 is left out: kind must be one of static/,
    /another has the id 1/,
    /its id must be a whole number/,
    /its x must be a number, not "4"/,
    /shape must have exactly one of/,
    /body 5: a shape that has no size/,
    /bodies must be a list/,
  ];
  assert.equal(warned.length, expected.length, warned.join("\n"));
  expected.forEach((pattern, i) => assert.match(warned[i], pattern));
  assert.deepEqual(
    tickscope("state", file, "--tick", 2).bodies.map(({ id }) => id),
    [1, 4, 5],
  );
});

test("an attack may name a body that has been in no frame, and the file still opens", async () => {
  const { rec, file, warned } = record();
  const ray = { origin: [0, 0], direction: [1, 0], range: 9 };
  rec.frame([]);
  rec.shot({ key: 1, shooter: "newcomer", ...ray, server: { hit: null } });
  assert.deepEqual(warned, []);
  rec.shot({ key: 2, shooter: { id: "newcomer" }, ...ray, server: { hit: "wall" } });
  rec.frame([ball("newcomer", 0, 0)]);
  await rec.close();
  assert.match(warned.join(), /names "wall", which has been in no frame/);
  assert.equal(tickscope("shots", file).length, 2);
});

test("capsules and rounded shapes are hit where they are round", async () => {
  const { rec, file, warned } = record();
  const shapes = [
    {
      capsule: [
        [0, -1],
        [0, 1],
      ],
      radius: 0.5,
    },
    { box: [0.5, 2], radius: 0.5, center: [0.25, 0] },
    {
      polygon: [
        { x: 0, y: -1 },
        { x: 1, y: 0 },
        { x: 0, y: 1 },
      ],
      radius: 0.5,
    },
    { box: [0, 2], radius: 0.5 },
  ];
  rec.frame([{ id: "gun", x: 0, y: -9 }, ...shapes.map((shape, id) => ({ id, x: 10, y: id * 10, shape }))]);
  shapes.forEach((_, id) =>
    rec.shot({
      key: id,
      shooter: "gun",
      origin: [0, id * 10 + 1.3],
      direction: [1, 0],
      range: 50,
      server: { hit: id },
    }),
  );
  await rec.close();
  assert.deepEqual(warned, []);
  assert.deepEqual(
    tickscope("shots", file).map(({ distance }) => distance.toFixed(3)),
    Array(4).fill("9.600"),
  );
});

test("swings, piercing rays and projectiles are joined and judged", async () => {
  const { folder, server, client } = match();
  const aim = { shooter: "red", origin: [0, 0], direction: [1, 0] };
  const attacks = [
    { key: 1, ...aim, weapon: "axe", shape: { box: [4, 1], center: [2, 0] } },
    { key: 2, ...aim, weapon: "rail", range: 50, pierce: true },
    { key: 3, ...aim, weapon: "rocket", projectile: "rocket" },
  ];
  for (let tick = 0; tick < 90; ++tick) {
    const rocket = tick >= 10 && tick < 16 ? [{ id: "rocket", x: (tick - 10) / 2, y: 0, shape: { circle: 0.1 } }] : [];
    for (const rec of [server, client])
      rec.frame([ball("red", 0, 0), ball("near", 3, 0), ball("far", 8, 0), ...rocket]);
    server.send({ to: "red", kind: "snapshot", key: tick });
    client.receive({ from: "server", kind: "snapshot", key: tick });
    client.send({ to: "server", kind: "input", key: tick });
    server.receive({ from: "red", kind: "input", key: tick });
    if (tick === 10) {
      attacks.forEach((attack) => client.fire(attack));
      server.shot({ ...attacks[0], server: { hits: ["near"], usedTick: 10 } });
      server.shot({ ...attacks[1], server: { hits: ["near"], usedTick: 10 } });
      server.shot(attacks[2]);
    }
    if (tick === 15) for (const rec of [server, client]) rec.hit({ key: 3, shooter: "red", hit: "near" });
  }
  await Promise.all([server.close(), client.close()]);
  assert.deepEqual(
    tickscope("shots", folder).map(({ weapon, outcome, cause, hits }) => [weapon, outcome, cause, hits]),
    [
      ["axe", "agreed", "none", ["near"]],
      ["rail", "denied", "server_query", ["near"]],
      ["rocket", "agreed", "none", ["near"]],
    ],
  );
});

test("steps, corrections and overrides explain why a player was pulled back", async () => {
  const { folder, server, client } = match();
  let [real, predicted] = [0, 0];
  for (let seq = 1; seq <= 30; ++seq) {
    server.frame([ball("red", real, 0)]);
    client.frame([ball("red", predicted, 0)]);
    client.step({ body: "red", seq, input: { right: true }, dtMs: 16, state: { x: ++predicted, y: 0 } });
    if (seq === 10) server.override({ body: "red", state: { x: (real -= 4), y: 0 }, why: "knockback" });
    const dtMs = seq === 20 ? 32 : 16;
    server.step({ body: "red", seq, input: { right: true }, dtMs, state: { x: (real += dtMs / 16), y: 0 } });
    if (seq % 3 === 0) client.correct({ body: "red", seq, state: { x: (predicted = real), y: 0 } });
  }
  await Promise.all([server.close(), client.close()]);
  const rows = tickscope("corrections", folder);
  assert.deepEqual(
    rows.map(({ seq, cause }) => [seq, cause]),
    [
      [10, "override"],
      [20, "step_length"],
    ],
  );
  assert.match(rows[0].explanation, /knockback/);
});

test("a drawing is kept, and a bad call of each kind is one warning", async () => {
  const { rec, file, warned } = record();
  rec.frame([ball(1, 0, 0)]);
  rec.draw(
    "paths",
    [
      { arrow: [[0, 0], { x: 2, y: 1 }], color: "#ff8800" },
      { text: "goal", at: [2, 1] },
    ],
    30,
  );
  const refuses = (call, reason) => (call(), assert.match(warned.pop() ?? "no warning", reason));
  refuses(() => rec.draw("a", [{ circle: 1, at: [0, 0], color: "red" }]), /items\[0\].color must be like "#ff8800"/);
  refuses(() => rec.step({ body: 1, state: {} }), /step.seq must be a whole number, not undefined/);
  refuses(() => rec.correct({ body: 1, seq: 1, state: { at: [0, 0] } }), /field "at" must be a number/);
  refuses(() => rec.override({ state: {} }), /override.body must be a whole number or a string/);
  refuses(() => rec.hit({ shooter: 1, hit: 1 }), /hit.key must be/);
  refuses(() => rec.input("jump", { predicted: true }), /input.player must be/);
  refuses(() => rec.rollback(1), /its tick must be at most 0, not 1/);
  refuses(() => rec.confirm(-1), /its tick must be at least 0/);
  refuses(() => rec.hash({}), /it must be text or a number/);
  refuses(() => rec.socket({}, "red"), /it must be a WebSocket/);
  refuses(
    () => rec.fire({ key: 1, shooter: 1, origin: [0, 0], direction: [1, 0], shape: { circle: 0 } }),
    /fire.shape must have a size/,
  );
  await rec.close();
  const records = readBack(file);
  assert.deepEqual(
    records.map(({ type }) => type),
    ["header", "spawn", "frame", "draw", "end"],
  );
  assert.deepEqual(records[3].items, [
    {
      arrow: [
        [0, 0],
        [2, 1],
      ],
      color: "#ff8800",
    },
    { text: "goal", at: [2, 1] },
  ]);
});

test("the usual slips are named, and a Map of bodies is taken as it is", async () => {
  const { rec, file, warned } = record();
  rec.frame(new Map([["red", { id: "red", x: 1, y: 0, radius: 2 }]]));
  rec.send({ to: "server", kind: "input", key: 1 });
  await rec.close();
  assert.equal(tickscope("info", file).bodies, 1);
  assert.equal(warned.length, 2);
  assert.match(warned.join(), /body red has a size but no shape.*give the peer option/);
});
