import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { Client } from "@hearsay/client";

import { patienceMs, serve, temporaryFolder, until } from "./server.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const run = async (cwd, ...command) =>
  (await promisify(execFile)(command[0], command.slice(1), { cwd, timeout: 2 * patienceMs })).stdout;

/** A project that has the packed SDK and what that says it depends on, and nothing else. */
async function projectWithPackage(t) {
  const project = temporaryFolder(t);
  const installed = join(project, "node_modules/@hearsay/client");
  const packed = await run(
    root,
    "npm",
    "pack",
    "--ignore-scripts",
    "--silent",
    "--offline",
    "--pack-destination",
    project,
  );
  mkdirSync(installed, { recursive: true });
  await run(project, "tar", "-xf", packed.trim(), "--strip-components=1", "-C", installed);
  for (const name of Object.keys(JSON.parse(readFileSync(join(installed, "package.json"))).dependencies))
    cpSync(join(root, "node_modules", name), join(project, "node_modules", name), { recursive: true });
  return project;
}

test("from the packed SDK, the example's puppet steals and a guard arrests it", async (t) => {
  const project = await projectWithPackage(t);
  const { url } = await serve(t, "village");
  const told = await run(project, process.execPath, "node_modules/@hearsay/client/example/game_server.js", url);
  assert.match(told, /the player steals[^]*: whistle[^]*: arrest the player[^]*the player is arrested/);
});

test("the example that keeps its own hit points runs a fight, and each bite that it lands is seen once", async (t) => {
  const { url } = await serve(t, join(root, "example/own_combat.yaml"));
  const spectator = new Client({ url, role: "spectator", timeoutS: 60 });
  t.after(() => spectator.close());
  const seen = { bite: 0, slash: 0, death: 0 };
  const doings = new Set();
  spectator.on("event", ({ action }) => ++seen[action]);
  spectator.on("change", ({ action }) => doings.add(action));
  await spectator.watch({ low: { x: 0, y: 0 }, high: { x: 24, y: 24 } });

  const told = await run(root, process.execPath, "example/own_combat.js", url);
  await until(() => spectator.view.size === 0);
  assert.match(told, /bites[^]*is dodged/);
  assert.equal(told.split("\n").at(-2), `the hero wins, with ${200 - 6 * seen.bite} hit points`);
  assert.deepEqual([seen.slash, seen.death, doings.has("flee")], [8, 0, true]);
});

test("the packed SDK's types check in a strict project", async (t) => {
  const project = await projectWithPackage(t);
  const source = `
    import { Client } from "@hearsay/client";
    const client = new Client({ role: "spectator" });
    client.on("enter", (entity) => entity.kind.name.length + entity.place.x);
    // @ts-expect-error: there is no such event.
    client.on("arrive", () => 0);`;
  writeFileSync(join(project, "game.mts"), source);
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022", "--skipDefaultLibCheck"];
  assert.equal(await run(project, join(root, "node_modules/.bin/tsc"), ...flags, "game.mts"), "");
});
