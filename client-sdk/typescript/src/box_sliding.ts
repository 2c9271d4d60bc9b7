// The rule for sliding along shut boxes, in docs/protocol.md.
import type { Point } from "./entity.js";

/** An upright box that something such as a shut door blocks on a 3D level. */
export interface Box {
  /** The middle of its underside. */
  base?: Point;
  /** Along its facing, across it, and up. */
  size?: Point;
  facingX: number;
  facingY: number;
}

/** What a step depends on, of a `Gait`. */
export interface Walker {
  radiusM: number;
  heightM: number;
  closedTerrains: readonly boolean[];
}

interface Hit {
  share: number;
  /** The face's outward normal. */
  x: number;
  y: number;
  /** How far the body may move against it. */
  roomM: number;
}

const skinM = 0.01;
const tries = 3;

function hitOn(
  { base, size, facingX, facingY }: Box,
  walker: Walker,
  from: Point,
  dx: number,
  dy: number,
): Hit | undefined {
  if (!base || !size || from.z + walker.heightM <= base.z || from.z >= base.z + size.z - 0.1) return undefined;
  const face = (x: number, y: number, widthM: number) => {
    const gapM = (from.x - base.x) * x + (from.y - base.y) * y - (widthM / 2 + walker.radiusM);
    return { x, y, gapM, gainM: dx * x + dy * y };
  };
  const faces = [
    face(facingX, facingY, size.x),
    face(-facingX, -facingY, size.x),
    face(-facingY, facingX, size.y),
    face(facingY, -facingX, size.y),
  ];
  let [enter, leave] = [0, 1];
  for (const { gapM, gainM } of faces) {
    if (gapM >= 0 && gapM + gainM >= 0) return undefined;
    if (gapM >= 0) enter = Math.max(enter, -gapM / gainM);
    else if (gapM + gainM >= 0) leave = Math.min(leave, -gapM / gainM);
  }
  const { x, y, gapM, gainM } = faces.reduce((a, b) => (b.gapM + b.gainM * enter > a.gapM + a.gainM * enter ? b : a));
  if (enter >= leave || (gapM < 0 && gainM > -skinM * Math.hypot(dx, dy))) return undefined;
  return { share: enter, x, y, roomM: gapM < 0 ? 0 : gapM - skinM };
}

/** @internal `onGround` takes a step from `from` as if there were no boxes. */
export function slideAlongBoxes(
  boxes: readonly Box[],
  walker: Walker,
  from: Point,
  step: [x: number, y: number],
  onGround: (stepX: number, stepY: number) => Point,
): Point {
  let untilFirstHit: typeof step = [0, 0];
  for (let attempt = 0; attempt <= tries; ++attempt) {
    const end = onGround(...(attempt < tries ? step : untilFirstHit));
    const [dx, dy] = [end.x - from.x, end.y - from.y];
    const [hit] = boxes.flatMap((box) => hitOn(box, walker, from, dx, dy) ?? []).sort((a, b) => a.share - b.share);
    if (!hit) return end;
    const share = Math.max(hit.share - skinM / Math.hypot(dx, dy), 0);
    if (attempt === 0) untilFirstHit = [dx * share, dy * share];
    const backM = -(dx * hit.x + dy * hit.y) - hit.roomM;
    step = [dx + hit.x * backM, dy + hit.y * backM];
  }
  return from;
}
