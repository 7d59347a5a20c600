import "./compare.css";
import { useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { engine } from "../../api";
import { Button } from "../../components/Button";
import { Loading } from "../../components/EmptyState";
import { ProblemNotice } from "../../components/Notice";
import { Segmented } from "../../components/Segmented";
import { navigate } from "../../state/navigation";
import { align, type Pair } from "./align";
import { type Moment, MovePane } from "./MovePane";
import { RowChanges } from "./RowChanges";
import { Ending, RunFacts } from "./RunFacts";
import { Stepper } from "./Stepper";
import { type Trace, traceOf } from "./trace";

const REFRESH_MS = 2000;

function useTrace(id: string) {
  return useQuery({
    queryKey: ["trace", id],
    queryFn: async () => traceOf(await engine.events(id)),
    refetchInterval: ({ state }) => (state.data && !state.data.result ? REFRESH_MS : false),
    gcTime: 0,
  });
}

export function CompareScreen({ ids }: { ids: [string, string] }) {
  const { t } = useTranslation();
  const left = useTrace(ids[0]);
  const right = useTrace(ids[1]);
  const error = left.error ?? right.error;
  const pairs = useMemo(
    () => left.data && right.data && align(left.data.moves, right.data.moves),
    [left.data, right.data],
  );
  return (
    <div className="compare">
      <header className="row">
        <Button small variant="quiet" icon={ArrowLeft} onClick={() => navigate({ screen: "history" })}>
          {t("history.title")}
        </Button>
        <h1>{t("compare.title")}</h1>
        {pairs && <Parting pairs={pairs} />}
      </header>
      <div className="compare-body">
        {error && <ProblemNotice problem={error} />}
        {pairs && left.data && right.data ? (
          <Sides key={ids.join()} ids={ids} left={left.data} right={right.data} pairs={pairs} />
        ) : (
          !error && <Loading />
        )}
      </div>
    </div>
  );
}

const differs = ({ match }: Pair) => match !== "same";

function Parting({ pairs }: { pairs: Pair[] }) {
  const { t } = useTranslation();
  const parting = pairs.find(differs);
  const number = (parting?.moves[0] ?? parting?.moves[1])?.label ?? "0";
  return (
    <p className="compare-parting muted truncate" role="status">
      {parting
        ? t("compare.parts", { number, how: t(`compare.match.${parting.match}`) })
        : t(pairs.length ? "compare.neverParts" : "compare.noSteps")}
    </p>
  );
}

function Sides({ ids, left, right, pairs }: { ids: [string, string]; left: Trace; right: Trace; pairs: Pair[] }) {
  const { t } = useTranslation();
  const [picked, setPicked] = useState<number | null>(null);
  const [moment, setMoment] = useState<Moment>("action");
  const place = Math.min(picked ?? Math.max(0, pairs.findIndex(differs)), pairs.length - 1);
  const pair = pairs[place];
  return (
    <>
      <RunFacts id={ids[0]} trace={left} />
      <RunFacts id={ids[1]} trace={right} baseline={left.result} />
      {left.result && right.result && left.result.data.length + right.result.data.length > 0 && (
        <RowChanges ids={ids} />
      )}
      {pair && (
        <>
          <div className="compare-bar row">
            <Stepper pairs={pairs} place={place} onMove={setPicked} />
            <Segmented<Moment>
              label={t("stage.moment")}
              value={moment}
              options={(["action", "after"] as const).map((value) => ({ value, label: t(`compare.${value}`) }))}
              onChange={setMoment}
            />
          </div>
          <MovePane move={pair.moves[0]} moment={moment} />
          <MovePane move={pair.moves[1]} moment={moment} />
        </>
      )}
      <Ending result={left.result} />
      <Ending result={right.result} />
    </>
  );
}
