// Tables and grids, whose headings and pinned columns may be tables of their own.

import { attribute, holds } from "../dom";
import { ariaRole } from "../see/roles";
import { columnLayout, type Slots, spanOf } from "../see/spans";
import { hasWords, tidy } from "../text";
import { cellFrom, cellOf, labelOf, markOf, piecesOf, wordsShown } from "./cells";
import { beside, type Cell, elementsIn, GAP, isGap, type List, most, namedApart, nearby, type Sheet } from "./list";
import { isPlaceholder, isSumLabel, stepNamed } from "./words";

/** A row, which a grid with pinned columns draws in several parts. */
export interface Line {
  parts: [Element, ...Element[]];
  cells: Element[];
  /** The heading that spans the table above it. */
  group?: string;
  /** The further rows of a record that takes several. */
  below?: Line[];
}

export interface Frame {
  roots: List["roots"];
  head: Line[];
  body: Line[];
}

export const isTable = (el: Element) => el.localName === "table" || /^(table|grid|treegrid)$/.test(ariaRole(el));
const isRow = (el: Element) => el.localName === "tr" || ariaRole(el) === "row";
const isHeading = (cell: Element) => cell.localName === "th" || ariaRole(cell) === "columnheader";
const widthOf = (lines: Line[]) =>
  Math.max(0, ...lines.slice(0, 20).map(({ cells }) => cells.reduce((sum, cell) => sum + spanOf(cell, "col"), 0)));
const numberOf = (row: Element) => Number(row.getAttribute("aria-rowindex")) || undefined;

function rowsUnder(el: Element, into: Element[] = []): Element[] {
  for (const child of elementsIn(el)) {
    if (isRow(child)) into.push(child);
    else if (child.localName !== "tfoot" && !(el.localName === "table" && isTable(child))) rowsUnder(child, into);
  }
  return into;
}

function cellsIn(row: Element): Element[] {
  if (row.localName === "tr") return elementsIn(row);
  const under = (el: Element): Element[] =>
    elementsIn(el).flatMap((child) => {
      const role = ariaRole(child);
      if (/cell$|^rowheader$/.test(role)) return [child];
      const inner = under(child);
      return inner.length === 0 && role === "columnheader" ? [child] : inner;
    });
  const declared = under(row);
  return declared.length > 0 ? declared : elementsIn(row);
}

function linesOf(root: Element): Line[] {
  const lines = new Map<unknown, Line>();
  for (const row of rowsUnder(root)) {
    const identity = numberOf(row) ?? row;
    const known = lines.get(identity);
    known?.parts.push(row);
    known?.cells.push(...cellsIn(row));
    if (!known) lines.set(identity, { parts: [row], cells: cellsIn(row) });
  }
  const all = [...lines.values()];
  const place = ({ parts }: Line) => numberOf(parts[0]) ?? 0;
  return all.every(place) ? all.sort((a, b) => place(a) - place(b)) : all;
}

function isHeadLine({ parts: [row], cells }: Line): boolean {
  if (row.parentElement?.localName === "thead") return true;
  return cells.some(isHeading) && cells.every((cell, at) => isHeading(cell) || (at === 0 && !markOf(cell)));
}

/** Headings that are marked only by how they look. */
export function looksLikeHead(first: Line, second: Line): boolean {
  const isBold = (cell: Element) => Number(getComputedStyle(piecesOf(cell)[0]?.el ?? cell).fontWeight) >= 600;
  const worded = first.cells.filter(markOf);
  if (worded.length < 2 || most(worded, (cell) => /\d/.test(markOf(cell)))) return false;
  const isNamedSo = ({ parts }: Line) => /head|title/i.test(attribute(parts[0], "class"));
  return (isNamedSo(first) && !isNamedSo(second)) || (worded.every(isBold) && !second.cells.every(isBold));
}

