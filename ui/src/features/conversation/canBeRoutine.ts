import type { RunResult } from "../../api";

/** A routine is learned from one run's steps, so those must be all that its verified result took. */
export function canBeRoutine({ outcome, driver, turn, requirements, sources }: RunResult): boolean {
  const cited = requirements.flatMap(({ evidence }) => evidence.map(({ source }) => source));
  const restsOnEarlier = turn?.goes_on || [...cited, ...sources].some((source) => source?.run);
  return outcome === "verified" && driver.kind === "model" && !restsOnEarlier;
}
