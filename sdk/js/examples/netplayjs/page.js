// Stands in for the browser around netplayjs, so that two peers can play in Node: a blank page, and a data channel.
import { EventEmitter } from "node:events";

const element = () => Object.assign(new EventTarget(), { style: {}, appendChild() {}, getContext() {} });

/** Gives the next game that loads a page of its own, and returns the body that it takes its keys from. */
export function openPage() {
  const body = element();
  const document = { body, createElement: element, createTreeWalker() {} };
  const window = { document, addEventListener() {} };
  Object.assign(globalThis, { self: globalThis, window, document, requestAnimationFrame() {} });
  // The package is a development build, which prints every rollback.
  console.log = console.info = console.debug = () => {};
  return body;
}

/** What netplayjs uses of its `PeerConnection`, over a WebSocket in place of WebRTC. */
export class Connection extends EventEmitter {
  onClose = { on: (/** @type {() => void} */ listener) => this.once("close", listener) };

  /** @param {import("ws").WebSocket} socket */
  constructor(socket) {
    super();
    this.dataChannel = {
      readyState: "open",
      send: socket.send.bind(socket),
      addEventListener: socket.addEventListener.bind(socket),
    };
    socket.on("message", (data) => this.emit("data", JSON.parse(String(data))));
    socket.on("close", () => this.emit("close"));
  }

  /** @param {unknown} data */
  send(data) {
    this.dataChannel.send(JSON.stringify(data));
  }
}
