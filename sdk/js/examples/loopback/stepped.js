// Real WebSockets on loopback, under a simulated clock. A match is then the same on every run and machine.
import FakeTimers from "@sinonjs/fake-timers";
import assert from "node:assert";
import { once } from "node:events";
import { WebSocket, WebSocketServer } from "ws";

/** @param {{ address(): unknown }} server */
export const urlOf = (server) => `ws://127.0.0.1:${/** @type {{ port: number }} */ (server.address()).port}`;

/** Takes over `Date` and `setInterval`, until `close`. */
export function steppedNetwork() {
  const clock = FakeTimers.install({ now: Date.UTC(2025, 0), toFake: ["Date", "setInterval", "clearInterval"] });
  /** @type {WebSocket[]} */
  const sockets = [];
  let isClosed = false;
  // A socket keeps its order, so a pong shows that its far end has read all that it was sent, and answered.
  const settle = () => Promise.all(sockets.map((socket) => (socket.ping(), once(socket, "pong"))));

  return {
    /**
     * Has `connect` reach the server at `url` through a relay that delays each message.
     * @template T
     * @param {string} url
     * @param {number} rttMs
     * @param {(url: string) => T} connect
     */
    async link(url, rttMs, connect) {
      const server = new WebSocket(url);
      const relay = new WebSocketServer({ host: "127.0.0.1", port: 0 });
      await Promise.all([once(server, "open"), once(relay, "listening")]);
      const result = connect(urlOf(relay));
      const [client] = await once(relay, "connection");
      relay.close();
      for (const [from, to] of [[client, server], [server, client]]) {
        from.on("message", (/** @type {Buffer} */ data, /** @type {boolean} */ binary) => {
          clock.setTimeout(() => to.send(data, { binary }), rttMs / 2);
        });
      }
      for (const socket of [client, server]) {
        sockets.push(socket.on("close", () => assert(isClosed, "A peer hung up in the middle of the match")));
      }
      await settle();
      return result;
    },

    /** @param {number} ms */
    async run(ms) {
      let isOver = false;
      clock.setTimeout(() => (isOver = true), ms);
      while (!isOver) {
        clock.next();
        await settle();
      }
    },

    close() {
      isClosed = true;
      clock.uninstall();
      for (const socket of sockets) socket.close();
    },
  };
}
