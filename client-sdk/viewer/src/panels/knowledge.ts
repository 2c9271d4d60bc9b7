import type { v1 } from "@hearsay/client";

import { h, type Child } from "../dom.js";
import { colourOfHolding } from "../palette.js";
import { toggle, type Viewer } from "../viewer.js";
import { isSomebody, sourceWords, formatCount, formatNumber, formatSeconds } from "../format.js";
import { bar, dot, figure, heading, link, note, swatch } from "./pieces.js";

const maxAtFirst = 6;
const maxWhenOpen = 200;

/** "Was told by ann, who was told by bob, who saw it." */
function provenance(viewer: Viewer, { source, tellers, ageS, invented }: v1.Memory): Child {
  const chain = tellers.map((step) => [
    " by ",
    link(viewer, step.teller),
    step.misheard && ` (${step.said ? `${step.said}, ` : ""}misheard)`,
    `, who ${step.invented ? "invented it" : sourceWords[step.source]}`,
  ]);
  const isUntraced = invented && !tellers.some((step) => step.invented);
  return [`${formatSeconds(ageS)} ago, ${sourceWords[source]}`, chain, isUntraced && "; it began as a lie"];
}

/** What fills a bar. Strengths that add up have no ceiling, so there it is the mind's greatest of the concept. */
function fullStrength({ selection }: Viewer, concept: string): number {
  const rivals = selection.mind?.memories.filter(({ conceptName }) => conceptName === concept) ?? [];
  return rivals.reduce((most, { strength }) => Math.max(most, strength), 1);
}

export function memoryRow(viewer: Viewer, memory: v1.Memory): HTMLElement {
  const { conceptName, actor, target, strength } = memory;
  const concept = h(
    "button",
    { onclick: () => viewer.rumour.watch(conceptName), title: "Who else holds it?" },
    conceptName,
  );
  const whom = isSomebody(target) && target.id !== actor?.id && [h("span.faint", {}, " → "), link(viewer, target)];
  return h(
    ".memory",
    {},
    h(
      ".row",
      {},
      dot(colourOfHolding(memory)),
      h("b", {}, concept),
      h("span.grow", {}, link(viewer, actor), whom),
      bar(strength / fullStrength(viewer, conceptName), colourOfHolding(memory)),
      figure(strength < 10 ? strength.toFixed(2) : formatNumber(strength)),
    ),
    h(".source", {}, provenance(viewer, memory)),
  );
}

function freshness({ place, truePlace, inSight, shared, missing, ageS }: v1.Belief): string {
  if (missing) return "looked for, and missing";
  if (inSight) return "in sight";
  const when = shared ? "common knowledge" : `${formatSeconds(ageS)} ago`;
  if (!truePlace || !place) return `${when}, now gone`;
  const errorM = Math.hypot(truePlace.x - place.x, truePlace.y - place.y, truePlace.z - place.z);
  return errorM < 1 ? when : `${when}, ${Math.round(errorM)} m off`;
}

export function beliefRow(viewer: Viewer, belief: v1.Belief): HTMLElement {
  const { who, holder, informant, action } = belief;
  const aside = [
    who?.truly && `truly ${who.truly} `,
    isSomebody(holder) ? ["held by ", link(viewer, holder)] : action !== "idle" && action,
    isSomebody(informant) && [" told by ", link(viewer, informant)],
  ];
  return h(
    ".row.belief",
    {},
    swatch(viewer, who?.kind ?? ""),
    h("span.grow", {}, link(viewer, who), " ", h("span.faint", {}, aside)),
    figure(freshness(belief)),
  );
}

function list<Item>(viewer: Viewer, title: string, items: Item[], row: (viewer: Viewer, item: Item) => Child): Child {
  const isOpen = viewer.flipped.has(title);
  const most = Math.min(items.length, maxWhenOpen);
  const label = isOpen ? "Fewer" : `${most === items.length ? "All" : "First"} ${formatCount(most)}`;
  const more = items.length > maxAtFirst && h("button.chip", { onclick: () => toggle(viewer.flipped, title) }, label);
  const rows = items.slice(0, isOpen ? most : maxAtFirst).map((item) => row(viewer, item));
  return h(".part", {}, heading(title, more), rows.length > 0 ? rows : note("None."));
}

/** The strongest memories and the freshest sightings. */
export function knowledge(viewer: Viewer, { memories, beliefs }: v1.MindPicture): Child {
  const staleness = (belief: v1.Belief) => (belief.inSight ? -1 : belief.ageS);
  const freshestFirst = (a: v1.Belief, b: v1.Belief) =>
    staleness(a) - staleness(b) || Number((a.who?.id ?? 0n) - (b.who?.id ?? 0n));
  return [
    list(
      viewer,
      "Memories",
      [...memories].sort((a, b) => b.strength - a.strength),
      memoryRow,
    ),
    list(viewer, "Sightings", [...beliefs].sort(freshestFirst), beliefRow),
  ];
}
