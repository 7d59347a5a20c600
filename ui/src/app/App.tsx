import "./app.css";
import { useLayoutEffect } from "react";
import { useTranslation } from "react-i18next";
import { type Settings, useSettings } from "../api";
import { Loading } from "../components/EmptyState";
import { ProblemNotice } from "../components/Notice";
import { Page } from "../components/Page";
import { HistoryScreen } from "../features/history/HistoryScreen";
import { LauncherScreen } from "../features/launcher/LauncherScreen";
import { RunScreen } from "../features/run/RunScreen";
import { SettingsScreen } from "../features/settings/SettingsScreen";
import { setLanguage } from "../locales";
import { useNavigation } from "../state/navigation";
import { Rail } from "./Rail";

export function App() {
  const { t } = useTranslation();
  const { data: settings, error } = useSettings();
  const language = settings?.language ?? null;
  useLayoutEffect(() => setLanguage(language), [language]);

  if (settings) {
    return (
      <div className="app">
        <Rail />
        <main>
          <Screen settings={settings} />
        </main>
      </div>
    );
  }
  if (!error) return <Loading />;
  return (
    <Page title={t("app.cannotStart")} lead={t("app.cannotStartHint")}>
      <ProblemNotice problem={error} />
    </Page>
  );
}

function Screen({ settings }: { settings: Settings }) {
  const route = useNavigation((state) => state.route);
  switch (route.screen) {
    case "launcher":
      return <LauncherScreen model={settings.model} hasVision={settings.vision !== null} />;
    case "history":
      return <HistoryScreen />;
    case "run":
      return <RunScreen key={route.id} id={route.id} hasModel={settings.model !== null} />;
    case "settings":
      return <SettingsScreen settings={settings} taskWaits={route.taskWaits ?? false} />;
  }
}