/** Undefined for a table that only lays a page out. */
export function frameOf(root: Element): Frame | undefined {
  const lines = linesOf(root);
  // Some grids draw their headings last, to lie over the rows.
  if (root.localName !== "table" && !lines.slice(0, 1).some(isHeadLine))
    lines.sort((a, b) => Number(isHeadLine(b)) - Number(isHeadLine(a)));
  const isCaption = (line: Line, at: number) => at === 0 && line.cells.length === 1 && lines[1] && isHeadLine(lines[1]);
  const start = lines.findIndex((line, at) => !isHeadLine(line) && !isCaption(line, at));
  let head = start < 0 ? lines : lines.slice(0, start);
  const width = widthOf(lines);
  const isBanner = ({ cells }: Line) => cells.length === 1 && width > 1;
  // A heading that spans the table just above the rows names their group.
  while (start > 0 && head.length > 1 && isBanner(head.at(-1) as Line)) head = head.slice(0, -1);
  const [first, second] = lines;
  if (head.length === 0 && first && second && looksLikeHead(first, second)) head = [first];
  const body = lines.slice(head.length);
  if (head.length === 0) {
    const cells = body.slice(0, 10).flatMap((line) => line.cells);
    const holdsPage = (cell: Element) => cell.querySelector("table, h1, form, iframe, ul") !== null;
    if (/^(presentation|none)$/.test(ariaRole(root)) || cells.some(holdsPage)) return undefined;
  }
  return { roots: [root], head: head.filter((line) => !isBanner(line)), body };
}

function isSum(cells: Element[]): boolean {
  const at = cells.findIndex(markOf);
  if (at < 0 || !isSumLabel(markOf(cells[at] as Element))) return false;
  return cells.slice(at + 1).every((cell) => /\d|^[^\p{L}]*$|^N\/A$/u.test(markOf(cell)));
}

const spansOf = ({ cells }: Line) => cells.map((cell) => `${spanOf(cell, "col")}x${spanOf(cell, "row")}`).join();

/** Under two rows of headings, records may take two rows each, laid out as those are. */
function inPairs({ head, body }: Frame): Line[] | undefined {
  const [upper, lower] = head.map(spansOf);
  if (head.length !== 2) return undefined;
  const pairs: Line[] = [];
  for (const line of body) {
    const last = pairs.at(-1);
    if (last && !last.below && spansOf(last) === upper && spansOf(line) === lower) last.below = [line];
    else pairs.push({ ...line });
  }
  if (!most(pairs, ({ below }) => below)) return undefined;
  if (upper !== lower) return pairs;
  // Rows that are laid out alike are as likely a record each, under a row of units or filters.
  const isBoxed = ({ parts: [row] }: Line) => row.parentElement?.childElementCount === 2;
  const figuresOf = (line?: Line) => line?.cells.map((cell) => /\d/.test(markOf(cell))).join();
  const rhythms = new Set(pairs.map((line) => `${figuresOf(line)} ${figuresOf(line.below?.[0])}`));
  const alternates = rhythms.size === 1 && figuresOf(body[0]) !== figuresOf(body[1]);
  return pairs.length > 1 && (pairs.every(isBoxed) || alternates) ? pairs : undefined;
}

/** One stretch of text that is merged across columns. */
const isNote = ({ cells }: Line) =>
  cells.some((cell) => spanOf(cell, "col") > 1) && cells.filter((cell) => markOf(cell)).length === 1;

/** Where most records have a note below them, it is a part of theirs. */
function withNotes(lines: Line[], isBanner: (line: Line) => boolean): Line[] {
  if (!lines[0] || isNote(lines[0]) || lines[0].below) return lines;
  const records: Line[] = [];
  for (const line of lines) {
    const last = records.at(-1);
    if (!last || !isNote(line)) records.push({ ...line });
    else if (!last.below || !isBanner(line)) last.below = [...(last.below ?? []), line];
  }
  // A single line across the table may be its pager.
  const isRegular = most(records, ({ below }) => below) && (records.length > 1 || !lines.some(isBanner));
  return isRegular ? records : lines;
}

