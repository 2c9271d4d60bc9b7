import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, test } from "node:test";

import { Client } from "@hearsay/client";

import { serve, temporaryFile, temporaryFolder } from "../../typescript/test/server.js";
import { launchBrowser, open, play, press, reads } from "./browser.js";

const browser = await launchBrowser();
after(() => browser.close());

const world = (action, other) => `
format: 1
map: {size: [20, 10]}
actions: {${action}: {}}
behaviors: {wait: {rest: {do: idle}}}
kinds: {hero: {speed: 5}, pedlar: {speed: 5, behavior: wait}}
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

test("the page tells of who goes through a portal, follows its avatar there, and plays on", async (t) => {
  const url = await startBroker(t);
  const zone = (name, text) =>
    serve(t, temporaryFile(t, "world.yaml", text), {
      flags: ["--zone", name, "--nats", url, "--data", temporaryFolder(t)],
    });
  const pedlar = "spawn: [{kind: pedlar, name: pim, at: [16, 2]}]";
  const [west, east] = [await zone("west", world("wave", "east") + pedlar), await zone("east", world("bow", "west"))];
  const host = new Client({ url: west.url, role: "host" });
  t.after(() => host.close());
  const sendEast = async (name) =>
    host.order({ entity: (await host.find(name)).who.id, action: "move", to: { x: 19, y: 5 } });
  const page = await open(t, browser, west, { others: [east] });

  await press(page, "pim");
  await reads(page, "#inspector", "rest");
  await sendEast("pim");
  await reads(page, "#inspector .headline", "Gone: it went through a portal.");
  await reads(page, "#feed .row", /pim.*went through a portal/);

  await play(page, "ann", "wave");
  await sendEast("ann");
  await reads(page, "#actions", "bow");
  await page.waitForURL(east.page);
});
