// Works out which month a grid shows, from its cells' attributes or from the heading above it.

import { bottom, center, onOneLine, type Rect, right } from "../geometry";
import { type Box, boxesUnder, cellsOf, enclosing, wordsIn } from "../see/tree";
import { rawValue } from "../see/values";
import { dateIn, isoDate, type Month, monthsIn, weekStartOf } from "./language";
import type { Layout } from "./layout";

export interface Identified {
  year: number;
  month: number;
  /** The evidence, for review. */
  signals: string[];
}

/** How far above its grid a month's heading may be. */
export const HEADING_HEIGHT = 150;

/** A date that the cell, or something in it, carries in any attribute. */
export function dateAttribute(box: Box, day: number): string | undefined {
  for (const { el } of [box, ...boxesUnder(box, () => true)]) {
    for (const { name, value } of el.attributes) {
      const date =
        /^(data-|aria-label|title|datetime|value|id$)/.test(name) && value.length < 120 && dateIn(value, day);
      if (date) return date;
    }
  }
  return undefined;
}

export function identify(layout: Layout): Identified | undefined {
  const middle = layout.slots.find(({ day, number }) => day >= 13 && day === number);
  if (!middle) return undefined;
  const [year, month] = dateAttribute(middle.box, middle.day)?.split("-").map(Number) ?? [];
  const signals = ["days in seven columns"];
  if (year && month) return { year, month, signals: [...signals, "day's date in an attribute"] };

  const weekStart = layout.header.length === 7 ? weekStartOf(layout.header.map(({ label }) => label)) : undefined;
  const headings = headingsOf(layout.rect, middle.box);
  for (const anyLanguage of [false, true]) {
    for (const heading of headings) {
      const found = monthsIn(heading, anyLanguage)
        .flatMap(withYears)
        .find((month) => fits(layout, month, weekStart));
      if (found) return { ...found, signals: [...signals, "day under a month heading"] };
    }
  }
  return undefined;
}

function withYears({ year, month }: Month): { year: number; month: number }[] {
  const now = new Date().getFullYear();
  const years = year ? [year] : month > new Date().getMonth() ? [now, now + 1, now - 1] : [now + 1, now, now + 2];
  return years.map((candidate) => ({ year: candidate, month }));
}

/** A seat map has no reason to start on the right weekday and stop after the right number of days. */
function fits({ slots, firstColumn }: Layout, { year, month }: { year: number; month: number }, weekStart?: number) {
  const start = (new Date(Date.UTC(year, month - 1, 1)).getUTCDay() - firstColumn + 7) % 7;
  if (weekStart === undefined ? ![0, 1, 6].includes(start) : start !== weekStart) return false;
  const length = Number(isoDate(year, month + 1, 0).slice(8));
  const runsOver = slots.some(({ day, label }) => day > length && Number.parseInt(label, 10) === day);
  return !runsOver && !slots.some(({ day, number }) => day > 20 && day <= length && number === 1);
}

/** Texts that may name the month, the likeliest first: single lines, then lines joined for a year that stands apart. */
function headingsOf(grid: Rect, cell: Box): string[] {
  const top = enclosing(cell, (box) => box.rect.y <= grid.y - HEADING_HEIGHT || !box.parent) ?? cell;
  const picker = enclosing(cell, (box) => box === top || (box.floating && !box.parent?.floating)) ?? top;
  const fields = boxesUnder(picker, ({ tag, ghost }) => (tag === "select" || tag === "input") && !ghost);
  const pieces = [...cellsOf(wordsIn(picker)), ...fields.map(({ el, rect }) => ({ text: rawValue(el), rect }))].filter(
    ({ rect, text }) => text.length < 60 && center(rect).y < grid.y && bottom(rect) > grid.y - HEADING_HEIGHT,
  );
  const overhead = pieces.filter(({ rect }) => right(rect) > grid.x && rect.x < right(grid));
  return [overhead, pieces].flatMap((group) => {
    const lines: (typeof pieces)[] = [];
    for (const piece of group.toSorted((a, b) => b.rect.y - a.rect.y)) {
      const line = lines.find(([first]) => first && onOneLine(first.rect, piece.rect));
      if (line) line.push(piece);
      else lines.push([piece]);
    }
    const texts = lines.map((line) =>
      line
        .toSorted((a, b) => a.rect.x - b.rect.x)
        .map(({ text }) => text)
        .join(" "),
    );
    const year = texts.find((text) => /^\D*\d{4}\D*$/.test(text))?.replace(/\D/g, "");
    const dated = texts.filter((text) => /\p{Nd}{4}/u.test(text));
    return [...dated, ...(year ? texts.map((text) => `${text} / ${year}`) : []), ...texts];
  });
}
