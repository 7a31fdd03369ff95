// The entry for Node.
import { files } from "./files.js";
import { apiOn } from "./platform.js";

export const { recordMatter, recordPlanck, drive, replay } = apiOn(files);
