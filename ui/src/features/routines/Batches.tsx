import { useMutation, useQuery } from "@tanstack/react-query";
import { FileSpreadsheet, Play } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type RoutineSummary } from "../../api";
import { Button } from "../../components/Button";
import { FileButton } from "../../components/FileButton";
import { Notice, ProblemNotice } from "../../components/Notice";
import { Select } from "../../components/Select";
import { useLanguage } from "../../locales";
import { BatchCard } from "./BatchCard";
import { useChange } from "./useChange";

const REFRESH_MS = 1000;
const BROWSERS = [1, 2, 3, 4];

export function Batches({ routine: { name, inputs } }: { routine: RoutineSummary }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const [browsers, setBrowsers] = useState(2);
  const { data: batches = [], error } = useQuery({
    queryKey: ["routines", "batches"],
    queryFn: engine.batches,
    refetchInterval: REFRESH_MS,
  });
  const reading = useMutation({
    mutationFn: async (chosen: File) => {
      const file = await engine.attach(chosen);
      return { file, ...(await engine.previewBatch(name, file)) };
    },
  });
  const starting = useChange((file: NonNullable<typeof reading.data>["file"]) =>
    engine.startBatch(name, file, browsers, language),
  );
  const sheet = reading.data;
  const fault = reading.error ?? starting.error ?? error;
  return (
    <>
      <div className="card stack">
        <p className="muted">{t("routines.batch.hint", { columns: inputs.map((input) => input.name) })}</p>
        <div className="row">
          <FileButton
            name="rows_file"
            accept=".csv,.tsv,.txt,.xlsx,.xls,.ods"
            onFiles={([file]) => file && reading.mutate(file)}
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
            onClick={() => sheet && starting.mutate(sheet.file, { onSuccess: reading.reset })}
          >
            {t("routines.batch.start")}
          </Button>
        </div>
        {sheet && sheet.faults.length > 0 && (
          <Notice tone="bad" title={t("routines.batch.faults")} detail={sheet.faults.join("\n")} />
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
