import { useTranslation } from "react-i18next";
import { create } from "zustand";
import { engine, type HistoryEntry, type HistoryQuery } from "../../api";
import { useLanguage } from "../../locales";
import { navigate } from "../../state/navigation";
import { toast, toastProblem } from "../../state/toasts";
import { isBatch, isUnderWay, runsOf, without } from "./entries";
import { withRestored } from "./pages";
import { editRuns, loadedRuns } from "./useRuns";

/** The rows to compare or delete. They stay chosen while the filters change, so they may come from different searches. */
export const useChosen = create<HistoryEntry[]>(() => []);

export function setChosen(runs: HistoryEntry[]): void {
  useChosen.setState(runs, true);
}

export type RunActions = ReturnType<typeof useRunActions>;

/** A follow-up means nothing alone, so a conversation is run again from its first task. */
const firstOf = (run: HistoryEntry) => runsOf(run)[0] ?? run.id;

export function useRunActions(query: HistoryQuery) {
  const language = useLanguage();
  const removeAll = useRemoval(query);

  const star = async (row: HistoryEntry) => {
    const starred = !row.starred;
    await Promise.all(runsOf(row).map((id) => engine.star(id, starred)));
    await editRuns(query, (runs) => runs.map((run) => (run.id === row.id ? { ...run, starred } : run)));
  };

  return {
    open: (run: HistoryEntry) =>
      navigate(isBatch(run) ? { screen: "routines", name: run.group?.title } : { screen: "run", id: run.id }),
    edit: (run: HistoryEntry) => navigate({ screen: "launcher", from: firstOf(run) }),
    star: (run: HistoryEntry) => void star(run).catch(toastProblem),
    remove: (run: HistoryEntry) => void removeAll([run]).catch(toastProblem),
    runAgain: (run: HistoryEntry) =>
      void engine.runAgain(firstOf(run), language).then((id) => navigate({ screen: "run", id }), toastProblem),
    choose(run: HistoryEntry) {
      const chosen = useChosen.getState();
      const others = without(chosen, [run]);
      setChosen(others.length < chosen.length ? others : [...others, run]);
    },
  };
}

/** Deletes those of the rows that have ended, with one Undo for them all. */
export function useRemoval(query: HistoryQuery) {
  const { t } = useTranslation();
  return async (rows: HistoryEntry[]) => {
    const ended = rows.filter((row) => !isUnderWay(row));
    if (ended.length === 0) return toast({ text: t("history.stopFirst") });
    const ids = ended.flatMap(runsOf);
    // A row that was not loaded comes back with its page.
    const listed = loadedRuns(query);
    const gone = new Set(ids);
    const restore = async () => {
      await engine.restoreRuns(ids);
      await editRuns(query, (runs) =>
        withRestored(
          runs,
          listed.filter(({ id }) => gone.has(id)),
        ),
      );
    };
    await engine.deleteRuns(ids);
    setChosen(without(useChosen.getState(), ended));
    const undo = { label: t("history.undo"), run: () => void restore().catch(toastProblem) };
    toast({ text: t("history.deleted", { count: ids.length }), action: undo });
    await editRuns(query, (runs) => without(runs, ended));
  };
}
