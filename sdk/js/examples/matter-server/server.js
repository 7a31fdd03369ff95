// An authoritative server with lag compensation as tutorials teach it. It prints its port, and stops after --shots.
import path from "node:path";
import { parseArgs } from "node:util";
import Matter from "matter-js";
import { recordMatter } from "tickscope";
import { WebSocketServer } from "ws";
import { interpMs, isHit, makeWorld, names, pixelsPerSecond, positionsAt, range } from "./game.js";

const { values: flags } = parseArgs({
  options: { out: { type: "string" }, shots: { type: "string" }, "full-rtt": { type: "boolean" } },
});
let shotsLeft = Number(flags.shots ?? 200);
if (!Number.isInteger(shotsLeft) || shotsLeft < 1) throw new Error("--shots must be a whole number above 0");

const stepMs = 1000 / 60;
const maxRewindMs = 500;
const historyFrames = 60;

const { engine, players } = makeWorld();

// It is read once for each event, so that the history and the log agree on a frame's time.
let nowMs = Date.now();
const rec = recordMatter(engine, path.join(flags.out ?? "match", "server.jsonl"), {
  peer: { name: "server", role: "server" },
  bodyId: (body) => body.label,
  clock: () => nowMs,
});

// A WebSocket keeps its messages in order and loses none. So both ends can count them, and the count is the key.
const clients = [];
function send(client, message) {
  const text = JSON.stringify(message);
  rec.send({ to: client.name, kind: message.type, key: ++client.sent, bytes: text.length });
  client.socket.send(text);
}

const history = [];
const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () => console.log(server.address().port));
const loop = setInterval(() => {
  nowMs = Date.now();
  Matter.Engine.update(engine, stepMs);
  history.push({ time: nowMs, positions: players.map(({ position }) => ({ ...position })) });
  if (history.length > historyFrames) history.shift();
  for (const client of clients) send(client, { type: "snapshot", ...history.at(-1) });
}, stepMs);

function judge(client, rttMs, { origin, direction }) {
  const shooter = client.player;
  const index = 1 - players.indexOf(shooter);
  const target = players[index];
  // The mistake. The snapshot travelled down and the shot travelled up, which is a whole round trip.
  const latencyMs = flags["full-rtt"] ? rttMs : rttMs / 2;
  const usedMs = nowMs - Math.min(latencyMs + interpMs, maxRewindMs);

  const present = { ...target.position };
  Matter.Body.setPosition(target, positionsAt(history, usedMs)[index]);
  const hit = isHit(target, origin, direction);
  Matter.Body.setPosition(target, present);
  if (hit) ++client.score;

  const decided = { hit: hit ? target : null, usedMs };
  rec.shot({ key: client.received, shooter, origin, direction, range, rttMs, interpMs, server: decided });
  rec.fields(shooter, { score: client.score });
}

let stopped = false;
async function stop() {
  if (stopped) return;
  stopped = true;
  clearInterval(loop);
  for (const socket of server.clients) socket.terminate();
  server.close();
  await rec.close();
}

// Without this, a stopped server would leave its recording incomplete.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);

server.on("connection", (socket) => {
  const index = clients.length;
  const player = players[index];
  if (!player) return socket.close();
  const roundTrips = [];
  const client = { socket, player, name: names[index], sent: 0, received: 0, score: 0 };
  clients.push(client);
  nowMs = Date.now();
  send(client, { type: "welcome", index });
  socket.on("error", () => socket.terminate());
  socket.on("message", (data) => {
    nowMs = Date.now();
    const message = JSON.parse(data);
    rec.receive({ from: client.name, kind: message.type, key: ++client.received, bytes: data.length });
    if (message.type === "ack") {
      roundTrips.push(nowMs - message.time);
      if (roundTrips.length > 15) roundTrips.shift();
    } else if (message.type === "move") {
      rec.input({ do: "move", body: rec.id(player), way: message.way });
      Matter.Body.setVelocity(player, { x: 0, y: (Math.sign(message.way) * pixelsPerSecond) / 60 });
    } else if (message.type === "shot" && roundTrips.length > 0) {
      const median = [...roundTrips].sort((a, b) => a - b)[roundTrips.length >> 1];
      judge(client, median, message);
      if (--shotsLeft === 0) stop();
    }
  });
});
