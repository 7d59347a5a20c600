import { useQuery } from "@tanstack/react-query";
import i18next from "i18next";
import { useEffect } from "react";
import { engine, type HistoryEntry } from "../api";
import { useNavigation } from "../state/navigation";

const REFRESH_MS = 1000;
const MOST_RUNS = 200;
const LONGEST_BODY = 200;

/** Each run as it was last seen. Whose it is can be asked only while it is under way. */
const seen = new Map<string, { run: HistoryEntry; own: boolean }>();

/** Follows the runs that have not ended, and tells the person when one of this window's needs them or ends. */
export function useRunsUnderWay(): HistoryEntry[] {
  const { data, refetch } = useQuery({
    queryKey: ["runs-under-way"],
    queryFn: look,
    refetchInterval: REFRESH_MS,
    refetchIntervalInBackground: true,
  });
  // A run that was just started shows at once.
  useEffect(() => useNavigation.subscribe(() => void refetch({ cancelRefetch: false })), [refetch]);
  return data ?? [];
}

async function look(): Promise<HistoryEntry[]> {
  const { runs } = await engine.searchHistory({ outcome: "running" }, null, MOST_RUNS);
  for (const run of runs) {
    const before = seen.get(run.id);
    const own = before?.own ?? (await engine.isOwnRun(run.id));
    seen.set(run.id, { run, own });
    const askedAlready = before?.run.hold === "asking" && before.run.steps === run.steps;
    if (own && run.hold === "asking" && !askedAlready) tell(i18next.t("live.notice.asking"), run);
  }
  for (const [id, { run, own }] of seen) {
    if (runs.some((underWay) => underWay.id === id)) continue;
    seen.delete(id);
    if (own) await tellOfEnd(run);
  }
  return [...runs].reverse();
}

async function tellOfEnd({ id, started_at }: HistoryEntry): Promise<void> {
  const { runs } = await engine.searchHistory({ from: started_at, until: started_at + 1 }, null, MOST_RUNS);
  const ended = runs.find((run) => run.id === id && run.outcome !== "running");
  if (ended) tell(i18next.t("live.notice.ended", { outcome: i18next.t(`outcome.${ended.outcome}`) }), ended);
}

function tell(title: string, { task }: HistoryEntry): void {
  const characters = [...task];
  const body = characters.length > LONGEST_BODY ? `${characters.slice(0, LONGEST_BODY).join("")}…` : task;
  void engine.notify(title, body);
}
