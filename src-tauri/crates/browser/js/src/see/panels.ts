// Drawers and sheets that hide a part of the page, and leave the rest in use.

import { elementAt, holds } from "../dom";
import { area, center, intersect, type Rect, viewport } from "../geometry";
import { colourOf } from "./colours";
import { scrollsClear } from "./layers";
import { type Box, boxesIn, boxesUnder, enclosing, visit } from "./tree";
import type { Sight } from "./walk";

/** Hit tests are dear, so a sheet that the page is drawn on is soon given up. */
const MOST_MISSES = 3;
const MOST_TESTS = 40;

const isLifted = ({ style }: Box) => style.position === "fixed" || style.position === "absolute";
const isWithin = (inner: Rect, outer: Rect) => area(inner) > 0 && area(intersect(inner, outer)) >= area(inner) * 0.98;

/** Marks what lies wholly under a panel as blocked. Under a mere popup it stays listed, to be used next. */
export function hideUnderPanels({ root, veil }: Sight): void {
  if (veil) return;
  const view = viewport();
  const isLarge = (rect: Rect) =>
    area(rect) >= area(view) * 0.35 || (rect.height >= view.height * 0.7 && area(rect) >= area(view) * 0.15);
  const isPanel = (box: Box) =>
    isLarge(box.rect) &&
    isLarge(intersect(box.rect, box.port)) &&
    !box.ghost &&
    colourOf(box.style.backgroundColor)[3] > 0.9 &&
    enclosing(box, isLifted);
  for (const panel of boxesUnder(root, isPanel)) {
    const layer = enclosing(panel, isLifted);
    if (!layer || panel.blocked || !hideUnder(root, layer, intersect(panel.rect, panel.port))) continue;
    layer.control ??= { el: layer.el, role: "overlay", signals: ["covers the page"], name: "" };
    layer.control.appearance = "what it covers is left out";
  }
}

/** Whether it hid anything. */
function hideUnder(root: Box, layer: Box, face: Rect): boolean {
  let [hits, misses] = [0, 0];

  function isUnder({ el, rect }: Box): boolean {
    if (misses >= MOST_MISSES || hits >= MOST_TESTS) return false;
    const hit = elementAt(center(rect));
    const isHidden = hit !== null && holds(layer.el, hit) && !scrollsClear(hit, el, rect);
    if (isHidden) hits += 1;
    else misses += 1;
    return isHidden;
  }

  function hide(box: Box): void {
    box.blocked = true;
    for (const inner of boxesIn(box)) {
      if (isLifted(inner) || (area(inner.rect) > 0 && !isWithin(inner.rect, face))) visit(inner, search);
      else hide(inner);
    }
  }

  function search(box: Box): boolean {
    if (box === layer || box.blocked) return false;
    const isCandidate = (box.size > 0 || box.control) && !box.ghost && isWithin(box.rect, face);
    if (isCandidate && !enclosing(layer, (it) => it === box) && isUnder(box)) hide(box);
    // A row is shown whole or not at all.
    return !box.blocked && box.list === undefined;
  }

  visit(root, search);
  return hits > 0;
}
