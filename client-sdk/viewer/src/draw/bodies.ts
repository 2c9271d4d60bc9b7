import { ink, type Shape } from "../palette.js";
import type { Figure } from "./figures.js";
import { circle, fill, fullTurn, radians, stroke, withAlpha, type Pen, type Pixel } from "./pen.js";

/** Beyond this many, or when they are too small to have a shape, figures are plain dots, which cost far less. */
const maxShapes = 2000;
const smallestShapePixels = 2.5;

const drawingOrder: Shape[] = ["thing", "agent", "body", "item"];

export function traceShape(pen: Pen, shape: Shape, [x, y]: Pixel, radius: number, facing: number): void {
  pen.beginPath();
  if (shape === "thing") {
    pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius * 0.35);
  } else if (shape === "item") {
    pen.moveTo(x, y - radius);
    pen.lineTo(x + radius, y);
    pen.lineTo(x, y + radius);
    pen.lineTo(x - radius, y);
  } else {
    pen.arc(x, y, radius, facing + 0.9, facing - 0.9 + fullTurn);
    pen.lineTo(x + 1.6 * radius * Math.cos(facing), y + 1.6 * radius * Math.sin(facing));
  }
  pen.closePath();
}

function drawDots(pen: Pen, figures: Figure[]): void {
  const byColour = new Map<string, Figure[]>();
  for (const figure of figures) {
    const batch = byColour.get(figure.colour);
    if (batch) batch.push(figure);
    else byColour.set(figure.colour, [figure]);
  }
  // The rarest last, so that they are not buried.
  for (const [colour, batch] of [...byColour].sort((a, b) => b[1].length - a[1].length)) {
    pen.fillStyle = colour;
    for (const { x, y, radius } of batch) pen.fillRect(x - radius * 0.8, y - radius * 0.8, radius * 1.6, radius * 1.6);
  }
}

function drawShape(pen: Pen, { entity, x, y, radius, look, colour, isFaded, isCovered, isOpen }: Figure): void {
  traceShape(pen, look.shape, [x, y], radius, radians(entity.facingDegrees));
  if (isCovered) return stroke(pen, withAlpha(look.colour, 0.45), 1);
  if (isOpen && look.shape === "thing") return stroke(pen, colour, 1.2, [3, 2.5]);
  fill(pen, colour);
  if (look.shape === "body") stroke(pen, ink.text, 1.5);
  if (look.shape === "item" && !isFaded) stroke(pen, ink.void, 1);
  if (entity.task === undefined) return;
  circle(pen, [x, y], radius + 3.5);
  stroke(pen, "#ffffff24", 2);
  pen.beginPath();
  pen.arc(x, y, radius + 3.5, -fullTurn / 4, (entity.progress - 0.25) * fullTurn);
  stroke(pen, isFaded ? colour : ink.good, 2);
}

/** Puts what is held in its holder's hand, where it would otherwise cover them. */
function handOut(figures: Figure[]): void {
  const holders = new Map(figures.filter(({ entity }) => entity.held).map((holder) => [holder.entity.held, holder]));
  if (holders.size === 0) return;
  for (const item of figures) {
    const holder = holders.get(item.entity);
    if (!holder) continue;
    const angle = radians(holder.entity.facingDegrees + 55);
    item.x = holder.x + (holder.radius + item.radius / 2) * Math.cos(angle);
    item.y = holder.y + (holder.radius + item.radius / 2) * Math.sin(angle);
  }
}

/** Sets what is attached around its bearer, who would otherwise cover it. */
function pinOn(figures: Figure[]): void {
  const attached = figures.filter(({ entity }) => entity.attachedTo !== 0n);
  if (attached.length === 0) return;
  const bearers = new Map(figures.map((figure) => [figure.entity.id, { figure, pinned: 0 }]));
  for (const badge of attached) {
    const bearer = bearers.get(badge.entity.attachedTo);
    // One that is larger, such as an aura, shows where it is.
    if (!bearer || badge.radius > bearer.figure.radius) continue;
    const angle = radians(-30 + 50 * bearer.pinned++);
    const reach = bearer.figure.radius + badge.radius + 2;
    badge.x = bearer.figure.x + reach * Math.cos(angle);
    badge.y = bearer.figure.y + reach * Math.sin(angle);
  }
}

export function drawBodies(pen: Pen, figures: Figure[]): void {
  if (figures.length > maxShapes) return drawDots(pen, figures);
  handOut(figures);
  pinOn(figures);
  const isTiny = (figure: Figure) => figure.radius < smallestShapePixels;
  drawDots(pen, figures.filter(isTiny));
  for (const shape of drawingOrder)
    for (const figure of figures) if (figure.look.shape === shape && !isTiny(figure)) drawShape(pen, figure);
}
