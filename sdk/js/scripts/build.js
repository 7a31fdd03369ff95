// Makes dist/, the CommonJS copy of src/ that `require` loads.
import fs from "node:fs";
import ts from "typescript";

const source = new URL("../src/", import.meta.url);
const dist = new URL("../dist/", import.meta.url);
const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022, esModuleInterop: true };

fs.rmSync(dist, { recursive: true, force: true });
fs.mkdirSync(dist);
fs.writeFileSync(new URL("package.json", dist), '{ "type": "commonjs" }\n');
fs.copyFileSync(new URL("api.d.ts", source), new URL("api.d.ts", dist));
for (const name of fs.readdirSync(source).filter((file) => file.endsWith(".js"))) {
  const text = fs.readFileSync(new URL(name, source), "utf8");
  fs.writeFileSync(new URL(name, dist), ts.transpileModule(text, { compilerOptions }).outputText);
}
