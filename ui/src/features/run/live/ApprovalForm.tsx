import { useMutation } from "@tanstack/react-query";
import { ShieldAlert } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { type Approval, type Entry, engine } from "../../../api";
import { Button } from "../../../components/Button";
import { ProblemNotice } from "../../../components/Notice";
import { say } from "../../../locales/facts";
import { stepPhrase } from "../../../locales/stepPhrase";
import type { Question } from "../runView";
import { useKeptInView } from "./useKeptInView";

/** A click that comes sooner was meant for whatever stood here before, such as the last approval. */
const ARMS_AFTER_MS = 600;

interface Props {
  id: string;
  question: Question;
  approval: Approval;
  own: boolean;
}

/** Asks for a yes or no. It is no form and takes no focus, so that a stray key approves nothing. */
export function ApprovalForm({ id, question, approval, own }: Props) {
  const { t } = useTranslation();
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setArmed, ARMS_AFTER_MS, true);
    return () => clearTimeout(timer);
  }, []);
  useKeptInView(own);
  const decide = useMutation({ mutationFn: (send: () => Promise<null>) => send() });
  const choice = (send: () => Promise<null>) => ({
    disabled: !armed || decide.isPending || decide.isSuccess,
    onClick: () => decide.mutate(send),
  });
  return (
    <div className="live-question live-approval" data-tone="warn">
      <ShieldAlert className="toned" />
      <div className="section grow">
        <div className="live-question-text prose" role="alert">
          <Deed question={question} approval={approval} />
          {approval.values.length > 0 && <Values values={approval.values} />}
        </div>
        {own ? (
          <div className="row wrap">
            <Button variant="primary" {...choice(() => engine.approve(id, true))}>
              {t("approval.approve")}
            </Button>
            {approval.has_kind && (
              <Button {...choice(() => engine.approveAlike(id))}>{t("approval.approveAlike")}</Button>
            )}
            <Button {...choice(() => engine.approve(id, false))}>{t("approval.decline")}</Button>
          </div>
        ) : (
          <p className="muted">{t("ask.elsewhere")}</p>
        )}
        {decide.error && <ProblemNotice problem={decide.error} />}
      </div>
    </div>
  );
}

function Deed({ question: { fact, text, frame }, approval }: Pick<Props, "question" | "approval">) {
  const { t } = useTranslation();
  const { concern, call, target } = approval;
  if (concern !== "any_action" && concern !== "unsandboxed_code") return <h2>{say(fact, text)}</h2>;
  const action = stepPhrase(t, { number: 0, call, report: null, before: frame }, true);
  // A key press, a step by sight or the answer to a dialog does not say what it is about.
  const name = target?.element.name || frame?.observation.dialog?.message;
  const deed = name && !action.includes(name) ? `${action} → ${name}` : action;
  return (
    <>
      <h2>{t(`approval.concern.${concern}`)}</h2>
      <p>{concern === "unsandboxed_code" ? t("approval.codeHint") : deed}</p>
      {target?.element.context && <p className="caption">{target.element.context}</p>}
    </>
  );
}

/** What would be sent, whole, under the page's own labels. */
function Values({ values }: { values: Entry[] }) {
  const { t } = useTranslation();
  return (
    <dl className="live-values">
      {values.map(({ label, before, entered }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two fields may share a label
        <div key={index}>
          <dt className="muted">{label}</dt>
          <dd>
            {before && before !== entered && <span className="muted">{before} → </span>}
            {entered || <span className="muted">{t("write.empty")}</span>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
