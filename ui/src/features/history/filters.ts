import { create } from "zustand";
import type { HistoryQuery, Outcome } from "../../api";

export const PERIODS = ["any", "today", "week", "month", "custom"] as const;
const DAYS = { today: 1, week: 7, month: 30 };

export interface Filters {
  text: string;
  outcome: Outcome | "";
  site: string;
  model: string;
  period: (typeof PERIODS)[number];
  /** The ends of a custom period, as YYYY-MM-DD. Both days belong to it, and either may be empty. */
  firstDay: string;
  lastDay: string;
  starred: boolean;
}

export const NO_FILTERS: Filters = {
  text: "",
  outcome: "",
  site: "",
  model: "",
  period: "any",
  firstDay: "",
  lastDay: "",
  starred: false,
};

/** These outlive the screen, so that opening a run and coming back finds the same list. */
export const useFilters = create<Filters>(() => NO_FILTERS);

export function isFiltered({ text, outcome, site, model, period, starred }: Filters): boolean {
  return Boolean(text.trim() || outcome || site || model || starred) || period !== "any";
}

export function queryOf(filters: Filters, now: Date): HistoryQuery {
  const { text, outcome, site, model, starred } = filters;
  const chosen = { outcome: outcome || null, site: site || null, model: model || null };
  return { text: text.trim(), starred, grouped: true, ...chosen, ...bounds(filters, now) };
}

function bounds({ period, firstDay, lastDay }: Filters, now: Date): Pick<HistoryQuery, "from" | "until"> {
  if (period === "any") return { from: null, until: null };
  if (period !== "custom") return { from: midnight(now, 1 - DAYS[period]), until: null };
  return { from: midnight(new Date(`${firstDay}T00:00`), 0), until: midnight(new Date(`${lastDay}T00:00`), 1) };
}

/** Counted in local calendar days, which are not all 24 hours long. */
function midnight(day: Date, daysLater: number): number | null {
  const time = new Date(day.getFullYear(), day.getMonth(), day.getDate() + daysLater).getTime();
  return Number.isNaN(time) ? null : time;
}
