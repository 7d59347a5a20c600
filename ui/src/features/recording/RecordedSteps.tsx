import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { RoutineStep } from "../../api";
import { deedPhrase } from "../../locales/phrases";
import { stepLine } from "../routines/stepLine";
import { WriteBadge } from "../run/proof/Receipts";
import type { RunView } from "../run/runView";

interface Props {
  run: RunView;
  steps: RoutineStep[];
  /** How many steps of a routine come before these. */
  after: number;
  live: boolean;
}

/** The steps as a routine would keep them, so a correction takes the place of what it corrects. */
export function RecordedSteps({ run, steps, after, live }: Props) {
  const { t } = useTranslation();
  const pane = useRef<HTMLElement>(null);
  const writes = run.result ? [] : run.writes.filter(({ state }) => state !== "unsent");
  const rows = steps.length + writes.length;
  useEffect(() => {
    if (live && rows > 0) pane.current?.scrollTo({ top: pane.current.scrollHeight });
  }, [live, rows]);
  return (
    <section ref={pane} className="recorded" aria-label={t("routines.steps")}>
      <h2 className="caption">{t("routines.steps")}</h2>
      <ol aria-live="polite">
        {steps.map((step, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: steps are known by their place
          <li key={index}>
            <span className="recording-number">{after + index + 1}</span>
            <span className="prose">{stepLine(t, step)}</span>
          </li>
        ))}
      </ol>
      {steps.length === 0 && <p className="caption">{t(run.result ? "recording.noSteps" : "recording.noStepsYet")}</p>}
      {writes.length > 0 && <h2 className="caption">{t("write.title")}</h2>}
      {writes.map((receipt) => (
        <p key={receipt.name} className="recorded-write row">
          <WriteBadge receipt={receipt} underWay />
          <span className="truncate">{deedPhrase(receipt)}</span>
        </p>
      ))}
    </section>
  );
}
