// Plays a match into the folder "match": node run.js [--fixed] [--history FILE]
import { once } from "node:events";
import { createServer } from "node:http";
import { WebSocket } from "ws";
import { fixed, keep } from "../loopback/options.js";
import { steppedNetwork, urlOf } from "../loopback/stepped.js";
import { startClient } from "./client.js";
import { startServer } from "./server.js";

Object.assign(globalThis, { WebSocket });

/** @param {string} peer */
const keepAs = (peer) => (/** @type {import("./game.js").Player[]} */ players) =>
  keep(peer, players.map(({ nid, x, y, wounds }) => ({ id: nid, x, y, wounds })));

const network = steppedNetwork();
const httpServer = createServer().listen(0, "127.0.0.1");
await once(httpServer, "listening");
const stops = [startServer(httpServer, { fixed, onTick: keepAs("server") })];
for (const { name, rttMs, turnFrames } of [
  { name: "red", rttMs: 80, turnFrames: 90 },
  { name: "blue", rttMs: 140, turnFrames: 65 },
]) {
  const connect = (/** @type {string} */ url) => startClient(url, { name, turnFrames, draw: keepAs(name) });
  stops.push(await network.link(urlOf(httpServer), rttMs, connect));
}
await network.run(8000);
await Promise.all(stops.map((stop) => stop()));
network.close();
httpServer.close();
