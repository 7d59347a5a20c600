import { type ComponentProps, useState } from "react";
import { useTranslation } from "react-i18next";
import { type BrowserSettings, type Language, useSaveSettings } from "../../api";
import { Field } from "../../components/Field";
import { ProblemNotice } from "../../components/Notice";
import { Section } from "../../components/Page";
import { Segmented } from "../../components/Segmented";
import { LANGUAGE_NAMES } from "../../locales";
import { THEMES, useTheme } from "../../state/theme";

export function BrowserSection({ saved }: { saved: BrowserSettings }) {
  const { t } = useTranslation();
  const save = useSaveSettings();
  const [path, setPath] = useState(saved.path ?? "");
  const store = (headless: boolean) => save.mutate({ browser: { path: path.trim() || null, headless } });
  return (
    <Section title={t("settings.browser")}>
      {save.error && <ProblemNotice problem={save.error} />}
      <div className="card settings-card">
        <Field
          name="browser"
          label={t("settings.browserPath")}
          placeholder={t("settings.browserPathPlaceholder")}
          value={path}
          onChange={setPath}
          onBlur={() => path !== (saved.path ?? "") && store(saved.headless)}
        />
        <Choice
          label={t("settings.browserWindow")}
          hint={t("settings.browserWindowHint")}
          value={saved.headless ? "hidden" : "shown"}
          options={(["shown", "hidden"] as const).map((value) => ({ value, label: t(`settings.${value}`) }))}
          onChange={(value) => store(value === "hidden")}
        />
      </div>
    </Section>
  );
}

export function ScreenshotChoice({ saved }: { saved: boolean }) {
  const { t } = useTranslation();
  const save = useSaveSettings();
  return (
    <div className="section">
      <Choice
        label={t("vision.screenshots")}
        hint={t("vision.screenshotsHint")}
        value={saved ? "withImage" : "textOnly"}
        options={(["textOnly", "withImage"] as const).map((value) => ({ value, label: t(`vision.${value}`) }))}
        onChange={(value) => save.mutate({ send_screenshots: value === "withImage" })}
      />
      {save.error && <ProblemNotice problem={save.error} />}
    </div>
  );
}

export function AppearanceSection({ language }: { language: Language | null }) {
  const { t } = useTranslation();
  const save = useSaveSettings();
  const theme = useTheme((state) => state.theme);
  return (
    <Section title={t("settings.appearance")}>
      {save.error && <ProblemNotice problem={save.error} />}
      <div className="card settings-card">
        <Choice<Language | "system">
          label={t("settings.language")}
          value={language ?? "system"}
          options={[
            { value: "system", label: t("settings.system") },
            { value: "en", label: LANGUAGE_NAMES.en },
            { value: "zh", label: LANGUAGE_NAMES.zh },
          ]}
          onChange={(value) => save.mutate({ language: value === "system" ? null : value })}
        />
        <Choice
          label={t("settings.theme")}
          value={theme}
          options={THEMES.map((value) => ({ value, label: t(`settings.${value}`) }))}
          onChange={(value) => useTheme.setState({ theme: value })}
        />
      </div>
    </Section>
  );
}

function Choice<T extends string>({ hint, ...choice }: ComponentProps<typeof Segmented<T>> & { hint?: string }) {
  return (
    <div className="row">
      <div className="grow">
        <p>{choice.label}</p>
        {hint && <p className="caption">{hint}</p>}
      </div>
      <Segmented {...choice} />
    </div>
  );
}
