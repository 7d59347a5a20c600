import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { create } from "zustand";
import { engine, type NotePassage, type Recall } from "../../api";
import { Badge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { Field } from "../../components/Field";
import { Form } from "../../components/Form";
import { Notice, ProblemNotice } from "../../components/Notice";
import { say } from "../../locales/facts";
import { navigate } from "../../state/navigation";
import { Unconfirmed } from "./NotePane";
import { NoteText } from "./NoteText";

/** The last question. It is asked again on coming back from editing a note. */
const useAsked = create(() => ({ task: "", url: "" }));

export function RecallTest() {
  const { t } = useTranslation();
  const asked = useAsked();
  const [form, setForm] = useState(asked);
  const recall = useQuery({
    queryKey: ["notes", "recall", asked],
    queryFn: () => engine.searchNotes(asked.task.trim(), asked.url.trim() || null),
    enabled: asked.task.trim() !== "",
    gcTime: 0,
  });
  const submit = () => {
    if (form === asked) void recall.refetch();
    else useAsked.setState(form, true);
  };
  return (
    <div className="notes-pane stack">
      <div>
        <h2>{t("notes.recall.title")}</h2>
        <p className="muted">{t("notes.recall.lead")}</p>
      </div>
      <Form className="notes-question" onSubmit={submit}>
        <Field
          name="recall_task"
          label={t("notes.recall.task")}
          placeholder={t("notes.recall.taskPlaceholder")}
          value={form.task}
          onChange={(task) => setForm({ ...form, task })}
        />
        <Field
          name="recall_url"
          label={t("notes.recall.url")}
          placeholder="https://"
          value={form.url}
          onChange={(url) => setForm({ ...form, url })}
        />
        <Button type="submit" variant="primary" disabled={!form.task.trim()} busy={recall.isFetching}>
          {t("notes.recall.ask")}
        </Button>
      </Form>
      {recall.error && <ProblemNotice problem={recall.error} />}
      {recall.data && <Recalled recall={recall.data} />}
    </div>
  );
}

function Recalled({ recall: { passages, left_out, facts } }: { recall: Recall }) {
  const { t } = useTranslation();
  return (
    <>
      {passages.length === 0 && (
        <Notice tone="neutral" title={t("notes.recall.none")} text={t("notes.recall.noneHint")} />
      )}
      {passages.map((passage) => (
        <Passage key={passage.note} passage={passage} />
      ))}
      {left_out.map(({ note, reason, fact }) => (
        <Notice
          key={note}
          tone="warn"
          title={t("notes.recall.leftOut", { note })}
          text={t(`notes.recall.${reason}`, { detail: say(fact) })}
          action={<OpenNote name={note} />}
        />
      ))}
      {facts.map((fact) => (
        <Notice key={say(fact)} tone="warn" title={t("notes.recall.warning")} detail={say(fact)} />
      ))}
    </>
  );
}

function Passage({ passage }: { passage: NotePassage }) {
  const { t } = useTranslation();
  const { note, title, site, text, source, checked, confirmed, own } = passage;
  const facts = [site, t("notes.recall.source", { source }), checked && t("notes.checked", { date: checked })];
  return (
    <section className="notes-passage card section">
      <div className="row">
        <h3 className="grow truncate">{title}</h3>
        {own && <Badge tone="accent">{t("notes.own")}</Badge>}
        {!confirmed && <Unconfirmed />}
        <OpenNote name={note} />
      </div>
      <NoteText text={text} />
      <p className="caption prose">{facts.filter(Boolean).join(" · ")}</p>
    </section>
  );
}

function OpenNote({ name }: { name: string }) {
  const { t } = useTranslation();
  return (
    <Button small onClick={() => navigate({ screen: "notes", name })}>
      {t("notes.recall.open")}
    </Button>
  );
}
