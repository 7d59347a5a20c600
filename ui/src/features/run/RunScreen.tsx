import "./run.css";
import { Loading } from "../../components/EmptyState";
import { ProblemNotice } from "../../components/Notice";
import { Attention } from "./live/Attention";
import { RunHeader } from "./live/RunHeader";
import { Review } from "./review/Review";
import { useRun } from "./useRun";

export function RunScreen({ id, hasModel }: { id: string; hasModel: boolean }) {
  const { run, problem } = useRun(id);
  if (!run.start) {
    return problem ? (
      <div className="page">
        <ProblemNotice problem={problem} />
      </div>
    ) : (
      <Loading />
    );
  }
  return (
    <div className="run">
      <RunHeader id={id} run={run} start={run.start} />
      <Attention id={id} run={run} hasModel={hasModel} problem={problem} />
      <Review id={id} run={run} />
    </div>
  );
}
