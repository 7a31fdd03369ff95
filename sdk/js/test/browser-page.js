// Runs the browser entry where there is nothing of Node's, and prints the capture of a replay.
// Usage: node --experimental-vm-modules browser-page.js ENTRY_URL
import fs from "node:fs";
import { createRequire } from "node:module";
import vm from "node:vm";

const page = vm.createContext({ Blob, TextDecoder });
vm.runInContext(fs.readFileSync(createRequire(import.meta.url).resolve("matter-js"), "utf8"), page);

const modules = new Map();
function load(url) {
  const text = fs.readFileSync(new URL(url), "utf8");
  if (!modules.has(url)) modules.set(url, new vm.SourceTextModule(text, { context: page, identifier: url }));
  return modules.get(url);
}

const script = new vm.SourceTextModule(
  `import { recordMatter, replay } from "${process.argv[2]}";
  const game = {
    build() {
      const engine = Matter.Engine.create();
      Matter.Composite.add(engine.world, Matter.Bodies.circle(0, 0, 10));
      return { engine };
    },
    dispatch() {},
    step: ({ engine }, ms) => Matter.Engine.update(engine, ms),
  };
  const state = game.build();
  const rec = recordMatter(state.engine, "run.jsonl");
  for (let i = 0; i < 10; ++i) game.step(state, 10);
  export const blob = await replay(game, await rec.close());`,
  { context: page, identifier: import.meta.url },
);
await script.link((specifier, importer) => {
  if (!/^(\.\/|file:)/.test(specifier)) throw new Error(`a browser cannot import ${specifier}`);
  return load(new URL(specifier, importer.identifier).href);
});
await script.evaluate();
process.stdout.write(await script.namespace.blob.text());
