// How an element's overflow and position limit what its descendants can show.

import { bottom, EVERYWHERE, inflate, intersect, overlaps, type Rect, right, union, viewport } from "../geometry";

export interface Bounds {
  /** What a person can get to by scrolling. */
  clip: Rect;
  /** The part of `clip` that this look takes in. */
  reach: Rect;
  /** What shows right now. */
  port: Rect;
}

/** How far beyond a scrolling box's edges a look goes. */
const BOX_MARGIN = 300;

export function pageScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

export function pageBounds(reach: Rect): Bounds {
  const clip = scrollArea(pageScroller(), viewport(), getComputedStyle(document.body ?? document.documentElement));
  return { clip, reach: intersect(reach, clip), port: viewport() };
}

export function fixedBounds(): Bounds {
  return { clip: viewport(), reach: viewport(), port: viewport() };
}

function scrollArea(el: Element, rect: Rect, style: CSSStyleDeclaration): Rect {
  const width = Math.max(el.scrollWidth, rect.width);
  const height = Math.max(el.scrollHeight, rect.height);
  const x = style.direction === "rtl" ? right(rect) - width : rect.x;
  const y = style.flexDirection === "column-reverse" ? bottom(rect) - height : rect.y;
  return { x: x - el.scrollLeft, y: y - el.scrollTop, width, height };
}

/** The root's overflow, or else the body's, belongs to the viewport. */
export function ownsItsOverflow(el: Element): boolean {
  if (el === document.documentElement) return false;
  return el !== document.body || getComputedStyle(document.documentElement).overflow !== "visible";
}

export function overflows(el: Element): { x: boolean; y: boolean } {
  return { x: el.scrollWidth > el.clientWidth + 2, y: el.scrollHeight > el.clientHeight + 2 };
}

export function scrollsNatively(el: Element, style: CSSStyleDeclaration): boolean {
  if (!/auto|scroll/.test(style.overflow) || !ownsItsOverflow(el)) return false;
  const { x, y } = overflows(el);
  return (x && /auto|scroll/.test(style.overflowX)) || (y && /auto|scroll/.test(style.overflowY));
}

/** The tallest box that is taken in whole or not at all, so that a row reads the same from any scroll position. */
export const TALLEST_ROW = 400;

export function takeWhole(bounds: Bounds, rect: Rect): Bounds {
  const { reach, clip } = bounds;
  const straddles = rect.y < reach.y || bottom(rect) > bottom(reach);
  if (!straddles || rect.height > TALLEST_ROW || !overlaps(rect, reach)) return bounds;
  return { ...bounds, reach: intersect(union([reach, rect]), clip) };
}

export function insideScroller(outer: Bounds, el: Element, rect: Rect, style: CSSStyleDeclaration, whole: boolean) {
  if (!overlaps(rect, outer.reach, 3)) return insideClipper(outer, rect, style);
  const clip = scrollArea(el, rect, style);
  const near = whole ? EVERYWHERE : inflate(intersect(rect, outer.reach), BOX_MARGIN, BOX_MARGIN);
  return { clip, reach: intersect(near, clip), port: intersect(rect, outer.port) };
}

export function insideClipper(outer: Bounds, rect: Rect, style: CSSStyleDeclaration): Bounds {
  const edge = inflate(rect, style.overflowX === "visible" ? 1e8 : 0, style.overflowY === "visible" ? 1e8 : 0);
  return {
    clip: intersect(edge, outer.clip),
    reach: intersect(edge, outer.reach),
    port: intersect(edge, outer.port),
  };
}

function enclosesNothing(clipPath: string): boolean {
  const [, shape, inside = ""] = /^(\w+)\(([^()]*)\)/.exec(clipPath) ?? [];
  if (shape === "circle" || shape === "ellipse") return Number.parseFloat(inside) === 0;
  if (shape === "polygon") return new Set(inside.replace(/\b0%/g, "0px").split(", ")).size < 3;
  if (shape !== "inset") return false;
  const percent = (side: string) => (side.endsWith("%") ? Number.parseFloat(side) : 0);
  const [top = 0, end = top, foot = top, start = end] = inside
    .replace(/ round.*/, "")
    .split(" ")
    .map(percent);
  return top + foot >= 100 || start + end >= 100;
}

/** The usual ways to keep content for screen readers alone. */
export function isClippedAway(style: CSSStyleDeclaration, position: string): boolean {
  if (style.clipPath !== "none" && enclosesNothing(style.clipPath)) return true;
  return (position === "absolute" || position === "fixed") && /^rect\(([01]px,? ?){4}\)/.test(style.clip);
}
