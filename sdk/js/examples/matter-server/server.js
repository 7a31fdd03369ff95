// An authoritative server with lag compensation as tutorials teach it. It prints its port, and stops after --shots.
import { parseArgs } from "node:util";
import Matter from "matter-js";
import { recordMatter } from "tickscope";
import { WebSocketServer } from "ws";
import { interpMs, isHit, makePlayer, pixelsPerSecond, positionsAt, range } from "./game.js";

const { values: flags } = parseArgs({
  options: { out: { type: "string" }, shots: { type: "string" }, "full-rtt": { type: "boolean" } },
});
let shotsLeft = Number(flags.shots ?? 200);
if (!Number.isInteger(shotsLeft) || shotsLeft < 1) throw new Error("--shots must be a whole number above 0");

const stepMs = 1000 / 60;
const maxRewindMs = 500;
const historyFrames = 60;

const engine = Matter.Engine.create({ gravity: { x: 0, y: 0 } });
const players = [makePlayer(0), makePlayer(1)];
Matter.Composite.add(engine.world, players);

let frameTime = Date.now();
const rec = recordMatter(engine, flags.out ?? "match.jsonl", { clock: () => frameTime });

const history = [];
const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () => console.log(server.address().port));
const loop = setInterval(() => {
  frameTime = Date.now();
  Matter.Engine.update(engine, stepMs);
  history.push({ time: frameTime, positions: players.map(({ position }) => ({ ...position })) });
  if (history.length > historyFrames) history.shift();
  for (const socket of server.clients) socket.send(JSON.stringify(history.at(-1)));
}, stepMs);

function judge(shooter, rttMs, { origin, direction, viewMs, sawHit, sawAt }) {
  const index = 1 - players.indexOf(shooter);
  const target = players[index];
  const nowMs = Date.now();
  // The mistake. The snapshot travelled down and the shot travelled up, which is a whole round trip.
  const latencyMs = flags["full-rtt"] ? rttMs : rttMs / 2;
  const usedMs = nowMs - Math.min(latencyMs + interpMs, maxRewindMs);

  const present = { ...target.position };
  Matter.Body.setPosition(target, positionsAt(history, usedMs)[index]);
  const hit = isHit(target, origin, direction);
  Matter.Body.setPosition(target, present);

  rec.shot({
    shooter, origin, direction, range, rttMs, interpMs, nowMs, viewMs,
    client: { hit: sawHit ? target : null, poses: [{ body: target, position: sawAt }] },
    server: { hit: hit ? target : null, usedMs },
  });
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

let joined = 0;
server.on("connection", (socket) => {
  const index = joined++;
  const player = players[index];
  if (!player) return socket.close();
  const roundTrips = [];
  socket.send(JSON.stringify({ index }));
  socket.on("error", () => socket.terminate());
  socket.on("message", (data) => {
    const message = JSON.parse(data);
    if (message.type === "ack") {
      roundTrips.push(Date.now() - message.time);
      if (roundTrips.length > 15) roundTrips.shift();
    } else if (message.type === "move") {
      rec.input({ do: "move", body: rec.id(player), way: message.way });
      Matter.Body.setVelocity(player, { x: 0, y: (Math.sign(message.way) * pixelsPerSecond) / 60 });
    } else if (message.type === "shot" && roundTrips.length > 0) {
      const median = [...roundTrips].sort((a, b) => a - b)[roundTrips.length >> 1];
      judge(player, median, message);
      if (--shotsLeft === 0) stop();
    }
  });
});
