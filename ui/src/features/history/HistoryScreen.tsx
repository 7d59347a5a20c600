import "./history.css";
import { History } from "lucide-react";
import { useTranslation } from "react-i18next";
import { type RunResult, useHistory } from "../../api";
import { OutcomeBadge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { EmptyState, Loading } from "../../components/EmptyState";
import { ProblemNotice } from "../../components/Notice";
import { Page } from "../../components/Page";
import { datePhrase, driverPhrase, durationPhrase } from "../../locales/phrases";
import { navigate } from "../../state/navigation";

export function HistoryScreen() {
  const { t } = useTranslation();
  const history = useHistory();
  // A run that starts between two pages pushes one row into both.
  const runs = [...new Map(history.data?.pages.flat().map((run) => [run.id, run])).values()];

  if (history.isPending) return <Loading />;
  if (runs.length === 0 && !history.error) {
    return (
      <EmptyState icon={History} title={t("history.empty")}>
        <p>{t("history.emptyHint")}</p>
        <Button onClick={() => navigate({ screen: "launcher" })}>{t("history.start")}</Button>
      </EmptyState>
    );
  }
  return (
    <Page className="history" title={t("history.title")}>
      {history.error && <ProblemNotice problem={history.error} />}
      <ul className="card" hidden={runs.length === 0}>
        {runs.map((run) => (
          <li key={run.id}>
            <RunRow run={run} />
          </li>
        ))}
      </ul>
      {history.hasNextPage && (
        <Button busy={history.isFetchingNextPage} onClick={() => history.fetchNextPage()}>
          {t("history.more")}
        </Button>
      )}
    </Page>
  );
}

function RunRow({ run }: { run: RunResult }) {
  const { t, i18n } = useTranslation();
  const facts = [driverPhrase(t, run.driver)];
  if (run.outcome !== "running") facts.push(t("unit.steps", { count: run.steps }), durationPhrase(t, run.duration_ms));
  const gist = run.problem && run.outcome !== "unverified" ? t(`problem.${run.problem.code}.what`) : run.answer;
  return (
    <button type="button" className="history-row" onClick={() => navigate({ screen: "run", id: run.id })}>
      <OutcomeBadge outcome={run.outcome} />
      <strong className="truncate">{run.task}</strong>
      <span className="caption">{datePhrase(i18n.language, run.started_at)}</span>
      <span className="muted truncate">{gist || t(`outcomeMeaning.${run.outcome}`)}</span>
      <span className="caption truncate">{facts.join(" · ")}</span>
    </button>
  );
}
