import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

import { patienceMs } from "../../typescript/test/server.js";

/** The system's Chromium, or the browser that CHROMIUM names. */
export function launchBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on the PATH. Install it, or name a browser in CHROMIUM.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** The page must throw nothing, and ask nothing of any server but this one and the `others`. */
export async function open(test, browser, server, { fragment = "", others = [] } = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 700 } });
  page.setDefaultTimeout(patienceMs);
  const faults = [];
  const isExpected = (url) => [server, ...others].some((it) => url.startsWith(it.page));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => isExpected(request.url()) || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(server.page + fragment);
  return page;
}

export const reads = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
export const press = (page, name) => page.getByRole("button", { name }).first().click();

export async function search(page, text) {
  await page.keyboard.press("/");
  await page.keyboard.insertText(text);
  await page.keyboard.press("Enter");
}

/** Joins, and waits for the button of one of the player's actions. */
export async function play(page, name, action) {
  await press(page, "Play");
  await page.getByLabel("Name").fill(name);
  await page.keyboard.press("Enter");
  await reads(page, "#actions", action);
}

/** The pixel of the map that lies so many metres from its middle. */
export async function spotAt(page, eastM = 0, southM = 0) {
  const { width, height } = await page.locator("#map").boundingBox();
  const scale = await page
    .locator("#scale .ruler")
    .evaluate((ruler) => ruler.offsetWidth / parseFloat(ruler.nextElementSibling.textContent));
  return { x: width / 2 + eastM * scale, y: height / 2 + southM * scale };
}

/** Of what is drawn over the ground there, as [red, green, blue, alpha]. */
export async function colourAt(page, eastM = 0) {
  const read = (map, { x, y }) => [...map.getContext("2d").getImageData(x, y, 1, 1).data];
  return page.locator("#map").evaluate(read, await spotAt(page, eastM));
}
