import "./run.css";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Loading } from "../../components/EmptyState";
import { ProblemNotice } from "../../components/Notice";
import { Details } from "./Details";
import { ResultPane } from "./ResultPane";
import { RunHeader } from "./RunHeader";
import { RunNotices } from "./RunNotices";
import { defaultSelection, type Selection } from "./runView";
import { type Moment, Stage, shiftMoment } from "./Stage";
import { StepList } from "./StepList";
import { useRun } from "./useRun";

export function RunScreen({ id, hasModel }: { id: string; hasModel: boolean }) {
  const { t } = useTranslation();
  const { run, problem } = useRun(id);
  const [picked, setPicked] = useState<Selection | null>(null);
  const [moment, setMoment] = useState<Moment>("action");
  const [boxes, setBoxes] = useState(true);
  const [tab, setTab] = useState("decision");

  if (!run.start) {
    return problem ? (
      <div className="page">
        <ProblemNotice problem={problem} />
      </div>
    ) : (
      <Loading />
    );
  }
  const selection = picked ?? defaultSelection(run);
  const step = selection === "result" ? undefined : run.steps[selection];
  return (
    <div className="run">
      <RunHeader id={id} run={run} start={run.start} />
      <RunNotices driver={run.start.driver} problem={problem ?? run.result?.problem ?? null} hasModel={hasModel} />
      <div className="run-body">
        <StepList
          run={run}
          selection={selection}
          onSelect={setPicked}
          onFollow={picked === null || run.result ? null : () => setPicked(null)}
          onShiftMoment={(by) => setMoment(shiftMoment(moment, by))}
        />
        {step ? (
          <div className="run-step">
            <Stage step={step} moment={moment} onMoment={setMoment} boxes={boxes} onBoxes={setBoxes} />
            <Details run={run} step={step} tab={tab} onTab={setTab} />
          </div>
        ) : run.result ? (
          <ResultPane run={run} result={run.result} />
        ) : (
          <Loading label={t("run.startingBrowser")} />
        )}
      </div>
    </div>
  );
}
