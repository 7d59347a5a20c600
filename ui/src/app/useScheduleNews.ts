import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { engine, type ScheduleNews } from "../api";
import { say } from "../locales/facts";
import { navigate, type Route } from "../state/navigation";
import { toast } from "../state/toasts";

const REFRESH_MS = 5000;

/** Tells the person when a scheduled routine fails or its result changes, whichever screen is open. */
export function useScheduleNews(): void {
  useQuery({
    queryKey: ["schedule-news"],
    queryFn: async () => (await engine.takeScheduleNews()).map(tell),
    refetchInterval: REFRESH_MS,
    refetchIntervalInBackground: true,
  });
}

function tell({ routine, run, earlier, kind, text }: ScheduleNews): string {
  const title = t(`routines.schedule.news.${kind}`, { routine });
  const offer = (label: string, route: Route) => ({ label, run: () => navigate(route) });
  const action = !run
    ? undefined
    : earlier
      ? offer(t("history.compare"), { screen: "compare", ids: [earlier, run] })
      : offer(t("routines.openRun"), { screen: "run", id: run });
  toast({ text: title, detail: say(text), fault: kind === "failed", action });
  void engine.notify(title, say(text));
  return title;
}
