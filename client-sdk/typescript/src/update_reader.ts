import type { Entity, Frame, Gauge, Point } from "./entity.js";
import { ProtocolError } from "./errors.js";
import { movedOn, type Segment } from "./segment.js";
import type { WorldEvent } from "./view.js";
import type * as v1 from "./wire.js";

function check(holds: unknown): asserts holds {
  if (!holds) throw new ProtocolError("an update does not fit the view");
}

function indexInto(table: unknown[], index: number): number {
  check(index >= 0 && index < table.length);
  return index;
}

const point = ({ x, y, z }: Point): Point => ({ x, y, z });

/** @internal Writes one update into the entities, checking every handle and index. */
export class UpdateReader {
  /** With repeats. */
  readonly changed: Entity[] = [];

  constructor(
    private readonly frame: Frame,
    private readonly update: v1.Update,
  ) {
    frame.tick = Number(update.tick);
  }

  add(entity: Entity, given: v1.Entity): void {
    const { byHandle, welcome, tick } = this.frame;
    check(given.handle !== 0 && given.id !== 0n && !byHandle[given.handle]);
    entity.kindIndex = indexInto(welcome.kinds, given.kind);
    entity.actionIndex = indexInto(welcome.actions, given.action);
    entity.frame = this.frame;
    entity.name = given.name;
    entity.owner = given.owner;
    entity.attachedTo = given.attachedTo;
    entity.targetHandle = given.target;
    entity.heldHandle = given.holds;
    entity.facingX = given.facingX;
    entity.facingY = given.facingY;
    entity.segment = { x: given.x, y: given.y, z: given.z, vx: given.vx, vy: given.vy, vz: given.vz, since: tick };
    entity.previousSegment = entity.segment;
    entity.statGauges = given.stats.map((stat) => this.statGauge(stat));
    entity.taskGauge = given.task && this.taskGauge(given.task);
    entity.link = entity.aim = entity.disguise = undefined;
    byHandle[given.handle] = entity;
  }

  /** After every `add`. */
  readChanges(): void {
    for (const given of this.update.entered) {
      this.known(given.target);
      this.known(given.holds);
    }
    this.readMovement();
    this.forEachRow(this.update.doings, 2, (entity, action, target) => {
      entity.actionIndex = indexInto(this.frame.welcome.actions, action);
      entity.targetHandle = this.known(target);
    });
    this.forEachRow(this.update.holdings, 1, (entity, item) => (entity.heldHandle = this.known(item)));
    for (const stat of this.update.stats) {
      const gauges = this.changing(stat.handle).statGauges;
      const position = gauges.findIndex((gauge) => gauge.index === stat.stat);
      gauges[indexInto(gauges, position)] = this.statGauge(stat);
    }
    for (const task of this.update.tasks) this.changing(task.handle).taskGauge = this.taskGauge(task);
    for (const traversal of this.update.traversals) this.readTraversal(traversal);
    for (const { handle, place } of this.update.aims) this.enteringOrChanging(handle).aim = place && point(place);
    const { kinds } = this.frame.welcome;
    for (const { handle, id, kind } of this.update.disguises)
      this.enteringOrChanging(handle).disguise = id === 0n ? undefined : { id, kind: kinds[indexInto(kinds, kind)]! };
  }

  eventOf({ action, actor, target, aim }: v1.Event): WorldEvent {
    const { welcome, byHandle } = this.frame;
    const name = welcome.actions[indexInto(welcome.actions, action)]!.name;
    const event = { action: name, actor: byHandle[this.known(actor)], target: byHandle[this.known(target)] };
    return aim ? { ...event, aim: point(aim) } : event;
  }

  existing(handle: number): Entity {
    const entity = this.frame.byHandle[handle];
    check(entity);
    return entity;
  }

  private readMovement(): void {
    this.forEachRow(this.update.moves, 4, (entity, dx, dy, vx, vy) => {
      const segment = this.newSegment(entity);
      segment.x += dx;
      segment.y += dy;
      segment.vx = vx;
      segment.vy = vy;
      if (vx === 0 && vy === 0) return;
      entity.facingX = vx;
      entity.facingY = vy;
    });
    this.forEachRow(this.update.climbs, 2, (entity, dz, vz) => {
      const segment = this.newSegment(entity);
      segment.z += dz;
      segment.vz = vz;
    });
    this.forEachRow(this.update.turns, 2, (entity, x, y) => {
      entity.facingX = x;
      entity.facingY = y;
    });
  }

  private readTraversal({ handle, type, from, to, progress, perSecond }: v1.Traversal): void {
    const entity = this.enteringOrChanging(handle);
    const gauge = { index: 0, value: progress, perSecond, since: this.frame.tick };
    entity.link = from && to && { type, from: point(from), to: point(to), gauge };
  }

  private newSegment(entity: Entity): Segment {
    if (entity.segment.since !== this.frame.tick) {
      entity.previousSegment = entity.segment;
      entity.segment = movedOn(entity.segment, this.frame.tick);
    }
    return entity.segment;
  }

  /** A row is a gap and then `width` values, four at most. */
  private forEachRow(
    rows: number[],
    width: number,
    apply: (entity: Entity, a: number, b: number, c: number, d: number) => void,
  ): void {
    check(rows.length % (width + 1) === 0);
    let handle = 0;
    for (let at = 0; at < rows.length; at += width + 1) {
      handle += rows[at]!;
      apply(this.changing(handle), rows[at + 1]!, rows[at + 2] ?? 0, rows[at + 3] ?? 0, rows[at + 4] ?? 0);
    }
  }

  private enteringOrChanging(handle: number): Entity {
    return this.update.entered.some((given) => given.handle === handle) ? this.existing(handle) : this.changing(handle);
  }

  private changing(handle: number): Entity {
    const entity = this.existing(handle);
    this.changed.push(entity);
    return entity;
  }

  private known(handle: number): number {
    check(handle === 0 || this.frame.byHandle[handle]);
    return handle;
  }

  private statGauge(change: v1.StatChange): Gauge {
    return {
      index: indexInto(this.frame.welcome.stats, change.stat),
      value: change.exactValue ?? change.value,
      perSecond: change.exactPerSecond ?? change.perSecond,
      since: this.frame.tick - change.ageTicks,
    };
  }

  private taskGauge({ task, progress, perSecond, ageTicks }: v1.TaskChange): Gauge | undefined {
    if (task === undefined) return undefined;
    const index = indexInto(this.frame.welcome.tasks, task);
    return { index, value: progress, perSecond, since: this.frame.tick - ageTicks };
  }
}
