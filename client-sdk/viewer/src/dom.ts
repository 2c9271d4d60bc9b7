export type Child = Node | string | false | undefined | Child[];

interface Traits {
  onclick?: () => unknown;
  title?: string;
  disabled?: boolean;
  /** Classes, each present while its value is true. */
  is?: Record<string, boolean>;
  /** Sets `--colour`. */
  colour?: string;
  style?: Partial<Record<"width" | "height", string>>;
}

function nodesOf(children: Child[]): Node[] {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodesOf(child);
    if (!child) return [];
    return typeof child === "string" ? document.createTextNode(child) : child;
  });
}

/** Makes an element, as in `h("p.quiet", {}, "text")`. A string only ever becomes a text node. */
export function h(selector: string, traits: Traits, ...children: Child[]): HTMLElement {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const [name, holds] of Object.entries(traits.is ?? {})) element.classList.toggle(name, holds);
  if (traits.title) element.title = traits.title;
  if (traits.disabled) element.toggleAttribute("disabled");
  if (traits.colour) element.style.setProperty("--colour", traits.colour);
  Object.assign(element.style, traits.style);
  element.onclick = traits.onclick ?? null;
  element.append(...nodesOf(children));
  return element;
}

/** Gives `parent` these children by changing what differs, so that clicks, focus and selected text outlast it. */
export function show(parent: HTMLElement, ...children: Child[]): void {
  patchChildren(parent, nodesOf(children));
}

function patchChildren(parent: HTMLElement, wanted: Node[]): void {
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old instanceof HTMLElement && node instanceof HTMLElement) patch(old, node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
}

function patch(old: HTMLElement, wanted: HTMLElement): void {
  if (old.className !== wanted.className) old.className = wanted.className;
  if (old.title !== wanted.title) old.title = wanted.title;
  if (old.style.cssText !== wanted.style.cssText) old.style.cssText = wanted.style.cssText;
  old.toggleAttribute("disabled", wanted.hasAttribute("disabled"));
  old.onclick = wanted.onclick;
  patchChildren(old, [...wanted.childNodes]);
}

/** A part of index.html. */
export function part<Type extends HTMLElement = HTMLElement>(selector: string): Type {
  const element = document.querySelector<Type>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}
