import { createStore, type StoreApi } from "zustand";

/** A cell by its place among the rows as they are shown. */
export interface Place {
  row: number;
  column: number;
}

export interface Range {
  anchor: Place;
  focus: Place;
}

export interface Sorting {
  column: number;
  descending: boolean;
}

interface View {
  filter: string;
  sorting: Sorting | null;
  /** Every row's number, as `sorting` has them. */
  order: number[];
  range: Range | null;
}

/** Rows of text, and how the person is looking at them. That outlives the grid, which a visit to a source unmounts. */
export interface Sheet {
  headings: string[];
  rows: string[][];
  view: StoreApi<View>;
  scrollTop: number;
}

export function newSheet(headings: string[], rows: string[][]): Sheet {
  const view = createStore<View>(() => ({ filter: "", sorting: null, order: [...rows.keys()], range: null }));
  return { headings, rows, view, scrollTop: 0 };
}

/** Ascending, descending, and then the order that the rows came in. */
export function nextSorting(sorting: Sorting | null, column: number): Sorting | null {
  if (sorting?.column !== column) return { column, descending: false };
  return sorting.descending ? null : { column, descending: true };
}

/** In either direction, cells that have a rank by value come first, then words, then gaps. */
export function orderOf(cells: string[], ranks: (number | null)[], descending: boolean, language: string): number[] {
  const { compare } = new Intl.Collator(language, { numeric: true });
  const tiers = cells.map((cell, row) => (typeof ranks[row] === "number" ? 0 : cell.trim() ? 1 : 2));
  const within = (a: number, b: number) =>
    tiers[a] === 0 ? (ranks[a] ?? 0) - (ranks[b] ?? 0) : compare(cells[a] ?? "", cells[b] ?? "");
  return [...cells.keys()].sort((a, b) => (tiers[a] ?? 0) - (tiers[b] ?? 0) || within(a, b) * (descending ? -1 : 1));
}

const folded = (text: string) => text.normalize("NFKC").toLowerCase();
const foldedRows = new WeakMap<string[][], string[]>();

/** Those of `order` that hold every word of the filter. */
export function matching(rows: string[][], order: number[], filter: string): number[] {
  const words = folded(filter).match(/\S+/g);
  if (!words) return order;
  const lines = foldedRows.get(rows) ?? rows.map((cells) => folded(cells.join("\n")));
  foldedRows.set(rows, lines);
  return order.filter((row) => words.every((word) => lines[row]?.includes(word)));
}

export function boundsOf({ anchor, focus }: Range) {
  return {
    top: Math.min(anchor.row, focus.row),
    bottom: Math.max(anchor.row, focus.row),
    left: Math.min(anchor.column, focus.column),
    right: Math.max(anchor.column, focus.column),
  };
}

const FORMULA = /^\s*[=+\-@]./s;
const SIGNED_AMOUNT = /^[+-]\p{Sc}?\d[\d.,]*\s?[\p{Sc}%]?$/u;

/** As a spreadsheet reads cells from the clipboard. An apostrophe keeps a page's text from becoming a formula. */
export function asCells(rows: string[][]): string {
  const cell = (text: string) => {
    const inert = FORMULA.test(text) && !SIGNED_AMOUNT.test(text) ? `'${text}` : text;
    return /[\t\r\n"]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  };
  return rows.map((cells) => cells.map(cell).join("\t")).join("\n");
}

/** About how many ems a text takes, since rows that are not drawn cannot be measured. */
function emsOf(text: string): number {
  const count = (characters: RegExp) => text.match(characters)?.length ?? 0;
  return text.length * 0.57 + count(/[\p{Lu}\p{Sc}\d%@mw-]/gu) * 0.13 + count(/[\u2e80-\uffef]/g) * 0.45;
}

/** In pixels: enough for the heading with its arrow, and for the longest cell up to a limit. */
export function widthOf(heading: string, cells: string[]): number {
  const longest = cells.reduce((most, cell) => Math.max(most, cell.length), 0);
  const widest = cells.filter((cell) => cell.length * 2 >= longest).slice(0, 200);
  const ems = [...widest, cells.find((cell) => cell.length === longest) ?? ""].map(emsOf);
  return Math.ceil(26 + 13 * Math.min(19, Math.max(3, emsOf(heading) + 1, ...ems)));
}
