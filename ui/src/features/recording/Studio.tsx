import "./recording.css";
import { useMutation } from "@tanstack/react-query";
import { Check, Footprints, Trash2 } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { type Driver, engine, type Problem } from "../../api";
import { Button } from "../../components/Button";
import { Confirm } from "../../components/Confirm";
import { Loading } from "../../components/EmptyState";
import { ProblemNotice } from "../../components/Notice";
import { Spinner } from "../../components/Spinner";
import { navigate } from "../../state/navigation";
import { toastProblem } from "../../state/toasts";
import { ApprovalStage } from "../run/live/ApprovalStage";
import { Attention } from "../run/live/Attention";
import { useSteering } from "../run/live/useSteering";
import type { RunView } from "../run/runView";
import { Address } from "../run/stage/Address";
import { Screenshot } from "../run/stage/Screenshot";
import { closeTeaching, editTeaching, UNTOUCHED, useTeachingDrafts } from "./drafts";
import { hasPointed, Pointed, Pointing } from "./pointing";
import { RecordedSteps } from "./RecordedSteps";
import { TeachingForm } from "./TeachingForm";
import { useRecorded } from "./useRecorded";

type Person = Extract<Driver, { kind: "person" }>;

interface Props {
  id: string;
  run: RunView;
  driver: Person;
  hasModel: boolean;
  /** Why the run could not be followed, if it could not. */
  problem: Problem | null;
}

/** A recording: its steps as the person does them, and then the routine to be made of them. */
export function Studio({ id, run, driver, hasModel, problem }: Props) {
  const { t } = useTranslation();
  const { own } = useSteering(id, run);
  const recorded = useRecorded(id, run);
  const { routine, picks } = driver;
  const { result, isShowing } = run;
  const phase = result ? "ended" : !isShowing ? (routine ? "playing" : "opening") : picks ? "repicking" : "recording";

  useEffect(() => {
    if (!result) return own ? editTeaching(id) : undefined;
    // With nothing to save, the run's own screen says what went wrong.
    if (result.outcome === "stopped" || picks || !isShowing) closeTeaching(id);
    if (picks && result.outcome !== "failed" && isShowing) leave(driver);
  }, [id, own, result, picks, isShowing, driver]);

  const finishing = useMutation({ mutationFn: () => engine.finishRecording(id), onError: toastProblem });
  const isFinishing = finishing.isPending || finishing.isSuccess;
  const canAct = own || result !== null;
  return (
    <div className="studio" data-phase={phase}>
      <header className="row">
        {phase === "recording" || phase === "repicking" ? <span className="recording-light" /> : !result && <Spinner />}
        <div className="grow" role="status">
          <h1 className="truncate">
            {routine && phase === "ended"
              ? t("recording.addTo", { routine })
              : t(`recording.phase.${phase}`, { routine })}
          </h1>
          <p className="caption">{canAct ? t(`recording.phaseHint.${phase}`) : t("live.elsewhere")}</p>
        </div>
        {own && phase === "recording" && !routine && <Pointing id={id} />}
        {result && (
          <Button icon={Footprints} onClick={() => navigate({ screen: "run", id, steps: true })}>
            {t("recording.review")}
          </Button>
        )}
        {canAct && <Discard id={id} driver={driver} run={run} isEmpty={picks || !recorded.data?.steps.length} />}
        {own && phase === "recording" && (
          <Button variant="primary" icon={Check} busy={isFinishing} onClick={() => finishing.mutate()}>
            {t("recording.done")}
          </Button>
        )}
      </header>
      {!result && <Attention id={id} run={run} hasModel={hasModel} problem={problem} />}
      <div className="studio-panes">
        {!picks && (
          <RecordedSteps
            run={run}
            steps={recorded.data?.steps ?? []}
            after={driver.step}
            live={phase === "recording"}
          />
        )}
        {!result ? (
          <LiveView id={id} run={run} />
        ) : recorded.error ? (
          <div className="studio-sheet">
            <ProblemNotice problem={recorded.error} />
          </div>
        ) : recorded.data && !recorded.isPlaceholderData ? (
          <TeachingForm id={id} run={run} result={result} recording={recorded.data} />
        ) : (
          <Loading />
        )}
      </div>
    </div>
  );
}

/** Back to where such a recording is started. */
function leave({ routine }: Person): void {
  navigate(routine ? { screen: "routines", name: routine, edit: true } : { screen: "record" });
}

function Discard({ id, run, driver, isEmpty }: Pick<Props, "id" | "run" | "driver"> & { isEmpty: boolean }) {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  const discarding = useMutation({
    mutationFn: async () => {
      if (!run.result) await engine.stop(id);
      await Promise.all([engine.dismissOfferedPasswords(id), engine.dismissOfferedLogins(id)]);
      leave(driver);
      closeTeaching(id);
    },
  });
  const press = () => (isEmpty ? discarding.mutate(undefined, { onError: toastProblem }) : setAsking(true));
  return (
    <>
      <Button icon={isEmpty ? undefined : Trash2} onClick={press}>
        {t(isEmpty ? "app.cancel" : "recording.discard")}
      </Button>
      {asking && (
        <Confirm
          title={t("recording.discardTitle")}
          text={t("recording.discardHint")}
          verb={t("recording.discard")}
          action={discarding}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

/** What was pointed at, or else the page as Waymark last saw it. */
function LiveView({ id, run }: Pick<Props, "id" | "run">) {
  const { t } = useTranslation();
  const { list } = useTeachingDrafts((drafts) => drafts[id] ?? UNTOUCHED);
  if (run.waiting?.approval) return <ApprovalStage question={run.waiting} step={run.steps.at(-1)} />;
  if (hasPointed(run)) {
    return (
      <div className="studio-sheet stack">
        <Pointed id={id} run={run} value={list} onChange={(list) => editTeaching(id, { list })} />
      </div>
    );
  }
  const frame = run.steps.flatMap(({ seen }) => seen).findLast(({ screenshot }) => screenshot);
  const toBrowser = () => engine.pointInRecording(id, null).catch(toastProblem);
  return (
    <div className="studio-page">
      <Address frame={frame} />
      <button type="button" className="live-floor" disabled={!run.isShowing} onClick={toBrowser}>
        {frame && <Screenshot scene={{ frame }} />}
      </button>
      <p className="caption">{run.isShowing && t("recording.pictureHint")}</p>
    </div>
  );
}
