import { say } from "../../../locales/facts";
import { needsALook } from "../proof/writes";
import { type RunView, type Selection, type Step, writesOf } from "../runView";

/** The run ended badly in this row. */
export function isFailure({ steps, result }: Pick<RunView, "steps" | "result">, step: Step): boolean {
  return step.index === steps.length - 1 && (result?.outcome === "failed" || result?.outcome === "blocked");
}

/** How badly a row went, if it did. */
export function troubleOf(run: Pick<RunView, "steps" | "result" | "writes">, step: Step): "bad" | "warn" | null {
  const { report, warnings, blocked } = step;
  if (report?.verdict === "refused" || isFailure(run, step)) return "bad";
  const doubts = run.result ? writesOf(run, step).filter(needsALook) : [];
  const mishaps = (report?.failed_requests.length ?? 0) + warnings.length + blocked.length + doubts.length;
  return report?.verdict === "no_effect" || mishaps ? "warn" : null;
}

export function hasNavigated({ before, after }: Step): boolean {
  return after !== null && after.observation.url !== before?.observation.url;
}

const placeOf = (selection: Selection) => (selection === "result" ? Number.POSITIVE_INFINITY : selection);

/** The next row in a direction. `from` need not be among the rows, since a filter may hide it. */
export function neighbour(order: Selection[], from: Selection, direction: 1 | -1): Selection | undefined {
  return direction > 0
    ? order.find((row) => placeOf(row) > placeOf(from))
    : order.findLast((row) => placeOf(row) < placeOf(from));
}

/** The first problem after `from`, going round to the start. */
export function nextProblem(run: RunView, rows: Step[], from: Selection): Selection | undefined {
  const problems = rows.filter((step) => troubleOf(run, step)).map(({ index }) => index);
  return neighbour(problems, from, 1) ?? problems[0];
}

/** Whether each word of the query is in the row's phrase, its effect, its address or what was said in it. */
export function matches(step: Step, phrase: string, query: string): boolean {
  const { call, report, thought, after, corrections } = step;
  const effect = report && say(report.fact, report.summary);
  const said = [phrase, call?.name, effect, thought?.text, after?.observation.url, ...corrections];
  const plain = (text: string) => text.normalize("NFKC").toLowerCase();
  const text = plain(said.join("\n"));
  return plain(query)
    .split(/\s+/)
    .every((word) => text.includes(word));
}
