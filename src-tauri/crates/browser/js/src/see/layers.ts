// What floats over the page: bars, popups, and overlays that block it.

import { childrenOf, closest, elementAt, hintWords, holds, parentOf, styleOf } from "../dom";
import { area, bottom, center, intersect, overlaps, type Rect, viewport } from "../geometry";
import { standing } from "../queries";
import { shorten, tidy } from "../text";
import { isClippedAway, pageScroller } from "./bounds";

const positionOf = (el: Element) => getComputedStyle(el).position;
const depthOf = (el: Element) => Number(getComputedStyle(el).zIndex) || 0;

export interface Layers {
  /** The overlay that keeps clicks from the page, if there is one. */
  veil: Element | null;
  /** Elements that may lie far away, yet hold something that shows. */
  carriers: Set<Element>;
}

/** Fixed elements mostly come early or late in a document, so a huge one is searched at its ends. */
const SEARCHED_AT_EACH_END = 600;
const WORDLESS = "input, select, textarea, button, iframe";
const DIAGONAL: [number, number][] = [
  [0.02, 0.03],
  [0.5, 0.5],
  [0.97, 0.97],
];
const RIM: [number, number][] = [
  [0.5, 0.03],
  [0.97, 0.03],
  [0.02, 0.5],
  [0.97, 0.5],
  [0.02, 0.97],
  [0.5, 0.97],
];

export function findLayers(): Layers {
  const hitsAt = (spots: [number, number][]) =>
    spots.map(([fx, fy]) => elementAt({ x: innerWidth * fx, y: innerHeight * fy }));
  // A hit test costs milliseconds on a large page, so the rim is tried only if the diagonal meets a veil.
  const hits = hitsAt(DIAGONAL);
  const verdicts = new Map<Element, boolean>();
  const blocks = (el: Element) => {
    if (!verdicts.has(el)) verdicts.set(el, isVeil(el) && (el.matches(":modal") || hidesSomething(el)));
    return verdicts.get(el) === true;
  };
  if (hits.some((hit) => closest(hit, blocks))) hits.push(...hitsAt(RIM));
  const carriers = new Set<Element>();
  for (const shown of [...hits, ...fixedElements()]) {
    for (let el = shown; el && !carriers.has(el); el = parentOf(el)) carriers.add(el);
  }
  return { veil: findVeil(hits.map((hit) => closest(hit, blocks))), carriers };
}

const stylesAtEnds = standing((root) => {
  const all = root.getElementsByTagName("*");
  const ends = [root];
  for (let index = 0, count = all.length; index < count; index++) {
    if (index === SEARCHED_AT_EACH_END) index = Math.max(index, count - SEARCHED_AT_EACH_END);
    ends.push(all[index] as Element);
  }
  return ends.map((el) => ({ el, style: styleOf(el) }));
}, []);

function fixedElements(): Element[] {
  return stylesAtEnds(document.documentElement)
    .filter(({ el, style }) => style.position === "fixed" && (el as HTMLElement).offsetParent === null)
    .map(({ el }) => el);
}

function findVeil(found: (Element | null)[]): Element | null {
  const veils = found.filter((veil) => veil !== null);
  const modal = veils.find((veil) => veil.matches(":modal"));
  return modal ?? (veils.length >= 4 ? (veils[0] ?? null) : null);
}

function isVeil(el: Element): boolean {
  if (el === document.body || el === document.documentElement) return false;
  const { position, pointerEvents } = getComputedStyle(el);
  if ((position !== "fixed" && position !== "absolute") || pointerEvents === "none" || depthOf(el) < 0) return false;
  return el.matches(":modal") || area(intersect(el.getBoundingClientRect(), viewport())) > area(viewport()) * 0.85;
}

