import type { HistoryEntry, HistoryPage } from "../../api";

/** Lays a fresh first page over the loaded runs. The older ones stay only if they join on to it without a gap. */
export function withNewest(loaded: HistoryPage | undefined, fresh: HistoryPage): HistoryPage {
  if (!loaded || fresh.next === null) return fresh;
  const joint = loaded.runs.findIndex(({ id }) => id === fresh.runs.at(-1)?.id);
  const older = joint < 0 ? [] : loaded.runs.slice(joint + 1);
  return older.length ? { runs: [...fresh.runs, ...older], next: loaded.next } : fresh;
}

/** Appends the page that was asked for with `before`, unless the list has come to end elsewhere meanwhile. */
export function withOlder(loaded: HistoryPage, before: number, older: HistoryPage): HistoryPage {
  return loaded.next === before ? { runs: [...loaded.runs, ...older.runs], next: older.next } : loaded;
}

export function withRestored(runs: HistoryEntry[], run: HistoryEntry): HistoryEntry[] {
  const others = runs.filter(({ id }) => id !== run.id);
  return others.toSpliced(others.findLastIndex(({ started_at }) => started_at > run.started_at) + 1, 0, run);
}
