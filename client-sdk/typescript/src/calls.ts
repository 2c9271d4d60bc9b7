import type { MessageInitShape } from "@bufbuild/protobuf";

import { Emitter } from "./emitter.js";
import { ProtocolError, Refused } from "./errors.js";
import * as v1 from "./wire.js";

/** Any call of calls.proto: `{case: "pause", value: {paused: true}}`. */
export type Call = NonNullable<MessageInitShape<typeof v1.RequestSchema>["call"]>;

/** In metres. */
export interface Place {
  x: number;
  y: number;
  z?: number;
}

/** What a text that names an entity is: an id in digits, a spawn name or a player's name. */
export type Lookup = "id" | "spawn" | "player";

type Stats = Record<string, number>;
type Result = v1.Response["result"];
type ResultOf<Case> = Extract<Result, { case: Case }>["value"];

const namedValues = (stats: Stats = {}) =>
  Object.entries(stats).map(([name, value]) => ({ name, value, exactValue: value }));

const lookups = { id: v1.Lookup.ID, spawn: v1.Lookup.SPAWN, player: v1.Lookup.PLAYER };

/** A number is an id, even when a player has those digits for a name. */
function entityQuery(entity: bigint | string, by: Lookup | undefined = typeof entity === "string" ? undefined : "id") {
  if (by !== undefined && !Object.hasOwn(lookups, by)) throw new RangeError(`'${by}' is not id, spawn or player`);
  return { entity: String(entity), by: by && lookups[by] };
}

function resultOf<Case extends Result["case"]>({ result }: v1.Response, expected: Case): ResultOf<Case> {
  if (result.case !== expected) throw new ProtocolError(`a response lacks its ${expected}`);
  return result.value as ResultOf<Case>;
}

/**
 * A method for each call. Each fails with `Refused` or `ConnectionLost`. A host's call that has a `key` is sent again
 * after a reconnect until it is answered, and is carried out once.
 */
export abstract class Calls<Events extends Record<keyof Events, unknown[]>> extends Emitter<Events> {
  abstract call(call: Call, key?: string): Promise<v1.Response>;

  // For a client with an avatar.

  /** Resolves, once accepted, to the number that the `outcome` will carry as `request`. So do `act` and `order`. */
  async moveTo(to: Place): Promise<number> {
    return (await this.call({ case: "moveTo", value: { to } })).id;
  }

  async act(action: string, target = 0n): Promise<number> {
    return (await this.call({ case: "act", value: { action, target } })).id;
  }

  /** For an action that `aims`. */
  async actAt(action: string, aim: Place): Promise<number> {
    return (await this.call({ case: "act", value: { action, aim } })).id;
  }

  // For spectators and hosts.

  /** Makes the view this area. With none it is empty, or around the avatar. */
  async watch(area?: { low: Place; high: Place }): Promise<void> {
    await this.call({ case: "watch", value: { area } });
  }

  /** By id, spawn name or player's name. Without `by`, a string that is more than one of those is refused. */
  async find(entity: bigint | string, by?: Lookup): Promise<v1.Found> {
    return resultOf(await this.call({ case: "find", value: entityQuery(entity, by) }), "found");
  }

  async names(entities: bigint[]): Promise<v1.Who[]> {
    return resultOf(await this.call({ case: "getNames", value: { entities } }), "names").entities;
  }

  async why(entity: bigint | string, notOption = "", by?: Lookup): Promise<v1.Because> {
    return resultOf(await this.call({ case: "why", value: { ...entityQuery(entity, by), notOption } }), "because");
  }

  /** Starts a stream of `mind` events, in place of any earlier one. With no agent, stops it. */
  async watchMind(agent = 0n): Promise<void> {
    await this.call({ case: "watchMind", value: { agent } });
  }

  async holders(conceptName: string): Promise<v1.Holder[]> {
    return resultOf(await this.call({ case: "getHolders", value: { conceptName } }), "holders").holders;
  }

  async status(): Promise<v1.Status> {
    return resultOf(await this.call({ case: "getStatus", value: {} }), "status");
  }

  // For hosts.

  /** Resolves to the new entity's id. */
  async spawn(
    what: { kind: string; at: Place; facingDegrees?: number; stats?: Stats; puppet?: boolean },
    key?: string,
  ): Promise<bigint> {
    const value = { ...what, stats: namedValues(what.stats) };
    return resultOf(await this.call({ case: "spawn", value }, key), "spawned");
  }

  async remove(entity: bigint, key?: string): Promise<void> {
    await this.call({ case: "remove", value: { entity } }, key);
  }

  async setStats(entity: bigint, stats: Stats, key?: string): Promise<void> {
    await this.call({ case: "setStats", value: { entity, stats: namedValues(stats) } }, key);
  }

  /** In the world format's words: `target.life -= 10`. */
  async applyEffects(value: { effects: string[]; me?: bigint; target?: bigint }, key?: string): Promise<void> {
    await this.call({ case: "applyEffects", value }, key);
  }

  async order(value: { entity: bigint; action: string; target?: bigint; to?: Place }, key?: string): Promise<number> {
    return (await this.call({ case: "order", value }, key)).id;
  }

  async plantMemory(
    value: { agent: bigint; conceptName: string; actor?: bigint; target?: bigint; place?: Place; strength?: number },
    key?: string,
  ): Promise<void> {
    await this.call({ case: "plantMemory", value }, key);
  }

  async eraseMemory(value: { agent: bigint; conceptName: string; actor?: bigint }, key?: string): Promise<void> {
    await this.call({ case: "eraseMemory", value }, key);
  }

  async movePuppets(
    moves: { entity: bigint; place: Place; velocity?: Place; facingDegrees?: number }[],
  ): Promise<void> {
    await this.call({ case: "movePuppets", value: { moves } });
  }

  async puppetAct(
    value: { entity: bigint; action: string; target?: bigint; aim?: Place },
    key?: string,
  ): Promise<void> {
    await this.call({ case: "puppetAct", value }, key);
  }

  /** Resolves to the report also when the files have errors; its `ok` is then false. */
  async reload(): Promise<v1.ReloadReport> {
    const response = await this.call({ case: "reload", value: {} }).catch((error: unknown) => {
      if (error instanceof Refused && error.response.result.case === "reload") return error.response;
      throw error;
    });
    return resultOf(response, "reload");
  }

  async pause(paused = true): Promise<void> {
    await this.call({ case: "pause", value: { paused } });
  }

  /** Pauses, and resolves when this many ticks have run. */
  async step(ticks = 1, key?: string): Promise<void> {
    await this.call({ case: "step", value: { ticks } }, key);
  }

  /** For a replay: resolves when it is where this many ticks had run. */
  async seek(tick: number | bigint): Promise<void> {
    await this.call({ case: "seek", value: { tick: BigInt(tick) } });
  }

  /** Starts a stream of `notice` events, from this one or from now. Resolves to the number of the first. */
  async subscribe(fromSequence = 0n): Promise<bigint> {
    return resultOf(await this.call({ case: "subscribe", value: { fromSequence } }), "nextSequence");
  }

  /** Starts a stream of `intent` events, beginning with those that still wait; or stops it. */
  async watchIntents(watches = true): Promise<void> {
    await this.call({ case: "watchIntents", value: { stop: !watches } });
  }

  /** Refused when the intent no longer waits. Apply what the action does once this has resolved, and only then. */
  async answerIntent(intent: bigint, success: boolean, key?: string): Promise<void> {
    await this.call({ case: "answerIntent", value: { intent, success } }, key);
  }
}
