// Finds Box2D's worlds in wasm's memory, and checks that this build lays them out as box2d-memory.js expects. It does
// so in two worlds of its own, by changing all that is recorded and comparing the two ways of reading.
/** @import { Body } from "./box2d.js" */
import { CallReader, taken } from "./box2d-calls.js";
import { MemoryReader, worldLayout } from "./box2d-memory.js";

const gravity = [Math.fround(0.123457), Math.fround(-9.87654)];

/** @type {WeakMap<object, number | undefined>} */
const firstWorlds = new WeakMap();

/** @type {(world0: number) => (index1: number, generation: number) => Body} */
export const bodyMaker = (world0) => (index1, generation) => ({
  index1,
  world0,
  generation,
  cosine: NaN,
  sine: NaN,
  angle: NaN,
  oneWayShapes: [],
});

/** @type {(box2d: any, worldId: any, at: number, own: (struct: any) => any) => boolean} */
function readsAlike(box2d, worldId, at, own) {
  const [bodyDef, shapeDef] = [own(box2d.b2DefaultBodyDef()), own(box2d.b2DefaultShapeDef())];
  const box = (/** @type {number} */ height, radius = 0.1) => own(box2d.b2MakeRoundedBox(0.5, height, radius));
  const ground = box2d.b2CreateBody(worldId, bodyDef);
  bodyDef.type = box2d.b2BodyType.b2_dynamicBody;
  bodyDef.angularVelocity = 3;
  bodyDef.linearVelocity.x = 2;
  const [gone, resting, body] = [4, 8, 12].map((x) => {
    bodyDef.position.x = x;
    return box2d.b2CreateBody(worldId, bodyDef);
  });
  const [, , shape] = [ground, resting, body].map((id) => box2d.b2CreatePolygonShape(id, shapeDef, box(1)));
  const capsule = own(new box2d.b2Capsule());
  capsule.center2.x = capsule.radius = 1;
  box2d.b2World_Step(worldId, 1 / 60, 4);
  box2d.b2DestroyBody(gone);
  box2d.b2Body_SetAwake(resting, false);

  const makeBody = bodyMaker(worldId.index1 - 1);
  const readers = [new MemoryReader(box2d, at, makeBody), new CallReader(box2d, worldId, makeBody)];
  // A wrong layout gives any number here, and the readers would make arrays of that size.
  if (box2d.HEAPU32[at + worldLayout.bodies + 1] !== 4 || box2d.HEAPU32[at + worldLayout.shapes + 1] !== 3)
    return false;

  /** @type {(name: string, value: number) => void} */
  const filter = (name, value) =>
    box2d.b2Shape_SetFilter(shape, Object.assign(own(box2d.b2Shape_GetFilter(shape)), { [name]: value }));
  /** @type {(change: (data: any) => void) => void} */
  const weigh = (change) => {
    const data = own(box2d.b2Body_GetMassData(body));
    change(data);
    box2d.b2Body_SetMassData(body, data);
  };
  const changes = [
    () => {},
    () => box2d.b2Body_SetLinearDamping(body, 0.5),
    () => box2d.b2Body_SetAngularDamping(body, 0.5),
    () => box2d.b2Body_SetGravityScale(body, 0.5),
    () => box2d.b2Body_SetBullet(body, true),
    () => box2d.b2Body_EnableSleep(body, false),
    () => weigh((data) => (data.mass = 7)),
    () => weigh((data) => (data.rotationalInertia = 7)),
    () => weigh((data) => (data.center.x = 0.1)),
    () => weigh((data) => (data.center.y = 0.1)),
    () => box2d.b2Body_SetMotionLocks(body, Object.assign(own(box2d.b2Body_GetMotionLocks(body)), { angularZ: true })),
    () => box2d.b2Shape_SetFriction(shape, 0.1),
    () => box2d.b2Shape_SetRestitution(shape, 0.1),
    () => box2d.b2Shape_SetDensity(shape, 3, false),
    () => box2d.b2Shape_EnablePreSolveEvents(shape, true),
    () => filter("categoryBits", 2),
    () => filter("maskBits", 2),
    () => filter("groupIndex", 2),
    () => box2d.b2Shape_SetPolygon(shape, box(2)),
    () => box2d.b2Shape_SetPolygon(shape, box(2, 0.2)),
    () => box2d.b2Shape_SetCapsule(shape, capsule),
    () => box2d.b2Shape_SetCapsule(shape, Object.assign(capsule, { radius: 2 })),
    () => box2d.b2DestroyShape(shape, false),
    () => box2d.b2Body_SetType(body, box2d.b2BodyType.b2_kinematicBody),
    () => box2d.b2Body_Disable(body),
  ];
  const stamps = new Float64Array(3);
  const seesChanges = changes.every((change) => {
    const before = stamps[2];
    change();
    const [fast, slow] = readers.map((reader) => {
      const bodies = reader.list();
      const states = new Float64Array(7 * bodies.length);
      reader.states(bodies, states);
      return `${bodies.map(({ index1, generation }) => [index1, generation])} ${states}`;
    });
    readers[0].stamps(readers[0].list(), stamps);
    return fast === slow && stamps[2] !== before;
  });
  if (!seesChanges) return false;

  // Boxes against the ground and against each other, of which the first sleeps.
  const [sleeper] = [
    [-1.1, 0],
    [1.1, 0],
    [0, 1.4],
    [0, 2],
  ].map((position) => {
    [bodyDef.position.x, bodyDef.position.y, bodyDef.angularVelocity] = [...position, 0];
    const id = box2d.b2CreateBody(worldId, bodyDef);
    box2d.b2CreatePolygonShape(id, shapeDef, box(0.3));
    return id;
  });
  box2d.b2World_Step(worldId, 1 / 60, 4);
  box2d.b2Body_SetAwake(sleeper, false);
  const [fast, slow] = readers.map((reader) => {
    let text = "";
    for (const each of reader.list()) reader.contacts(each, (other, point) => (text += `${other.index1} ${point} `));
    return text;
  });
  return fast === slow && fast !== "";
}

