import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Client } from "@hearsay/client";

import { serve, temporaryFile, temporaryFolder } from "../../typescript/test/server.js";
import { yard } from "../../typescript/test/yard.js";
import { launchBrowser, open, reads } from "./browser.js";

const browser = await launchBrowser();
after(() => browser.close());

/** A hero steals, the guard goes to tell the cook, and a host then removes the guard. */
async function recordTheft(t) {
  const data = temporaryFolder(t);
  const live = await serve(t, temporaryFile(t, "yard.yaml", yard), { flags: ["--data", data] });
  const host = new Client({ url: live.url, role: "host", play: true, name: "alice" });
  const step = (ticks) => host.step(ticks).then(async () => Number((await host.status()).tick));
  await host.ready();
  const calm = await step(10);
  await host.act("steal", (await host.find("chest")).who.id);
  const alarmed = await step(8);
  await step(22);
  await host.remove((await host.find("bram")).who.id);
  const end = await step(10);
  host.close();
  await live.stop();
  return { data, calm, alarmed, end };
}

test("a designer slides through a history, and reads a mind at each moment", async (t) => {
  const { data, calm, alarmed, end } = await recordTheft(t);
  const server = await serve(t, data, { verb: "replay", flags: ["--serve"] });
  const page = await open(t, browser, server);
  const isAt = (tick) => reads(page, "#state", new RegExp(`tick ${tick}$`));
  const slider = page.getByRole("slider", { name: "Time" });
  const slideTo = async (tick) => {
    await slider.fill(String(tick));
    await slider.blur();
    await isAt(tick);
  };

  await reads(page, "#moment", `tick 0 of ${end}`);
  await reads(page, "#state", "Replay");
  assert.equal(await page.getByRole("button", { name: "Reload" }).count(), 0);
  await page.locator("#inspector").getByText("bram").click();
  await slideTo(alarmed);
  await reads(page, "#inspector .headline", "tell");

  await slideTo(calm);
  await reads(page, "#inspector .headline", "idle");
  await page.keyboard.press(",");
  await isAt(calm - 1);
  await page.getByTitle("On one tick").click();
  await isAt(calm);

  await page.getByRole("button", { name: "Play" }).click();
  await reads(page, "#feed", "steal");
  await isAt(end);
  await reads(page, "#transport", "Play");
  await reads(page, "#inspector", "Gone: it was removed.");

  const { x, y, height } = await slider.boundingBox();
  await page.mouse.click(x + 1, y + height / 2);
  await isAt(0);
  await reads(page, "#feed", "Nothing yet");
  await reads(page, "#inspector .headline", "idle");
});
