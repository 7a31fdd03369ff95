// A client that draws its opponent from delayed snapshots, and shoots at what it draws: node bot.js PORT RTT_MS
import Matter from "matter-js";
import WebSocket from "ws";
import { interpMs, isHit, makePlayer, playerSize, positionsAt } from "./game.js";

const [port, rttMs] = process.argv.slice(2).map(Number);
const socket = new WebSocket(`ws://127.0.0.1:${port}`);
const afterDelay = (action) => setTimeout(action, rttMs / 2);
const send = (message) => afterDelay(() => socket.send(JSON.stringify(message)));

const snapshots = [];
let me;
let target;
let arrivedAt;
let way = 0;
let shots = 0;

function receive(message) {
  if ("index" in message) {
    me = message.index;
    target = makePlayer(1 - me);
    return;
  }
  snapshots.push(message);
  if (snapshots.length > 60) snapshots.shift();
  arrivedAt = performance.now();
  send({ type: "ack", time: message.time });

  const { y } = message.positions[me];
  const wanted = y < 100 ? 1 : y > 500 ? -1 : way || 1 - 2 * me;
  if (wanted !== way) send({ type: "move", way: (way = wanted) });
}

function shoot() {
  if (snapshots.length < 40) return;
  const latest = snapshots.at(-1);
  const viewMs = latest.time + (performance.now() - arrivedAt) - interpMs;
  const sawAt = positionsAt(snapshots, viewMs)[1 - me];
  Matter.Body.setPosition(target, sawAt);

  // The golden ratio spreads the aim evenly over the target and a little to each side.
  const spread = (((++shots * 0.618034) % 1) - 0.5) * 1.2 * playerSize;
  const origin = latest.positions[me];
  const direction = { x: sawAt.x - origin.x, y: sawAt.y + spread - origin.y };
  send({ type: "shot", origin, direction, viewMs, sawAt, sawHit: isHit(target, origin, direction) });
}

const trigger = setInterval(shoot, 70);
socket.on("message", (data) => afterDelay(() => receive(JSON.parse(data))));
socket.on("error", (error) => {
  if (snapshots.length === 0) throw error; // Later it only means that the match is over.
});
socket.on("close", () => clearInterval(trigger));
