import { v1, type TileMap } from "@hearsay/client";

/** A drop points where an agent faces; a body moves with no mind here, as a player's does. */
export type Shape = "agent" | "body" | "item" | "thing";

export interface Look {
  colour: string;
  /** For what does not matter just now. */
  faded: string;
  shape: Shape;
}

export const ink = {
  void: "#0b0e13",
  floor: "#171c24",
  wall: "#39424f",
  wallEdge: "#566173",
  low: "#16344d",
  lowEdge: "#245277",
  grid: "#ffffff09",
  text: "#e4e9f0",
  quiet: "#9aa6b6",
  unaware: "#4d5766",
  accent: "#ffc857",
  path: "#7fe3ff",
  link: "#e8a15c",
  portal: "#b48cff",
  memory: "#ff8fd0",
  good: "#5fd39a",
  bad: "#ff7b72",
};

export const sourceColours: Record<v1.Source, string> = {
  [v1.Source.UNSPECIFIED]: ink.quiet,
  [v1.Source.DID]: "#c99bff",
  [v1.Source.FELT]: "#ffab91",
  [v1.Source.SEEN]: "#ff6b57",
  [v1.Source.HEARD]: "#62b8ff",
  [v1.Source.TOLD]: "#ffd45e",
  [v1.Source.PLANTED]: "#5fd39a",
};

export const falseColours = { invented: "#ff4fd8", misheard: "#4fdde6" };

/** How a holder came by a memory, unless that version of it is false. */
export function colourOfHolding({ source, invented, misheard }: v1.Holder | v1.Memory): string {
  if (invented) return falseColours.invented;
  return misheard ? falseColours.misheard : sourceColours[source];
}

// What moves is bright and scenery is muted, so that the eye goes to the agents.
const bright = "#5aa9ff #ff7a66 #5fd39a #f4d35e #c08cff #ff8fd0 #4fdde6 #ffa24d #b6e062 #ece4d4".split(" ");
const muted = "#6f8f5a #a08654 #5f86a3 #a06a62 #86739f #55908a #8c9099 #9c6f8a #94945a".split(" ");

function hashOf(name: string): number {
  return [...name].reduce((hash, letter) => Math.imul(hash ^ letter.codePointAt(0)!, 16777619) >>> 0, 2166136261);
}

// Of named terrains, in the map's order. Low ones are blue, as water is.
const groundHues = [38, 120, 0, 280, 75, 320];
const lowHues = [208, 185, 235];

/** `height` runs from 0 to 1 over a 3D level, where higher ground is lighter. */
export function groundColour({ terrains }: TileMap, terrain: number, height?: number): string {
  const share = height ?? 0;
  if (terrain === 0) return height === undefined ? ink.floor : `hsl(${217 - 30 * share} 22% ${13 + 15 * share}%)`;
  const isLow = terrains[terrain]?.low;
  if (terrain === 1) return ink.low;
  const hues = isLow ? lowHues : groundHues;
  const rank = terrains.slice(2, terrain).filter(({ low }) => low === isLow).length;
  return `hsl(${hues[rank % hues.length]} ${isLow ? 55 : 28}% ${21 + 12 * share}%)`;
}

function shapeOf(kind: v1.Kind): Shape {
  if (kind.agent) return "agent";
  if (kind.speed > 0) return "body";
  return kind.portable ? "item" : "thing";
}

/** A kind's name picks its colour, so it keeps it from run to run. Two share one only when none is left. */
export class Palette {
  readonly #looks = new Map<string, Look>();

  learn(kinds: v1.Kind[]): void {
    for (const kind of kinds) {
      const shape = shapeOf(kind);
      const colour = this.#looks.get(kind.name)?.colour ?? this.#pick(kind.name, shape === "thing" ? muted : bright);
      this.#looks.set(kind.name, { colour, faded: `${colour}59`, shape });
    }
  }

  of(kind: string): Look {
    return this.#looks.get(kind) ?? { colour: ink.quiet, faded: ink.unaware, shape: "thing" };
  }

  #pick(name: string, colours: string[]): string {
    const taken = [...this.#looks.values()].map((look) => look.colour);
    const uses = (colour: string) => taken.filter((other) => other === colour).length;
    const first = hashOf(name) % colours.length;
    return [...colours.slice(first), ...colours.slice(0, first)].sort((a, b) => uses(a) - uses(b))[0]!;
  }
}
