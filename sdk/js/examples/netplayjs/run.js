// Plays a match into the folder "match": node run.js [--fixed] [--collector URL] [--history FILE]
import { once } from "node:events";
import { WebSocket, WebSocketServer } from "ws";
import { collector, fixed, keep } from "../loopback/options.js";
import { steppedNetwork, urlOf } from "../loopback/stepped.js";
import { Connection, openPage } from "./page.js";

const RTT_MS = 90;

/**
 * Loads the game afresh, and starts it as netplayjs's menu does once two peers have met.
 * @param {"host" | "guest"} name
 * @param {WebSocket} socket
 * @param {Record<string, number>} keys How many ms each key stays up, and then down.
 */
async function startPeer(name, socket, keys) {
  const body = openPage();
  Object.assign(globalThis, { FIXED: fixed, LOG: collector ?? `match/${name}.jsonl` });
  const { wrapper } = await import(`./game.js?${name}`);
  const { NetplayPlayer } = (await import("netplayjs")).default;
  const isHost = name === "host";
  const players = [new NetplayPlayer(0, isHost, true), new NetplayPlayer(1, !isHost, false)];
  wrapper[isHost ? "startHost" : "startClient"](players, new Connection(socket));

  for (const [key, ms] of Object.entries(keys)) {
    let isDown = false;
    setInterval(() => {
      isDown = !isDown;
      body.dispatchEvent(Object.assign(new Event(isDown ? "keydown" : "keyup"), { key }));
    }, ms);
  }

  // netplayjs saves each frame that it simulates. The guest's oldest is the host's word, and not its own result.
  const netcode = wrapper.rollbackNetcode;
  const keepFrames = () => {
    for (const { frame, state } of netcode.history.slice(isHost ? 0 : 1)) keep(name, state, frame);
  };
  keep(name, netcode.history[0].state, 0);
  socket.on("message", keepFrames);
  setInterval(keepFrames, netcode.timestep);
}

const network = steppedNetwork();
const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
await once(server, "listening");
const accepted = once(server, "connection");
const guestSocket = await network.link(urlOf(server), RTT_MS, (url) => new WebSocket(url));
const [hostSocket] = await accepted;
await startPeer("host", hostSocket, { ArrowRight: 310, ArrowLeft: 730, ArrowUp: 1130, ArrowDown: 1270, " ": 670 });
await startPeer("guest", guestSocket, { ArrowLeft: 290, ArrowRight: 830, ArrowDown: 1190, ArrowUp: 1310, " ": 590 });
await network.run(5000);
network.close();
server.close();
