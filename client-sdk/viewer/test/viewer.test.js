import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";

import { Client } from "@hearsay/client";

import { mintToken, serve, temporaryFile, until } from "../../typescript/test/server.js";
import { yard } from "../../typescript/test/yard.js";
import { colourAt, launchBrowser, open, play, press, reads, search } from "./browser.js";

const browser = await launchBrowser();
after(() => browser.close());

const serveYard = (t, options) => serve(t, temporaryFile(t, "yard.yaml", yard), options);
const join = (page, name) => play(page, name, "steal");

/** Waits for the yard to be in view, since the page hears of no event before that. */
async function visitYard(t, server) {
  const page = await open(t, browser, server);
  await reads(page, "#inspector", "bram");
  return page;
}

test("the search tells a player from the NPC of the same name or id", async (t) => {
  const server = await serveYard(t);
  const page = await visitYard(t, server);
  const logIn = async (name) => {
    const client = new Client({ url: server.url, name, role: "host", play: true, timeoutS: 60 });
    t.after(() => client.close());
    await client.ready();
    return client;
  };
  const bram = (await (await logIn("bram")).find("bram", "spawn")).who.id;
  const digits = await logIn(String(bram));
  await digits.remove(digits.avatar.id);
  await until(() => !digits.avatar);

  for (const [text, kind] of [
    ["player:bram", "hero"],
    ["spawn:bram", "guard"],
    ["player:bram", "hero"],
    [`#${bram}`, "guard"],
  ]) {
    await search(page, text);
    await reads(page, "#inspector", new RegExp(`${kind} [0-9]+ at`));
  }
  await search(page, String(bram));
  await reads(page, "#banners", `Type id:${bram} or player:${bram}`);
});

test("a designer selects an agent, reads why it acts, plays, and watches the rumour spread", async (t) => {
  const server = await serveYard(t);
  const page = await visitYard(t, server);
  await search(page, "BRAM");
  await reads(page, "#inspector h3", "bram");
  await page.keyboard.press("Escape");
  await reads(page, "#inspector h3", "Click an agent");

  await page.locator("#map").click();
  await reads(page, ".option.chosen", /stand_guard.*1\.00/);
  await reads(page, ".option.out", /report.*remembers\(thief\)/);
  await reads(page, ".belief", /marta.*in sight/);

  await join(page, "ann");
  await reads(page, "#actions", "chest");
  await page.keyboard.press("1");
  await reads(page, "#feed .row", /ann.*steal.*chest/);
  await reads(page, ".option.chosen", /report.*tell marta/);

  const spectator = new Client({ url: server.url, role: "spectator" });
  t.after(() => spectator.close());
  await page.keyboard.down("s");
  await until(async () => (await spectator.find("ann")).place.y > 4.5);
  await page.keyboard.up("s");

  // Bram tells her again and again. A full feed must leave the inspector its room.
  await page.locator("#feed .row").nth(20).waitFor();
  assert.ok((await page.locator("#inspector").boundingBox()).height > 400);

  await search(page, "marta");
  await reads(page, ".memory", /thief.*ann.*was told by bram, who saw it/);
  await page.locator("#rumours").getByText("thief").click();
  await reads(page, "#rumours", /held by 2.*saw it1.*was told1/);
  const colourOfTheTold = "255,212,94,255";
  await until(async () => (await colourAt(page)).join() === colourOfTheTold);
});

test("on a 3D level, finding someone shows their storey, and a right click walks to the storey shown", async (t) => {
  const server = await serve(t, "manor");
  const page = await open(t, browser, server);
  await reads(page, "#storeys .on", "all");
  await reads(page, "#inspector", "jewels");
  await search(page, "larder");
  await reads(page, "#storeys .on", "0 m");
  await reads(page, "#inspector", "[5.0, 11.0, 0.0]");

  await join(page, "ann");
  await page.keyboard.press("0");
  await page.keyboard.press("]");
  await reads(page, "#storeys .on", "3 m");
  await page.locator("#map").click({ button: "right" });
  const spectator = new Client({ url: server.url, role: "spectator" });
  t.after(() => spectator.close());
  await until(async () => (await spectator.find("ann")).place.z === 3);
});

