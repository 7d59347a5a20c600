import { useMutation } from "@tanstack/react-query";
import { Crosshair } from "lucide-react";
import { useTranslation } from "react-i18next";
import { type Calibration, type CoordinateSpace, engine, type Settings, type VisionSettings } from "../../api";
import { Button } from "../../components/Button";
import { Form } from "../../components/Form";
import { Notice, ProblemNotice } from "../../components/Notice";
import { Section } from "../../components/Page";
import { SegmentedField } from "../../components/Segmented";
import { EndpointFields } from "./ModelFields";
import { SaveRow } from "./SaveRow";
import { ScreenshotChoice } from "./ScreenshotChoice";
import { useEndpointForm } from "./useEndpointForm";

const DASHSCOPE = "https://dashscope.aliyuncs.com/compatible-mode/v1";
const SUGGESTIONS = ["gui-plus", "gui-plus-2026-02-26"];
const DIALECTS = ["automatic", "json", "tool_call", "ui_tars"] as const;
const SPACES = ["automatic", "pixels", "thousandths"] as const;
const BLANK: VisionSettings = { base_url: "", model: "", dialect: null, space: null };

export function VisionSection({ settings: { vision: saved, send_screenshots } }: { settings: Settings }) {
  const { t } = useTranslation();
  const endpoint = useEndpointForm("vision", saved, BLANK);
  const calibration = useMutation({ mutationFn: engine.calibrate });
  const { form, showErrors } = endpoint;
  const edit: typeof endpoint.edit = (changes) => {
    endpoint.edit(changes);
    calibration.reset();
  };
  const calibrate = (changes?: Partial<VisionSettings>) => endpoint.saveThen(calibration.mutate, changes);
  const problem = endpoint.save.error ?? calibration.error;

  return (
    <Section title={t("vision.title")} aside={<p className="caption">{t("vision.hint")}</p>}>
      <Form className="card settings-card" onSubmit={endpoint.submit}>
        <div className="stack">
          <Suggestions form={form} onChange={edit} />
          <EndpointFields
            prefix="vision_"
            form={form}
            showErrors={showErrors}
            needsKey={form.base_url === DASHSCOPE}
            onChange={edit}
          />
          <Overrides form={form} onChange={edit} />
          {problem && <ProblemNotice problem={problem} />}
          {saved && calibration.data && (
            <CalibrationNotice result={calibration.data} onFix={(space) => calibrate({ space })} />
          )}
          <SaveRow endpoint={endpoint} saveLabel={t("vision.save")} removeLabel={t("vision.remove")}>
            <Button
              icon={Crosshair}
              title={t("vision.calibrateHint")}
              busy={calibration.isPending}
              onClick={() => calibrate()}
            >
              {t("vision.calibrate")}
            </Button>
          </SaveRow>
        </div>
        <ScreenshotChoice saved={send_screenshots} />
      </Form>
    </Section>
  );
}

interface FieldsProps {
  form: VisionSettings;
  onChange(changes: Partial<VisionSettings & { key: string }>): void;
}

function Suggestions({ form, onChange }: FieldsProps) {
  const { t } = useTranslation();
  const onDashScope = form.base_url.trim() === DASHSCOPE;
  return (
    <fieldset className="row wrap" aria-label={t("vision.suggestions")}>
      {SUGGESTIONS.map((model) => (
        <Button
          key={model}
          small
          aria-pressed={onDashScope && form.model === model}
          // A key typed for another provider must not travel to this one.
          onClick={() => onChange({ ...BLANK, base_url: DASHSCOPE, model, ...(!onDashScope && { key: "" }) })}
        >
          {model}
        </Button>
      ))}
      <p className="caption">{t("vision.others")}</p>
    </fieldset>
  );
}

function Overrides({ form, onChange }: FieldsProps) {
  const { t } = useTranslation();
  return (
    <div className="settings-overrides">
      <SegmentedField
        label={t("vision.dialect")}
        value={form.dialect ?? "automatic"}
        options={DIALECTS.map((value) => ({ value, label: t(`vision.dialects.${value}`) }))}
        onChange={(value) => onChange({ dialect: value === "automatic" ? null : value })}
      />
      <SegmentedField
        label={t("vision.space")}
        value={form.space ?? "automatic"}
        options={SPACES.map((value) => ({ value, label: t(`vision.spaces.${value}`) }))}
        onChange={(value) => onChange({ space: value === "automatic" ? null : value })}
      />
    </div>
  );
}

function CalibrationNotice({ result, onFix }: { result: Calibration; onFix(space: CoordinateSpace): void }) {
  const { t } = useTranslation();
  const { hits, targets, mean_error: error, likelier_space: likelier } = result;
  const space = likelier && t(`vision.spaces.${likelier}`);
  const allHit = hits === targets;
  return (
    <Notice
      tone={allHit && !likelier ? "good" : "warn"}
      title={t("vision.hits", { hits, targets })}
      text={error === null ? t("vision.noPoints") : t("vision.meanError", { error: error.toFixed(1) })}
      detail={
        space
          ? t("vision.wrongSpace", { space })
          : error === null
            ? undefined
            : t(allHit ? "vision.rightSpace" : "vision.otherMisses")
      }
      action={
        likelier && (
          <Button small onClick={() => onFix(likelier)}>
            {t("vision.fix")}
          </Button>
        )
      }
    />
  );
}
