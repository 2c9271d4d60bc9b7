export { Calls, type Call, type Place } from "./calls.js";
export { Client, type ClientEvents, type Options } from "./client.js";
export { Entity, type Point } from "./entity.js";
export { ConnectionLost, ProtocolError, Refused } from "./errors.js";
export type { Disconnection } from "./line.js";
export { MeshMap, type Polygon } from "./mesh_map.js";
export { TileMap } from "./tile_map.js";
export { View, type ViewEvents, type WorldEvent } from "./view.js";
export * as v1 from "./wire.js";
