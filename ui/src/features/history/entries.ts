// A row of the history stands for one run, or for all those of a conversation or a batch.

import type { HistoryEntry } from "../../api";

/** It stays the same as a conversation or a batch grows. */
export const rowKey = ({ id, group }: HistoryEntry) => group?.id ?? id;

export const runsOf = ({ id, group }: HistoryEntry) => group?.runs ?? [id];

export const isUnderWay = ({ outcome, group }: HistoryEntry) => outcome === "running" || Boolean(group?.running);

export const isBatch = ({ group }: HistoryEntry) => group?.kind === "batch";

export function without(entries: HistoryEntry[], gone: HistoryEntry[]): HistoryEntry[] {
  const keys = new Set(gone.map(rowKey));
  return entries.filter((entry) => !keys.has(rowKey(entry)));
}
