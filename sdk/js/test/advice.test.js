// Glitches are judged by the limits of the engine that was recorded, and the advice is in its words.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import RAPIER from "@dimforge/rapier2d-compat";
import { recordRapier } from "tickscope";
import { scratch, tickscope } from "./support.js";

await RAPIER.init();

async function recorded(speed, push, obstacle) {
  const [world, file] = [new RAPIER.World({ x: push, y: 0 }), scratch()];
  const add = (body, collider) => world.createCollider(collider, world.createRigidBody(body));
  add(RAPIER.RigidBodyDesc.dynamic().setLinvel(speed, 0), RAPIER.ColliderDesc.ball(0.05));
  if (obstacle) add(RAPIER.RigidBodyDesc.dynamic().setTranslation(obstacle, 0), RAPIER.ColliderDesc.cuboid(0.02, 2));
  const rec = recordRapier(world, file);
  for (let i = 0; i < 10; ++i) world.step();
  await rec.close();
  return file;
}

function messagesAs(engine, file) {
  const renamed = scratch();
  fs.writeFileSync(renamed, fs.readFileSync(file, "utf8").replace('"Rapier"', JSON.stringify(engine)));
  return tickscope("glitches", renamed).map(({ message }) => message).join("\n");
}

test("a speed that is Box2D 2.4's limit is none in the other engines, and theirs is found", async () => {
  const [slow, fast] = [await recorded(115, 60), await recorded(395, 120)];
  assert.match(messagesAs("planck", slow), /limit of 120/);
  for (const engine of ["Rapier", "Box2D 3", "Phaser Arcade"]) assert.equal(messagesAs(engine, slow), "");
  for (const engine of ["Rapier", "Box2D 3"]) assert.match(messagesAs(engine, fast), /limit of 400/);
  assert.equal(messagesAs("Phaser Arcade", fast), "");
});

test("the cure for tunnelling is one that the engine has", async () => {
  const file = await recorded(90, 0, 3.75);
  assert.match(messagesAs("Rapier", file), /enable CCD on it/);
  assert.match(messagesAs("Box2D 3", file), /make it a bullet/);
  assert.match(messagesAs("Phaser Arcade", file), /thicken the obstacle/);
});
