import { clientData, type Entity, type WorldEvent } from "@hearsay/client";

import type { Viewer } from "../viewer.js";
import type { Figure } from "./figures.js";
import type { Labels } from "./labels.js";

const lastsMs = 3500;
const maxBarks = 40;
/** Pixels a metre under which nobody could tell who spoke. */
const shownFrom = 3;
const longestLine = 28;
const maxLines = 3;
const colour = "#ffe9a8";

/** What an action's `client: {bark: ...}` has its actor say: a line, or one of a list, the same on every page. */
export function barkOf({ client }: Viewer, { action, actor }: WorldEvent): string | undefined {
  const { bark } = clientData(client.welcome?.actions.find(({ name }) => name === action));
  const choices = [bark].flat().filter((choice) => typeof choice === "string");
  return actor && choices[(client.view.tick + Number(actor.id)) % choices.length];
}

function wrapped(text: string): string[] {
  const lines: string[] = [];
  for (const word of `“${text}”`.split(/\s+/)) {
    const last = lines.at(-1);
    const fits = last !== undefined && (last.length + word.length < longestLine || lines.length === maxLines);
    lines.push(fits ? `${lines.pop()} ${word}` : word);
  }
  return lines;
}

/** Words over the head of whoever has just barked. */
export class Barks {
  readonly #barks = new Map<Entity, { lines: string[]; startMs: number }>();

  constructor(private readonly viewer: Viewer) {
    viewer.client.on("event", (event) => this.#add(event));
  }

  /** Before other labels, which then make way. */
  draw(labels: Labels, figures: Figure[]): void {
    const nowMs = performance.now();
    for (const [entity, { startMs }] of this.#barks) if (nowMs - startMs > lastsMs) this.#barks.delete(entity);
    if (this.#barks.size === 0 || this.viewer.camera.scale < shownFrom) return;
    for (const { entity, x, y, radius } of figures) {
      const lines = this.#barks.get(entity)?.lines.map((text) => ({ text, colour }));
      if (lines) labels.write([x, y], radius + 3, lines);
    }
  }

  #add(event: WorldEvent): void {
    if (!event.actor || (this.#barks.size >= maxBarks && !this.#barks.has(event.actor))) return;
    const text = barkOf(this.viewer, event);
    if (text) this.#barks.set(event.actor, { lines: wrapped(text), startMs: performance.now() });
  }
}
