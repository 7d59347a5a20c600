// Finds the rows and cards of lists, so that a price stays with its flight.

import { onOneLine } from "../geometry";
import { shapeOf } from "../text";
import { ariaRole, isField } from "./roles";
import { mentions } from "./states";
import {
  type Box,
  boxesIn,
  boxesUnder,
  cellsOf,
  enclosing,
  isDrawnAsBox,
  isInline,
  kindOf,
  textOf,
  visit,
  wordsIn,
} from "./tree";

/** With more text than this a box is a section, not a row. */
const LONGEST_ROW = 900;
const MANY_CONTROLS = 10;
const PAGE_PARTS = /^(body|html|main|header|footer|nav|form|h\d)$/;

interface Member {
  box: Box;
  cells: number;
  text: string;
  shape: string;
}

export function findRows(root: Box): void {
  let lists = 0;

  function search(box: Box, inRow: boolean): void {
    if (box.size === 0 || box.control?.day || isField(box.control?.role ?? "")) return;
    const children = boxesIn(box).filter((child) => child.size > 0);
    const candidates = children.filter((child) => child.size <= LONGEST_ROW && !isCell(child) && !holdsDays(child));
    const groups = Map.groupBy(candidates, (child) => (isDeclaredRow(child) ? child.tag : kindOf(child)));
    for (const group of groups.values()) {
      const isRepeated = isList(group, children.length, inRow) && !group.some(isPanel);
      const rows = isRepeated ? group : inRow ? [] : group.filter(isLoneCard);
      if (rows.length > 0) lists += 1;
      for (const row of rows) row.list = lists;
    }
    for (const child of children) search(child, inRow || child.list !== undefined);
  }

  search(root, false);
}

export const isCell = (box: Box) => box.tag === "td" || box.tag === "th" || /cell|header/.test(ariaRole(box.el));
const holdsDays = (box: Box) => boxesUnder(box, ({ control }) => control?.day).length > 0;
export const isTableRow = (box: Box) => box.tag === "tr" || ariaRole(box.el) === "row";

export function isDeclaredRow(box: Box): boolean {
  return isTableRow(box) || box.tag === "li" || box.tag === "article" || ariaRole(box.el) === "listitem";
}

/** A part of a form with a toolbar of its own, over fields or a table. Such parts look alike and are no records. */
function isPanel(box: Box): boolean {
  if (isDeclaredRow(box) || boxesUnder(box, ({ control }) => control?.role === "button").length < 4) return false;
  return boxesUnder(box, ({ tag, control }) => tag === "table" || control?.namedBy === "label").length > 0;
}

function measure(box: Box): Member {
  const cells = cellsOf(wordsIn(box));
  const text = cells.map((cell) => cell.text).join(" ");
  return { box, cells: cells.length, text, shape: shapeOf(text) };
}

/** Tells a list's rows from the columns and lines within one card, which also look alike. */
function isList(group: Box[], siblings: number, inRow: boolean): boolean {
  const [first, second] = group;
  if (!first || first.tag === "body") return false;
  if (isTableRow(first)) return !(inRow && group.length === 1);
  if (!inRow && isDeclaredRow(first)) return !isOneCardsColumns(group);
  if (!second || (isInline(first) && first.tag !== "a")) return false;

  const members = group.slice(0, 12).map(measure);
  const most = (test: (member: Member) => boolean) => members.filter(test).length > members.length * 0.6;
  const middle = members[members.length >> 1] as Member;
  const isRich = ({ cells, text, shape }: Member) => cells >= 2 || (shape !== "" && /\S\s+\S/.test(text));
  if (!most(isRich) || !most(({ shape }) => shape === middle.shape)) return false;
  if (!most(({ box }) => resemble(box, middle.box))) return false;
  if (middle.shape.includes("price") || most(({ cells }) => cells >= 3)) return true;
  const stacked = !onOneLine(first.rect, second.rect);
  if (stacked) return !inRow || group.length >= 3;
  return group.length >= 3 && group.length >= siblings * 0.75 && !inRow;
}

/** `<ul>` as one card, with an `<li>` for each column. */
function isOneCardsColumns(group: Box[]): boolean {
  const [first] = group;
  if (!first || group.length < 3 || !group.every((box) => onOneLine(box.rect, first.rect))) return false;
  return new Set(group.map((box) => measure(box).shape)).size > 2;
}

function skeleton(box: Box): Set<string> {
  const parts = new Set<string>();
  visit(box, (inner) => parts.add(kindOf(inner)).size < 30);
  return parts;
}

function resemble(a: Box, b: Box): boolean {
  const [ours, theirs] = [skeleton(a), skeleton(b)];
  return ours.intersection(theirs).size >= ours.union(theirs).size * 0.5;
}

/** A search with one result has no repetition to go by. */
function isLoneCard(box: Box): boolean {
  if (box.size > 400 || box.floating || isInline(box) || PAGE_PARTS.test(box.tag)) return false;
  const isNamedSo = mentions(box.el, /^(card|item|row|result)$/);
  if (!isNamedSo && !isDrawnAsBox(box)) return false;
  const { cells, shape } = measure(box);
  // A frame around everything that the page says is the page, unless it shows a price.
  const isWholePage = enclosing(box, (outer) => !outer.parent)?.size === box.size;
  if (isWholePage && !isNamedSo && !shape.includes("price")) return false;
  if (shape === "" || cells < (isNamedSo && shape.includes("price") ? 1 : 2)) return false;
  const isPartOfPage = (inner: Box) => inner.tag === "h1" || isDeclaredRow(inner) || isField(inner.control?.role ?? "");
  if (boxesUnder(box, isPartOfPage).length > 0) return false;
  // A toolbar's only text of its own is a counter such as "3/4", and a page's header is link after link.
  const controls = boxesUnder(box, ({ control }) => control).length;
  const ownText = textOf(box, ({ control }) => control?.role === "button");
  return shape.includes("price") || controls < (/\p{L}/u.test(ownText) ? MANY_CONTROLS : 3);
}
