import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { inChromium } from "./chromium.js";
import { packageFolder, run, scratch, tickscope } from "./support.js";

const node = (args, cwd) => run(process.execPath, args, { cwd });

test("the packed package, installed in an empty folder", async (t) => {
  const cwd = scratch("");
  fs.mkdirSync(cwd);
  fs.writeFileSync(path.join(cwd, "package.json"), "{}");
  run("npm", ["pack", "--offline", "--pack-destination", cwd], { cwd: packageFolder });
  const archive = fs.readdirSync(cwd).find((name) => name.endsWith(".tgz"));
  run("npm", ["install", "--offline", "--no-audit", "--no-fund", "--prefix", cwd, `./${archive}`], { cwd });

  await t.test("brings no other package", () => {
    assert.deepEqual(fs.readdirSync(path.join(cwd, "node_modules")).filter((name) => name[0] !== "."), ["tickscope"]);
  });

  for (const name of ["matter-js", "planck"])
    fs.symlinkSync(path.join(packageFolder, "node_modules", name), path.join(cwd, "node_modules", name));

  const loaders = {
    "require.cjs": 'const api = require("tickscope"), Matter = require("matter-js"), planck = require("planck");',
    "import.mjs": 'import * as api from "tickscope"; import Matter from "matter-js"; import planck from "planck";',
  };
  for (const [name, loader] of Object.entries(loaders)) {
    await t.test(`records both engines from ${name}`, () => {
      fs.writeFileSync(path.join(cwd, name), `${loader}
        const engine = Matter.Engine.create(), world = new planck.World();
        Matter.Composite.add(engine.world, Matter.Bodies.circle(0, 0, 10));
        world.createDynamicBody();
        const recorders = [api.recordMatter(engine, "${name}.1.jsonl"), api.recordPlanck(world, "${name}.2.jsonl")];
        for (let i = 0; i < 5; ++i) Matter.Engine.update(engine), world.step(1 / 60);
        Promise.all(recorders.map((rec) => rec.close())).then(() => console.log(Object.keys(api).sort().join()));`);
      assert.equal(node([name], cwd), "drive,recordArcade,recordBox2d,recordGame,recordMatter,recordPlanck,recordRapier,replay\n");
      for (const engine of [1, 2]) {
        const { ticks, bodies, complete } = tickscope("info", path.join(cwd, `${name}.${engine}.jsonl`));
        assert.deepEqual([ticks, bodies, complete], [5, 1, true]);
      }
    });
  }

  await t.test("has types for both, which take the engines' own", () => {
    fs.mkdirSync(path.join(cwd, "node_modules/@types"));
    const types = "node_modules/@types/matter-js";
    fs.symlinkSync(path.join(packageFolder, types), path.join(cwd, types));
    const files = ["typed.cts", "typed.mts"];
    for (const name of files) {
      fs.writeFileSync(path.join(cwd, name), `import { drive, recordGame, recordMatter } from "tickscope";
        import Matter from "matter-js";
        import { World } from "planck";
        const build = () => ({ world: new World() });
        drive({ build, dispatch(state, action: string) {}, step: ({ world }, ms) => world.step(ms) }).queue("jump");
        const engine = Matter.Engine.create(), shooter = Matter.Bodies.circle(0, 0, 1);
        const counted: number | undefined = recordMatter(engine, "run.jsonl").id(shooter);
        const rec = recordMatter(engine, "red.jsonl", { peer: { name: "red", role: "client" }, bodyId: () => "a" });
        rec.fire({ key: 1, shooter, origin: [0, 0], direction: [1, 0], range: 9, hit: null });
        rec.shot({ key: "a", shooter, server: { refused: "no ammo" } });
        rec.fields(shooter, { health: 75 });
        const game = recordGame("http://127.0.0.1:7357/", { keepSeconds: 10 }), player = { id: "red", x: 0, y: 0, hp: 3 };
        game.frame(new Map([["red", player]]).values());
        game.scenery([{ id: 1, x: 0, y: 0, shape: [{ capsule: [[0, 0], [0, 1]], radius: 1, part: "body" }] }]);
        game.step({ body: player, seq: 1, input: [1, 0], state: player });
        game.hit({ key: 1, shooter: "red", hit: 1 });
        game.socket(new WebSocket("ws://127.0.0.1"), "server").close();
        interface Motion { x: number; alive?: boolean }
        const motion: Motion = { x: 0 }, walls = [{ id: "wall", x: 0, y: 0, shape: { box: [40, 1] } }];
        game.scenery(walls);
        game.fields(motion);
        game.correct({ body: "red", seq: 1, state: motion });
        game.socket(new WebSocket("ws://127.0.0.1"), "server", (text) => JSON.parse(text).type);
        // @ts-expect-error A state is flat.
        game.fields({ at: [0, 0] });
        // @ts-expect-error A step has a state.
        game.step({ body: "red", seq: 1 });
        // @ts-expect-error The game's own ids may be strings.
        const own: number | undefined = rec.id(shooter);
        // @ts-expect-error A message that is sent has "to".
        rec.send({ from: "server", kind: "input", key: 1 });
        // @ts-expect-error A mark is text.
        recordMatter(Matter.Engine.create(), "run.jsonl").mark(1);`);
    }
    const tsc = path.join(packageFolder, "node_modules/typescript/bin/tsc");
    node([tsc, "--noEmit", "--strict", "--skipLibCheck", "--module", "node16", ...files], cwd);
  });

  await t.test("records a game in Chromium through its browser entry", async () => {
    const installed = path.join(cwd, "node_modules/tickscope");
    const { exports } = JSON.parse(fs.readFileSync(path.join(installed, "package.json"), "utf8"));
    const play = async (entry) => {
      const rec = (await import(entry)).recordGame();
      for (let x = 0; x <= 10; ++x) rec.frame([{ id: "red", x, y: 0, shape: { circle: 1 } }]);
      return (await rec.close()).text();
    };
    const file = scratch();
    fs.writeFileSync(file, await inChromium((page) => page.evaluate(play, exports["."].import.browser), installed));
    const { ticks, bodies, complete } = tickscope("info", file);
    assert.deepEqual([ticks, bodies, complete], [10, 1, true]);
  });
});
