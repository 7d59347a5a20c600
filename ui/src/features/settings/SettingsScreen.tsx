import "./settings.css";
import {
  Coins,
  Cpu,
  Globe,
  HardDrive,
  type LucideIcon,
  ShieldCheck,
  SlidersHorizontal,
  Stethoscope,
  Wrench,
} from "lucide-react";
import type { ComponentType } from "react";
import { useTranslation } from "react-i18next";
import type { Settings } from "../../api";
import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import { navigate, type SettingsSection } from "../../state/navigation";
import { UsageSettings } from "../usage/UsageSettings";
import { BrowserSettings } from "./BrowserSettings";
import { Doctor } from "./Doctor";
import { GeneralSettings } from "./GeneralSettings";
import { ModelSettings } from "./ModelSettings";
import { StorageSettings } from "./StorageSettings";
import { SafetySettings } from "./safety/SafetySettings";
import { ToolSettings } from "./tools/ToolSettings";

interface SectionEntry {
  icon: LucideIcon;
  Content: ComponentType<{ settings: Settings }>;
  /** Its forms are saved by a button, so it stays mounted behind the others and keeps what was typed. */
  hasForms?: boolean;
}

const SECTIONS: Record<SettingsSection, SectionEntry> = {
  models: { icon: Cpu, Content: ModelSettings, hasForms: true },
  usage: { icon: Coins, Content: UsageSettings },
  browser: { icon: Globe, Content: BrowserSettings },
  tools: { icon: Wrench, Content: ToolSettings },
  safety: { icon: ShieldCheck, Content: SafetySettings },
  storage: { icon: HardDrive, Content: StorageSettings },
  doctor: { icon: Stethoscope, Content: Doctor },
  general: { icon: SlidersHorizontal, Content: GeneralSettings },
};
const ENTRIES = Object.entries(SECTIONS) as [SettingsSection, SectionEntry][];

interface Props {
  settings: Settings;
  section?: SettingsSection;
  taskWaits: boolean;
}

export function SettingsScreen({ settings, section: open = "models", taskWaits }: Props) {
  const { t } = useTranslation();
  return (
    <div className="settings">
      <nav aria-label={t("settings.title")}>
        <h1>{t("settings.title")}</h1>
        {ENTRIES.map(([section, { icon: Icon }]) => (
          <button
            key={section}
            type="button"
            className="row hoverable"
            aria-current={section === open ? "page" : undefined}
            onClick={() => navigate({ screen: "settings", section, taskWaits })}
          >
            <Icon />
            {t(`settings.sections.${section}`)}
          </button>
        ))}
      </nav>
      {ENTRIES.filter(([section, { hasForms }]) => section === open || hasForms).map(([section, { Content }]) => (
        <div key={section} className="page" hidden={section !== open}>
          {taskWaits && section === open && <WaitingTask ready={settings.model !== null} />}
          <Content settings={settings} />
        </div>
      ))}
    </div>
  );
}

function WaitingTask({ ready }: { ready: boolean }) {
  const { t } = useTranslation();
  const state = ready ? "taskReady" : "taskWaits";
  return (
    <Notice
      tone={ready ? "good" : "accent"}
      title={t(`settings.${state}`)}
      text={t(`settings.${state}Hint`)}
      action={
        <Button small onClick={() => navigate({ screen: "launcher" })}>
          {t("settings.backToTask")}
        </Button>
      }
    />
  );
}
