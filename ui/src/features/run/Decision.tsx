import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { ToolCall } from "../../api";
import { Notice } from "../../components/Notice";
import { durationPhrase } from "../../locales/phrases";
import type { Step } from "./runView";
import { argumentsOf, plainText, stepPhrase } from "./stepPhrase";
import { VerdictBadge } from "./VerdictBadge";

export function Decision({ step, live }: { step: Step; live: boolean }) {
  const { t } = useTranslation();
  const { thought, call, report } = step;
  const words = (thought?.text ?? step.streamed).trim();
  return (
    <div className="stack">
      {step.warnings.map(({ code, message }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: warnings repeat, and are only ever appended
        <Notice key={index} tone="warn" title={t(`problem.${code}.what`)} detail={message} />
      ))}
      <dl className="facts">
        {words && <Fact name={t("details.words")}>{words}</Fact>}
        <Fact name={t("details.call")}>
          <strong>{stepPhrase(t, step, live)}</strong>
          {call && <p className="mono muted">{callText(call)}</p>}
        </Fact>
        {report && (
          <Fact name={t("details.effect")}>
            <VerdictBadge verdict={report.verdict} /> {report.summary}
          </Fact>
        )}
        {report?.output && (
          <Fact name={t("details.output")}>
            <p className="mono">{report.output}</p>
          </Fact>
        )}
        {thought?.reasoning.trim() && <Fact name={t("details.reasoning")}>{thought.reasoning.trim()}</Fact>}
        {thought && (
          <Fact name={t("details.usage")}>
            {t("details.usageLine", {
              duration: durationPhrase(t, thought.duration_ms),
              input: thought.usage.input_tokens,
              output: thought.usage.output_tokens,
            })}
          </Fact>
        )}
      </dl>
    </div>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt className="muted">{name}</dt>
      <dd className="prose">{children}</dd>
    </>
  );
}

const LONGEST_ARGUMENT = 300;

function callText(call: ToolCall): string {
  const clip = (text: string) => (text.length > LONGEST_ARGUMENT ? `${text.slice(0, LONGEST_ARGUMENT)}…` : text);
  const args = argumentsOf(call);
  const parts = args
    ? Object.entries(args).flatMap(([name, value]) => (value === null ? [] : `${name}: ${clip(plainText(value))}`))
    : [clip(plainText(call.arguments))];
  return `${call.name}(${parts.join(", ")})`;
}
