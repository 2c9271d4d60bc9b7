import { Refused, v1, type Client, type Entity } from "@hearsay/client";

import type { Spot } from "./camera.js";
import { ignoreFailure, maySpectate, poll } from "./polling.js";
import type { Who } from "./format.js";

/** The entity that is being looked into. It stays selected when it is out of view, and after its end. */
export class Selection {
  who: Who | undefined;
  /** For an agent. After its end, the last. */
  mind: v1.MindPicture | undefined;
  isGone = false;
  /** How it left the view, if it has. */
  departure = v1.DepartureReason.UNSPECIFIED;
  isFollowed = false;
  #found: v1.Found | undefined;

  constructor(private readonly client: Client) {
    client.on("mind", (picture) => {
      if (picture.agent !== this.who?.id) return;
      this.isGone = picture.gone;
      if (!picture.gone) this.mind = picture;
    });
    client.on("enter", ({ id }) => id === this.who?.id && (this.departure = v1.DepartureReason.UNSPECIFIED));
    client.on("leave", ({ id }, reason) => id === this.who?.id && (this.departure = reason));
    poll(client, 500, () => this.#lookUp());
  }

  get entity(): Entity | undefined {
    return this.who && this.client.view.find(this.who.id);
  }

  /** Where the server last said that it is, for when it is out of view. */
  get reportedPlace(): Spot | undefined {
    return this.mind?.place ?? this.#found?.place;
  }

  get stats(): [name: string, value: number][] {
    const all = this.mind?.stats ?? this.#found?.stats;
    return all?.map(({ name, value }) => [name, value]) ?? [...(this.entity?.stats ?? [])];
  }

  set(who: Who | undefined): void {
    if (who?.id === this.who?.id) return;
    this.who = who;
    this.mind = this.#found = undefined;
    this.isGone = false;
    this.departure = v1.DepartureReason.UNSPECIFIED;
    this.isFollowed &&= who !== undefined;
    this.#watchMind();
  }

  #watchMind(): void {
    const who = this.who;
    if (!maySpectate(this.client)) return;
    const isAgent = this.client.welcome?.kinds.some((kind) => kind.name === who?.kind && kind.agent);
    this.client.watchMind(isAgent ? who?.id : undefined).catch(ignoreFailure);
  }

  async #lookUp(): Promise<void> {
    const who = this.who;
    if (!who) return;
    const found = await this.client.find(who.id).catch((error: unknown) => {
      if (error instanceof Refused && error.refusal === v1.Refusal.NO_SUCH_ENTITY) return undefined;
      throw error;
    });
    if (who !== this.who) return;
    // A replay can go back to when it was alive.
    if (this.isGone && found) this.#watchMind();
    this.isGone = !found;
    this.#found = found ?? this.#found;
  }
}
