import { useTranslation } from "react-i18next";
import { create } from "zustand";
import { engine, type HistoryEntry, type HistoryQuery } from "../../api";
import { useLanguage } from "../../locales";
import { navigate } from "../../state/navigation";
import { toast, toastProblem } from "../../state/toasts";
import { withRestored } from "./pages";
import { editRuns } from "./useRuns";

/** The runs to compare. They stay chosen while the filters change, so the two may come from different searches. */
export const useChosen = create<HistoryEntry[]>(() => []);

export function setChosen(runs: HistoryEntry[]): void {
  useChosen.setState(runs, true);
}

const without = (runs: HistoryEntry[], gone: HistoryEntry) => runs.filter(({ id }) => id !== gone.id);

export type RunActions = ReturnType<typeof useRunActions>;

export function useRunActions(query: HistoryQuery) {
  const { t } = useTranslation();
  const language = useLanguage();

  const star = async ({ id, starred }: HistoryEntry) => {
    await engine.star(id, !starred);
    await editRuns(query, (runs) => runs.map((run) => (run.id === id ? { ...run, starred: !starred } : run)));
  };
  const restore = async (run: HistoryEntry) => {
    await engine.restoreRuns([run.id]);
    await editRuns(query, (runs) => withRestored(runs, run));
  };
  const remove = async (run: HistoryEntry) => {
    if (run.outcome === "running") return toast({ text: t("history.stopFirst") });
    await engine.deleteRuns([run.id]);
    setChosen(without(useChosen.getState(), run));
    const undo = { label: t("history.undo"), run: () => void restore(run).catch(toastProblem) };
    toast({ text: t("history.deleted"), action: undo });
    await editRuns(query, (runs) => without(runs, run));
  };

  return {
    open: ({ id }: HistoryEntry) => navigate({ screen: "run", id }),
    edit: ({ id }: HistoryEntry) => navigate({ screen: "launcher", from: id }),
    star: (run: HistoryEntry) => void star(run).catch(toastProblem),
    remove: (run: HistoryEntry) => void remove(run).catch(toastProblem),
    runAgain: (run: HistoryEntry) =>
      void engine.runAgain(run.id, language).then((id) => navigate({ screen: "run", id }), toastProblem),
    choose(run: HistoryEntry) {
      const chosen = useChosen.getState();
      const others = without(chosen, run);
      setChosen(others.length < chosen.length ? others : [...others.slice(-1), run]);
    },
  };
}
