import type { Lookup } from "@hearsay/client";

import { h, part, type Child } from "../dom.js";
import type { Viewer } from "../viewer.js";
import { swatch } from "./pieces.js";

interface Suggestion {
  text: string;
  kind: string;
  aside: string;
  choose(): void;
}

const maxSuggestions = 8;

/** `player:bob`, `spawn:bob` and `id:12` say what they are. So does an id as the page writes it: `#12`, `wolf 12`. */
function queryIn(typed: string): [entity: string, by?: Lookup] {
  const [, by, entity] = /^(id|spawn|player):\s*(.+)$/.exec(typed) ?? [];
  if (entity) return [entity, by as Lookup];
  const id = /^(?:\S+\s+#?|#)(\d+)$/.exec(typed)?.[1];
  return id ? [id, "id"] : [typed];
}

/** Suggests the names and kinds in view as one types. Anything else is asked of the server. */
export class Search {
  readonly #input = part<HTMLInputElement>("#search input");
  #highlighted = 0;

  constructor(private readonly viewer: Viewer) {
    this.#input.oninput = () => (this.#highlighted = 0);
    this.#input.onkeydown = (event) => this.#press(event);
    // The box would otherwise lose the focus, and its suggestions, before the click.
    part("#suggestions").onmousedown = (event) => event.preventDefault();
  }

  suggestions(): Child {
    if (document.activeElement !== this.#input) return undefined;
    return this.#matches().map((match, index) =>
      h(
        "button.row",
        { onclick: () => this.#finish(match), is: { on: index === this.#highlighted } },
        swatch(this.viewer, match.kind),
        h("span.grow", {}, match.text),
        h("span.faint", {}, match.aside),
      ),
    );
  }

  #matches(): Suggestion[] {
    const { viewer } = this;
    const typed = this.#input.value.trim();
    if (!typed) return [];
    const all: Suggestion[] = [];
    const kinds = new Set<string>();
    for (const { id, name, kind } of viewer.client.view) {
      if (name) all.push({ text: name, kind: kind.name, aside: kind.name, choose: () => viewer.goTo(id) });
      kinds.add(kind.name);
    }
    for (const kind of kinds)
      all.push({ text: kind, kind, aside: "the next one", choose: () => viewer.goToNext(kind) });

    const wanted = typed.toLowerCase();
    const rank = ({ text }: Suggestion) => (text.toLowerCase() === wanted ? 0 : text.toLowerCase().indexOf(wanted) + 1);
    const matches = all.filter(({ text }) => text.toLowerCase().includes(wanted)).sort((a, b) => rank(a) - rank(b));
    const [entity, by] = queryIn(typed);
    const aside = by ? `look it up by ${by}` : "look it up";
    const asked = { text: typed, kind: "", aside, choose: () => viewer.goTo(entity, by) };
    if (by && typed.includes(":")) return [asked, ...matches.slice(0, maxSuggestions)];
    if (matches[0] && rank(matches[0]) === 0) return matches.slice(0, maxSuggestions);
    return /^\d+$/.test(entity)
      ? [asked, ...matches.slice(0, maxSuggestions)]
      : [...matches.slice(0, maxSuggestions), asked];
  }

  #press(event: KeyboardEvent): void {
    const matches = this.#matches();
    if (event.key === "Enter") this.#finish(matches[this.#highlighted]);
    else if (event.key === "Escape") this.#finish(undefined);
    else if (event.key === "ArrowDown") this.#highlighted = Math.min(this.#highlighted + 1, matches.length - 1);
    else if (event.key === "ArrowUp") this.#highlighted = Math.max(this.#highlighted - 1, 0);
    else return;
    event.preventDefault();
  }

  #finish(chosen: Suggestion | undefined): void {
    chosen?.choose();
    this.#input.value = "";
    this.#input.blur();
  }
}
