import { h, type Child } from "../dom.js";
import type { Viewer } from "../viewer.js";
import { heading, link } from "./pieces.js";

/** What the avatar was last told. */
export function statementsPanel(viewer: Viewer): Child {
  const { player } = viewer;
  if (!player || player.heard.length === 0) return undefined;
  return [
    heading("You were told", h("button.chip", { onclick: () => (player.heard = []) }, "Clear")),
    player.heard.map(({ teller, sentences }) =>
      h("p", {}, link(viewer, teller, "a voice"), ": ", h("q", {}, sentences.join(" "))),
    ),
  ];
}
