// Captures as Blobs.
/** @import { Sink } from "./internal.js" */

const pieceLength = 1 << 20;

/** @returns {Sink} */
export function blobSink() {
  /** @type {Blob[]} Off the script's heap, where a browser may page them to disk. */
  const pieces = [];
  let tail = "";
  return {
    write(text) {
      tail += text;
      if (tail.length < pieceLength) return;
      pieces.push(new Blob([tail]));
      tail = "";
    },
    close: () => new Blob([...pieces, tail], { type: "application/x-ndjson" }),
  };
}

/** @param {Blob} blob */
export async function* blobChunks(blob) {
  for (let start = 0; start < blob.size; start += pieceLength)
    yield new Uint8Array(await blob.slice(start, start + pieceLength).arrayBuffer());
}
