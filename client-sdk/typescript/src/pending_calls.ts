import { clone, create } from "@bufbuild/protobuf";

import type { Call } from "./calls.js";
import { encode } from "./encoding.js";
import { ConnectionLost, HistoryChanged, Refused } from "./errors.js";
import { Refusal, RequestSchema, type Request, type Response } from "./wire.js";

interface Pending {
  request: Request;
  bytes: Uint8Array;
  isSent: boolean;
  /** The one that it was made under. Undefined until the client's first welcome. */
  history: bigint | undefined;
  resolve(response: Response): void;
  reject(error: Error): void;
}

/** The id of a call that is made again after a reconnect. Nobody awaits its answer. */
export const restoredId = 0;

/** These set up something that lasts as long as a connection. */
const isStanding = ({ call }: Request) => ["watch", "watchMind", "subscribe", "watchIntents"].includes(call.case ?? "");

/** The calls that await an answer, and those that a new connection must make again. */
export class PendingCalls {
  #lastId = 0;
  #history: bigint | undefined;
  readonly #pending = new Map<number, Pending>();
  readonly #standing = new Map<Request["call"]["case"], Request>();

  /** Encodes the call at once, so that a bad argument fails it and not some later reconnect. */
  add(call: Call, key: string, isSent: boolean): { bytes: Uint8Array; response: Promise<Response> } {
    const request = create(RequestSchema, { id: ++this.#lastId, key, call });
    const bytes = encode({ case: "request", value: request });
    const response = new Promise<Response>((resolve, reject) => {
      this.#pending.set(request.id, { request, bytes, isSent, history: this.#history, resolve, reject });
    });
    return { bytes, response };
  }

  answer(response: Response): void {
    const pending = this.#pending.get(response.id);
    if (!pending) return;
    this.#pending.delete(response.id);
    if (response.refusal !== Refusal.UNSPECIFIED) return pending.reject(new Refused(response));
    if (isStanding(pending.request)) {
      const restored = Object.assign(clone(RequestSchema, pending.request), { id: restoredId, key: "" });
      this.#standing.set(restored.call.case, restored);
      if (response.result.case === "nextSequence") this.expectNotice(response.result.value);
    }
    pending.resolve(response);
  }

  expectNotice(sequence: bigint): void {
    const call = this.#standing.get("subscribe")?.call;
    if (call?.case === "subscribe") call.value.fromSequence = sequence;
  }

  /** Fails the calls that it would not be safe to send again, or all of them. */
  abandon(why: string, forGood: boolean): void {
    for (const [id, pending] of this.#pending) {
      if (!forGood && (!pending.isSent || pending.request.key || isStanding(pending.request))) continue;
      this.#pending.delete(id);
      pending.reject(new ConnectionLost(why));
    }
  }

  /** A replay's history can change within a connection. What has been sent on it is still answered. */
  noteHistory(history: bigint): void {
    this.#history = history;
  }

  /** What to send first on a new connection. Fails the calls that were made under another history. */
  resume(history: bigint): Uint8Array[] {
    if (history !== this.#history) {
      this.#standing.delete("watchMind");
      this.expectNotice(1n);
    }
    this.noteHistory(history);
    for (const [id, call] of this.#pending) {
      call.history ??= history;
      if (call.history === history) continue;
      this.#pending.delete(id);
      call.reject(new HistoryChanged());
    }
    const pending = [...this.#pending.values()];
    for (const call of pending) call.isSent = true;
    const restored = [...this.#standing.values()].map((value) => encode({ case: "request", value }));
    return [...restored, ...pending.map((call) => call.bytes)];
  }
}
