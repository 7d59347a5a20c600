import type {
  CheckResult,
  Driver,
  Observation,
  Problem,
  Report,
  RunEvent,
  RunResult,
  RunUpdate,
  Task,
  ToolCall,
} from "../../api";

export interface Frame {
  observation: Observation;
  screenshot: string | null;
}

type EventOf<Type> = Extract<RunEvent, { type: Type }>;

/** One row of the step list. A reply with several calls makes several rows with one number. */
export interface Step {
  /** The row's place in the list, which never changes. */
  index: number;
  number: number;
  thought: EventOf<"thought"> | null;
  /** The model's words so far, until the thought arrives. */
  streamed: string;
  call: ToolCall | null;
  report: Report | null;
  durationMs: number;
  /** The page that the decision was made on. */
  read: Frame | null;
  before: Frame | null;
  after: Frame | null;
  checks: CheckResult[] | null;
  warnings: Problem[];
}

/** A run as the screen shows it, folded from its updates. Live and stored runs share this one path. */
export interface RunView {
  seq: number;
  start: { task: Task; driver: Driver; at: number } | null;
  steps: Step[];
  latest: Frame | null;
  checks: CheckResult[] | null;
  tokens: number;
  result: RunResult | null;
}

export const EMPTY_RUN: RunView = {
  seq: 0,
  start: null,
  steps: [],
  latest: null,
  checks: null,
  tokens: 0,
  result: null,
};

export function applyUpdate(run: RunView, update: RunUpdate): RunView {
  if (update.type === "event") {
    const { event } = update;
    return event.seq <= run.seq ? run : { ...applyEvent(run, event), seq: event.seq };
  }
  // Words that arrive behind their finished thought have nothing to add.
  const last = run.steps.at(-1);
  const late = run.result || (last && (last.number > update.step || (last.number === update.step && last.thought)));
  return late ? run : editStep(run, update.step, (step) => ({ streamed: step.streamed + update.text }));
}

function applyEvent(run: RunView, event: RunEvent): RunView {
  switch (event.type) {
    case "started":
      return { ...run, start: { task: event.task, driver: event.driver, at: event.at } };
    case "observed":
      return observed(run, event);
    case "thought": {
      const tokens = run.tokens + event.usage.input_tokens + event.usage.output_tokens;
      const decided = { thought: event, streamed: "", call: event.calls[0] ?? null, durationMs: event.duration_ms };
      return editStep({ ...run, tokens }, event.step, () => decided);
    }
    case "acted":
      return acted(run, event);
    case "checked":
      return editStep({ ...run, checks: event.results }, event.step, () => ({ checks: event.results }));
    case "warned":
      // A retry streams its words afresh.
      return editStep(run, event.step, (step) => ({ warnings: [...step.warnings, event.problem], streamed: "" }));
    case "ended":
      return { ...run, result: event.result, checks: event.result.checks.length ? event.result.checks : run.checks };
  }
}

function observed(run: RunView, { observation, screenshot, step: number }: EventOf<"observed">): RunView {
  const frame = { observation, screenshot };
  // A second look within a step belongs to the next action, not to the one that is done.
  return { ...editStep(run, number, (step) => ({ after: step.after ?? frame })), latest: frame };
}

function acted(run: RunView, { call, report, duration_ms, step: number }: EventOf<"acted">): RunView {
  const last = run.steps.at(-1);
  if (last?.number === number && last.report) {
    const sibling = { ...newStep(run, number), thought: last.thought, read: last.read };
    return { ...run, steps: [...run.steps, { ...sibling, call, report, durationMs: duration_ms }] };
  }
  return editStep(run, number, (step) => ({ call, report, durationMs: step.durationMs + duration_ms }));
}

/** Changes the newest row of a step, which is added if the step has none yet. */
function editStep(run: RunView, number: number, changes: (step: Step) => Partial<Step>): RunView {
  const last = run.steps.at(-1);
  const step = last?.number === number ? last : newStep(run, number);
  return { ...run, steps: [...run.steps.slice(0, step.index), { ...step, ...changes(step) }] };
}

function newStep({ steps, latest }: RunView, number: number): Step {
  return {
    index: steps.length,
    number,
    thought: null,
    streamed: "",
    call: null,
    report: null,
    durationMs: 0,
    read: latest,
    before: latest,
    after: null,
    checks: null,
    warnings: [],
  };
}

/** A row's index, or the result that follows the last row. */
export type Selection = number | "result";

/** What shows until the person picks: the newest step while live or after a failure, and otherwise the result. */
export function defaultSelection({ steps, result }: RunView): Selection {
  const endedOnStep = result?.outcome === "failed" && steps.length > 0;
  return result && !endedOnStep ? "result" : steps.length - 1;
}
