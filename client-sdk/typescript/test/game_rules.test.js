import assert from "node:assert/strict";
import { test } from "node:test";

import { Client, clientData, v1 } from "@hearsay/client";

import { mintToken, serve, temporaryFile, temporaryFolder, until } from "./server.js";

const keep = `
format: 1
tick_rate: 50
map:
  rows: |
    ....#.....
    ..........
    ....#.....
stats:
  life: {visible: true}
  gold: {visible: owner}
  guilt: {}
actions:
  pray: {range: 9, effects: ['emit(prayed, me, me.gold * 2, me.owner)'], client: {bark: "Hear <b>me</b>"}}
  duel: {range: 9, external: true, timeout: 1h}
  feint: {range: 9, external: true, timeout: 100ms}
kinds:
  hero: {speed: 4, stats: {life: 50, gold: 7, guilt: 1}}
  mage: {extends: hero, stats: {life: 20}, client: {prefab: Mage, scale: 1.5, hats: [tall, "2"]}}
  imp: {stats: {life: 1, gold: 99}, dies_when: me.life <= 0, on_death: ['emit(killed, me, actor)']}
players: {kind: hero, at: [1.5, 1.5], can: [pray, duel, feint]}
spawn:
  - {kind: imp, name: nix, at: [2.5, 0.5]}
`;

const serveKeep = (t, flags) => serve(t, temporaryFile(t, "keep.yaml", keep), { flags });
const next = (client, name) => new Promise((resolve) => client.once(name, resolve));
const named = (client, name) => [...client.view].find((entity) => entity.name === name);
const statsOf = (entity) => Object.fromEntries(entity.stats);

async function logIn(t, { url }, options) {
  const client = new Client({ url, timeoutS: 60, ...options });
  t.after(() => client.close());
  await client.ready();
  return client;
}

function record(client, name) {
  const heard = [];
  client.on(name, (value) => heard.push(value));
  return heard;
}

const inWords = ({ what: { value } }) =>
  [value.name, ...value.values.map(({ value: it }) => it.value.name ?? it.value)].join(" ");

test("an owner's stat goes to that avatar's client and to no other", async (t) => {
  const server = await serveKeep(t);
  const [ann, bob] = await Promise.all(["ann", "bob"].map((name) => logIn(t, server, { name })));
  const host = await logIn(t, server, { role: "host" });
  await host.watch({ low: { x: 0, y: 0 }, high: { x: 10, y: 3 } });
  await host.setStats(ann.avatar.id, { gold: 8, life: 49 });
  for (const client of [ann, bob, host]) {
    await until(() => named(client, "ann")?.stats.get("life") === 49);
    assert.deepEqual(statsOf(named(client, "ann")), client === ann ? { life: 49, gold: 8 } : { life: 49 });
    assert.deepEqual(statsOf(named(client, "bob")), client === bob ? { life: 50, gold: 7 } : { life: 50 });
    assert.deepEqual(statsOf(named(client, "nix")), { life: 1 });
    client.verify();
    assert.equal(await next(client, "checksum"), true);
  }
});

test("the welcome carries the client data of kinds and actions, and what a kind extends", async (t) => {
  const { welcome, avatar } = await logIn(t, await serveKeep(t), {});
  const dataOf = (table, wanted) => clientData(table.find(({ name }) => name === wanted));
  assert.deepEqual(dataOf(welcome.kinds, "mage"), { prefab: "Mage", scale: 1.5, hats: ["tall", "2"] });
  assert.deepEqual(dataOf(welcome.actions, "pray"), { bark: "Hear <b>me</b>" });
  assert.deepEqual(clientData(avatar.kind), {});
  assert.deepEqual(welcome.kinds.find(({ name }) => name === "mage").tags, ["hero"]);
});

