import { v1 } from "@hearsay/client";

import type { Camera } from "../camera.js";
import { ink } from "../palette.js";
import { circle, fill, stroke, withAlpha, type Pen } from "./pen.js";

/** The options that have run a position query. */
export function queriesOf({ explanation }: v1.MindPicture): v1.OptionScore[] {
  return (explanation?.levels ?? []).flatMap(({ options }) => options.filter(({ points }) => points.length > 0));
}

export const layerOfQuery = ({ name }: v1.OptionScore) => `points of ${name}`;

export const isUsable = ({ verdict }: v1.ScoredPoint) =>
  verdict === v1.PointVerdict.CHOSEN || verdict === v1.PointVerdict.OUTSCORED;

/** A usable point is green, and larger the more it scores. One that fails the gate is red, and one out of reach grey. */
export function drawPoints(pen: Pen, camera: Camera, points: v1.ScoredPoint[]): void {
  const topScore = Math.max(1e-6, ...points.filter(isUsable).map(({ score }) => score));
  for (const point of [...points].reverse()) {
    if (!point.place) continue;
    const at = camera.toScreen(point.place);
    const share = point.score / topScore;
    circle(pen, at, isUsable(point) ? 2 + 2.5 * share : 1.8);
    if (isUsable(point)) fill(pen, withAlpha(ink.good, 0.35 + 0.65 * share));
    else fill(pen, withAlpha(point.verdict === v1.PointVerdict.GATE ? ink.bad : ink.quiet, 0.6));
    if (point.verdict !== v1.PointVerdict.CHOSEN) continue;
    circle(pen, at, 9);
    stroke(pen, ink.good, 2);
  }
}
