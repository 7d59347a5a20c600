// Reads the months and dates that a text names.

import { fold, monthNames, usualLocales, westernDigits } from "./language";

export interface Month {
  year: number;
  /** 1 to 12. */
  month: number;
}

interface Mention {
  month: number;
  from: number;
  to: number;
}

export function isoDate(year: number, month: number, day: number): string {
  return new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10);
}

export const lengthOf = ({ year, month }: Month) => new Date(Date.UTC(year, month, 0)).getUTCDate();

/** Whether two characters belong to one word or number. Chinese and Thai put no space between words. */
function runTogether(a = "", b = ""): boolean {
  return /^(\d\d|[\p{L}\p{M}]{2})$/u.test(a + b) && !/[\p{sc=Han}\p{sc=Thai}\p{sc=Hangul}]/u.test(a + b);
}

function namedMonths(text: string, locales: string[]): Mention[] {
  const found: Mention[] = [];
  for (const { name, month } of locales.flatMap(monthNames)) {
    for (let from = text.indexOf(name); from >= 0; from = text.indexOf(name, from + 1)) {
      const to = from + name.length;
      if (!runTogether(text[from - 1], text[from]) && !runTogether(text[to - 1], text[to]))
        found.push({ month, from, to });
    }
  }
  // 十一月 holds 一月.
  const holds = (a: Mention, b: Mention) => a.from <= b.from && a.to >= b.to && a.to - a.from > b.to - b.from;
  return found.filter((inner) => !found.some((outer) => holds(outer, inner))).sort((a, b) => a.from - b.from);
}

const NUMBERED_MONTHS = [
  /(?<!\d)(\d{1,2}) ?[月월]/g,
  /(?<![\d\p{Sc}])\d{4} ?[-/年 ] ?(\d{1,2})(?![\d:])/gu,
  /(?<![\d\p{L}] ?)(\d{1,2}) ?[-/ ] ?\d{4}(?!\d)/gu,
];

function numberedMonths(text: string): number[] {
  const found = NUMBERED_MONTHS.map((form) => [...text.matchAll(form)].map((match) => Number(match[1])));
  return found.find((months) => months.length > 0 && months.every((month) => month >= 1 && month <= 12)) ?? [];
}

export function yearsIn(text: string): number[] {
  const years = westernDigits(text).match(/(?<![\d\p{Sc}])(19|20|21|24|25)\d\d(?!\d)/gu) ?? [];
  // Thai calendars count from 543 BC.
  return years.map(Number).map((year) => (year >= 2400 ? year - 543 : year));
}

/** The years that a month with none written may be in, the next to come first. */
function likelyYears(month: number): number[] {
  const today = new Date();
  const next = today.getFullYear() + (month > today.getMonth() ? 0 : 1);
  return [next, next - 1, next + 1];
}

/** The months that a text may name. One heading can serve two panels, as "Dec – Jan 2027" does. */
export function monthsIn(written: string, locales: string[]): Month[] {
  const text = fold(written);
  const named = namedMonths(text, locales).map(({ month }) => month);
  const months = [...new Set(named.length > 0 ? named : numberedMonths(text))];
  const years = yearsIn(text);
  const spansNewYear = months.includes(12) && months.includes(1);
  return months.flatMap((month, at) => {
    const year = years[at] ?? years.at(-1);
    if (!year) return likelyYears(month).map((likely) => ({ year: likely, month }));
    const candidates = spansNewYear && years.length === 1 ? [year, month > 6 ? year - 1 : year + 1] : [year];
    return candidates.map((candidate) => ({ year: candidate, month }));
  });
}

/** A full date whose day of the month is already known, from a label such as "Friday, 15 January 2027". */
export function dateIn(written: string, day: number): string | undefined {
  const text = westernDigits(written);
  const [year] = yearsIn(text);
  const digits = /(?<!\d)((?:19|20)\d\d)(?:[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})|(\d\d)(\d\d))(?!\d)/.exec(text);
  if (digits) {
    const [month, named] = [Number(digits[2] ?? digits[4]), Number(digits[3] ?? digits[5])];
    return named === day && month >= 1 && month <= 12 ? isoDate(Number(digits[1]), month, day) : undefined;
  }
  const dayPattern = new RegExp(`(?<!\\d)0?${day}(?!\\d)`);
  if (!year || !dayPattern.test(text) || !/\p{L}/u.test(text)) return undefined;
  const [only, ...others] = monthsIn(text.replace(dayPattern, " "), usualLocales());
  return only && others.length === 0 ? isoDate(only.year, only.month, day) : undefined;
}
