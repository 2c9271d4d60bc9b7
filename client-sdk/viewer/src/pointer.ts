import type { Entity } from "@hearsay/client";

import type { Spot } from "./camera.js";
import type { Viewer } from "./viewer.js";
import { whoIs } from "./format.js";

/** A press that moves less than this is a click. */
const slackPixels = 4;

const spotOf = (event: MouseEvent): Spot => ({ x: event.offsetX, y: event.offsetY });
const distance = (a: Spot, b: Spot) => Math.hypot(a.x - b.x, a.y - b.y);

/** Dragging pans, the wheel or a pinch zooms, a click selects, a double click follows, and a right click walks. */
export function listenToPointer(canvas: HTMLElement, viewer: Viewer, pick: (at: Spot) => Entity | undefined): void {
  const { camera, selection } = viewer;
  const pressed = new Map<number, Spot>();
  let isDragging = false;

  canvas.onpointerdown = (event) => {
    if (event.button === 2) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, spotOf(event));
    isDragging = pressed.size > 1;
  };
  canvas.onpointermove = (event) => {
    const to = (viewer.pointer = spotOf(event));
    const from = pressed.get(event.pointerId);
    if (!from || !(isDragging ||= distance(from, to) > slackPixels)) return;
    const otherFinger = [...pressed.values()].find((spot) => spot !== from);
    if (otherFinger) camera.zoom(distance(to, otherFinger) / Math.max(distance(from, otherFinger), 1), otherFinger);
    else camera.pan(from.x - to.x, from.y - to.y);
    pressed.set(event.pointerId, to);
    viewer.stopFollowing();
  };
  canvas.onpointerup = (event) => {
    if (!pressed.delete(event.pointerId) || isDragging) return;
    const entity = pick(spotOf(event));
    selection.set(entity && whoIs(entity));
  };
  canvas.onpointercancel = (event) => pressed.delete(event.pointerId);
  canvas.onpointerleave = () => (viewer.pointer = undefined);
  canvas.ondblclick = () => (selection.isFollowed = selection.who !== undefined);
  canvas.oncontextmenu = (event) => {
    if (!viewer.player) return;
    event.preventDefault();
    viewer.player.walkTo(viewer.storeys.pointAt(camera.toWorld(spotOf(event))));
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as small turns of the wheel, with the control key.
    camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0018)), spotOf(event));
  };
}
