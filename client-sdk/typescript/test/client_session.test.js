import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";

import { create, toBinary } from "@bufbuild/protobuf";
import { Client, v1 } from "@hearsay/client";
import { WebSocketServer } from "ws";

const next = (client, name) => new Promise((resolve) => client.once(name, resolve));

const encode = (body) => toBinary(v1.ServerMessageSchema, create(v1.ServerMessageSchema, { body }));

/** A client of a server that answers each hello with these messages. */
const clientTold = (t, ...bodies) => clientOf(t, (socket) => bodies.forEach((body) => socket.send(encode(body))));

async function clientOf(t, onHello) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  server.on("connection", (socket) => socket.once("message", () => onHello(socket)));
  const client = new Client({ url: `ws://127.0.0.1:${server.address().port}/ws`, timeoutS: 60 });
  t.after(() => {
    client.close();
    server.close();
  });
  return client;
}

test("a client that is thrown out soon after each welcome waits longer each time, until one lasts", async (t) => {
  let nowMs = 0;
  t.mock.method(performance, "now", () => nowMs);
  t.mock.method(Math, "random", () => 0);
  const timers = t.mock.method(globalThis, "setTimeout");
  const client = await clientTold(t, { case: "welcome", value: {} });
  const delaysMs = [];
  for (const stayMs of [0, 0, 0, 5000]) {
    await next(client, "welcome");
    nowMs += stayMs;
    timers.mock.resetCalls();
    client.drop();
    delaysMs.push(timers.mock.calls.at(-1).arguments[1]);
  }
  assert.deepEqual(delaysMs, [100, 200, 400, 100]);
});

test("a login resets the delay that failed attempts had raised", async (t) => {
  t.mock.method(performance, "now", () => 0);
  t.mock.method(Math, "random", () => 0);
  const timers = t.mock.method(globalThis, "setTimeout");
  let hellos = 0;
  const client = await clientOf(t, (socket) =>
    ++hellos <= 3 ? socket.close() : socket.send(encode({ case: "welcome", value: {} })),
  );
  const delaysMs = [];
  client.on("disconnect", () => delaysMs.push(timers.mock.calls.at(-1).arguments[1]));
  await next(client, "welcome");
  client.drop();
  assert.deepEqual(delaysMs, [100, 200, 400, 100]);
});

test("a history that changes within a connection fails a call only when it would be sent again", async (t) => {
  let present;
  let history = 1n;
  const welcome = () => present.send(encode({ case: "welcome", value: { history } }));
  const client = await clientOf(t, (socket) => {
    present = socket;
    welcome();
  });
  await next(client, "welcome");
  const seek = client.call({ case: "seek", value: {} });
  const step = assert.rejects(client.step(1, "a key"), { name: "HistoryChanged" });
  history = 2n;
  welcome();
  present.send(encode({ case: "response", value: { id: 1 } }));
  await seek;
  client.drop();
  await next(client, "welcome");
  client.close();
  await step;
});

test("a redirect to what is not an address ends the client, and not the program", async (t) => {
  for (const url of ["ws://", "ws://127.0.0.1:port/ws"]) {
    const value = { reason: v1.DisconnectReason.REDIRECTED, redirect: { zone: "east", url } };
    const why = await next(await clientTold(t, { case: "disconnect", value }), "disconnect");
    assert.deepEqual([why.reason, why.willReconnect, why.redirect], [value.reason, false, undefined]);
  }
});
