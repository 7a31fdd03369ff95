// Captures as files, in Node.
/** @import { Platform } from "./internal.js" */
import fs from "node:fs";
import path from "node:path";

/** @type {Platform} */
export const files = {
  // Writes are synchronous. A stream would hoard a whole run that never yields to the event loop, and would lose
  // the last ticks before a crash, which are the ones wanted.
  sink(file, makesFolder) {
    /** @type {number | undefined} */
    let descriptor;
    return {
      write(text) {
        if (descriptor === undefined && makesFolder) fs.mkdirSync(path.dirname(file), { recursive: true });
        descriptor ??= fs.openSync(file, "w");
        fs.writeFileSync(descriptor, text);
      },
      close() {
        if (descriptor !== undefined) fs.closeSync(descriptor);
        return undefined;
      },
    };
  },

  read: (file) => fs.createReadStream(file),

  isSameFile(a, b) {
    const [first, second] = [a, b].map((file) => fs.statSync(file, { bigint: true, throwIfNoEntry: false }));
    return !!first && !!second && first.dev === second.dev && first.ino === second.ino;
  },
};
