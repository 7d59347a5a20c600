import { useState } from "react";
import { useTranslation } from "react-i18next";
import { DEFAULT_PARALLEL_RUNS, type Settings, useSaveSettings } from "../../api";
import { Field } from "../../components/Field";
import { Select } from "../../components/Select";
import { IdleTime } from "../logins/IdleTime";
import { KeptLogins } from "../logins/KeptLogins";
import { Certificates } from "./Certificates";
import { Choice, SettingRow } from "./Choice";
import { Profiles } from "./Profiles";
import { SettingsCard } from "./SettingsCard";
import { useSaveGroup } from "./useSaveGroup";

const RUNS_AT_ONCE = [1, 2, 3, 4, 6, 8];

export function BrowserSettings({ settings: { browser, parallel_runs } }: { settings: Settings }) {
  const { t } = useTranslation();
  const save = useSaveSettings();
  const saveBrowser = useSaveGroup("browser");
  const problem = save.error ?? saveBrowser.error;
  const [path, setPath] = useState(browser.path ?? "");
  const store = (headless: boolean) => saveBrowser.mutate(() => ({ path: path.trim() || null, headless }));
  const storePath = () => path !== (browser.path ?? "") && store(browser.headless);
  const atOnce = parallel_runs ?? DEFAULT_PARALLEL_RUNS;
  const counts = [...new Set([...RUNS_AT_ONCE, atOnce])].sort((a, b) => a - b).map(String);
  return (
    <>
      <SettingsCard title={t("settings.browser")} problem={problem}>
        <Field
          name="browser"
          label={t("settings.browserPath")}
          placeholder={t("settings.browserPathPlaceholder")}
          value={path}
          onChange={setPath}
          onBlur={storePath}
          onKeyDown={({ key }) => key === "Enter" && storePath()}
        />
        <Choice
          label={t("settings.browserWindow")}
          hint={t("settings.browserWindowHint")}
          value={browser.headless ? "hidden" : "shown"}
          options={(["shown", "hidden"] as const).map((value) => ({ value, label: t(`settings.${value}`) }))}
          onChange={(value) => store(value === "hidden")}
        />
        <SettingRow label={t("settings.atOnce")} hint={t("settings.atOnceHint")}>
          <Select
            name="parallel_runs"
            label={t("settings.atOnce")}
            value={String(atOnce)}
            options={counts.map((value) => ({ value, label: value }))}
            onChange={(value) => save.mutate({ parallel_runs: Number(value) })}
          />
        </SettingRow>
        <IdleTime
          minutes={browser.idle_minutes}
          onChange={(idle_minutes) => saveBrowser.mutate(() => ({ idle_minutes }))}
        />
      </SettingsCard>
      <KeptLogins />
      <Profiles />
      <Certificates trusted={browser.trusted_certificates} />
    </>
  );
}
