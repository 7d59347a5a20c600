import { useTranslation } from "react-i18next";
import { type Language, type Settings, useSaveSettings } from "../../api";
import { LANGUAGE_NAMES } from "../../locales";
import { THEMES, useTheme } from "../../state/theme";
import { DesktopSettings } from "../desktop/DesktopSettings";
import { Choice } from "./Choice";
import { SettingsCard } from "./SettingsCard";

export function GeneralSettings({ settings: { language } }: { settings: Settings }) {
  const { t } = useTranslation();
  const save = useSaveSettings();
  const theme = useTheme((state) => state.theme);
  return (
    <>
      <SettingsCard title={t("settings.appearance")} problem={save.error}>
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
      </SettingsCard>
      <DesktopSettings />
    </>
  );
}
