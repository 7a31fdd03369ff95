// A client that draws its opponent from delayed snapshots, and shoots at what it draws: node bot.js PORT RTT_MS FOLDER
import path from "node:path";
import Matter from "matter-js";
import { recordMatter } from "tickscope";
import WebSocket from "ws";
import { interpMs, isHit, makeWorld, names, playerSize, positionsAt, range } from "./game.js";

const [port, rttMs, folder = "match"] = process.argv.slice(2);
const socket = new WebSocket(`ws://127.0.0.1:${port}`);
/** Stands for the network, so a message is logged before this delay on its way out, and after it on its way in. */
const afterDelay = (action) => setTimeout(action, rttMs / 2);

const { engine, players } = makeWorld();
const snapshots = [];
let rec;
let me;
let arrivedAt;
let way = 0;
let sent = 0;
let received = 0;
let frames = 0;
let shots = 0;

function send(message) {
  const text = JSON.stringify(message);
  rec.send({ to: "server", kind: message.type, key: ++sent, bytes: text.length });
  afterDelay(() => socket.send(text));
}

function join(index) {
  me = index;
  rec = recordMatter(engine, path.join(folder, `${names[me]}.jsonl`), {
    peer: { name: names[me], role: "client" },
    bodyId: (body) => body.label,
    clock: () => performance.now(), // Not the server's clock. Tickscope works out the difference.
    tickHz: 60,
  });
}

function receive(data) {
  const message = JSON.parse(data);
  if (message.type === "welcome") join(message.index);
  rec.receive({ from: "server", kind: message.type, key: ++received, bytes: data.length });
  if (message.type !== "snapshot") return;
  snapshots.push(message);
  if (snapshots.length > 60) snapshots.shift();
  arrivedAt = performance.now();
  send({ type: "ack", time: message.time });

  const { y } = message.positions[me];
  const wanted = y < 100 ? 1 : y > 500 ? -1 : way || 1 - 2 * me;
  if (wanted !== way) send({ type: "move", way: (way = wanted) });
}

function shoot(viewMs) {
  const [shooter, target] = [players[me], players[1 - me]];
  // The golden ratio spreads the aim evenly over the target and a little to each side.
  const spread = (((++shots * 0.618034) % 1) - 0.5) * 1.2 * playerSize;
  const origin = shooter.position;
  const direction = { x: target.position.x - origin.x, y: target.position.y + spread - origin.y };
  send({ type: "shot", origin, direction });
  const hit = isHit(target, origin, direction) ? target : null;
  rec.fire({ key: sent, shooter, origin, direction, range, viewMs, hit });
}

function draw() {
  const latest = snapshots.at(-1);
  if (!latest) return;
  const viewMs = latest.time + (performance.now() - arrivedAt) - interpMs;
  Matter.Body.setPosition(players[me], latest.positions[me]);
  Matter.Body.setPosition(players[1 - me], positionsAt(snapshots, viewMs)[1 - me]);
  rec.frame();
  if (snapshots.length >= 40 && ++frames % 4 === 0) shoot(viewMs);
}

const loop = setInterval(draw, 1000 / 60);
async function stop() {
  clearInterval(loop);
  await rec?.close();
  process.exit();
}

socket.on("message", (data) => afterDelay(() => receive(data)));
socket.on("error", (error) => {
  if (snapshots.length === 0) throw error; // Later it only means that the match is over.
});
socket.on("close", () => afterDelay(stop));
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
