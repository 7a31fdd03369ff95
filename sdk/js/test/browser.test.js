// The browser entry, in real headless Chromium.
/* global Matter */
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { recordGame } from "tickscope";
import { WebSocketServer } from "ws";
import { inChromium } from "./chromium.js";
import { ofType, posesByTick, scratch, startCollector, tickscope, until, written } from "./support.js";

const saved = (text, file = scratch()) => (fs.writeFileSync(file, text), file);

test("in Chromium", (t) =>
  inChromium(async (page, origin) => {
    const folder = scratch("");
    const collector = await startCollector(folder);
    t.after(() => collector.stop());

    await t.test("a Blob has Matter.js's poses at every tick, and replays to the same", async () => {
      await page.addScriptTag({ url: "/node_modules/matter-js/build/matter.js" });
      const { log, again, truth } = await page.evaluate(async () => {
        const { drive, replay } = await import("tickscope");
        const game = {
          build() {
            const engine = Matter.Engine.create();
            const ball = Matter.Bodies.circle(0, 0, 10, { restitution: 0.7 });
            Matter.Composite.add(engine.world, [ball, Matter.Bodies.rectangle(0, 200, 900, 50, { isStatic: true })]);
            return { engine, ball };
          },
          dispatch: ({ ball }, x) => Matter.Body.setVelocity(ball, { x, y: -2 }),
          step: ({ engine }, ms) => Matter.Engine.update(engine, ms),
        };
        const driver = drive(game, "run.jsonl");
        const poses = [];
        for (let tick = 0; tick <= 120; ++tick) {
          const { position, angle } = driver.state.ball;
          poses.push([position.x, position.y, angle].map((number) => Math.fround(number) + 0));
          if (tick === 30) driver.queue(3);
          if (tick < 120) driver.step();
        }
        const blob = await driver.close();
        return { log: await blob.text(), again: await (await replay(game, blob)).text(), truth: poses };
      });
      assert.deepEqual(
        [...posesByTick(saved(log)).values()].map((bodies) => bodies.get(1)),
        truth,
      );
      assert.equal(again, log);
    });

    await t.test("a page's WebSocket and a server's make a match, through a collector", async () => {
      const listener = new WebSocketServer({ host: "127.0.0.1", port: 0 });
      await once(listener, "listening");
      t.after(() => listener.close());
      const server = recordGame(collector.url, {
        peer: { name: "server", role: "server" },
        clock: () => performance.now(),
      });
      listener.on("connection", (socket) =>
        server.socket(socket, "red").on("message", (data, binary) => (server.frame([]), socket.send(data, { binary }))),
      );
      const echoes = await page.evaluate(
        async ([logUrl, port]) => {
          const api = await import("tickscope");
          const rec = api.recordGame(logUrl, { peer: { name: "red", role: "client" }, clock: () => performance.now() });
          const socket = rec.socket(new WebSocket(`ws://127.0.0.1:${port}`), "server");
          await new Promise((resolve) => (socket.onopen = resolve));
          const got = [];
          for (let i = 0; i < 30; ++i) {
            rec.frame([]);
            socket.binaryType = i < 15 ? "blob" : "arraybuffer";
            socket.send(["héllo", Uint8Array.of(65, 66), new Blob(["CD"])][i % 3]);
            const { data } = await new Promise((resolve) => (socket.onmessage = resolve));
            got.push(await new Blob([data]).text());
          }
          socket.close();
          await rec.close();
          return got;
        },
        [collector.url, listener.address().port],
      );
      await server.close();

      assert.deepEqual(echoes, Array(10).fill(["héllo", "AB", "CD"]).flat());
      const keys = (name, type) =>
        ofType(written(path.join(folder, `${name}.jsonl`)), type)
          .map(({ key }) => key)
          .sort();
      assert.equal(new Set(keys("red", "send")).size, 30);
      assert.deepEqual(
        [keys("server", "receive"), keys("red", "receive")],
        [keys("red", "send"), keys("server", "send")],
      );
      const [, { name, rtt_ms, loss }] = tickscope("info", folder).peers;
      assert.deepEqual([name, typeof rtt_ms, loss], ["red", "number", 0]);
    });

    await t.test("a page that is left without closing still sends its last ticks", async () => {
      await page.evaluate(async (logUrl) => {
        const api = await import("tickscope");
        // No timer fires, so only the page's going can send them.
        const { setTimeout } = globalThis;
        globalThis.setTimeout = () => 0;
        const rec = api.recordGame(logUrl, { peer: { name: "leaver", role: "client" } });
        for (let x = 0; x < 20; ++x) rec.frame([{ id: 1, x, y: 0 }]);
        globalThis.setTimeout = setTimeout;
      }, collector.url);
      await page.goto(`${origin}/?another`);
      const file = path.join(folder, "leaver.jsonl");
      await until(() => fs.existsSync(file) && fs.readFileSync(file, "utf8").includes('"tick":19'));
      const { ticks, complete } = tickscope("info", file);
      assert.deepEqual([ticks, complete], [19, true]);
    });

    await t.test("a page of an origin that is not allowed writes nothing, and is told where to look", async () => {
      await page.goto("about:blank");
      await page.route("**/src/*.js", (route) =>
        route.fulfill({
          path: `.${new URL(route.request().url()).pathname}`,
          headers: { "Access-Control-Allow-Origin": "*" },
          contentType: "text/javascript",
        }),
      );
      const warning = await page.evaluate(
        async ([entry, logUrl]) => {
          const api = await import(entry);
          return new Promise((onWarning) =>
            api.recordGame(logUrl, { peer: { name: "stranger", role: "client" }, onWarning }).frame([]),
          );
        },
        [`${origin}/src/browser.js`, collector.url],
      );
      assert.match(warning, /origin/);
      assert.equal(fs.existsSync(path.join(folder, "stranger.jsonl")), false);
    });
  }));
