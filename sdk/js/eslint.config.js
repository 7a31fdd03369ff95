import js from "@eslint/js";
import globals from "globals";

const nodeOnly = ["src/node.js", "src/files.js", "src/file-thread.js"];

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals["shared-node-browser"] },
    rules: { eqeqeq: ["error", "always", { null: "ignore" }], "no-var": "error", "prefer-const": "error" },
  },
  { files: [...nodeOnly, "bench/**", "examples/**", "scripts/**", "test/**"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["examples/colyseus/page.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["src/**"],
    ignores: nodeOnly,
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^(?!\\./)|/(node|files|file-thread)\\.js$", message: "This file must also load in a browser." }] },
      ],
    },
  },
];
