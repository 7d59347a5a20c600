import "./run.css";
import { Loading } from "../../components/EmptyState";
import { ProblemNotice } from "../../components/Notice";
import { navigate, useNavigation } from "../../state/navigation";
import { Conversation } from "../conversation/Conversation";
import { Reply } from "../conversation/Reply";
import { Source } from "../conversation/Source";
import { useTurns } from "../conversation/useTurns";
import { useTeachingDrafts } from "../recording/drafts";
import { Studio } from "../recording/Studio";
import { Attention } from "./live/Attention";
import { RunHeader } from "./live/RunHeader";
import { Review } from "./review/Review";
import { useRun } from "./useRun";

/** One run: as the open turn of its conversation, or step by step. */
export function RunScreen({ id, hasModel }: { id: string; hasModel: boolean }) {
  const { run, problem } = useRun(id);
  const turns = useTurns(id);
  const route = useNavigation(({ route }) => (route.screen === "run" ? route : undefined));
  const waitsToBeSaved = useTeachingDrafts((drafts) => drafts[id] !== undefined);
  // Turns that came in above the open one would move it.
  if (!run.start || (run.start.task.turn && turns.isPending)) {
    return problem ? (
      <div className="page">
        <ProblemNotice problem={problem} />
      </div>
    ) : (
      <Loading />
    );
  }
  const { steps = false } = route ?? {};
  const { driver } = run.start;
  if (driver.kind === "person" && (!run.result || (waitsToBeSaved && !steps && !route?.trace))) {
    return <Studio id={id} run={run} driver={driver} hasModel={hasModel} problem={problem} />;
  }
  // Nobody should approve an action, or hold the page, while looking at an older picture.
  const trace = run.waiting?.approval || run.hold === "taken_over" ? undefined : route?.trace;
  const { earlier, later } = turns;
  const attention = <Attention id={id} run={run} hasModel={hasModel} problem={problem ?? turns.problem} />;
  const ended = steps ? null : run.result;
  return (
    <div className="run">
      <RunHeader id={id} run={run} start={run.start} steps={steps} />
      {trace ? (
        <Source run={run} pointer={trace.pointer} onBack={() => navigate({ screen: "run", id: trace.from })} />
      ) : (
        !steps && <Conversation id={id} run={run} earlier={earlier} later={later} notices={ended && attention} />
      )}
      {ended ? !trace && <Reply last={later.at(-1) ?? ended} /> : attention}
      {steps && <Review id={id} run={run} />}
    </div>
  );
}
