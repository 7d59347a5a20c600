import { renamed } from "./layout";

/** Builds an element. String children become text nodes, so no input is ever read as markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = renamed(className);
  element.append(...children);
  return element;
}

export function div(className: string, ...children: (Node | string)[]): HTMLDivElement {
  return h("div", className, ...children);
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

export interface Field {
  root: HTMLElement;
  input: HTMLInputElement;
  drop: HTMLElement;
}

/** A labelled text box with a drop-down that is hidden while empty. */
export function field(id: string, name: string, dropClass: string): Field {
  const label = Object.assign(h("label", "", name), { htmlFor: renamed(id) });
  const input = Object.assign(h("input", ""), { id: renamed(id), type: "text", autocomplete: "off" });
  const drop = div(`drop ${dropClass}`);
  // Focus stays in the box, whose blur would close the drop-down before the click lands.
  drop.addEventListener("mousedown", (event) => event.preventDefault());
  return { root: div("field", label, input, drop), input, drop };
}
