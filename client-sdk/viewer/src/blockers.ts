import type { Client, Entity } from "@hearsay/client";

import type { Spot } from "./camera.js";

/** Whether a shut door, or the like, makes this tile a wall for now. */
export function isBlocked({ map, view }: Client, column: number, row: number): boolean {
  return map !== undefined && view.blockedTiles.has(row * map.width + column);
}

/** The nearest point of the tile that it stands in, which is where actions reach it. */
export function edgeOf(blocker: Entity, from: Spot, tileSizeM: number): Spot {
  const nearest = (axis: "x" | "y") => {
    const low = Math.floor(blocker.place[axis] / tileSizeM) * tileSizeM;
    return Math.min(Math.max(from[axis], low), low + tileSizeM);
  };
  return { x: nearest("x"), y: nearest("y") };
}

/** Whether it is of a kind that may block its tile, and does not just now. */
export function standsOpen(client: Client, entity: Entity): boolean {
  if (!entity.kind.blocks || !client.map) return false;
  const { x, y } = entity.place;
  return !isBlocked(client, Math.floor(x / client.map.tileSizeM), Math.floor(y / client.map.tileSizeM));
}
