import type { TFunction } from "i18next";
import { Ellipsis, RotateCw, SquarePen, Star, Trash2 } from "lucide-react";
import type { KeyboardEvent } from "react";
import { useTranslation } from "react-i18next";
import type { HistoryEntry } from "../../api";
import { ResultBadge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { ExportMenu } from "../../components/ExportMenu";
import { Menu } from "../../components/Menu";
import { datePhrase, driverPhrase, durationPhrase, meaningPhrase } from "../../locales/phrases";
import { mayHaveChanged } from "../run/proof/writes";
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
  const chosen = useChosen((runs) => runs.some(({ id }) => id === run.id));
  const tabIndex = active ? 0 : -1;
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
        <Summary run={run} />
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
        <ExportMenu id={run.id} hasData={run.rows > 0} iconOnly />
        <Menu
          label={t("history.more")}
          icon={Ellipsis}
          iconOnly
          items={[
            { label: t("history.runAgain"), icon: RotateCw, onSelect: () => actions.runAgain(run) },
            { label: t("history.edit"), icon: SquarePen, onSelect: () => actions.edit(run) },
            { label: t("history.delete"), icon: Trash2, danger: true, onSelect: () => actions.remove(run) },
          ]}
        />
      </div>
    </>
  );
}

function Summary({ run }: { run: HistoryEntry }) {
  const { t, i18n } = useTranslation();
  const facts = [driverPhrase(t, run.driver)];
  if (run.outcome !== "running") facts.push(t("unit.steps", { count: run.steps }), durationPhrase(t, run.duration_ms));
  const changes = run.writes.filter(mayHaveChanged).length;
  return (
    <>
      <ResultBadge result={run} />
      <strong className="truncate" title={run.task}>
        {run.task}
      </strong>
      <span className="caption">{datePhrase(i18n.language, run.started_at)}</span>
      <span className="muted truncate">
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
