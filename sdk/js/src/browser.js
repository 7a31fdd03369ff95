// The entry for browsers, where a capture goes to a collector or becomes a Blob.
import { blobSink } from "./blobs.js";
import { apiOn } from "./platform.js";

/** @type {import("./internal.js").Platform} */
const page = {
  sink: blobSink,
  read(file) {
    throw new TypeError(`tickscope: a browser cannot open ${file}; pass the log as a Blob`);
  },
  isSameFile: () => false,
};

export const { recordGame, recordMatter, recordPlanck, recordRapier, recordBox2d, recordArcade, drive, replay } =
  apiOn(page);
