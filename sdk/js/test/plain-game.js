// A seeded game with no engine, whose bodies move, rest, come, go, and change shape and fields.
import { seeded } from "./support.js";

export const walls = [{ id: "floor", x: 0, y: -50, shape: { box: [200, 1] } }];
export const start = () => ({ tick: 0, made: 0, score: 0, bodies: [] });

/** The next state. Ids are used again, and are both numbers and strings. */
export function advance(state, input = 0) {
  const next = { ...structuredClone(state), tick: state.tick + 1 };
  const random = seeded(next.tick * 7919 + input * 104729);
  next.bodies = next.bodies.filter(() => random() > 0.04);
  for (const body of next.bodies) {
    if (random() < 0.6)
      Object.assign(body, { x: body.x + random() - 0.5, y: body.y + random() - 0.5, angle: random() });
    if (random() < 0.05) body.shape = { box: [1 + random(), 1] };
    if (random() < 0.05) body.team = random() < 0.5 ? "red" : "blue";
    if (random() < 0.2) body.fields.health = Math.floor(random() * 3);
  }
  const number = next.made % 12;
  const id = number % 2 === 0 ? number : `p${number}`;
  if (random() < 0.4 && ++next.made && !state.bodies.some((body) => body.id === id))
    next.bodies.push({
      id,
      x: 40 * random(),
      y: 40 * random(),
      angle: 0,
      shape: { circle: 0.5 },
      fields: { health: 2 },
    });
  if (random() < 0.2) next.score = Math.floor(random() * 3);
  return next;
}

export function show(rec, state) {
  rec.frame(state.bodies, state.tick);
  rec.fields({ score: state.score });
}

export const posesOf = (state) =>
  new Map([...walls, ...state.bodies].map(({ id, x, y, angle = 0 }) => [id, [x, y, angle].map(Math.fround)]));

/** What `tickscope state` must give, in the form that `summaryIn` makes. */
export const summaryOf = ({ bodies, score }) => ({
  score,
  bodies: new Map(bodies.map(({ id, x, fields }) => [id, [Math.fround(x), fields.health]])),
});

export const summaryIn = ({ bodies, fields }) => ({
  score: fields.score,
  bodies: new Map(
    bodies
      .filter(({ id }) => id !== "floor")
      .map(({ id, position, fields: own }) => [id, [Math.fround(position[0]), own.health]]),
  ),
});
