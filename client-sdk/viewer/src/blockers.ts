import type { Box, Client, Entity } from "@hearsay/client";

import { metresBetween, type Spot } from "./camera.js";

/** Whether a shut door, or the like, makes this tile a wall for now. */
export function isBlocked({ map, view }: Client, column: number, row: number): boolean {
  return map !== undefined && view.blockedTiles.has(row * map.width + column);
}

/** A point given along the box's facing and across it, from its middle. */
function inBox({ base, facingX, facingY }: Box, along: number, across: number): Spot {
  const { x = 0, y = 0, z = 0 } = base ?? {};
  return { x: x + facingX * along - facingY * across, y: y + facingY * along + facingX * across, z };
}

/** Of its underside, in order. */
export function cornersOf(box: Box): Spot[] {
  const [along, across] = [(box.size?.x ?? 0) / 2, (box.size?.y ?? 0) / 2];
  return [
    inBox(box, along, across),
    inBox(box, -along, across),
    inBox(box, -along, -across),
    inBox(box, along, -across),
  ];
}

/** The box that it shuts on a 3D level just now. */
function boxOf({ view }: Client, { place }: Entity): Box | undefined {
  return view.blockedBoxes.find(({ base }) => base && metresBetween(base, place) < 0.2);
}

/** The nearest point of the tile or the box that it blocks, which is where actions reach it. */
export function edgeOf(client: Client, blocker: Entity, from: Spot): Spot {
  const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);
  if (client.map && !client.map.mesh) {
    const { tileSizeM } = client.map;
    const nearest = (axis: "x" | "y") => {
      const low = Math.floor(blocker.place[axis] / tileSizeM) * tileSizeM;
      return clamp(from[axis], low, low + tileSizeM);
    };
    return { x: nearest("x"), y: nearest("y") };
  }
  const box = boxOf(client, blocker);
  if (!box?.base || !box.size) return blocker.place;
  const [dx, dy] = [from.x - box.base.x, from.y - box.base.y];
  const along = clamp(dx * box.facingX + dy * box.facingY, -box.size.x / 2, box.size.x / 2);
  return inBox(box, along, clamp(dy * box.facingX - dx * box.facingY, -box.size.y / 2, box.size.y / 2));
}

/** Whether it is of a kind that may block its tile or its box, and does not just now. */
export function standsOpen(client: Client, entity: Entity): boolean {
  if (!entity.kind.blocks || !client.map) return false;
  if (client.map.mesh) return !boxOf(client, entity);
  const { x, y } = entity.place;
  return !isBlocked(client, Math.floor(x / client.map.tileSizeM), Math.floor(y / client.map.tileSizeM));
}
