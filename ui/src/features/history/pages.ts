import type { HistoryEntry, HistoryPage } from "../../api";
import { without } from "./entries";

/** Lays a fresh first page over the loaded runs. The older ones stay only if they join on to it without a gap. */
export function withNewest(loaded: HistoryPage | undefined, fresh: HistoryPage): HistoryPage {
  if (!loaded || fresh.next === null) return fresh;
  const joint = loaded.runs.findIndex(({ id }) => id === fresh.runs.at(-1)?.id);
  const older = joint < 0 ? [] : without(loaded.runs.slice(joint + 1), fresh.runs);
  return older.length ? { runs: [...fresh.runs, ...older], next: loaded.next } : fresh;
}

/** Appends the page that was asked for with `before`, unless the list has come to end elsewhere meanwhile. */
export function withOlder(loaded: HistoryPage, before: number, older: HistoryPage): HistoryPage {
  return loaded.next === before ? { runs: [...loaded.runs, ...older.runs], next: older.next } : loaded;
}

export function withRestored(runs: HistoryEntry[], restored: HistoryEntry[]): HistoryEntry[] {
  return [...without(runs, restored), ...restored].sort((a, b) => b.started_at - a.started_at);
}
