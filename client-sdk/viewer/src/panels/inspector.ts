import { v1, type Entity } from "@hearsay/client";

import { h, type Child } from "../dom.js";
import { ink } from "../palette.js";
import type { Viewer } from "../viewer.js";
import { departureWords, isSomebody, formatNumber, formatPosition, formatWho, type Who, whoIs } from "../format.js";
import { circumstances } from "./circumstances.js";
import { knowledge } from "./knowledge.js";
import { bar, figure, heading, link, note, swatch } from "./pieces.js";
import { stack } from "./stack.js";

const maxNamed = 30;

/** With nothing selected: what to do, and someone to start with. */
function invitation(viewer: Viewer): Child {
  const { view, welcome } = viewer.client;
  if (!welcome) return undefined;
  const named: Entity[] = [];
  for (const entity of view) if (entity.name) named.push(entity);
  const row = (entity: Entity) =>
    h(
      "button.row",
      { onclick: () => viewer.goTo(entity.id) },
      swatch(viewer, entity.kind.name),
      h("span.grow", {}, entity.name, " ", h("span.faint", {}, entity.kind.name)),
      entity.kind.speed > 0 && figure(entity.task ?? entity.action),
    );
  const [title, promise] =
    welcome.role === v1.Role.PLAYER
      ? ["Click anything", "A player sees what is near, and no minds."]
      : ["Click an agent", "See what it believes, and why it acts as it does."];
  return [
    h(".part", {}, h("h3", {}, title), h("p.quiet", {}, promise), note("Drag to pan, and scroll to zoom.")),
    named.length > 0 &&
      h(
        ".part",
        {},
        heading("Named"),
        named
          .sort((a, b) => Number(a.id - b.id))
          .slice(0, maxNamed)
          .map(row),
      ),
  ];
}

function headline(viewer: Viewer): Child {
  const { entity, mind, isGone, departure } = viewer.selection;
  if (isGone)
    return h("p.headline.error", {}, `Gone: it ${departureWords[departure]}.`, mind && " This was its last think.");
  if (!mind && !(entity && entity.kind.speed > 0)) return undefined;
  const action = mind?.explanation?.action ?? entity?.action;
  const target = mind ? mind.explanation?.target : entity?.target && whoIs(entity.target);
  const task = mind?.explanation?.task || entity?.task;
  return [
    h(
      "p.headline",
      {},
      h("b", {}, action),
      isSomebody(target) && [" ", link(viewer, target)],
      entity?.held && [h("span.quiet", {}, ", holding "), link(viewer, whoIs(entity.held))],
    ),
    task && h(".row.task", {}, h("span.grow.quiet", { title: task }, task), bar(entity?.progress ?? 0, ink.good)),
  ];
}

function identity(viewer: Viewer, who: Who): HTMLElement {
  const { selection } = viewer;
  const place = selection.entity?.place ?? selection.reportedPlace;
  const where = place ? ` at ${formatPosition(place, viewer.storeys.mesh && place.z)}` : "";
  const stat = ([name, value]: [string, number]) => h("span.quiet", {}, name, " ", figure(formatNumber(value)));
  return h(
    ".part",
    {},
    h(
      ".row",
      {},
      swatch(viewer, who.kind),
      h("h3.grow", {}, formatWho(who)),
      h("button.chip", { onclick: () => viewer.toggleFollowing(), is: { on: selection.isFollowed } }, "Follow"),
      h("button.chip", { onclick: () => selection.set(undefined) }, "Close"),
    ),
    note(who.name && `${who.kind} ${who.id}`, where),
    headline(viewer),
    h(".stats", {}, selection.stats.map(stat)),
    circumstances(viewer),
  );
}

export function inspector(viewer: Viewer): Child {
  const { who, mind } = viewer.selection;
  if (!who) return invitation(viewer);
  return [identity(viewer, who), mind?.explanation && stack(viewer, mind.explanation), mind && knowledge(viewer, mind)];
}
