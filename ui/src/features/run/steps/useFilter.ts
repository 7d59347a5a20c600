import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { stepPhrase } from "../../../locales/stepPhrase";
import type { RunView, Step } from "../runView";
import { matches, troubleOf } from "./rows";

export interface Filter {
  query: string;
  setQuery(query: string): void;
  problemsOnly: boolean;
  setProblemsOnly(only: boolean): void;
  problemCount: number;
  /** The steps that pass. */
  rows: Step[];
}

export function useFilter({ steps, result }: RunView): Filter {
  const { t } = useTranslation();
  const [query, setQuery] = useState("");
  const [problemsOnly, setProblemsOnly] = useState(false);
  const problems = useMemo(() => steps.filter((step) => troubleOf({ steps, result }, step)), [steps, result]);
  const pool = problemsOnly ? problems : steps;
  const rows = useMemo(
    () => (query.trim() ? pool.filter((step) => matches(step, stepPhrase(t, step, false), query)) : pool),
    [pool, query, t],
  );
  return { query, setQuery, problemsOnly, setProblemsOnly, problemCount: problems.length, rows };
}
