// Whether something lies over a control and would take its click.

import { closest, elementAt, holds, reaches } from "../dom";
import { area, bottom, center, intersect, overlaps, type Point, type Rect, right, viewport } from "../geometry";
import { scrollsClear } from "./layers";
import { type Box, boxesUnder, enclosing } from "./tree";

/** Points to try within a rectangle, the middle first. */
export function spotsIn(rect: Rect): Point[] {
  const fractions = [
    [0.5, 0.5],
    [0.2, 0.5],
    [0.8, 0.5],
    [0.5, 0.2],
    [0.5, 0.8],
    [0.06, 0.15],
    [0.94, 0.85],
  ] as const;
  return fractions.map(([fx, fy]) => ({ x: rect.x + rect.width * fx, y: rect.y + rect.height * fy }));
}

/** Whether a click that lands on `hit` works the control. */
export function works(hit: Element | null, el: Element, surface: Element): boolean {
  if (!hit || reaches(hit, surface)) return hit !== null;
  if (closest(hit, (outer) => outer instanceof HTMLLabelElement && outer.control === el)) return true;
  if (!el.matches("input, textarea, select") || hit.matches("input, button, a")) return false;
  // A drawn placeholder or check mark lies over its field, inside a wrapper of about the field's size.
  const wrapper = closest(hit, (outer) => holds(outer, surface))?.getBoundingClientRect();
  const field = surface.getBoundingClientRect();
  return wrapper !== undefined && wrapper.height <= field.height + 24 && wrapper.width <= field.width + 80;
}

export function isCovered(box: Box, el: Element): boolean {
  if (!overlaps(box.rect, box.port, 4)) return false;
  const lines = box.display === "inline" ? [...box.el.getClientRects()] : [box.rect];
  const shown = lines.map((rect) => intersect(rect, box.port)).filter((rect) => area(rect) > 0);
  const [first] = shown;
  if (!first || !hasRivalAt(center(first), box)) return false;
  if (shown.flatMap(spotsIn).some((spot) => works(elementAt(spot), el, box.el))) return false;
  const hit = elementAt(center(first));
  return hit !== null && !holds(hit, box.el) && !scrollsClear(hit, box.el, box.rect);
}

const BAND = 64;
const inView = new WeakMap<Box, Box[][]>();
const masks = new WeakMap<Box, boolean>();

/** Geometry rules out most hit tests, each of which can cost milliseconds on a large page. */
function hasRivalAt({ x, y }: Point, box: Box): boolean {
  const root = enclosing(box, ({ parent }) => !parent) ?? box;
  const bands = inView.get(root) ?? bandsOf(root);
  inView.set(root, bands);
  const others = bands[Math.floor(y / BAND)] ?? [];
  const isKin = (other: Box) => enclosing(box, (it) => it === other) ?? enclosing(other, (it) => it === box);
  const isThere = ({ rect }: Box) => x >= rect.x && x <= right(rect) && y >= rect.y && y <= bottom(rect);
  return others.some((other) => isThere(other) && !isKin(other)) || enclosing(box.parent, drawsMask) !== undefined;
}

/** The boxes in view, by the horizontal bands that they cross. */
function bandsOf(root: Box): Box[][] {
  const view = viewport();
  const bands = Array.from({ length: Math.floor(view.height / BAND) + 1 }, (): Box[] => []);
  for (const box of boxesUnder(root, ({ rect }) => overlaps(rect, view))) {
    const last = Math.min(bottom(box.rect), view.height) / BAND;
    for (let at = Math.max(0, Math.floor(box.rect.y / BAND)); at <= last; at++) bands[at]?.push(box);
  }
  return bands;
}

/** A pseudo-element has no box in the tree, yet can lie over everything in its owner. */
function drawsMask(box: Box): boolean {
  const floats = (part: string) => /absolute|fixed/.test(getComputedStyle(box.el, part).position);
  const mayMask = () => box.position !== "static" || box.tag === "body";
  const draws = masks.get(box) ?? (mayMask() && (floats("::before") || floats("::after")));
  masks.set(box, draws);
  return draws;
}
