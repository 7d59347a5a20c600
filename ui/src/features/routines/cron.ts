export const RHYTHMS = ["hourly", "daily", "weekdays", "weekly", "custom"] as const;
export type Rhythm = (typeof RHYTHMS)[number];
type Plain = Exclude<Rhythm, "custom">;

const DAYS = { daily: "*", weekdays: "1-5", weekly: "1" } as const;

/** The cron line for a rhythm at a time such as 9:30, or null if that is no time of day. */
export function cronOf(rhythm: Plain, time: string): string | null {
  if (rhythm === "hourly") return "0 * * * *";
  const [, hour, minute] = time.normalize("NFKC").match(/^\s*([01]?\d|2[0-3]):([0-5]\d)\s*$/) ?? [];
  return hour ? `${Number(minute)} ${Number(hour)} * * ${DAYS[rhythm]}` : null;
}

/** The other way round, for a line that `cronOf` could have written. */
export function rhythmOf(cron: string): { rhythm: Plain; time: string } | null {
  const [minute = "", hour = ""] = cron.split(" ");
  const time = `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
  const rhythm = (["hourly", "daily", "weekdays", "weekly"] as const).find((rhythm) => cronOf(rhythm, time) === cron);
  return rhythm ? { rhythm, time } : null;
}
