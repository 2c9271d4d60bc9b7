// What is about to strike, what is in flight, and who is being knocked back.
import type { Entity, Point } from "@hearsay/client";

import { ink } from "../palette.js";
import type { Viewer } from "../viewer.js";
import { arrow, circle, polyline, stroke, withAlpha, type Pen } from "./pen.js";

/** A projectile's streak is as long as this much of its flight. */
const streakS = 0.08;

function drawAim(pen: Pen, { camera }: Viewer, from: Point, aim: Point): void {
  polyline(pen, [camera.toScreen(from), camera.toScreen(aim)]);
  stroke(pen, withAlpha(ink.bad, 0.35), 1, [3, 4]);
  circle(pen, camera.toScreen(aim), Math.max(4, 0.5 * camera.scale));
  stroke(pen, ink.bad, 1.5);
}

function drawStreak(pen: Pen, { camera, palette }: Viewer, entity: Entity, at: Point): void {
  const { x, y } = entity.velocity;
  polyline(pen, [camera.toScreen({ x: at.x - x * streakS, y: at.y - y * streakS }), camera.toScreen(at)]);
  stroke(pen, palette.of(entity.kind.name).colour, 2);
}

export function drawCombat(pen: Pen, viewer: Viewer): void {
  const { camera, client, hiddenKinds, storeys } = viewer;
  const tick = client.renderTick();
  for (const entity of client.view) {
    const { aim, kind, traversal } = entity;
    if (!(aim || traversal || kind.projectile) || hiddenKinds.has(kind.name) || storeys.isCutAway(entity.place))
      continue;
    const at = entity.placeAt(tick);
    if (aim) drawAim(pen, viewer, at, aim);
    if (kind.projectile) drawStreak(pen, viewer, entity, at);
    if (traversal?.type !== "push") continue;
    arrow(pen, camera.toScreen(traversal.from), camera.toScreen(at), kind.radiusM * camera.scale);
    stroke(pen, withAlpha(ink.bad, 0.7), 2);
  }
}
