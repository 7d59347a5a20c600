import type { Day, Month } from "./api";

/** What an open date picker shows, and what it can do. A step is -1 or 1 month. */
export interface Calendar {
  months: Month[];
  chosen: string;
  canTurn(step: number): boolean;
  turn(step: number): void;
  pick(day: Day): void;
}

export type Picker = (calendar: Calendar) => HTMLElement[];

export function dayLabel(day: Day): string {
  return day.name ?? String(Number(day.date.slice(8)));
}

export function lowestFare({ days }: Month): number {
  return Math.min(...days.map((day) => day.price ?? Infinity));
}
