import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { Client, ConnectionLost, Refused, v1 } from "@hearsay/client";

import { mintToken, serve, temporaryFile, until } from "./server.js";
import { withHens, yard } from "./yard.js";

const everywhere = { low: { x: 0, y: 0 }, high: { x: 20, y: 10 } };
const next = (client, name) => new Promise((resolve) => client.once(name, resolve));
const serveText = (t, text, options) => serve(t, temporaryFile(t, "yard.yaml", text), options);
const named = (client, name) => [...client.view].find((entity) => entity.name === name);

async function logIn(t, { url }, options) {
  const client = new Client({ url, timeoutS: 60, ...options });
  t.after(() => client.close());
  await client.ready();
  return client;
}

test("the copy of the view matches the server's checksum as entities come, move and go", async (t) => {
  const host = await logIn(t, await serveText(t, withHens), { role: "host" });
  const counts = { enter: 0, change: 0, leave: 0 };
  for (const name of Object.keys(counts)) host.on(name, () => ++counts[name]);
  for (let round = 0; round < 20; ++round) {
    await host.watch({ ...everywhere, high: { x: round % 2 ? 20 : 8, y: 10 } });
    host.verify();
    assert.equal(await next(host, "checksum"), true);
  }
  assert.equal(host.view.size, 23);
  assert.equal(counts.enter - counts.leave, 23);
  assert.ok(counts.change > 0 && counts.leave > 0);
});

test("a predicted walk along a wall and round its corner is the server's, to the bit", async (t) => {
  const player = await logIn(t, await serveText(t, yard), { name: "ann" });
  for (let step = 0; step < 24; ++step) {
    const before = await until(() => player.ownPlace);
    const number = player.steer(3, 2.1);
    const predicted = player.predictedPlace();
    await until(() => player.lastInput === number);
    assert.notDeepEqual(predicted, before);
    assert.deepEqual(player.ownPlace, predicted);
  }
  assert.ok(player.ownPlace.x > 10 && player.ownPlace.y > 5);
  assert.throws(() => player.steer(NaN, 0), RangeError);
});

test("a player's act has an outcome, and a spectator can trace the rumour of it", async (t) => {
  const server = await serveText(t, yard);
  const player = await logIn(t, server, { name: "ann" });
  const spectator = await logIn(t, server, { role: "spectator" });
  const outcome = next(player, "outcome");
  const request = await player.act("steal", named(player, "chest").id);
  assert.deepEqual([(await outcome).request, (await outcome).result], [request, v1.Result.DONE]);

  const marta = (await spectator.find("marta")).who.id;
  await until(async () => (await spectator.holders("thief")).some(({ agent }) => agent === marta));
  await spectator.watchMind(marta);
  const [memory] = (await next(spectator, "mind")).memories;
  assert.deepEqual([memory.actor.name, memory.tellers[0].teller.name], ["ann", "bram"]);
  assert.match((await spectator.why("bram", "stand_guard")).text, /stand_guard/);
  await assert.rejects(
    player.status(),
    (error) => error instanceof Refused && error.refusal === v1.Refusal.NOT_ALLOWED,
  );
});

test("an id stays an id, and a name that is both a player's and a spawn's must be told apart", async (t) => {
  const server = await serveText(t, yard);
  const spectator = await logIn(t, server, { role: "spectator" });
  const idOf = async (...query) => (await spectator.find(...query)).who.id;
  const bram = await idOf("bram");
  const namesake = await logIn(t, server, { name: "bram" });
  const digits = await logIn(t, server, { name: String(bram) });

  for (const text of ["bram", String(bram)])
    await assert.rejects(spectator.find(text), { name: "Refused", message: /ambiguous.*`by`/ });
  assert.deepEqual(
    await Promise.all([idOf(bram), idOf("bram", "spawn"), idOf("bram", "player"), idOf(String(bram), "player")]),
    [bram, bram, namesake.avatar.id, digits.avatar.id],
  );
  for (const query of [[bram], ["bram", "", "spawn"]]) assert.match((await spectator.why(...query)).text, /^bram/);
  await assert.rejects(spectator.find("bram", "npc"), RangeError);
});

