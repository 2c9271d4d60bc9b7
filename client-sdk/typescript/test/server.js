// Runs the real program for a test. HEARSAY names it, and is set by ctest.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const patienceMs = 60_000;

const program = process.env.HEARSAY ?? fileURLToPath(new URL("../../../build/hearsay", import.meta.url));
// Every flag can also come from the environment, and the tester's own must not.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("HEARSAY_")));

export function temporaryFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "hearsay-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function temporaryFile(test, name, text) {
  const path = join(temporaryFolder(test), name);
  writeFileSync(path, text);
  return path;
}

export function mintToken(secretFile, sub, role, claims = []) {
  const flags = ["--secret-file", secretFile, "--sub", sub, "--role", role, ...claims];
  return execFileSync(program, ["token", ...flags], { env, encoding: "utf8" }).trim();
}

/** Serves a world until the test ends. */
export async function serve(test, world, { flags = [], http = "127.0.0.1:0", verb = "serve" } = {}) {
  const command = [verb, world, "--listen", "127.0.0.1:0", "--http", http, "--threads", "1", "--json", ...flags];
  const child = spawn(program, command, { env });
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const closed = once(child, "close");
  const stop = async (signal) => {
    child.kill(signal);
    await closed;
  };
  test.after(() => stop());
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  if (typeof line !== "string") throw new Error(`the server did not start:\n${log}`);
  const address = JSON.parse(line).http;
  return { address, url: `ws://${address}/ws`, page: `http://${address}/`, stop };
}

/** Resolves to the first true value that `condition` gives. */
export async function until(condition) {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(10)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`it never came true: ${condition}`);
}
