// Pages in real headless Chromium, served from the package's folder on loopback.
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";
import { packageFolder } from "./support.js";

const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};
const blankPage = `<!doctype html><script type="importmap">{"imports":{"tickscope":"/src/browser.js"}}</script><body>`;

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, "chromium"))
    .find(fs.existsSync);

/**
 * Runs `work(page, origin)` on a blank page that can `import("tickscope")`, and returns its result. Any file under
 * `root` is served by its path, such as "/node_modules/matter-js/build/matter.js". An uncaught error fails the test.
 */
export async function inChromium(work, root = packageFolder) {
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = path.join(root, pathname);
    const isFile = fs.statSync(file, { throwIfNoEntry: false })?.isFile();
    if (!isFile && pathname !== "/") return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types[isFile ? path.extname(file) : ".html"] ?? "text/plain" });
    response.end(isFile ? fs.readFileSync(file) : blankPage);
  });
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  try {
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    const origin = `http://127.0.0.1:${server.address().port}`;
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(origin);
    const result = await work(page, origin);
    if (errors.length > 0) throw errors[0];
    return result;
  } finally {
    await browser.close();
    server.close();
    server.closeAllConnections();
  }
}
