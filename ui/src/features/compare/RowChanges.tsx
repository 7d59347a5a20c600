import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { engine, type RowChange, type RowDiff } from "../../api";
import { Badge } from "../../components/Badge";
import { Grid } from "../../components/grid/Grid";
import { newSheet } from "../../components/grid/sheet";
import { Notice, ProblemNotice } from "../../components/Notice";
import { Section } from "../../components/Page";
import { say } from "../../locales/facts";

const TONES = { added: "good", gone: "bad", changed: "warn" } as const;

/** The rows in which the results of two ended runs differ. */
export function RowChanges({ ids }: { ids: [string, string] }) {
  const { t } = useTranslation();
  const { data: diff, error } = useQuery({
    queryKey: ["row-diff", ...ids],
    queryFn: () => engine.compareRows(...ids),
    gcTime: 0,
  });
  if (error) return <ProblemNotice problem={error} />;
  if (!diff) return null;
  return (
    <div className="compare-rows">
      <Section title={t("compare.rows")} aside={<p className="muted">{say(diff.summary)}</p>}>
        {diff.doubt && <Notice tone="warn" text={say(diff.doubt)} />}
        {diff.rows.length > 0 && <Changes diff={diff} />}
      </Section>
    </div>
  );
}

/** The first column says what became of the row. */
function Changes({ diff: { columns, rows } }: { diff: RowDiff }) {
  const { t } = useTranslation();
  const sheet = useMemo(() => {
    const cells = (row: RowChange) => [t(`compare.row.${row.kind}`), ...row.cells];
    return newSheet([t("compare.row.title"), ...columns], rows.map(cells));
  }, [columns, rows, t]);
  const cell = (text: string, at: number, column: number) => {
    const row = rows[at];
    if (!row) return null;
    if (column === 0) return <Badge tone={TONES[row.kind]}>{text}</Badge>;
    if (row.kind === "gone") return <del>{text}</del>;
    const before = row.kind === "changed" ? row.before[column - 1] : text;
    if (before === text) return text;
    return (
      <>
        {before && <del>{before}</del>} {text && <ins>{text}</ins>}
      </>
    );
  };
  return <Grid sheet={sheet} label={t("compare.rows")} cell={cell} />;
}
