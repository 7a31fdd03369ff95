// One call logs a WebSocket's messages, and changes none of them.
import assert from "node:assert/strict";
import { once } from "node:events";
import path from "node:path";
import { test } from "node:test";
import { recordGame } from "tickscope";
import { WebSocket, WebSocketServer } from "ws";
import { ofType, scratch, tickscope, until, warnings, written } from "./support.js";

async function connected(t) {
  const listener = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(listener, "listening");
  const near = new WebSocket(`ws://127.0.0.1:${listener.address().port}`);
  const [[far]] = await Promise.all([once(listener, "connection"), once(near, "open")]);
  t.after(() => (near.terminate(), far.terminate(), listener.close()));
  const folder = scratch("");
  const warned = warnings();
  const side = (name, role) => {
    const file = path.join(folder, `${name}.jsonl`);
    const rec = recordGame(file, { peer: { name, role }, clock: () => performance.now(), ...warned.options });
    rec.frame([]);
    const named = (type) => ofType(written(file), type).map(({ kind, key, bytes }) => [kind, key, bytes]);
    return { rec, named };
  };
  return { near, far, folder, warned: warned.list, server: side("server", "server"), client: side("red", "client") };
}

for (const binaryType of ["nodebuffer", "arraybuffer", "fragments", "blob"]) {
  test(`both ends name each message alike, and the game gets what was sent: ${binaryType}`, async (t) => {
    const { near, far, folder, warned, server, client } = await connected(t);
    near.binaryType = binaryType;
    const got = [];
    near.on("message", (data) => got.push(data));
    far.on("message", () => got.push(undefined));
    const kind = (data) => (typeof data === "string" ? "text" : `binary ${data[0]}`);
    assert.equal(server.rec.socket(far, "red", kind), far);
    client.rec.socket(near, "server", kind);

    const buffer = Uint8Array.of(9, 1, 2, 3);
    const messages = [
      "héllo",
      "same",
      "same",
      "",
      42,
      buffer.slice().subarray(1),
      buffer.slice().buffer,
      Buffer.from("abc"),
    ];
    for (const message of messages) far.send(message);
    await new Promise((resolve) => far.send(Buffer.from("as text"), { binary: false }, resolve));
    await until(() => got.length === 9);
    near.send("reply");
    await until(() => got.length === 10 && client.named("receive").length === 9);
    await Promise.all([server.rec.close(), client.rec.close()]);

    const texts = await Promise.all(got.slice(0, 9).map((data) => new Blob([data].flat()).text()));
    assert.deepEqual(texts, ["héllo", "same", "same", "", "42", "\x01\x02\x03", "\t\x01\x02\x03", "abc", "as text"]);
    assert.deepEqual(
      server.named("send").map(([name, , bytes]) => `${name}:${bytes}`),
      ["text:6", "text:4", "text:4", "text:0", "text:2", "binary 1:3", "binary 9:4", "binary 97:3", "text:7"],
    );
    assert.equal(new Set(server.named("send").map(([, key]) => key)).size, 9);
    assert.deepEqual(client.named("receive").sort(), server.named("send").sort());
    assert.deepEqual([server.named("receive"), warned], [client.named("send"), []]);
    assert.notEqual(tickscope("info", folder).peers[1].offset_ms, null);
  });
}

test("an end that is wrapped late, or named late, still agrees on the rest", async (t) => {
  const { near, far, warned, server, client } = await connected(t);
  server.rec.socket(far, () => far.player);
  far.send("welcome");
  await once(near, "message");
  client.rec.socket(near, "server");
  near.send("I am red");
  far.player = String((await once(far, "message"))[0]).slice(5);
  far.send("snapshot");
  await once(near, "message");
  assert.deepEqual(client.named("receive"), server.named("send").slice(1));
  assert.deepEqual([server.named("receive"), server.named("send").length, warned], [client.named("send"), 2, []]);
});

test("a function of the game's that throws is a warning, and the message still goes", async (t) => {
  const { near, far, warned, client } = await connected(t);
  client.rec.socket(near, "server", (data) => JSON.parse(data).type);
  near.send("not JSON");
  assert.equal(String((await once(far, "message"))[0]), "not JSON");
  assert.match(warned.join(), /the socket's message at tick 0 is left out/);
});
