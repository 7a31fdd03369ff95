// The usual recipe in Matter.js, as a baseline for `./dev bench`: set every target back, cast, and restore.
// It prints the seconds that one shot takes among as many targets as its argument says.
import Matter from "matter-js";

const count = Number(process.argv[2]);
const meter = 50;
const side = 4 * Math.sqrt(count) * meter;
const kept = 60;
const shotsPerTick = 10;

let seed = 1;
/** @type {(low: number, high: number) => number} */
const between = (low, high) => low + ((high - low) * (seed = (seed * 48271) % 2147483647)) / 2147483647;

const targets = Array.from({ length: count }, () => {
  const heading = between(0, 2 * Math.PI);
  const way = { x: (Math.cos(heading) * 6 * meter) / 60, y: (Math.sin(heading) * 6 * meter) / 60 };
  return {
    body: Matter.Bodies.rectangle(between(0, side), between(0, side), meter, meter),
    way,
    turn: between(-3, 3) / 60,
  };
});
const bodies = targets.map(({ body }) => body);

/** @type {{ x: number, y: number, angle: number }[][]} */
const history = [];

function step() {
  for (const { body, way, turn } of targets) {
    if (body.position.x < 0 || body.position.x > side) way.x = Math.abs(way.x) * -Math.sign(body.position.x);
    if (body.position.y < 0 || body.position.y > side) way.y = Math.abs(way.y) * -Math.sign(body.position.y);
    Matter.Body.translate(body, way);
    Matter.Body.setAngle(body, body.angle + turn);
  }
  history.push(bodies.map(({ position: { x, y }, angle }) => ({ x, y, angle })));
  if (history.length > kept) history.shift();
}

function shoot() {
  const then = kept - 1 - (between(50, 300) * 60) / 1000;
  const [before, after, now] = [history[Math.floor(then)], history[Math.floor(then) + 1], history[kept - 1]];
  const share = then % 1;
  for (let i = 0; i < count; ++i) {
    const a = before[i];
    const b = after[i];
    Matter.Body.setPosition(bodies[i], { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
    Matter.Body.setAngle(bodies[i], a.angle + (b.angle - a.angle) * share);
  }
  const hits = Matter.Query.ray(bodies, { x: -meter, y: between(0, side) }, { x: side + meter, y: between(0, side) });
  for (let i = 0; i < count; ++i) {
    Matter.Body.setPosition(bodies[i], now[i]);
    Matter.Body.setAngle(bodies[i], now[i].angle);
  }
  return hits.length;
}

const samples = [];
let hits = 0;
while (history.length < kept) step();
for (let tick = 0; tick < 400; ++tick) {
  step();
  const start = performance.now();
  for (let i = 0; i < shotsPerTick; ++i) hits += shoot();
  samples.push((performance.now() - start) / 1000 / shotsPerTick);
}
if (hits === 0) throw new Error("no ray hit anything");
// The first half is left to the compiler's warming up.
console.log(samples.slice(200).sort((a, b) => a - b)[100]);
