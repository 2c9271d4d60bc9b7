import { v1, type WorldEvent } from "@hearsay/client";

import { h, part, type Child } from "../dom.js";
import { barkOf } from "../draw/barks.js";
import type { Viewer } from "../viewer.js";
import { departureWords, formatClock, whoIs, type Who } from "../format.js";
import { figure, heading, link, note } from "./pieces.js";

interface Entry {
  tick: number;
  action: string;
  bark: string | undefined;
  actor: Who | undefined;
  target: Who | undefined;
}

const maxKept = 2000;
const maxShown = 40;

/** The latest events in view, newest first. It holds still under the pointer, so that it can be read and clicked. */
export class Feed {
  readonly #entries: Entry[] = [];
  #held: Entry[] | undefined;
  #onlyAction: string | undefined;
  #onlySelected = false;

  constructor(private readonly viewer: Viewer) {
    viewer.client.on("event", (event) => this.#add(event));
    viewer.client.on("leave", (actor, reason) => {
      if (reason === v1.DepartureReason.CROSSED)
        this.#add({ action: departureWords[reason], actor, target: undefined });
    });
    viewer.client.on("update", () => this.#forgetTheFuture());
    part("#feed").onpointerenter = () => (this.#held = [...this.#entries]);
    part("#feed").onpointerleave = () => (this.#held = undefined);
  }

  panel(): Child {
    const action = this.#onlyAction;
    const selectedChip = { onclick: () => (this.#onlySelected = !this.#onlySelected), is: { on: this.#onlySelected } };
    const shown = (this.#held ?? this.#entries).filter((entry) => this.#isWanted(entry)).slice(-maxShown);
    return [
      heading(
        "Events",
        action && h("button.chip.on", { onclick: () => (this.#onlyAction = undefined) }, `only ${action}`),
        this.viewer.selection.who && h("button.chip", selectedChip, "only selected"),
      ),
      h(".lines", {}, shown.length > 0 ? shown.reverse().map((entry) => this.#line(entry)) : note("Nothing yet.")),
    ];
  }

  #add(event: WorldEvent): void {
    const { action, actor, target } = event;
    const bark = barkOf(this.viewer, event);
    if (this.#entries.length >= 2 * maxKept) this.#entries.splice(0, maxKept);
    const { tick } = this.viewer.client.view;
    this.#entries.push({ tick, action, bark, actor: actor && whoIs(actor), target: target && whoIs(target) });
  }

  /** A replay can go back. */
  #forgetTheFuture(): void {
    const { tick } = this.viewer.client.view;
    while ((this.#entries.at(-1)?.tick ?? 0) > tick) this.#entries.pop();
  }

  #isWanted({ action, actor, target }: Entry): boolean {
    const { selection, hiddenKinds } = this.viewer;
    if (this.#onlyAction && action !== this.#onlyAction) return false;
    if (this.#onlySelected && selection.who) return actor?.id === selection.who.id || target?.id === selection.who.id;
    return !hiddenKinds.has(actor?.kind ?? "");
  }

  #line({ tick, action, bark, actor, target }: Entry): HTMLElement {
    const { viewer } = this;
    const traits = {
      onclick: () => (this.#onlyAction = action),
      is: { error: action === "death" },
      title: "Only these",
    };
    return h(
      ".row",
      {},
      viewer.client.welcome && figure(formatClock(viewer.client.welcome, tick)),
      link(viewer, actor),
      h("button", traits, action),
      target && target.id !== actor?.id && link(viewer, target),
      bark && h("q.bark", { title: bark }, bark),
    );
  }
}
