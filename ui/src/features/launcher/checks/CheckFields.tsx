import { useTranslation } from "react-i18next";
import { Field } from "../../../components/Field";
import { Select } from "../../../components/Select";
import { limitOf } from "../draft";
import { type CheckForm, KINDS, MAX_ROWS } from "./checkForm";

type Typed = Exclude<keyof CheckForm, "kind">;

export function CheckFields({ form, onChange }: { form: CheckForm; onChange(changes: Partial<CheckForm>): void }) {
  const { t } = useTranslation();
  const { kind } = form;
  const bind = (name: Typed) => ({ name, value: form[name], onChange: (value: string) => onChange({ [name]: value }) });
  const lines = (name: Typed, label: string) => (
    <label className="field">
      <span className="field-label">{label}</span>
      <textarea
        className="framed"
        name={name}
        rows={3}
        spellCheck={false}
        value={form[name]}
        onChange={({ target }) => onChange({ [name]: target.value })}
      />
    </label>
  );
  return (
    <>
      <div className="field">
        <span className="field-label">{t("launcher.doneWhen")}</span>
        <Select
          name="kind"
          label={t("launcher.doneWhen")}
          value={kind}
          options={KINDS.map((value) => ({ value, label: t(`launcher.check.kind.${value}`) }))}
          onChange={(kind) => onChange({ kind, contains: form.contains.split("\n")[0] ?? "" })}
        />
        <p className="caption">{t(`launcher.check.hint.${kind}`)}</p>
      </div>
      {(kind === "text" || kind === "absent" || kind === "url") && (
        <Field label={t(`launcher.check.${kind}`)} {...bind("contains")} />
      )}
      {kind === "field" && (
        <>
          <Field label={t("launcher.check.name")} {...bind("name")} />
          <Field label={t("launcher.check.equals")} {...bind("equals")} />
        </>
      )}
      {kind === "rows" && (
        <>
          {lines("contains", t("launcher.check.parts"))}
          <Field
            label={t("launcher.check.atLeast")}
            inputMode="numeric"
            error={!limitOf(form.atLeast, MAX_ROWS) && t("launcher.range", { max: MAX_ROWS })}
            {...bind("atLeast")}
          />
          <Field
            label={t("launcher.check.orText")}
            placeholder={t("launcher.check.orTextExample")}
            {...bind("orText")}
          />
        </>
      )}
      {kind === "file" && (
        <>
          <Field label={t("launcher.check.path")} placeholder="prices.xlsx" {...bind("path")} />
          {lines("contains", t("launcher.check.holds"))}
        </>
      )}
      {kind === "output" && lines("fields", t("launcher.check.fields"))}
    </>
  );
}