test("a token shapes a new avatar, and hosts are told who joined and left with what stats", async (t) => {
  const secret = temporaryFile(t, "secret", "a secret for this test, of over 32 bytes");
  const server = await serveKeep(t, ["--secret-file", secret, "--linger", "0"]);
  const as = (name, ...flags) => logIn(t, server, { token: mintToken(secret, name, "player", flags) });
  const host = await logIn(t, server, { role: "host", token: mintToken(secret, "quests", "host") });
  const notices = record(host, "notice");
  await host.subscribe();

  const ann = await as("ann", "--kind", "mage", "--at", "7.5, 2.5", "--stats", "gold=3,guilt=0", "--stats", "life=9");
  const { id } = ann.avatar;
  assert.deepEqual([ann.avatar.kind.name, ann.ownPlace], ["mage", { x: 7.5, y: 2.5, z: 0 }]);
  await host.setStats(id, { gold: 4 });
  ann.close();
  await until(() => notices.length === 2);
  const told = ({ what: { case: what, value } }) => [
    what,
    value.player,
    value.avatar,
    ...value.stats.map((it) => it.value),
  ];
  assert.deepEqual(notices.map(told), [
    ["joined", "ann", id, 9, 3, 0],
    ["left", "ann", id, 9, 4, 0],
  ]);

  const again = await as("ann", "--kind", "hero", "--stats", "gold=1000");
  assert.deepEqual([again.avatar.id, again.avatar.kind.name, again.avatar.stats.get("gold")], [id, "mage", 4]);
  await assert.rejects(as("bob", "--kind", "Mage"), /token.*'Mage'.*'mage'/);
  await assert.rejects(as("bob", "--at", "4.5,0.5"), /token.*walkable/);
  await assert.rejects(as("bob", "--stats", "mana=1"), /token.*'mana'/);
});

async function emitAcrossARestart(t, signal) {
  const world = temporaryFile(t, "keep.yaml", keep);
  const flags = ["--data", temporaryFolder(t)];
  const server = await serve(t, world, { flags });
  const host = await logIn(t, server, { role: "host", name: "quests" });
  const ann = await logIn(t, server, { name: "ann" });
  const notices = [];
  host.on("notice", (notice) => notice.what.case === "emitted" && notices.push(notice));
  await host.subscribe();
  await ann.act("pray");
  await until(() => notices.length === 1);

  // Acknowledged while paused, so that the server stops before any tick has sent it.
  await host.pause();
  const blow = { effects: ["target.life = 0"], me: ann.avatar.id, target: named(ann, "nix").id };
  await host.applyEffects(blow, "the blow");
  await server.stop(signal);
  await serve(t, world, { flags, http: server.address });
  await host.step(2, "on");
  await host.applyEffects({ effects: ["emit(end)"] }, "the end");
  await host.step(1, "and on");
  await until(() => notices.at(-1).what.value.name === "end");
  assert.deepEqual(notices.map(inWords), ["prayed ann 14 ", "killed nix ann", "end"]);
  assert.equal(notices[1].what.value.values[0].value.value.kind, "imp");
}

for (const signal of ["SIGKILL", "SIGTERM"])
  test(`an emit names entities that are gone, and comes once across a ${signal}`, (t) => emitAcrossARestart(t, signal));

test("an external action ends as the first answer says, or fails when none comes", async (t) => {
  const server = await serveKeep(t);
  const ann = await logIn(t, server, { name: "ann" });
  const host = await logIn(t, server, { role: "host" });
  const [events, intents] = [record(ann, "event"), record(host, "intent")];
  const nix = named(ann, "nix").id;
  const outcomeOf = async (answer) => (await Promise.all([next(ann, "outcome"), answer()]))[0].result;

  // One that already waits is sent to a host that starts watching, and again after a reconnect.
  await ann.act("duel", nix);
  await host.watchIntents();
  await until(() => intents.length === 1);
  host.drop();
  await until(() => intents.length === 2);
  const [{ id, action, actor, target }] = intents;
  assert.deepEqual([intents[1].id, action, actor.name, target.kind, events.length], [id, "duel", "ann", "imp", 0]);
  await assert.rejects(ann.answerIntent(id, true), { refusal: v1.Refusal.NOT_ALLOWED });
  await assert.rejects(ann.watchIntents(), { refusal: v1.Refusal.NOT_ALLOWED });
  assert.equal(await outcomeOf(() => host.answerIntent(id, true)), v1.Result.DONE);
  await assert.rejects(host.answerIntent(id, false), /answered already/);

  await ann.act("duel", nix);
  await until(() => intents.length === 3);
  assert.equal(await outcomeOf(() => host.answerIntent(intents[2].id, false)), v1.Result.REFUSED);

  await host.pause();
  await ann.act("feint", nix);
  await host.step(1);
  await until(() => intents.length === 4);
  const outcomes = record(ann, "outcome");
  await host.step(Number(intents[3].expiresTick - (await host.status()).tick) - 1);
  await ann.ready();
  assert.equal(outcomes.length, 0);
  assert.equal(await outcomeOf(() => host.step(1)), v1.Result.REFUSED);
  await assert.rejects(host.answerIntent(intents[3].id, true), /timed out/);
  assert.deepEqual(
    events.map((event) => event.action),
    ["duel"],
  );
});
