import type { TileMap, v1 } from "@hearsay/client";

import type { Camera } from "../camera.js";
import { groundColour, ink } from "../palette.js";
import { heightShare } from "./mesh.js";
import type { Pen } from "./pen.js";

const pictures = new WeakMap<v1.MapOverview, HTMLCanvasElement>();

/** A pixel for each cell. */
function pictureOf({ width, height, terrains, rises }: v1.MapOverview, map: TileMap): HTMLCanvasElement {
  const picture = Object.assign(document.createElement("canvas"), { width, height });
  const pen = picture.getContext("2d")!;
  let z = 0;
  terrains.forEach((terrain, cell) => {
    z += (rises[cell] ?? 0) / 10;
    const nothing = map.mesh ? ink.void : ink.wall;
    pen.fillStyle = terrain === 0 ? nothing : groundColour(map, terrain - 1, map.mesh && heightShare(map.mesh, z));
    pen.fillRect(cell % width, Math.floor(cell / width), 1, 1);
  });
  return picture;
}

/** The coarse picture of a large map, for where its pieces are missing. */
export function drawOverview(pen: Pen, camera: Camera, map: TileMap, overview: v1.MapOverview): void {
  if (!overview.origin) return;
  if (!pictures.has(overview)) pictures.set(overview, pictureOf(overview, map));
  const cellPixels = overview.cellM * camera.scale;
  const size = [overview.width * cellPixels, overview.height * cellPixels] as const;
  pen.drawImage(pictures.get(overview)!, ...camera.toScreen(overview.origin), ...size);
}
