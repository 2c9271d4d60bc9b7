import { cornersOf } from "../blockers.js";
import { ink } from "../palette.js";
import type { Viewer } from "../viewer.js";
import { fill, polyline, stroke, withAlpha, type Pen } from "./pen.js";

/** The tiles that shut doors and the like make into walls for now. */
export function drawBlockedTiles(pen: Pen, { client, camera }: Viewer): void {
  const { map, view } = client;
  if (!map || view.blockedTiles.size === 0) return;
  const side = map.tileSizeM * camera.scale;
  pen.beginPath();
  for (const tile of view.blockedTiles) {
    const [column, row] = [tile % map.width, Math.floor(tile / map.width)];
    pen.rect(camera.screenX(column * map.tileSizeM), camera.screenY(row * map.tileSizeM), side, side);
  }
  fill(pen, withAlpha(ink.quiet, 0.4));
  stroke(pen, ink.quiet, 1);
}

/** The same on a 3D level. */
export function drawBlockedBoxes(pen: Pen, { client, camera, storeys }: Viewer): void {
  for (const box of client.view.blockedBoxes) {
    if (!box.base || storeys.isCutAway(box.base)) continue;
    polyline(
      pen,
      cornersOf(box).map((corner) => camera.toScreen(corner)),
    );
    pen.closePath();
    if (!storeys.isCovered(box.base)) fill(pen, withAlpha(ink.quiet, 0.4));
    stroke(pen, ink.quiet, 1);
  }
}
