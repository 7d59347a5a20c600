import type { TFunction } from "i18next";
import type { Evaluation, Score, Trial } from "../../api";

/** One model under one strategy, in one of the evaluations shown. */
export interface Column {
  key: string;
  name: string;
  /** Which evaluation it is of, where two are compared. */
  mark: "A" | "B" | null;
  score: Score;
  trials: Trial[];
}

/** Shows the runs behind a figure. */
export type ShowTrials = (trials: Trial[]) => void;

export function columnsOf(t: TFunction, evaluation: Evaluation, mark: Column["mark"]): Column[] {
  return evaluation.scores.map((score) => ({
    key: [evaluation.id, score.model, score.strategy].join(),
    name: [score.model, t(`evals.strategy.${score.strategy}`)].filter(Boolean).join(" · "),
    mark,
    score,
    trials: evaluation.trials.filter(({ model, strategy }) => model === score.model && strategy === score.strategy),
  }));
}

/** A type that this version has no word for shows as it is stored. */
export function failurePhrase(t: TFunction, failure: string): string {
  const words: Record<string, string> = t("evals.failure", { returnObjects: true });
  return words[failure] ?? failure;
}
