import { v1, type TileMap } from "@hearsay/client";

import type { Camera } from "../camera.js";
import { ink } from "../palette.js";
import { drawMesh } from "./mesh.js";
import { stroke, type Pen } from "./pen.js";

const solids = [
  { tile: v1.Tile.LOW, colour: ink.low, edge: ink.lowEdge },
  { tile: v1.Tile.WALL, colour: ink.wall, edge: ink.wallEdge },
];
const smallestCellPixels = 1.5;
const smallestOutlinedPixels = 7;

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

function fillRuns(pen: Pen, cells: Cells, tile: v1.Tile): void {
  const { map, stride } = cells;
  for (let row = cells.top; row < cells.bottom; row += stride) {
    for (let column = cells.left; column < cells.right; column += stride) {
      const start = column;
      while (column < cells.right && map.at(column, row) === tile) column += stride;
      if (column > start) cells.fill(pen, start, row, column, row + stride);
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

export function drawGround(pen: Pen, camera: Camera, map: TileMap | undefined, cut: number): void {
  pen.fillStyle = ink.void;
  pen.fillRect(0, 0, camera.width, camera.height);
  if (!map) return;
  if (map.mesh) return drawMesh(pen, camera, map.mesh, cut);
  const cells = new Cells(map, camera);
  pen.fillStyle = ink.floor;
  cells.fill(pen, cells.left, cells.top, cells.right, cells.bottom);
  drawGrid(pen, cells);
  for (const { tile, colour, edge } of solids) {
    pen.fillStyle = colour;
    fillRuns(pen, cells, tile);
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
