import "./result.css";
import { useTranslation } from "react-i18next";
import type { RunResult } from "../../api";
import { Section } from "../../components/Page";
import { CheckList } from "./CheckList";
import type { RunView } from "./runView";
import { Screenshot } from "./Screenshot";
import { plainText } from "./stepPhrase";

export function ResultPane({ run, result }: { run: RunView; result: RunResult }) {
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
            <DataTable records={result.data} />
          </Section>
        )}
      </div>
      <div className="stack">
        <Section title={t("details.checks")}>
          <CheckList results={run.checks} asked={run.start?.task.checks ?? []} />
        </Section>
        {run.latest && (
          <Section title={t("result.finalPage")}>
            <Screenshot frame={run.latest} boxes={false} />
          </Section>
        )}
      </div>
    </div>
  );
}

function DataTable({ records }: { records: RunResult["data"] }) {
  const columns = [...new Set(records.flatMap(Object.keys))];
  return (
    <div className="data card">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>{column.replaceAll("_", " ")}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {records.map((record, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a result never changes, and its rows may repeat
            <tr key={index}>
              {columns.map((column) => (
                <td key={column}>{plainText(record[column])}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
