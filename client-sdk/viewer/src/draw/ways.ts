// The ways that are not walking: links, and portals to other zones.
import type { v1 } from "@hearsay/client";

import { ink } from "../palette.js";
import type { Viewer } from "../viewer.js";
import { arrow, circle, fill, polyline, stroke, withAlpha, type Pen, type Pixel } from "./pen.js";

/** Pixels a metre from which links are labelled. */
const labelledFromScale = 6;

function write(pen: Pen, text: string, [x, y]: Pixel, colour: string): void {
  pen.font = "450 11px Inter, system-ui, sans-serif";
  pen.textAlign = "center";
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}

export function drawLinks(pen: Pen, { client, camera, storeys }: Viewer): void {
  const { map } = client;
  const links: readonly v1.Link[] = map?.isPartial ? [...map.pieces].flatMap((it) => it.links) : (map?.links ?? []);
  for (const { from, to, type, bothWays } of links) {
    if (!from || !to || (storeys.isCutAway(from) && storeys.isCutAway(to))) continue;
    const [start, end] = [camera.toScreen(from), camera.toScreen(to)];
    if (bothWays) polyline(pen, [start, end]);
    else arrow(pen, start, end, 3);
    stroke(pen, ink.link, 2);
    for (const pixel of [start, end]) {
      circle(pen, pixel, 3);
      fill(pen, ink.link);
    }
    const over: Pixel = [(start[0] + end[0]) / 2, Math.min(start[1], end[1]) - 8];
    if (camera.scale >= labelledFromScale) write(pen, type, over, ink.link);
  }
}

export function drawPortals(pen: Pen, { client, camera, storeys }: Viewer): void {
  for (const { area, hasHeights, zone } of client.welcome?.portals ?? []) {
    if (!area?.low || !area.high || (hasHeights && storeys.isCutAway(area.low))) continue;
    const [[left, top], [right, bottom]] = [camera.toScreen(area.low), camera.toScreen(area.high)];
    pen.beginPath();
    pen.rect(left, top, right - left, bottom - top);
    fill(pen, withAlpha(ink.portal, 0.25));
    stroke(pen, ink.portal, 1.5, [5, 3]);
    write(pen, `to ${zone}`, [(left + right) / 2, top - 5], ink.portal);
  }
}
