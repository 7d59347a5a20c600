import "./pane.css";
import { Globe, Hand } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Badge } from "../../../components/Badge";
import { Button } from "../../../components/Button";
import { EmptyState, Loading } from "../../../components/EmptyState";
import type { RunView } from "../runView";
import { PlanSection } from "../tools/Plan";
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

/** A run as it is now: what it asks to do, the tool at work or else the page, with the plan beside it. */
export function LivePane({ id, run }: Props) {
  const { waiting, steps, plan, hold } = run;
  const takenOver = hold === "taken_over";
  return (
    <div className="live-planned">
      {waiting?.approval && !takenOver ? (
        <ApprovalStage question={waiting} step={steps.at(-1)} />
      ) : (
        <Work id={id} run={run} />
      )}
      {plan.length > 0 && !takenOver && (
        <aside>
          <PlanSection parts={plan} />
        </aside>
      )}
    </div>
  );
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
  // The plan is beside the page already, a collect turns the page, and a question is most often about the page.
  const step = run.steps.findLast(({ call }) => call);
  if (
    step &&
    takesStage(step) &&
    !["plan", "collect"].includes(step.call?.name ?? "") &&
    !run.waiting &&
    standing !== "taken_over"
  ) {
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
