import { Equal } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Element } from "../../../api";
import type { Tone } from "../../../components/Badge";
import { EmptyState } from "../../../components/EmptyState";
import { ExternalLink } from "../../../components/ExternalLink";
import { Section } from "../../../components/Page";
import { alteredElements, statesOf } from "../difference";
import { Dispatches } from "../proof/Receipts";
import { type RunView, type Step, writesOf } from "../runView";
import { hasNavigated } from "../steps/rows";
import { Fact } from "./Fact";

export function Changes({ run, step }: { run: RunView; step: Step }) {
  const { t } = useTranslation();
  const { report, before, after } = step;
  const failed = report?.failed_requests.map(({ method, url, reason }) => `${method} ${url} (${reason})`);
  const altered = before && after ? alteredElements(before.observation, after.observation) : [];
  const gist = (element: Element) =>
    [element.name, element.value, ...statesOf(element).map((state) => t(`review.state.${state}`))]
      .filter(Boolean)
      .join(" · ");
  const groups: { title: string; tone: Tone; lines: string[] }[] = [
    { title: t("details.failedRequests"), tone: "warn", lines: failed ?? [] },
    {
      title: t("details.altered"),
      tone: "accent",
      lines: altered.map(({ before, after }) => `[${after.id}] ${gist(before)} → ${gist(after)}`),
    },
    { title: t("details.added"), tone: "good", lines: report?.added ?? [] },
    { title: t("details.removed"), tone: "bad", lines: report?.removed ?? [] },
  ];
  const shown = groups.filter(({ lines }) => lines.length > 0);
  const writes = writesOf(run, step).filter(({ dispatches }) => dispatches.length > 0);
  if (shown.length + writes.length === 0 && !hasNavigated(step))
    return <EmptyState icon={Equal} title={t("details.noChanges")} />;
  return (
    <div className="stack">
      <Dispatches writes={writes} />
      {hasNavigated(step) && (
        <Section title={t("details.address")}>
          <dl className="facts">
            <Visited name={t("stage.before")} url={before?.observation.url} />
            <Visited name={t("stage.after")} url={after?.observation.url} />
          </dl>
        </Section>
      )}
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

function Visited({ name, url }: { name: string; url?: string }) {
  return (
    url && (
      <Fact name={name}>
        <ExternalLink url={url} />
      </Fact>
    )
  );
}
