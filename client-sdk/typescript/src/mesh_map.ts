import type { Point } from "./entity.js";
import { ProtocolError } from "./errors.js";
import type { MapPieces } from "./map_pieces.js";
import { flatDistance, heightIn, nearestIn, polygonsOf, type Polygon } from "./polygon.js";
import { PolygonGrid } from "./polygon_grid.js";
import type { MeshMap as MeshMessage } from "./wire.js";

/** Where a walker's centre can be on a 3D level. */
export class MeshMap {
  /** The corners of the level's bounds. */
  readonly low: Point;
  readonly high: Point;
  readonly walkerRadiusM: number;
  readonly walkerHeightM: number;
  /** Lowest first. Empty when the map is partial, since its pieces then have them. */
  readonly polygons: Polygon[];
  readonly #whole: PolygonGrid;
  readonly #pieces: MapPieces | undefined;

  /** `pieces` are those of a partial map. */
  constructor(given: MeshMessage, terrainCount = Infinity, pieces?: MapPieces) {
    const { low, high } = given;
    if (!low || !high) throw new ProtocolError("the mesh has no bounds");
    this.low = { x: low.x, y: low.y, z: low.z };
    this.high = { x: high.x, y: high.y, z: high.z };
    this.walkerRadiusM = given.walkerRadiusM;
    this.walkerHeightM = given.walkerHeightM;
    this.polygons = polygonsOf(given, terrainCount);
    this.#whole = new PolygonGrid(this.polygons, low, high);
    this.#pieces = pieces;
  }

  /** Roughly how high each storey is there, lowest first, with its polygon. */
  storeysAt(x: number, y: number): { z: number; polygon: Polygon }[] {
    const point = { x, y, z: 0 };
    const near = (this.#pieces ? this.#pieces.at(x, y)?.grid : this.#whole)?.near(x, y) ?? [];
    const storeys = near
      .filter((polygon) => flatDistance(nearestIn(polygon, point), point) < 1e-4)
      .map((polygon) => ({ z: heightIn(polygon, point), polygon }))
      .sort((a, b) => a.z - b.z);
    // On an edge, two polygons give the same storey.
    return storeys.filter(({ z }, at) => at === 0 || z - storeys[at - 1]!.z > this.walkerHeightM / 2);
  }

  /** Only their heights. */
  heightsAt(x: number, y: number): number[] {
    return this.storeysAt(x, y).map(({ z }) => z);
  }
}
