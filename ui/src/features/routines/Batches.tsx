import { useMutation, useQuery } from "@tanstack/react-query";
import { FileSpreadsheet, Play } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { type Attachment, type BatchPreview, engine, type RoutineSummary } from "../../api";
import { Button } from "../../components/Button";
import { FileButton } from "../../components/FileButton";
import { Notice, ProblemNotice } from "../../components/Notice";
import { Select } from "../../components/Select";
import { useLanguage } from "../../locales";
import { say } from "../../locales/facts";
import { BatchCard } from "./BatchCard";
import { EncodingChoice, LeftOut, Sample } from "./BatchSource";
import { useChange } from "./useChange";

const REFRESH_MS = 1000;
const BROWSERS = [1, 2, 3, 4];

interface Choice {
  chosen: File | Attachment;
  encoding: string | null;
}

type Sheet = BatchPreview & { file: Attachment; encoding: string | null };

export function Batches({ routine: { name, inputs } }: { routine: RoutineSummary }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const [browsers, setBrowsers] = useState(2);
  const { data: batches = [], error } = useQuery({
    queryKey: ["routines", "batches"],
    queryFn: engine.batches,
    refetchInterval: REFRESH_MS,
  });
  const [sheet, setSheet] = useState<Sheet>();
  const reading = useMutation({
    mutationFn: async ({ chosen, encoding }: Choice) => {
      const file = chosen instanceof File ? await engine.attach(chosen) : chosen;
      return { file, encoding, ...(await engine.previewBatch(name, file, encoding)) };
    },
    onSettled: (read) => setSheet(read),
  });
  const starting = useChange(({ file, encoding }: Sheet) =>
    engine.startBatch(name, file, encoding, browsers, language),
  );
  const columns = inputs.map((input) => input.name);
  const fault = reading.error ?? starting.error ?? error;
  return (
    <>
      <div className="card stack">
        <p className="muted">
          {columns.length > 0 ? t("routines.batch.hint", { columns }) : t("routines.batch.noInputs")}
        </p>
        <div className="row">
          <FileButton
            name="rows_file"
            accept=".csv,.tsv,.txt,.xlsx,.xls,.ods"
            onFiles={([file]) => file && reading.mutate({ chosen: file, encoding: null })}
          >
            <FileSpreadsheet />
            {t("routines.batch.choose")}
          </FileButton>
          <span className="grow truncate">
            {sheet && `${sheet.file.name} · ${t("unit.rows", { count: sheet.rows })}`}
          </span>
          <Select
            name="browsers"
            label={t("routines.batch.browsers", { count: browsers })}
            value={String(browsers)}
            options={BROWSERS.map((count) => ({
              value: String(count),
              label: t("routines.batch.browsers", { count }),
            }))}
            onChange={(count) => setBrowsers(Number(count))}
          />
          <Button
            variant="primary"
            icon={Play}
            disabled={!sheet || sheet.faults.length > 0}
            busy={reading.isPending || starting.isPending}
            onClick={() => sheet && starting.mutate(sheet, { onSuccess: () => setSheet(undefined) })}
          >
            {t("routines.batch.start")}
          </Button>
        </div>
        {sheet?.source.encoding && (
          <EncodingChoice
            taken={sheet.source.encoding}
            onChange={(encoding) => reading.mutate({ chosen: sheet.file, encoding })}
          />
        )}
        {sheet && sheet.sample.length > 0 && <Sample rows={sheet.sample} names={columns} />}
        {sheet && sheet.rows > sheet.sample.length && (
          <p className="caption">{t("routines.batch.moreRows", { count: sheet.rows - sheet.sample.length })}</p>
        )}
        {sheet && <LeftOut source={sheet.source} />}
        {sheet && sheet.faults.length > 0 && (
          <Notice
            tone="bad"
            title={t("routines.batch.faults")}
            detail={sheet.faults.map((fault) => say(fault)).join("\n")}
          />
        )}
        {fault && <ProblemNotice problem={fault} />}
      </div>
      {batches
        .filter((batch) => batch.routine === name)
        .map((batch, place) => (
          <BatchCard key={batch.id} batch={batch} browsers={browsers} startsOpen={place === 0} />
        ))}
    </>
  );
}
