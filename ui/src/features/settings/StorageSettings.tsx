import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { type DiskUse, engine, queryClient, type Settings, totalBytes, useDiskUse, useSaveSettings } from "../../api";
import { Confirm } from "../../components/Confirm";
import { Loading } from "../../components/EmptyState";
import { ProblemNotice } from "../../components/Notice";
import { Section } from "../../components/Page";
import { Select } from "../../components/Select";
import { useLanguage } from "../../locales";
import { bytesPhrase } from "../../locales/phrases";
import { toast } from "../../state/toasts";
import { SettingRow } from "./Choice";

const KINDS = ["evidence", "log", "workspaces", "profiles"] as const;
const KEEP_DAYS = [365, 90, 30, 7];
const FOR_EVER = Number.POSITIVE_INFINITY;

export function StorageSettings({ settings }: { settings: Settings }) {
  const { t } = useTranslation();
  const disk = useDiskUse();
  return (
    <>
      <Section title={t("storage.use")}>
        {disk.error && <ProblemNotice problem={disk.error} />}
        {disk.data ? <Usage disk={disk.data} /> : !disk.error && <Loading />}
      </Section>
      <Retention days={settings.keep_days ?? FOR_EVER} />
    </>
  );
}

function Usage({ disk }: { disk: DiskUse }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const total = totalBytes(disk);
  return (
    <div className="card settings-card">
      <div className="row">
        <strong className="settings-total grow">{bytesPhrase(language, total)}</strong>
        <p className="muted">{t("storage.runs", { count: disk.runs, starred: disk.starred_runs })}</p>
      </div>
      <dl className="settings-usage">
        {KINDS.map((kind) => (
          <div key={kind}>
            <dt>{t(`storage.kinds.${kind}`)}</dt>
            <dd className="settings-share meter" aria-hidden="true">
              <div style={{ width: `${(100 * disk[kind]) / (total || 1)}%` }} />
            </dd>
            <dd className="muted">{bytesPhrase(language, disk[kind])}</dd>
          </div>
        ))}
      </dl>
      <p className="caption prose">{t("storage.folder", { folder: disk.folder })}</p>
    </div>
  );
}

function Retention({ days }: { days: number }) {
  const { t } = useTranslation();
  const save = useSaveSettings();
  const [shorter, setShorter] = useState<number | null>(null);
  const options = [...new Set([FOR_EVER, ...KEEP_DAYS, days])]
    .sort((a, b) => b - a)
    .map((count) => ({
      value: String(count),
      label: count === FOR_EVER ? t("storage.forEver") : t("storage.days", { count }),
    }));
  const choose = (chosen: number) =>
    chosen < days ? setShorter(chosen) : save.mutate({ keep_days: chosen === FOR_EVER ? null : chosen });
  return (
    <Section title={t("storage.retention")}>
      {save.error && <ProblemNotice problem={save.error} />}
      <div className="card settings-card">
        <SettingRow label={t("storage.keep")} hint={t("storage.keepHint")}>
          <Select
            name="keep_days"
            label={t("storage.keep")}
            value={String(days)}
            options={options}
            onChange={(value) => choose(Number(value))}
          />
        </SettingRow>
      </div>
      {shorter !== null && <Shorten days={shorter} onClose={() => setShorter(null)} />}
    </Section>
  );
}

function Shorten({ days, onClose }: { days: number; onClose(): void }) {
  const { t } = useTranslation();
  const save = useSaveSettings();
  const shorten = useMutation({
    mutationFn: async () => {
      await save.mutateAsync({ keep_days: days });
      const count = await engine.tidyHistory();
      toast({ text: count ? t("storage.tidied", { count }) : t("storage.noneTidied") });
    },
    onSettled: () => queryClient.invalidateQueries({ queryKey: ["disk-use"] }),
  });
  return (
    <Confirm
      title={t("storage.shortenTitle", { days })}
      text={t("storage.shortenText")}
      verb={t("storage.shorten")}
      action={shorten}
      onClose={onClose}
    />
  );
}
