import { Eye, Repeat } from "lucide-react";
import { memo, type PointerEvent, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Receipt } from "../../../api";
import { Badge } from "../../../components/Badge";
import { durationPhrase, listPhrase } from "../../../locales/phrases";
import { stepPhrase } from "../../../locales/stepPhrase";
import { WriteBadge } from "../proof/Receipts";
import type { Chooser } from "../review/useSelection";
import type { Selection, Step } from "../runView";
import { ApprovalBadge, VerdictBadge } from "./badges";

export const rowId = (selection: Selection) => `step-${selection}`;

interface Props {
  step: Step;
  live: boolean;
  write?: Receipt;
  underWay: boolean;
  failure: boolean;
  selected: boolean;
  chooser: Chooser;
}

export const StepRow = memo(function StepRow({ step, live, write, underWay, failure, selected, chooser }: Props) {
  const { t } = useTranslation();
  return (
    <Row
      selection={step.index}
      lead={step.label}
      selected={selected}
      onPick={chooser.pick}
      onPointerMove={(event) => chooser.preview(step.index, event)}
    >
      <span className="step-phrase">{stepPhrase(t, step, live)}</span>
      <span className="step-marks row wrap">
        {failure && <Badge tone="bad">{t("review.endedHere")}</Badge>}
        {write && <WriteBadge receipt={write} underWay={underWay} />}
        <Marks step={step} live={live} />
        {step.durationMs > 0 && <span className="caption">{durationPhrase(t, step.durationMs)}</span>}
      </span>
    </Row>
  );
});

function Marks({ step, live }: { step: Step; live: boolean }) {
  const { t } = useTranslation();
  const { call, report, warnings, questions, holds, corrections, blocked, list } = step;
  const approval = questions.findLast((question) => question.approval);
  const others = warnings.filter(({ code }) => code !== "loop").length + (report?.failed_requests.length ?? 0);
  return (
    <>
      {approval && <ApprovalBadge question={approval} live={live} />}
      {(report?.verdict === "refused" || report?.verdict === "no_effect") && approval?.approved !== false && (
        <VerdictBadge verdict={report.verdict} />
      )}
      {list && (
        <Badge tone={list.complete ? "neutral" : live && !report ? "accent" : "warn"}>
          {listPhrase(t, list, live && !report)}
        </Badge>
      )}
      {call?.name.startsWith("vision_") ? (
        <Badge tone="vision">
          <Eye />
          {t("sight.badge")}
        </Badge>
      ) : (
        report?.target && (
          <Badge tone="neutral" title={t("review.domHint")}>
            {t("review.dom")}
          </Badge>
        )
      )}
      {warnings.some(({ code }) => code === "loop") && (
        <Badge tone="warn">
          <Repeat />
          {t("run.loop")}
        </Badge>
      )}
      {others > 0 && <Badge tone="warn">{t("run.warnings", { count: others })}</Badge>}
      {blocked.length > 0 && <Badge tone="warn">{t("blocked.hosts", { count: blocked.length })}</Badge>}
      {questions.some(({ reason }) => reason === "wall" || reason === "loop") && (
        <Badge tone="accent">{t("run.askedYou")}</Badge>
      )}
      {[...new Set(holds)].map((hold) => (
        <Badge key={hold} tone="accent">
          {t(`review.hold.${hold}`)}
        </Badge>
      ))}
      {corrections.length > 0 && (
        <Badge tone="accent" title={corrections.join("\n")}>
          {t("review.corrected")}
        </Badge>
      )}
    </>
  );
}

interface RowProps {
  selection: Selection;
  lead: ReactNode;
  selected: boolean;
  onPick(selection: Selection): void;
  onPointerMove?(event: PointerEvent): void;
  children: ReactNode;
}

export function Row({ selection, lead, selected, onPick, onPointerMove, children }: RowProps) {
  return (
    <button
      id={rowId(selection)}
      type="button"
      role="option"
      className="step"
      aria-selected={selected}
      tabIndex={-1}
      onPointerMove={onPointerMove}
      onClick={({ currentTarget }) => {
        onPick(selection);
        // Rows come and go as the list scrolls, so the list itself keeps the focus.
        currentTarget.closest<HTMLElement>("[role=listbox]")?.focus();
      }}
    >
      <span className="step-number">{lead}</span>
      <span className="grow">{children}</span>
    </button>
  );
}
