// Recognises a month by its geometry alone: numbers that count up through seven columns.

import { center, type Rect, union } from "../geometry";
import { type Box, boxesIn, cellsOf, isBox, wordsIn } from "../see/tree";
import { westernDigits } from "./language";
import { pitchOf, type Weekdays, weekdayRows, weekdaysOver } from "./weekdays";

interface Cell {
  box: Box;
  label: string;
  /** The day number written in it. A holiday's name may stand there instead. */
  number: number | undefined;
}

export interface Slot extends Cell {
  /** Counted from the 1st of the month, so the last day of the month before is 0. */
  day: number;
}

export interface Layout {
  slots: Slot[];
  /** Around the month's own days, and as wide as a week. */
  rect: Rect;
  /** The column, 0 to 6, of the 1st. */
  firstColumn: number;
  weekdays: Weekdays | undefined;
}

/** With fewer days than this, only a row of weekday names shows that they are a month. */
const LEAST_DAYS = 14;
/** More numbers than this that made no month are a table of something else. */
const MOST_STRAYS = 120;
const MOST_COLUMNS = 26;
const LARGEST_REMNANT = 600;

export function dayNumber(text: string): number | undefined {
  if (text.length > 24 || !/^\s*\p{Nd}/u.test(text)) return undefined;
  const day = Number(/^\s*(\d{1,2})(?![\d:%,]|\.\d|[A-Z]\b|\s?[月월])/.exec(westernDigits(text))?.[1]);
  return day >= 1 && day <= 31 ? day : undefined;
}

export function findLayouts(root: Box): Layout[] {
  const layouts: Layout[] = [];
  /** The day numbers met so far that no month has claimed. Those of the box being searched come last. */
  const strays: { number: number; rect: Rect }[] = [];

  function search(box: Box): void {
    const first = strays.length;
    for (const child of box.children) {
      if (isBox(child)) {
        if (child.size > 0) search(child);
        continue;
      }
      const number = dayNumber(child.text);
      if (number) strays.push({ number, rect: child.rect });
    }
    if (strays.length === first || box.children.length < 2) return;
    const found = monthsUnder(box, strays.slice(first));
    layouts.push(...found);
    if (found.length > 0 || strays.length - first > MOST_STRAYS) strays.length = first;
  }

  search(root);
  return layouts;
}

function monthsUnder(box: Box, numbers: { number: number; rect: Rect }[]): Layout[] {
  const distinct = new Set(numbers.map(({ number }) => number));
  if (distinct.size >= LEAST_DAYS) {
    const rects = numbers.map(({ rect }) => rect);
    const isWide = tracks(rects.map(middleOf), 10).length >= 7;
    return isWide ? wholeMonths(box, cellsUnder(box, union(rects).width / 3.5)) : [];
  }
  // What is left of a month whose past days are blank or gone.
  if (box.size > LARGEST_REMNANT || Math.max(...distinct) < 28) return [];
  return weekdayRows(box).flatMap((weekdays) => {
    const under = weekdays.words[0]?.rect.y ?? 0;
    const cells = cellsUnder(box, pitchOf(weekdays.columns) * 1.5).filter(({ box }) => box.rect.y > under);
    const months = monthsAlong(weekdays.columns, cells, 1).filter(({ slots }) => slots.some(isLateDay));
    return months.slice(0, 1).map((month) => ({ ...month, weekdays }));
  });
}

const middleOf = (rect: Rect) => center(rect).x;
const isLateDay = ({ day, number }: Slot) => day >= 28 && day === number;
const daysIn = ({ slots }: Layout) => slots.filter(({ day, number }) => day === number).length;

function cellsUnder(outer: Box, widest: number): Cell[] {
  return boxesIn(outer).flatMap((box) => {
    if (box.size === 0) return [];
    if (box.rect.width === 0 || box.rect.width > widest) return cellsUnder(box, widest);
    const texts = cellsOf(wordsIn(box)).map(({ text }) => text);
    const numbered = texts.filter((text) => dayNumber(text));
    const isColumn = numbered.length >= 4 && numbered.every((text) => text.length <= 2);
    const label = numbered[0] ?? texts[0] ?? "";
    return isColumn ? cellsUnder(box, widest) : [{ box, label, number: dayNumber(label) }];
  });
}

