// Watches what passes through a WebSocket, and names each message so that its two ends agree, with no change to it.

/**
 * @typedef {object} Seen
 * @property {boolean} isSent
 * @property {number | undefined} timeMs
 * @property {number} key
 * @property {number} bytes
 * @property {() => string | Uint8Array} content
 */

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const open = 1;

/** @type {(data: any) => Uint8Array | undefined} Undefined for what a socket sends as text. */
function binaryOf(data) {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return /ArrayBuffer\]$/.test(Object.prototype.toString.call(data)) ? new Uint8Array(data) : undefined;
}

/**
 * A key is a hash of the bytes, and how many such messages came before. Counting alone would put every pair out by
 * one if either end were wrapped a message late.
 * @returns {(bytes: Uint8Array) => number}
 */
function keyMaker() {
  const counts = new Uint16Array(1 << 16);
  return (bytes) => {
    let hash = 0x811c9dc5;
    for (let i = 0; i < bytes.length; ++i) hash = Math.imul(hash ^ bytes[i], 0x01000193);
    return (hash >>> 0) * counts.length + counts[(hash ^ (hash >>> 16)) & 0xffff]++;
  };
}

/**
 * @param {Record<string, any>} socket
 * @param {() => number | undefined} now
 * @param {(work: () => void) => void} guard Runs work whose errors must not reach the game.
 * @param {(seen: Seen) => void} report
 */
export function watchSocket(socket, now, guard, report) {
  const keys = [keyMaker(), keyMaker()];
  let reading = Promise.resolve();

  /** @type {(isSent: boolean, timeMs: number | undefined, data: any, isText?: boolean) => void} */
  const see = (isSent, timeMs, data, isText) => {
    if (data instanceof Blob) {
      const later = (/** @type {ArrayBuffer} */ buffer) => guard(() => see(isSent, timeMs, buffer));
      reading = reading.then(() => data.arrayBuffer()).then(later, () => {});
      return;
    }
    const binary = binaryOf(data);
    const bytes = binary ?? encoder.encode(String(data));
    const content = () => (!binary ? String(data) : isText ? decoder.decode(bytes) : bytes);
    report({ isSent, timeMs, key: keys[Number(isSent)](bytes), bytes: bytes.length, content });
  };

  const { send } = socket;
  socket.send = function (/** @type {any[]} */ ...args) {
    // Before the call, since a socket may be a stand-in that delivers at once.
    if ([open, "open", undefined].includes(socket.readyState))
      guard(() => see(true, now(), args[0], args[1]?.binary === false));
    return send.apply(this, args);
  };

  // Ahead of the game's own listeners, so that an arrival comes before what it caused.
  if (typeof socket.prependListener === "function") {
    /** @type {(data: unknown, isBinary?: boolean) => void} */
    const listener = (data, isBinary) =>
      guard(() => see(false, now(), Array.isArray(data) ? new Blob(data) : data, isBinary === false));
    socket.prependListener("message", listener);
  } else {
    const listener = (/** @type {any} */ event) => guard(() => see(false, now(), event.data));
    socket.addEventListener("message", listener, { capture: true });
  }
}
