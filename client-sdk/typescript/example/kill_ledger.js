// A quest service that records each `emit(kill, KILLER, VICTIM)` exactly once, however often it is cut off or killed.
//
//   hearsay serve camp
//   node kill_ledger.js kills.jsonl [ws://127.0.0.1:7780/ws]
//
// Each record holds its notice's number, so one write saves both the kill and where to go on from. With a database,
// write the two in one transaction.
import { appendFileSync, readFileSync } from "node:fs";

import { Client } from "@hearsay/client";

const [ledger = "kills.jsonl", url] = process.argv.slice(2);
const lastLine = readFileSync(ledger, { encoding: "utf8", flag: "a+" }).trim().split("\n").at(-1);
const last = lastLine ? JSON.parse(lastLine) : undefined;

const hearsay = new Client({ url, role: "host", name: "kill ledger", token: process.env.HEARSAY_TOKEN });
hearsay.on("disconnect", ({ message, willReconnect }) => {
  console.error(message);
  if (!willReconnect) process.exitCode = 1;
});
await hearsay.ready();

const history = () => String(hearsay.welcome.history);
const partyOf = ({ value: { value: who } }) => ({ id: Number(who.id), kind: who.kind, name: who.name });

hearsay.on("notice", ({ sequence, tick, what }) => {
  if (what.case !== "emitted" || what.value.name !== "kill") return;
  const [killer, victim] = what.value.values.map(partyOf);
  const record = { history: history(), sequence: Number(sequence), tick: Number(tick), killer, victim };
  appendFileSync(ledger, `${JSON.stringify(record)}\n`);
  console.log(`${killer.name || killer.kind || "something"} kills ${victim.name || victim.kind}`);
});

// From here on the client goes on after each break by itself. Numbers hold only within one history.
await hearsay.subscribe(last?.history === history() ? BigInt(last.sequence + 1) : 1n);
