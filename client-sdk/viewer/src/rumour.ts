import type { Client, v1 } from "@hearsay/client";

import { ignoreFailure, poll } from "./polling.js";

const maxCounts = 50;

/** Who holds the concept that is being watched. */
export class Rumour {
  concept: string | undefined;
  holders = new Map<bigint, v1.Holder>();
  /** How many held it, once in each second of the world's time. */
  counts: number[] = [];
  #countedAt = -Infinity;

  constructor(private readonly client: Client) {
    poll(client, 400, () => this.#ask());
    client.on("welcome", ({ concepts }) => this.concept && !concepts.includes(this.concept) && this.watch(undefined));
  }

  watch(concept: string | undefined): void {
    this.concept = concept;
    this.holders = new Map();
    this.counts = [];
    this.#countedAt = -Infinity;
    this.#ask().catch(ignoreFailure);
  }

  /** Goes through the concepts, and then to none. */
  watchNext(): void {
    const concepts = this.client.welcome?.concepts ?? [];
    this.watch(concepts[concepts.indexOf(this.concept ?? "") + 1]);
  }

  async #ask(): Promise<void> {
    const concept = this.concept;
    if (!concept) return;
    const holders = await this.client.holders(concept);
    if (concept !== this.concept) return;
    this.holders = new Map(holders.map((holder) => [holder.agent, holder]));
    if (Math.abs(this.client.view.tick - this.#countedAt) < (this.client.welcome?.tickRate ?? 1)) return;
    this.#countedAt = this.client.view.tick;
    this.counts = [...this.counts, this.holders.size].slice(-maxCounts);
  }
}
