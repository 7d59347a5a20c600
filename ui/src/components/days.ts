/** Days are YYYY-MM-DD, which sorts as text. They are worked out in UTC, where every day is as long as the next. */

const iso = (date: Date) => date.toISOString().slice(0, 10);

export function today(): string {
  const now = new Date();
  return iso(new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())));
}

export function addDays(day: string, days: number): string {
  const date = new Date(day);
  date.setUTCDate(date.getUTCDate() + days);
  return iso(date);
}

/** The same day of another month, or that month's last. */
export function addMonths(day: string, months: number): string {
  const date = new Date(day);
  const last = new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months + 1, 0));
  last.setUTCDate(Math.min(date.getUTCDate(), last.getUTCDate()));
  return iso(last);
}

/** Six weeks from a Monday, which hold the month of this day. */
export function weeksAround(day: string): string[] {
  const first = `${day.slice(0, 8)}01`;
  const sinceMonday = (new Date(first).getUTCDay() + 6) % 7;
  return Array.from({ length: 42 }, (_, at) => addDays(first, at - sinceMonday));
}

export function dayPhrase(language: string, day: string, parts: Intl.DateTimeFormatOptions): string {
  return new Date(day).toLocaleDateString(language, { ...parts, timeZone: "UTC" });
}
