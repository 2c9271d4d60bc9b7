import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { Client } from "@hearsay/client";

import { patienceMs, serve, temporaryFile, temporaryFolder } from "../../typescript/test/server.js";
import { launchBrowser } from "./browser.js";

const world = (action, other) => `
format: 1
map: {size: [20, 10]}
actions: {${action}: {}}
kinds: {hero: {speed: 5}}
players: {kind: hero, at: [5, 5], can: [${action}]}
portals: [{area: [18, 0, 20, 10], zone: ${other}, at: [4, 5]}]
`;

async function startBroker(t) {
  const flags = ["--jetstream", "--store_dir", temporaryFolder(t), "--addr", "127.0.0.1", "--port", "-1"];
  const broker = spawn("nats-server", flags, { env: { PATH: `${process.env.PATH}:/usr/sbin` } });
  await once(broker, "spawn");
  t.after(() => broker.kill("SIGKILL"));
  for await (const line of createInterface(broker.stderr)) {
    const address = /client connections on (\S+)/.exec(line)?.[1];
    if (address) return `nats://${address}`;
  }
  throw new Error("nats-server did not start");
}

test("the page follows its avatar to another zone, and plays on there", async (t) => {
  const url = await startBroker(t);
  const zone = (name, text) =>
    serve(t, temporaryFile(t, "world.yaml", text), {
      flags: ["--zone", name, "--nats", url, "--data", temporaryFolder(t)],
    });
  const [west, east] = [await zone("west", world("wave", "east")), await zone("east", world("bow", "west"))];
  const browser = await launchBrowser();
  const host = new Client({ url: west.url, role: "host" });
  t.after(() => browser.close());
  t.after(() => host.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(patienceMs);

  await page.goto(west.page);
  await page.getByRole("button", { name: "Play" }).first().click();
  await page.getByLabel("Name").fill("ann");
  await page.keyboard.press("Enter");
  await page.locator("#actions", { hasText: "wave" }).waitFor();
  const { who } = await host.find("ann");
  await host.call({ case: "order", value: { entity: who.id, action: "move", to: { x: 19, y: 5 } } });
  await page.locator("#actions", { hasText: "bow" }).waitFor();
  await page.waitForURL(east.page);
});
