import type { Point } from "./entity.js";
import { ProtocolError } from "./errors.js";
import type { Beyond, MeshMap as MeshMessage } from "./wire.js";

/** A convex piece of ground. */
export interface Polygon {
  corners: Point[];
  /** What lies past the edge from each corner to the next. */
  beyond: Beyond[];
  low: Point;
  high: Point;
}

const squareM = 4;
const squareOf = (metres: number) => Math.floor(metres / squareM);
const keyOf = (column: number, row: number) => row * 4096 + column;
const farthestM = 2100;

function polygonOf(corners: Point[], beyond: Beyond[]): Polygon {
  const extreme = (pick: (...values: number[]) => number): Point => ({
    x: pick(...corners.map(({ x }) => x)),
    y: pick(...corners.map(({ y }) => y)),
    z: pick(...corners.map(({ z }) => z)),
  });
  return { corners, beyond, low: extreme(Math.min), high: extreme(Math.max) };
}

/** Undefined outside it. */
function heightIn({ corners }: Polygon, x: number, y: number): number | undefined {
  const a = corners[0]!;
  for (let at = 2; at < corners.length; ++at) {
    const [b, c] = [corners[at - 1]!, corners[at]!];
    const area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    const toB = ((x - a.x) * (c.y - a.y) - (y - a.y) * (c.x - a.x)) / area;
    const toC = ((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)) / area;
    if (toB >= -1e-6 && toC >= -1e-6 && toB + toC <= 1 + 1e-6) return a.z + toB * (b.z - a.z) + toC * (c.z - a.z);
  }
  return undefined;
}

/** Where a walker's centre can be on a 3D level. */
export class MeshMap {
  /** The corners of the level's bounds. */
  readonly low: Point;
  readonly high: Point;
  readonly walkerRadiusM: number;
  readonly walkerHeightM: number;
  /** Lowest first. */
  readonly polygons: Polygon[] = [];
  #squares: Map<number, Polygon[]> | undefined;

  constructor(given: MeshMessage) {
    const { cornerCounts, corners, beyond, low, high } = given;
    const total = cornerCounts.reduce((sum, count) => sum + count, 0);
    const isSound = cornerCounts.every((count) => count >= 3) && corners.every((part) => Math.abs(part) < farthestM);
    if (!low || !high || !isSound || corners.length !== 3 * total || beyond.length !== total)
      throw new ProtocolError("the mesh's polygons do not match its corners");
    this.low = { x: low.x, y: low.y, z: low.z };
    this.high = { x: high.x, y: high.y, z: high.z };
    this.walkerRadiusM = given.walkerRadiusM;
    this.walkerHeightM = given.walkerHeightM;
    let first = 0;
    for (const count of cornerCounts) {
      const points = Array.from({ length: count }, (_, corner) => {
        const at = 3 * (first + corner);
        return { x: corners[at]!, y: corners[at + 1]!, z: corners[at + 2]! };
      });
      this.polygons.push(polygonOf(points, beyond.slice(first, (first += count))));
    }
  }

  /** Roughly how high each storey is there, lowest first. */
  heightsAt(x: number, y: number): number[] {
    this.#squares ??= this.#sortIntoSquares();
    const near = this.#squares.get(keyOf(squareOf(x), squareOf(y))) ?? [];
    const heights = near.flatMap((polygon) => heightIn(polygon, x, y) ?? []).sort((a, b) => a - b);
    // On an edge, two polygons give the same storey.
    return heights.filter((z, at) => at === 0 || z - heights[at - 1]! > this.walkerHeightM / 2);
  }

  #sortIntoSquares(): Map<number, Polygon[]> {
    const squares = new Map<number, Polygon[]>();
    for (const polygon of this.polygons) {
      for (let row = squareOf(polygon.low.y); row <= squareOf(polygon.high.y); ++row) {
        for (let column = squareOf(polygon.low.x); column <= squareOf(polygon.high.x); ++column) {
          const listed = squares.get(keyOf(column, row));
          if (listed) listed.push(polygon);
          else squares.set(keyOf(column, row), [polygon]);
        }
      }
    }
    return squares;
  }
}
