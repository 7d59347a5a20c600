import "./app.css";
import { useLayoutEffect } from "react";
import { useTranslation } from "react-i18next";
import { type Settings, useSettings } from "../api";
import { Loading } from "../components/EmptyState";
import { ProblemNotice } from "../components/Notice";
import { Page } from "../components/Page";
import { CompareScreen } from "../features/compare/CompareScreen";
import { EvalsScreen } from "../features/evals/EvalsScreen";
import { HistoryScreen } from "../features/history/HistoryScreen";
import { LauncherScreen } from "../features/launcher/LauncherScreen";
import { NotesScreen } from "../features/notes/NotesScreen";
import { RecordScreen } from "../features/recording/RecordScreen";
import { RoutinesScreen } from "../features/routines/RoutinesScreen";
import { RunScreen } from "../features/run/RunScreen";
import { SettingsScreen } from "../features/settings/SettingsScreen";
import { followLanguage } from "../locales";
import { type Route, useNavigation } from "../state/navigation";
import { Rail } from "./Rail";
import { Safeguard } from "./Safeguard";
import { Toasts } from "./Toasts";
import { useScheduleNews } from "./useScheduleNews";

export function App() {
  const { t } = useTranslation();
  const { data: settings, error } = useSettings();
  const route = useNavigation((state) => state.route);
  const language = settings?.language ?? null;
  useScheduleNews();
  useLayoutEffect(() => followLanguage(language), [language]);

  if (settings) {
    return (
      <div className="app">
        <Rail />
        <main>
          <Safeguard key={route.screen}>
            <Screen route={route} settings={settings} />
          </Safeguard>
        </main>
        <Toasts />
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

function Screen({ route, settings }: { route: Route; settings: Settings }) {
  switch (route.screen) {
    case "launcher":
      return <LauncherScreen settings={settings} from={route.from} />;
    case "record":
      return <RecordScreen collect={route.collect} />;
    case "history":
      return <HistoryScreen />;
    case "compare":
      return <CompareScreen key={route.ids.join()} ids={route.ids} />;
    case "routines":
      return <RoutinesScreen name={route.name} save={route.save} edit={route.edit} />;
    case "evals":
      return <EvalsScreen id={route.id} settings={settings} />;
    case "notes":
      return <NotesScreen name={route.name} />;
    case "run":
      return <RunScreen key={route.id} id={route.id} hasModel={settings.model !== null} />;
    case "settings":
      return <SettingsScreen settings={settings} section={route.section} taskWaits={route.taskWaits ?? false} />;
  }
}
