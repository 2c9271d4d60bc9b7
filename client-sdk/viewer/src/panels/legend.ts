import type { v1 } from "@hearsay/client";

import { h, type Child } from "../dom.js";
import { falseColours, groundColour, ink, sourceColours } from "../palette.js";
import { toggle, type Viewer } from "../viewer.js";
import { sourceWords, formatCount } from "../format.js";
import { chart, dot, figure, heading, note, swatch } from "./pieces.js";

function tally<Key>(keys: Key[]): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** Of the whole world, or for a player, of what is in view. */
function population({ status, client }: Viewer): Map<string, number> {
  if (status) return new Map(status.population.map(({ name, count }) => [name, Number(count)]));
  return tally([...client.view].map((entity) => entity.kind.name));
}

export function kindsPanel(viewer: Viewer): Child {
  const counts = population(viewer);
  const present = viewer.client.welcome?.kinds.filter(({ name }) => counts.get(name)) ?? [];
  const row = ({ name }: v1.Kind) => {
    const isHidden = viewer.hiddenKinds.has(name);
    return h(
      "button.row",
      { onclick: () => toggle(viewer.hiddenKinds, name), is: { off: isHidden }, title: isHidden ? "Show" : "Hide" },
      swatch(viewer, name),
      h("span.grow", {}, name),
      figure(formatCount(counts.get(name) ?? 0)),
    );
  };
  const moves = (kind: v1.Kind) => Number(kind.agent || kind.speed > 0);
  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  return [heading("Kinds", figure(formatCount(total))), present.sort((a, b) => moves(b) - moves(a)).map(row)];
}

export function terrainPanel({ client: { map } }: Viewer): Child {
  const named = map?.terrains.slice(2) ?? [];
  if (!map || named.length === 0) return undefined;
  const row = ({ name }: { name: string }, at: number) =>
    h(".row", {}, dot(groundColour(map, at + 2, 1)), h("span.grow", {}, name));
  return [heading("Terrain"), named.map(row)];
}

function spread({ rumour, status }: Viewer): Child {
  const holders = [...rumour.holders.values()];
  const bySource = tally(holders.filter((it) => !it.invented && !it.misheard).map(({ source }) => source));
  const liedTo = holders.filter(({ invented }) => invented).length;
  const mistaken = holders.filter(({ invented, misheard }) => misheard && !invented).length;
  const row = (colour: string, words: string, count: number) =>
    h(".row", {}, dot(colour), h("span.grow", {}, words), figure(formatCount(count)));
  return [
    [...bySource]
      .sort(([a], [b]) => a - b)
      .map(([source, count]) => row(sourceColours[source], sourceWords[source], count)),
    liedTo > 0 && row(falseColours.invented, "believes a lie", liedTo),
    mistaken > 0 && row(falseColours.misheard, "has it misheard", mistaken),
    row(ink.unaware, "does not know", Math.max(Number(status?.agents ?? 0) - rumour.holders.size, 0)),
    chart(rumour.counts, Math.max(...rumour.counts, 4), () => ink.accent),
    note("Holders over time. Arrows run from teller to hearer."),
  ];
}

export function rumoursPanel(viewer: Viewer): Child {
  const { rumour, client } = viewer;
  const concepts = client.welcome?.concepts ?? [];
  if (concepts.length === 0) return undefined;
  const chip = (concept: string) => {
    const on = concept === rumour.concept;
    return h("button.chip", { onclick: () => rumour.watch(on ? undefined : concept), is: { on } }, concept);
  };
  return [
    heading("Rumours", rumour.concept && figure(`held by ${formatCount(rumour.holders.size)}`)),
    h(".chips", {}, concepts.map(chip)),
    rumour.concept ? spread(viewer) : note("Pick a concept to colour everyone who holds it."),
  ];
}
