import { useMutation, useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { useTranslation } from "react-i18next";
import { engine, queryClient, samplesQuery } from "../../api";
import { Section } from "../../components/Page";
import { useLanguage } from "../../locales";
import { datePhrase } from "../../locales/phrases";
import { type Draft, draftOf, editDraft } from "./draft";
import { FLIGHTS } from "./templates/templates";

const SHOWN = 4;
const SEARCHED = 30;

export function RecentTasks({ onChoose }: { onChoose(id: string): void }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const query = useQuery({ queryKey: ["recent-tasks"], queryFn: () => engine.searchHistory({}, null, SEARCHED) });
  // A follow-up's words mean nothing outside its conversation, and a recording has none.
  const firsts = (query.data?.runs ?? []).filter((run) => !run.turn && run.driver.kind !== "person");
  const runs = firsts.filter((run, at) => firsts.findIndex(({ task }) => task === run.task) === at);
  if (runs.length === 0) return null;
  return (
    <Section title={t("launcher.recent")}>
      <ul className="launcher-recent">
        {runs.slice(0, SHOWN).map((run) => (
          <li key={run.id}>
            <button type="button" className="row hoverable" onClick={() => onChoose(run.id)}>
              <History className="muted" />
              <span className="grow truncate">{run.task}</span>
              <span className="caption">
                {t(`outcome.${run.outcome}`)} · {datePhrase(language, run.started_at)}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** Fills the draft from a past run. A played sample comes back with its form. */
export function usePastTask() {
  return useMutation({
    mutationFn: async (id: string): Promise<Draft> => {
      const task = await engine.taskOf(id);
      const asked = (["en", "zh"] as const).map((language) => queryClient.ensureQueryData(samplesQuery(language)));
      const samples = (await Promise.all(asked).catch(() => [])).flat();
      const [first] = samples.some((sample) => sample.task.url === task.url) ? await engine.events(id) : [];
      if (first?.type !== "started" || first.driver.kind !== "routine") return draftOf(task);
      return { ...draftOf(task), templateChecks: task.checks, template: { id: FLIGHTS, values: first.driver.inputs } };
    },
    onSuccess: editDraft,
  });
}
