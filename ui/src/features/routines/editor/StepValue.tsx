import { Braces, KeyRound } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { InputField, RoutineStep, RoutineSummary } from "../../../api";
import { Button } from "../../../components/Button";
import { Field } from "../../../components/Field";
import { FormDialog } from "../../../components/Form";
import { Notice } from "../../../components/Notice";
import { problemPhrase } from "../../../locales/phrases";
import { navigate } from "../../../state/navigation";
import { SavedText } from "./SavedText";
import type { Edits } from "./useEdits";

interface Props {
  routine: RoutineSummary;
  number: number;
  step: RoutineStep;
  edits: Edits;
}

/** What a step enters: a fixed value, an input or a secret. */
export function StepValue({ routine, number, step, edits }: Props) {
  const { t } = useTranslation();
  const [isNaming, setNaming] = useState(false);
  const setValue = (value: string) => edits.apply({ kind: "set_value", step: number, value });
  const input = routine.inputs.find(({ name }) => name === step.input);
  if (step.value === null) return null;
  if (step.is_secret) {
    return (
      <div className="row">
        <p className="caption grow">{t("routines.editor.secret")}</p>
        <Button icon={KeyRound} onClick={() => navigate({ screen: "settings", section: "safety" })}>
          {t("routines.editor.openSecrets")}
        </Button>
      </div>
    );
  }
  if (input) {
    return (
      <div className="editor-value row">
        <InputDefault input={input} edits={edits} />
        <Button disabled={edits.isSaving} onClick={() => setValue(input.default ?? "")}>
          {t("routines.editor.fix")}
        </Button>
      </div>
    );
  }
  return (
    <div className="editor-value row">
      <SavedText name="step_value" label={t("routines.editor.value")} saved={step.value} onSave={setValue} />
      <Button
        icon={Braces}
        onClick={() => {
          edits.dismiss();
          setNaming(true);
        }}
      >
        {t("routines.editor.makeInput")}
      </Button>
      {isNaming && <InputDialog {...{ number, step, edits }} onClose={() => setNaming(false)} />}
    </div>
  );
}

export function InputDefault({ input: { name, kind, default: usual }, edits }: { input: InputField; edits: Edits }) {
  const { t } = useTranslation();
  return (
    <SavedText
      name={`default_${name}`}
      label={t("routines.editor.usual", { name })}
      hint={kind === "date" && t("routines.editor.dateHint")}
      saved={usual ?? ""}
      onSave={(value) => edits.apply({ kind: "set_default", name, value })}
    />
  );
}

function InputDialog({ number, step, edits, onClose }: Omit<Props, "routine"> & { onClose(): void }) {
  const { t } = useTranslation();
  const [name, setName] = useState(keyOf(step.target ?? ""));
  const close = () => {
    edits.dismiss();
    onClose();
  };
  return (
    <FormDialog
      title={t("routines.editor.makeInput")}
      verb={t("routines.saveButton")}
      cancel={t("app.cancel")}
      ready={keyOf(name) !== ""}
      busy={edits.isSaving}
      onSubmit={() => edits.apply({ kind: "make_input", step: number, name: keyOf(name) }, onClose)}
      onClose={close}
    >
      <Field
        name="input_name"
        label={t("routines.editor.inputName")}
        hint={t("routines.editor.inputHint", { value: step.value ?? "" })}
        value={name}
        onChange={setName}
      />
      {edits.refusal && <Notice tone="bad" title={problemPhrase(t, edits.refusal).text} />}
    </FormDialog>
  );
}

/** An input's name is one word. */
function keyOf(words: string): string {
  return words.match(/[\p{L}\p{M}\p{Nd}]+/gu)?.join("_") ?? "";
}
