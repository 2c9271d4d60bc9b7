import { slideAlongBoxes, type Box, type Walker } from "./box_sliding.js";
import type { Point } from "./entity.js";
import { slideOnLevel } from "./level_sliding.js";
import { MapPieces, tilesOf, wall } from "./map_pieces.js";
import { MeshMap } from "./mesh_map.js";
import { SlidingBody } from "./sliding.js";
import { Tile, type Link, type TileMap as MapMessage } from "./wire.js";

/** A type of ground, such as a road or water. */
export interface Terrain {
  name: string;
  low: boolean;
}

/** What entities shut for now. A `View` is one. */
export interface Obstacles {
  readonly blockedTiles: ReadonlySet<number>;
  readonly blockedBoxes: readonly Box[];
}

const plainTerrains = [
  { name: "floor", low: false },
  { name: "low", low: true },
];

type Given = Pick<MapMessage, "width" | "height" | "tileSizeM" | "runTiles" | "runLengths"> & Partial<MapMessage>;

export class TileMap {
  readonly width: number;
  readonly height: number;
  readonly tileSizeM: number;
  /** On a 3D level, which has no tiles. */
  readonly mesh: MeshMap | undefined;
  /** The first two are `floor` and `low`. */
  readonly terrains: readonly Terrain[];
  /** Empty when the map is partial, since its pieces then have them. */
  readonly links: readonly Link[];
  /** It is too large to be sent whole, so only its `pieces` are known. */
  readonly isPartial: boolean;
  readonly pieces: MapPieces;
  readonly #tiles: Uint8Array;

  constructor(given: Given) {
    this.width = given.width;
    this.height = given.height;
    this.tileSizeM = Math.fround(given.tileSizeM);
    this.terrains = given.terrains?.length ? given.terrains : plainTerrains;
    this.links = given.links ?? [];
    this.isPartial = given.partial ?? false;
    this.pieces = new MapPieces(given.pieceSide ?? 0, this.terrains.length);
    this.#tiles = this.isPartial ? new Uint8Array() : tilesOf(given, this.terrains.length);
    this.mesh = given.mesh && new MeshMap(given.mesh, this.terrains.length, this.isPartial ? this.pieces : undefined);
  }

  /** By column and row. Everything outside is wall, and so is what lies in a piece that the client lacks. */
  at(x: number, y: number): Tile {
    const terrain = this.terrainAt(x, y);
    if (terrain === undefined) return Tile.WALL;
    return this.terrains[terrain]!.low ? Tile.LOW : Tile.FLOOR;
  }

  /** A tile's index into `terrains`. Undefined for a wall. */
  terrainAt(x: number, y: number): number | undefined {
    if (!(x >= 0 && y >= 0 && x < this.width && y < this.height)) return undefined;
    const { side } = this.pieces;
    const piece = this.isPartial ? this.pieces.at(x, y) : undefined;
    const tile = piece ? piece.tiles[(y % side) * piece.width + (x % side)] : this.#tiles[y * this.width + x];
    return tile === wall ? undefined : tile;
  }

  /**
   * Where a body that walks only on floor ends after a step on tiles: the server's rule, to the bit. On a mesh it
   * stays. `blocked` is as `View.blockedTiles` gives it.
   */
  slide(from: Point, stepX: number, stepY: number, radiusM: number, blocked?: ReadonlySet<number>): Point {
    const obstacles = { blockedTiles: blocked ?? new Set<number>(), blockedBoxes: [] };
    return this.mesh ? from : this.step(from, stepX, stepY, { radiusM, heightM: 0, closedTerrains: [] }, obstacles);
  }

  /** Where the avatar ends after a step, on tiles or on the pieces of a 3D level. `walker` is its gait. */
  step(from: Point, stepX: number, stepY: number, walker: Walker, obstacles?: Obstacles): Point {
    if (!Number.isFinite(from.x + from.y + stepX + stepY)) return from;
    const isClosed = (terrain: number) => walker.closedTerrains[terrain] ?? this.terrains[terrain]!.low;
    if (this.mesh) {
      const onGround = (x: number, y: number) => slideOnLevel({ pieces: this.pieces, walker, isClosed }, from, x, y);
      return slideAlongBoxes(obstacles?.blockedBoxes ?? [], walker, from, [stepX, stepY], onGround);
    }
    const isSolid = (x: number, y: number) => {
      const terrain = this.terrainAt(x, y);
      return terrain === undefined || isClosed(terrain) || obstacles?.blockedTiles.has(y * this.width + x) === true;
    };
    const body = new SlidingBody(this, Math.fround(walker.radiusM), isSolid);
    const [x, y] = body.slide([Math.fround(from.x), Math.fround(from.y)], [Math.fround(stepX), Math.fround(stepY)]);
    return { x, y, z: from.z };
  }
}
