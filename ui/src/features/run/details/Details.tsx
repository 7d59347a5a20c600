import "./details.css";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import { Section } from "../../../components/Page";
import { Tabs } from "../../../components/Tabs";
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
}

export const Details = memo(function Details({ run, step, source }: Props) {
  const { t } = useTranslation();
  const tab = usePreferences((preferences) => preferences.tab);
  const { report, recall, warnings } = step;
  const isLast = step === run.steps.at(-1);
  const checks = isLast ? run.checks : step.checks;
  const underWay = step.call?.name !== "finish" && !(isLast && run.result);
  const checkList = (
    <CheckList results={checks} asked={run.checks ?? run.start?.task.checks ?? []} underWay={underWay} />
  );
  const tabs = [
    {
      id: "decision",
      problems: Number(report?.verdict === "refused" || report?.verdict === "no_effect"),
      content: <Decision run={run} step={step} />,
    },
    { id: "elements", content: <Elements step={step} source={source} /> },
    { id: "changes", problems: report?.failed_requests.length, content: <Changes step={step} /> },
    {
      id: "checks",
      problems: underWay ? 0 : checks?.filter((check) => !check.met).length,
      content:
        step.plan.length === 0 ? (
          checkList
        ) : (
          <div className="stack">
            <PlanSection parts={step.plan} />
            <Section title={t("details.checks")}>{checkList}</Section>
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
      <Tabs tabs={tabs.map((one) => ({ ...one, label: t(`details.${one.id}`) }))} value={tab} onChange={openTab} />
    </div>
  );
});
