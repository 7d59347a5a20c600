import "./result.css";
import { useTranslation } from "react-i18next";
import type { RunResult } from "../../../api";
import { Section } from "../../../components/Page";
import { CheckList } from "../details/CheckList";
import type { RunView } from "../runView";
import { Address } from "../stage/Address";
import { Screenshot } from "../stage/Screenshot";
import { PlanSection } from "../tools/Plan";
import { BlockedHosts } from "./BlockedHosts";
import { DataTable } from "./DataTable";
import { ResultFiles } from "./ResultFiles";
import type { Value } from "./trace";

interface Props {
  run: RunView;
  result: RunResult;
  onValue(value: Value): void;
}

export function ResultPane({ run, result, onValue }: Props) {
  const { t } = useTranslation();
  const caption = (text: string) => <p className="caption">{text}</p>;
  return (
    <div className="result">
      <div className="stack">
        <Section title={t(result.answer ? "result.answer" : `outcome.${result.outcome}`)}>
          {result.answer && <p className="result-answer prose">{result.answer}</p>}
          <p className="muted">{t(`outcomeMeaning.${result.outcome}`)}</p>
        </Section>
        {result.data.length > 0 && (
          <Section title={t("result.data")} aside={caption(t("unit.rows", { count: result.data.length }))}>
            <DataTable result={result} onValue={onValue} />
          </Section>
        )}
        <ResultFiles result={result} />
        <BlockedHosts result={result} />
      </div>
      <div className="stack">
        <PlanSection parts={result.plan} />
        <Section title={t("details.checks")}>
          <CheckList results={run.checks} asked={run.start?.task.checks ?? []} />
        </Section>
        {run.latest && (
          <Section title={t("result.finalPage")}>
            <Screenshot scene={{ frame: run.latest }} />
            <Address frame={run.latest} />
          </Section>
        )}
      </div>
    </div>
  );
}
