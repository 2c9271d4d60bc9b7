import type { v1 } from "@hearsay/client";

import { h, type Child } from "../dom.js";
import { ink } from "../palette.js";
import { toggle, type Viewer } from "../viewer.js";
import { formatCount, formatMs } from "../format.js";
import { bar, chart, figure, heading, note } from "./pieces.js";

const maxProblems = 6;
const ticksPerColumn = 4;

export function problemsPanel(viewer: Viewer): Child {
  const problems = [...(viewer.status?.problems ?? [])].sort((a, b) => Number(b.count - a.count));
  if (problems.length === 0) return undefined;
  const row = ({ name, kind, option, count, lastAgent }: v1.Problem) =>
    h(
      lastAgent ? "button.problem" : ".problem",
      lastAgent ? { onclick: () => viewer.goTo(lastAgent), title: "Go to the last agent that had it" } : {},
      h(".row", {}, h("span.grow.error", {}, name.replaceAll("_", " ")), figure(formatCount(count))),
      note(option ? `${kind}, in ${option}` : kind),
    );
  const isOpen = viewer.flipped.has("problems");
  const more = problems.length > maxProblems && (isOpen ? "Fewer" : `All ${problems.length}`);
  return [
    heading("Problems", more && h("button.chip", { onclick: () => toggle(viewer.flipped, "problems") }, more)),
    (isOpen ? problems : problems.slice(0, maxProblems)).map(row),
  ];
}

/** Each column is the slowest of a few ticks, so that no slow one is hidden. */
function tickChart(tickMs: number[], budgetMs: number): HTMLElement {
  const columns = Array.from({ length: Math.ceil(tickMs.length / ticksPerColumn) }, (_, column) =>
    Math.max(...tickMs.slice(column * ticksPerColumn, (column + 1) * ticksPerColumn)),
  );
  return chart(columns, Math.max(...columns, budgetMs / 50), (ms) => (ms > budgetMs ? ink.bad : "#4c8f73"));
}

export function serverPanel({ status, client, flipped }: Viewer, drawingMs: number): Child {
  if (!status || !client.welcome) return undefined;
  const budgetMs = 1000 / client.welcome.tickRate;
  const sorted = [...status.tickMs].sort((a, b) => a - b);
  const quantile = (share: number) => formatMs(sorted[Math.floor((sorted.length - 1) * share)] ?? 0);
  const row = (name: string, value: string, middle?: Child) =>
    h(".row", {}, h("span.grow.quiet", {}, name), middle, figure(value));
  const phasesMs = status.phasesMs.reduce((sum, { value }) => sum + value, 0);
  const isOpen = flipped.has("server");
  return [
    heading("Server", h("button.chip", { onclick: () => toggle(flipped, "server") }, isOpen ? "Less" : "More")),
    row("tick, median", quantile(0.5)),
    row("tick, 99th percentile", quantile(0.99)),
    status.ticksSkipped > 0n && row("ticks skipped", formatCount(status.ticksSkipped)),
    tickChart(status.tickMs, budgetMs),
    note(`The budget is ${Math.round(budgetMs)} ms a tick.`),
    isOpen && [
      status.phasesMs.map(({ name, value }) => row(name, formatMs(value), bar(value / phasesMs))),
      row("agents", formatCount(status.agents)),
      row("players", formatCount(status.players)),
      row("connections", formatCount(status.connections)),
      row("threads", formatCount(status.threads)),
      row("in this page's view", formatCount(client.view.size)),
      row("drawing a frame", formatMs(drawingMs)),
    ],
  ];
}
