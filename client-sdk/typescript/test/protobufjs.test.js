// protobufjs keeps only the last of a field that comes twice, where other libraries merge them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import protobuf from "protobufjs";
import WebSocket from "ws";

import { serve, until } from "./server.js";

const root = new protobuf.Root();
root.resolvePath = (_, path) => fileURLToPath(new URL(`../../../proto/${path}`, import.meta.url));
root.loadSync("hearsay/v1/wire.proto");
const ClientMessage = root.lookupType("hearsay.v1.ClientMessage");
const ServerMessage = root.lookupType("hearsay.v1.ServerMessage");

/** The full names of the singular fields that come more than once in a message, at any depth. */
function repeatsIn(type, bytes) {
  const seen = new Set();
  const repeats = [];
  for (const reader = protobuf.Reader.create(bytes); reader.pos < reader.len;) {
    const tag = reader.uint32();
    const field = type.fieldsById[tag >>> 3].resolve();
    if (!field.repeated && !field.map && seen.has(field.partOf ?? field)) repeats.push(field.fullName);
    seen.add(field.partOf ?? field);
    if (field.resolvedType instanceof protobuf.Type) repeats.push(...repeatsIn(field.resolvedType, reader.bytes()));
    else reader.skipType(tag & 7);
  }
  return repeats;
}

for (const world of ["village", "manor"]) {
  test(`protobufjs reads all that a server of ${world} sends, whole`, async (t) => {
    const socket = new WebSocket((await serve(t, world)).url);
    t.after(() => socket.terminate());
    const received = [];
    const send = (message) => socket.send(ClientMessage.encode(ClientMessage.fromObject(message)).finish());
    const all = (body) => received.map((bytes) => ServerMessage.decode(bytes)[body]).filter(Boolean);
    socket.on("open", () => send({ hello: { protocolVersion: 1, role: "ROLE_HOST", name: "ann", play: true } }));
    socket.on("message", (bytes) => received.push(bytes));

    const welcome = await until(() => all("welcome")[0]);
    assert.deepEqual([welcome.protocolVersion, welcome.name], [1, "ann"]);
    assert.ok(welcome.tickRate > 0 && welcome.kinds.length > 0 && welcome.limits.idleS > 0);
    assert.ok(welcome.map.runTiles.length > 0 || welcome.map.mesh.corners.length > 0);

    send({ input: { number: 1, x: 1 } });
    send({ request: { id: 1, reload: {} } });
    await until(() => all("welcome").length === 2 && all("response").length > 0 && all("update").length > 10);
    assert.equal(all("welcome")[1].kinds.length, welcome.kinds.length);
    assert.deepEqual(
      received.flatMap((bytes) => repeatsIn(ServerMessage, bytes)),
      [],
    );
  });
}
