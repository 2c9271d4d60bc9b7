import type { Entity } from "@hearsay/client";

import { standsOpen } from "../blockers.js";
import { h, type Child } from "../dom.js";
import type { Viewer } from "../viewer.js";
import { whoIs } from "../format.js";
import { link } from "./pieces.js";

const maxBorne = 8;

const line = (...text: Child[]) => h("p", {}, text);

function ties(viewer: Viewer, entity: Entity): Child {
  const { view } = viewer.client;
  const tie = (words: string, id: bigint) => {
    const other = view.find(id);
    return id !== 0n && line(words, link(viewer, other ? whoIs(other) : { id, kind: "", name: "" }));
  };
  const borne = [...view].filter(({ attachedTo }) => attachedTo === entity.id).slice(0, maxBorne);
  return [
    entity.disguise && line(`appears as: ${entity.disguise.kind.name} ${entity.disguise.id}`),
    tie("owner: ", entity.owner),
    tie("attached to: ", entity.attachedTo),
    borne.map(({ id }) => tie("bears: ", id)),
  ];
}

/** The notes of `hearsay why`. Where there is no mind to read, the view tells of ties. */
export function circumstances(viewer: Viewer): Child {
  const { entity, mind } = viewer.selection;
  return h(
    ".circumstances",
    {},
    entity?.kind.blocks && line(standsOpen(viewer.client, entity) ? "its tile is open" : "its tile is blocked"),
    mind ? mind.explanation?.notes.map((note) => line(note)) : entity && ties(viewer, entity),
  );
}
