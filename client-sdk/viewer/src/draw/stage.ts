import type { Entity, v1 } from "@hearsay/client";

import type { Spot } from "../camera.js";
import { part } from "../dom.js";
import { ink } from "../palette.js";
import type { Viewer } from "../viewer.js";
import { Barks } from "./barks.js";
import { drawBlockedBoxes, drawBlockedTiles } from "./blocked.js";
import { drawBodies } from "./bodies.js";
import { drawCombat } from "./combat.js";
import { Figures } from "./figures.js";
import { drawGround } from "./ground.js";
import { labelByZoom, labelInFull, Labels } from "./labels.js";
import { MindDrawing } from "./mind.js";
import { circle, stroke, type Pen } from "./pen.js";
import { Ripples } from "./ripples.js";
import { drawTellings } from "./tellings.js";

/** The map: the ground on one canvas, drawn when the camera moves, and all else on another, drawn each frame. */
export class Stage {
  /** The mean time that this page's own code takes to draw a frame. */
  drawingMs = 0;
  readonly #element = part("#stage");
  readonly #ground = part<HTMLCanvasElement>("#ground").getContext("2d", { alpha: false })!;
  readonly #pen = part<HTMLCanvasElement>("#map").getContext("2d")!;
  readonly #figures: Figures;
  readonly #ripples: Ripples;
  readonly #barks: Barks;
  #groundShown: { welcome: v1.Welcome | undefined; framing: string } | undefined;

  constructor(private readonly viewer: Viewer) {
    this.#figures = new Figures(viewer);
    this.#ripples = new Ripples(viewer);
    this.#barks = new Barks(viewer);
    this.#measure();
    new ResizeObserver(() => this.#measure()).observe(this.#element);
  }

  pick(at: Spot): Entity | undefined {
    return this.#figures.at(at)?.entity;
  }

  draw(): void {
    const startMs = performance.now();
    this.#element.classList.toggle("stale", this.viewer.outage !== undefined);
    this.#drawGroundIfMoved();
    this.#drawWorld(this.#blank(this.#pen));
    this.drawingMs += (performance.now() - startMs - this.drawingMs) * 0.05;
  }

  #measure(): void {
    this.viewer.camera.width = Math.max(this.#element.clientWidth, 1);
    this.viewer.camera.height = Math.max(this.#element.clientHeight, 1);
  }

  /** Clears a canvas, and sizes it to the device's pixels. */
  #blank(pen: Pen): Pen {
    const { width, height } = this.viewer.camera;
    const size = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
    if (pen.canvas.width !== size.width || pen.canvas.height !== size.height) Object.assign(pen.canvas, size);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width + 1, height + 1);
    pen.lineJoin = "round";
    return pen;
  }

  #drawGroundIfMoved(): void {
    const { camera, client, storeys } = this.viewer;
    const framing = [
      camera.x,
      camera.y,
      camera.scale,
      camera.width,
      camera.height,
      devicePixelRatio,
      storeys.cut,
      client.map?.isPartial && client.map.pieces.revision,
    ].join();
    if (this.#groundShown?.framing === framing && this.#groundShown.welcome === client.welcome) return;
    this.#groundShown = { welcome: client.welcome, framing };
    drawGround(this.#blank(this.#ground), this.viewer);
  }

  #drawWorld(pen: Pen): void {
    const { viewer } = this;
    const { selection, pointer } = viewer;
    const tick = viewer.client.renderTick();
    const figures = this.#figures.all;
    this.#figures.layOut(tick);
    const mind = selection.mind && !selection.isGone ? new MindDrawing(pen, viewer, selection.mind, tick) : undefined;

    drawBlockedTiles(pen, viewer);
    drawBlockedBoxes(pen, viewer);
    mind?.drawUnderBodies();
    drawTellings(pen, viewer, figures, tick);
    drawCombat(pen, this.viewer);
    this.#ripples.draw(pen);
    drawBodies(pen, figures);

    const labels = new Labels(pen);
    if (!viewer.hiddenLayers.has("labels")) this.#barks.draw(labels, figures);
    const chosen = selection.entity;
    const selected = chosen && figures.find(({ entity }) => entity === chosen);
    const hovered = pointer && this.#figures.at(pointer);
    pen.canvas.style.cursor = hovered ? "pointer" : "grab";
    for (const figure of new Set([hovered, selected])) {
      if (!figure) continue;
      circle(pen, [figure.x, figure.y], figure.radius * (figure.look.shape === "thing" ? 1.3 : 1) + 7);
      stroke(pen, figure === selected ? ink.accent : ink.quiet, figure === selected ? 2 : 1);
      labelInFull(labels, figure);
    }
    mind?.drawOverBodies(labels);
    if (viewer.hiddenLayers.has("labels")) return;
    const others = hovered || selected ? figures.filter((other) => other !== hovered && other !== selected) : figures;
    labelByZoom(labels, viewer.storeys.mesh ? others.filter(({ isCovered }) => !isCovered) : others, viewer.camera);
  }
}
