import { ScanSearch } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { RunResult, Source } from "../../../api";
import { Badge } from "../../../components/Badge";
import { Button } from "../../../components/Button";
import { plainText } from "../../../locales/stepPhrase";
import type { Value } from "./trace";

export function DataTable({ result, onValue }: { result: RunResult; onValue(value: Value): void }) {
  const { t } = useTranslation();
  const { data, sources, computed } = result;
  const columns = [...new Set(data.flatMap(Object.keys))];
  const traced = sources.length > 0;
  const cell = (record: number, column: string) => {
    const text = plainText(data[record]?.[column]);
    if (!text || !sources[record] || computed.includes(column)) return text;
    const trace = () => onValue({ record, text });
    // The row's source button is the one stop for the keyboard.
    return (
      <button type="button" className="data-value" tabIndex={-1} title={t("result.trace")} onClick={trace}>
        {text}
      </button>
    );
  };
  return (
    <div className="data card">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>
                {column.replaceAll("_", " ")}
                {computed.includes(column) && (
                  <Badge tone="warn" title={t("result.computedHint")}>
                    {t("result.computed")}
                  </Badge>
                )}
              </th>
            ))}
            {traced && <th className="data-source">{t("result.source")}</th>}
          </tr>
        </thead>
        <tbody>
          {data.map((_, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a result never changes, and its rows may repeat
            <tr key={index}>
              {columns.map((column) => (
                <td key={column} data-computed={computed.includes(column) || undefined}>
                  {cell(index, column)}
                </td>
              ))}
              {traced && (
                <th scope="row" className="data-source">
                  <SourceLink source={sources[index]} onClick={() => onValue({ record: index, text: "" })} />
                </th>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function SourceLink({ source, onClick }: { source?: Source | null; onClick(): void }) {
  const { t } = useTranslation();
  if (!source) return <Badge tone="warn">{t("result.unseen")}</Badge>;
  return (
    <Button variant="quiet" small icon={ScanSearch} title={source.text} onClick={onClick}>
      {t("result.step", { step: String(source.step) })}
    </Button>
  );
}
