import { Fragment, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { say } from "../../locales/facts";
import { stepPhrase } from "../../locales/stepPhrase";
import { openTrace } from "../../state/navigation";
import { ProofSoFar } from "../run/live/LivePane";
import { ResultPane } from "../run/result/ResultPane";
import type { Pointer } from "../run/result/trace";
import type { Question, RunView, Step } from "../run/runView";
import { ApprovalBadge } from "../run/steps/badges";
import { Request, Said } from "./Said";

/** A turn in full: its task, what passed between the person and the agent, and its proof so far or its result. */
export function OpenTurn({ id, run, notices }: { id: string; run: RunView; notices: ReactNode }) {
  const { start, steps, waiting, result } = run;
  const onTrace = (pointer: Pointer) => openTrace(id, pointer);
  return (
    <li className="turn" aria-current="true">
      {start && <Request text={start.task.text} turn={start.task.turn} files={start.task.files} />}
      {steps.map((step) => (
        <Fragment key={step.index}>
          {step.questions.map(
            (question) => question !== waiting && <Exchange key={question.seq} question={question} step={step} />,
          )}
          {step.corrections.length > 0 && <Said>{step.corrections.join("\n")}</Said>}
        </Fragment>
      ))}
      {notices}
      {result ? <ResultPane run={run} result={result} onTrace={onTrace} /> : <ProofSoFar run={run} onTrace={onTrace} />}
    </li>
  );
}

/** A question that no longer waits, and what became of it. */
function Exchange({ question, step }: { question: Question; step: Step }) {
  const { t } = useTranslation();
  const { approval, answer } = question;
  const text = say(question.fact, question.text);
  if (approval) {
    const isUnnamed = approval.concern === "any_action" || approval.concern === "unsandboxed_code";
    return (
      <p className="turn-asked prose">
        <ApprovalBadge question={question} live={false} /> {isUnnamed ? stepPhrase(t, step, false) : text}
      </p>
    );
  }
  return (
    <>
      <p className="turn-asked prose">{text}</p>
      {answer !== null && <Said>{answer || t("conversation.continue")}</Said>}
    </>
  );
}
