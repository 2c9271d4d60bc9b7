import type { Entity } from "@hearsay/client";

import { standsOpen } from "../blockers.js";
import type { Spot } from "../camera.js";
import { ink, colourOfHolding, type Look } from "../palette.js";
import type { Viewer } from "../viewer.js";

/** An entity as it is on the screen in this frame. */
export interface Figure {
  entity: Entity;
  x: number;
  y: number;
  radius: number;
  look: Look;
  colour: string;
  isFaded: boolean;
  /** It is under the ground that is shown. */
  isCovered: boolean;
  /** Such as a door that is not shut. */
  isOpen: boolean;
}

const marginPixels = 40;
const reachPixels = 9;

/** Lays the entities out, reusing its figures from frame to frame. */
export class Figures {
  readonly all: Figure[] = [];

  constructor(private readonly viewer: Viewer) {}

  layOut(tick: number): void {
    const { camera, client, hiddenKinds, palette, player, storeys } = this.viewer;
    const known = this.#knownToSelected();
    const smallest = Math.min(Math.max(camera.scale * 0.42, 1.2), 5);
    const playerId = player?.id;
    const scratch = { x: 0, y: 0, z: 0 };
    let count = 0;
    for (const entity of client.view) {
      const { name, radiusM } = entity.kind;
      if (hiddenKinds.size > 0 && hiddenKinds.has(name)) continue;
      const place = entity.id === playerId ? this.viewer.placeOf(entity, tick) : entity.placeAt(tick, scratch);
      const x = camera.screenX(place.x);
      const y = camera.screenY(place.y);
      const reach = marginPixels + radiusM * camera.scale;
      if (x < -reach || y < -reach || x > camera.width + reach || y > camera.height + reach) continue;
      if (storeys.isCutAway(place)) continue;
      const figure = (this.all[count++] ??= {} as Figure);
      figure.entity = entity;
      figure.x = x;
      figure.y = y;
      figure.look = palette.of(name);
      figure.radius = Math.max(radiusM * camera.scale, figure.look.shape === "thing" ? smallest * 0.6 : smallest);
      this.#colour(figure, known);
      figure.isCovered = storeys.isCovered(place);
      figure.isOpen = standsOpen(client, entity);
    }
    this.all.length = count;
  }

  /** The one at a place on the screen. What can move or be moved wins over the scenery under it. */
  at({ x, y }: Spot): Figure | undefined {
    let best: Figure | undefined;
    let bestGap = reachPixels;
    for (const figure of this.all) {
      if (Math.abs(figure.x - x) > figure.radius + reachPixels) continue;
      const toEdge = Math.hypot(figure.x - x, figure.y - y) - figure.radius;
      const isScenery = figure.look.shape === "thing" || figure.isCovered;
      const gap = isScenery ? Math.max(toEdge, 0) + 3 + figure.radius / 1000 : toEdge;
      if (gap < bestGap) [best, bestGap] = [figure, gap];
    }
    return best;
  }

  /** What the selected agent has in sight. The rest is faded, to show the world as the agent has it. */
  #knownToSelected(): Set<bigint | undefined> | undefined {
    const { selection, hiddenLayers, player } = this.viewer;
    if (!selection.mind || selection.isGone || hiddenLayers.has("beliefs")) return undefined;
    if (selection.mind.rays.length > 0) return undefined; // Rays take in things without leaving sightings.
    const known = selection.mind.beliefs.filter((belief) => belief.inSight || belief.shared);
    return new Set([selection.mind.agent, player?.id, ...known.map((belief) => belief.who?.id)]);
  }

  #colour(figure: Figure, known: Set<bigint | undefined> | undefined): void {
    const { rumour } = this.viewer;
    const { entity, look } = figure;
    if (rumour.concept) {
      const holder = rumour.holders.get(entity.id);
      figure.isFaded = !holder && look.shape !== "body";
      figure.colour = holder ? colourOfHolding(holder) : look.shape === "thing" ? look.faded : ink.unaware;
    } else {
      figure.isFaded =
        known !== undefined &&
        ![entity.id, entity.attachedTo, entity.disguise?.id ?? entity.id].some((id) => known.has(id));
      figure.colour = figure.isFaded ? look.faded : look.colour;
    }
  }
}
