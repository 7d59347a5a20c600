import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { type ModelSettings, useHasApiKey, usePresets } from "../../api";
import { Button } from "../../components/Button";
import { Field } from "../../components/Field";
import { SegmentedField } from "../../components/Segmented";
import { fitsPreset, isWebAddress, placeholderIn } from "./address";
import { Guide } from "./Guide";

export type Endpoint = Pick<ModelSettings, "base_url" | "model">;

export const NO_MODEL: ModelSettings = { base_url: "", model: "", api: null };

/** An empty key leaves the saved one as it is. */
export type ModelForm = ModelSettings & { key: string };

const FORMATS = ["automatic", "chat", "responses", "anthropic"] as const;

export function isComplete(form: Endpoint): boolean {
  return isWebAddress(form.base_url) && form.model.trim() !== "";
}

interface Props<Form = ModelForm> {
  /** Sets the fields' names apart from those of another endpoint. */
  prefix?: string;
  form: Form;
  showErrors: boolean;
  onChange(changes: Partial<Form>): void;
  /** Stands beside the model's name. */
  action?: ReactNode;
  /** Follows the model's name. */
  children?: ReactNode;
}

export function ModelFields({ prefix, form, showErrors, onChange, action, children }: Props) {
  const { t } = useTranslation();
  const presets = usePresets().data ?? [];
  // The lead stays while the person types, so that the fields do not move.
  const [beganEmpty] = useState(!form.base_url);
  const current = presets.find((preset) => fitsPreset(form.base_url.trim(), preset.base_url));
  return (
    <>
      {!prefix && beganEmpty && <p className="muted">{t("settings.guide.start")}</p>}
      <fieldset className="row wrap" aria-label={t("settings.provider")}>
        {presets.map((preset) => (
          <Button
            key={preset.id}
            small
            aria-pressed={preset === current}
            // A key typed for one provider must not travel to another.
            onClick={() =>
              preset !== current &&
              onChange({ base_url: preset.base_url, model: preset.model ?? "", api: null, key: "" })
            }
          >
            {preset.name}
          </Button>
        ))}
      </fieldset>
      {current && <Guide preset={current} />}
      <EndpointFields
        prefix={prefix}
        form={form}
        showErrors={showErrors}
        action={action}
        needsKey={current?.needs_key}
        onChange={onChange}
      >
        {children}
      </EndpointFields>
      <SegmentedField
        label={t("settings.format")}
        value={form.api ?? "automatic"}
        options={FORMATS.map((value) => ({ value, label: t(`settings.formats.${value}`) }))}
        onChange={(format) => onChange({ api: format === "automatic" ? null : format })}
      />
    </>
  );
}

interface EndpointProps extends Props<Endpoint & { key: string }> {
  needsKey?: boolean;
}

export function EndpointFields({ form, showErrors, prefix = "", needsKey, onChange, action, children }: EndpointProps) {
  const { t } = useTranslation();
  const hasKey = useHasApiKey(form.base_url.trim()).data;
  const keyless = needsKey ? undefined : t("settings.keyOptional");
  const placeholder = placeholderIn(form.base_url);
  const fillIn = placeholder && t("settings.fillIn", { placeholder });
  return (
    <>
      <div className="settings-endpoint">
        <Field
          name={`${prefix}base_url`}
          label={t("settings.baseUrl")}
          placeholder="https://…/v1"
          value={form.base_url}
          hint={fillIn}
          error={showErrors && !isWebAddress(form.base_url) && (fillIn ?? t("settings.badUrl"))}
          onChange={(base_url) => onChange({ base_url })}
        />
        <Field
          name={`${prefix}key`}
          type="password"
          label={t("settings.key")}
          hint={t("settings.keyHint")}
          placeholder={hasKey ? t("settings.keySaved") : keyless}
          value={form.key}
          onChange={(key) => onChange({ key })}
        />
      </div>
      <div className="settings-model">
        <Field
          name={`${prefix}model`}
          label={t("settings.modelName")}
          value={form.model}
          error={showErrors && !form.model.trim() && t("settings.noModelName")}
          onChange={(model) => onChange({ model })}
        />
        {action}
      </div>
      {children}
    </>
  );
}
