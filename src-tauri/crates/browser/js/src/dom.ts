// The tree as it is rendered: through slots and shadow roots, closed ones included.

import { BAR_TAG } from "./bar/input";
import type { Point } from "./geometry";
import { shared } from "./shared";

const closedRoots = shared("closedRoots", () => new WeakMap<Element, ShadowRoot>());
const closedSlots = new WeakMap<Node, HTMLSlotElement>();

export function adoptClosedRoot(root: ShadowRoot): void {
  closedRoots.set(root.host, root);
}

const styles = new WeakMap<Element, CSSStyleDeclaration>();

/** A computed style is live, so one for each element serves every look. */
export function styleOf(el: Element): CSSStyleDeclaration {
  let style = styles.get(el);
  if (!style) {
    style = getComputedStyle(el);
    styles.set(el, style);
  }
  return style;
}

let hasMetShadow = false;

export function shadowOf(el: Element): ShadowRoot | undefined {
  const root = el.shadowRoot ?? closedRoots.get(el);
  hasMetShadow ||= root !== undefined;
  return root;
}

/** It may stop at `enough` of them. */
export function childrenOf(el: Element, enough = Infinity): Node[] {
  if (el instanceof HTMLSlotElement) {
    const assigned = el.assignedNodes();
    for (const node of assigned) if (!(node as Element).assignedSlot) closedSlots.set(node, el);
    if (assigned.length > 0) return assigned;
  }
  const children: Node[] = [];
  for (let node = firstChildOf(shadowOf(el) ?? el); node && children.length < enough; node = node.nextSibling) {
    children.push(node);
  }
  return children;
}

/** The same children, of which any can be had without paying for those before it. */
export function childListOf(el: Element): ArrayLike<Node> {
  return el instanceof HTMLSlotElement ? childrenOf(el) : readChildNodes.call(shadowOf(el) ?? el);
}

// A form's fields shadow its properties, so `form.firstChild` could be an input of that name.
const readFirstChild = Object.getOwnPropertyDescriptor(Node.prototype, "firstChild")?.get as () => ChildNode | null;
const readChildNodes = Object.getOwnPropertyDescriptor(Node.prototype, "childNodes")?.get as () => NodeList;
const firstChildOf = (node: Node) => readFirstChild.call(node);

export function parentOf(node: Node): Element | null {
  const parent = (node as Element).assignedSlot ?? closedSlots.get(node) ?? node.parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

/** The nearest element, starting with `from` itself, that passes the test. */
export function closest(from: Element | null, test: (el: Element) => boolean): Element | null {
  let el = from;
  while (el && !test(el)) el = parentOf(el);
  return el;
}

/** For an element that a look has reached. The browser's own search is faster, but knows no slots or hosts. */
export function closestMatching(from: Element, selector: string): Element | null {
  return hasMetShadow ? closest(from, (el) => el.matches(selector)) : from.closest(selector);
}

export function holds(outer: Element, inner: Element | null): boolean {
  return closest(inner, (el) => el === outer) !== null;
}

/** The element that a click at this point would reach, were the recording bar not there. */
export function elementAt({ x, y }: Point): Element | null {
  let hit = document.elementFromPoint(x, y);
  if (hit?.localName === BAR_TAG) hit = document.elementsFromPoint(x, y).find((el) => el.localName !== BAR_TAG) ?? null;
  while (hit) {
    const inner = shadowOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit;
}

/** Text slotted straight into a component is hit as the component, not as the part that shows it. */
export function reaches(hit: Element | null, target: Element): boolean {
  if (!hit) return false;
  if (holds(target, hit)) return true;
  const slots = shadowOf(hit) && holds(hit, target) ? [...target.querySelectorAll("slot")] : [];
  return slots.some((slot) => slot.assignedNodes().some((node) => node instanceof Text));
}

export function focusedElement(): Element | null {
  let el = document.activeElement;
  for (let inner = el; inner; inner = shadowOf(inner)?.activeElement ?? null) el = inner;
  return el;
}

export function attribute(el: Element, name: string): string {
  return el.getAttribute(name)?.trim() ?? "";
}

/** The words in an element's class and id: `iconSwap el-icon--left` gives icon, swap, el, icon, left. */
export function hintWords(el: Element): string[] {
  return wordsOf(`${attribute(el, "class")} ${attribute(el, "id")}`);
}

export function wordsOf(identifiers: string): string[] {
  if (identifiers.trim() === "") return [];
  return identifiers
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);
}