test("on a 3D level, a player's step is predicted", async (t) => {
  const player = new Client({ url: (await serve(t, "manor")).url, role: "player", name: "ann" });
  t.after(() => player.close());
  await until(() => player.ownPlace && player.map.pieces.at(13, 19));
  assert.deepEqual(player.map.mesh.heightsAt(15, 6), [0, 3]);
  player.steer(1, 0);
  const predicted = player.predictedPlace();
  await until(() => player.ownPlace.x > 13.1);
  assert.deepEqual(predicted, player.ownPlace);
});

test("a name containing markup stays text everywhere", async (t) => {
  const markup = `<img src=x onerror="alert(1)"><i>x</i>`;
  const page = await visitYard(t, await serveYard(t));
  await join(page, markup);
  await reads(page, "#inspector", markup);
  await reads(page, "#actions", "chest");
  await page.keyboard.press("1");
  await reads(page, "#feed", markup);
  await search(page, "bram");
  await reads(page, ".memory", markup);
  await search(page, `no ${markup}`);
  await reads(page, "#banners", markup);
  await page.getByLabel("Find").fill("img");
  await reads(page, "#suggestions", markup);
  assert.equal(await page.locator("img[src=x], i").count(), 0);
});

test("a bark shows over its actor and in the events, as text", async (t) => {
  const bark = "<i>Mine now</i>";
  const world = yard.replace("steal: {", `steal: {client: {bark: ["${bark}"]}, `);
  const page = await visitYard(t, await serve(t, temporaryFile(t, "yard.yaml", world)));
  await page.locator("#map").evaluate((map) => {
    const pen = map.getContext("2d");
    const fillText = pen.fillText.bind(pen);
    pen.fillText = (text, ...place) => {
      if (text.startsWith("“")) map.dataset.said = text;
      fillText(text, ...place);
    };
  });
  await join(page, "ann");
  await reads(page, "#actions", "chest");
  await page.keyboard.press("1");
  await reads(page, "#feed .bark", bark);
  assert.equal(await until(() => page.locator("#map").getAttribute("data-said")), `“${bark}”`);
  assert.equal(await page.locator("i").count(), 0);
});

test("pausing, stepping, a refused reload and a lost server each show", async (t) => {
  const file = temporaryFile(t, "yard.yaml", yard);
  const server = await serve(t, file);
  const page = await open(t, browser, server);
  await reads(page, "#server", /tick, median[\d.]+ ms/);
  await page.keyboard.press("Space");
  await reads(page, "#state", "Paused");
  const tickShown = async () => Number((await page.locator("#state").textContent()).split("tick")[1].replace(",", ""));
  const tick = await tickShown();
  await press(page, "Step");
  await until(async () => (await tickShown()) === tick + 1);

  writeFileSync(file, yard.replace("do: tell", "do: tel"));
  await press(page, "Reload");
  await reads(page, "#banners", /refused.*yard\.yaml:\d+:\d+.*did you mean 'tell'/s);

  await server.stop();
  await reads(page, "#state", "Reconnecting");
  await serve(t, "village", { http: server.address });
  await reads(page, "#kinds", "villager");
  await reads(page, "#state", "Live");
});

test("a server with a secret asks for a token, and the page offers what its role allows", async (t) => {
  const secret = temporaryFile(t, "secret", "a secret for this test, of over 32 bytes");
  const server = await serveYard(t, { flags: ["--secret-file", secret] });
  const page = await open(t, browser, server);
  await page.getByLabel("Token").fill("not a token");
  await press(page, "Log in");
  await reads(page, "#login .error", "token");
  await page.getByLabel("Token").fill(` Bearer ${mintToken(secret, "sam", "spectator")} `);
  await press(page, "Log in");
  await reads(page, "#inspector", "bram");
  assert.equal(await page.getByRole("button", { name: "Pause" }).count(), 0);

  const playerPage = await open(t, browser, server, { fragment: `#token=${mintToken(secret, "ann", "player")}` });
  await reads(playerPage, "#actions", "steal");
  assert.equal(playerPage.url(), server.page);
  await reads(page, "#inspector", "ann");
});
