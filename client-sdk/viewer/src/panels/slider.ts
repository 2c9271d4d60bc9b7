import { h, part, show } from "../dom.js";
import type { Viewer } from "../viewer.js";
import { formatClock, formatCount, formatDay } from "../format.js";
import { figure } from "./pieces.js";

const wallClock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const leapS = 10;

/** The bar under the map of a replay. Dragging only reads out the time; letting go seeks. */
export class Slider {
  readonly #input = part<HTMLInputElement>("#timeline input");
  #isDragged = false;

  constructor(private readonly viewer: Viewer) {
    const input = this.#input;
    input.oninput = () => (this.#isDragged = true);
    input.onchange = () => {
      this.#isDragged = false;
      viewer.seek(input.valueAsNumber);
    };
    // A slider that kept the focus after a drag would take the shortcuts for itself.
    input.onpointerup = () => setTimeout(() => input.blur());
    input.onblur = () => (this.#isDragged = false);
  }

  update(): void {
    const { client, isHost, timeline } = this.viewer;
    const { welcome } = client;
    part("#timeline").hidden = !timeline.replay;
    if (!timeline.replay || !welcome) return;

    const input = this.#input;
    input.disabled = !isHost;
    if (!this.#isDragged) Object.assign(input, { min: timeline.first, max: timeline.last, value: timeline.tick });
    const tick = input.valueAsNumber;
    const time = `${formatDay(welcome, tick)} ${formatClock(welcome, tick)}`;
    input.ariaValueText = `${time}, tick ${tick}`;
    const wallMs = tick === client.view.tick ? Number(timeline.replay.wallMs) : 0;
    show(
      part("#moment"),
      figure(`${time} · tick ${formatCount(tick)} of ${formatCount(timeline.last)}`),
      h("span.faint", { title: "When this happened" }, wallMs > 0 && wallClock.format(wallMs)),
    );
    this.#showButtons(leapS * welcome.tickRate);
  }

  #showButtons(leapTicks: number): void {
    const { viewer } = this;
    const button = (label: string, title: string, onclick: () => void) =>
      h("button.button", { onclick, title, disabled: !viewer.isHost }, label);
    show(
      part("#transport"),
      button(`−${leapS} s`, `Back ${leapS} seconds`, () => viewer.seekBy(-leapTicks)),
      button("−1", "Back one tick (,)", () => viewer.seekBy(-1)),
      button(viewer.client.isPaused ? "Play" : "Pause", "Space", () => viewer.togglePause()),
      button("+1", "On one tick (.)", () => viewer.step(1)),
      button(`+${leapS} s`, `On ${leapS} seconds`, () => viewer.seekBy(leapTicks)),
    );
  }
}
