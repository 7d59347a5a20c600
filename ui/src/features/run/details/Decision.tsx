import { useTranslation } from "react-i18next";
import { Notice } from "../../../components/Notice";
import { say } from "../../../locales/facts";
import { problemPhrase } from "../../../locales/phrases";
import { stepPhrase } from "../../../locales/stepPhrase";
import { Receipts } from "../proof/Receipts";
import { type Question, type RunView, type Step, writesOf } from "../runView";
import { ApprovalBadge, VerdictBadge } from "../steps/badges";
import { Fact } from "./Fact";
import { ToolView } from "./toolViews";

export function Decision({ run, step }: { run: RunView; step: Step }) {
  const { t } = useTranslation();
  const { thought, call, report, corrections } = step;
  const isLast = step === run.steps.at(-1);
  const words = (thought?.text ?? step.streamed).trim();
  const reasoning = thought?.reasoning.trim();
  return (
    <div className="decision stack">
      <h2 className="prose">{stepPhrase(t, step, isLast && !run.result)}</h2>
      {isLast && !report && <Unfinished run={run} />}
      {step.warnings.map((warning, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: warnings repeat, and are only ever appended
        <Notice key={index} tone="warn" {...problemPhrase(t, warning)} />
      ))}
      <dl className="facts">
        {report && (
          <Fact name={t("details.effect")}>
            <p className="decision-effect">
              <VerdictBadge verdict={report.verdict} /> {say(report.fact, report.summary)}
            </p>
          </Fact>
        )}
        {corrections.length > 0 && <Fact name={t("review.youSaid")}>{corrections.join("\n")}</Fact>}
        {words && <Fact name={t("details.words")}>{words}</Fact>}
        {step.questions.map((question) => (
          <Exchange key={question.seq} question={question} live={!run.result} />
        ))}
        {reasoning && <Fact name={t("details.reasoning")}>{reasoning}</Fact>}
      </dl>
      <Receipts writes={writesOf(run, step)} underWay={!run.result} />
      {call && <ToolView call={call} step={step} />}
    </div>
  );
}

/** Why the newest step has no effect to show. */
function Unfinished({ run: { result, waiting, hold } }: { run: RunView }) {
  const { t } = useTranslation();
  if (waiting) return <Notice tone="accent" title={t("review.unfinished.waiting")} />;
  if (hold) return <Notice tone="accent" title={t(`review.hold.${hold}`)} />;
  if (result?.outcome === "interrupted" || result?.outcome === "stopped") {
    return <Notice tone="neutral" title={t(`review.unfinished.${result.outcome}`)} />;
  }
  return result?.problem && <Notice tone="neutral" title={t("review.unfinished.failed")} />;
}

function Exchange({ question, live }: { question: Question; live: boolean }) {
  const { t } = useTranslation();
  const { reason, fact, text, approval, answer } = question;
  if (approval) {
    return (
      <Fact name={t("approval.title")}>
        <ApprovalBadge question={question} live={live} /> {say(fact, text)}
      </Fact>
    );
  }
  return (
    <>
      {reason !== "question" && <Fact name={t("details.asked")}>{say(fact, text)}</Fact>}
      <Fact name={t("details.answer")}>
        {answer || <span className="muted">{t(answer === null ? "review.unanswered" : "review.continued")}</span>}
      </Fact>
    </>
  );
}
