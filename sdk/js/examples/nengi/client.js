// A nengi client, played by a bot. Lines that end in "// +" are all that Tickscope adds.
import { recordGame } from "tickscope"; // +
import { defineProtocol, INTERP_MS, nengi } from "./game.js";
import { PILLAR, RADIUS, rayOf } from "./game.js"; // +

/** @typedef {import("./game.js").Player} Player */

const FRAME_MS = 16;

/**
 * @param {string} url
 * @param {{ name: string, turnFrames: number, draw: (players: Player[]) => void }} options
 */
export function startClient(url, { name, turnFrames, draw }) {
  const { config, Move, Fire } = defineProtocol();
  const client = new nengi.Client(config, INTERP_MS);
  client.onConnect(() => {});
  client.connect(url, { name });
  /** @type {Map<number, Player>} */
  const entities = new Map();

  const options = { clock: Date.now, unitsPerMeter: 32, yDown: true }; // +
  const rec = recordGame(`match/${name}.jsonl`, { peer: { name, role: "client" }, ...options }); // +
  rec.scenery([{ ...PILLAR, shape: { circle: PILLAR.radius } }]); // +
  rec.socket(client.websocket, "server"); // +

  /** Runs up and down, and shoots at the middle of the other player as it is drawn. @param {Player[]} players */
  function play(players) {
    const me = players.find((player) => player.name === name);
    const enemy = players.find((player) => player !== me);
    if (!me || !enemy) return;
    client.addCommand(new Move(Math.floor(client.tick / turnFrames + 0.5) % 2 ? 1 : -1));
    if (client.tick % 11 !== 0) return;
    const viewMs = Date.now() - INTERP_MS - client.chronus.averageTimeDifference;
    const fire = new Fire(me, Math.atan2(enemy.y - me.y, enemy.x - me.x), viewMs);
    rec.fire({ key: client.tick, shooter: me.nid, ...rayOf(fire), viewMs }); // +
    client.addCommand(fire);
  }

  const timer = setInterval(() => {
    for (const { createEntities, updateEntities, deleteEntities } of client.readNetwork().entities) {
      for (const entity of createEntities) entities.set(entity.nid, { ...entity });
      for (const { nid, prop, value } of updateEntities) Object.assign(entities.get(nid) ?? {}, { [prop]: value });
      for (const nid of deleteEntities) entities.delete(nid);
    }
    const players = [...entities.values()];
    draw(players);
    rec.frame(players.map((p) => ({ ...p, id: p.nid, shape: { circle: RADIUS } }))); // +
    play(players);
    client.update();
  }, FRAME_MS);

  return async function stop() {
    clearInterval(timer);
    await rec.close(); // +
  };
}
