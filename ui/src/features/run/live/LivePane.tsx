import "./pane.css";
import { Globe, Hand } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { RequirementResult } from "../../../api";
import { Badge } from "../../../components/Badge";
import { Button } from "../../../components/Button";
import { EmptyState, Loading } from "../../../components/EmptyState";
import { Checklist, wholeTask } from "../proof/Checklist";
import { Receipts } from "../proof/Receipts";
import type { Pointer } from "../result/trace";
import type { RunView } from "../runView";
import { ToolStage, takesStage } from "../tools/ToolStage";
import { ApprovalStage } from "./ApprovalStage";
import { LivePicture } from "./LivePicture";
import { Progress } from "./Progress";
import { HAND_BACK_KEY, TakeOver, useInputQueue } from "./TakeOver";
import { useSteering } from "./useSteering";

interface Props {
  id: string;
  run: RunView;
}

interface Tracing {
  onTrace(pointer: Pointer): void;
}

/** A run as it is now, with its checklist beside it. */
export function LivePane({ id, run, onTrace }: Props & Tracing) {
  return (
    <div className="live-listed">
      <LiveStage id={id} run={run} />
      {run.hold !== "taken_over" && <ProofSoFar run={run} onTrace={onTrace} />}
    </div>
  );
}

/** What the run asks to do, the tool at work, or else the page. */
export function LiveStage({ id, run }: Props) {
  const { waiting, steps, hold } = run;
  if (!waiting?.approval || hold === "taken_over") return <Work id={id} run={run} />;
  return <ApprovalStage question={waiting} step={steps.at(-1)} />;
}

export function ProofSoFar({ run, onTrace }: Pick<Props, "run"> & Tracing) {
  const { t } = useTranslation();
  const requirements = checklistOf(run);
  if (requirements.length + run.writes.length === 0) return null;
  return (
    <aside className="stack">
      <Checklist requirements={requirements} onTrace={onTrace} />
      {requirements.some(({ state }) => state === "open") && <p className="caption">{t("proof.atTheEnd")}</p>}
      <Receipts writes={run.writes} underWay onTrace={onTrace} />
    </aside>
  );
}

/** A person's own checks, and a routine's, take the examiner's place. */
function checklistOf({ requirements, start }: RunView): RequirementResult[] {
  if (requirements.length > 0 || start?.driver.kind !== "model") return requirements;
  const { text, checks, checks_from_template } = start.task;
  return checks.length === 0 || checks_from_template ? [wholeTask(text)] : [];
}

/** The page or the tool, and what the agent makes of it. During a take-over the page is the person's. */
function Work({ id, run }: Props) {
  const { t } = useTranslation();
  const { standing, own, can, make } = useSteering(id, run);
  const { latest } = run;
  const inControl = can("hand_back");
  const queue = useInputQueue(id);
  // The last keys must reach the page while it is still the person's.
  const handBack = () => void queue.sent().then(() => make("hand_back"));
  if (standing === "queued") {
    return (
      <EmptyState icon={Globe} title={t("live.notStarted")}>
        {t("live.notStartedHint")}
      </EmptyState>
    );
  }
  const progress = <Progress run={run} working={standing === "running" || standing === "pausing"} />;
  // A collect turns the page, and a question is most often about the page.
  const step = run.steps.findLast(({ call }) => call);
  if (step && takesStage(step) && step.call?.name !== "collect" && !run.waiting && standing !== "taken_over") {
    return (
      <section className="live-pane">
        <div className="live-work">
          <ToolStage step={step} />
        </div>
        {progress}
      </section>
    );
  }
  return (
    <section className="live-pane" data-in-control={inControl || undefined}>
      {inControl ? (
        <div className="live-control row" data-tone="warn">
          <Hand className="toned" />
          <p className="grow" role="alert" id="live-control-terms">
            <strong>{t("live.inControl")}</strong> {t("live.inControlHint")}
          </p>
          <Button variant="primary" aria-keyshortcuts={HAND_BACK_KEY} onClick={handBack}>
            {t("live.move.hand_back")}
            <kbd>Shift+Esc</kbd>
          </Button>
        </div>
      ) : (
        <div className="live-address row">
          <Globe className="muted" />
          <p className="grow truncate caption" title={latest?.observation.url}>
            {latest?.observation.url}
          </p>
          <Badge tone={own ? "good" : "neutral"}>{t(own ? "live.now" : "live.lastSeen")}</Badge>
        </div>
      )}
      <div className="live-floor">
        {latest || inControl ? (
          <LivePicture id={id} latest={latest} live={own === true && standing !== "ended"}>
            {(size) => inControl && <TakeOver queue={queue} size={size} onHandBack={handBack} />}
          </LivePicture>
        ) : (
          <Loading label={t("live.startingBrowser")} />
        )}
      </div>
      {!inControl && progress}
    </section>
  );
}
