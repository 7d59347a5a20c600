import { Fragment } from "react";
import { useTranslation } from "react-i18next";
import type { ToolCall } from "../../api";
import { Notice } from "../../components/Notice";
import { durationPhrase } from "../../locales/phrases";
import { argumentsOf, plainText, stepPhrase, writtenCheckPhrase } from "../../locales/stepPhrase";
import { Fact } from "./Fact";
import type { Question, Step } from "./runView";
import { SightExchanges, SightFacts, SightSummary } from "./Sight";
import { VerdictBadge } from "./VerdictBadge";

export function Decision({ step, live }: { step: Step; live: boolean }) {
  const { t } = useTranslation();
  const { thought, call, report, sight } = step;
  const words = (thought?.text ?? step.streamed).trim();
  const effect = report && (
    <Fact name={t("details.effect")}>
      <VerdictBadge verdict={report.verdict} /> {report.summary}
    </Fact>
  );
  return (
    <div className="stack">
      {sight && <SightSummary evidence={sight}>{effect}</SightSummary>}
      {step.warnings.map(({ code, message }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: warnings repeat, and are only ever appended
        <Notice key={index} tone="warn" title={t(`problem.${code}.what`)} detail={message} />
      ))}
      <dl className="facts">
        {words && <Fact name={t("details.words")}>{words}</Fact>}
        <Fact name={t("details.call")}>
          <strong>{stepPhrase(t, step, live)}</strong>
          {call && !sight && !isWordedInFull(call) && <p className="mono muted">{callText(call)}</p>}
        </Fact>
        {call?.name === "set_checks" && <StatedChecks call={call} />}
        <Exchanges questions={step.questions} />
        {!sight && effect}
        {sight && <SightFacts evidence={sight} />}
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
      {sight && <SightExchanges evidence={sight} />}
    </div>
  );
}

/** These calls show all of their arguments in words, so their raw form would only repeat them. */
function isWordedInFull(call: ToolCall): boolean {
  const args = argumentsOf(call);
  return Boolean(
    call.name === "ask_user" ? args?.question : call.name === "set_checks" && (args?.checks || args?.note),
  );
}

function StatedChecks({ call }: { call: ToolCall }) {
  const { t } = useTranslation();
  const { checks, reason, inputs } = argumentsOf(call) ?? {};
  const phrases = [checks ?? []].flat().map((check) => writtenCheckPhrase(t, check));
  return (
    <>
      {phrases.length > 0 && <Fact name={t("details.checks")}>{phrases.join("\n")}</Fact>}
      {plainText(inputs) && <Fact name={t("details.inputs")}>{plainText(inputs)}</Fact>}
      {plainText(reason) && <Fact name={t("details.reason")}>{plainText(reason)}</Fact>}
    </>
  );
}

function Exchanges({ questions }: { questions: Question[] }) {
  const { t } = useTranslation();
  return questions.map(({ seq, reason, text, answer }) => (
    <Fragment key={seq}>
      {reason !== "question" && <Fact name={t("details.asked")}>{text}</Fact>}
      <Fact name={t("details.answer")}>
        {answer || <span className="muted">{t(answer === null ? "ask.unanswered" : "ask.continued")}</span>}
      </Fact>
    </Fragment>
  ));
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
