import type { v1 } from "@hearsay/client";

import type { Camera } from "../camera.js";
import type { Pen } from "./pen.js";

const heatColours = ["#ff6a3d", "#ff4f8b"];
const influenceColours = ["#9d7bff", "#3fc5d8", "#78d65a"];
const isHeat = (field: v1.Field) => field.name.startsWith("likely(");

/** Heat maps are warm and influence maps cool. */
export function colourOfField(field: v1.Field, all: v1.Field[]): string {
  const colours = isHeat(field) ? heatColours : influenceColours;
  return colours[all.filter((other) => isHeat(other) === isHeat(field)).indexOf(field) % colours.length]!;
}

const images = new WeakMap<v1.Field, HTMLCanvasElement>();

/** A pixel for each sample, most opaque at the peak. */
function paint(field: v1.Field, colour: string): HTMLCanvasElement {
  const image = new ImageData(field.width, field.height);
  const peak = field.values.reduce((most, value) => Math.max(most, value), 1e-6);
  const rgb = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  field.values.forEach((value, index) => image.data.set([...rgb, (150 * value) / peak], 4 * index));
  const canvas = Object.assign(document.createElement("canvas"), { width: field.width, height: field.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  images.set(field, canvas);
  return canvas;
}

export function drawField(pen: Pen, camera: Camera, field: v1.Field, colour: string): void {
  if (!field.origin || field.values.length === 0) return;
  const step = field.stepM * camera.scale;
  const [x, y] = camera.toScreen(field.origin);
  const image = images.get(field) ?? paint(field, colour);
  pen.drawImage(image, x - step / 2, y - step / 2, field.width * step, field.height * step);
}
