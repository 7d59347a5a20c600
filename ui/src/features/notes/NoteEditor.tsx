import { useMutation } from "@tanstack/react-query";
import { type KeyboardEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type NoteSummary } from "../../api";
import { Button } from "../../components/Button";
import { Field } from "../../components/Field";
import { Form } from "../../components/Form";
import { ProblemNotice } from "../../components/Notice";
import { navigate } from "../../state/navigation";
import { toast } from "../../state/toasts";
import { type Draft, dropDraft, keepDraft, NEW_NOTE, useDraft } from "./drafts";
import { refreshNotes } from "./useNotes";

interface Props {
  /** What the editor holds until something is typed. */
  start: Draft;
  notes: NoteSummary[];
  onDone(): void;
}

export function NoteEditor({ start, notes, onDone }: Props) {
  const { t } = useTranslation();
  const typed = useDraft(start.of);
  const draft = typed ?? start;
  const [showErrors, setShowErrors] = useState(false);
  const isNew = draft.of === NEW_NOTE;
  const name = isNew ? draft.name.trim().replace(/\.(md|txt)$/i, "") : draft.of;
  const taken = isNew && notes.some((note) => note.name.toLowerCase() === name.toLowerCase());
  const nameError = taken ? t("notes.nameTaken") : !name && t("notes.nameMissing");

  const save = useMutation({
    mutationFn: async () => {
      await engine.saveNote(name, draft.text);
      await refreshNotes();
      dropDraft(draft.of);
    },
  });
  const submit = () => {
    setShowErrors(true);
    const show = () => {
      onDone();
      navigate({ screen: "notes", name });
    };
    if (!nameError && !save.isPending) save.mutate(undefined, { onSuccess: show });
  };
  const discard = () => {
    dropDraft(draft.of);
    onDone();
    if (typed) toast({ text: t("notes.discarded"), action: { label: t("notes.undo"), run: () => reopen(typed) } });
  };
  const edit = (changes: Partial<Draft>) => save.isPending || keepDraft({ ...draft, ...changes });
  const saveOnShortcut = (event: KeyboardEvent) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    submit();
  };

  return (
    <Form className="notes-editor" onKeyDown={saveOnShortcut} onSubmit={submit}>
      <div className="row">
        <h2 className="grow truncate">{isNew ? t("notes.new") : draft.of}</h2>
        {typed && <p className="caption">{t("notes.draftKept")}</p>}
        <Button variant="quiet" onClick={discard}>
          {t(typed ? "notes.discard" : "notes.cancel")}
        </Button>
        <Button type="submit" variant="primary" busy={save.isPending}>
          {t("notes.save")}
        </Button>
      </div>
      {notes.some((note) => note.name === draft.of && !note.own) && <p className="caption">{t("notes.savesCopy")}</p>}
      {save.error && <ProblemNotice problem={save.error} />}
      {isNew && (
        <Field
          name="note_name"
          autoFocus
          label={t("notes.name")}
          placeholder={t("notes.namePlaceholder")}
          value={draft.name}
          error={showErrors && !save.isPending && nameError}
          onChange={(name) => edit({ name })}
        />
      )}
      <textarea
        ref={isNew || typed ? undefined : focus}
        name="note_text"
        className="framed mono"
        spellCheck={false}
        aria-label={t("notes.text")}
        value={draft.text}
        onChange={(event) => edit({ text: event.target.value })}
      />
    </Form>
  );
}

function focus(field: HTMLElement | null): void {
  field?.focus();
}

function reopen(draft: Draft): void {
  keepDraft(draft);
  navigate({ screen: "notes", name: draft.of });
}
