import type { Point } from "./entity.js";
import type { Obstacles, TileMap } from "./tile_map.js";
import type { Gait, Update } from "./wire.js";

const f32 = Math.fround;
const mostRemembered = 256;

/** The avatar's place as the server last gave it, and the inputs that the server has yet to apply. */
export class Predictor {
  place: Point | undefined;
  lastApplied = 0;
  #pending: { number: number; x: number; y: number }[] = [];
  #lastSent = 0;
  #gait: Gait | undefined;

  /** Returns its number. */
  addInput(x: number, y: number): number {
    if (this.#pending.length === mostRemembered) this.#pending.shift();
    this.#pending.push({ number: ++this.#lastSent, x: f32(x), y: f32(y) });
    return this.#lastSent;
  }

  take(update: Update, hasAvatar: boolean): void {
    this.lastApplied = update.lastInput ?? this.lastApplied;
    this.#pending = this.#pending.filter((input) => input.number > this.lastApplied);
    this.#gait = update.ownGait ?? this.#gait;
    if (update.ownPlace) this.place = { x: update.ownPlace.x, y: update.ownPlace.y, z: update.ownPlace.z };
    if (!hasAvatar) this.place = undefined;
  }

  predict(map: TileMap, obstacles: Obstacles, tickRate: number): Point | undefined {
    let place = this.place;
    if (!place || !this.#gait) return place;
    const stepM = f32(this.#gait.speed / tickRate);
    for (const { x, y } of this.#pending) {
      const size = f32(Math.sqrt(f32(f32(x * x) + f32(y * y))));
      const cut = size > 1 ? f32(1 / size) : 1;
      place = map.step(place, f32(x * cut) * stepM, f32(y * cut) * stepM, this.#gait, obstacles);
    }
    return place;
  }
}
