// What would take line after line to say the same is said in one.

import { Trait } from "../bridge";
import { attribute } from "../dom";
import { area, union } from "../geometry";
import { losesSecret } from "../mask/secrets";
import { isDrawn } from "./appearance";
import { headingOver, isEmptyCell, isHeadingRow } from "./columns";
import { isControl } from "./controls";
import { CHOSEN, hasStateClass } from "./states";
import { type Box, boxesIn, boxesUnder, enclosing, kindOf, textOf, wordsIn } from "./tree";

/** Up to so many are listed one by one: shapes that only show a tip, shapes to click, and a grid's squares. */
const MOST = { tips: 7, shapes: 30, squares: 60 };
const LARGEST_SQUARE = 16;
/** Such a link does more than lead to its address. */
const COMMAND = "[onclick], [data-method], [download]";

/** The marks of each chart or heat map among `boxes`, in their order. */
export function crowdsAmong(boxes: Box[]): Box[][] {
  const isSquare = ({ rect }: Box) => Math.max(rect.width, rect.height) <= LARGEST_SQUARE;
  const isMark = (box: Box) =>
    box.size === 0 && /^(clickable|hoverable|cell)$/.test(box.control?.role ?? "") && (isDrawn(box) || isSquare(box));
  const homeOf = (box: Box) => (isDrawn(box) ? enclosing(box, ({ tag }) => tag === "svg") : kindOf(box));
  return [...Map.groupBy(boxes.filter(isMark), homeOf)].flatMap(([home, marks]) => {
    if (typeof home !== "string") {
      const most = marks.every(({ control }) => control?.role === "hoverable") ? MOST.tips : MOST.shapes;
      return marks.length > most ? [marks] : [];
    }
    // The icons of a long list are as many, but far apart.
    const rects = marks.map(({ rect }) => rect);
    const whole = union(rects);
    const isDense = area(whole) < 3 * rects.reduce((sum, rect) => sum + area(rect), 0);
    return marks.length > MOST.squares && isDense && whole.width > 4 * LARGEST_SQUARE ? [marks] : [];
  });
}

/** The controls of a row's cells, if one of them can stand for all. */
function cellsAlike(row: Box): Box[] {
  const filledBy = (role: string) =>
    boxesIn(row).flatMap((cell) => {
      const isWhole = (box: Box) => box.control?.role === role && box.size === cell.size;
      const own =
        cell.size > 0 || role !== "clickable"
          ? [cell, ...boxesUnder(cell, isControl)].find(isWhole)
          : isEmptyCell(cell) && cell;
      return own || [];
    });
  const clickable = row.traits & Trait.click || row.cursor === "pointer" ? filledBy("clickable") : [];
  if (clickable.length > 1) return clickable;
  // The cells of a grid with no headings, such as a seat map, are each a thing of their own.
  const cells = filledBy("cell");
  if (cells.length > 1) return cells.some(headingOver) ? cells : [];
  const addressOf = ({ el }: Box) =>
    /^(#?$|javascript:)/i.test(attribute(el, "href")) || el.matches(COMMAND) ? el : attribute(el, "href");
  const links = filledBy("link").filter(({ size }) => size > 0);
  return [...Map.groupBy(links, addressOf).values()].find((same) => same.length > 1) ?? [];
}

/**
 * The cells' controls, with the one that stands for them all first: in a row that takes clicks itself and in cell
 * after cell, in a grid's row, and in one whose links lead to one place. A row that is chosen or being edited has
 * none, since then it matters which cell is clicked.
 */
export function cellsToFold(row: Box): Box[] {
  const cells = row.control ? [] : cellsAlike(row);
  const lead = cells.find((cell) => /\p{L}{2}/u.test(textOf(cell))) ?? cells.find(({ size }) => size > 0);
  // Each heading sorts by its own column.
  if (!lead || cells.length < 2 || isHeadingRow(row) || isAtWork(row)) return [];
  // A secret that runs over several cells is masked line by line, in reading order.
  if (losesSecret(() => wordsIn(row.parent ?? row).reduce((all, { text }) => all + text, ""), "")) return [];
  return [lead, ...cells.filter((cell) => cell !== lead)];
}

/** A row with so many links that lead somewhere names other things than its own record: people, tags, groups. */
const MANY_LINKS = 3;

/** Its markup, for each link of a row that does nothing but lead to an address. Equal links stand for each other. */
export function plainLinksAmong(controls: Box[]): Map<Box, string> {
  const isPlain = ({ el, size, control, traits }: Box) =>
    control?.role === "link" &&
    size > 0 &&
    !(traits & Trait.click) &&
    /^(?!#|javascript:)./i.test(attribute(el, "href")) &&
    !el.matches(COMMAND);
  const links = controls.filter(isPlain);
  return new Map(links.length < MANY_LINKS ? [] : links.map((box) => [box, box.el.outerHTML]));
}

function isAtWork(row: Box): boolean {
  const { el } = row;
  const isTicked = boxesIn(row)
    .slice(0, 2)
    .some((cell) => cell.el.querySelector("input:checked"));
  return isTicked || el.ariaSelected === "true" || el.matches(":focus-within") || hasStateClass(el, CHOSEN);
}
