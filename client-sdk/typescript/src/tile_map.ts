import type { Point } from "./entity.js";
import { ProtocolError } from "./errors.js";
import { MeshMap } from "./mesh_map.js";
import { SlidingBody } from "./sliding.js";
import { Tile, type TileMap as TileRuns } from "./wire.js";

export class TileMap {
  readonly width: number;
  readonly height: number;
  readonly tileSizeM: number;
  /** On a 3D level, which has no tiles. */
  readonly mesh: MeshMap | undefined;
  readonly #tiles: Uint8Array;

  constructor(runs: Pick<TileRuns, "width" | "height" | "tileSizeM" | "runTiles" | "runLengths" | "mesh">) {
    const size = runs.runLengths.reduce((sum, length) => sum + length, 0);
    if (size !== runs.width * runs.height || runs.runTiles.length !== runs.runLengths.length)
      throw new ProtocolError("the map's runs do not fill it");
    this.width = runs.width;
    this.height = runs.height;
    this.tileSizeM = Math.fround(runs.tileSizeM);
    this.mesh = runs.mesh && new MeshMap(runs.mesh);
    this.#tiles = new Uint8Array(size);
    let start = 0;
    runs.runLengths.forEach((length, run) => {
      const tile = runs.runTiles[run];
      this.#tiles.fill(tile === Tile.FLOOR || tile === Tile.LOW ? tile : Tile.WALL, start, start + length);
      start += length;
    });
  }

  /** By column and row. Everything outside is wall. */
  at(x: number, y: number): Tile {
    const isInside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return isInside ? (this.#tiles[y * this.width + x] as Tile) : Tile.WALL;
  }

  /**
   * Where a body ends after a step, sliding along what stops it: the server's rule, to the bit. On a mesh it stays.
   * `blocked` is as `View.blockedTiles` gives it.
   */
  slide(from: Point, stepX: number, stepY: number, radiusM: number, blocked?: ReadonlySet<number>): Point {
    if (!Number.isFinite(from.x + from.y + stepX + stepY)) return from;
    const body = new SlidingBody(this, Math.fround(radiusM), blocked);
    const [x, y] = body.slide([Math.fround(from.x), Math.fround(from.y)], [Math.fround(stepX), Math.fround(stepY)]);
    return { x, y, z: from.z };
  }
}
