import { v1, type Client, type Entity } from "@hearsay/client";

import { edgeOf } from "./blockers.js";
import { metresBetween, type Spot } from "./camera.js";
import { messageOf } from "./format.js";
import { sentencesOf } from "./sentences.js";

const touchingM = 0.1;
const maxHeard = 3;

const failures: Partial<Record<v1.Result, string>> = {
  [v1.Result.ABSENT]: "The target was not there.",
  [v1.Result.OUT_OF_RANGE]: "The target was out of range.",
  [v1.Result.UNREACHABLE]: "There is no way there.",
  [v1.Result.REFUSED]: "The rules do not allow that now.",
  [v1.Result.CONDITION_FAILED]: "The action's condition stopped holding.",
};

/** The avatar that this page plays, over a connection with a player's rights. */
export class Player {
  /** Set by the keys that are down. */
  direction: Spot = { x: 0, y: 0 };
  /** Follows the predicted place, which moves a tick's step at a time. */
  drawnPlace: Spot | undefined;
  /** The last that it was told, oldest first. */
  heard: { teller: v1.Who | undefined; sentences: string[] }[] = [];
  #walking: ReturnType<typeof setInterval> | undefined;

  constructor(
    readonly client: Client,
    private readonly complain: (message: string) => void,
  ) {
    this.#keepPace();
    client.on("welcome", () => this.#keepPace());
    client.on("outcome", ({ result }) => failures[result] && complain(failures[result]));
    client.on("statement", (statement) => {
      const told = { teller: statement.teller, sentences: sentencesOf(statement, client.ownPlace) };
      this.heard = [...this.heard, told].slice(-maxHeard);
    });
  }

  get id(): bigint | undefined {
    return this.client.welcome?.avatar;
  }

  get actions(): v1.Action[] {
    return this.client.welcome?.actions.filter((action) => action.playersCan) ?? [];
  }

  /** The selected entity if it is in range, or else the nearest that is, leaving out whatever is attached. */
  targetFor(action: v1.Action, selected: bigint | undefined): Entity | undefined {
    const { avatar, ownPlace: here, view } = this.client;
    if (!avatar || !here) return undefined;
    const distanceTo = (other: Entity) =>
      metresBetween(other.kind.blocks ? edgeOf(this.client, other, here) : other.place, here);
    // As on the server, a body that is touched is in range, however large it is.
    const rangeFor = ({ kind }: Entity) =>
      kind.speed > 0 ? Math.max(action.rangeM, avatar.kind.radiusM + kind.radiusM + touchingM) : action.rangeM;
    const inRange = [...view].filter((other) => other !== avatar && distanceTo(other) <= rangeFor(other));
    const loose = inRange.filter(({ attachedTo }) => attachedTo === 0n);
    return inRange.find((other) => other.id === selected) ?? loose.sort((a, b) => distanceTo(a) - distanceTo(b))[0];
  }

  /** An action that is done to a place is aimed at `pointed`, if there is one. */
  act(action: v1.Action, selected: bigint | undefined, pointed?: Spot): void {
    const call =
      action.aims && pointed
        ? this.client.actAt(action.name, pointed)
        : this.client.act(action.name, this.targetFor(action, selected)?.id);
    call.catch((error: unknown) => this.complain(messageOf(error)));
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
