import { v1, type Client, type TileMap } from "@hearsay/client";

import { isBlocked } from "../blockers.js";
import type { Camera, Spot } from "../camera.js";
import { ink, type Palette } from "../palette.js";
import { circle, fill, fullTurn, polyline, radians, stroke, withAlpha, type Pen } from "./pen.js";

const toward = (from: Spot, angle: number, metres: number): Spot => ({
  x: from.x + metres * Math.cos(angle),
  y: from.y + metres * Math.sin(angle),
});

/** How far sight goes in one direction, walking the tiles that the line crosses. */
function metresToWall(client: Client, map: TileMap, from: Spot, angle: number, rangeM: number): number {
  const [x, y] = [from.x / map.tileSizeM, from.y / map.tileSizeM];
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  let [column, row] = [Math.floor(x), Math.floor(y)];
  let tiles = 0;
  while (tiles * map.tileSizeM < rangeM && map.at(column, row) !== v1.Tile.WALL) {
    const toColumn = dx === 0 ? Infinity : (column + (dx > 0 ? 1 : 0) - x) / dx;
    const toRow = dy === 0 ? Infinity : (row + (dy > 0 ? 1 : 0) - y) / dy;
    if (toColumn < toRow) column += Math.sign(dx);
    else row += Math.sign(dy);
    tiles = Math.min(toColumn, toRow);
    if (isBlocked(client, column, row)) break;
  }
  return Math.min(tiles * map.tileSizeM, rangeM);
}

/** How far sight goes in each direction, by the walls that the server found around where the agent last stood. */
function sightOnLevel({ place, wallDistancesM, sightRangeM }: v1.MindPicture, eye: Spot): (angle: number) => number {
  const rim = wallDistancesM.map((metres, at) => toward(place ?? eye, (fullTurn * at) / wallDistancesM.length, metres));
  const isWall = (at: number) => wallDistancesM[at % rim.length]! < sightRangeM;
  const walls = rim.flatMap((from, at) =>
    isWall(at) || isWall(at + 1) ? [[from, rim[(at + 1) % rim.length]!] as const] : [],
  );
  return (angle) => {
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
    let nearestM = sightRangeM;
    for (const [from, to] of walls) {
      const [ex, ey, fx, fy] = [to.x - from.x, to.y - from.y, from.x - eye.x, from.y - eye.y];
      const across = dx * ey - dy * ex;
      const [awayM, along] = [(fx * ey - fy * ex) / across, (fx * dy - fy * dx) / across];
      if (awayM >= 0 && along >= -1e-6 && along <= 1 + 1e-6) nearestM = Math.min(nearestM, awayM);
    }
    return nearestM;
  };
}

/** The cone of sight, less what walls and shut doors hide. */
export function drawCone(
  pen: Pen,
  camera: Camera,
  client: Client,
  mind: v1.MindPicture,
  eye: Spot,
  facing: number,
): void {
  const { sightRangeM: rangeM, sightAngleDegrees: degrees } = mind;
  const { map } = client;
  if (!map || rangeM <= 0) return;
  const steps = Math.max(Math.ceil(degrees * 2), 1);
  const sightM = map.mesh ? sightOnLevel(mind, eye) : (angle: number) => metresToWall(client, map, eye, angle, rangeM);
  const rim = Array.from({ length: steps + 1 }, (_, step) => {
    const angle = radians(facing + degrees * (step / steps - 0.5));
    return camera.toScreen(toward(eye, angle, sightM(angle)));
  });
  const centre = camera.toScreen(eye);
  const glow = pen.createRadialGradient(...centre, 0, ...centre, rangeM * camera.scale);
  glow.addColorStop(0, withAlpha(ink.accent, 0.2));
  glow.addColorStop(1, withAlpha(ink.accent, 0.05));
  polyline(pen, degrees < 360 ? [centre, ...rim] : rim);
  pen.closePath();
  fill(pen, glow);
  stroke(pen, withAlpha(ink.accent, 0.3));
}

/** Each ray, in the colour of what it hit. */
export function drawRays(pen: Pen, camera: Camera, palette: Palette, rays: v1.Ray[], eye: Spot): void {
  for (const { headingDegrees, distanceM, hit } of rays) {
    const end = camera.toScreen(toward(eye, radians(headingDegrees), distanceM));
    const colour = hit === "wall" ? ink.quiet : palette.of(hit).colour;
    polyline(pen, [camera.toScreen(eye), end]);
    stroke(pen, hit ? withAlpha(colour, 0.85) : withAlpha(ink.accent, 0.22), hit ? 1.5 : 1);
    if (!hit) continue;
    circle(pen, end, 2.5);
    fill(pen, colour);
  }
}
