import type { MeshMap, Polygon } from "@hearsay/client";

import type { Spot } from "./camera.js";

const maxLevels = 8;

function areaOf({ corners }: Polygon): number {
  const twice = corners.reduce((sum, { x, y }, at) => {
    const next = corners[(at + 1) % corners.length]!;
    return sum + x * next.y - y * next.x;
  }, 0);
  return Math.abs(twice) / 2;
}

/** The heights that have the most ground, at least a walker apart, lowest first. */
function levelsOf(mesh: MeshMap): number[] {
  const areas = new Map<number, number>();
  for (const polygon of mesh.polygons) {
    const z = Math.round((polygon.low.z + polygon.high.z) * 5) / 10;
    areas.set(z, (areas.get(z) ?? 0) + areaOf(polygon));
  }
  const levels: number[] = [];
  const byArea = [...areas].sort((a, b) => b[1] - a[1]);
  for (const [z, area] of byArea)
    if (area > byArea[0]![1] / 20 && levels.every((level) => Math.abs(level - z) > mesh.walkerHeightM)) levels.push(z);
  return levels.slice(0, maxLevels).sort((a, b) => a - b);
}

/** A 3D level is shown from above, with everything over one storey cut away. On tiles this hides nothing. */
export class Storeys {
  mesh: MeshMap | undefined;
  levels: number[] = [];
  /** The height of the storey shown. */
  level = Infinity;

  /** What is higher than this is cut away. */
  get cut(): number {
    return this.level + 0.75 * (this.mesh?.walkerHeightM ?? 0);
  }

  setMesh(mesh: MeshMap | undefined): void {
    if (mesh === this.mesh) return;
    this.mesh = mesh;
    this.levels = mesh ? levelsOf(mesh) : [];
    if (!mesh) this.level = Infinity;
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

  isCutAway({ z = 0 }: Spot): boolean {
    return z > this.cut;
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
      .filter((z) => z <= this.cut)
      .pop();
  }

  /** The point that a click there means. */
  pointAt(spot: Spot): Spot {
    return this.mesh ? { ...spot, z: this.groundAt(spot) ?? Math.min(this.level, this.mesh.high.z) } : spot;
  }
}
