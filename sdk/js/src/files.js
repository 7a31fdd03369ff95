// Captures as files, in Node.
/** @import { Platform } from "./internal.js" */
import fs from "node:fs";
import path from "node:path";
import { FileThread } from "./file-thread.js";
import { bytesOf } from "./rows.js";

/** Some 50 bodies. Fewer are written as quickly as they are handed over. */
const leastValuesForThread = 400;

/** @type {Platform} */
export const files = {
  // A stream would hoard a whole run that never yields to the event loop, and would lose the last ticks before a
  // crash. So a write is synchronous, or else is the thread's.
  sink(file, makesFolder) {
    /** @type {number | undefined} */
    let descriptor;
    /** @type {FileThread | undefined} */
    let thread;
    let largeWrites = 0;
    return {
      write(pieces) {
        if (descriptor === undefined && makesFolder) fs.mkdirSync(path.dirname(file), { recursive: true });
        descriptor ??= fs.openSync(file, "w");
        const isLarge = pieces.some((piece) => typeof piece !== "string" && piece.values.length > leastValuesForThread);
        // The first frame is large in any level with scenery.
        if (isLarge && ++largeWrites === 3) thread = new FileThread(descriptor);
        if (thread && (isLarge || !thread.isIdle) && thread.write(pieces)) return;
        fs.writeFileSync(descriptor, bytesOf(pieces));
      },
      close() {
        try {
          thread?.stop();
        } finally {
          if (descriptor !== undefined) fs.closeSync(descriptor);
        }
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
