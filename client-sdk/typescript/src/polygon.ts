import type { Point } from "./entity.js";
import { ProtocolError } from "./errors.js";
import type { Beyond, MeshMap } from "./wire.js";

/** The way into another polygon, across all or part of an edge. */
export interface Neighbour {
  id: number;
  from: Point;
  to: Point;
}

/** A convex piece of ground. */
export interface Polygon {
  corners: Point[];
  /** What lies past the edge from each corner to the next. */
  beyond: Beyond[];
  low: Point;
  high: Point;
  /** An index into the map's `terrains`. */
  terrain: number;
  /** This and the rest are 0 or empty, except in a piece. */
  id: number;
  neighbours: Neighbour[];
  subdivisions: number;
  /** In centimetres, as welcome.proto lays them out. */
  heightOffsets: number[];
}

const farthestM = 2 ** 18;

export function between(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share, z: a.z + (b.z - a.z) * share };
}

function check(holds: unknown): asserts holds {
  if (!holds) throw new ProtocolError("the mesh's polygons do not match its corners");
}

/** Hands out a list's numbers in order. */
function readerOf<Value>(list: Value[]): (count: number) => Value[] {
  let at = 0;
  return (count) => {
    check(at + count <= list.length);
    return list.slice(at, (at += count));
  };
}

const offsetsPerTriangle = (parts: number) => (parts === 0 ? 0 : ((parts + 1) * (parts + 2)) / 2);

export function polygonsOf(mesh: MeshMap, terrainCount: number): Polygon[] {
  check(mesh.corners.every((part) => Math.abs(part) < farthestM));
  const [coordinates, beyond] = [readerOf(mesh.corners), readerOf(mesh.beyond)];
  const [neighbours, spans] = [readerOf(mesh.neighbours), readerOf(mesh.sharedSpans)];
  const offsets = readerOf(mesh.heightOffsets);
  return mesh.cornerCounts.map((count, index) => {
    const [terrain, subdivisions] = [mesh.terrains[index] ?? 0, mesh.subdivisions[index] ?? 0];
    check(count >= 3 && terrain < terrainCount);
    const edges = beyond(count);
    const corners = edges.map((): Point => {
      const [x, y, z] = coordinates(3) as [number, number, number];
      return { x, y, z };
    });
    const extreme = (pick: (...values: number[]) => number): Point => ({
      x: pick(...corners.map(({ x }) => x)),
      y: pick(...corners.map(({ y }) => y)),
      z: pick(...corners.map(({ z }) => z)),
    });
    const neighbour = (): Neighbour => {
      const [edge, id, begin, end] = [...neighbours(2), ...spans(2)] as [number, number, number, number];
      check(edge < count);
      const [a, b] = [corners[edge]!, corners[(edge + 1) % count]!];
      return { id, from: between(a, b, begin), to: between(a, b, end) };
    };
    return {
      corners,
      beyond: edges,
      low: extreme(Math.min),
      high: extreme(Math.max),
      terrain,
      id: mesh.ids[index] ?? 0,
      neighbours: Array.from({ length: mesh.neighbourCounts[index] ?? 0 }, neighbour),
      subdivisions,
      heightOffsets: offsets((count - 2) * offsetsPerTriangle(subdivisions)),
    };
  });
}

/** The point of a line that is nearest as seen from above. */
export function nearestOnLine(a: Point, b: Point, { x, y }: Point): Point {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const share = ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy);
  return between(a, b, share > 0 ? Math.min(share, 1) : 0);
}

export const flatDistance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** As seen from above: the point itself, when it lies inside. */
export function nearestIn({ corners }: Polygon, point: Point): Point {
  let nearest = point;
  corners.forEach((a, at) => {
    const b = corners[(at + 1) % corners.length]!;
    if ((b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x) <= 0) return;
    const onEdge = nearestOnLine(a, b, point);
    if (nearest === point || flatDistance(onEdge, point) < flatDistance(nearest, point)) nearest = onEdge;
  });
  return nearest;
}

/** In metres. `i` and `j` count the parts of one triangle's sides. */
function offsetAt({ subdivisions: parts, heightOffsets }: Polygon, triangle: number, i: number, j: number): number {
  const row = Math.min(Math.floor(j), parts - 1);
  const column = Math.min(Math.floor(i), parts - 1 - row);
  const first = triangle * offsetsPerTriangle(parts) + row * (parts + 1) - (row * (row - 1)) / 2 + column;
  const above = first + parts + 1 - row;
  const cm = (at: number) => heightOffsets[at]!;
  const [u, v] = [i - column, j - row];
  if (u + v <= 1 || column + row === parts - 1)
    return (cm(first) * (1 - u - v) + cm(first + 1) * u + cm(above) * v) / 100;
  return (cm(above + 1) * (u + v - 1) + cm(first + 1) * (1 - v) + cm(above) * (1 - u)) / 100;
}

/** The height of the ground at a point that is in the polygon, or on its edge. */
export function heightIn(polygon: Polygon, { x, y }: Point): number {
  const { corners, subdivisions: parts } = polygon;
  const a = corners[0]!;
  let [height, bestDepth] = [a.z, -Infinity];
  for (let at = 2; at < corners.length; ++at) {
    const [b, c] = [corners[at - 1]!, corners[at]!];
    const area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    let toB = ((x - a.x) * (c.y - a.y) - (y - a.y) * (c.x - a.x)) / area;
    let toC = ((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)) / area;
    const depth = Math.min(toB, toC, 1 - toB - toC);
    if (!(depth > bestDepth)) continue;
    bestDepth = depth;
    toB = Math.min(Math.max(toB, 0), 1);
    toC = Math.min(Math.max(toC, 0), 1 - toB);
    height = a.z + toB * (b.z - a.z) + toC * (c.z - a.z);
    if (parts > 0) height += offsetAt(polygon, at - 2, toB * parts, toC * parts);
  }
  return height;
}
