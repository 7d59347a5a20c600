import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { stepPhrase } from "../../../locales/stepPhrase";
import type { RunView } from "../runView";
import { matches, troubleOf } from "./rows";

export type Filter = ReturnType<typeof useFilter>;

/** Narrows the step list. `rows` are the steps that pass. */
export function useFilter({ steps, result, writes }: RunView) {
  const { t } = useTranslation();
  const [query, setQuery] = useState("");
  const [problemsOnly, setProblemsOnly] = useState(false);
  const problems = useMemo(
    () => steps.filter((step) => troubleOf({ steps, result, writes }, step)),
    [steps, result, writes],
  );
  const pool = problemsOnly ? problems : steps;
  const rows = useMemo(
    () => (query.trim() ? pool.filter((step) => matches(step, stepPhrase(t, step, false), query)) : pool),
    [pool, query, t],
  );
  return { query, setQuery, problemsOnly, setProblemsOnly, problemCount: problems.length, rows };
}
