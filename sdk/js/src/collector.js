// Sends a log to `tickscope collect`. docs/reference/collect.md has the protocol.
/** @import { Sink, Warn } from "./internal.js" */
import { logBlob } from "./blobs.js";
import { bytesOf, joined } from "./rows.js";

const batchBytes = 1 << 20;
/** A browser lets a page that is closing send this much. */
const partingBytes = 60_000;
const batchMs = 100;
const longestRetryMs = 2000;
const answerMs = 10_000;
/** `close` gives up after this long with nothing stored. */
const closingMs = 5000;

/** @param {string} file */
export const isUrl = (file) => /^https?:\/\//i.test(file);

/** @param {number} status */
const isPassing = (status) => status === 408 || status === 429 || (status >= 500 && status !== 507);

/** @implements {Sink} */
export class CollectorSink {
  #url;
  #warn;
  /** Made at once, since Node loads its HTTP client at first use, which would hold up a tick. */
  #headers = new Headers({ "Content-Type": "application/x-ndjson" });
  /** @type {Uint8Array[]} What the collector has not acknowledged. */
  #queue = [];
  #queuedBytes = 0;
  #stored = 0;
  /** @type {Promise<void> | undefined} */
  #sending;
  #wake = () => {};
  #abort = () => {};
  /** @type {ReturnType<typeof setTimeout> | undefined} Set while it is closing. */
  #deadline;
  /** @type {Error | undefined} */
  #failure;
  onLeave = () => {};
  /** @param {PageTransitionEvent} event */
  #onPageHide = (event) => {
    // A page that the browser keeps for its Back button may go on.
    if (!event.persisted) this.onLeave();
    if (this.#queuedBytes > 0) this.#post(partingBytes, { keepalive: true }).catch(() => {});
  };

  /**
   * @param {string} url
   * @param {string} peer
   * @param {Warn} warn
   */
  constructor(url, peer, warn) {
    this.#url = new URL(url);
    this.#url.searchParams.set("peer", peer);
    // Not Math.random, which a game may have replaced with a seeded one whose sequence it relies on.
    this.#url.searchParams.set("run", runId());
    this.#warn = warn;
    globalThis.addEventListener?.("pagehide", this.#onPageHide);
  }

  /** @type {Sink["write"]} */
  write(pieces) {
    if (this.#failure) throw this.#failure;
    const bytes = bytesOf(pieces);
    if (bytes.length === 0) return;
    this.#queue.push(bytes);
    this.#queuedBytes += bytes.length;
    this.#sending ??= this.#sendAll();
  }

  queuedBytes() {
    return this.#queuedBytes;
  }

  async close() {
    this.#extendDeadline();
    this.#wake();
    await this.#sending;
    clearTimeout(this.#deadline);
    globalThis.removeEventListener?.("pagehide", this.#onPageHide);
    if (this.#failure) throw Object.assign(this.#failure, { unsent: logBlob(this.#queue), offset: this.#stored });
    return undefined;
  }

  #extendDeadline() {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => {
      const lack = `the log's last ${this.#queuedBytes} bytes were not sent`;
      this.#failure ??= new Error(`the collector at ${this.#url.origin} does not answer, so ${lack}`);
      this.#abort();
      this.#wake();
    }, closingMs);
  }

  async #sendAll() {
    for (let retryMs = 0; this.#queuedBytes > 0 && !this.#failure;) {
      const isUrgent = this.#deadline !== undefined || this.#queuedBytes >= batchBytes;
      await this.#pause(retryMs || (isUrgent ? 0 : batchMs), retryMs === 0);
      if (this.#failure) break;
      retryMs = (await this.#sendBatch()) ? 0 : Math.min(2 * retryMs || batchMs, longestRetryMs);
    }
    this.#sending = undefined;
  }

  /** @type {(ms: number, holdsProcess: boolean) => Promise<void>} */
  #pause(ms, holdsProcess) {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      if (!holdsProcess) timer.unref?.();
      this.#wake = () => (clearTimeout(timer), resolve());
    });
  }

  /** @type {(mostBytes: number, init: RequestInit) => Promise<Response>} */
  #post(mostBytes, init) {
    const parts = [];
    for (let i = 0, room = mostBytes; i < this.#queue.length && room > 0; room -= parts[i++].length)
      parts.push(this.#queue[i].subarray(0, room));
    this.#url.searchParams.set("offset", String(this.#stored));
    return fetch(this.#url.href, { ...init, method: "POST", headers: this.#headers, body: joined(parts) });
  }

  /** False if it is to be tried again. */
  async #sendBatch() {
    const request = new AbortController();
    this.#abort = () => request.abort();
    const timer = setTimeout(this.#abort, answerMs);
    try {
      const response = await this.#post(batchBytes, { signal: request.signal });
      const text = await response.text();
      if (!isPassing(response.status)) return this.#takeAnswer(response.status, text);
    } catch {
      const hint = "location" in globalThis ? "; if it is running, see whether it allows this page's origin" : "";
      if (!this.#failure)
        this.#warn("collector", `the collector at ${this.#url.origin} does not answer, so the log waits${hint}`);
    } finally {
      clearTimeout(timer);
    }
    return false;
  }

  /** @type {(status: number, text: string) => boolean} */
  #takeAnswer(status, text) {
    const { stored, error } = parsed(text);
    const count = stored - this.#stored;
    if (status !== 200 || !Number.isInteger(count) || count <= 0 || count > this.#queuedBytes) {
      const who = `the collector at ${this.#url.origin}`;
      this.#failure = new Error(
        typeof error === "string"
          ? `${who} refused the log: ${error}`
          : `${who} is no "tickscope collect" (status ${status})`,
      );
      return true;
    }
    let [whole, rest] = [0, count];
    for (; whole < this.#queue.length && this.#queue[whole].length <= rest; ++whole) rest -= this.#queue[whole].length;
    this.#queue.splice(0, whole);
    if (rest > 0) this.#queue[0] = this.#queue[0].subarray(rest);
    this.#queuedBytes -= count;
    this.#stored = stored;
    if (this.#deadline !== undefined) this.#extendDeadline();
    return true;
  }
}

/** @type {(text: string) => Record<string, any>} */
function parsed(text) {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

/** A Blob's URL ends in a random UUID, on Node 18 and on pages without https too, where `crypto` gives none. */
function runId() {
  const url = URL.createObjectURL(new Blob([]));
  URL.revokeObjectURL(url);
  return url.slice(-36);
}
