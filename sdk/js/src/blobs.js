// Captures as Blobs.
/** @import { Sink } from "./internal.js" */
import { bytesOf } from "./rows.js";

const pieceLength = 1 << 20;

/** @param {BlobPart[]} parts */
export const logBlob = (parts) => new Blob(parts, { type: "application/x-ndjson" });

/** @returns {Sink} */
export function blobSink() {
  /** @type {Blob[]} Off the script's heap, where a browser may page them to disk. */
  const blobs = [];
  /** @type {Uint8Array[]} */
  const tail = [];
  let tailLength = 0;
  return {
    write(pieces) {
      const bytes = bytesOf(pieces);
      tail.push(bytes);
      if ((tailLength += bytes.length) < pieceLength) return;
      blobs.push(new Blob(tail.splice(0)));
      tailLength = 0;
    },
    close: () => logBlob([...blobs, ...tail]),
  };
}

/** @param {Blob} blob */
export async function* blobChunks(blob) {
  for (let start = 0; start < blob.size; start += pieceLength)
    yield new Uint8Array(await blob.slice(start, start + pieceLength).arrayBuffer());
}
