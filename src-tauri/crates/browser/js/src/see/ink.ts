// Whether text stands out from what is behind it.

import { center, overlaps, type Rect, viewport } from "../geometry";
import { type Colour, colourOf } from "./colours";
import { type Box, enclosing } from "./tree";

const WHITE: Colour = [255, 255, 255, 1];

/** From 0, for ink that cannot be told from its ground, to 255. */
function contrast(ink: Colour, ground: Colour): number {
  return Math.max(Math.abs(ink[0] - ground[0]), Math.abs(ink[1] - ground[1]), Math.abs(ink[2] - ground[2])) * ink[3];
}

const standsOut = (ink: Colour, ground: Colour) => contrast(ink, ground) > 10;

export function isFaint(box: Box): boolean {
  return contrast(colourOf(box.style.webkitTextFillColor), groundOf(box) ?? WHITE) * Number(box.style.opacity) < 140;
}

const grounds = new WeakMap<Box, Colour | null>();

/** The flat colour that the box's ancestors put behind it, or null for a picture. */
function groundOf(box: Box | null): Colour | null {
  if (!box) return /^dark/.test(getComputedStyle(document.documentElement).colorScheme) ? null : WHITE;
  let ground = grounds.get(box);
  if (ground === undefined) {
    const own = colourOf(box.style.backgroundColor);
    if (box.style.backgroundImage !== "none") ground = null;
    else if (own[3] > 0.95) ground = own;
    else ground = own[3] > 0.05 ? null : groundOf(box.parent);
    grounds.set(box, ground);
  }
  return ground;
}

/** Light text over a sibling picture, or over a pseudo-element, has a ground that no ancestor gives. */
function liesOverSomethingElse(box: Box, rect: Rect, ink: Colour): boolean {
  const painter = enclosing(box, ({ style }) => colourOf(style.backgroundColor)[3] > 0.95);
  const drawsBehind = (el: Element) => ["::before", "::after"].some((part) => paints(getComputedStyle(el, part), ink));
  const layered = enclosing(box, (outer) => outer === painter || outer.style.position !== "static");
  if (layered && (drawsBehind(layered.el) || (layered.parent && drawsBehind(layered.parent.el)))) return true;
  if (!overlaps(rect, viewport())) return layered !== undefined && layered !== painter;
  const { x, y } = center(rect);
  for (const el of document.elementsFromPoint(x, y)) {
    if (el === painter?.el) break;
    if (el.matches("img, video, canvas, svg *") || paints(getComputedStyle(el), ink)) return true;
  }
  return false;
}

function paints(style: CSSStyleDeclaration, ink: Colour): boolean {
  const ground = colourOf(style.backgroundColor);
  return style.backgroundImage !== "none" || (ground[3] > 0.05 && standsOut(ink, ground));
}

export function isLegible(box: Box, rect: Rect): boolean {
  if (rect.height < 4) return false;
  if (box.el instanceof SVGElement) return true;
  const { style } = box;
  const ink = colourOf(style.webkitTextFillColor);
  const ground = groundOf(box);
  if (ink[3] > 0.05 && (!ground || standsOut(ink, ground))) return true;
  if (style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px") return true;
  if (ink[3] <= 0.05) return enclosing(box, (outer) => outer.style.backgroundClip === "text") !== undefined;
  return liesOverSomethingElse(box, rect, ink);
}
