import "../../run/live/attention.css";
import { Play, Square, StepForward } from "lucide-react";
import { useTranslation } from "react-i18next";
import { engine, type RoutineSummary, type RunResult } from "../../../api";
import { ResultBadge } from "../../../components/Badge";
import { Button } from "../../../components/Button";
import { FormDialog } from "../../../components/Form";
import { Notice, ProblemNotice } from "../../../components/Notice";
import { useLanguage } from "../../../locales";
import { meaningPhrase, problemPhrase } from "../../../locales/phrases";
import { navigate } from "../../../state/navigation";
import { toastProblem } from "../../../state/toasts";
import { ApprovalForm } from "../../run/live/ApprovalForm";
import { LiveStage } from "../../run/live/LivePane";
import { QuestionForm } from "../../run/live/QuestionForm";
import { useSteering } from "../../run/live/useSteering";
import { Screenshot } from "../../run/stage/Screenshot";
import { useRun } from "../../run/useRun";
import { useInputFields } from "../InputFields";
import { usePictures } from "../Picture";
import { useChange } from "../useChange";
import { useDesk } from "./desk";
import { progressOf } from "./progress";
import { StepList } from "./StepList";

interface DialogProps {
  routine: RoutineSummary;
  onStart(run: string): void;
  onClose(): void;
}

export function TrialDialog({ routine, onStart, onClose }: DialogProps) {
  const { t } = useTranslation();
  const language = useLanguage();
  const { inputs, editors } = useInputFields(routine.inputs);
  const starting = useChange(() => engine.tryRoutine(routine.name, inputs, language).then(onStart));
  return (
    <FormDialog
      title={t("routines.trial.title")}
      verb={t("routines.trial.start")}
      cancel={t("app.cancel")}
      busy={starting.isPending}
      onSubmit={() => starting.mutate(undefined, { onSuccess: onClose })}
      onClose={onClose}
    >
      <p className="muted">{t("routines.trial.hint")}</p>
      {editors}
      {starting.error && <ProblemNotice problem={starting.error} />}
    </FormDialog>
  );
}

/** A replay that waits before each step, beside the list of them. */
export function Trial({ id, routine }: { id: string; routine: RoutineSummary }) {
  const { t } = useTranslation();
  const [, change] = useDesk(routine.name);
  const pictures = usePictures(routine);
  const { run, problem } = useRun(id);
  const steering = useSteering(id, run);
  const { result, waiting, latest } = run;
  const { number, marks } = progressOf(run);
  const count = routine.steps.length;
  const isOver = result !== null || problem !== null;
  const leave = () => {
    if (!isOver) engine.stop(id).catch(toastProblem);
    change(number > 0 && number <= count ? { trial: undefined, selected: number } : { trial: undefined });
  };
  const move = (kind: "step" | "resume") => {
    const isOpen = steering.standing === "paused";
    return { "aria-disabled": !isOpen, onClick: () => isOpen && steering.make(kind) };
  };
  return (
    <div className="editor-steps">
      <StepList routine={routine} pictures={pictures} current={number} marks={marks} />
      <div className="editor-trial">
        {isOver ? (
          <div className="live-floor">{latest && <Screenshot scene={{ frame: latest }} />}</div>
        ) : (
          <LiveStage id={id} run={run} />
        )}
        <div className="live-attention">
          {problem && <ProblemNotice problem={problem} />}
          {result && <Ending result={result} />}
          {waiting && (
            <div key={waiting.seq} hidden={steering.standing === "taken_over"}>
              {waiting.approval ? (
                <ApprovalForm id={id} question={waiting} approval={waiting.approval} own />
              ) : (
                <QuestionForm id={id} question={waiting} steering={steering} />
              )}
            </div>
          )}
        </div>
        <footer className="row">
          {isOver ? (
            <>
              {result && <ResultBadge result={result} />}
              <span className="grow" />
              <Button onClick={() => navigate({ screen: "run", id })}>{t("routines.openRun")}</Button>
              <Button variant="primary" onClick={leave}>
                {t("routines.trial.leave")}
              </Button>
            </>
          ) : (
            <>
              <Button icon={Square} onClick={leave}>
                {t("routines.trial.stop")}
              </Button>
              <span className="grow" />
              <Button icon={Play} {...move("resume")}>
                {t("routines.trial.rest")}
              </Button>
              <Button variant="primary" icon={StepForward} {...move("step")}>
                {number > count ? t("routines.trial.prove") : t("routines.trial.next", { number: number || 1 })}
              </Button>
            </>
          )}
        </footer>
      </div>
    </div>
  );
}

function Ending({ result }: { result: RunResult }) {
  const { t } = useTranslation();
  const { outcome, problem, answer } = result;
  const { text, detail } = problem ? problemPhrase(t, problem) : { text: meaningPhrase(t, result), detail: answer };
  const tone = outcome === "verified" ? "good" : outcome === "failed" ? "bad" : "warn";
  return <Notice tone={tone} text={text} detail={detail} />;
}
