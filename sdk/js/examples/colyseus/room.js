// A Colyseus room that moves each puck by its player's inputs. Lines that end in "// +" are all that Tickscope adds.
import { Room } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { recordGame } from "tickscope"; // +
import { move, TICK_MS } from "./game.js";
import { copy, RADIUS } from "./game.js"; // +

/** @typedef {import("./game.js").Input} Input */
/** @typedef {Iterable<[string, import("./game.js").Puck & { seq: number }]>} Pucks */

const Puck = schema({ x: "float64", y: "float64", vx: "float64", vy: "float64", seq: "uint32" });
const Rink = schema({ pucks: { map: Puck }, started: "boolean" });

export class RinkRoom extends Room {
  state = new Rink();
  /** @type {{ id: string, input: Input }[]} */
  inputs = [];

  /** @param {{ onTick: (pucks: Pucks) => void, onEnd: () => void }} options */
  onCreate({ onTick, onEnd }) {
    this.onEnd = onEnd;
    const options = { tickHz: 1000 / TICK_MS, clock: Date.now, unitsPerMeter: 32, yDown: true }; // +
    const log = globalThis.LOG ?? "http://127.0.0.1:7357/"; // +
    this.rec = recordGame(log, { peer: { name: "server", role: "server" }, ...options }); // +

    this.onMessage("input", (client, input) => this.inputs.push({ id: client.userData.name, input }));
    this.setSimulationInterval(() => {
      for (const { id, input } of this.inputs.splice(0)) {
        const puck = this.state.pucks.get(id);
        if (!puck) continue;
        move(puck, input);
        puck.seq = input.seq;
        this.rec.step({ body: id, seq: input.seq, input, state: copy(puck) }); // +
      }
      this.rec.frame([...this.state.pucks].map(([id, { x, y }]) => ({ id, x, y, shape: { circle: RADIUS } }))); // +
      onTick(this.state.pucks);
    }, TICK_MS);
  }

  /** @param {import("@colyseus/core").Client} client @param {{ name: string }} options */
  onJoin(client, { name }) {
    this.rec.socket(client.ref, name); // +
    client.userData = { name };
    this.state.pucks.set(name, new Puck({ x: 100 * this.clients.length, y: 180, vx: 0, vy: 0, seq: 0 }));
    if (this.clients.length === 2) this.state.started = true;
  }

  /** @param {import("@colyseus/core").Client} client */
  onLeave(client) {
    this.state.pucks.delete(client.userData.name);
  }

  async onDispose() {
    await this.rec.close(); // +
    this.onEnd?.();
  }
}
