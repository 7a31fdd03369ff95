// A Colyseus client that predicts its own puck. Lines that end in "// +" are all that Tickscope adds.
import { recordGame } from "tickscope"; // +
import { copy, move, TICK_MS } from "./game.js";
import { RADIUS } from "./game.js"; // +

/** @typedef {import("./game.js").Input} Input */
/** @typedef {{ id: string, x: number, y: number }} Sprite */

/** The share of the way to the newest state that another player's puck is moved each tick. */
const EASING = 0.25;

/**
 * Plays these inputs, one a tick, and leaves once the server has applied them all.
 * @param {import("colyseus.js").Client} client
 * @param {{ name: string, fixed: boolean, inputs: Input[], draw: (sprites: Sprite[]) => void }} options
 */
export async function play(client, { name, fixed, inputs, draw }) {
  const room = await client.joinOrCreate("rink", { name });
  const options = { tickHz: 1000 / TICK_MS, clock: () => performance.now(), unitsPerMeter: 32, yDown: true }; // +
  const log = globalThis.LOG ?? "http://127.0.0.1:7357/"; // +
  const rec = recordGame(log, { peer: { name, role: "client" }, ...options }); // +
  rec.socket(room.connection.transport.ws, "server"); // +

  await new Promise((resolve) => room.onStateChange(({ started }) => started && resolve(started)));
  let me = copy(room.state.pucks.get(name));
  /** @type {Input[]} */
  let pending = [];

  room.onStateChange(({ pucks }) => {
    const { seq } = pucks.get(name);
    me = copy(pucks.get(name));
    rec.correct({ body: name, seq, state: me }); // +
    // THE FAULT: input `seq` is already in the server's state, and is played again.
    pending = pending.filter((input) => (fixed ? input.seq > seq : input.seq >= seq));
    for (const input of pending) {
      move(me, input);
      rec.step({ body: name, seq: input.seq, input, state: me, replay: true }); // +
    }
  });

  /** @type {Sprite[]} */
  let sprites = [];
  const unsent = [...inputs];
  const tick = () => {
    const input = unsent.shift();
    if (input) {
      room.send("input", input);
      pending.push(input);
      move(me, input);
      rec.step({ body: name, seq: input.seq, input, state: me }); // +
    }
    sprites = [...room.state.pucks].map(([id, puck]) => {
      if (id === name) return { id, x: me.x, y: me.y };
      const { x, y } = sprites.find((sprite) => sprite.id === id) ?? puck;
      return { id, x: x + (puck.x - x) * EASING, y: y + (puck.y - y) * EASING };
    });
    draw(sprites);
    rec.frame(sprites.map((sprite) => ({ ...sprite, shape: { circle: RADIUS } }))); // +
  };
  await new Promise((resolve) => {
    const timer = setInterval(() => {
      tick();
      if (room.state.pucks.get(name).seq === inputs.at(-1)?.seq) resolve(clearInterval(timer));
    }, TICK_MS);
  });
  await room.leave();
  await rec.close(); // +
}
