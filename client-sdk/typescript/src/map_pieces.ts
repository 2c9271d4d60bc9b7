import { ProtocolError } from "./errors.js";
import { polygonsOf, type Polygon } from "./polygon.js";
import { PolygonGrid } from "./polygon_grid.js";
import { Tile, type Link, type MapPiece, type TileMap } from "./wire.js";

/** @internal What stands for a wall among tiles, which are otherwise indexes into the map's terrains. */
export const wall = 255;

/** @internal */
export type TileRuns = Pick<TileMap, "width" | "height" | "runTiles" | "runLengths"> &
  Partial<Pick<TileMap, "runTerrains">>;

/** @internal Row by row. */
export function tilesOf(runs: TileRuns, terrainCount: number): Uint8Array {
  const size = runs.runLengths.reduce((sum, length) => sum + length, 0);
  if (size !== runs.width * runs.height || runs.runTiles.length !== runs.runLengths.length)
    throw new ProtocolError("the map's runs do not fill it");
  const tiles = new Uint8Array(size);
  let start = 0;
  runs.runLengths.forEach((length, run) => {
    const tile = runs.runTiles[run];
    const terrain = runs.runTerrains?.[run] ?? Number(tile === Tile.LOW);
    if (terrain >= Math.min(terrainCount, wall)) throw new ProtocolError("a tile's terrain is not one of the map's");
    tiles.fill(tile === Tile.FLOOR || tile === Tile.LOW ? terrain : wall, start, (start += length));
  });
  return tiles;
}

/** A square of the map. Its low corner is its column and row, times the side of a piece. */
export class Piece {
  readonly column: number;
  readonly row: number;
  /** Those with an end in it. */
  readonly links: Link[];
  /** @internal */ readonly width: number;
  /** @internal */ readonly tiles: Uint8Array;
  /** @internal */ readonly grid: PolygonGrid;

  /** @internal */
  constructor({ column, row }: MapPiece, content: TileMap, side: number, terrainCount: number) {
    this.column = column;
    this.row = row;
    this.links = content.links;
    this.width = content.width;
    this.tiles = tilesOf(content, terrainCount);
    const polygons = content.mesh ? polygonsOf(content.mesh, terrainCount) : [];
    const low = { x: column * side, y: row * side };
    this.grid = new PolygonGrid(polygons, low, { x: low.x + side, y: low.y + side });
  }

  /** On a 3D level, those that overlap it, lowest first. */
  get polygons(): Polygon[] {
    return this.grid.polygons;
  }
}

const keyOf = (column: number, row: number) => row * 2 ** 20 + column;

/** The pieces of the map that a client has now. Iterate it for them. */
export class MapPieces implements Iterable<Piece> {
  /** Rises whenever a piece comes or goes. */
  revision = 0;
  readonly #pieces = new Map<number, Piece>();
  readonly #polygons = new Map<number, { polygon: Polygon; pieces: number }>();

  /** `side` is in tiles, or on a 3D level in metres. */
  constructor(
    readonly side: number,
    private readonly terrainCount: number,
  ) {}

  get size(): number {
    return this.#pieces.size;
  }

  [Symbol.iterator](): Iterator<Piece> {
    return this.#pieces.values();
  }

  /** The piece that holds a tile, or on a 3D level a point. */
  at(x: number, y: number): Piece | undefined {
    return this.#pieces.get(keyOf(Math.floor(x / this.side), Math.floor(y / this.side)));
  }

  polygon(id: number): Polygon | undefined {
    return this.#polygons.get(id)?.polygon;
  }

  /** Adds, replaces or forgets one. */
  take(given: MapPiece): void {
    if (this.side === 0) throw new ProtocolError("a piece came of a map that has none");
    const key = keyOf(given.column, given.row);
    const piece = given.content && new Piece(given, given.content, this.side, this.terrainCount);
    for (const { id } of this.#pieces.get(key)?.polygons ?? [])
      if (--this.#polygons.get(id)!.pieces === 0) this.#polygons.delete(id);
    for (const polygon of piece?.polygons ?? [])
      this.#polygons.set(polygon.id, { polygon, pieces: (this.#polygons.get(polygon.id)?.pieces ?? 0) + 1 });
    if (piece) this.#pieces.set(key, piece);
    else this.#pieces.delete(key);
    ++this.revision;
  }

  /** @internal */
  clear(): void {
    this.#pieces.clear();
    this.#polygons.clear();
    ++this.revision;
  }
}
