import { useTranslation } from "react-i18next";
import type { BatchPreview, BatchSource } from "../../api";
import { Notice } from "../../components/Notice";
import { Select } from "../../components/Select";
import { Table } from "../../components/Table";
import { ENCODINGS } from "./encodings";

/** What of a batch's file is not played. */
export function LeftOut({ source }: { source: BatchSource }) {
  const { t } = useTranslation();
  const { hidden_rows: count, first_hidden_rows, hidden_sheets: sheets, total_row: row } = source;
  const rows = first_hidden_rows.join(", ") + (count > first_hidden_rows.length ? ", …" : "");
  const facts = [
    count > 0 && t("routines.batch.hiddenRows", { count, rows }),
    sheets.length > 0 && t("routines.batch.hiddenSheets", { count: sheets.length, sheets }),
    row !== null && t("routines.batch.totalRow", { row }),
  ].filter(Boolean);
  return facts.length > 0 && <Notice tone="warn" title={t("routines.batch.leftOut")} detail={facts.join("\n")} />;
}

export function EncodingChoice({ taken, onChange }: { taken: string; onChange(encoding: string): void }) {
  const { t } = useTranslation();
  const usual = Object.entries(ENCODINGS).map(([value, use]) => ({
    value,
    label: `${value} · ${t(`routines.batch.encodingUse.${use}`)}`,
  }));
  return (
    <div className="row">
      <span>{t("routines.batch.encoding")}</span>
      <Select
        name="encoding"
        label={t("routines.batch.encoding")}
        value={taken}
        options={taken in ENCODINGS ? usual : [{ value: taken, label: taken }, ...usual]}
        onChange={onChange}
      />
      <span className="caption grow">{t("routines.batch.encodingHint")}</span>
    </div>
  );
}

/** A few rows, as they would be entered. */
export function Sample({ rows, names }: { rows: BatchPreview["sample"]; names: string[] }) {
  return (
    <Table className="routine-sample" head={names.map((name) => <th key={name}>{name}</th>)}>
      {rows.map((row, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two rows may be alike, and none moves
        <tr key={place}>
          {names.map((name) => (
            <td key={name}>{row[name]}</td>
          ))}
        </tr>
      ))}
    </Table>
  );
}
