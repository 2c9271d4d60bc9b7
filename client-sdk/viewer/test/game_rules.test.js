import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Client } from "@hearsay/client";

import { serve, temporaryFile, until } from "../../typescript/test/server.js";
import { colourAt, launchBrowser, open, play, press, reads, search, spotAt } from "./browser.js";

const browser = await launchBrowser();
after(() => browser.close());

/** The gate is in the middle of the map, and so of the screen. */
const gatehouse = `
format: 1
map:
  rows: |
    .....#.....
    .....#.....
    ...........
    .....#.....
    .....#.....
stats: {open: {}, zeal: {}}
concepts: {threat: {adds: true, half_life: forever}}
actions:
  strike: {range: 3}
behaviors:
  watch:
    stand: {do: idle, weight: me.zeal + 1}
kinds:
  gate: {radius: 0.4, stats: {open: 0}, blocks: not me.open}
  poison: {radius: 0.1, attached: true}
  hero: {speed: 4}
  guard: {speed: 2 * me.zeal, stats: {zeal: 2}, sight: {range: 9, angle: 360}, behavior: watch}
players: {kind: hero, at: [1.5, 2.5], can: [strike]}
spawn:
  - {kind: gate, name: postern, at: [5.5, 2.5]}
  - {kind: guard, name: bram, at: [2.5, 2.5]}
`;

async function visit(t, world = gatehouse, flags = []) {
  const server = await serve(t, temporaryFile(t, "gatehouse.yaml", world), { flags });
  const host = new Client({ url: server.url, role: "host" });
  t.after(() => host.close());
  const page = await open(t, browser, server);
  await reads(page, "#inspector", "bram");
  return { page, host, idOf: async (name) => (await host.find(name)).who.id };
}

const isPainted = async (page, eastM) => (await colourAt(page, eastM))[3] > 0;

test("a shut gate is solid and cuts a cone of sight, and an open one is neither", async (t) => {
  const { page, host, idOf } = await visit(t);
  await page.locator("#map").click();
  await reads(page, ".circumstances", "its tile is blocked");
  assert.equal(await isPainted(page, 0), true);
  await host.setStats(await idOf("postern"), { open: 1 });
  await reads(page, ".circumstances", "its tile is open");
  assert.equal(await isPainted(page, 0), false);

  await search(page, "bram");
  await until(() => isPainted(page, 5));
  await host.setStats(await idOf("postern"), { open: 0 });
  await until(async () => !(await isPainted(page, 5)));
  assert.equal(await isPainted(page, 2), true);
});

test("a mind's panel has the notes of `why`, and the rule behind a weight", async (t) => {
  const { page } = await visit(t);
  await search(page, "bram");
  await reads(page, ".circumstances", "speed: 4, from `2 * me.zeal`");
  await reads(page, ".option.chosen", "weight 3, from `me.zeal + 1`");
});

test("the bars of a threat table are in proportion, however high it runs", async (t) => {
  const { page, host, idOf } = await visit(t);
  const [agent, gate] = [await idOf("bram"), await idOf("postern")];
  const hero = await host.spawn({ kind: "hero", at: { x: 9, y: 4 } });
  await host.plantMemory({ agent, conceptName: "threat", actor: hero, strength: 400 });
  await host.plantMemory({ agent, conceptName: "threat", actor: gate, strength: 100 });
  await search(page, "bram");
  await reads(page, ".memory", /postern.*100/);
  const widths = await page.locator(".memory .bar > span").evaluateAll((bars) => bars.map((bar) => bar.style.width));
  assert.deepEqual(widths, ["100%", "25%"]);
});

test("what is attached shows beside its bearer, names its owner, and does not draw a player's blows", async (t) => {
  const { page, host, idOf } = await visit(t);
  await play(page, "ann", "bram");
  const [me, target] = [await idOf("bram"), await idOf("ann")];
  await host.applyEffects({ effects: ["spawn(poison, at: target, owner: me)"], me, target });
  await search(page, "ann");
  await reads(page, ".circumstances", "bears: poison");
  await reads(page, "#actions", "bram");

  // Just clear of her body, a little north of east.
  await page.locator("#map").click({ position: await spotAt(page, 0.39, -0.23) });
  await reads(page, ".circumstances", /owner: bram.*attached to: ann/);
});

test("a player reaches a gate at its tile's edge, and a large body by touching it, as the server has it", async (t) => {
  const world = gatehouse.replace("range: 3", "range: 0.4").replace("at: [1.5, 2.5]", "at: [4.65, 2.5]");
  const { page, host } = await visit(t, world.replace("kinds:", "kinds:\n  ogre: {speed: 1, radius: 1.2}"));
  await play(page, "ann", "postern");
  await page.keyboard.press("1");
  await reads(page, "#feed .row", /ann.*strike.*postern/);

  const ogre = await host.spawn({ kind: "ogre", at: { x: 3.1, y: 2.5 }, puppet: true });
  await search(page, String(ogre));
  await reads(page, "#actions", "ogre");
  await page.keyboard.press("1");
  await reads(page, "#feed .row", /ann.*strike.*ogre/);
});

test("a problem that is no agent's is not offered as a way to one", async (t) => {
  const breeding = gatehouse.replace("kinds:", "kinds:\n  weed: {every: {time: 100ms, effects: [spawn(weed)]}}");
  const { page } = await visit(t, `${breeding}  - {kind: weed, at: [9, 1]}\n`, ["--max-entities", "4"]);
  await reads(page, "#problems", "spawn over limit");
  assert.equal(await page.locator("#problems button").count(), 0);
});

const lockup = `
format: 1
map: {size: [11, 5]}
concepts: {thief: {}, witch: {}}
actions: {ask: {range: 3, effects: ['tell(target, me, thief)', 'tell(target, me, witch)']}}
kinds:
  hero: {speed: 4}
  hooded: {speed: 1}
  rogue: {speed: 1, appears_as: [{kind: hooded}]}
  guard: {sight: {range: 9}}
players: {kind: hero, at: [1.5, 2.5], can: [ask]}
spawn:
  - {kind: guard, name: bram, at: [2.5, 2.5]}
  - {kind: guard, name: edda, at: [9.5, 0.5]}
  - {kind: rogue, name: corvin, at: [9.5, 2.5]}
script:
  - {at: 0s, effects: ['tell(corvin, bram, thief, about: edda)']}
`;

test("shows statements as sentences, lies apart in a rumour, and the truth of a disguise", async (t) => {
  const { page } = await visit(t, lockup);
  await search(page, "bram");
  await press(page, "thief");
  await reads(page, "#rumours", "believes a lie");
  await reads(page, "#inspector", "who invented it");
  await search(page, "corvin");
  await reads(page, "#inspector", "appears as: hooded");
  await play(page, "ann", "ask");
  await press(page, "ask");
  await reads(page, "#statements", /The thief\? That was edda, 8 m east of here.*I had it from/);
  await reads(page, "#statements", "I know nothing of any witch.");
});
