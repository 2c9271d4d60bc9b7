import type { Entity, Gauge } from "./entity.js";
import { movedOn } from "./segment.js";

const scratch = new DataView(new ArrayBuffer(4));

function bitsOf(value: number): number {
  scratch.setFloat32(0, value);
  return scratch.getUint32(0);
}

const wordsOf = (gauge: Gauge) => [gauge.index, bitsOf(gauge.value), bitsOf(gauge.perSecond)];

function hashOf(entity: Entity): number {
  const { x, y, z, vx, vy, vz } = movedOn(entity.segment, entity.frame.tick);
  return [
    ...[Number(entity.id & 0xffffffffn), Number(entity.id >> 32n), entity.kindIndex],
    ...[x, y, z, vx, vy, vz, entity.facingX, entity.facingY],
    ...[entity.actionIndex, entity.targetHandle, entity.heldHandle],
    ...entity.statGauges.flatMap(wordsOf),
    ...(entity.taskGauge ? wordsOf(entity.taskGauge) : []),
  ].reduce((hash, word) => Math.imul(hash ^ word, 16777619), 2166136261);
}

/** As docs/protocol.md defines it. */
export function checksumOf(entities: Iterable<Entity>): number {
  let sum = 0;
  for (const entity of entities) sum = (sum + hashOf(entity)) >>> 0;
  return sum;
}
