import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, Download } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { type Batch, engine } from "../../api";
import { Badge, OutcomeBadge, ProgressBadge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { Menu } from "../../components/Menu";
import { Meter } from "../../components/Meter";
import { Notice, ProblemNotice } from "../../components/Notice";
import { Table } from "../../components/Table";
import { useLanguage } from "../../locales";
import { say } from "../../locales/facts";
import { datePhrase } from "../../locales/phrases";
import { navigate } from "../../state/navigation";
import { toastExported, toastProblem } from "../../state/toasts";
import { LeftOut } from "./BatchSource";
import { SignInOffer } from "./SignInOffer";
import { useChange } from "./useChange";

const PAGE = 25;
const REFRESH_MS = 1000;

export function BatchCard({ batch, browsers, startsOpen }: { batch: Batch; browsers: number; startsOpen: boolean }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const { id, file, progress, rows, succeeded, failed, flagged, source } = batch;
  const [open, setOpen] = useState(startsOpen);
  const resuming = useChange((again: number[]) => engine.resumeBatch(id, again, browsers, language));
  const exports = (["xlsx", "csv", "json"] as const).map((format) => ({
    label: t(`export.${format}`),
    onSelect: () => engine.exportBatch(id, format).then(toastExported, toastProblem),
  }));
  const tally = t("routines.batch.tally", { succeeded, failed, rows });
  const fault = resuming.error ?? batch.problem;
  const signIn = fault?.code === "signed_out" && (
    <SignInOffer task={() => engine.signedOutTask(id)} goOn={() => resuming.mutate([])} />
  );
  return (
    <section className="card stack">
      <div className="row">
        <h3 className="truncate">{file}</h3>
        <ProgressBadge progress={progress} />
        <span className="caption grow">
          {[datePhrase(language, batch.started_at), source.encoding].filter(Boolean).join(" · ")}
        </span>
        {progress === "running" && (
          <Button onClick={() => engine.stopBatch(id).catch(toastProblem)}>{t("routines.batch.stop")}</Button>
        )}
        {progress === "stopped" && <Button onClick={() => resuming.mutate([])}>{t("routines.batch.resume")}</Button>}
        <Menu label={t("export.title")} icon={Download} items={exports} />
      </div>
      <Meter
        label={tally}
        total={rows}
        parts={[
          ["good", succeeded],
          ["bad", failed],
          ["warn", flagged],
        ]}
      />
      <div className="row">
        <p className="caption grow">{tally}</p>
        <Button variant="quiet" small aria-expanded={open} onClick={() => setOpen(!open)}>
          {t(open ? "routines.batch.hideRows" : "routines.batch.showRows")}
        </Button>
      </div>
      <LeftOut source={source} />
      {flagged > 0 && (
        <Notice
          tone="warn"
          title={t("routines.batch.flagged", { count: flagged })}
          text={t("routines.batch.flaggedHint")}
        />
      )}
      {fault && <ProblemNotice problem={fault} action={signIn} />}
      {open && <Rows batch={batch} onAgain={(row) => resuming.mutate([row])} />}
    </section>
  );
}

function Rows({ batch: { id, rows: total, progress }, onAgain }: { batch: Batch; onAgain(row: number): void }) {
  const { t } = useTranslation();
  const [offset, setOffset] = useState(0);
  const { data: rows = [], error } = useQuery({
    queryKey: ["routines", "rows", id, offset, progress],
    queryFn: () => engine.batchRows(id, offset, PAGE),
    placeholderData: keepPreviousData,
    refetchInterval: progress === "running" && REFRESH_MS,
  });
  if (error) return <ProblemNotice problem={error} />;
  const head = (
    <>
      <th>{t("routines.batch.row")}</th>
      <th>{t("routines.batch.inputs")}</th>
      <th>{t("routines.batch.outcome")}</th>
      <th colSpan={2}>{t("routines.batch.note")}</th>
    </>
  );
  return (
    <>
      <Table className="routine-rows" head={head}>
        {rows.map(({ row, inputs, run, outcome, flagged, written, note }) => (
          <tr key={row}>
            <td>{row}</td>
            <td>{Object.values(inputs).join(" · ")}</td>
            <td>
              {flagged ? (
                <Badge tone="warn">{t(written ? "routines.batch.written" : "routines.batch.unsure")}</Badge>
              ) : (
                outcome && <OutcomeBadge outcome={outcome} />
              )}
            </td>
            <td className="muted prose">{say(note)}</td>
            <td>
              <div className="row">
                {run && (
                  <Button variant="quiet" small onClick={() => navigate({ screen: "run", id: run })}>
                    {t("routines.openRun")}
                  </Button>
                )}
                {progress !== "running" && !written && (flagged || outcome === "failed" || outcome === "blocked") && (
                  <Button small onClick={() => onAgain(row)}>
                    {t("routines.batch.again")}
                  </Button>
                )}
              </div>
            </td>
          </tr>
        ))}
      </Table>
      {total > PAGE && (
        <div className="row">
          <Button
            small
            icon={ChevronLeft}
            aria-label={t("routines.batch.earlier")}
            disabled={offset === 0}
            onClick={() => setOffset(offset - PAGE)}
          />
          <span className="caption">{`${offset + 1}–${Math.min(offset + PAGE, total)} / ${total}`}</span>
          <Button
            small
            icon={ChevronRight}
            aria-label={t("routines.batch.later")}
            disabled={offset + PAGE >= total}
            onClick={() => setOffset(offset + PAGE)}
          />
        </div>
      )}
    </>
  );
}
