import { v1, type TileMap } from "@hearsay/client";

import type { Camera } from "../camera.js";
import { groundColour, ink } from "../palette.js";
import type { Viewer } from "../viewer.js";
import { drawMesh } from "./mesh.js";
import { drawOverview } from "./overview.js";
import { fill, stroke, type Pen } from "./pen.js";
import { drawLinks, drawPortals } from "./ways.js";

const edges = [
  { tile: v1.Tile.LOW, edge: ink.lowEdge },
  { tile: v1.Tile.WALL, edge: ink.wallEdge },
];
const smallestCellPixels = 1.5;
const smallestOutlinedPixels = 7;
/** Pixels a metre. Further out, only the overview of a large level is drawn. */
const smallestPieceScale = 0.7;

/** The tiles on the screen. When they are tiny, one in `stride` stands for the rest, so a huge map costs no more. */
class Cells {
  readonly tilePixels: number;
  readonly stride: number;
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;

  constructor(
    readonly map: TileMap,
    private readonly camera: Camera,
  ) {
    const { low, high } = camera.area();
    this.tilePixels = map.tileSizeM * camera.scale;
    this.stride = Math.ceil(smallestCellPixels / this.tilePixels);
    const first = (metres: number) => Math.max(0, Math.floor(metres / map.tileSizeM / this.stride) * this.stride);
    this.left = first(low.x);
    this.top = first(low.y);
    this.right = Math.min(map.width, Math.ceil(high.x / map.tileSizeM));
    this.bottom = Math.min(map.height, Math.ceil(high.y / map.tileSizeM));
  }

  /** Edges lie on the device's pixels, or there would be seams between rows. */
  x(column: number): number {
    const x = this.camera.screenX(Math.min(column, this.map.width) * this.map.tileSizeM);
    return Math.round(x * devicePixelRatio) / devicePixelRatio;
  }

  y(row: number): number {
    const y = this.camera.screenY(Math.min(row, this.map.height) * this.map.tileSizeM);
    return Math.round(y * devicePixelRatio) / devicePixelRatio;
  }

  fill(pen: Pen, left: number, top: number, right: number, bottom: number): void {
    pen.fillRect(this.x(left), this.y(top), this.x(right) - this.x(left), this.y(bottom) - this.y(top));
  }
}

function fillRuns(pen: Pen, cells: Cells): void {
  const { map, stride } = cells;
  const colours = map.terrains.map((_, terrain) => groundColour(map, terrain));
  // What lies in a missing piece is left to the overview.
  const colourAt = (column: number, row: number) => {
    const terrain = map.terrainAt(column, row);
    if (terrain !== undefined) return colours[terrain];
    return map.isPartial && !map.pieces.at(column, row) ? undefined : ink.wall;
  };
  for (let row = cells.top; row < cells.bottom; row += stride) {
    for (let column = cells.left; column < cells.right;) {
      const [start, colour] = [column, colourAt(column, row)];
      while (column < cells.right && colourAt(column, row) === colour) column += stride;
      if (!colour) continue;
      pen.fillStyle = colour;
      cells.fill(pen, start, row, column, row + stride);
    }
  }
}

function outline(pen: Pen, cells: Cells, tile: v1.Tile): void {
  for (let row = cells.top; row < cells.bottom; ++row) {
    for (let column = cells.left; column < cells.right; ++column) {
      if (cells.map.at(column, row) !== tile) continue;
      const [left, top, right, bottom] = [cells.x(column), cells.y(row), cells.x(column + 1), cells.y(row + 1)];
      if (cells.map.at(column, row - 1) !== tile) pen.fillRect(left, top, right - left, 1);
      if (cells.map.at(column, row + 1) !== tile) pen.fillRect(left, bottom - 1, right - left, 1);
      if (cells.map.at(column - 1, row) !== tile) pen.fillRect(left, top, 1, bottom - top);
      if (cells.map.at(column + 1, row) !== tile) pen.fillRect(right - 1, top, 1, bottom - top);
    }
  }
}

/** The least of 1, 2, 5, 10, 20 and so on, up or down, that is no less than this. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5].map((digit) => digit * power).find((step) => step >= least) ?? 10 * power;
}

function drawGrid(pen: Pen, cells: Cells): void {
  const step = Math.max(1, roundStep(32 / cells.tilePixels));
  const [left, top] = [cells.x(cells.left), cells.y(cells.top)];
  pen.fillStyle = ink.grid;
  for (let column = Math.ceil(cells.left / step) * step; column < cells.right; column += step)
    pen.fillRect(cells.x(column), top, 1, cells.y(cells.bottom) - top);
  for (let row = Math.ceil(cells.top / step) * step; row < cells.bottom; row += step)
    pen.fillRect(left, cells.y(row), cells.x(cells.right) - left, 1);
}

function drawTiles(pen: Pen, camera: Camera, map: TileMap): void {
  const cells = new Cells(map, camera);
  fillRuns(pen, cells);
  drawGrid(pen, cells);
  for (const { tile, edge } of edges) {
    pen.fillStyle = edge;
    if (cells.tilePixels >= smallestOutlinedPixels) outline(pen, cells, tile);
  }
  pen.beginPath();
  pen.rect(
    cells.x(0) - 0.5,
    cells.y(0) - 0.5,
    cells.x(map.width) - cells.x(0) + 1,
    cells.y(map.height) - cells.y(0) + 1,
  );
  stroke(pen, ink.wall);
}

/** On a large level, a piece has the last word on where there is no ground. */
function blankPieces(pen: Pen, camera: Camera, { pieces }: TileMap): void {
  pen.beginPath();
  const sidePixels = pieces.side * camera.scale;
  for (const { column, row } of pieces)
    pen.rect(camera.screenX(column * pieces.side), camera.screenY(row * pieces.side), sidePixels, sidePixels);
  fill(pen, ink.void);
}

export function drawGround(pen: Pen, viewer: Viewer): void {
  const { camera, storeys } = viewer;
  const { map, welcome } = viewer.client;
  pen.fillStyle = ink.void;
  pen.fillRect(0, 0, camera.width, camera.height);
  if (!map) return;
  if (welcome?.overview) drawOverview(pen, camera, map, welcome.overview);
  if (!map.mesh) {
    drawTiles(pen, camera, map);
  } else if (!welcome?.overview || camera.scale >= smallestPieceScale) {
    if (map.isPartial) blankPieces(pen, camera, map);
    drawMesh(pen, camera, map, storeys.polygons, (polygon) => storeys.shows(polygon));
  }
  drawPortals(pen, viewer);
  drawLinks(pen, viewer);
}
