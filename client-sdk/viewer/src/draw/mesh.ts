import { v1, type MeshMap, type Point, type Polygon, type TileMap } from "@hearsay/client";

import type { Camera, Spot } from "../camera.js";
import { groundColour, ink } from "../palette.js";
import { fill, polyline, stroke, type Pen } from "./pen.js";

const overlaps = ({ low, high }: Polygon, area: { low: Spot; high: Spot }) =>
  high.x >= area.low.x && low.x <= area.high.x && high.y >= area.low.y && low.y <= area.high.y;

function edgesOf({ corners, beyond }: Polygon, wanted: v1.Beyond): [Point, Point][] {
  return corners.flatMap((from, at): [Point, Point][] =>
    beyond[at] === wanted ? [[from, corners[(at + 1) % corners.length]!]] : [],
  );
}

/** All that the client has, lowest first. */
export function polygonsOf(map: TileMap): Polygon[] {
  if (!map.isPartial) return map.mesh?.polygons ?? [];
  const byId = new Map([...map.pieces].flatMap(({ polygons }) => polygons.map((it) => [it.id, it] as const)));
  return [...byId.values()].sort((a, b) => a.low.z - b.low.z);
}

/** From 0 at the bottom of the level to 1 at its top. */
export function heightShare({ low, high }: MeshMap, z: number): number {
  return Math.min(Math.max((z - low.z) / Math.max(high.z - low.z, 4), 0), 1);
}

/** The ground up to a height, lighter as it rises, with a thick line along walls and a thin one along drops. */
export function drawMesh(
  pen: Pen,
  camera: Camera,
  map: TileMap,
  polygons: Polygon[],
  isShown: (polygon: Polygon) => boolean,
): void {
  const area = camera.area();
  const wallPixels = Math.min(Math.max(0.12 * camera.scale, 1.5), 5);
  for (const polygon of polygons) {
    if (!overlaps(polygon, area) || !isShown(polygon)) continue;
    const colour = groundColour(map, polygon.terrain, heightShare(map.mesh!, (polygon.low.z + polygon.high.z) / 2));
    const outline = polygon.corners.map((corner) => camera.toScreen(corner));
    polyline(pen, outline);
    pen.closePath();
    fill(pen, colour);
    stroke(pen, colour, 1); // Or there would be seams.
    for (const [beyond, edgeInk, pixels] of [
      [v1.Beyond.DROP, ink.lowEdge, 1.5],
      [v1.Beyond.WALL, ink.wallEdge, wallPixels],
    ] as const) {
      for (const [from, to] of edgesOf(polygon, beyond)) {
        polyline(pen, [camera.toScreen(from), camera.toScreen(to)]);
        stroke(pen, edgeInk, pixels);
      }
    }
  }
}
