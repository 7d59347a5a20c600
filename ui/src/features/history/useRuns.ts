import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { engine, type HistoryEntry, type HistoryPage, type HistoryQuery, queryClient } from "../../api";
import { withNewest, withOlder } from "./pages";

const PAGE = 50;
const LARGE_PAGE = 500;
const REFRESH_MS = 2000;

const keyOf = (query: HistoryQuery) => ["history", "runs", query];

/** The runs that fit, as far as they have been loaded. Only the first page is polled. */
export function useRuns(query: HistoryQuery) {
  const queryKey = keyOf(query);
  const list = useQuery({
    queryKey,
    queryFn: async () => {
      const fresh = await engine.searchHistory(query, null, PAGE);
      return withNewest(queryClient.getQueryData(queryKey), fresh);
    },
    refetchInterval: REFRESH_MS,
    placeholderData: keepPreviousData,
    // Older pages are never refreshed, so they must not outlive the list that shows them.
    gcTime: 0,
  });
  const older = useMutation({
    mutationFn: async (before: number) => {
      const page = await engine.searchHistory(query, before, PAGE);
      queryClient.setQueryData<HistoryPage>(queryKey, (loaded) => loaded && withOlder(loaded, before, page));
    },
  });
  const next = list.isPlaceholderData ? null : (list.data?.next ?? null);
  const loadOlder = next === null || older.isPending ? null : () => older.mutate(next);
  return { runs: list.data?.runs, error: list.error, olderError: older.error, loadOlder };
}

export function loadedRuns(query: HistoryQuery): HistoryEntry[] {
  return queryClient.getQueryData<HistoryPage>(keyOf(query))?.runs ?? [];
}

/** Every run that fits, loaded or not. */
export async function allRuns(query: HistoryQuery): Promise<HistoryEntry[]> {
  const runs: HistoryEntry[] = [];
  let before: number | null = null;
  do {
    const page: HistoryPage = await engine.searchHistory(query, before, LARGE_PAGE);
    runs.push(...page.runs);
    before = page.next;
  } while (before !== null);
  return runs;
}

/** Shows a change that the engine has made, also on pages that polling does not reach. */
export async function editRuns(query: HistoryQuery, edit: (runs: HistoryEntry[]) => HistoryEntry[]): Promise<void> {
  const queryKey = keyOf(query);
  await queryClient.cancelQueries({ queryKey });
  queryClient.setQueryData<HistoryPage>(queryKey, (loaded) => loaded && { ...loaded, runs: edit(loaded.runs) });
  await queryClient.invalidateQueries({ queryKey: ["history"] });
}

export function useFacets() {
  return useQuery({ queryKey: ["history", "facets"], queryFn: engine.historyFacets });
}
