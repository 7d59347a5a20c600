import "./result.css";
import { useTranslation } from "react-i18next";
import type { RunResult } from "../../../api";
import { Section } from "../../../components/Page";
import { meaningPhrase } from "../../../locales/phrases";
import { CheckList } from "../details/CheckList";
import { Checklist } from "../proof/Checklist";
import { Receipts } from "../proof/Receipts";
import type { RunView } from "../runView";
import { Address } from "../stage/Address";
import { Screenshot } from "../stage/Screenshot";
import { ListCount } from "../tools/ListCount";
import { PlanSection } from "../tools/Plan";
import { TextBlock } from "../tools/Sheet";
import { BlockedHosts } from "./BlockedHosts";
import { DataTable } from "./DataTable";
import { ResultFiles } from "./ResultFiles";
import type { Pointer } from "./trace";

interface Props {
  run: RunView;
  result: RunResult;
  onTrace(pointer: Pointer): void;
}

export function ResultPane({ run, result, onTrace }: Props) {
  const { t } = useTranslation();
  return (
    <div className="result">
      <div className="stack">
        {(result.answer || !result.problem) && (
          <Section title={t(result.answer ? "result.answer" : `outcome.${result.outcome}`)}>
            {result.answer && <p className="result-answer prose">{result.answer}</p>}
            {!result.problem && <p className="muted">{meaningPhrase(t, result)}</p>}
          </Section>
        )}
        <ResultFiles result={result} />
        <Checklist requirements={run.requirements} onTrace={onTrace} />
        <PlanSection parts={run.plan} />
        <CheckList results={run.checks} asked={run.start?.task.checks ?? []} />
        <Receipts writes={run.writes} onTrace={onTrace} />
        {(result.data.length > 0 || result.lists.length > 0) && (
          <Section title={t("result.data")}>
            {result.lists.map((list) => (
              <ListCount key={list.name} list={list} />
            ))}
            {result.data.length > 0 ? (
              <DataTable result={result} onTrace={onTrace} />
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
        <BlockedHosts result={result} />
      </div>
      <div className="stack">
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
