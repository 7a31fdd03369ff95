// The entry for Node.
import { files } from "./files.js";
import { apiOn } from "./platform.js";

export const { recordGame, recordMatter, recordPlanck, recordRapier, recordBox2d, recordArcade, drive, replay } =
  apiOn(files);
