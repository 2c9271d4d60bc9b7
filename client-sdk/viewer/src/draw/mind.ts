import type { v1 } from "@hearsay/client";

import type { Spot } from "../camera.js";
import { ink } from "../palette.js";
import type { Viewer } from "../viewer.js";
import { formatSeconds } from "../format.js";
import { traceShape } from "./bodies.js";
import { colourOfField, drawField } from "./fields.js";
import type { Labels } from "./labels.js";
import { arrow, circle, fill, polyline, stroke, withAlpha, type Pen, type Pixel } from "./pen.js";
import { drawPoints, layerOfQuery, queriesOf } from "./points.js";
import { drawCone, drawRays } from "./senses.js";

/** A belief that is less wrong than this is drawn as a ring on the truth, and not as a ghost. */
const wrongFromM = 0.75;
const maxMemoriesShown = 12;

/** The world as the selected agent believes it, for one frame. */
export class MindDrawing {
  readonly #eye: Spot;

  constructor(
    private readonly pen: Pen,
    private readonly viewer: Viewer,
    private readonly mind: v1.MindPicture,
    private readonly tick: number,
  ) {
    this.#eye = this.#truePlace(mind.agent) ?? mind.place ?? { x: 0, y: 0 };
  }

  drawUnderBodies(): void {
    const { pen, mind } = this;
    const { camera, client, palette, selection } = this.viewer;
    for (const field of mind.fields)
      if (this.#shows(field.name)) drawField(pen, camera, field, colourOfField(field, mind.fields));
    const facing = selection.entity?.facingDegrees ?? mind.headingDegrees;
    if (this.#shows("sight")) drawCone(pen, camera, client, mind, this.#eye, facing);
    if (this.#shows("rays")) drawRays(pen, camera, palette, mind.rays, this.#eye);
    for (const query of queriesOf(mind)) if (this.#shows(layerOfQuery(query))) drawPoints(pen, camera, query.points);
    if (this.#shows("trails")) for (const belief of mind.beliefs) this.#drawTrail(belief);
    if (this.#shows("path")) this.#drawPath();
  }

  drawOverBodies(labels: Labels): void {
    if (this.#shows("memories")) this.#drawMemories(labels);
    if (this.#shows("beliefs")) for (const belief of this.mind.beliefs) this.#drawBelief(belief, labels);
    this.#drawTarget();
  }

  #shows(layer: string): boolean {
    return !this.viewer.hiddenLayers.has(layer);
  }

  #onScreen(place: Spot): Pixel {
    return this.viewer.camera.toScreen(place);
  }

  #truePlace(id: bigint | undefined): Spot | undefined {
    const entity = this.viewer.client.view.find(id ?? 0n);
    return entity && this.viewer.placeOf(entity, this.tick);
  }

  #radiusOf(belief: v1.Belief): number {
    const kind = this.viewer.client.welcome?.kinds.find(({ name }) => name === belief.who?.kind);
    return Math.max((kind?.radiusM ?? 0) * this.viewer.camera.scale, 4.5);
  }

  #drawPath(): void {
    const points = this.mind.path.map((place) => this.#onScreen(place));
    const end = points.at(-1);
    if (!end) return;
    polyline(this.pen, [this.#onScreen(this.#eye), ...points]);
    stroke(this.pen, withAlpha(ink.path, 0.85), 2);
    circle(this.pen, end, 3.5);
    fill(this.pen, ink.path);
  }

  #drawTrail({ who, trail }: v1.Belief): void {
    if (trail.length < 2) return;
    const { colour } = this.viewer.palette.of(who?.kind ?? "");
    for (const place of trail) {
      circle(this.pen, this.#onScreen(place), 2.2);
      fill(this.pen, withAlpha(colour, 0.75));
    }
  }

  #drawBelief(belief: v1.Belief, labels: Labels): void {
    const { pen } = this;
    const { who, place, inSight, missing } = belief;
    if (!who || !place) return;
    const { colour, shape } = this.viewer.palette.of(who.kind);
    const truth = this.#truePlace(who.id) ?? belief.truePlace;
    const isWrong = missing || !truth || (!inSight && Math.hypot(truth.x - place.x, truth.y - place.y) > wrongFromM);
    const at = this.#onScreen(isWrong ? place : truth);
    const radius = this.#radiusOf(belief) + (isWrong ? 1 : 3);
    traceOutline(pen, shape === "thing", at, radius);
    if (!isWrong) return stroke(pen, withAlpha(colour, inSight ? 0.9 : 0.6), 1.2, inSight ? [] : [3, 2.5]);

    fill(pen, withAlpha(colour, 0.14));
    stroke(pen, colour, 1.3, [3, 2.5]);
    if (truth) {
      polyline(pen, [at, this.#onScreen(truth)]);
      stroke(pen, withAlpha(colour, 0.45), 1, [2, 4]);
    }
    if (missing || !truth) drawCross(pen, at, radius * 0.55);
    const isNotable = who.name || missing || who.id === this.mind.explanation?.target?.id;
    const text = `${who.name || who.kind}, ${missing ? "missing" : `${formatSeconds(belief.ageS)} ago`}`;
    if (isNotable || (shape !== "thing" && this.viewer.camera.scale >= 18))
      labels.write(at, radius, [{ text, colour: withAlpha(colour, 0.85) }]);
  }

  #drawMemories(labels: Labels): void {
    const strongest = [...this.mind.memories].sort((a, b) => b.strength - a.strength).slice(0, maxMemoriesShown);
    for (const { place, conceptName, strength } of strongest) {
      if (!place) continue;
      const [x, y] = this.#onScreen(place);
      const colour = withAlpha(ink.memory, 0.55 + 0.45 * strength);
      polyline(this.pen, [
        [x, y],
        [x, y - 15],
        [x + 9, y - 11.5],
        [x, y - 8],
      ]);
      fill(this.pen, colour);
      stroke(this.pen, colour, 1.3);
      labels.write([x, y - 6], 6, [{ text: conceptName, colour }]);
    }
  }

  /** To where it believes its target is, which may not be where it is. */
  #drawTarget(): void {
    const id = this.mind.explanation?.target?.id;
    const belief = this.mind.beliefs.find(({ who }) => who?.id === id);
    const place = belief?.inSight ? (this.#truePlace(id) ?? belief.place) : belief?.place;
    if (!belief || !place || !this.#shows("target")) return;
    const [from, to] = [this.#onScreen(this.#eye), this.#onScreen(place)];
    const gap = this.#radiusOf(belief) + 5;
    if (Math.hypot(to[0] - from[0], to[1] - from[1]) < gap + 14) return;
    arrow(this.pen, from, to, gap);
    stroke(this.pen, withAlpha(ink.text, 0.75), 1.2);
  }
}

function traceOutline(pen: Pen, isSquare: boolean, at: Pixel, radius: number): void {
  if (isSquare) traceShape(pen, "thing", at, radius, 0);
  else circle(pen, at, radius);
}

function drawCross(pen: Pen, [x, y]: Pixel, reach: number): void {
  polyline(pen, [
    [x - reach, y - reach],
    [x + reach, y + reach],
    [x, y],
    [x + reach, y - reach],
    [x - reach, y + reach],
  ]);
  stroke(pen, ink.bad, 1.3);
}
