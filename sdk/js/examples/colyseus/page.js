// The browser's player. It takes its settings from run.js, and at the end hands back what it drew.
import { play } from "./client.js";
import { botInputs, RADIUS, SIZE } from "./game.js";

const { endpoint, fixed, collector } = await (await fetch("/settings")).json();
Object.assign(globalThis, { LOG: collector });
const context = /** @type {CanvasRenderingContext2D} */ (document.querySelector("canvas")?.getContext("2d"));
/** @type {import("./client.js").Sprite[][]} */
const drawn = [];

/** @param {import("./client.js").Sprite[]} sprites */
function draw(sprites) {
  drawn.push(sprites);
  context.clearRect(0, 0, SIZE.x, SIZE.y);
  for (const { id, x, y } of sprites) {
    context.fillStyle = id;
    context.beginPath();
    context.arc(x, y, RADIUS, 0, 2 * Math.PI);
    context.fill();
  }
}

const { Client } = /** @type {any} */ (globalThis).Colyseus;
await play(new Client(endpoint), { name: "red", fixed, inputs: botInputs(22), draw });
await fetch("/drawn", { method: "POST", body: JSON.stringify(drawn) });
document.title = "Match over";
