import { ArrowDownToLine, Eye, Flag, Pause, Repeat } from "lucide-react";
import { type KeyboardEvent, memo, type ReactNode, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Badge, OutcomeBadge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { Spinner } from "../../components/Spinner";
import { durationPhrase } from "../../locales/phrases";
import { stepPhrase } from "../../locales/stepPhrase";
import type { RunView, Selection, Step } from "./runView";
import { VerdictBadge } from "./VerdictBadge";

interface Props {
  run: RunView;
  selection: Selection;
  onSelect(selection: Selection): void;
  /** Offered while the person holds a step of a live run. */
  onFollow: (() => void) | null;
  onShiftMoment(by: number): void;
}

export function StepList({ run: { steps, result, waiting }, selection, onSelect, onFollow, onShiftMoment }: Props) {
  const { t } = useTranslation();
  const last = steps.length - (result ? 0 : 1);
  const current = selection === "result" ? last : selection;
  const moveTo = (index: number) =>
    onSelect(index >= steps.length && result ? "result" : Math.max(0, Math.min(index, last)));
  const keys: Partial<Record<string, () => void>> = {
    ArrowUp: () => moveTo(current - 1),
    ArrowDown: () => moveTo(current + 1),
    Home: () => moveTo(0),
    End: () => moveTo(last),
    ArrowLeft: () => onShiftMoment(-1),
    ArrowRight: () => onShiftMoment(1),
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const move = keys[event.key];
    if (move) event.preventDefault();
    move?.();
  };

  return (
    <section className="steps">
      <div className="bar row">
        <h2 className="grow">{t("run.steps")}</h2>
        {onFollow && (
          <Button variant="quiet" small icon={ArrowDownToLine} onClick={onFollow}>
            {t("run.follow")}
          </Button>
        )}
      </div>
      <div role="listbox" aria-label={t("run.steps")} onKeyDown={onKeyDown}>
        {steps.map((step) => (
          <StepRow
            key={step.index}
            step={step}
            live={!result && step.index === last}
            selected={step.index === selection}
            onSelect={onSelect}
          />
        ))}
        {result && (
          <Row lead={<Flag />} selected={selection === "result"} onClick={() => onSelect("result")}>
            <span className="row">
              <strong className="grow">{t("result.title")}</strong>
              <OutcomeBadge outcome={result.outcome} />
            </span>
          </Row>
        )}
      </div>
      {!result && !steps.at(-1)?.streamed && (
        <p className="steps-working row muted">
          {waiting ? <Pause /> : <Spinner />}
          {t(waiting ? "run.waiting" : "run.working")}
        </p>
      )}
    </section>
  );
}

type StepRowProps = Pick<Props, "onSelect"> & { step: Step; live: boolean; selected: boolean };

const StepRow = memo(function StepRow({ step, live, selected, onSelect }: StepRowProps) {
  const { t } = useTranslation();
  const warnings = step.warnings.filter(({ code }) => code !== "loop").length;
  return (
    <Row lead={step.number} selected={selected} onClick={() => onSelect(step.index)}>
      <span className="step-phrase">{stepPhrase(t, step, live)}</span>
      <span className="step-marks row wrap">
        {step.report && <VerdictBadge verdict={step.report.verdict} />}
        {step.call?.name === "vision_act" && (
          <Badge tone="vision">
            <Eye />
            {t("sight.badge")}
          </Badge>
        )}
        {warnings < step.warnings.length && (
          <Badge tone="warn">
            <Repeat />
            {t("run.loop")}
          </Badge>
        )}
        {warnings > 0 && <Badge tone="warn">{t("run.warnings", { count: warnings })}</Badge>}
        {step.questions.some(({ reason }) => reason !== "question") && (
          <Badge tone="neutral">{t("run.askedYou")}</Badge>
        )}
        {step.durationMs > 0 && <span className="caption">{durationPhrase(t, step.durationMs)}</span>}
      </span>
    </Row>
  );
});

interface RowProps {
  lead: ReactNode;
  selected: boolean;
  onClick(): void;
  children: ReactNode;
}

function Row({ lead, selected, onClick, children }: RowProps) {
  const row = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (!selected || !row.current) return;
    row.current.scrollIntoView({ block: "nearest" });
    // The focus follows the selection, unless the person has put it in another pane.
    const focused = document.activeElement;
    if (focused === document.body || row.current.parentElement?.contains(focused)) row.current.focus();
  }, [selected]);
  return (
    <button
      ref={row}
      type="button"
      role="option"
      className="step"
      aria-selected={selected}
      tabIndex={selected ? 0 : -1}
      onClick={onClick}
    >
      <span className="step-number">{lead}</span>
      <span className="grow">{children}</span>
    </button>
  );
}
