import type { RunView } from "../../run/runView";

export type Mark = "played" | "skipped" | "failed";

/** The step of a trial that is next or under way, and how each before it went. Step 0 opens the first address. */
export function progressOf({ steps, result }: RunView): { number: number; marks: Mark[] } {
  const marks: Mark[] = [];
  let [number, hasActed] = [0, true];
  for (const event of steps.flatMap(({ log }) => log)) {
    if (event.type === "acted") hasActed = true;
    if (event.type !== "reached") continue;
    marks[number] = hasActed ? "played" : "skipped";
    [number, hasActed] = [event.number, false];
  }
  if (result?.outcome === "failed" || result?.outcome === "blocked") marks[number] = "failed";
  return { number, marks };
}
