// A nengi instance that judges shots with its historian. Lines that end in "// +" are all that Tickscope adds.
import { recordGame } from "tickscope"; // +
import { cast, defineProtocol, nengi, PILLAR, RADIUS, rayOf, SPEED } from "./game.js";

/** @typedef {import("./game.js").Player} Player */

const { config, Player } = defineProtocol();
const TICK_MS = 1000 / config.UPDATE_RATE;

/**
 * @param {import("node:http").Server} httpServer
 * @param {{ fixed: boolean, onTick: (players: Player[]) => void }} options
 */
export function startServer(httpServer, { fixed, onTick }) {
  const instance = new nengi.Instance(config, { httpServer });
  /** @type {Player[]} */
  const players = [];
  let updatedMs = 0;

  const options = { tickHz: config.UPDATE_RATE, clock: Date.now, unitsPerMeter: 32, yDown: true }; // +
  const rec = recordGame("match/server.jsonl", { peer: { name: "server", role: "server" }, ...options }); // +
  rec.scenery([{ ...PILLAR, shape: { circle: PILLAR.radius } }]); // +
  const nameOf = (ws) => instance.clients.toArray().find((client) => client.connection === ws)?.player.name; // +
  instance.wsServer.on("connection", (ws) => rec.socket(ws, () => nameOf(ws))); // +

  instance.onConnect((/** @type {any} */ client, /** @type {any} */ data, /** @type {Function} */ answer) => {
    client.player = instance.addEntity(new Player(data.fromClient.name, players.length ? 650 : 150, 300));
    client.view = { x: 400, y: 300, halfWidth: 1000, halfHeight: 1000 };
    players.push(client.player);
    answer({ accepted: true, text: "welcome" });
  });

  /**
   * The players at a past time. The historian has whole ticks only, so this blends two as a client does.
   * @param {number} timeMs
   * @returns {{ id: number, x: number, y: number, radius: number }[]}
   */
  function rewind(timeMs) {
    const { historian } = instance;
    const tick = historian.tick - Math.min(Math.max(updatedMs - timeMs, 0), 500) / TICK_MS;
    const [older, newer] = [Math.floor(tick), Math.ceil(tick)].map((whole) => historian.getSnapshot(whole)?.entities);
    return (older?.toArray() ?? []).map((/** @type {Player} */ from) => {
      const to = newer.get(from.nid) ?? from;
      const blend = (/** @type {"x" | "y"} */ axis) => from[axis] + (to[axis] - from[axis]) * (tick % 1);
      return { id: from.nid, x: blend("x"), y: blend("y"), radius: RADIUS };
    });
  }

  /** @param {any} client @param {any} command @param {number} tick The client's. */
  function obey(client, command, tick) {
    const { player } = client;
    if (command.protocol.name === "Move") {
      player.heading = Math.sign(command.heading);
      return;
    }
    // THE FAULT: `latency` is the round trip alone, and the client draws INTERP_MS further back.
    const usedMs = fixed ? command.viewMs : Date.now() - client.latency;
    const ray = rayOf(command);
    const hit = cast(ray, [PILLAR, ...rewind(usedMs).filter(({ id }) => id !== player.nid)]);
    rec.shot({ key: tick, shooter: player.nid, ...ray, server: { hit, usedMs } }); // +
    const victim = players.find(({ nid }) => nid === hit);
    if (victim) victim.wounds++;
  }

  const timer = setInterval(() => {
    for (let batch; (batch = instance.getNextCommand()); ) {
      for (const command of batch.commands) obey(batch.client, command, batch.tick);
    }
    for (const player of players) {
      player.y = Math.min(Math.max(player.y + (player.heading * SPEED * TICK_MS) / 1000, RADIUS), 600 - RADIUS);
    }
    rec.frame(players.map((p) => ({ ...p, id: p.nid, shape: { circle: RADIUS }, fields: { wounds: p.wounds } }))); // +
    instance.update();
    updatedMs = Date.now();
    onTick(players);
  }, TICK_MS);

  return async function stop() {
    clearInterval(timer);
    await rec.close(); // +
  };
}
