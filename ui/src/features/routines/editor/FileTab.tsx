import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import { useTranslation } from "react-i18next";
import { engine } from "../../../api";
import { Button } from "../../../components/Button";
import { Notice, ProblemNotice } from "../../../components/Notice";
import { say } from "../../../locales/facts";
import { useDesk } from "./desk";
import type { Edits } from "./useEdits";

/** The routine as it is stored, checked while it is typed. */
export function FileTab({ name, edits }: { name: string; edits: Edits }) {
  const { t } = useTranslation();
  const [{ draft }, change] = useDesk(name);
  const field = useRef<HTMLTextAreaElement>(null);
  const mirror = useRef<HTMLOListElement>(null);
  const { data: saved, error } = useQuery({
    queryKey: ["routines", "text", name],
    queryFn: () => engine.routineText(name),
    // Typing over an older copy would undo the steps' edits.
    gcTime: 0,
  });
  const text = draft ?? saved ?? "";
  const { data: flaw } = useQuery({
    queryKey: ["routine-flaw", text],
    queryFn: () => engine.locateFault(text),
    enabled: (draft ?? saved) !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const lines = text.split(/\r?\n/);
  const goTo = (line: number) => {
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    field.current?.focus({ preventScroll: true });
    field.current?.setSelectionRange(start, start);
    mirror.current?.children[line - 1]?.scrollIntoView({ block: "center" });
  };
  const forget = () => {
    edits.dismiss();
    change({ draft: undefined });
  };
  const [line, fault] = [flaw?.line, error ?? edits.refusal];
  return (
    <div className="editor-file">
      <div className="editor-source mono">
        <div>
          {/* The same text, unseen and wrapped alike, carries the numbers and gives the field its height. */}
          <ol ref={mirror} aria-hidden="true">
            {lines.map((words, at) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a line is known by its number
              <li key={at} data-line={at + 1} data-flawed={at + 1 === line || undefined}>
                {words}
              </li>
            ))}
          </ol>
          <textarea
            ref={field}
            name="routine_text"
            aria-label={name}
            aria-invalid={Boolean(flaw)}
            spellCheck={false}
            value={text}
            onChange={({ target }) => change({ draft: target.value === saved ? undefined : target.value })}
          />
        </div>
      </div>
      <footer className="row">
        <div className="grow">
          {flaw ? (
            <Notice
              tone="bad"
              text={say(flaw.problem.fact, flaw.problem.message)}
              action={
                line && (
                  <Button small onClick={() => goTo(line)}>
                    {t("routines.editor.goToLine", { line })}
                  </Button>
                )
              }
            />
          ) : (
            fault && <ProblemNotice problem={fault} />
          )}
        </div>
        <Button disabled={draft === undefined} onClick={forget}>
          {t("routines.discard")}
        </Button>
        <Button
          variant="primary"
          disabled={draft === undefined || Boolean(flaw)}
          busy={edits.isSaving}
          onClick={() => edits.saveText(text, forget)}
        >
          {t("routines.saveButton")}
        </Button>
      </footer>
    </div>
  );
}
