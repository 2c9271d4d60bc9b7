import { v1, type Entity } from "@hearsay/client";

/** An entity that may be gone or out of view. */
export type Who = Pick<v1.Who, "id" | "kind" | "name">;

export const whoIs = (entity: Entity): Who => ({ id: entity.id, kind: entity.kind.name, name: entity.name });
export const isSomebody = (who: Who | undefined): who is Who => who !== undefined && who.id !== 0n;
export const formatWho = (who: Who) => who.name || `${who.kind || "entity"} ${who.id}`;

const counts = new Intl.NumberFormat("en");
export const formatCount = (count: number | bigint) => counts.format(count);

/** With as few digits as say enough. */
export function formatNumber(value: number): string {
  if (Number.isNaN(value)) return "not a number";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  return String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toFixed(Math.abs(value) >= 10 ? 1 : 2)));
}

export function formatSeconds(seconds: number): string {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

export const formatMs = (ms: number) => `${ms.toFixed(ms < 10 ? 2 : 1)} ms`;

/** The hour of the world's day, as `09:30`. */
export function formatClock(welcome: v1.Welcome, tick: number): string {
  const minutes = Math.floor((welcome.startHour + (24 * tick) / welcome.tickRate / welcome.dayLengthS) * 60);
  return [Math.floor(minutes / 60) % 24, minutes % 60].map((value) => String(value).padStart(2, "0")).join(":");
}

/** Counted from the one that the world began on. */
export function formatDay(welcome: v1.Welcome, tick: number): string {
  return `day ${Math.floor(welcome.startHour / 24 + tick / welcome.tickRate / welcome.dayLengthS) + 1}`;
}

export const sourceWords: Record<v1.Source, string> = {
  [v1.Source.UNSPECIFIED]: "has forgotten it",
  [v1.Source.DID]: "did it",
  [v1.Source.FELT]: "felt it",
  [v1.Source.SEEN]: "saw it",
  [v1.Source.HEARD]: "heard it",
  [v1.Source.TOLD]: "was told",
  [v1.Source.PLANTED]: "had it planted",
};

export const departureWords: Record<v1.DepartureReason, string> = {
  [v1.DepartureReason.UNSPECIFIED]: "left the world",
  [v1.DepartureReason.REMOVED]: "was removed",
  [v1.DepartureReason.DIED]: "died",
  [v1.DepartureReason.EXPIRED]: "came to the end of its lifetime",
  [v1.DepartureReason.LOGGED_OUT]: "logged out",
  [v1.DepartureReason.CROSSED]: "went through a portal",
};

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export function formatPosition({ x, y }: { x: number; y: number }, z: number | undefined): string {
  return `[${[x, y, z].flatMap((part) => part?.toFixed(1) ?? []).join(", ")}]`;
}
