// Prints the address of a page, and plays a match against a bot once a browser has opened it. Start
// `tickscope collect match` first: node run.js [--fixed] [--collector URL] [--history FILE]
import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Client } from "colyseus.js";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import { json } from "node:stream/consumers";
import { collector, fixed, keep } from "../loopback/options.js";
import { play } from "./client.js";
import { botInputs, copy } from "./game.js";
import { RinkRoom } from "./room.js";

Object.assign(globalThis, { LOG: collector });

/** @param {net.Server} server */
const addressOf = (server) => `http://127.0.0.1:${/** @type {net.AddressInfo} */ (server.address()).port}`;

/** @param {net.Server} server */
async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return addressOf(server);
}

/** A way to the game's server that delays all that passes. @param {number} rttMs */
function slowLink(rttMs) {
  const { port } = new URL(addressOf(gameHttp));
  const relay = net.createServer({ noDelay: true }, (near) => {
    const far = net.connect({ host: "127.0.0.1", port: Number(port), noDelay: true });
    for (const [from, to] of [[near, far], [far, near]]) {
      from.on("data", (data) => setTimeout(() => to.write(data), rttMs / 2));
      from.on("close", () => setTimeout(() => to.end(), rttMs / 2));
      from.on("error", () => from.destroy());
    }
  });
  return listen(relay);
}

/** @param {import("./room.js").Pucks} pucks */
const onTick = (pucks) => keep("server", [...pucks].map(([id, puck]) => ({ id, seq: puck.seq, ...copy(puck) })));

const gameHttp = http.createServer();
const transport = new WebSocketTransport({ server: gameHttp, pingInterval: 0 });
const game = new Server({ transport, greet: false, gracefullyShutdown: false });
const rooms = game.define("rink", RinkRoom, { onTick, onEnd: () => rooms.emit("end") });
await game.listen(0, "127.0.0.1");

const settings = { endpoint: await slowLink(100), fixed, collector };
const site = http.createServer(async (request, response) => {
  const url = request.url === "/" ? "/examples/colyseus/index.html" : (request.url ?? "");
  if (url === "/settings") return response.end(JSON.stringify(settings));
  if (url === "/drawn") {
    for (const sprites of /** @type {unknown[]} */ (await json(request))) keep("red", sprites);
    return response.end(() => site.emit("drawn"));
  }
  const file = new URL(`../..${url}`, import.meta.url);
  const isOurs = /^\/(src|examples\/colyseus|node_modules\/colyseus\.js\/dist)\/[\w-]+\.(js|html)$/.test(url);
  if (!isOurs || !fs.existsSync(file)) return response.writeHead(404).end();
  response.setHeader("Content-Type", url.endsWith(".js") ? "text/javascript" : "text/html");
  response.end(fs.readFileSync(file));
});
console.log(`${await listen(site)}/`);

const pageIsDone = once(site, "drawn");
const roomIsGone = once(rooms, "end");
await once(rooms, "join");
const draw = (/** @type {unknown} */ sprites) => keep("blue", sprites);
await play(new Client(await slowLink(60)), { name: "blue", fixed, inputs: botInputs(17), draw });
await Promise.all([pageIsDone, roomIsGone]);
process.exit();
