// A row may open by only one of its cells, so each can be aimed at in turn.

import { Trait, traitsOf } from "../bridge";
import { onOneLine, type Rect } from "../geometry";
import { handleOf, isControlSurface } from "../handles";
import { tidy } from "../text";

const NARROWEST_ROW = 200;
const chosen = new WeakMap<Element, Element>();

const partsOf = (cell: Element) => [cell, ...cell.querySelectorAll("*")];

/** Those with text and no control of their own, the likeliest first. */
function cellsIn(row: Element): Element[] {
  const cells = [...row.children].filter((cell) => tidy(cell.textContent) && cell.checkVisibility());
  const [first] = cells.map((cell) => cell.getBoundingClientRect());
  if (!first || cells.length < 2 || row.getBoundingClientRect().width < NARROWEST_ROW) return [];
  if (!cells.every((cell) => onOneLine(cell.getBoundingClientRect(), first))) return [];
  const { color, cursor } = getComputedStyle(row);
  const invites = (part: Element) => {
    const style = getComputedStyle(part);
    const isLikeLink = style.textDecorationLine === "underline" || (style.cursor === "pointer" && cursor !== "pointer");
    return isLikeLink || traitsOf(part) & Trait.click ? 4 : Number(style.color !== color);
  };
  const promise = (cell: Element) =>
    Math.max(...partsOf(cell).map(invites)) + 2 * Number(/\p{L}/u.test(cell.textContent));
  return cells.filter((cell) => !partsOf(cell).some(isControlSurface)).sort((a, b) => promise(b) - promise(a));
}

/** From now on the row is aimed at in this cell. False if it has no such cell. */
export function chooseCell(key: number, rank: number): boolean {
  const row = handleOf(key)?.surface;
  const cell = row && cellsIn(row)[rank];
  if (cell) chosen.set(row, cell);
  return cell !== undefined;
}

/** It is a cell, or all that one says. */
export function isGridCell(key: number): boolean {
  const el = handleOf(key)?.el;
  const cell = el?.closest("td, [role=gridcell], [role=cell]");
  return Boolean(el && cell && tidy(cell.textContent) === tidy(el.textContent));
}

/** Where the words of the row's chosen cell are. */
export function chosenWords(row: Element): Rect[] {
  const cell = chosen.get(row);
  if (!cell) return [];
  const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    range.selectNodeContents(texts.currentNode);
    const rects = tidy(texts.currentNode.textContent) ? [...range.getClientRects()] : [];
    if (rects.length > 0) return rects;
  }
  return [];
}
