// The rule for a step on a 3D level, in docs/protocol.md.
import type { Walker } from "./box_sliding.js";
import type { Point } from "./entity.js";
import type { MapPieces } from "./map_pieces.js";
import { between, flatDistance, heightIn, nearestIn, nearestOnLine, type Polygon } from "./polygon.js";

interface Level {
  pieces: MapPieces;
  walker: Walker;
  isClosed: (terrain: number) => boolean;
}

/** The polygon under a body, or else the nearest on its storey. On the edge of closed ground, the open one. */
function polygonUnder({ pieces, walker, isClosed }: Level, from: Point): Polygon | undefined {
  const reachM = Math.max(1, 3 * walker.radiusM);
  const around = [-reachM, reachM].flatMap((dx) => [-reachM, reachM].map((dy) => pieces.at(from.x + dx, from.y + dy)));
  let [best, bestM]: [Polygon | undefined, number] = [undefined, reachM];
  for (const piece of new Set(around)) {
    for (const polygon of piece?.polygons ?? []) {
      const { low, high } = polygon;
      if (Math.max(low.x - from.x, from.x - high.x, low.y - from.y, from.y - high.y) > bestM) continue;
      const nearest = nearestIn(polygon, from);
      const awayM = flatDistance(nearest, from) + (isClosed(polygon.terrain) ? 0.01 : 0);
      if (awayM < bestM && Math.abs(heightIn(polygon, nearest) - from.z) <= walker.heightM / 2)
        [best, bestM] = [polygon, awayM];
    }
  }
  return best;
}

/** The nearest point to the goal, among the polygons that are joined within the circle on the step. */
function slideAlongEdges({ pieces, isClosed }: Level, start: Polygon, from: Point, goal: Point): Point {
  const middle = between(from, goal, 0.5);
  const reachM = flatDistance(from, middle) + 0.001;
  const flooded = new Set([start]);
  let [best, bestM] = [start, Infinity];
  for (const polygon of flooded) {
    const awayM = flatDistance(nearestIn(polygon, goal), goal);
    if (awayM < bestM || (awayM === bestM && polygon.id < best.id)) [best, bestM] = [polygon, awayM];
    if (awayM === 0) break;
    for (const way of polygon.neighbours) {
      const next = pieces.polygon(way.id);
      const mayEnter = next && (!isClosed(next.terrain) || isClosed(polygon.terrain));
      if (mayEnter && flatDistance(nearestOnLine(way.from, way.to, middle), middle) <= reachM) flooded.add(next);
    }
  }
  const end = nearestIn(best, goal);
  return { x: end.x, y: end.y, z: heightIn(best, end) };
}

/** @internal As if there were no boxes. */
export function slideOnLevel(level: Level, from: Point, stepX: number, stepY: number): Point {
  const goal = { x: Math.fround(from.x + stepX), y: Math.fround(from.y + stepY), z: from.z };
  const stepM = flatDistance(from, goal);
  const start = stepM > 0 && polygonUnder(level, from);
  if (!start) return from;
  const onGround = nearestIn(start, from);
  const outM = flatDistance(onGround, from);
  const { x, y, z } =
    outM > stepM + 0.02
      ? { ...between(from, onGround, stepM / outM), z: from.z }
      : slideAlongEdges(level, start, onGround, goal);
  return { x: Math.fround(x), y: Math.fround(y), z: Math.fround(z) };
}
