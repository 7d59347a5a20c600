import type { TFunction } from "i18next";
import { Ellipsis, Footprints, Layers, RotateCw, SquarePen, Star, Trash2 } from "lucide-react";
import type { KeyboardEvent } from "react";
import { useTranslation } from "react-i18next";
import type { HistoryEntry, HistoryGroup } from "../../api";
import { Badge, OutcomeBadge, ResultBadge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { ExportMenu } from "../../components/ExportMenu";
import { Menu } from "../../components/Menu";
import { datePhrase, driverPhrase, durationPhrase, meaningPhrase } from "../../locales/phrases";
import { navigate } from "../../state/navigation";
import { mayHaveChanged } from "../run/proof/writes";
import { isBatch, rowKey } from "./entries";
import { type RunActions, useChosen } from "./useRunActions";

interface Props {
  run: HistoryEntry;
  /** The one row whose controls Tab reaches. */
  active: boolean;
  actions: RunActions;
  onKeyDown(event: KeyboardEvent): void;
}

export function RunRow({ run, active, actions, onKeyDown }: Props) {
  const { t } = useTranslation();
  const chosen = useChosen((runs) => runs.some((row) => rowKey(row) === rowKey(run)));
  const tabIndex = active ? 0 : -1;
  const ownItems = isBatch(run)
    ? [{ label: t("history.openRun"), icon: Footprints, onSelect: () => navigate({ screen: "run", id: run.id }) }]
    : [
        { label: t("history.runAgain"), icon: RotateCw, onSelect: () => actions.runAgain(run) },
        { label: t("history.edit"), icon: SquarePen, onSelect: () => actions.edit(run) },
      ];
  return (
    <>
      <input
        type="checkbox"
        tabIndex={tabIndex}
        title={t("history.choose")}
        aria-label={t("history.choose")}
        checked={chosen}
        onChange={() => actions.choose(run)}
      />
      <button
        type="button"
        className="history-row"
        tabIndex={tabIndex}
        onClick={() => actions.open(run)}
        onKeyDown={onKeyDown}
      >
        {run.group?.kind === "batch" ? <BatchSummary run={run} batch={run.group} /> : <Summary run={run} />}
      </button>
      <Button
        variant="quiet"
        icon={Star}
        data-star
        tabIndex={tabIndex}
        title={t("history.star")}
        aria-label={t("history.star")}
        aria-pressed={run.starred}
        onClick={() => actions.star(run)}
      />
      <div className="history-menus">
        {!isBatch(run) && <ExportMenu id={run.id} hasData={run.rows > 0} iconOnly />}
        <Menu
          label={t("history.more")}
          icon={Ellipsis}
          iconOnly
          items={[
            ...ownItems,
            { label: t("history.delete"), icon: Trash2, danger: true, onSelect: () => actions.remove(run) },
          ]}
        />
      </div>
    </>
  );
}

function BatchSummary({ run, batch }: { run: HistoryEntry; batch: HistoryGroup }) {
  const { t, i18n } = useTranslation();
  const { title, runs, verified, running } = batch;
  return (
    <>
      {running > 0 ? (
        <OutcomeBadge outcome="running" />
      ) : (
        <Badge tone={verified < runs.length ? "warn" : "neutral"}>
          <Layers />
          {t("history.batchBadge")}
        </Badge>
      )}
      <strong className="truncate">{title}</strong>
      <span className="caption">{datePhrase(i18n.language, run.started_at)}</span>
      <span className="muted truncate">{t("history.batchVerified", { verified, count: runs.length })}</span>
    </>
  );
}

/** A conversation goes by its first task, and tells how its latest turn went. */
function Summary({ run }: { run: HistoryEntry }) {
  const { t, i18n } = useTranslation();
  const facts = [driverPhrase(t, run.driver)];
  const title = run.group?.title ?? run.task;
  if (run.group) facts.push(t("history.turns", { count: run.group.runs.length }));
  else if (run.outcome !== "running")
    facts.push(t("unit.steps", { count: run.steps }), durationPhrase(t, run.duration_ms));
  const changes = run.writes.filter(mayHaveChanged).length;
  return (
    <>
      <ResultBadge result={run} />
      <strong className="truncate" title={title}>
        {title}
      </strong>
      <span className="caption">{datePhrase(i18n.language, run.started_at)}</span>
      <span className="muted truncate">
        {title !== run.task && `${run.task} · `}
        {changes > 0 && <span className="history-changes">{t("write.count", { count: changes })} · </span>}
        {gistOf(t, run) || meaningPhrase(t, run)}
      </span>
      <span className="caption truncate">{facts.join(" · ")}</span>
    </>
  );
}

function gistOf(t: TFunction, { outcome, problem, answer, requirements }: HistoryEntry): string {
  const quotes = requirements.filter(({ state }) => state === "unproved").map(({ quote }) => quote);
  if (outcome === "unverified") return quotes.length > 0 ? t("proof.gist", { quotes }) : answer;
  if (problem?.code === "gave_up" && answer) return answer;
  return problem ? t(`problem.${problem.code}.what`) : answer;
}