/** @type {(box2d: any) => number | undefined} */
function findFirstWorld(box2d) {
  /** @type {any[]} */
  const owned = [];
  const own = (/** @type {any} */ struct) => (owned.push(struct), struct);
  const worldIds = [0, 1].map(() =>
    taken(box2d.b2DefaultWorldDef(), (def) => {
      [def.gravity.x, def.gravity.y] = gravity;
      return box2d.b2CreateWorld(def);
    }),
  );
  try {
    // The worlds are a static array, which lies below the stack.
    const floats = new Float32Array(box2d.HEAPU32.buffer, 0, box2d.stackSave() >>> 2);
    const first = floats.findIndex((value, i) => value === gravity[0] && floats[i + 1] === gravity[1]);
    const [a, b] = worldIds.map(({ index1 }) => (index1 - 1) * worldLayout.size);
    const second = first - a + b;
    const isFound = first >= 0 && floats[second] === gravity[0] && readsAlike(box2d, worldIds[1], second, own);
    return isFound ? first - a : undefined;
  } catch {
    // Another version may lack any of the functions above.
    return undefined;
  } finally {
    for (const struct of owned) struct.delete();
    for (const worldId of worldIds) if (box2d.b2World_IsValid(worldId)) box2d.b2DestroyWorld(worldId);
  }
}

/**
 * Where a world's gravity is, in words, if this build's memory can be read.
 * @type {(box2d: any, worldId: { index1: number }) => number | undefined}
 */
export function findWorld(box2d, { index1 }) {
  if (!firstWorlds.has(box2d)) firstWorlds.set(box2d, findFirstWorld(box2d));
  const first = firstWorlds.get(box2d);
  return first === undefined ? undefined : first + (index1 - 1) * worldLayout.size;
}
