import type { Gesture, Observation, Report, RunEvent, RunResult, ToolCall } from "../../api";

export interface Frame {
  observation: Observation;
  screenshot: string | null;
}

/** One action, with the page on either side of it. */
export interface Move {
  number: number;
  call: ToolCall;
  report: Report;
  /** What was done by sight. */
  gesture: Gesture | null;
  before: Frame | null;
  after: Frame | null;
}

/** As much of a run as a comparison needs. */
export interface Trace {
  task: string;
  moves: Move[];
  /** Absent while the run is under way. */
  result: RunResult | null;
}

export function traceOf(events: RunEvent[]): Trace {
  const trace: Trace = { task: "", moves: [], result: null };
  let before: Frame | null = null;
  let gesture: Gesture | null = null;
  for (const event of events) {
    if (event.type === "started") trace.task = event.task.text;
    if (event.type === "ended") trace.result = event.result;
    if (event.type === "sighted") gesture = event.evidence.gesture;
    if (event.type === "acted") {
      trace.moves.push({ number: event.step, call: event.call, report: event.report, gesture, before, after: null });
      gesture = null;
    }
    if (event.type === "observed") {
      before = { observation: event.observation, screenshot: event.screenshot };
      const last = trace.moves.at(-1);
      if (last) last.after ??= before;
    }
  }
  return trace;
}
