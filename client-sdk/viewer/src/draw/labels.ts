import type { Camera } from "../camera.js";
import { ink } from "../palette.js";
import { formatWho, whoIs } from "../format.js";
import type { Figure } from "./figures.js";
import type { Pen, Pixel } from "./pen.js";

const maxLabels = 120;
const maxTries = 500;
const lineHeight = 13;
const longestText = 28;

/** Pixels a metre from which each sort of label shows. */
const namesFrom = 3;
const deedsFrom = 6;
const sceneryFrom = 9;
const routinesFrom = 24;

/** What most agents are doing most of the time. */
const routines = new Set(["idle", "wander", "move", "steer"]);

interface Line {
  text: string;
  colour: string;
  isBold?: boolean;
}

/** Writes labels, first come first served, leaving out any that would overlap an earlier one. */
export class Labels {
  #taken: [left: number, top: number, right: number, bottom: number][] = [];
  #written = 0;
  #tries = 0;

  constructor(private readonly pen: Pen) {}

  get isFull(): boolean {
    return this.#written >= maxLabels || this.#tries >= maxTries;
  }

  /** Keeps later labels off a thing of this radius. */
  keepClear([x, y]: Pixel, radius: number): void {
    this.#taken.push([x - radius, y - radius, x + radius, y + radius]);
  }

  /** Above a thing of this radius, or failing that below it. */
  write([x, y]: Pixel, radius: number, given: Line[]): void {
    if (given.length === 0 || this.isFull) return;
    ++this.#tries;
    const lines = given.map((line) => ({ ...line, text: shortened(line.text) }));
    const half = Math.max(...lines.map((line) => this.#withFont(line).measureText(line.text).width)) / 2 + 2;
    const height = lines.length * lineHeight;
    const isFree = (top: number) =>
      this.#taken.every((box) => box[0] > x + half || box[2] < x - half || box[1] > top + height || box[3] < top);
    const top = [y - radius - 4 - height, y + radius + 5].find(isFree);
    if (top === undefined) return;
    ++this.#written;
    this.#taken.push([x - half, top, x + half, top + height]);
    lines.forEach((line, index) => this.#writeLine(line, x, top + (index + 0.5) * lineHeight));
  }

  #withFont({ isBold }: Line): Pen {
    this.pen.font = `${isBold ? "600 12px" : "450 11px"} Inter, system-ui, sans-serif`;
    return this.pen;
  }

  #writeLine(line: Line, x: number, y: number): void {
    const pen = this.#withFont(line);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineWidth: 3, strokeStyle: "#0b0e13cc" });
    pen.strokeText(line.text, x, y);
    pen.fillStyle = line.colour;
    pen.fillText(line.text, x, y);
  }
}

function shortened(text: string): string {
  return text.length > longestText ? `${[...text].slice(0, longestText - 1).join("")}…` : text;
}

const deedOf = ({ entity }: Figure) => entity.traversal?.type || (entity.task ?? entity.action);
const canAct = ({ look }: Figure) => look.shape === "agent" || look.shape === "body";

const disguiseOf = ({ entity }: Figure): Line[] =>
  entity.disguise ? [{ text: `as ${entity.disguise.kind.name}`, colour: ink.quiet }] : [];

/** Says all about one figure, whatever the zoom. */
export function labelInFull(labels: Labels, figure: Figure): void {
  const lines: Line[] = [{ text: formatWho(whoIs(figure.entity)), colour: ink.text, isBold: true }];
  lines.push(...disguiseOf(figure));
  if (canAct(figure)) lines.push({ text: deedOf(figure), colour: figure.look.colour });
  labels.write([figure.x, figure.y], figure.radius + 5, lines);
  labels.keepClear([figure.x, figure.y], figure.radius + 7);
}

/** Names first, then unusual deeds, then rare scenery, and close up what everyone is doing. */
export function labelByZoom(labels: Labels, figures: Figure[], { scale }: Camera): void {
  if (scale < namesFrom) return;
  const write = (figure: Figure, lines: Line[]) =>
    labels.write([figure.x, figure.y], figure.radius + 1, [...lines, ...disguiseOf(figure)]);
  const deed = (figure: Figure): Line[] => {
    const text = deedOf(figure);
    if (!canAct(figure) || scale < (routines.has(text) ? routinesFrom : deedsFrom)) return [];
    return [{ text, colour: figure.isFaded ? "#748093" : figure.colour }];
  };

  for (const figure of figures) {
    const { name } = figure.entity;
    if (name)
      write(figure, [{ text: name, colour: figure.isFaded ? ink.quiet : ink.text, isBold: true }, ...deed(figure)]);
  }
  if (scale < deedsFrom) return;
  const unnamed = figures.filter((figure) => !figure.entity.name);
  const busy = unnamed.filter((figure) => !figure.isFaded && !routines.has(deedOf(figure)));
  for (const figure of busy) write(figure, deed(figure));
  if (labels.isFull) return;
  // The labels that are left matter less than the bodies that they would cover.
  for (const figure of figures) if (canAct(figure)) labels.keepClear([figure.x, figure.y], figure.radius);
  if (scale >= sceneryFrom)
    for (const figure of rareScenery(unnamed)) write(figure, [{ text: figure.entity.kind.name, colour: "#748093" }]);
  for (const figure of unnamed) if (!figure.isFaded && routines.has(deedOf(figure))) write(figure, deed(figure));
}

/** A well is worth a label, and each ear of wheat is not. */
function rareScenery(figures: Figure[]): Figure[] {
  const scenery = figures.filter((figure) => !canAct(figure) && !figure.entity.kind.prop);
  const counts = new Map<unknown, number>();
  for (const { look } of scenery) counts.set(look, (counts.get(look) ?? 0) + 1);
  return scenery.filter(({ look }) => counts.get(look)! <= 6);
}
