import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine } from "../../api";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Field } from "../../components/Field";
import { FormDialog } from "../../components/Form";
import { Notice, ProblemNotice } from "../../components/Notice";
import { say } from "../../locales/facts";
import { navigate } from "../../state/navigation";
import { useChange } from "./useChange";

/** Makes a routine of a verified run. */
export function SaveDialog({ run }: { run: string }) {
  const { t } = useTranslation();
  const { data: values = [], error } = useQuery({
    queryKey: ["suggested-inputs", run],
    queryFn: () => engine.suggestInputs(run),
  });
  const [name, setName] = useState("");
  /** What the person calls each suggested input, or null for one that stays fixed. */
  const [keys, setKeys] = useState<Record<string, string | null>>({});
  const keyOf = (suggested: string) => (suggested in keys ? (keys[suggested] ?? null) : suggested);
  const inputs = values.flatMap((value) => {
    const key = keyOf(value.name)?.trim();
    return key ? [[key, value.default ?? ""] as const] : [];
  });
  const isDoubled = new Set(inputs.map(([key]) => key)).size < inputs.length;
  const saving = useChange(() => engine.saveRoutine(run, name.trim(), Object.fromEntries(inputs)));
  const show = () => navigate({ screen: "routines", name: name.trim() });
  const fault = saving.error ?? error;

  if (saving.data?.length) {
    return (
      <Dialog title={t("routines.save.done")} onClose={show} actions={<Button onClick={show}>{t("app.close")}</Button>}>
        <Notice
          tone="warn"
          title={t("routines.save.warnings")}
          detail={saving.data.map((warning) => say(warning)).join("\n")}
        />
      </Dialog>
    );
  }
  return (
    <FormDialog
      title={t("routines.save.title")}
      verb={t("routines.saveButton")}
      ready={name.trim() !== "" && !isDoubled}
      busy={saving.isPending}
      onSubmit={() => saving.mutate(undefined, { onSuccess: (warnings) => warnings.length || show() })}
      onClose={() => navigate({ screen: "run", id: run })}
    >
      <Field name="routine_name" label={t("routines.save.name")} value={name} onChange={setName} />
      {values.length > 0 && <p className="muted">{t("routines.save.inputs")}</p>}
      {values.map(({ name: suggested, default: value }) => (
        <div key={suggested} className="routine-suggestion field">
          <label className="row">
            <input
              type="checkbox"
              checked={keyOf(suggested) !== null}
              onChange={({ target }) => setKeys({ ...keys, [suggested]: target.checked ? suggested : null })}
            />
            <span className="truncate">{value}</span>
          </label>
          <input
            aria-label={t("routines.save.inputName", { value: value ?? "" })}
            disabled={keyOf(suggested) === null}
            value={keyOf(suggested) ?? ""}
            onChange={({ target }) => setKeys({ ...keys, [suggested]: target.value })}
          />
        </div>
      ))}
      {isDoubled && <Notice tone="warn" title={t("routines.save.doubled")} />}
      {fault && <ProblemNotice problem={fault} />}
    </FormDialog>
  );
}
