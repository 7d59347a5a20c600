import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { engine, type Language, type Sample, samplesQuery } from "../../../api";
import { useLanguage } from "../../../locales";
import { type Draft, editDraft, isSample, useDraft } from "../draft";
import { FLIGHTS, type GeneralId, UNWRITTEN, type Values, write } from "./templates";

export function useFlightSample() {
  const { data, error } = useQuery(samplesQuery(useLanguage()));
  return { sample: data?.find(({ id }) => id === FLIGHTS), error };
}

function useSamples() {
  return { en: useQuery(samplesQuery("en")).data, zh: useQuery(samplesQuery("zh")).data };
}

export function chooseSample({ task: { text, url, checks }, inputs }: Sample): void {
  const values = Object.fromEntries(inputs.map((input) => [input.name, input.default ?? ""]));
  editDraft({ text, url: url ?? "", checks, templateChecks: checks, template: { id: FLIGHTS, values } });
}

export function chooseGeneral(id: GeneralId): void {
  const { template, url } = useDraft.getState();
  editDraft({ ...UNWRITTEN, url: template?.id === FLIGHTS ? "" : url, template: { id, values: {} } });
}

/** Changes the template's values, and rewrites the text and checks. The person's own checks stay. */
export function useFillTemplate() {
  const { t } = useTranslation();
  const language = useLanguage();
  const samples = useSamples();
  const homeIn = (language: Language) => samples[language]?.find(({ id }) => id === FLIGHTS)?.task.url;
  return async (changes: Values) => {
    const before = useDraft.getState().template;
    if (!before) return;
    const [id, values] = [before.id, { ...before.values, ...changes }];
    editDraft({ template: { ...before, values } });
    const written =
      id === FLIGHTS ? await engine.sampleTask(id, values, language).catch(() => UNWRITTEN) : write(t, id, values);
    const { template, checks, templateChecks, url } = useDraft.getState();
    if (template?.values !== values) return;
    const own = checks.filter((check) => !templateChecks.includes(check));
    editDraft({
      text: written.text,
      // The sample's checks fit the site in one language only.
      url: (id === FLIGHTS && [homeIn("en"), homeIn("zh")].includes(url) && homeIn(language)) || url,
      checks: [...written.checks, ...own],
      templateChecks: written.checks,
      template: { id, values },
    });
  };
}

/** How to play the draft with no model, if it is a sample: from its form, or typed in either language. */
export function useRecording(draft: Draft): (() => Promise<string>) | null {
  const shown = useLanguage();
  const samples = useSamples();
  const { template } = draft;
  if (template?.id === FLIGHTS && draft.text) return () => engine.playSample(FLIGHTS, template.values, shown);
  for (const language of ["en", "zh"] as const) {
    const sample = samples[language]?.find((candidate) => isSample(draft, candidate));
    if (sample) return () => engine.playSample(sample.id, {}, language);
  }
  return null;
}
