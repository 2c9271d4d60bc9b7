import type { TileMap } from "./tile_map.js";

type Axis = 0 | 1;
type Pair = [x: number, y: number];

const f32 = Math.fround;
const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);
const other = (axis: Axis): Axis => (axis === 0 ? 1 : 0);

/** The rule for sliding in docs/maps.md. The server works in 32-bit floats, so every operation is rounded to one. */
export class SlidingBody {
  private readonly tilesPerM: number;
  private readonly longestSide: number;
  /** In tiles, as is `half`. */
  private readonly skin: number;
  private half: number;

  constructor(
    private readonly map: TileMap,
    radiusM: number,
    private readonly isSolid: (x: number, y: number) => boolean,
  ) {
    this.tilesPerM = f32(1 / map.tileSizeM);
    this.longestSide = Math.max(map.width, map.height);
    this.skin = Math.max(this.longestSide, 1024) / 2 ** 21;
    this.half = Math.max(this.skin, this.inTiles(radiusM));
  }

  slide(from: Pair, step: Pair): Pair {
    if (this.isSolid(Math.floor(this.inTiles(from[0])), Math.floor(this.inTiles(from[1])))) return from;
    const goal: Pair = [f32(from[0] + step[0]), f32(from[1] + step[1])];
    if (this.isClear(from, goal, this.half)) return goal;

    const longestM = Math.max(Math.abs(step[0]), Math.abs(step[1]));
    const acrossM = this.inMetres(this.longestSide);
    const cut = longestM > acrossM ? f32(acrossM / longestM) : 1;
    const parts = Math.max(Math.ceil(this.inTiles(Math.min(longestM, acrossM)) * 2), 1);
    const part: Pair = [f32(f32(step[0] * cut) / parts), f32(f32(step[1] * cut) / parts)];
    this.shrinkToFit(from);
    let at = from;
    for (let left = parts; left > 0; --left) at = this.shortStep(at, part);
    return at;
  }

  private inTiles(metres: number): number {
    return f32(metres * this.tilesPerM);
  }

  private inMetres(tiles: number): number {
    return f32(f32(tiles) * this.map.tileSizeM);
  }

  private tileBeside(metres: number, offsetTiles: number): number {
    return Math.floor(f32(this.inTiles(metres) + f32(offsetTiles)));
  }

  private firstTile(metres: number): number {
    return this.tileBeside(metres, this.skin - this.half);
  }

  private lastTile(metres: number): number {
    return this.tileBeside(metres, this.half - this.skin);
  }

  /** Whether the box around both places, widened by `reach` tiles, holds only floor. */
  private isClear(a: Pair, b: Pair, reach: number): boolean {
    const low = (axis: Axis) => this.tileBeside(Math.min(a[axis], b[axis]), -reach);
    const high = (axis: Axis) => this.tileBeside(Math.max(a[axis], b[axis]), reach);
    for (let y = low(1); y <= high(1); ++y)
      for (let x = low(0); x <= high(0); ++x) if (this.isSolid(x, y)) return false;
    return true;
  }

  /** A body that overlaps a wall moves as the largest one that would not. */
  private shrinkToFit(place: Pair): void {
    if (this.isClear(place, place, this.half - this.skin)) return;
    const [atX, atY] = [this.inTiles(place[0]), this.inTiles(place[1])];
    const gap = (from: number, tile: number) => f32(Math.max(tile - from, from - (tile + 1)));
    const reach = Math.min(Math.floor(this.half), this.longestSide) + 1;
    for (let y = Math.floor(atY) - reach; y <= Math.floor(atY) + reach; ++y)
      for (let x = Math.floor(atX) - reach; x <= Math.floor(atX) + reach; ++x)
        if (this.isSolid(x, y)) this.half = Math.min(this.half, Math.max(gap(atX, x), gap(atY, y)));
    this.half = Math.max(this.half, this.skin);
  }

  private shortStep(from: Pair, step: Pair): Pair {
    const goal: Pair = [f32(from[0] + step[0]), f32(from[1] + step[1])];
    const main = Math.abs(step[0]) >= Math.abs(step[1]) ? 0 : 1;
    const side = other(main);
    const stopped = this.movedAlong(main, from, goal[main]);
    const at = this.movedAlong(main, this.movedAlong(side, stopped, goal[side]), goal[main]);
    if (at[main] === goal[main]) return at;

    const lane = this.lanePastCorner(main, stopped, goal[main]);
    if (lane === undefined) return at;
    const lost = Math.abs(f32(goal[main] - stopped[main]));
    return this.movedAlong(side, stopped, clamp(lane, f32(from[side] - lost), f32(from[side] + lost)));
  }

  private movedAlong(axis: Axis, at: Pair, goal: number): Pair {
    const stop = this.stopAlong(axis, at, goal);
    return axis === 0 ? [stop, at[1]] : [at[0], stop];
  }

  private stopAlong(axis: Axis, at: Pair, goal: number): number {
    const blocks = (line: number) => {
      for (let across = this.firstTile(at[other(axis)]); across <= this.lastTile(at[other(axis)]); ++across)
        if (axis === 0 ? this.isSolid(line, across) : this.isSolid(across, line)) return true;
      return false;
    };
    if (goal > at[axis]) {
      for (let line = this.lastTile(at[axis]) + 1; line <= this.tileBeside(goal, this.half); ++line)
        if (blocks(line)) return clamp(this.inMetres(line - this.half), at[axis], goal);
    } else if (goal < at[axis]) {
      for (let line = this.firstTile(at[axis]) - 1; line >= this.tileBeside(goal, -this.half); --line)
        if (blocks(line)) return clamp(this.inMetres(line + 1 + this.half), goal, at[axis]);
    }
    return goal;
  }

  private lanePastCorner(main: Axis, stopped: Pair, goal: number): number | undefined {
    const side = other(main);
    const before = this.inMetres(this.lastTile(stopped[side]) - this.half);
    const after = this.inMetres(this.firstTile(stopped[side]) + 1 + this.half);
    return [before, after].find(
      (lane) =>
        this.inTiles(Math.abs(f32(lane - stopped[side]))) <= 0.5 &&
        this.stopAlong(main, this.movedAlong(side, stopped, lane), goal) !== stopped[main],
    );
  }
}
