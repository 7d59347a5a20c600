import { useTranslation } from "react-i18next";
import { engine, type Fact, type Recording, type RunResult } from "../../api";
import { Button } from "../../components/Button";
import { Field } from "../../components/Field";
import { Notice, ProblemNotice } from "../../components/Notice";
import { Section } from "../../components/Page";
import { Segmented } from "../../components/Segmented";
import { useLanguage } from "../../locales";
import { navigate } from "../../state/navigation";
import { toast } from "../../state/toasts";
import { SavedWithWarnings } from "../routines/SaveDialog";
import { chosenInputs, SuggestedInputs } from "../routines/SuggestedInputs";
import { useChange } from "../routines/useChange";
import { Checklist } from "../run/proof/Checklist";
import { Receipts } from "../run/proof/Receipts";
import type { RunView } from "../run/runView";
import { closeTeaching, editTeaching, UNTOUCHED, useTeachingDrafts } from "./drafts";
import { Pointed } from "./pointing";

const LOGINS = ["secret", "kept", "unsaved"] as const;

interface Props {
  id: string;
  run: RunView;
  result: RunResult;
  recording: Recording;
}

/** Makes a routine of an ended recording, or adds its steps to the routine that it continues. */
export function TeachingForm({ id, run, result, recording }: Props) {
  const { t } = useTranslation();
  const language = useLanguage();
  const draft = useTeachingDrafts((drafts) => drafts[id] ?? UNTOUCHED);
  const { name = recording.name, task = recording.task, inputNames, login, list } = draft;
  const { routine } = recording;
  const inputs = chosenInputs(recording.inputs, inputNames);
  const saving = useChange((inputs: Record<string, string>) =>
    engine.saveRecording(id, { name: name.trim(), task: task.trim(), inputs, login, list }, language),
  );
  const show = () => {
    navigate({ screen: "routines", name: routine ?? name.trim(), edit: routine !== null });
    closeTeaching(id);
  };
  const saved = (warnings: Fact[]) => {
    if (warnings.length > 0) return;
    if (!routine) toast({ text: t("routines.save.done"), detail: t("recording.savedHint") });
    show();
  };
  const isReady = routine ? recording.steps.length > 0 : name.trim() !== "" && task.trim() !== "";
  const save = () => inputs && saving.mutate(inputs, { onSuccess: saved });

  // It is no form, since Enter after a column's name or a filter must not save.
  return (
    <div className="teaching">
      <div className="studio-sheet stack">
        {result.problem && <ProblemNotice problem={result.problem} />}
        {!routine && !result.problem && result.outcome !== "verified" && (
          <Notice tone="warn" title={t("recording.unproved")} text={t("recording.unprovedHint")} />
        )}
        {!routine && (
          <div className="teaching-names">
            <Field
              name="routine_name"
              label={t("routines.save.name")}
              value={name}
              onChange={(name) => editTeaching(id, { name })}
            />
            <Field
              name="routine_task"
              label={t("recording.task")}
              value={task}
              onChange={(task) => editTeaching(id, { task })}
            />
          </div>
        )}
        {!routine && recording.inputs.length > 0 && (
          <Section title={t("recording.inputs")}>
            <SuggestedInputs
              values={recording.inputs}
              names={inputNames}
              onChange={(inputNames) => editTeaching(id, { inputNames })}
            />
          </Section>
        )}
        {recording.signs_in && (
          <Section title={t("recording.login.title")}>
            <div>
              <Segmented<(typeof LOGINS)[number]>
                label={t("recording.login.title")}
                value={login}
                options={LOGINS.map((value) => ({ value, label: t(`recording.login.${value}`) }))}
                onChange={(login) => editTeaching(id, { login })}
              />
            </div>
            <p className="caption">{t(`recording.login.${login}Hint`)}</p>
          </Section>
        )}
        <Pointed id={id} run={run} value={list} onChange={(list) => editTeaching(id, { list })} />
        {!routine && <Checklist requirements={result.requirements} />}
        <Receipts writes={routine ? result.writes.filter(({ state }) => state !== "unsent") : result.writes} />
      </div>
      <footer className="row">
        <div className="grow">{saving.error && <ProblemNotice problem={saving.error} />}</div>
        <Button variant="primary" onClick={save} disabled={!isReady || !inputs} busy={saving.isPending}>
          {routine ? t("recording.add", { count: recording.steps.length }) : t("recording.save")}
        </Button>
      </footer>
      {saving.data && saving.data.length > 0 && <SavedWithWarnings warnings={saving.data} onClose={show} />}
    </div>
  );
}
