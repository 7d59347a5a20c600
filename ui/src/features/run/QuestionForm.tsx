import { useMutation } from "@tanstack/react-query";
import { Hand, MessageCircleQuestionMark, Repeat } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine } from "../../api";
import { Button } from "../../components/Button";
import { Notice, ProblemNotice } from "../../components/Notice";
import type { Question } from "./runView";

const ICONS = { question: MessageCircleQuestionMark, wall: Hand, loop: Repeat };

/** What a waiting run needs from the person. It stays until the run's log has the answer. */
export function QuestionForm({ id, question: { reason, text } }: { id: string; question: Question }) {
  const { t } = useTranslation();
  const [answer, setAnswer] = useState("");
  const send = useMutation({ mutationFn: () => engine.answer(id, answer.trim()) });
  const sent = send.isPending || send.isSuccess;
  const ready = reason === "wall" || answer.trim() !== "";
  const Icon = ICONS[reason];
  return (
    <form
      className="question"
      data-tone="accent"
      onSubmit={(event) => {
        event.preventDefault();
        if (ready && !sent) send.mutate();
      }}
    >
      <Icon className="toned" />
      <div className="section grow">
        <div className="question-text prose" role="alert">
          <h2>{reason === "question" ? text : t(`ask.${reason}.title`)}</h2>
          {reason !== "question" && <p className="muted">{text}</p>}
        </div>
        <div className="row">
          <div className="field grow">
            <input
              // biome-ignore lint/a11y/noAutofocus: the run does nothing until this is sent
              autoFocus
              name="answer"
              autoComplete="off"
              aria-label={t("details.answer")}
              placeholder={t(`ask.${reason}.placeholder`)}
              value={answer}
              onChange={(event) => setAnswer(event.target.value)}
            />
          </div>
          <Button type="submit" variant="primary" disabled={!ready} busy={sent}>
            {t(reason === "wall" ? "ask.continue" : "ask.send")}
          </Button>
        </div>
        {send.error?.code === "not_found" ? (
          <Notice tone="bad" title={t("ask.elsewhere")} text={t("ask.elsewhereHint")} />
        ) : (
          send.error && <ProblemNotice problem={send.error} />
        )}
      </div>
    </form>
  );
}