/** The distinct positions among `values`, taking those within `slack` of each other as one. */
function tracks(values: number[], slack: number): number[] {
  return values
    .toSorted((a, b) => a - b)
    .filter((value, at, sorted) => at === 0 || value - (sorted[at - 1] ?? 0) > slack);
}

/** There may be more than seven columns: week numbers on either side, or months side by side. */
function wholeMonths(grid: Box, all: Cell[]): Layout[] {
  const numbered = all.filter(({ number }) => number);
  const sample = numbered[numbered.length >> 1]?.box;
  if (!sample) return [];
  // A watermark or a badge lies over the days, and is none of them.
  const isLaidOver = ({ style }: Box) => style.position === "absolute";
  const cells = all.filter(({ box }) => isLaidOver(box) === isLaidOver(sample));
  const middles = cells.filter(({ number }) => number).map(({ box }) => middleOf(box.rect));
  const columns = tracks(middles, Math.max(10, sample.rect.width / 3));
  if (columns.length > MOST_COLUMNS) return [];
  const weeks = columns.slice(6).map((_, at) => columns.slice(at, at + 7));
  const readings = [...weeks, ...weeks.map((week) => week.toReversed())].map((week) => {
    const months = monthsAlong(week, cells, LEAST_DAYS);
    return { week, months, days: months.reduce((sum, month) => sum + daysIn(month), 0) };
  });
  const taken = new Set<number>();
  return readings
    .sort((a, b) => b.days - a.days)
    .flatMap(({ week, months, days }) => {
      if (days === 0 || week.some((x) => taken.has(x))) return [];
      for (const x of week) taken.add(x);
      const weekdays = weekdaysOver(week, grid);
      return months.map((month) => ({ ...month, weekdays }));
    });
}

function monthsAlong(columns: number[], cells: Cell[], leastDays: number): Layout[] {
  const pitch = pitchOf(columns);
  const columnOf = ({ box }: Cell) => columns.findIndex((x) => Math.abs(x - middleOf(box.rect)) < pitch / 2);
  const inColumns = cells.filter((cell) => columnOf(cell) >= 0);
  const height = inColumns[inColumns.length >> 1]?.box.rect.height ?? 0;
  const middles = inColumns.map(({ box }) => center(box.rect).y);
  const rows = tracks(middles, Math.max(6, height / 2));
  const placed = inColumns.map((cell) => {
    const row = rows.findLastIndex((y) => y <= center(cell.box.rect).y);
    return { ...cell, row, position: row * 7 + columnOf(cell) };
  });
  // Within one month, position minus number is the same for every day.
  const numbered = placed.filter(({ number }) => number);
  const runs = Map.groupBy(numbered, ({ position, number = 0 }) => position - number);
  return [...runs].flatMap(([offset, run]) => {
    if (run.length < leastDays) return [];
    const firstRow = Math.floor((offset + 1) / 7);
    const near = placed.filter(({ row }) => row >= firstRow - 1 && row <= firstRow + 5);
    const weeks = Map.groupBy(
      near.map((cell) => ({ ...cell, day: cell.position - offset })),
      ({ row }) => row,
    );
    const slots = [...weeks.values()].filter(isWeek).flat();
    const own = union(slots.filter(({ day }) => day >= 1 && day <= 31).map(({ box }) => box.rect));
    const rect = { ...own, x: Math.min(...columns) - pitch / 2, width: pitch * 7 };
    return [{ slots, rect, firstColumn: (((offset + 1) % 7) + 7) % 7, weekdays: undefined }];
  });
}

/** A row with no number is a week only if holidays fill the month's first or last few days. */
function isWeek(row: Slot[]): boolean {
  const isEnd = ({ day }: Slot) => (day >= 1 && day <= 7) || (day >= 28 && day <= 31);
  return row.some(({ number }) => number) || row.every(isEnd);
}
