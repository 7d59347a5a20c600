import { useMutation } from "@tanstack/react-query";
import { ArrowUp, Paperclip, Play } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type FollowUp, type Outcome, type RunResult } from "../../api";
import { Button } from "../../components/Button";
import { FileButton } from "../../components/FileButton";
import { Notice, ProblemNotice } from "../../components/Notice";
import { Spinner } from "../../components/Spinner";
import { navigate } from "../../state/navigation";
import { toastProblem } from "../../state/toasts";
import { FileChips } from "../launcher/Attachments";
import { isComposing } from "../run/live/personInput";
import { Remedy } from "../run/live/Remedy";
import { NOTHING, useReplyDraft } from "./drafts";

const UNFINISHED: Outcome[] = ["stopped", "failed", "blocked", "interrupted"];

/** The box under a conversation. What it sends follows the `last` turn. */
export function Reply({ last }: { last: RunResult }) {
  const { t } = useTranslation();
  const [draft, edit] = useReplyDraft(last.turn?.conversation ?? last.id);
  // The rest of a correction, or of what was typed in a take-over, is not meant for this.
  const [takesFocus] = useState(() => !document.activeElement?.matches("input, textarea"));
  const send = useMutation({
    mutationFn: (reply: FollowUp) => engine.followUp(last.id, reply),
    onSuccess: (id, { text }) => {
      edit(() => (text ? NOTHING : { files: [] }));
      navigate({ screen: "run", id });
    },
  });
  const attach = useMutation({
    mutationFn: async (chosen: File[]) => {
      for (const file of chosen) {
        const added = await engine.attach(file);
        edit(({ files }) => ({ files: [...files.filter(({ name }) => name !== added.name), added] }));
      }
    },
    onError: toastProblem,
  });
  if (last.outcome === "running") return <StillRunning id={last.id} />;

  const text = draft.text.trim();
  const busy = send.isPending || send.isSuccess || attach.isPending;
  const isUnfinished = UNFINISHED.includes(last.outcome);
  // Its notice offers to sign in, which comes first.
  const needsLogin = last.problem?.code === "signed_out";
  return (
    <form
      className="reply section"
      onSubmit={(event) => {
        event.preventDefault();
        if (text && !busy) send.mutate({ ...draft, text });
      }}
    >
      {send.error && <ProblemNotice problem={send.error} action={<Remedy id={last.id} code={send.error.code} />} />}
      <div className="reply-box card">
        <FileChips files={draft.files} onChange={(files) => edit(() => ({ files }))} />
        <div className="row">
          <div className="reply-text grow" data-text={draft.text}>
            <textarea
              // biome-ignore lint/a11y/noAutofocus: a reply is what comes next
              autoFocus={takesFocus}
              name="reply"
              rows={1}
              spellCheck={false}
              aria-label={t("conversation.reply")}
              placeholder={t(isUnfinished ? "conversation.replyOrContinue" : "conversation.replyHint")}
              value={draft.text}
              onChange={({ target: { value } }) => edit(() => ({ text: value }))}
              onKeyDown={(event) => {
                if (event.key !== "Enter" || event.shiftKey || isComposing(event.nativeEvent)) return;
                event.preventDefault();
                event.currentTarget.form?.requestSubmit();
              }}
            />
          </div>
          <FileButton name="reply_files" multiple onFiles={attach.mutate}>
            {attach.isPending ? <Spinner /> : <Paperclip />}
            {t("launcher.files.attach")}
          </FileButton>
          {isUnfinished && (
            <Button
              variant={text || needsLogin ? undefined : "primary"}
              icon={Play}
              title={t("conversation.continueHint")}
              disabled={busy}
              onClick={() => send.mutate({ ...draft, text: "" })}
            >
              {t("conversation.continue")}
            </Button>
          )}
          <Button
            type="submit"
            variant={text ? "primary" : undefined}
            icon={ArrowUp}
            title={t("conversation.sendHint")}
            disabled={!text || busy}
            busy={send.isPending}
          >
            {t("ask.send")}
          </Button>
        </div>
      </div>
    </form>
  );
}

function StillRunning({ id }: { id: string }) {
  const { t } = useTranslation();
  const watch = (
    <Button small onClick={() => navigate({ screen: "run", id })}>
      {t("conversation.watch")}
    </Button>
  );
  return (
    <div className="reply">
      <Notice tone="accent" title={t("conversation.stillRunning")} action={watch} />
    </div>
  );
}
