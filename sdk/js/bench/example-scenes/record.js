// Records the example scenes of planck and Matter.js, ten seconds of each: node record.js OUT_FOLDER
import { recordScenes, scenes, skipped } from "./scenes.js";

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("usage: node record.js OUT_FOLDER");
  process.exit(2);
}

await recordScenes(folder);
console.log(`Recorded ${scenes.length} scenes in ${folder}`);
for (const [name, reason] of Object.entries(skipped)) console.log(`Skipped ${name}: ${reason}`);
