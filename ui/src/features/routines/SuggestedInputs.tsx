import { useTranslation } from "react-i18next";
import type { InputField } from "../../api";
import { Notice } from "../../components/Notice";

/** What the person calls a suggested input, or null for one that stays fixed. The others keep their names. */
export type InputNames = Record<string, string | null>;

const nameOf = (suggested: string, names: InputNames) =>
  Object.hasOwn(names, suggested) ? (names[suggested] ?? null) : suggested;

/** Each chosen input with its value as the run used it, or null while two have one name. */
export function chosenInputs(values: InputField[], names: InputNames): Record<string, string> | null {
  const inputs = values.flatMap((value) => {
    const name = nameOf(value.name, names)?.trim();
    return name ? [[name, value.default ?? ""] as const] : [];
  });
  return new Set(inputs.map(([name]) => name)).size < inputs.length ? null : Object.fromEntries(inputs);
}

interface Props {
  values: InputField[];
  names: InputNames;
  onChange(names: InputNames): void;
}

/** The values that a run entered, each to be ticked and named as an input. */
export function SuggestedInputs({ values, names, onChange }: Props) {
  const { t } = useTranslation();
  return (
    <>
      {values.length > 0 && <p className="muted">{t("routines.save.inputs")}</p>}
      {values.map(({ name: suggested, default: value }) => {
        const name = nameOf(suggested, names);
        return (
          <div key={suggested} className="routine-suggestion field">
            <label className="row">
              <input
                type="checkbox"
                checked={name !== null}
                onChange={({ target }) => onChange({ ...names, [suggested]: target.checked ? suggested : null })}
              />
              <span className="truncate">{value}</span>
            </label>
            <input
              aria-label={t("routines.save.inputName", { value: value ?? "" })}
              disabled={name === null}
              value={name ?? ""}
              onChange={({ target }) => onChange({ ...names, [suggested]: target.value })}
            />
          </div>
        );
      })}
      {!chosenInputs(values, names) && <Notice tone="warn" title={t("routines.save.doubled")} />}
    </>
  );
}
