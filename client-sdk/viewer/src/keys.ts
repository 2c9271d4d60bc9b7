import { h, part, show } from "./dom.js";
import { toggle, type Viewer } from "./viewer.js";

interface Shortcut {
  /** As `KeyboardEvent.key` gives them, in lower case. The first is shown in the help. */
  keys: string[];
  does: string;
  run(viewer: Viewer): void;
}

/** By where they are on the keyboard, so that they lie together in every layout. */
const directions: Record<string, [x: number, y: number]> = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};
const panPixelsPerS = 700;

export function joinOrLeave(viewer: Viewer): void {
  if (!viewer.isHost) return;
  if (viewer.timeline.replay) return viewer.complain("This is a replay, and nobody can join the past.");
  if (viewer.player) return viewer.leave();
  if (!viewer.client.welcome?.playable) return viewer.complain("This world has no `players`, so it cannot be joined.");
  const input = part<HTMLInputElement>("#join input");
  part("#join form").onsubmit = () => viewer.join(input.value.trim());
  part<HTMLDialogElement>("#join").showModal();
  input.select();
}

function fit(viewer: Viewer): void {
  viewer.stopFollowing();
  viewer.camera.fit();
}

const shortcuts: Shortcut[] = [
  { keys: ["/"], does: "Find a name, id or kind", run: () => part("#search input").focus() },
  { keys: ["n"], does: "Select the next of the same kind", run: (viewer) => viewer.goToNext() },
  { keys: ["f"], does: "Follow the selected one", run: (viewer) => viewer.toggleFollowing() },
  { keys: ["escape"], does: "Select nothing", run: (viewer) => viewer.selection.set(undefined) },
  { keys: ["c"], does: "Colour by the next concept", run: (viewer) => viewer.rumour.watchNext() },
  { keys: ["l"], does: "Hide or show labels", run: (viewer) => toggle(viewer.hiddenLayers, "labels") },
  { keys: ["+", "="], does: "Zoom in", run: (viewer) => viewer.camera.zoom(1.4) },
  { keys: ["-"], does: "Zoom out", run: (viewer) => viewer.camera.zoom(1 / 1.4) },
  { keys: ["0", "home"], does: "Show the whole map", run: fit },
  { keys: ["]", "pageup"], does: "Show the storey above", run: (viewer) => viewer.showStorey(1) },
  { keys: ["[", "pagedown"], does: "Show the storey below", run: (viewer) => viewer.showStorey(-1) },
  { keys: [" "], does: "Pause or resume", run: (viewer) => viewer.togglePause() },
  { keys: ["."], does: "Step one tick", run: (viewer) => viewer.step(1) },
  { keys: [">"], does: "Step one second", run: (viewer) => viewer.step(viewer.client.welcome?.tickRate ?? 1) },
  { keys: [","], does: "In a replay, go back one tick", run: (viewer) => viewer.seekBy(-1) },
  {
    keys: ["<"],
    does: "In a replay, go back one second",
    run: (viewer) => viewer.seekBy(-(viewer.client.welcome?.tickRate ?? 1)),
  },
  { keys: ["r"], does: "Reload the world's files", run: (viewer) => viewer.reload() },
  { keys: ["p"], does: "Join as a player, or leave", run: joinOrLeave },
  { keys: ["?"], does: "Show this list", run: showHelp },
];

export function showHelp(): void {
  const line = (key: string, does: string) => h(".row", {}, h("span.grow", {}, does), h("kbd", {}, key));
  const spell = (key: string) => ({ " ": "Space", escape: "Esc" })[key] ?? key.toUpperCase();
  const dialog = part<HTMLDialogElement>("#help");
  show(
    dialog,
    h("h2", {}, "Keys"),
    shortcuts.map(({ keys, does }) => line(spell(keys[0]!), does)),
    line("WASD or arrows", "Pan, or walk when playing"),
    line("Right click", "Walk there"),
    line("1 to 9", "Act"),
  );
  dialog.onclick = () => dialog.close();
  dialog.showModal();
}

/** Whether the key belongs to the browser, or to a control that has the focus. */
function isSpokenFor(event: KeyboardEvent): boolean {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return true;
  // A dialog that has just closed keeps the focus until the next frame.
  if (target instanceof Element && target.closest("dialog")) return false;
  return target instanceof HTMLInputElement || (event.key === " " && target instanceof HTMLButtonElement);
}

export class Keys {
  readonly #held = new Set<string>();

  constructor(private readonly viewer: Viewer) {
    addEventListener("keydown", (event) => !isSpokenFor(event) && this.#press(event) && event.preventDefault());
    addEventListener("keyup", (event) => this.#held.delete(event.code) && this.#steer());
    addEventListener("blur", () => {
      this.#held.clear();
      this.#steer();
    });
    // A button that kept the focus after a click would take the space bar for itself.
    addEventListener("click", ({ detail }) => {
      if (detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
    });
  }

  /** Once a frame. */
  animate(elapsedS: number): void {
    if (this.viewer.player || this.#held.size === 0) return;
    const { x, y } = this.#direction();
    this.viewer.stopFollowing();
    this.viewer.camera.pan(x * panPixelsPerS * elapsedS, y * panPixelsPerS * elapsedS);
  }

  /** Returns whether the key meant something. */
  #press({ code, key }: KeyboardEvent): boolean {
    const { player, selection } = this.viewer;
    if (code in directions) {
      this.#held.add(code);
      this.#steer();
      return true;
    }
    const action = /^[1-9]$/.test(key) ? player?.actions[Number(key) - 1] : undefined;
    const { camera, pointer, storeys } = this.viewer;
    if (action) player?.act(action, selection.who?.id, pointer && storeys.pointAt(camera.toWorld(pointer)));
    const shortcut = shortcuts.find(({ keys }) => keys.includes(key.toLowerCase()));
    shortcut?.run(this.viewer);
    return Boolean(action ?? shortcut);
  }

  #steer(): void {
    if (!this.viewer.player) return;
    this.viewer.player.direction = this.#direction();
    if (this.#held.size > 0) this.viewer.followsPlayer = true;
  }

  #direction(): { x: number; y: number } {
    const sum = (axis: 0 | 1) => Math.sign([...this.#held].reduce((total, key) => total + directions[key]![axis], 0));
    return { x: sum(0), y: sum(1) };
  }
}
