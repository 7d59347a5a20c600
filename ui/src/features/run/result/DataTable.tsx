import { ScanSearch } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { RunResult } from "../../../api";
import { Badge } from "../../../components/Badge";
import { Button } from "../../../components/Button";
import { ExternalLink } from "../../../components/ExternalLink";
import { Grid } from "../../../components/grid/Grid";
import { newSheet, type Sheet } from "../../../components/grid/sheet";
import { plainText } from "../../../locales/stepPhrase";
import type { Pointer } from "./trace";

const ADDRESS = /^https?:\/\/\S+$/i;

const sheets = new WeakMap<RunResult, Sheet>();

function sheetOf(result: RunResult): Sheet {
  const known = sheets.get(result);
  if (known) return known;
  const fields = [...new Set(result.data.flatMap(Object.keys))];
  const rows = result.data.map((record) => fields.map((field) => plainText(record[field])));
  const sheet = newSheet(fields, rows);
  sheets.set(result, sheet);
  return sheet;
}

export function DataTable({ result, onTrace }: { result: RunResult; onTrace(pointer: Pointer): void }) {
  const { t } = useTranslation();
  const { sources, computed, sql } = result;
  const sheet = sheetOf(result);
  const isComputed = (column: number) => computed.includes(sheet.headings[column] ?? "");
  const trace = (record: number, value?: string) => {
    const source = sources[record];
    if (source) onTrace({ kind: "list", source, title: t("source.title", { row: String(record + 1) }), value });
  };

  const cell = (text: string, record: number, column: number) => {
    if (isComputed(column)) return <i>{text}</i>;
    if (ADDRESS.test(text)) return <ExternalLink url={text} />;
    if (!text || !sources[record]) return text;
    return (
      // biome-ignore lint/a11y: the grid's Enter does the same
      <span className="data-value" onClick={() => trace(record, text)}>
        {text}
      </span>
    );
  };
  const note = (column: number) =>
    isComputed(column) && (
      <Badge tone="warn" title={t("result.computedHint")}>
        {t("result.computed")}
      </Badge>
    );
  const source = (record: number) => {
    const seen = sources[record];
    if (!seen) {
      const kind = sql ? "queried" : "unseen";
      return (
        <Badge tone={sql ? "neutral" : "warn"} title={t(`result.${kind}Hint`)}>
          {t(`result.${kind}`)}
        </Badge>
      );
    }
    return (
      <Button
        variant="quiet"
        small
        icon={ScanSearch}
        tabIndex={-1}
        title={t("result.trace")}
        onClick={() => trace(record)}
      >
        {seen.run ? t("conversation.earlierTurn") : t("result.step", { step: String(seen.step) })}
      </Button>
    );
  };
  return (
    <Grid
      sheet={sheet}
      label={t("result.data")}
      cell={cell}
      note={note}
      tail={sources.length > 0 ? { heading: t("result.source"), cell: source } : undefined}
      onEnter={(record, column) => trace(record, sheet.rows[record]?.[column])}
    />
  );
}
