import "./run.css";
import { useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { Loading } from "../../components/EmptyState";
import { ProblemNotice } from "../../components/Notice";
import { Details } from "./Details";
import { QuestionForm } from "./QuestionForm";
import { ResultPane } from "./ResultPane";
import { RunHeader } from "./RunHeader";
import { RunNotices } from "./RunNotices";
import { defaultSelection, locate, type Selection } from "./runView";
import { SourceStage } from "./SourceStage";
import { type Moment, Stage, shiftMoment } from "./Stage";
import { StepList } from "./StepList";
import { useRun } from "./useRun";

export function RunScreen({ id, hasModel }: { id: string; hasModel: boolean }) {
  const { t } = useTranslation();
  const { run, problem } = useRun(id);
  const [picked, setPicked] = useState<Selection | null>(null);
  /** The record whose source stands in for its step's own pictures. */
  const [traced, setTraced] = useState<number | null>(null);
  const [moment, setMoment] = useState<Moment>("action");
  const [boxes, setBoxes] = useState(true);
  const [tab, setTab] = useState("decision");
  const pick = useCallback((selection: Selection | null) => {
    setPicked(selection);
    setTraced(null);
  }, []);

  if (!run.start) {
    return problem ? (
      <div className="page">
        <ProblemNotice problem={problem} />
      </div>
    ) : (
      <Loading />
    );
  }
  const source = traced === null ? null : run.result?.sources[traced];
  const origin = source ? locate(run, source) : null;
  const selection = origin?.step?.index ?? picked ?? defaultSelection(run);
  const step = selection === "result" ? undefined : run.steps[selection];
  return (
    <div className="run">
      <RunHeader id={id} run={run} start={run.start} />
      <div>
        <RunNotices driver={run.start.driver} problem={problem ?? run.result?.problem ?? null} hasModel={hasModel} />
        {run.waiting && <QuestionForm key={run.waiting.seq} id={id} question={run.waiting} />}
      </div>
      <div className="run-body">
        <StepList
          run={run}
          selection={selection}
          onSelect={pick}
          onFollow={picked === null || run.result ? null : () => pick(null)}
          onShiftMoment={(by) => setMoment(shiftMoment(moment, by))}
        />
        {step ? (
          <div className="run-step">
            {source && traced !== null ? (
              <SourceStage record={traced} source={source} frame={origin?.frame} onBack={() => pick("result")} />
            ) : (
              <Stage step={step} moment={moment} onMoment={setMoment} boxes={boxes} onBoxes={setBoxes} />
            )}
            <Details run={run} step={step} tab={tab} onTab={setTab} />
          </div>
        ) : run.result ? (
          <ResultPane run={run} result={run.result} onSource={setTraced} />
        ) : (
          <Loading label={t("run.startingBrowser")} />
        )}
      </div>
    </div>
  );
}
