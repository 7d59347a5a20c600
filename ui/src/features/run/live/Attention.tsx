import "./attention.css";
import { useTranslation } from "react-i18next";
import type { Problem } from "../../../api";
import { Button } from "../../../components/Button";
import { Notice, ProblemNotice } from "../../../components/Notice";
import { navigate, type SettingsSection } from "../../../state/navigation";
import { LoginNotices } from "../../logins/LoginNotices";
import type { RunView } from "../runView";
import { ApprovalForm } from "./ApprovalForm";
import { CorrectionForm } from "./CorrectionForm";
import { Outage } from "./Outage";
import { PasswordOffer } from "./PasswordOffer";
import { QuestionForm } from "./QuestionForm";
import { Remedy } from "./Remedy";
import { useSteering } from "./useSteering";

interface Props {
  id: string;
  run: RunView;
  hasModel: boolean;
  /** Why the run could not be followed, if it could not. */
  problem: Problem | null;
}

/** All that a run has to tell the person or wants from them. */
export function Attention({ id, run, hasModel, problem }: Props) {
  const { t } = useTranslation();
  const steering = useSteering(id, run);
  const { standing, own } = steering;
  const { waiting } = run;
  const fault = problem ?? run.result?.problem;
  const driver = run.start?.driver.kind;
  const routine = run.start?.driver.kind === "routine" ? run.start.driver.name : null;
  const askedModel = run.steps.some((step) => step.thought !== null);
  const toSettings = (label: string, section: SettingsSection) => (
    <Button small onClick={() => navigate({ screen: "settings", section })}>
      {label}
    </Button>
  );
  // The forms are hidden and not removed, so that what was half typed is kept.
  const takenOver = standing === "taken_over";
  return (
    <div className="live-attention">
      {fault && <ProblemNotice problem={fault} action={<Remedy id={id} code={fault.code} />} />}
      <LoginNotices id={id} run={run} />
      {run.result && <PasswordOffer id={id} />}
      {run.outage && <Outage outage={run.outage} />}
      {routine !== null && askedModel && (
        <Notice
          tone="warn"
          title={t("routines.repair.tookOver")}
          action={
            <Button small onClick={() => navigate({ screen: "routines", name: routine })}>
              {t("routines.repair.open")}
            </Button>
          }
        />
      )}
      {routine !== null && !askedModel && !takenOver && (
        <Notice
          tone="accent"
          title={t("live.noModelUsed")}
          text={t("live.noModelUsedHint")}
          action={!hasModel && toSettings(t("live.addModel"), "models")}
        />
      )}
      {standing === "queued" && (
        <Notice
          tone="neutral"
          title={t("live.queued")}
          text={t("live.queuedHint")}
          action={toSettings(t("live.changeLimit"), "browser")}
        />
      )}
      {standing === "paused" && (
        <div className="live-paused">
          <Notice tone="neutral" title={t("live.paused")} text={t("live.pausedHint")} />
        </div>
      )}
      {waiting && own !== undefined && (
        <div key={waiting.seq} hidden={takenOver}>
          {waiting.approval ? (
            <ApprovalForm id={id} question={waiting} approval={waiting.approval} own={own} />
          ) : (
            <QuestionForm id={id} question={waiting} steering={steering} />
          )}
        </div>
      )}
      {own && driver === "model" && standing !== "ended" && (
        <div hidden={takenOver || standing === "queued"}>
          <CorrectionForm id={id} corrections={run.corrections} yields={waiting !== null} />
        </div>
      )}
    </div>
  );
}
