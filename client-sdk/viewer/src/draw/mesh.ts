import { v1, type MeshMap, type Point, type Polygon } from "@hearsay/client";

import type { Camera, Spot } from "../camera.js";
import { ink } from "../palette.js";
import { fill, polyline, stroke, type Pen } from "./pen.js";

const overlaps = ({ low, high }: Polygon, area: { low: Spot; high: Spot }) =>
  high.x >= area.low.x && low.x <= area.high.x && high.y >= area.low.y && low.y <= area.high.y;

function edgesOf({ corners, beyond }: Polygon, wanted: v1.Beyond): [Point, Point][] {
  return corners.flatMap((from, at): [Point, Point][] =>
    beyond[at] === wanted ? [[from, corners[(at + 1) % corners.length]!]] : [],
  );
}

/** The ground up to a height, lighter as it rises, with a thick line along walls and a thin one along drops. */
export function drawMesh(pen: Pen, camera: Camera, mesh: MeshMap, cut: number): void {
  const area = camera.area();
  const lowest = mesh.polygons[0]?.low.z ?? 0;
  const tallM = Math.max((mesh.polygons[mesh.polygons.length - 1]?.high.z ?? 0) - lowest, 4);
  const wallPixels = Math.min(Math.max(0.12 * camera.scale, 1.5), 5);
  for (const polygon of mesh.polygons) {
    if (polygon.low.z > cut) break;
    if (!overlaps(polygon, area)) continue;
    const share = Math.min(((polygon.low.z + polygon.high.z) / 2 - lowest) / tallM, 1);
    const colour = `hsl(${217 - 30 * share} 22% ${13 + 15 * share}%)`;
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

/** How far sight goes in each direction, by the walls of the eye's own storey. */
export function sightOnMesh(mesh: MeshMap, eye: Spot, rangeM: number): (angle: number) => number {
  const area = { low: { x: eye.x - rangeM, y: eye.y - rangeM }, high: { x: eye.x + rangeM, y: eye.y + rangeM } };
  const walls = mesh.polygons
    .filter((polygon) => overlaps(polygon, area))
    .flatMap((polygon) => edgesOf(polygon, v1.Beyond.WALL))
    .filter(([from, to]) => Math.abs((from.z + to.z) / 2 - (eye.z ?? 0)) < 0.75 * mesh.walkerHeightM);
  return (angle) => {
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
    let nearestM = rangeM;
    for (const [from, to] of walls) {
      const [ex, ey] = [to.x - from.x, to.y - from.y];
      // The wall itself stands a walker's radius past the edge.
      const out = mesh.walkerRadiusM / Math.hypot(ex, ey);
      const [fx, fy] = [from.x - ey * out - eye.x, from.y + ex * out - eye.y];
      const across = dx * ey - dy * ex;
      const awayM = (fx * ey - fy * ex) / across;
      const along = (fx * dy - fy * dx) / across;
      if (across < 0 && awayM >= 0 && along >= -out && along <= 1 + out) nearestM = Math.min(nearestM, awayM);
    }
    return nearestM;
  };
}