/** An application's own frame fills the window as a veil does, but has nothing behind it. */
function hidesSomething(veil: Element): boolean {
  const face = veil.getBoundingClientRect();
  const [view, range] = [viewport(), document.createRange()];
  const isBehind = (rect: DOMRect) => {
    const needsScrolling = !overlaps(rect, view) && rect.bottom + scrollY > 0 && rect.right > 0 && rect.x < view.width;
    return area(rect) > 4 && (overlaps(rect, face, rect.height / 2) || needsScrolling);
  };

  function search(node: Node): boolean {
    if (node instanceof Text) {
      if (!node.data.trim()) return false;
      range.selectNodeContents(node);
      return isBehind(range.getBoundingClientRect());
    }
    if (!(node instanceof Element) || node === veil) return false;
    const style = getComputedStyle(node);
    if (style.display === "none") return false;
    if (!holds(node, veil)) {
      const rect = node.getBoundingClientRect();
      const isUnseen = style.visibility !== "visible" || style.opacity === "0" || isClippedAway(style, style.position);
      if (isUnseen || (style.overflow !== "visible" && area(rect) <= 4)) return false;
      // A tooltip lets the pointer through, and so cannot be found on top.
      const isLifted = style.position !== "static" && style.pointerEvents === "none" && depthOf(node) > depthOf(veil);
      if (isLifted || (style.position !== "static" && liesOver(veil, node, rect))) return false;
      if (node.matches(WORDLESS)) return isBehind(rect);
    }
    return childrenOf(node).some(search);
  }

  return search(document.documentElement);
}

/** Whether a positioned element lies over the veil, as the dialog that comes with it does. */
export function liesOver(veil: Element, el: Element, rect: Rect): boolean {
  if (holds(el, veil)) return false;
  if (overlaps(rect, viewport())) return holds(el, elementAt(center(intersect(rect, viewport()))));
  const follows = Boolean(veil.compareDocumentPosition(el) & Node.DOCUMENT_POSITION_FOLLOWING);
  return area(rect) > 0 && !veil.matches(":modal") && depthOf(el) - depthOf(veil) + Number(follows) > 0;
}

/** The outermost floating element around `hit` that leaves `target` out. */
function layerOf(hit: Element, target: Element): Element {
  let layer = hit;
  for (let el: Element | null = hit; el && !holds(el, target); el = parentOf(el)) {
    if (/fixed|sticky|absolute/.test(positionOf(el))) layer = el;
  }
  return layer;
}

/** Whether `hit` is part of a bar at the viewport's edge that scrolling would take off the target. */
export function scrollsClear(hit: Element, target: Element, rect: Rect): boolean {
  const layer = layerOf(hit, target);
  const bar = layer.getBoundingClientRect();
  if (!/fixed|sticky/.test(positionOf(layer)) || bar.height > innerHeight * 0.7) return false;
  if (closest(target, (el) => positionOf(el) === "fixed")) return false;
  if (bar.y <= 1 || positionOf(layer) === "sticky") return scrollY >= bottom(bar) - center(rect).y;
  const roomBelow = pageScroller().scrollHeight - innerHeight - scrollY;
  return bottom(bar) >= innerHeight - 1 && roomBelow >= center(rect).y - bar.y;
}

export interface Obstacle {
  veils: boolean;
  floats: boolean;
  tag: string;
  /** What its label, title or class calls it. */
  hint: string;
  words: string;
}

export function describeObstacle(hit: Element, target: Element): Obstacle {
  const layer = layerOf(hit, target);
  // A backdrop has no words of its own; those of the dialog on top of it name it best.
  const front = isVeil(layer) ? elementAt(center(viewport())) : null;
  const speakers = [layer, front && layerOf(front, target)];
  // biome-ignore lint/performance/useDomNodeTextContent: hidden text must stay out
  const words = speakers.map((el) => tidy((el as HTMLElement | null)?.innerText)).find(Boolean);
  const hint =
    layer.getAttribute("aria-label") ?? layer.getAttribute("title") ?? hintWords(layer).slice(0, 4).join(" ");
  return {
    veils: isVeil(layer),
    floats: getComputedStyle(layer).position === "absolute",
    tag: layer.localName,
    hint: shorten(tidy(hint), 40),
    words: shorten(words ?? "", 80),
  };
}
