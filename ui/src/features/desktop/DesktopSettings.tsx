import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { engine } from "../../api";
import { Choice } from "../settings/Choice";
import { SettingsCard } from "../settings/SettingsCard";
import { useAbout } from "./useAbout";

export function DesktopSettings() {
  const { t } = useTranslation();
  const { data: about, refetch } = useAbout();
  const change = useMutation({ mutationFn: engine.startAtLogin, onSettled: () => refetch() });
  if (!about) return null;
  return (
    <SettingsCard title={t("desktop.title")} problem={change.error}>
      <Choice
        label={t("desktop.atLogin")}
        hint={t(about.has_tray ? "desktop.withTray" : "desktop.withoutTray")}
        value={about.starts_at_login ? "on" : "off"}
        options={(["off", "on"] as const).map((value) => ({ value, label: t(`desktop.${value}`) }))}
        onChange={(value) => change.mutate(value === "on")}
      />
    </SettingsCard>
  );
}
