import type { Point } from "./entity.js";
import type { Polygon } from "./polygon.js";

const squareM = 4;
const squareOf = (metres: number) => Math.floor(metres / squareM);
const keyOf = (column: number, row: number) => row * 2 ** 18 + column;

/** Finds the polygons at a point within some bounds. It is filled when it is first asked. */
export class PolygonGrid {
  #squares: Map<number, Polygon[]> | undefined;

  constructor(
    readonly polygons: Polygon[],
    private readonly low: Pick<Point, "x" | "y">,
    private readonly high: Pick<Point, "x" | "y">,
  ) {}

  /** Those that may hold the point. */
  near(x: number, y: number): Polygon[] {
    this.#squares ??= this.#sortIntoSquares();
    return this.#squares.get(keyOf(squareOf(x), squareOf(y))) ?? [];
  }

  #sortIntoSquares(): Map<number, Polygon[]> {
    const squares = new Map<number, Polygon[]>();
    for (const polygon of this.polygons) {
      const first = (axis: "x" | "y") => squareOf(Math.max(polygon.low[axis], this.low[axis]));
      const last = (axis: "x" | "y") => squareOf(Math.min(polygon.high[axis], this.high[axis]));
      for (let row = first("y"); row <= last("y"); ++row) {
        for (let column = first("x"); column <= last("x"); ++column) {
          const listed = squares.get(keyOf(column, row));
          if (listed) listed.push(polygon);
          else squares.set(keyOf(column, row), [polygon]);
        }
      }
    }
    return squares;
  }
}
