// The entry for browsers, where every capture is a Blob.
import { blobSink } from "./blobs.js";
import { apiOn } from "./platform.js";

export const { recordMatter, recordPlanck, drive, replay } = apiOn({
  sink: blobSink,
  read(file) {
    throw new TypeError(`tickscope: a browser cannot open ${file}; pass the log as a Blob`);
  },
  isSameFile: () => false,
});
