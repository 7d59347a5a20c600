import "./launcher.css";
import { useMutation } from "@tanstack/react-query";
import { Cpu, Play, Plus } from "lucide-react";
import { useEffect, useReducer, useRef } from "react";
import { useTranslation } from "react-i18next";
import { engine, type Settings } from "../../api";
import { Button } from "../../components/Button";
import { ProblemNotice } from "../../components/Notice";
import { Page } from "../../components/Page";
import { navigate } from "../../state/navigation";
import { taskOf, useDraft } from "./draft";
import { dropHiddenPasswords, noteStart } from "./lastStart";
import { useProfiles } from "./ProfileField";
import { RecentTasks, usePastTask } from "./RecentTasks";
import { TaskFields } from "./TaskFields";
import { TemplateList } from "./templates/TemplateList";
import { useRecording } from "./templates/useTemplates";

export function LauncherScreen({ settings, from }: { settings: Settings; from?: string }) {
  const { t } = useTranslation();
  const runButton = useRef<HTMLButtonElement>(null);
  const draft = useDraft();
  const [model, hasVision] = [settings.model, Boolean(settings.vision)];
  const task = taskOf(draft, hasVision);
  const playRecording = useRecording(draft);
  const profileBusy = useProfiles().some(({ name, in_use }) => in_use && name === task?.profile);

  const past = usePastTask();
  useEffect(() => void (from && past.mutate(from)), [from, past.mutate]);

  useEffect(() => void (from || dropHiddenPasswords()), [from]);

  const launch = useMutation({
    mutationFn: (start: () => Promise<string>) => start(),
    onSuccess: (id) => {
      noteStart(id);
      navigate({ screen: "run", id });
    },
    onError: ({ code }) => code === "no_model" && navigate({ screen: "settings", taskWaits: true }),
  });
  useEffect(() => (launch.isError ? useDraft.subscribe(launch.reset) : undefined), [launch.isError, launch.reset]);
  const run = () => {
    if (!task || profileBusy || launch.isPending) return;
    const start = async () => {
      if (task.my_browser) await engine.connectChrome();
      return engine.start(task);
    };
    launch.mutate(playRecording && !model ? playRecording : start);
  };
  useControlEnter(run);

  const problem = launch.error ?? past.error;
  const hint = (() => {
    if (profileBusy) return t("launcher.profile.busy", { name: draft.profile ?? "" });
    if (!model) return t(playRecording ? "launcher.playsWithoutModel" : "launcher.needsModel");
    return draft.strategy === "vision" && !hasVision && t("launcher.noVision");
  })();
  // The button can take the focus only once the new draft has enabled it.
  const [choices, focusRun] = useReducer((count: number) => count + 1, 0);
  useEffect(() => void (choices && runButton.current?.focus()), [choices]);

  return (
    <Page className="launcher" title={t("launcher.title")} lead={t("launcher.lead")}>
      <div className="composer card">
        <TaskFields draft={draft} hasVision={hasVision} pastRun={past.isSuccess ? past.variables : undefined} />
        <footer className="row">
          <Button variant="quiet" small icon={model ? Cpu : Plus} onClick={() => navigate({ screen: "settings" })}>
            <span className="truncate">{model?.model ?? t("launcher.addModel")}</span>
          </Button>
          <p className="caption grow" role="status" data-tone={profileBusy ? "warn" : undefined}>
            {hint}
          </p>
          {model && playRecording && (
            <Button disabled={launch.isPending} onClick={() => launch.mutate(playRecording)}>
              {t("launcher.playRecorded")}
            </Button>
          )}
          <Button
            ref={runButton}
            type="submit"
            variant="primary"
            icon={Play}
            title="Ctrl+Enter"
            disabled={!task || profileBusy}
            busy={launch.isPending}
            onClick={run}
          >
            {t("launcher.run")}
          </Button>
        </footer>
      </div>
      {problem && <ProblemNotice problem={problem} />}
      <TemplateList chosen={draft.template?.id} hasModel={model !== null} onReady={focusRun} />
      <RecentTasks onChoose={(id) => past.mutate(id, { onSuccess: focusRun })} />
    </Page>
  );
}

/** Anywhere on the screen. A dialog keeps its keys to itself. */
function useControlEnter(run: () => void) {
  useEffect(() => {
    const listen = (event: KeyboardEvent) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing || event.repeat) return;
      event.preventDefault();
      run();
    };
    window.addEventListener("keydown", listen);
    return () => window.removeEventListener("keydown", listen);
  }, [run]);
}