/** Leaves out sums, spacers, repeated headings, and what spans the whole table. */
function recordsOf({ head, body }: Frame, width: number): Line[] {
  const headings = head.map(({ parts }) => markOf(parts[0]));
  const isBanner = ({ cells }: Line) => width > 1 && cells.length === 1 && spanOf(cells[0] as Element, "col") >= width;
  const isShown = ({ parts: [row] }: Line, at: number) => at > 0 || row.getBoundingClientRect().height >= 2;
  const lines = body.filter((line, at) => {
    const mark = line.parts.map(markOf).join("");
    if (!mark) return line.cells.some((cell) => cell.querySelector("img"));
    if (isNote(line) && stepNamed(mark)) return false;
    return isShown(line, at) && !headings.includes(mark) && !isPlaceholder(mark) && !isSum(line.cells);
  });
  const isGrouped = lines[0] && isBanner(lines[0]) && !lines[0].parts[0].querySelector("a, button, input");
  let group = "";
  return withNotes(lines, isBanner).filter((line) => {
    if (isGrouped && isBanner(line)) group = wordsShown(line.parts[0]);
    if (group) line.group = group;
    return !isBanner(line);
  });
}

export function headingOf(cell: Element): string {
  const pieces = piecesOf(cell).filter(({ el }) => !el.matches("input, select, [role=checkbox]"));
  const words = tidy(cellFrom(pieces.filter(({ mute }) => !mute)).text.replace(/[▲▼△▽▴▾↑↓⇅↕]/g, ""));
  if (words || cell.querySelector("input, [role=checkbox]")) return words;
  return labelOf(cell) || cellFrom(pieces).text;
}

function headingsOf(head: Line[]): string[] {
  const place = columnLayout();
  const levels = head.map(({ cells }) => place(cells));
  return Array.from({ length: Math.max(0, ...levels.map(({ length }) => length)) }, (_, column) => {
    const names = levels.map((slots) => (slots[column] ? headingOf(slots[column]) : ""));
    return [...new Set(names.filter(Boolean))].join(" ");
  });
}

/** A cell that spans rows counts in each. One that spans columns counts once, or a sum would take it twice. */
const cellsAt = (slots: Slots) => slots.map((cell, at) => (cell && cell !== slots[at - 1] ? cellOf(cell) : GAP));

function sheetOf(headings: string[], lines: Line[], isGrouped: boolean): Sheet {
  const place = columnLayout();
  const rows = lines.map(({ cells, below = [] }) => {
    const slots = place(cells);
    for (const line of below) place(line.cells);
    return cellsAt(slots);
  });
  const width = rows.reduce((widest, { length }) => Math.max(widest, length), headings.length);
  // With no heading, boxes to tick are for choosing rows, and icons are buttons.
  const tells = (cell: Cell | undefined) => !isGap(cell) && (cell?.picture || !/^(Yes|No|)$/.test(cell?.text ?? ""));
  const kept = [...Array(width).keys()].filter((at) => headings[at] || rows.some((row) => tells(row[at])));
  const columns = kept.map((at) => ({ name: headings[at] || `Column ${at + 1}` }));
  const group = (at: number) => (isGrouped ? [{ text: lines[at]?.group ?? "" }] : []);
  return {
    columns: namedApart(isGrouped ? [...columns, { name: "Group" }] : columns),
    rows: rows.map((row, at) => [...kept.map((column) => row[column] ?? GAP), ...group(at)]),
  };
}

/** What the records' further rows hold: a cell under each of `headings`, or else one note. */
function sheetBelow(headings: string[] | undefined, lines: Line[]): Sheet {
  const cells = lines.map(({ below = [] }) => below.flatMap((line) => line.cells));
  if (!headings) return { columns: [{ name: "Details" }], rows: cells.map((it) => [cellFrom(it.flatMap(piecesOf))]) };
  const columns = headings.map((name, at) => ({ name: name || "Details", part: `below ${at}` }));
  return { columns, rows: cells.map((it) => it.map(cellOf)) };
}

const isMonth = (lines: Line[]) =>
  lines.length >= 4 &&
  lines.length <= 6 &&
  lines.every(({ cells }) => cells.length === 7 && cells.every((cell) => /^(\d\d?(\D|$)|$)/.test(markOf(cell))));

