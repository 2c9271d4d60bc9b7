import { h, type Child } from "../dom.js";
import type { Viewer } from "../viewer.js";
import { isSomebody, formatWho, type Who } from "../format.js";

const percent = (share: number) => `${(100 * Math.min(Math.max(share || 0, 0), 1)).toFixed(1)}%`;

export const heading = (title: string, ...aside: Child[]) => h("h2", {}, h("span.grow", {}, title), aside);
export const figure = (text: string) => h("span.figure", {}, text);
export const note = (...text: Child[]) => h("p.note", {}, text);
export const dot = (colour: string) => h("span.swatch", { colour });

export function swatch({ palette }: Viewer, kind: string): HTMLElement {
  const { shape, colour } = palette.of(kind);
  return h(`span.swatch.${shape}`, { colour });
}

export function bar(share: number, colour = "var(--faint)"): HTMLElement {
  return h("span.bar", { colour }, h("span", { style: { width: percent(share) } }));
}

export function chart(values: number[], top: number, colourOf: (value: number) => string): HTMLElement {
  const column = (value: number) => h("span", { colour: colourOf(value), style: { height: percent(value / top) } });
  return h(".chart", {}, values.map(column));
}

/** An entity's name in its kind's colour, which selects it. */
export function link(viewer: Viewer, who: Who | undefined, nobody = "somebody"): HTMLElement {
  if (!isSomebody(who)) return h("span.faint", {}, nobody);
  const { colour, shape } = viewer.palette.of(who.kind);
  const onclick = () => viewer.goTo(who.id);
  return h("button.who", { colour: shape === "thing" ? "var(--quiet)" : colour, onclick }, formatWho(who));
}
