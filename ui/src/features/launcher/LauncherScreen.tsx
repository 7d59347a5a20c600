import "./launcher.css";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Cpu, Play, Plus } from "lucide-react";
import { useRef } from "react";
import { useTranslation } from "react-i18next";
import { engine, type ModelSettings, type Sample, samplesQuery, type Task } from "../../api";
import { Button } from "../../components/Button";
import { ProblemNotice } from "../../components/Notice";
import { Page } from "../../components/Page";
import { useLanguage } from "../../locales";
import { navigate } from "../../state/navigation";
import { type Draft, draftOf, isSample, taskOf, useDraft } from "./draft";
import { SampleList } from "./SampleList";
import { TaskFields } from "./TaskFields";

export function LauncherScreen({ model, hasVision }: { model: ModelSettings | null; hasVision: boolean }) {
  const { t } = useTranslation();
  const runButton = useRef<HTMLButtonElement>(null);
  const draft = useDraft();
  const task = taskOf(draft, hasVision);
  const sample = useMatchingSample(draft);

  const launch = useMutation({
    mutationFn: (task: Task) => (sample && !model ? engine.playSample(sample.id, sample.language) : engine.start(task)),
    onSuccess: (id) => navigate({ screen: "run", id }),
    onError: ({ code }) => code === "no_model" && navigate({ screen: "settings", taskWaits: true }),
  });
  const edit = (changes: Partial<Draft>) => {
    if (launch.isError) launch.reset();
    useDraft.setState(changes);
  };
  const choose = (chosen: Sample) => {
    // These two belong to the person's model, and not to the task.
    edit({ ...draftOf(chosen.task), contextTokens: draft.contextTokens, strategy: draft.strategy });
    requestAnimationFrame(() => runButton.current?.focus());
  };

  return (
    <Page className="launcher" title={t("launcher.title")} lead={t("launcher.lead")}>
      <form
        className="composer card"
        onSubmit={(event) => {
          event.preventDefault();
          if (task && !launch.isPending) launch.mutate(task);
        }}
      >
        <TaskFields draft={draft} hasVision={hasVision} onChange={edit} />
        <footer className="row">
          <Button variant="quiet" small icon={model ? Cpu : Plus} onClick={() => navigate({ screen: "settings" })}>
            <span className="truncate">{model?.model ?? t("launcher.addModel")}</span>
          </Button>
          <p className="caption grow">
            {sample && !model
              ? t("launcher.playsWithoutModel")
              : draft.strategy === "vision" && !hasVision && t("launcher.noVision")}
          </p>
          <Button ref={runButton} type="submit" variant="primary" icon={Play} disabled={!task} busy={launch.isPending}>
            {t("launcher.run")}
          </Button>
        </footer>
      </form>
      {launch.error && <ProblemNotice problem={launch.error} />}
      <SampleList language={useLanguage()} onChoose={choose} />
    </Page>
  );
}

/** A sample's text counts in either language, whichever the window is in. */
function useMatchingSample(draft: Draft) {
  const samples = { en: useQuery(samplesQuery("en")).data, zh: useQuery(samplesQuery("zh")).data };
  for (const language of ["en", "zh"] as const) {
    const sample = samples[language]?.find((candidate) => isSample(draft, candidate));
    if (sample) return { id: sample.id, language };
  }
  return null;
}
