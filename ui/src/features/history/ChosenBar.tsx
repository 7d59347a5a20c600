import { useMutation } from "@tanstack/react-query";
import { Columns2, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { HistoryEntry, HistoryQuery } from "../../api";
import { Button } from "../../components/Button";
import { Confirm } from "../../components/Confirm";
import { navigate } from "../../state/navigation";
import { toastProblem } from "../../state/toasts";
import { isBatch, isUnderWay, rowKey, runsOf } from "./entries";
import { setChosen, useChosen, useRemoval } from "./useRunActions";
import { allRuns } from "./useRuns";

/** What can be done with the chosen rows. */
export function ChosenBar({ query, listed }: { query: HistoryQuery; listed: HistoryEntry[] }) {
  const { t } = useTranslation();
  const [asks, setAsks] = useState(false);
  // A row may have ended, or gained a turn, since it was chosen.
  const fresh = new Map(listed.map((row) => [rowKey(row), row]));
  const chosen = useChosen().map((row) => fresh.get(rowKey(row)) ?? row);
  const removeAll = useRemoval(query);
  const removal = useMutation({ mutationFn: () => removeAll(chosen) });
  const choosingAll = useMutation({ mutationFn: () => allRuns(query), onSuccess: setChosen, onError: toastProblem });
  const [first, second] =
    chosen.length === 2 && !chosen.some(isBatch) ? chosen.toSorted((a, b) => a.started_at - b.started_at) : [];
  const count = chosen.filter((row) => !isUnderWay(row)).flatMap(runsOf).length;
  return (
    <footer className="history-footer row" data-choosing>
      <strong role="status">{t("history.chosen", { count: chosen.length })}</strong>
      <Button small variant="quiet" busy={choosingAll.isPending} onClick={() => choosingAll.mutate()}>
        {t("history.chooseAll")}
      </Button>
      <Button small variant="quiet" onClick={() => setChosen([])}>
        {t("history.unchoose")}
      </Button>
      <span className="grow" />
      <Button
        small
        icon={Columns2}
        disabled={!second}
        title={t("history.compareHint")}
        onClick={() => first && second && navigate({ screen: "compare", ids: [first.id, second.id] })}
      >
        {t("history.compare")}
      </Button>
      <Button small icon={Trash2} disabled={count === 0} onClick={() => setAsks(true)}>
        {t("history.delete")}
      </Button>
      {asks && (
        <Confirm
          title={t("history.deleteChosen", { count })}
          text={t("history.deleteChosenHint")}
          verb={t("history.delete")}
          action={removal}
          onClose={() => setAsks(false)}
        />
      )}
    </footer>
  );
}
