import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type Fact } from "../../api";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Field } from "../../components/Field";
import { FormDialog } from "../../components/Form";
import { Notice, ProblemNotice } from "../../components/Notice";
import { say } from "../../locales/facts";
import { navigate } from "../../state/navigation";
import { chosenInputs, type InputNames, SuggestedInputs } from "./SuggestedInputs";
import { useChange } from "./useChange";

/** Makes a routine of a verified run. */
export function SaveDialog({ run }: { run: string }) {
  const { t } = useTranslation();
  const { data: values = [], error } = useQuery({
    queryKey: ["suggested-inputs", run],
    queryFn: () => engine.suggestInputs(run),
  });
  const [name, setName] = useState("");
  const [names, setNames] = useState<InputNames>({});
  const inputs = chosenInputs(values, names);
  const saving = useChange(() => engine.saveRoutine(run, name.trim(), inputs ?? {}));
  const show = () => navigate({ screen: "routines", name: name.trim() });
  const fault = saving.error ?? error;

  if (saving.data?.length) return <SavedWithWarnings warnings={saving.data} onClose={show} />;
  return (
    <FormDialog
      title={t("routines.save.title")}
      verb={t("routines.saveButton")}
      ready={name.trim() !== "" && inputs !== null}
      busy={saving.isPending}
      onSubmit={() => saving.mutate(undefined, { onSuccess: (warnings) => warnings.length || show() })}
      onClose={() => navigate({ screen: "run", id: run })}
    >
      <Field name="routine_name" label={t("routines.save.name")} value={name} onChange={setName} />
      <SuggestedInputs values={values} names={names} onChange={setNames} />
      {fault && <ProblemNotice problem={fault} />}
    </FormDialog>
  );
}

export function SavedWithWarnings({ warnings, onClose }: { warnings: Fact[]; onClose(): void }) {
  const { t } = useTranslation();
  const close = <Button onClick={onClose}>{t("app.close")}</Button>;
  return (
    <Dialog title={t("routines.save.done")} onClose={onClose} actions={close}>
      <Notice tone="warn" title={t("routines.save.warnings")} detail={warnings.map((it) => say(it)).join("\n")} />
    </Dialog>
  );
}
