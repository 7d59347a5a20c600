import "./details.css";
import { ListChecks } from "lucide-react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import { EmptyState } from "../../../components/EmptyState";
import { Tabs } from "../../../components/Tabs";
import { Checklist } from "../proof/Checklist";
import type { Pointer } from "../result/trace";
import { openTab, usePreferences } from "../review/preferences";
import type { Frame, RunView, Step } from "../runView";
import { PlanSection } from "../tools/Plan";
import { Changes } from "./Changes";
import { CheckList } from "./CheckList";
import { Decision } from "./Decision";
import { Elements } from "./Elements";
import { Knowledge } from "./Knowledge";
import { Log } from "./Log";
import { ModelCall } from "./ModelCall";

interface Props {
  run: RunView;
  step: Step;
  /** The page on the stage, while that is the source of a value. */
  source?: Frame;
  onTrace(pointer: Pointer): void;
}

export const Details = memo(function Details({ run, step, source, onTrace }: Props) {
  const { t } = useTranslation();
  const tab = usePreferences((preferences) => preferences.tab);
  const { report, recall, warnings } = step;
  const isLast = step === run.steps.at(-1);
  const checks = isLast ? run.checks : step.checks;
  const underWay = step.call?.name !== "finish" && !(isLast && run.result);
  const asked = run.checks ?? run.start?.task.checks ?? [];
  const unproved = step.requirements.filter(({ state }) => state === "unproved");
  const tabs = [
    {
      id: "decision",
      problems: Number(report?.verdict === "refused" || report?.verdict === "no_effect"),
      content: <Decision run={run} step={step} />,
    },
    { id: "elements", content: <Elements step={step} source={source} /> },
    { id: "changes", problems: report?.failed_requests.length, content: <Changes run={run} step={step} /> },
    {
      id: "checks",
      problems: underWay ? 0 : unproved.length + (checks?.filter((check) => !check.met).length ?? 0),
      content:
        step.requirements.length + step.plan.length + asked.length === 0 ? (
          <EmptyState icon={ListChecks} title={t("check.none")}>
            {t("check.noneHint")}
          </EmptyState>
        ) : (
          <div className="stack">
            <Checklist requirements={step.requirements} onTrace={onTrace} />
            <PlanSection parts={step.plan} />
            <CheckList results={checks} asked={asked} underWay={underWay} />
          </div>
        ),
    },
    {
      id: "knowledge",
      problems: recall ? recall.left_out.length + recall.warnings.length : 0,
      content: <Knowledge recall={recall} turnedOff={run.start?.task.strategy === "dom"} />,
    },
    { id: "model", content: <ModelCall key={step.number} steps={run.steps} step={step} /> },
    {
      id: "log",
      problems: warnings.length + step.blocked.length,
      content: <Log step={step} startedAt={run.start?.at ?? 0} />,
    },
  ] as const;
  return (
    <div className="details">
      <Tabs
        tabs={tabs.map((one) => ({ ...one, label: t(`details.${one.id === "checks" ? "proof" : one.id}`) }))}
        value={tab}
        onChange={openTab}
      />
    </div>
  );
});
