import { useTranslation } from "react-i18next";
import type { PythonMode, PythonSettings } from "../../../api";
import { isWebAddress } from "../address";
import { Choice } from "../Choice";
import { SettingsCard } from "../SettingsCard";
import { useSaveGroup } from "../useSaveGroup";
import { SavedField } from "./SavedField";
import { ServiceKey } from "./ServiceKey";

const MODES: PythonMode[] = ["automatic", "daytona", "off"];
const LIMITS = [
  { name: "seconds", least: 1, most: 600 },
  { name: "memory_mb", least: 128, most: 16_384 },
] as const;

export function PythonSection({ python }: { python: PythonSettings }) {
  const { t } = useTranslation();
  const save = useSaveGroup("python");
  const store = (changes: Partial<PythonSettings>) => save.mutate(() => changes);
  return (
    <SettingsCard title="Python" hint={t("toolSettings.pythonHint")} problem={save.error}>
      <Choice
        label={t("toolSettings.sandbox")}
        hint={t(`toolSettings.modeHints.${python.mode}`)}
        value={python.mode}
        options={MODES.map((value) => ({ value, label: t(`toolSettings.modes.${value}`) }))}
        onChange={(mode) => store({ mode })}
      />
      {python.mode !== "off" && (
        <div className="settings-pairs">
          {LIMITS.map(({ name, least, most }) => (
            <SavedField
              key={name}
              name={name}
              inputMode="numeric"
              label={t(`toolSettings.${name}`)}
              saved={String(python[name])}
              faultOf={(text) =>
                !(/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) &&
                t("toolSettings.range", { least, most })
              }
              onSave={(text) => store({ [name]: Number(text) })}
            />
          ))}
          <SavedField
            name="daytona_url"
            label={t("toolSettings.address", { name: "Daytona" })}
            placeholder={t("toolSettings.hosted")}
            saved={python.daytona_url ?? ""}
            faultOf={(url) => url !== "" && !isWebAddress(url) && t("settings.badUrl")}
            onSave={(url) => store({ daytona_url: url || null })}
          />
          <ServiceKey service="daytona" name="Daytona" />
        </div>
      )}
    </SettingsCard>
  );
}
