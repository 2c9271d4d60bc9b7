import type { MeshMap, Point, Polygon, TileMap } from "@hearsay/client";

import type { Spot } from "./camera.js";
import { polygonsOf } from "./draw/mesh.js";

const maxLevels = 8;

function areaOf({ corners }: Polygon): number {
  const twice = corners.reduce((sum, { x, y }, at) => {
    const next = corners[(at + 1) % corners.length]!;
    return sum + x * next.y - y * next.x;
  }, 0);
  return Math.abs(twice) / 2;
}

/** The heights that have the most ground, at least a walker apart, lowest first. */
function levelsOf(mesh: MeshMap, polygons: Polygon[]): number[] {
  const areas = new Map<number, number>();
  for (const polygon of polygons) {
    const z = Math.round((polygon.low.z + polygon.high.z) * 5) / 10;
    areas.set(z, (areas.get(z) ?? 0) + areaOf(polygon));
  }
  const levels: number[] = [];
  const byArea = [...areas].sort((a, b) => b[1] - a[1]);
  for (const [z, area] of byArea)
    if (area > byArea[0]![1] / 20 && levels.every((level) => Math.abs(level - z) > mesh.walkerHeightM)) levels.push(z);
  return levels.slice(0, maxLevels).sort((a, b) => a - b);
}

const middleOf = ({ corners }: Polygon): Point => {
  const mean = (axis: keyof Point) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  return { x: mean("x"), y: mean("y"), z: mean("z") };
};

/** A 3D level is shown from above, with everything over one storey cut away. On tiles this hides nothing. */
export class Storeys {
  /** The height of the storey shown. */
  level = Infinity;
  #map: TileMap | undefined;
  #known: { revision: number; polygons: Polygon[]; levels?: number[] } | undefined;
  readonly #isOverGround = new WeakMap<Polygon, boolean>();

  get mesh(): MeshMap | undefined {
    return this.#map?.mesh;
  }

  /** All that the client has, lowest first. */
  get polygons(): Polygon[] {
    if (!this.#map) return [];
    const revision = this.#map.isPartial ? this.#map.pieces.revision : 0;
    if (this.#known?.revision !== revision) this.#known = { revision, polygons: polygonsOf(this.#map) };
    return this.#known.polygons;
  }

  /** On a large level, hills are no storeys: only buildings count, and the ground under them. */
  get levels(): number[] {
    const { mesh, polygons } = this;
    if (!mesh || !this.#known) return [];
    const isInBuilding = (polygon: Polygon) => {
      const { x, y } = middleOf(polygon);
      return mesh.heightsAt(x, y).length > 1;
    };
    return (this.#known.levels ??= levelsOf(mesh, this.#map?.isPartial ? polygons.filter(isInBuilding) : polygons));
  }

  /** What is higher than this is cut away. */
  get cut(): number {
    return this.level + 0.75 * (this.mesh?.walkerHeightM ?? 0);
  }

  setMap(map: TileMap | undefined): void {
    if (map === this.#map) return;
    this.#map = map;
    this.#known = undefined;
    if (!map?.mesh) this.level = Infinity;
  }

  /** On a large level, ground with nothing under it is never cut away, so that the hills around a town stay. */
  shows(polygon: Polygon): boolean {
    if (polygon.low.z <= this.cut) return true;
    if (!this.#isOverGround.has(polygon)) this.#isOverGround.set(polygon, this.#mayBeCut(middleOf(polygon)));
    return !this.#isOverGround.get(polygon);
  }

  /** One storey up or down. Above the highest, nothing is cut. */
  climb(way: 1 | -1): void {
    if (way > 0) this.level = this.levels.find((z) => z > this.level + 0.1) ?? Infinity;
    else this.level = this.levels.filter((z) => z < this.level - 0.1).pop() ?? this.level;
  }

  /** Changes storey if what is there could not be seen. */
  uncover(place: Spot): void {
    if (place.z === undefined || !(this.isCutAway(place) || this.isCovered(place))) return;
    const { z } = place;
    this.level = this.levels.find((level) => Math.abs(level - z) < this.mesh!.walkerHeightM / 2) ?? z;
  }

  isCutAway(place: Spot): boolean {
    return (place.z ?? 0) > this.cut && this.#mayBeCut(place);
  }

  /** Whether it is under ground that is shown. */
  isCovered(place: Spot): boolean {
    if (!this.mesh) return false;
    return (this.groundAt(place) ?? -Infinity) > (place.z ?? 0) + 0.75 * this.mesh.walkerHeightM;
  }

  /** The height of the ground that is shown there. */
  groundAt({ x, y }: Spot): number | undefined {
    return this.mesh
      ?.heightsAt(x, y)
      .filter((z, storey) => z <= this.cut || (storey === 0 && this.#map?.isPartial))
      .pop();
  }

  /** The point that a click there means. */
  pointAt(spot: Spot): Spot {
    return this.mesh ? { ...spot, z: this.groundAt(spot) ?? Math.min(this.level, this.mesh.high.z) } : spot;
  }

  #mayBeCut({ x, y, z = 0 }: Spot): boolean {
    const { mesh } = this;
    if (!mesh || !this.#map?.isPartial) return true;
    return (mesh.heightsAt(x, y)[0] ?? Infinity) < z - mesh.walkerHeightM / 2;
  }
}
