import { useQuery } from "@tanstack/react-query";
import { ArrowUpLeft, Signpost } from "lucide-react";
import { useTranslation } from "react-i18next";
import { type Language, type Sample, samplesQuery } from "../../api";
import { Loading } from "../../components/EmptyState";
import { ProblemNotice } from "../../components/Notice";
import { Section } from "../../components/Page";

export function SampleList({ language, onChoose }: { language: Language; onChoose(sample: Sample): void }) {
  const { t } = useTranslation();
  const samples = useQuery(samplesQuery(language));
  return (
    <Section title={t("launcher.samples")} aside={<p className="caption">{t("launcher.samplesHint")}</p>}>
      {samples.isPending && <Loading />}
      {samples.error && <ProblemNotice problem={samples.error} />}
      {samples.data?.map((sample) => (
        <button key={sample.id} type="button" className="sample card row" onClick={() => onChoose(sample)}>
          <Signpost className="toned" data-tone="accent" />
          <span className="grow">{sample.task.text}</span>
          <span className="caption">{t("launcher.sampleChecks", { count: sample.task.checks.length })}</span>
          <ArrowUpLeft className="muted" />
        </button>
      ))}
    </Section>
  );
}