test("a host's calls change the world", async (t) => {
  const host = await logIn(t, await serveText(t, yard), { role: "host" });
  await host.watch(everywhere);
  const hero = await host.spawn({ kind: "hero", at: { x: 15, y: 8 }, stats: { life: 20 } });
  await host.setStats(hero, { life: 30 });
  await host.applyEffects({ effects: ["me.life += 3"], me: hero });
  await until(() => host.view.find(hero)?.stats.get("life") === 33);

  await host.order({ entity: hero, action: "move", to: { x: 16, y: 8 } });
  assert.equal((await next(host, "outcome")).result, v1.Result.DONE);
  const agent = named(host, "marta").id;
  await host.plantMemory({ agent, conceptName: "thief", actor: hero });
  await until(async () => (await host.holders("thief"))[0]?.source === v1.Source.PLANTED);
  await host.eraseMemory({ agent, conceptName: "thief" });
  await until(async () => (await host.holders("thief")).length === 0);

  await host.pause();
  const { tick } = await host.status();
  await host.remove(hero);
  await host.step(3);
  assert.equal((await host.status()).tick, tick + 3n);
  assert.deepEqual(
    (await host.names([hero, agent])).map(({ kind }) => kind),
    ["", "cook"],
  );
});

test("a reconnect restores what was watched, misses no notice, and repeats only calls with keys", async (t) => {
  const server = await serveText(t, yard);
  const host = await logIn(t, server, { role: "host" });
  const joined = [];
  host.on("notice", ({ what }) => joined.push(what.value.player));
  await Promise.all([host.watch(everywhere), host.subscribe(), host.watchMind((await host.find("bram")).who.id)]);
  await logIn(t, server, { name: "ann" });
  await until(() => joined.length === 1);

  const keyed = host.spawn({ kind: "hen", at: { x: 15, y: 8 } }, "one hen");
  const unkeyed = assert.rejects(host.status(), ConnectionLost);
  host.drop();
  await logIn(t, server, { name: "bob" });
  await unkeyed;
  await keyed;
  await next(host, "mind");
  await until(() => named(host, "bob") && joined.length >= 2);
  assert.deepEqual(joined, ["ann", "bob"]);
  assert.equal((await host.status()).population.find(({ name }) => name === "hen").count, 1n);
});

test("no call is sent into another history, whether it was sent or queued, with a key or without", async (t) => {
  const server = await serveText(t, yard);
  const host = await logIn(t, server, { role: "host" });
  const [bram, marta, chest] = await Promise.all(
    ["bram", "marta", "chest"].map(async (name) => (await host.find(name)).who.id),
  );
  const calls = [host.remove(bram, "sent")];
  host.drop();
  calls.push(host.remove(marta, "queued"), host.remove(chest), host.watchMind(marta));
  const ends = Promise.allSettled(calls);
  await server.stop("SIGKILL");
  await serveText(t, yard, { http: server.address });

  for (const { reason } of await ends) {
    assert.ok(reason instanceof ConnectionLost);
    assert.equal(reason.name, "HistoryChanged");
  }
  for (const id of [bram, marta, chest]) assert.equal((await host.find(id)).who.id, id);
});

test("a player who gave no name has the same avatar after a reconnect, until another login takes it", async (t) => {
  const server = await serveText(t, yard);
  const player = await logIn(t, server, {});
  const { avatar, name } = player.welcome;
  player.drop();
  await player.ready();
  assert.equal(player.avatar.id, avatar);
  assert.equal(player.map.at(10, 2), v1.Tile.WALL);

  const ended = next(player, "disconnect");
  await logIn(t, server, { name });
  assert.equal((await ended).reason, v1.DisconnectReason.TAKEN_OVER);
  assert.ok(player.isClosed);
});

test("a reload gives new tables, and a refused one a report", async (t) => {
  const file = temporaryFile(t, "yard.yaml", yard);
  const host = await logIn(t, await serve(t, file), { role: "host" });
  writeFileSync(file, yard.replace("do: tell", "do: tel"));
  assert.match((await host.reload()).diagnostics[0].message, /'tel'/);
  writeFileSync(file, yard.replace("kinds:", "kinds:\n  anvil: {}"));
  assert.equal((await host.reload()).ok, true);
  await until(() => host.welcome.kinds.some(({ name }) => name === "anvil"));
  assert.equal(host.map.width, 20);
});

test("a server with a secret takes its tokens, and a refused login is not tried again", async (t) => {
  const secret = temporaryFile(t, "secret", "a secret for this test, of over 32 bytes");
  const server = await serveText(t, yard, { flags: ["--secret-file", secret] });
  await assert.rejects(logIn(t, server, {}), { name: "ConnectionLost", message: /token/ });
  assert.equal((await logIn(t, server, { token: mintToken(secret, "ann", "player") })).avatar.name, "ann");
});

test("a client that has nothing to say still keeps its connection from going idle", async (t) => {
  const spectator = await logIn(t, await serveText(t, yard), { role: "spectator", reconnect: false });
  const realNow = performance.now.bind(performance);
  const calls = t.mock.method(spectator, "call");
  t.mock.method(performance, "now", () => realNow() + (1000 * spectator.welcome.limits.idleS) / 2);
  await next(spectator, "update");
  assert.deepEqual(
    calls.mock.calls.map((call) => call.arguments[0].case),
    ["ping"],
  );
});
