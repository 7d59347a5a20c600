import { useTranslation } from "react-i18next";
import { DEFAULT_IDLE_MINUTES } from "../../api";
import { Select } from "../../components/Select";
import { SettingRow } from "../settings/Choice";

const MINUTES = [0, 2, 10, 30, 60];

/** How long a run's browser waits for a follow-up. */
export function IdleTime({ minutes, onChange }: { minutes?: number; onChange(minutes: number): void }) {
  const { t } = useTranslation();
  const chosen = minutes ?? DEFAULT_IDLE_MINUTES;
  const options = [...new Set([...MINUTES, chosen])]
    .sort((a, b) => a - b)
    .map((count) => ({ value: String(count), label: count ? t("logins.minutes", { count }) : t("logins.noWait") }));
  return (
    <SettingRow label={t("logins.idle")} hint={t("logins.idleHint")}>
      <Select
        name="idle_minutes"
        label={t("logins.idle")}
        value={String(chosen)}
        options={options}
        onChange={(value) => onChange(Number(value))}
      />
    </SettingRow>
  );
}
