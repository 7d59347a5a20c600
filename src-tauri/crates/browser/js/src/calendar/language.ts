// Reads months and dates in any language that Intl knows.

export interface Month {
  /** Undefined where the text names no year. */
  year: number | undefined;
  /** 1 to 12. */
  month: number;
}

/** Every script's digits are ten code points in a row, so a digit's value is its distance from zero. */
export function westernDigits(text: string): string {
  return text.normalize("NFKC").replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    const code = digit.codePointAt(0) ?? 0;
    let zero = code;
    while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero -= 1;
    return String((code - zero) % 10);
  });
}

const fold = (text: string) => westernDigits(text).toLowerCase().replaceAll(".", " ").replace(/\s+/g, " ").trim();
const namesByLocale = new Map<string, [name: string, month: number][]>();

function monthNames(locale: string): [string, number][] {
  let names = namesByLocale.get(locale);
  if (!names) {
    // With a day beside it a month takes another case in many languages.
    const styles = [{ month: "long" }, { month: "short" }, { month: "long", day: "numeric" }] as const;
    names = styles.flatMap((style) => {
      const format = new Intl.DateTimeFormat(locale, { ...style, calendar: "gregory", timeZone: "UTC" });
      return Array.from({ length: 12 }, (_, index): [string, number] => {
        const part = format.formatToParts(Date.UTC(2001, index, 15)).find(({ type }) => type === "month");
        return [fold(part?.value ?? ""), index + 1];
      });
    });
    names = names.filter(([name]) => /\p{L}/u.test(name));
    namesByLocale.set(locale, names);
  }
  return names;
}

function supported(tags: string[]): string[] {
  return tags.flatMap((tag) => {
    try {
      return Intl.DateTimeFormat.supportedLocalesOf(tag);
    } catch {
      return []; // Pages write all sorts of things in `lang`.
    }
  });
}

let allLocales: string[] | undefined;

function everyLocale(): string[] {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const twoLetters = letters.flatMap((first) => letters.map((second) => first + second));
  allLocales ??= Intl.DateTimeFormat.supportedLocalesOf([...twoLetters, "fil", "sr-Latn", "ar-SY", "ar-DZ", "de-AT"]);
  return allLocales;
}

function namedMonths(text: string, locales: string[]): { month: number; name: string }[] {
  const isLetter = (character = "") => /[\p{L}\p{M}]/u.test(character) && !/\p{Script=Han}/u.test(character);
  const found = locales.flatMap(monthNames).flatMap(([name, month]) => {
    const at = text.indexOf(name);
    const after = text[at + name.length];
    if (at < 0 || isLetter(text[at - 1]) || isLetter(after) || (/\d$/.test(name) && /\d/.test(after ?? ""))) return [];
    return [{ month, name }];
  });
  // 十一月 holds 一月.
  return found.filter(({ name }) => !found.some((other) => other.name !== name && other.name.endsWith(name)));
}

function yearIn(text: string): number | undefined {
  const year = Number(/(?<!\d)(19|20|21|25)\d\d(?!\d)/.exec(text)?.[0]);
  // Thai calendars count from 543 BC.
  return year > 2400 ? year - 543 : year || undefined;
}

/** The months that a text may name. Trying every language is slow, so it is a separate step. */
export function monthsIn(written: string, anyLanguage: boolean): Month[] {
  const text = fold(written);
  const year = yearIn(text);
  const numbered =
    /(?<!\d)(\d{1,2}) ?[月월]/.exec(text) ??
    /(?<!\d)\d{4} ?[-/年 ] ?(\d{1,2})(?![\d:])/.exec(text) ??
    /(?<![\d\p{L}] ?)(\d{1,2}) ?[-/ ] ?\d{4}(?!\d)/u.exec(text);
  const usual = supported([document.documentElement.lang, ...navigator.languages, "en", "zh"].filter(Boolean));
  const months = namedMonths(text, anyLanguage ? everyLocale() : usual).map(({ month }) => month);
  if (months.length === 0 && numbered) months.push(Number(numbered[1]));
  return [...new Set(months)].filter((month) => month >= 1 && month <= 12).map((month) => ({ year, month }));
}

export function isoDate(year: number, month: number, day: number): string {
  return new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10);
}

/** A full date whose day of the month is already known, from a label such as "Friday, 15 January 2027". */
export function dateIn(written: string, day: number): string | undefined {
  const text = westernDigits(written);
  const digits = /(?<!\d)(\d{4})(?:[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})|(\d\d)(\d\d))(?!\d)/.exec(text);
  if (digits) {
    const [month, named] = [Number(digits[2] ?? digits[4]), Number(digits[3] ?? digits[5])];
    return named === day && month >= 1 && month <= 12 ? isoDate(Number(digits[1]), month, day) : undefined;
  }
  const dayPattern = new RegExp(`(?<!\\d)0?${day}(?!\\d)`);
  if (!yearIn(text) || !dayPattern.test(text) || !/\p{L}/u.test(text)) return undefined;
  const [only, ...others] = monthsIn(text.replace(dayPattern, " "), false);
  return only?.year && others.length === 0 ? isoDate(only.year, only.month, day) : undefined;
}

/** The column-by-column weekdays (0 is Sunday) that a header row may stand for, as its first weekday. */
export function weekStartOf(labels: string[]): number | undefined {
  const folded = labels.map((label) => fold(label).replace(/^(周|週|星期)/, ""));
  for (const locale of supported([document.documentElement.lang, "en", "zh", "ja"].filter(Boolean))) {
    const format = new Intl.DateTimeFormat(locale, { weekday: "long", timeZone: "UTC" });
    const names = Array.from({ length: 7 }, (_, day) =>
      fold(format.format(Date.UTC(2023, 0, 1 + day))).replace("星期", ""),
    );
    const start = names.findIndex((_, first) =>
      folded.every((label, at) => label && names[(first + at) % 7]?.startsWith(label)),
    );
    if (start >= 0) return start;
  }
  return undefined;
}
