import { useTranslation } from "react-i18next";
import { type ModelSettings, useHasApiKey, usePresets } from "../../api";
import { Button } from "../../components/Button";
import { Field } from "../../components/Field";

/** An empty key leaves the saved one as it is. */
export type ModelForm = ModelSettings & { key: string };

const isWebAddress = (text: string) => /^https?:\/\/\S+$/i.test(text.trim());

export function isComplete(form: ModelForm): boolean {
  return isWebAddress(form.base_url) && form.model.trim() !== "";
}

interface Props {
  form: ModelForm;
  showErrors: boolean;
  onChange(changes: Partial<ModelForm>): void;
}

export function ModelFields({ form, showErrors, onChange }: Props) {
  const { t } = useTranslation();
  const presets = usePresets().data ?? [];
  const current = presets.find((preset) => preset.base_url === form.base_url.trim());
  const hasKey = useHasApiKey(form.base_url.trim()).data;
  const keyless = current?.needs_key ? undefined : t("settings.keyOptional");
  return (
    <>
      <fieldset className="row wrap" aria-label={t("settings.provider")}>
        {presets.map((preset) => (
          <Button
            key={preset.id}
            small
            aria-pressed={preset === current}
            // A key typed for one provider must not travel to another.
            onClick={() =>
              preset !== current && onChange({ base_url: preset.base_url, model: preset.model ?? "", key: "" })
            }
          >
            {preset.name}
          </Button>
        ))}
      </fieldset>
      <div className="settings-endpoint">
        <Field
          name="base_url"
          label={t("settings.baseUrl")}
          placeholder="https://…/v1"
          value={form.base_url}
          error={showErrors && !isWebAddress(form.base_url) && t("settings.badUrl")}
          onChange={(base_url) => onChange({ base_url })}
        />
        <Field
          name="model"
          label={t("settings.modelName")}
          value={form.model}
          error={showErrors && !form.model.trim() && t("settings.noModelName")}
          onChange={(model) => onChange({ model })}
        />
      </div>
      <Field
        name="key"
        type="password"
        label={t("settings.key")}
        hint={t("settings.keyHint")}
        placeholder={hasKey ? t("settings.keySaved") : keyless}
        value={form.key}
        onChange={(key) => onChange({ key })}
      />
    </>
  );
}
