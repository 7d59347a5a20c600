import { Check, Circle, ListTodo, Square, SquareCheck } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { CheckResult, PlanPart } from "../../../api";
import { Notice } from "../../../components/Notice";
import { Section } from "../../../components/Page";
import { say } from "../../../locales/facts";
import { checkPhrase } from "../../../locales/phrases";
import { argumentText } from "../../../locales/stepPhrase";
import { Sheet, type ToolViewProps } from "./Sheet";

export function PlanSection({ parts }: { parts: PlanPart[] }) {
  const { t } = useTranslation();
  if (parts.length === 0) return null;
  return (
    <Section title={t("plan.title")} aside={<Tally parts={parts} />}>
      <Checklist parts={parts} />
    </Section>
  );
}

export function PlanView({ call, step }: ToolViewProps) {
  const { t } = useTranslation();
  const reason = argumentText(call, "reason");
  return (
    <Sheet step={step} icon={ListTodo} title={t("plan.title")} aside={<Tally parts={step.plan} />}>
      {reason && <Notice tone="neutral" title={t("plan.revised")} detail={reason} />}
      <Checklist parts={step.plan} />
    </Sheet>
  );
}

function Tally({ parts }: { parts: PlanPart[] }) {
  const { t } = useTranslation();
  const done = parts.filter(({ state }) => state === "done").length;
  return parts.length > 0 && <p className="caption">{t("plan.progress", { done, total: parts.length })}</p>;
}

function Checklist({ parts }: { parts: PlanPart[] }) {
  return (
    <ol className="plan section">
      {parts.map((part, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a part is known by its place
        <Part key={index} part={part} />
      ))}
    </ol>
  );
}

function Part({ part: { title, state, checks } }: { part: PlanPart }) {
  const { t } = useTranslation();
  const done = state === "done";
  const Icon = done ? SquareCheck : Square;
  // Green is kept for what code has found true.
  const tone = done && checks.length > 0 ? "good" : "neutral";
  return (
    <li className="plan-part ticked" data-state={state}>
      <Icon className="toned" data-tone={tone} role="img" aria-label={t(`plan.${state}`)} />
      <div className="grow">
        <p className="prose">{title}</p>
        {done && checks.length === 0 && <p className="caption">{t("plan.unchecked")}</p>}
        {checks.map((check, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a check may be given twice
          <PartCheck key={index} check={check} />
        ))}
      </div>
    </li>
  );
}

function PartCheck({ check }: { check: CheckResult }) {
  const { t } = useTranslation();
  const { met, fact, found } = check;
  const Icon = met ? Check : Circle;
  return (
    <p className="plan-check caption" title={found ? t("check.found", { found: say(fact, found) }) : undefined}>
      <Icon role="img" aria-label={t(met ? "check.met" : "check.pending")} />
      <span className="grow prose">{checkPhrase(t, check)}</span>
    </p>
  );
}
