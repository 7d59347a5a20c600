import { type CSSProperties, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Loading } from "../../../components/EmptyState";
import { Details } from "../details/Details";
import { LivePane } from "../live/LivePane";
import { ResultPane } from "../result/ResultPane";
import type { RunView, Selection } from "../runView";
import { SourceStage } from "../stage/SourceStage";
import { Stage } from "../stage/Stage";
import { FIT } from "../stage/zoom";
import { Filmstrip } from "../steps/Filmstrip";
import { neighbour, nextProblem } from "../steps/rows";
import { StepList } from "../steps/StepList";
import { useFilter } from "../steps/useFilter";
import { ToolStage, takesStage } from "../tools/ToolStage";
import { AT_REST, inspect } from "./inspection";
import { KeysDialog } from "./KeysDialog";
import { usePreferences } from "./preferences";
import { Splitter } from "./Splitter";
import { useKeys } from "./useKeys";
import { useSelection } from "./useSelection";

/** The filmstrip and the three panes. One selected step drives them all. */
export function Review({ id, run }: { id: string; run: RunView }) {
  const { t } = useTranslation();
  const { held, shown, isPicked, trace, startTrace, chooser } = useSelection(id, run);
  const filter = useFilter(run);
  const field = useRef<HTMLInputElement>(null);
  const [showsKeys, setShowsKeys] = useState(false);
  const below = usePreferences(({ dockedBelow }) => dockedBelow);
  const sizes = usePaneSizes();
  useEffect(() => () => inspect(AT_REST), []);
  // Nobody should approve an action while looking at another step, or at a corner of this one.
  const approval = run.waiting?.approval;
  useEffect(() => {
    if (!approval) return;
    chooser.pick(null);
    inspect({ zoom: FIT });
  }, [approval, chooser]);

  const takenOver = run.hold === "taken_over";
  const order: Selection[] = [...filter.rows.map(({ index }) => index), ...(run.result ? ["result" as const] : [])];
  const goTo = (selection: Selection | undefined) => selection !== undefined && chooser.pick(selection);
  const leaveTrace = () => chooser.pick(run.result ? "result" : null);
  const keys = {
    ArrowUp: () => goTo(neighbour(order, held, -1)),
    ArrowDown: () => goTo(neighbour(order, held, 1)),
    Home: () => goTo(order[0]),
    End: () => goTo(order.at(-1)),
    n: () => goTo(nextProblem(run, filter.rows, held)),
    "/": () => field.current?.select(),
    "?": () => setShowsKeys(true),
    Escape: () => (trace ? leaveTrace() : inspect({ pinned: null })),
  };
  // During a take-over every key belongs to the page.
  useKeys(takenOver ? {} : keys);

  const step = shown === "result" ? undefined : run.steps[shown];
  return (
    <div className="review" style={sizes}>
      <Filmstrip run={run} held={held} chooser={chooser} />
      <div className="review-panes">
        <StepList
          run={run}
          held={held}
          filter={filter}
          field={field}
          chooser={chooser}
          canFollow={isPicked && !run.result}
          onKeys={() => setShowsKeys(true)}
        />
        <Splitter pane="steps" />
        {takenOver || (!run.result && !isPicked) ? (
          <LivePane id={id} run={run} onTrace={startTrace} />
        ) : step ? (
          <div className="review-step" data-below={below || undefined}>
            {trace && (trace.frame || !takesStage(step)) ? (
              <SourceStage trace={trace} onBack={leaveTrace} />
            ) : takesStage(step) ? (
              <ToolStage step={step} />
            ) : (
              <Stage step={step} />
            )}
            <Splitter pane={below ? "detailsBelow" : "details"} />
            <Details run={run} step={step} source={trace?.frame} onTrace={startTrace} />
          </div>
        ) : run.result ? (
          <ResultPane run={run} result={run.result} onTrace={startTrace} />
        ) : (
          <Loading label={t("live.startingBrowser")} />
        )}
      </div>
      {showsKeys && <KeysDialog onClose={() => setShowsKeys(false)} />}
    </div>
  );
}

function usePaneSizes(): CSSProperties {
  const { steps, details, detailsBelow } = usePreferences();
  const pixels = (size: number | null) => (size ? `${size}px` : undefined);
  return { "--steps": pixels(steps), "--details": pixels(details), "--below": pixels(detailsBelow) } as CSSProperties;
}
