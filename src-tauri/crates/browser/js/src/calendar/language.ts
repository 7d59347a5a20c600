// The names of months and weekdays in any language that Intl knows.

import { remembered } from "../shared";

/** Every script's digits are ten code points in a row, so a digit's value is its distance from zero. */
export function westernDigits(text: string): string {
  return text.normalize("NFKC").replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    const code = digit.codePointAt(0) ?? 0;
    let zero = code;
    while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero -= 1;
    return String((code - zero) % 10);
  });
}

/** Accents go too, because capitals lose them in Greek and French, and change them in Turkish. */
export function fold(text: string): string {
  const plain = westernDigits(text).toLowerCase().normalize("NFD");
  const bare = plain.replace(/[\u0300-\u036f]/g, "").replaceAll("ı", "i");
  return bare
    .normalize("NFC")
    .replace(/[.\s]+/g, " ")
    .trim();
}

const supported = remembered((tag) => {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(tag);
  } catch {
    return []; // Pages write all sorts of things in `lang`.
  }
});

export function usualLocales(): string[] {
  return [...new Set([document.documentElement.lang, ...navigator.languages, "en", "zh", "ja"])].flatMap(supported);
}

const COMMON = "de fr es pt ru it ko tr vi pl nl id th ar hi uk sv cs el he zh-TW".split(" ");

/** The likeliest first. Loading a language takes milliseconds, so callers stop at the first that fits. */
export function* everyLocale(): Generator<string> {
  yield* usualLocales();
  yield* COMMON;
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  for (const first of letters) yield* letters.flatMap((second) => supported(first + second));
  yield* ["fil", "kok", "sr-Latn", "ar-SY", "ar-DZ", "ar-MA", "de-AT"].flatMap(supported);
}

export const monthNames = remembered((locale) => {
  // With a day beside it a month takes another case in many languages.
  const styles = [
    { month: "long", year: "numeric" },
    { month: "long" },
    { month: "short" },
    { month: "long", day: "numeric" },
  ] as const;
  const names = styles.flatMap((style) => {
    const format = new Intl.DateTimeFormat(locale, { ...style, calendar: "gregory", timeZone: "UTC" });
    return Array.from({ length: 12 }, (_, index) => {
      const part = format.formatToParts(Date.UTC(2001, index, 15)).find(({ type }) => type === "month");
      return { name: fold(part?.value ?? ""), month: index + 1 };
    });
  });
  return names.filter(({ name }) => /\p{L}/u.test(name));
});

/** Each weekday's spellings, from Sunday on. */
const weekdayNames = remembered((locale) => {
  const widths = ["long", "short", "narrow"] as const;
  const formats = widths.map((weekday) => new Intl.DateTimeFormat(locale, { weekday, timeZone: "UTC" }));
  return Array.from({ length: 7 }, (_, day) => formats.map((it) => fold(it.format(Date.UTC(2023, 0, 1 + day)))));
});

const weekStartOfRow = remembered((row) => {
  const labels = row.split("\n").map(fold);
  for (const locale of [...usualLocales(), ...COMMON]) {
    const names = weekdayNames(locale);
    const startsOn = (first: number) =>
      labels.every((label, at) => label && names[(first + at) % 7]?.some((name) => name.startsWith(label)));
    const start = [0, 1, 6, 5].find(startsOn);
    if (start !== undefined) return start;
  }
  return undefined;
});

/** If seven labels are the days of a week, the first one's weekday (0 is Sunday). */
export const weekStartOf = (labels: string[]) => weekStartOfRow(labels.join("\n"));
