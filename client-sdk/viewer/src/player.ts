import { v1, type Client, type Entity } from "@hearsay/client";

import { metresBetween, type Spot } from "./camera.js";
import { messageOf } from "./wording.js";

const failures: Partial<Record<v1.Result, string>> = {
  [v1.Result.ABSENT]: "The target was not there.",
  [v1.Result.OUT_OF_RANGE]: "The target was out of range.",
  [v1.Result.UNREACHABLE]: "There is no way there.",
  [v1.Result.REFUSED]: "The rules do not allow that now.",
};

/** The avatar that this page plays, over a connection with a player's rights. */
export class Player {
  /** Set by the keys that are down. */
  direction: Spot = { x: 0, y: 0 };
  /** Follows the predicted place, which moves a tick's step at a time. */
  drawnPlace: Spot | undefined;
  #walking: ReturnType<typeof setInterval> | undefined;

  constructor(
    readonly client: Client,
    private readonly complain: (message: string) => void,
  ) {
    this.#keepPace();
    client.on("welcome", () => this.#keepPace());
    client.on("outcome", ({ result }) => failures[result] && complain(failures[result]));
  }

  get id(): bigint | undefined {
    return this.client.welcome?.avatar;
  }

  get actions(): v1.Action[] {
    return this.client.welcome?.actions.filter((action) => action.playersCan) ?? [];
  }

  /** The selected entity if it is in range, or else the nearest that is. */
  targetFor(action: v1.Action, selected: bigint | undefined): Entity | undefined {
    const here = this.client.ownPlace;
    if (!here) return undefined;
    const distanceTo = ({ place }: Entity) => metresBetween(place, here);
    const inRange = [...this.client.view].filter((other) => other.id !== this.id && distanceTo(other) <= action.rangeM);
    return inRange.find((other) => other.id === selected) ?? inRange.sort((a, b) => distanceTo(a) - distanceTo(b))[0];
  }

  act(action: v1.Action, selected: bigint | undefined): void {
    const target = this.targetFor(action, selected);
    this.client.act(action.name, target?.id).catch((error: unknown) => this.complain(messageOf(error)));
  }

  walkTo(place: Spot): void {
    this.client.moveTo(place).catch((error: unknown) => this.complain(messageOf(error)));
  }

  animate(elapsedS: number): void {
    const goal = this.client.predictedPlace();
    const from = this.drawnPlace;
    const glides = goal && from && Math.hypot(goal.x - from.x, goal.y - from.y) < 3;
    const share = 1 - Math.exp(-elapsedS / 0.06);
    this.drawnPlace = glides
      ? { z: goal.z, x: from.x + (goal.x - from.x) * share, y: from.y + (goal.y - from.y) * share }
      : goal;
  }

  leave(): void {
    clearInterval(this.#walking);
    this.client.close();
  }

  #keepPace(): void {
    if (!this.client.welcome) return;
    clearInterval(this.#walking);
    this.#walking = setInterval(() => {
      const { x, y } = this.direction;
      if ((x !== 0 || y !== 0) && !this.client.isPaused) this.client.steer(x, y);
    }, 1000 / this.client.welcome.tickRate);
  }
}
