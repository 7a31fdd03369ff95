// A netplayjs page: two discs that dash and shove. Lines that end in "// +" are all that Tickscope adds.
import netplayjs from "netplayjs";
import { recordGame } from "tickscope"; // +

const RADIUS = 20;
const SIZE = { width: 600, height: 300 };
const DASH_TICKS = 40;
const { FIXED } = /** @type {{ FIXED?: boolean }} */ (globalThis);

/** @typedef {{ id: number, x: number, y: number, dx: number, dy: number, cooldown: number }} Disc */

let rec; // +
const netcode = () => wrapper.rollbackNetcode; // +
const bodies = () => wrapper.game.discs.map((disc) => ({ ...disc, shape: { circle: RADIUS }, fields: disc })); // +

class Sumo extends netplayjs.Game {
  static timestep = 20;
  static canvasSize = SIZE;

  /** @type {Disc[]} */
  discs = [0, 1].map((id) => ({ id, x: 200 + 200 * id, y: 150, dx: 0, dy: 0, cooldown: 0 }));

  /** @param {Map<netplayjs.NetplayPlayer, netplayjs.DefaultInput>} inputs */
  tick(inputs) {
    for (const [player, input] of inputs) {
      const predicted = player.isRemotePlayer() && rec.tick >= netcode().highestFrameReceived.get(player); // +
      rec.input(input.serialize(), { player: player.id, predicted }); // +
      steer(this.discs[player.id], input);
    }
    shove(this.discs[0], this.discs[1]);
    rec.frame(bodies()); // +
    rec.confirm(netcode().history[0].frame); // +
  }

  serialize() {
    // THE FAULT: the cooldown is not saved, so a rollback leaves it as it was.
    return this.discs.map(({ cooldown, ...rest }) => (FIXED ? { ...rest, cooldown } : rest));
  }

  /** @param {any} saved */
  deserialize(saved) {
    this.discs.forEach((disc, i) => Object.assign(disc, saved[i]));
    rec.rollback(netcode().history.find((past) => past.state === saved).frame, bodies()); // +
  }

  /** @param {HTMLCanvasElement} canvas */
  draw(canvas) {
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.clearRect(0, 0, SIZE.width, SIZE.height);
    for (const { id, x, y } of this.discs) {
      context.fillStyle = id ? "deepskyblue" : "tomato";
      context.beginPath();
      context.arc(x, y, RADIUS, 0, 2 * Math.PI);
      context.fill();
    }
  }
}

/** @param {Disc} disc @param {netplayjs.DefaultInput} input */
function steer(disc, input) {
  const dashes = input.keysHeld[" "] && disc.cooldown === 0;
  disc.cooldown = dashes ? DASH_TICKS : Math.max(disc.cooldown - 1, 0);
  const push = input.arrowKeys().multiplyScalar(dashes ? 9 : 0.4);
  disc.dx = disc.dx * 0.9 + push.x;
  disc.dy = disc.dy * 0.9 - push.y;
  disc.x = Math.min(Math.max(disc.x + disc.dx, RADIUS), SIZE.width - RADIUS);
  disc.y = Math.min(Math.max(disc.y + disc.dy, RADIUS), SIZE.height - RADIUS);
}

/** Discs that collide swap their speeds along the line between them. @param {Disc} a @param {Disc} b */
function shove(a, b) {
  const [x, y] = [b.x - a.x, b.y - a.y];
  const squared = x * x + y * y;
  const closing = ((a.dx - b.dx) * x + (a.dy - b.dy) * y) / squared;
  if (squared > (2 * RADIUS) ** 2 || !(closing > 0)) return;
  [a.dx, a.dy, b.dx, b.dy] = [a.dx - closing * x, a.dy - closing * y, b.dx + closing * x, b.dy + closing * y];
}

export const wrapper = new netplayjs.RollbackWrapper(Sumo);

for (const [method, name, other] of [["startHost", "host", "guest"], ["startClient", "guest", "host"]]) { // +
  wrapper[method] = (players, conn) => { // +
    netplayjs.RollbackWrapper.prototype[method].call(wrapper, players, conn); // +
    const options = { tickHz: 1000 / Sumo.timestep, clock: Date.now, unitsPerMeter: 40, yDown: true }; // +
    rec = recordGame(globalThis.LOG ?? "http://127.0.0.1:7357/", { peer: { name, role: "peer" }, ...options }); // +
    rec.socket(conn.dataChannel, other); // +
    rec.frame(bodies()); // +
    conn.onClose.on(() => rec.close()); // +
  }; // +
} // +
