import "./settings.css";
import { useTranslation } from "react-i18next";
import type { Settings } from "../../api";
import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import { Page } from "../../components/Page";
import { navigate } from "../../state/navigation";
import { EmbeddingsSection } from "./EmbeddingsSection";
import { ModelSection } from "./ModelSection";
import { AppearanceSection, BrowserSection } from "./Preferences";
import { VisionSection } from "./VisionSection";

export function SettingsScreen({ settings, taskWaits }: { settings: Settings; taskWaits: boolean }) {
  const { t } = useTranslation();
  const state = settings.model ? "taskReady" : "taskWaits";
  return (
    <Page className="settings" title={t("settings.title")}>
      {taskWaits && (
        <Notice
          tone={settings.model ? "good" : "accent"}
          title={t(`settings.${state}`)}
          text={t(`settings.${state}Hint`)}
          action={
            <Button small onClick={() => navigate({ screen: "launcher" })}>
              {t("settings.backToTask")}
            </Button>
          }
        />
      )}
      <ModelSection saved={settings.model} />
      <VisionSection saved={settings.vision} sendsScreenshots={settings.send_screenshots} />
      <BrowserSection saved={settings.browser} />
      <AppearanceSection language={settings.language} />
      <EmbeddingsSection saved={settings.embeddings} />
    </Page>
  );
}
