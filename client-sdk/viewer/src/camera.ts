import type { TileMap } from "@hearsay/client";

export interface Spot {
  x: number;
  y: number;
  z?: number;
}

export function boundsOf(map: TileMap): { low: Spot; high: Spot } {
  return map.mesh ?? { low: { x: 0, y: 0 }, high: { x: map.width * map.tileSizeM, y: map.height * map.tileSizeM } };
}

export const metresBetween = (a: Spot, b: Spot) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));

const closestScale = 160;

/** Which part of the map is on the screen. Screen places are in CSS pixels from the canvas's top left corner. */
export class Camera {
  /** The middle of the screen, in metres. */
  x = 0;
  y = 0;
  /** Pixels a metre. */
  scale = 10;
  width = 1;
  height = 1;
  #corner: Spot = { x: 0, y: 0 };
  #map: Spot = { x: 1, y: 1 };

  screenX(x: number): number {
    return (x - this.x) * this.scale + this.width / 2;
  }

  screenY(y: number): number {
    return (y - this.y) * this.scale + this.height / 2;
  }

  toScreen({ x, y }: Spot): [x: number, y: number] {
    return [this.screenX(x), this.screenY(y)];
  }

  toWorld({ x, y }: Spot): Spot {
    return { x: this.x + (x - this.width / 2) / this.scale, y: this.y + (y - this.height / 2) / this.scale };
  }

  /** What is on the screen, and this share of the screen's size beyond each edge. */
  area(margin = 0): { low: Spot; high: Spot } {
    return {
      low: this.toWorld({ x: -margin * this.width, y: -margin * this.height }),
      high: this.toWorld({ x: (1 + margin) * this.width, y: (1 + margin) * this.height }),
    };
  }

  /** Returns whether its size is new. */
  setMap(map: TileMap): boolean {
    const old = this.#map;
    const { low, high } = boundsOf(map);
    this.#corner = low;
    this.#map = { x: high.x - low.x, y: high.y - low.y };
    return old.x !== this.#map.x || old.y !== this.#map.y;
  }

  fit(): void {
    this.scale = Math.min(this.#fittingScale(), closestScale);
    this.centreOn({ x: this.#corner.x + this.#map.x / 2, y: this.#corner.y + this.#map.y / 2 });
  }

  centreOn({ x, y }: Spot): void {
    this.x = Math.min(Math.max(x, this.#corner.x), this.#corner.x + this.#map.x);
    this.y = Math.min(Math.max(y, this.#corner.y), this.#corner.y + this.#map.y);
  }

  pan(pixelsX: number, pixelsY: number): void {
    this.centreOn({ x: this.x + pixelsX / this.scale, y: this.y + pixelsY / this.scale });
  }

  /** What is at the screen place `about` stays there. */
  zoom(factor: number, about: Spot = { x: this.width / 2, y: this.height / 2 }): void {
    const before = this.toWorld(about);
    this.scale = Math.min(Math.max(this.scale * factor, this.#fittingScale() / 2), closestScale);
    const after = this.toWorld(about);
    this.centreOn({ x: this.x + before.x - after.x, y: this.y + before.y - after.y });
  }

  #fittingScale(): number {
    return 0.95 * Math.min(this.width / this.#map.x, this.height / this.#map.y);
  }
}
