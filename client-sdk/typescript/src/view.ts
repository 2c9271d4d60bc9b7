import { checksumOf } from "./checksum.js";
import type { Emitter } from "./emitter.js";
import { Entity, type Frame, type Point } from "./entity.js";
import { ProtocolError } from "./errors.js";
import { UpdateReader } from "./update_reader.js";
import { DepartureReason, type BlockedBox, type Update, type Welcome } from "./wire.js";

/** An action that took effect, or a `death`. Whoever is out of view is undefined. */
export interface WorldEvent {
  action: string;
  actor: Entity | undefined;
  target: Entity | undefined;
  /** Of an action that is done to a place. */
  aim?: Point;
}

/** An entity is in the view throughout each call about it. */
export interface ViewEvents {
  enter: [entity: Entity];
  /** Once an update, for each that is not simply going on as it was. */
  change: [entity: Entity];
  leave: [entity: Entity, reason: DepartureReason];
  event: [event: WorldEvent];
}

type Announcer = Pick<Emitter<ViewEvents>, "emit">;

/** An exact copy of what the server shows one client. Iterate it for its entities. */
export class View implements Iterable<Entity> {
  #frame: Frame | undefined;
  readonly #byId = new Map<bigint, Entity>();
  #blockedTiles: ReadonlySet<number> = new Set();
  #blockedBoxes: BlockedBox[] = [];

  /** The tiles that entities in view block, such as shut doors, each as row * width + column. */
  get blockedTiles(): ReadonlySet<number> {
    return this.#blockedTiles;
  }

  /** The boxes that they block on a 3D level. */
  get blockedBoxes(): readonly BlockedBox[] {
    return this.#blockedBoxes;
  }

  /** Of the last update. */
  get tick(): number {
    return this.#frame?.tick ?? 0;
  }

  get size(): number {
    return this.#byId.size;
  }

  find(id: bigint): Entity | undefined {
    return this.#byId.get(id);
  }

  [Symbol.iterator](): Iterator<Entity> {
    return this.#byId.values();
  }

  checksum(): number {
    return checksumOf(this);
  }

  /** @internal Follows the order in docs/protocol.md. After a ProtocolError only a fresh update will do. */
  apply(update: Update, welcome: Welcome, on: Announcer): void {
    if (update.fresh) this.#startAfresh(update, welcome, on);
    if (!this.#frame) throw new ProtocolError("the first update is not fresh");
    const reader = new UpdateReader(this.#frame, update);
    const entered: Entity[] = [];
    try {
      for (const given of update.entered) {
        const kept = update.fresh ? this.#byId.get(given.id) : undefined;
        const entity = kept ?? new Entity(given.id);
        reader.add(entity, given);
        this.#byId.set(entity.id, entity);
        (kept ? reader.changed : entered).push(entity);
      }
      reader.readChanges();
      if (update.blocked || update.fresh) {
        this.#blockedTiles = new Set(update.blocked?.tiles);
        this.#blockedBoxes = update.blocked?.boxes ?? [];
      }
    } finally {
      // Also after a misfit, since the fresh picture that follows does not announce what the view already has.
      for (const entity of entered) on.emit("enter", entity);
    }
    for (const entity of new Set(reader.changed)) on.emit("change", entity);
    for (const event of update.events) on.emit("event", reader.eventOf(event));
    for (const { handle, reason } of update.left) {
      this.#dismiss(reader.existing(handle), reason, on);
      this.#frame.byHandle[handle] = undefined;
    }
  }

  /** Only what the fresh picture lacks is said to leave, and only what is new in it to enter. */
  #startAfresh(update: Update, welcome: Welcome, on: Announcer): void {
    const idsHold = this.#frame?.welcome.history === welcome.history;
    const staying = new Set(idsHold ? update.entered.map((entity) => entity.id) : []);
    for (const entity of this) if (!staying.has(entity.id)) this.#dismiss(entity, DepartureReason.UNSPECIFIED, on);
    this.#frame = { welcome, byHandle: [undefined], tick: 0 };
  }

  #dismiss(entity: Entity, reason: DepartureReason, on: Announcer): void {
    on.emit("leave", entity, reason);
    this.#byId.delete(entity.id);
    // Its handles are about to mean others.
    entity.targetHandle = entity.heldHandle = 0;
  }
}
