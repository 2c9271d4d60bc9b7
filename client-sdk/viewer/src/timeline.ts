import type { Client, v1 } from "@hearsay/client";

/** Where in a saved world's past the page is, when the server is a replay. */
export class Timeline {
  /** By the last status. Undefined for a live world. */
  replay: v1.Replay | undefined;
  /** Where the last seek from this page is going, until it has arrived. */
  #goal: number | undefined;

  constructor(private readonly client: Client) {}

  get first(): number {
    return Number(this.replay?.firstTick ?? 0);
  }

  get last(): number {
    return Math.max(Number(this.replay?.lastTick ?? 0), this.client.view.tick);
  }

  /** The tick that is shown, or that soon will be. */
  get tick(): number {
    return this.#goal ?? this.client.view.tick;
  }

  get isSeeking(): boolean {
    return this.replay?.seekingTick !== undefined;
  }

  /** Goes as near to the tick as the history allows. */
  async seek(tick: number): Promise<void> {
    const goal = Math.min(Math.max(Math.round(tick), this.first), this.last);
    this.#goal = goal;
    try {
      await this.client.seek(goal);
    } finally {
      if (this.#goal === goal) this.#goal = undefined;
    }
  }
}
