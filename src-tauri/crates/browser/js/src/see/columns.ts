// In a row, what has no words of its own goes by its column's heading or its row's title.

import { attribute } from "../dom";
import { center } from "../geometry";
import { shorten, tidy } from "../text";
import { isControl } from "./controls";
import { isIcon } from "./guesses";
import { isField, isToggle } from "./roles";
import { isCell, isTableRow } from "./rows";
import { type Box, boxesIn, boxesUnder, type Control, cellsOf, enclosing, wordsIn } from "./tree";

const LONGEST_TITLE = 60;
const WIDEST_GUTTER = 48;

const isLabelled = ({ name, namedBy }: Control) => name && namedBy !== "class" && namedBy !== "name attribute";
export const isHeadingRow = (row: Box) =>
  row.el.parentElement?.localName === "thead" ||
  boxesIn(row).every(({ tag, el }) => tag === "th" || attribute(el, "role") === "columnheader");

export function nameByPlace(root: Box): void {
  for (const box of boxesUnder(root, isControl)) {
    const { control } = box;
    if (!control || (isLabelled(control) && control.namedBy !== "neighbour")) continue;
    const row = enclosing(box.parent, (outer) => outer.list !== undefined || isTableRow(outer));
    if (!row) continue;
    if (isToggle(control.role) && isHeadingRow(row) && enclosing(box, isCell)?.size === 0) {
      // It ticks every row, and the heading beside it is another column's.
      unname(control);
    } else if (isLabelled(control)) continue;
    else if (isField(control.role) || isToggle(control.role)) {
      const heading = headingOver(box);
      const name = heading || (isToggle(control.role) || !control.name ? titleOf(row) : "");
      if (name) Object.assign(control, { name, namedBy: heading ? "column" : "row" });
      // It picks a row that is still blank, and what the markup calls it is made up by a script.
      else if (isToggle(control.role)) unname(control);
    } else if (isEmptyCell(box)) {
      unname(control);
      const heading = headingOver(box);
      control.appearance = `empty ${heading || "cell"}`;
      // The gutter at the start of a row is nothing to act on.
      if (!heading && boxesIn(row)[0] === box && box.rect.width < WIDEST_GUTTER) delete box.control;
    }
  }
}

function unname(control: Control): void {
  control.name = "";
  delete control.namedBy;
}

/** A cell that takes clicks and shows nothing. */
export function isEmptyCell(box: Box): boolean {
  if (box.size > 0 || box.control?.role !== "clickable" || !isCell(box)) return false;
  const isDrawn = (part: Box) =>
    (isIcon(part) && (part.tag !== "img" || attribute(part.el, "src") !== "")) ||
    part.style.backgroundImage !== "none" ||
    getComputedStyle(part.el, "::before").content !== "none";
  // The cells of a board have no text beside them, and are told by their colour and place.
  return (box.parent?.size ?? 0) > 3 && ![box, ...boxesUnder(box, () => true)].some(isDrawn);
}

function titleOf(row: Box): string {
  const isAside = ({ control }: Box) => control && !/^(link|clickable|cell)$/.test(control.role);
  const texts = cellsOf(wordsIn(row, isAside)).map(({ text }) => text);
  return shorten(texts.find((text) => /\p{L}/u.test(text)) ?? texts[0] ?? "", LONGEST_TITLE);
}

const HEADINGS = ":scope > thead > tr:last-child > *, :scope > tbody > tr:first-child > th:not([scope=row])";
const headingsByTable = new WeakMap<Box, { left: number; right: number; text: string }[]>();

/** Goes by position, since merged and hidden cells upset a count. The headings may lie outside the look. */
export function headingOver(box: Box): string {
  const table = enclosing(box, ({ tag, el }) => tag === "table" || /^(tree)?grid$|^table$/.test(attribute(el, "role")));
  if (!table) return "";
  let headings = headingsByTable.get(table);
  if (!headings) {
    const cells = table.el.querySelectorAll<HTMLElement>(table.tag === "table" ? HEADINGS : "[role=columnheader]");
    headings = [...cells].map((cell) => {
      const { left, right } = cell.getBoundingClientRect();
      // biome-ignore lint/performance/useDomNodeTextContent: hidden text must stay out
      return { left, right, text: shorten(tidy(cell.innerText), LONGEST_TITLE) };
    });
    headingsByTable.set(table, headings);
  }
  const { x } = center(box.rect);
  return headings.find(({ left, right }) => left <= x && x < right)?.text ?? "";
}
