/** A straight walk, in the wire's units: the place at the tick `since`, and the step at each tick from then. */
export interface Segment {
  x: number;
  y: number;
  z: number;
  vx: number;
  vy: number;
  vz: number;
  since: number;
}

/** The same walk, starting at another tick. */
export function movedOn({ x, y, z, vx, vy, vz, since }: Segment, tick: number): Segment {
  const ticks = tick - since;
  return { x: (x + vx * ticks) | 0, y: (y + vy * ticks) | 0, z: (z + vz * ticks) | 0, vx, vy, vz, since: tick };
}
