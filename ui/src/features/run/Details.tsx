import { Equal, ScanText } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Report } from "../../api";
import type { Tone } from "../../components/Badge";
import { EmptyState } from "../../components/EmptyState";
import { Section } from "../../components/Page";
import { Tabs } from "../../components/Tabs";
import { CheckList } from "./CheckList";
import { Decision } from "./Decision";
import { Knowledge } from "./Knowledge";
import type { RunView, Step } from "./runView";

interface Props {
  run: RunView;
  step: Step;
  tab: string;
  onTab(tab: string): void;
}

export function Details({ run, step, tab, onTab }: Props) {
  const { t } = useTranslation();
  const isLast = step === run.steps.at(-1);
  const live = isLast && !run.result;
  const checks = isLast ? run.checks : step.checks;
  const underWay = step.call?.name !== "finish" && (live || !isLast);
  const tabs = [
    {
      id: "decision",
      label: t("details.decision"),
      problems: step.warnings.length,
      content: <Decision step={step} live={live} />,
    },
    { id: "elements", label: t("details.elements"), content: <Listing key={step.index} step={step} /> },
    {
      id: "changes",
      label: t("details.changes"),
      problems: step.report?.failed_requests.length,
      content: <Changes report={step.report} />,
    },
    {
      id: "checks",
      label: t("details.checks"),
      problems: underWay ? 0 : checks?.filter((check) => !check.met).length,
      content: <CheckList results={checks} asked={run.checks ?? run.start?.task.checks ?? []} underWay={underWay} />,
    },
    {
      id: "knowledge",
      label: t("details.knowledge"),
      problems: step.recall ? step.recall.left_out.length + step.recall.warnings.length : 0,
      content: <Knowledge recall={step.recall} turnedOff={run.start?.task.strategy === "dom"} />,
    },
  ];
  return <Tabs tabs={tabs} value={tab} onChange={onTab} />;
}

const reveal = (line: HTMLElement | null) => line?.scrollIntoView({ block: "nearest" });

/** The observation, word for word, with the line of the step's target marked. */
function Listing({ step }: { step: Step }) {
  const { t } = useTranslation();
  const text = (step.read ?? step.after)?.observation.text;
  if (!text) return <EmptyState icon={ScanText} title={t("details.noListing")} />;
  const id = step.report?.target?.element.id;
  const line = id === undefined ? null : new RegExp(`^ *\\[${id}\\].*`, "m").exec(text);
  return (
    <div className="section">
      <p className="caption">{t("details.listing")}</p>
      <p className="listing mono prose">
        {text.slice(0, line?.index)}
        {line && <mark ref={reveal}>{line[0]}</mark>}
        {line && text.slice(line.index + line[0].length)}
      </p>
    </div>
  );
}

function Changes({ report }: { report: Report | null }) {
  const { t } = useTranslation();
  const failed = report?.failed_requests.map(({ method, url, reason }) => `${method} ${url} (${reason})`);
  const groups: { title: string; tone: Tone; lines: string[] }[] = [
    { title: t("details.failedRequests"), tone: "warn", lines: failed ?? [] },
    { title: t("details.added"), tone: "good", lines: report?.added ?? [] },
    { title: t("details.removed"), tone: "bad", lines: report?.removed ?? [] },
  ];
  const shown = groups.filter(({ lines }) => lines.length > 0);
  if (shown.length === 0) return <EmptyState icon={Equal} title={t("details.noChanges")} />;
  return (
    <div className="stack">
      {shown.map(({ title, tone, lines }) => (
        <Section key={tone} title={title}>
          <p className="change-lines mono prose" data-tone={tone}>
            {lines.join("\n")}
          </p>
        </Section>
      ))}
    </div>
  );
}
