import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { engine } from "../../api";
import { useLanguage } from "../../locales";
import type { RunView } from "../run/runView";

/** The routine that a recording would make, learned again whenever the run has seen or sent something. */
export function useRecorded(id: string, { latest, steps, writes, result }: RunView) {
  const language = useLanguage();
  const acted = steps.filter(({ report }) => report).length;
  const progress = [acted, latest?.observation.id, writes.map(({ state }) => state), result?.outcome];
  return useQuery({
    queryKey: ["recording", id, progress],
    queryFn: () => engine.recording(id, language),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
