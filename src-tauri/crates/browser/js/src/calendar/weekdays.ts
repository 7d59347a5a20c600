// Finds the row of weekday names, which says what each column means.

import { center, onOneLine, type Rect } from "../geometry";
import { type Box, type Words, wordsIn } from "../see/tree";
import { weekStartOf } from "./language";

export interface Weekdays {
  words: Words[];
  /** The middle of each column, in the week's order. */
  columns: number[];
  /** The first column's weekday. 0 is Sunday. */
  start: number;
}

/** More text than this is a page, not a picker. */
export const LARGEST_PICKER = 6000;

/** Every run of seven short, evenly spaced labels that are the days of a week. */
export function weekdayRows(box: Box): Weekdays[] {
  const labels = wordsIn(box).filter(({ text }) => text.length <= 14 && /^\s*\p{L}/u.test(text));
  const rows: Weekdays[] = [];
  for (let at = 0; at + 7 <= labels.length; at += 1) {
    const words = labels.slice(at, at + 7);
    const start = isEvenRow(words.map(({ rect }) => rect)) ? weekStartOf(words.map(({ text }) => text)) : undefined;
    if (start === undefined) continue;
    rows.push({ words, start, columns: words.map(({ rect }) => center(rect).x) });
    at += 6;
  }
  return rows;
}

export const pitchOf = (columns: number[]) => Math.abs((columns[6] ?? 0) - (columns[0] ?? 0)) / 6;

function isEvenRow(rects: Rect[]): boolean {
  const columns = rects.map((rect) => center(rect).x);
  const pitch = pitchOf(columns);
  return rects.slice(1).every((rect, at) => {
    const step = Math.abs(center(rect).x - (columns[at] ?? 0));
    return onOneLine(rect, rects[at] ?? rect) && Math.abs(step - pitch) < pitch / 3;
  });
}

/** The nearest row over these columns. A scrolling list has one for all its months. */
export function weekdaysOver(columns: number[], grid: Box): Weekdays | undefined {
  const linesUp = (row: Weekdays) =>
    row.columns.every((x, at) => Math.abs(x - (columns[at] ?? 0)) < pitchOf(columns) / 2);
  for (let box: Box | null = grid; box && box.size < LARGEST_PICKER; box = box.parent) {
    const row = box.size === box.parent?.size ? undefined : weekdayRows(box).find(linesUp);
    if (row) return row;
  }
  return undefined;
}
