// Recognises a month by its geometry alone: numbers that count up through seven columns.

import { center, type Rect, union } from "../geometry";
import { type Box, boxesIn, cellsOf, isBox, wordsIn } from "../see/tree";
import { westernDigits } from "./language";

export interface Slot {
  box: Box;
  label: string;
  /** The day number written in it. A holiday's name may stand there instead. */
  number: number | undefined;
  /** Counted from the 1st of the month, so the last day of the month before is 0. */
  day: number;
  row: number;
}

export interface Layout {
  slots: Slot[];
  rect: Rect;
  /** The column, 0 to 6, of the 1st. */
  firstColumn: number;
  /** The row of weekday names, if there is one. */
  header: Slot[];
}

const LEAST_DAYS = 14;

export function dayNumber(text: string): number | undefined {
  if (text.length > 24 || !/\p{Nd}/u.test(text)) return undefined;
  const day = Number(/^\s*(\d{1,2})(?![\d:%,]|\.\d|[A-Z]\b|\s?[月월])/.exec(westernDigits(text))?.[1]);
  return day >= 1 && day <= 31 ? day : undefined;
}

export function findLayouts(root: Box): Layout[] {
  const layouts: Layout[] = [];

  /** Returns where the day numbers under `box` are, leaving out those that a month has claimed. */
  function search(box: Box): Rect[] {
    if (box.size === 0) return [];
    const numbers = box.children.flatMap((child) =>
      isBox(child) ? search(child) : dayNumber(child.text) ? [child.rect] : [],
    );
    if (numbers.length < LEAST_DAYS) return numbers;
    layouts.push(...monthsAmong(cellsUnder(box, union(numbers).width / 3.5)));
    return [];
  }

  search(root);
  return layouts;
}

function cellsUnder(box: Box, widest: number): Box[] {
  return boxesIn(box).flatMap((child) => {
    const isCell = child.rect.width > 0 && child.rect.width <= widest;
    return isCell ? (child.size > 0 ? [child] : []) : cellsUnder(child, widest);
  });
}

/** The distinct positions among `values`, taking those within `slack` of each other as one. */
function tracks(values: number[], slack: number): number[] {
  return values
    .toSorted((a, b) => a - b)
    .filter((value, at, sorted) => at === 0 || value - (sorted[at - 1] ?? 0) > slack);
}

function monthsAmong(cells: Box[]): Layout[] {
  const labelled = cells.map((box) => {
    const texts = cellsOf(wordsIn(box)).map(({ text }) => text);
    const label = texts.find((text) => dayNumber(text)) ?? texts[0] ?? "";
    return { box, label, number: dayNumber(label) };
  });
  const numbered = labelled.filter(({ number }) => number).map(({ box }) => box);
  const sample = numbered[numbered.length >> 1];
  if (!sample) return [];
  const slack = Math.max(10, sample.rect.width / 3);
  const columns = tracks(
    numbered.map(({ rect }) => center(rect).x),
    slack,
  );
  if (sample.style.direction === "rtl") columns.reverse();
  // An eighth column numbers the weeks.
  if (columns.length === 8) columns.shift();
  if (columns.length !== 7) return [];
  const rows = tracks(
    cells.map(({ rect }) => center(rect).y),
    Math.max(6, sample.rect.height / 2),
  );

  const placed = labelled.flatMap((cell) => {
    const { x, y } = center(cell.box.rect);
    const column = columns.findIndex((at) => Math.abs(at - x) <= slack * 1.5);
    const row = rows.findLastIndex((at) => at <= y);
    return column < 0 ? [] : [{ ...cell, row, position: row * 7 + column }];
  });
  // Within one month, position minus number is the same for every day.
  const runs = Map.groupBy(
    placed.filter(({ number }) => number),
    ({ position, number = 0 }) => position - number,
  );
  return [...runs].flatMap(([offset, run]) => {
    if (run.length < LEAST_DAYS) return [];
    const firstRow = Math.floor((offset + 1) / 7);
    const all = placed.map((cell) => ({ ...cell, day: cell.position - offset }));
    const weeks = Map.groupBy(all, ({ row }) => row);
    const isWeek = (row: number) => weeks.get(row)?.some(({ number, day }) => number || (day >= 1 && day <= 31));
    const slots = all.filter(({ row }) => row >= firstRow - 1 && row <= firstRow + 5 && isWeek(row));
    const header = [firstRow - 1, firstRow - 2]
      .map((row) => weeks.get(row) ?? [])
      .find((week) => week.length === 7 && !isWeek(week[0]?.row ?? 0));
    const rect = union(slots.filter(({ day }) => day >= 1 && day <= 31).map(({ box }) => box.rect));
    return [{ slots, rect, firstColumn: (((offset + 1) % 7) + 7) % 7, header: header ?? [] }];
  });
}
