import { FilePen, FilePlus, FileText, Folder } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Section } from "../../../components/Page";
import { say } from "../../../locales/facts";
import { argumentText } from "../../../locales/stepPhrase";
import type { Step } from "../runView";
import { Listing } from "./Listing";
import { replacedLines } from "./lines";
import { Sheet, TextBlock, type ToolViewProps } from "./Sheet";

export function ReadView({ call, step }: ToolViewProps) {
  const { t } = useTranslation();
  const continued = Number(argumentText(call, "offset")) > 0;
  return (
    <Sheet step={step} icon={FileText} title={argumentText(call, "path")}>
      {continued && <p className="muted">{t("work.file.continued")}</p>}
      <Rows step={step} title={t("work.file.firstRows")} headed={!continued} />
    </Sheet>
  );
}

export function WriteView({ call, step }: ToolViewProps) {
  return (
    <Sheet step={step} icon={FilePlus} title={argumentText(call, "path")}>
      <TextBlock text={argumentText(call, "text")} />
    </Sheet>
  );
}

export function EditView({ call, step }: ToolViewProps) {
  return (
    <Sheet step={step} icon={FilePen} title={argumentText(call, "path")}>
      <Listing lines={replacedLines(argumentText(call, "old"), argumentText(call, "new"))} />
    </Sheet>
  );
}

export function ListView({ step }: ToolViewProps) {
  const { t } = useTranslation();
  return (
    <Sheet step={step} icon={Folder} title={t("work.file.workspace")}>
      <Output step={step} />
    </Sheet>
  );
}

/** The table that a step gave, or else its text. */
export function Rows({ step, title, headed }: { step: Step; title: string; headed: boolean }) {
  const detail = step.report?.detail;
  if (detail?.kind !== "table" || detail.rows.length === 0) return <Output step={step} />;
  return (
    <>
      <Section title={title}>
        <Table rows={detail.rows} headed={headed} />
      </Section>
      <AsRead step={step} />
    </>
  );
}

export function AsRead({ step }: { step: Step }) {
  const { t } = useTranslation();
  return (
    <details className="tool-fold">
      <summary className="muted">{t("work.file.asText")}</summary>
      <Output step={step} />
    </details>
  );
}

function Output({ step: { report } }: { step: Step }) {
  return (
    report &&
    report.verdict !== "refused" && <TextBlock text={report.output} ifEmpty={say(report.fact, report.summary)} />
  );
}

function Table({ rows, headed }: { rows: string[][]; headed: boolean }) {
  const [head, body] = headed ? [rows[0], rows.slice(1)] : [undefined, rows];
  const columns = [...Array(Math.max(...rows.map((row) => row.length))).keys()];
  const cells = (Cell: "th" | "td", row: string[]) => columns.map((column) => <Cell key={column}>{row[column]}</Cell>);
  return (
    <div className="data card">
      <table>
        {head && (
          <thead>
            <tr>{cells("th", head)}</tr>
          </thead>
        )}
        <tbody>
          {body.map((row, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: rows repeat, and never move
            <tr key={index}>{cells("td", row)}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
