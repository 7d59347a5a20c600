import "./result.css";
import { useTranslation } from "react-i18next";
import type { RunResult } from "../../../api";
import { Section } from "../../../components/Page";
import { CheckList } from "../details/CheckList";
import type { RunView } from "../runView";
import { Address } from "../stage/Address";
import { Screenshot } from "../stage/Screenshot";
import { ListCount } from "../tools/ListCount";
import { PlanSection } from "../tools/Plan";
import { TextBlock } from "../tools/Sheet";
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
  return (
    <div className="result">
      <div className="stack">
        <Section title={t(result.answer ? "result.answer" : `outcome.${result.outcome}`)}>
          {result.answer && <p className="result-answer prose">{result.answer}</p>}
          <p className="muted">{t(`outcomeMeaning.${result.outcome}`)}</p>
        </Section>
        {(result.data.length > 0 || result.lists.length > 0) && (
          <Section title={t("result.data")}>
            {result.lists.map((list) => (
              <ListCount key={list.name} list={list} />
            ))}
            {result.data.length > 0 ? (
              <DataTable result={result} onValue={onValue} />
            ) : (
              <p className="muted">{t("result.noRows")}</p>
            )}
            {result.sql && (
              <details className="tool-fold">
                <summary className="muted">{t("result.sql")}</summary>
                <TextBlock text={result.sql} />
              </details>
            )}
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