export function tableOf(frame: Frame, cellsOf = cellsIn): List | undefined {
  const { roots, head } = frame;
  const width = widthOf([...head, ...frame.body.slice(0, 10)]);
  const pairs = inPairs(frame);
  const lines = recordsOf({ ...frame, body: pairs ?? frame.body }, width);
  const headings = headingsOf(pairs ? head.slice(0, 1) : head);
  const isTall = lines.some(({ below }) => below);
  // A line across the table is left to be searched for a pager.
  const further = lines.flatMap(({ below = [] }) => below).filter(({ cells }) => cells.length > 1);
  if (isMonth(lines) || (!headings.some(hasWords) && lines.length < 2)) return undefined;
  const numbers = lines.map(({ parts }) => numberOf(parts[0]) ?? 0);
  const count = Number(roots.map((root) => attribute(root, "aria-rowcount")).find(Boolean));
  const stated = count - Math.max(0, ...head.map(({ parts }) => numberOf(parts[0]) ?? 0));
  const isGrouped = lines.some(({ group }) => group);
  const rows = lines.map(({ parts }) => parts[0]);
  const lineOf = (row: Element): Line => ({ parts: [row], cells: cellsOf(row), group: lines.at(-1)?.group ?? "" });
  const isWide = Number(attribute(roots[0], "aria-colcount")) > 0;
  return {
    kind: `table ${isWide ? attribute(roots[0], "aria-colcount") : headingsOf(head).join("|") || width}`,
    roots,
    rows,
    head: head.flatMap(({ cells }) => cells),
    members: new Set([...head, ...lines, ...further].flatMap(({ parts }) => parts)),
    width,
    numbers: numbers.length > 0 && numbers.every(Boolean) ? numbers : undefined,
    stated: count > 0 && stated >= lines.length ? stated : undefined,
    title: "",
    aside: false,
    read: (from) => {
      const since = rows.slice(from).map((row, at) => lines[from + at] ?? lineOf(row));
      const sheet = sheetOf(headings, since, isGrouped);
      return isTall ? beside(sheet, sheetBelow(pairs && head[1]?.cells.map(headingOf), since)) : sheet;
    },
    admits: (el) => {
      const line = lineOf(el);
      return !isTall && line.cells.length === width && recordsOf({ ...frame, body: [line] }, width).length > 0;
    },
  };
}

/** A table of headings alone, with the table that holds their rows. */
export function underHeadings(above: Frame, below: Frame): Frame | undefined {
  const [ours, theirs] = [widthOf(above.head), widthOf(below.body)];
  const isNear = nearby(above.roots[0], 4, (outer) => holds(outer, below.roots[0]));
  if (above.body.length > 0 || !isNear || ours < theirs || (theirs > 0 && ours > theirs + 1)) return undefined;
  const [own] = below.head;
  const isCopy = !own || markOf(own.parts[0]) === markOf(above.head[0]?.parts[0] ?? own.parts[0]);
  if (!isCopy && own.parts[0].getBoundingClientRect().height >= 4) return undefined;
  return { roots: [...below.roots, ...above.roots], head: above.head, body: below.body };
}

/** Two tables whose rows are level and touch are one, with pinned columns. */
export function pinnedTogether(a: List, b: List): List | undefined {
  const edgesOf = ({ rows }: List) => [rows[0], rows.at(-1)].map((row) => row?.getBoundingClientRect());
  const [[ours, ourLast], [theirs, theirLast]] = [edgesOf(a), edgesOf(b)];
  if (!ours || !theirs || a.rows.length !== b.rows.length || a.head.length * b.head.length === 0) return undefined;
  const isLevel = Math.abs(ours.y - theirs.y) < 3 && Math.abs((ourLast?.y ?? 0) - (theirLast?.y ?? 0)) < 3;
  const apart = Math.max(ours.left, theirs.left) - Math.min(ours.right, theirs.right);
  if (!isLevel || apart > 6 || (apart > -6 && a.kind === b.kind)) return undefined;
  const [left, right] = theirs.x < ours.x - 1 || (theirs.x < ours.x + 1 && b.width < a.width) ? [b, a] : [a, b];
  return {
    ...a,
    roots: [...a.roots, ...b.roots],
    head: [...a.head, ...b.head],
    members: a.members.union(b.members),
    width: a.width + b.width,
    read: (from) => beside(left.read(from), right.read(from)),
    admits: () => false,
  };
}
