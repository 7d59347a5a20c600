import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, queryClient, type Trial } from "../../api";
import { ProgressBadge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { Confirm } from "../../components/Confirm";
import { Loading } from "../../components/EmptyState";
import { Meter } from "../../components/Meter";
import { ProblemNotice } from "../../components/Notice";
import { Select } from "../../components/Select";
import type { ShelfItem } from "../../components/Shelf";
import { datePhrase } from "../../locales/phrases";
import { navigate } from "../../state/navigation";
import { toastProblem } from "../../state/toasts";
import { columnsOf } from "./columns";
import { Failures, Scores, Tasks } from "./Figures";
import { TrialsDialog } from "./TrialsDialog";

const REFRESH_MS = 2000;

function useEvaluation(id: string) {
  return useQuery({
    queryKey: ["evals", "one", id],
    queryFn: id ? () => engine.evaluation(id) : skipToken,
    refetchInterval: ({ state }) => state.data?.progress === "running" && REFRESH_MS,
  });
}

export function EvaluationPane({ id, others }: { id: string; others: ShelfItem[] }) {
  const { t, i18n } = useTranslation();
  const [otherId, setOtherId] = useState("");
  const [shown, setShown] = useState<Trial[] | null>(null);
  const [confirming, setConfirming] = useState(false);
  const [{ data: evaluation, error }, { data: other }] = [useEvaluation(id), useEvaluation(otherId)];
  const deleting = useMutation({
    mutationFn: () => engine.deleteEvaluation(id),
    onSuccess: () => navigate({ screen: "evals" }),
    onSettled: () => queryClient.invalidateQueries({ queryKey: ["evals", "list"] }),
  });
  if (!evaluation) return error ? <ProblemNotice problem={error} /> : <Loading />;

  const { request, progress, planned, trials, problem } = evaluation;
  const columns = [...columnsOf(t, evaluation, other ? "A" : null), ...(other ? columnsOf(t, other, "B") : [])];
  const count = t("evals.trials", { done: trials.length, planned });
  const choices = others.map(({ id, title, caption }) => ({ value: id, label: `B: ${title} · ${caption}` }));
  return (
    <>
      <header className="row">
        <div className="grow">
          <div className="row">
            <h2 className="truncate">{other ? `A: ${request.suite}` : request.suite}</h2>
            <ProgressBadge progress={progress} />
          </div>
          <p className="caption truncate">{`${datePhrase(i18n.language, evaluation.started_at)} · ${count}`}</p>
        </div>
        {others.length > 0 && (
          <Select
            name="compare"
            label={t("evals.compare")}
            value={otherId}
            options={[{ value: "", label: t("evals.alone") }, ...choices]}
            onChange={setOtherId}
          />
        )}
        {progress === "running" ? (
          <Button onClick={() => engine.stopEval(id).catch(toastProblem)}>{t("evals.stop")}</Button>
        ) : (
          <Button icon={Trash2} aria-label={t("evals.delete")} onClick={() => setConfirming(true)} />
        )}
      </header>
      {progress === "running" && <Meter label={count} total={planned} parts={[["accent", trials.length]]} />}
      {problem && <ProblemNotice problem={problem} />}
      {columns.some((column) => column.trials.length > 0) ? (
        <>
          <Scores columns={columns} onShow={setShown} />
          <Failures columns={columns} onShow={setShown} />
          <Tasks columns={columns} onShow={setShown} />
        </>
      ) : (
        <p className="muted">{t("evals.waiting")}</p>
      )}
      {shown && <TrialsDialog trials={shown} onClose={() => setShown(null)} />}
      {confirming && (
        <Confirm
          title={t("evals.deleteTitle")}
          text={t("evals.deleteHint")}
          verb={t("evals.delete")}
          action={deleting}
          onClose={() => setConfirming(false)}
        />
      )}
    </>
  );
}
