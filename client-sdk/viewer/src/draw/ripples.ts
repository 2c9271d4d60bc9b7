import type { WorldEvent } from "@hearsay/client";

import type { Spot } from "../camera.js";
import { ink } from "../palette.js";
import type { Viewer } from "../viewer.js";
import { circle, stroke, withAlpha, type Pen } from "./pen.js";

const lastsMs = 800;
const maxRipples = 60;
/** Pixels a metre under which ripples would only be clutter. */
const shownFrom = 4;

/** A ring where an action takes effect. A noisy one spreads as far as it is heard. */
export class Ripples {
  #ripples: { place: Spot; reachM: number; colour: string; startMs: number }[] = [];

  constructor(private readonly viewer: Viewer) {
    viewer.client.on("event", (event) => this.#add(event));
  }

  draw(pen: Pen): void {
    const { camera } = this.viewer;
    const nowMs = performance.now();
    this.#ripples = this.#ripples.filter(({ startMs }) => nowMs - startMs < lastsMs);
    for (const { place, reachM, colour, startMs } of this.#ripples) {
      const left = 1 - (nowMs - startMs) / lastsMs;
      circle(pen, camera.toScreen(place), reachM * camera.scale * (1 - left ** 2));
      stroke(pen, withAlpha(colour, 0.55 * left), 1.5);
    }
  }

  #add({ action, actor, aim }: WorldEvent): void {
    const { camera, client, hiddenKinds, palette } = this.viewer;
    if (!actor || this.#ripples.length >= maxRipples || camera.scale < shownFrom) return;
    if (hiddenKinds.has(actor.kind.name) || this.viewer.storeys.isCutAway(actor.place)) return;
    const noiseM = client.welcome?.actions.find(({ name }) => name === action)?.noiseM ?? 0;
    const colour = action === "death" ? ink.bad : palette.of(actor.kind.name).colour;
    this.#ripples.push({
      place: aim ?? actor.place,
      reachM: Math.max(noiseM, 1.4),
      colour,
      startMs: performance.now(),
    });
  }
}
