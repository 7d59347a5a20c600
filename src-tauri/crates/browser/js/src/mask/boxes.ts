// Where hidden values are drawn in this frame.

import { childrenOf } from "../dom";
import { contentBox, intersect, overlaps, Placement, type Rect, viewport } from "../geometry";
import { keyOf } from "../handles";
import { entryOf, isHidden, type Mask, useMask } from "./fields";
import { hasSecret } from "./filled";
import { secretsIn } from "./secrets";

/** As in `src/mask/search.rs`. */
const GAP = /[\s+|-]/;
const UNDRAWN = /^(head|script|style|noscript|template)$/;

const lower = (character: string) => [...character.toLowerCase()][0] ?? character;
const fold = (text: string) => [...text].map((character) => (GAP.test(character) ? "" : lower(character))).join("");

function* nodesUnder(root: Element): Generator<Node> {
  const pending: Node[] = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    if (!(node instanceof Element) || UNDRAWN.test(node.localName)) continue;
    for (const child of childrenOf(node).reverse()) pending.push(child);
  }
}

/** The boxes of the characters from `start` to `end` of the node's folded text. */
function rectsOf(node: Text, start: number, end: number): Rect[] {
  const range = new Range();
  range.selectNodeContents(node);
  let [offset, folded] = [0, 0];
  for (const character of node.data) {
    if (folded <= start) range.setStart(node, offset);
    offset += character.length;
    folded += fold(character).length;
    if (folded >= end) break;
  }
  range.setEnd(node, offset);
  return [...range.getClientRects()];
}

/** A value may be spread over several nodes, so the frame's text is searched as one. */
function textBoxes(nodes: Text[], needles: string[]): Rect[] {
  let whole = "";
  const pieces = nodes.map((node) => {
    const start = whole.length;
    whole += fold(node.data);
    return { node, start, end: whole.length };
  });
  const rects: Rect[] = [];
  for (const needle of needles) {
    for (let at = whole.indexOf(needle); at >= 0; at = whole.indexOf(needle, at + needle.length)) {
      const [from, to] = [at, at + needle.length];
      const touched = pieces.filter(({ start, end }) => start < to && end > from);
      rects.push(...touched.flatMap(({ node, start }) => rectsOf(node, from - start, to - start)));
    }
  }
  return rects;
}

function secretBoxes(nodes: Text[]): Rect[] {
  const found = secretsIn(nodes.map(({ data }) => data).join(""));
  let end = 0;
  return nodes.flatMap((node) => {
    const start = end;
    end += node.length;
    return found.flatMap(([from, to]) => {
      if (from >= end || to <= start) return [];
      const range = new Range();
      range.setStart(node, Math.max(from, start) - start);
      range.setEnd(node, Math.min(to, end) - start);
      return [...range.getClientRects()];
    });
  });
}

/** The text that a control draws with no text node of its own. */
function ownText(el: Element): string {
  if (el instanceof HTMLImageElement) return el.naturalWidth > 0 ? "" : el.alt;
  if (el instanceof HTMLSelectElement) {
    return [...(el.multiple || el.size > 1 ? el.options : el.selectedOptions)].map(({ label }) => label).join("");
  }
  if (el instanceof HTMLInputElement && /^(checkbox|radio)$/.test(el.type)) return "";
  return el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement ? el.value || el.placeholder : "";
}

export function hiddenBoxes(mask: Mask, drawnAt: Rect | null) {
  useMask(mask);
  const nodes = [...nodesUnder(document.documentElement)];
  const elements = nodes.filter((node) => node instanceof Element);
  const shows = (el: Element) => {
    if (hasSecret(el) || secretsIn(ownText(el)).length > 0) return true;
    const text = fold(ownText(el));
    return (entryOf(el) !== null && isHidden(el)) || mask.needles.some((needle) => text.includes(needle));
  };
  const texts = nodes.filter((node) => node instanceof Text);
  const rects = [...elements.filter(shows).map((el) => el.getBoundingClientRect()), ...secretBoxes(texts)];
  if (mask.needles.length > 0) rects.push(...textBoxes(texts, mask.needles));
  const frames = elements.filter((el): el is HTMLElement => /^i?frame$/.test(el.localName));
  const placement = new Placement(drawnAt);
  const inView = (rect: Rect) => overlaps(rect, viewport());
  return {
    width: innerWidth,
    rects: rects.filter(inView).map((rect) => placement.toTop(intersect(rect, viewport()))),
    frames: frames.filter((el) => inView(contentBox(el))).map((el) => [keyOf(el), placement.toTop(contentBox(el))]),
  };
}
