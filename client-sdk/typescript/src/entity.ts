import type { Segment } from "./segment.js";
import type { Kind, Welcome } from "./wire.js";

/** In metres. x runs right and y down; z is height. */
export interface Point {
  x: number;
  y: number;
  z: number;
}

/** An entity's way along a link, such as a ladder, or in a knockback, whose type is `push`. */
export interface Traversal {
  type: string;
  /** In the direction of travel. */
  from: Point;
  to: Point;
  /** From 0 to 1. */
  progress: number;
}

/** @internal A stat or a task's progress, which runs on from the tick `since`. */
export interface Gauge {
  index: number;
  value: number;
  perSecond: number;
  since: number;
}

/** @internal What the entities of one view share, from one fresh update to the next. */
export interface Frame {
  readonly welcome: Welcome;
  readonly byHandle: (Entity | undefined)[];
  tick: number;
}

const teleportM = 2;

/** Something in view. It is the same object from `enter` to `leave`, and only the view changes it. */
export class Entity {
  /** Its spawn name or its player's, or empty. Other people's text: never treat it as markup. */
  name = "";
  /** Ids for `View.find`, or 0n: the `owner` that it was spawned with, and what it stays with. */
  owner = 0n;
  attachedTo = 0n;
  /** The point that its action will strike, from when that is fixed until it lands. */
  aim: Point | undefined;
  /** What others take it for, while it is in disguise. A player knows only its own avatar's. */
  disguise: { id: bigint; kind: Kind } | undefined;

  /** @internal */ frame!: Frame;
  /** @internal */ kindIndex = 0;
  /** @internal */ actionIndex = 0;
  /** @internal */ targetHandle = 0;
  /** @internal */ heldHandle = 0;
  /** @internal */ facingX = 1;
  /** @internal */ facingY = 0;
  /** @internal */ segment!: Segment;
  /** @internal */ previousSegment!: Segment;
  /** @internal */ statGauges: Gauge[] = [];
  /** @internal */ taskGauge: Gauge | undefined;
  /** @internal */ link: (Omit<Traversal, "progress"> & { gauge: Gauge }) | undefined;

  constructor(readonly id: bigint) {}

  get kind(): Kind {
    return this.frame.welcome.kinds[this.kindIndex]!;
  }

  get action(): string {
    return this.frame.welcome.actions[this.actionIndex]!.name;
  }

  /** Undefined when there is none, or it is out of view. */
  get target(): Entity | undefined {
    return this.frame.byHandle[this.targetHandle];
  }

  get held(): Entity | undefined {
    return this.frame.byHandle[this.heldHandle];
  }

  /** At the last update; within 0.1 m of the truth. */
  get place(): Point {
    return this.placeAt(this.frame.tick);
  }

  /** At a moment between ticks, such as `Client.renderTick()`. It is continuous but for teleports. */
  placeAt(tick: number, into: Point = { x: 0, y: 0, z: 0 }): Point {
    const { segment: next, previousSegment: old } = this;
    const unitsPerMetre = this.frame.welcome.unitsPerMetre;
    const on = tick >= next.since ? next : old;
    into.x = (on.x + on.vx * (tick - on.since)) / unitsPerMetre;
    into.y = (on.y + on.vy * (tick - on.since)) / unitsPerMetre;
    into.z = (on.z + on.vz * (tick - on.since)) / unitsPerMetre;
    if (on === next) return into;

    // In the tick before a segment starts, go from where the old one had got to, to where the new one begins.
    const ticks = next.since - old.since;
    const dx = (next.x - old.x - old.vx * ticks) / unitsPerMetre;
    const dy = (next.y - old.y - old.vy * ticks) / unitsPerMetre;
    const dz = (next.z - old.z - old.vz * ticks) / unitsPerMetre;
    const share = dx * dx + dy * dy + dz * dz > teleportM ** 2 ? 0 : Math.max(0, 1 - (next.since - tick));
    into.x += dx * share;
    into.y += dy * share;
    into.z += dz * share;
    return into;
  }

  /** Metres a second. */
  get velocity(): Point {
    const scale = this.frame.welcome.tickRate / this.frame.welcome.unitsPerMetre;
    return { x: this.segment.vx * scale, y: this.segment.vy * scale, z: this.segment.vz * scale };
  }

  /** From 0, along +x, through 90, along +y, to under 360. */
  get facingDegrees(): number {
    const degrees = (Math.atan2(this.facingY, this.facingX) * 180) / Math.PI;
    return degrees < 0 ? degrees + 360 : degrees;
  }

  /** The visible stats that its kind has, by name. The client's own avatar has the `visible: owner` ones too. */
  get stats(): Map<string, number> {
    return new Map(
      this.statGauges.map((gauge) => {
        const {
          name,
          min = -Infinity,
          max = Infinity,
          exactMin = min,
          exactMax = max,
        } = this.frame.welcome.stats[gauge.index]!;
        return [name, this.runOn(gauge, exactMin, exactMax)];
      }),
    );
  }

  get task(): string | undefined {
    return this.taskGauge && this.frame.welcome.tasks[this.taskGauge.index];
  }

  /** Of its task, from 0 to 1. */
  get progress(): number {
    return this.taskGauge ? this.runOn(this.taskGauge, 0, 1) : 0;
  }

  /** Undefined unless it is on a link, or being pushed. */
  get traversal(): Traversal | undefined {
    return this.traversalAt(this.frame.tick);
  }

  /** At a moment between ticks, as `placeAt`. */
  traversalAt(tick: number): Traversal | undefined {
    if (!this.link) return undefined;
    const { gauge, ...way } = this.link;
    return { ...way, progress: this.runOn(gauge, 0, 1, tick) };
  }

  private runOn({ value, perSecond, since }: Gauge, min: number, max: number, tick = this.frame.tick): number {
    return Math.min(Math.max(value + (perSecond * (tick - since)) / this.frame.welcome.tickRate, min), max);
  }
}
