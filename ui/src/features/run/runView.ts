import type {
  Approval,
  AskReason,
  BlockedHost,
  CheckResult,
  Driver,
  Fact,
  Hold,
  ListSummary,
  Observation,
  PlanPart,
  Problem,
  Recall,
  Receipt,
  Report,
  RequirementResult,
  RunEvent,
  RunResult,
  RunUpdate,
  Source,
  Task,
  ToolCall,
  Usage,
  VisionEvidence,
} from "../../api";
import { withReceipt } from "./proof/writes";

export interface Frame {
  observation: Observation;
  screenshot: string | null;
}

export interface Question {
  seq: number;
  reason: AskReason;
  fact: Fact | null;
  text: string;
  approval: Approval | null;
  /** The page as it stood, in which an approval's target is placed. */
  frame: Frame | null;
  answer: string | null;
  approved: boolean | null;
}

export type EventOf<Type> = Extract<RunEvent, { type: Type }>;

/** Why a run stands still, a question aside. */
export type RunHold = Exclude<Hold, "asking">;

/** One row of the step list. A reply with several calls makes several rows, as parts of one step. */
export interface Step {
  /** The row's place in the list, which never changes. */
  index: number;
  number: number;
  /** Its number, as "3" or, for one of several rows, "3.2". */
  label: string;
  thought: EventOf<"thought"> | null;
  /** The model's words so far, until the thought arrives. */
  streamed: string;
  call: ToolCall | null;
  report: Report | null;
  /** The evidence of a step by sight. */
  sight: VisionEvidence | null;
  /** How far its `collect` has come. */
  list: ListSummary | null;
  durationMs: number;
  /** The page that the decision was made on. */
  read: Frame | null;
  before: Frame | null;
  after: Frame | null;
  /** Every look at the page during the step, of which `after` is the first. */
  seen: Frame[];
  /** The checks as they stood after the step. */
  checks: CheckResult[] | null;
  /** The requirements as they stood after the step. */
  requirements: RequirementResult[];
  /** Likewise the plan, which only older runs have. */
  plan: PlanPart[];
  blocked: BlockedHost[];
  /** The site notes that the decision was made with. */
  recall: Recall | null;
  questions: Question[];
  warnings: Problem[];
  holds: RunHold[];
  corrections: string[];
  /** The events that fell in this row, in order. */
  log: RunEvent[];
}

/** A run as the screen shows it, folded from its updates. Live and stored runs share this one path. */
export interface RunView {
  seq: number;
  start: { task: Task; driver: Driver; at: number } | null;
  steps: Step[];
  latest: Frame | null;
  checks: CheckResult[] | null;
  requirements: RequirementResult[];
  writes: Receipt[];
  plan: PlanPart[];
  recall: Recall | null;
  /** What the run waits for the person to answer. */
  waiting: Question | null;
  hold: RunHold | null;
  /** A recording has begun to listen to the person. */
  isShowing: boolean;
  /** Why it waits for a model, when it asks again, and when it gives up. */
  outage: { problem: Problem; retryAt: number; until: number } | null;
  /** What the person has told the model along the way. */
  corrections: string[];
  /** The time worked up to `since`, which is null while the clock stands. */
  clock: { workedMs: number; since: number | null };
  /** One entry for each reply of the model, the examiner and the vision model. */
  spent: { model: string; usage: Usage }[];
  result: RunResult | null;
}

export const EMPTY_RUN: RunView = {
  seq: 0,
  start: null,
  steps: [],
  latest: null,
  checks: null,
  requirements: [],
  writes: [],
  plan: [],
  recall: null,
  waiting: null,
  hold: null,
  isShowing: false,
  outage: null,
  corrections: [],
  clock: { workedMs: 0, since: null },
  spent: [],
  result: null,
};

export function applyUpdate(run: RunView, update: RunUpdate): RunView {
  if (update.type === "event") {
    const { event } = update;
    if (event.seq <= run.seq) return run;
    const next = logged(applyEvent(run, event), event);
    return { ...next, clock: clockAfter(run, next, event.at), outage: outageAfter(run, event), seq: event.seq };
  }
  // Words that arrive behind their finished thought have nothing to add.
  const last = run.steps.at(-1);
  const late = run.result || (last && (last.number > update.step || (last.number === update.step && last.thought)));
  return late
    ? run
    : editStep({ ...run, outage: null }, update.step, (step) => ({ streamed: step.streamed + update.text }));
}

function applyEvent(run: RunView, event: RunEvent): RunView {
  switch (event.type) {
    case "started":
      return { ...run, start: { task: event.task, driver: event.driver, at: event.at } };
    case "observed":
      return observed(run, event);
    case "thought": {
      const driver = run.start?.driver;
      const model = event.model || (driver?.kind === "model" ? driver.model : "");
      const decided = { thought: event, streamed: "", call: event.calls[0] ?? null, durationMs: event.duration_ms };
      // A look that comes ahead of the decision, as after a take-over, is the one that the model read.
      const looked = { read: run.latest, before: run.latest, after: null };
      return editStep(spend(run, model, event.usage), event.step, () => ({ ...decided, ...looked }));
    }
    case "sighted":
      return sighted(run, event);
    case "acted":
      return acted(run, event);
    case "checked":
      return editStep({ ...run, checks: event.results }, event.step, () => ({ checks: event.results }));
    case "required":
    case "judged": {
      const { requirements } = event;
      const opened = event.type === "judged" ? openRow(run, event.step, "finish") : run;
      return editStep({ ...opened, requirements }, event.step, () => ({ requirements }));
    }
    case "examined":
      return examined(run, event);
    case "wrote":
      return { ...run, writes: withReceipt(run.writes, event.receipt) };
    case "planned":
      return editStep({ ...run, plan: event.parts }, event.step, () => ({ plan: event.parts }));
    case "listed":
      return editStep(openRow(run, event.step, "collect"), event.step, () => ({ list: event.list }));
    case "sampled":
      return run;
    case "blocked":
      return editStep(run, event.step, (step) => ({ blocked: [...step.blocked, ...event.hosts] }));
    case "recalled":
      // Notes that come after a decision are in force from the next one.
      return editStep({ ...run, recall: event.recall }, event.step, (step) =>
        step.thought ? {} : { recall: event.recall },
      );
    case "asked":
      return asked(run, event);
    case "answered":
      return answered(run, event);
    case "held": {
      const { hold } = event;
      if (hold === "asking") return run;
      return editStep({ ...run, hold }, event.step, (step) => ({ holds: [...step.holds, hold] }));
    }
    case "showing":
      return { ...run, isShowing: true };
    case "resumed":
      return { ...run, hold: null };
    case "pointed":
    case "reached":
      return run;
    case "corrected":
      return editStep({ ...run, corrections: [...run.corrections, event.text] }, event.step, (step) => ({
        corrections: [...step.corrections, event.text],
      }));
    case "warned":
      // A retry streams its words afresh.
      return editStep(run, event.step, (step) => ({ warnings: [...step.warnings, event.problem], streamed: "" }));
    case "ended": {
      const { result } = event;
      return { ...run, result, waiting: null, hold: null, checks: result.checks.length ? result.checks : run.checks };
    }
  }
}

function logged(run: RunView, event: RunEvent): RunView {
  const last = run.steps.at(-1);
  return last ? editStep(run, last.number, ({ log }) => ({ log: [...log, event] })) : run;
}

/** The person, the examiner and a read-back may be heard from during an outage. Any other event shows that the run has gone on. */
function outageAfter({ outage }: RunView, event: RunEvent): RunView["outage"] {
  if (["held", "resumed", "corrected", "required", "examined", "wrote"].includes(event.type)) return outage;
  if (event.type !== "warned" || !event.wait) return null;
  return { problem: event.problem, retryAt: event.at + event.wait.pause_ms, until: event.at + event.wait.left_ms };
}

/** The clock runs while nothing holds it: a question and a hold can overlap. */
function clockAfter(before: RunView, after: RunView, at: number): RunView["clock"] {
  const runs = Boolean(after.start) && !after.result && !after.waiting && !after.hold;
  if (runs === (before.clock.since !== null)) return before.clock;
  return { workedMs: workedMs(before, at), since: runs ? at : null };
}

/** The time that counts against the limit, which leaves out the waits for the person. */
export function workedMs({ clock, result }: RunView, now: number): number {
  const worked = clock.workedMs + Math.max(0, now - (clock.since ?? now));
  // An interrupted run gets its last event only when the crash is noticed.
  return Math.min(worked, result?.duration_ms ?? worked);
}

function asked(run: RunView, { seq, reason, fact, question: text, approval, step: number }: EventOf<"asked">): RunView {
  const question = { seq, reason, fact, text, approval, frame: run.latest, answer: null, approved: null };
  const opened = openRow(run, number, approval?.call.name ?? "ask_user");
  return editStep({ ...opened, waiting: question }, number, (step) => ({ questions: [...step.questions, question] }));
}

/** The request itself is kept in its row's log. */
function examined(
  run: RunView,
  { examination: { inquiry, model, usage }, step: number }: EventOf<"examined">,
): RunView {
  const opened = inquiry === "verdict" ? openRow(run, number, "finish") : run;
  return editStep(spend(opened, model, usage), number, () => ({}));
}

function sighted(run: RunView, { evidence, step: number }: EventOf<"sighted">): RunView {
  // The picture that goes with the point is the last one before the gesture.
  const own = { sight: evidence, before: run.latest, after: null };
  const tool = evidence.condition === "only_looks" ? "vision_ask" : "vision_act";
  const paid = spend(run, evidence.model, ...evidence.exchanges.map(({ usage }) => usage));
  return editStep(openRow(paid, number, tool), number, () => own);
}

function spend(run: RunView, model: string, ...usages: Usage[]): RunView {
  return { ...run, spent: [...run.spent, ...usages.map((usage) => ({ model, usage }))] };
}

/** A call that is under way has no row yet if an earlier call of its reply has acted. */
function openRow(run: RunView, number: number, tool: string): RunView {
  const rows = run.steps.filter((step) => step.number === number);
  const last = rows.at(-1);
  const call = last?.report && last.thought?.calls[rows.length];
  return last && call?.name === tool ? addSibling(run, last, { call }) : run;
}

function answered(run: RunView, { answer, approved }: EventOf<"answered">): RunView {
  const fill = (question: Question) => (question === run.waiting ? { ...question, answer, approved } : question);
  const steps = run.steps.map((step) =>
    step.questions.length ? { ...step, questions: step.questions.map(fill) } : step,
  );
  return { ...run, steps, waiting: null };
}

function observed(run: RunView, { observation, screenshot, step: number }: EventOf<"observed">): RunView {
  const frame = { observation, screenshot };
  // A second look within a step belongs to the next action, not to the one that is done.
  return {
    ...editStep(run, number, (step) => ({ after: step.after ?? frame, seen: [...step.seen, frame] })),
    latest: frame,
  };
}

function acted(run: RunView, { call, report, duration_ms, at, step: number }: EventOf<"acted">): RunView {
  const last = run.steps.at(-1);
  // The time that a question or an approval takes is the person's.
  const answer = last?.report ? undefined : last?.log.findLast(({ type }) => type === "answered");
  const durationMs = call.name === "ask_user" ? 0 : answer ? Math.min(duration_ms, at - answer.at) : duration_ms;
  if (last?.number === number && last.report) return addSibling(run, last, { call, report, durationMs });
  const looked = { before: run.latest, after: null };
  return editStep(run, number, (step) => ({ call, report, durationMs: step.durationMs + durationMs, ...looked }));
}

/** Adds a row for a further call of the same reply. */
function addSibling(run: RunView, { number, thought, read, recall }: Step, own: Partial<Step>): RunView {
  return withRow(run, { ...newStep(run, number), thought, read, recall, ...own });
}

/** Changes the newest row of a step, which is added if the step has none yet. */
function editStep(run: RunView, number: number, changes: (step: Step) => Partial<Step>): RunView {
  const last = run.steps.at(-1);
  const step = last?.number === number ? last : newStep(run, number);
  const changed = { ...step, ...changes(step) };
  return step === last ? { ...run, steps: run.steps.with(-1, changed) } : withRow(run, changed);
}

function withRow(run: RunView, row: Step): RunView {
  const steps = [...run.steps, row];
  const parts = steps.filter(({ number }) => number === row.number);
  if (parts.length > 1) {
    for (const [at, part] of parts.entries()) steps[part.index] = { ...part, label: `${part.number}.${at + 1}` };
  }
  return { ...run, steps };
}

function newStep({ steps, latest, checks, requirements, plan, recall }: RunView, number: number): Step {
  return {
    index: steps.length,
    number,
    label: String(number),
    thought: null,
    streamed: "",
    call: null,
    report: null,
    sight: null,
    list: null,
    durationMs: 0,
    read: latest,
    before: latest,
    after: null,
    seen: [],
    checks,
    requirements,
    plan,
    blocked: [],
    recall,
    questions: [],
    warnings: [],
    holds: [],
    corrections: [],
    log: [],
  };
}

/** The row and the picture that a record was seen in. */
export function locate({ steps }: RunView, source: Source): { step?: Step; frame?: Frame } {
  const isSource = ({ observation }: Frame) => observation.id === source.observation;
  const rows = steps.filter(({ number }) => number === source.step);
  return {
    step: rows.find(({ seen }) => seen.some(isSource)) ?? rows[0],
    frame: steps.flatMap(({ seen }) => seen).find(isSource),
  };
}

/** A receipt may be logged steps later, so it is known by the page that its action began on. */
export function isWriterOf({ before, call, report }: Step, { observation }: Source): boolean {
  return before?.observation.id === observation && call !== null && (report?.verdict ?? "changed") === "changed";
}

export function writesOf({ writes }: Pick<RunView, "writes">, step: Step): Receipt[] {
  return writes.filter(({ source }) => isWriterOf(step, source));
}

/** A row's index, or the result that follows the last row. */
export type Selection = number | "result";

/** What shows until the person picks: the result, or the newest step if the run is live or broke off with none. */
export function defaultSelection({ steps, result, writes, requirements }: RunView): Selection {
  if (!result) return steps.length - 1;
  const brokeOff = (result.outcome === "failed" || result.outcome === "blocked") && steps.length > 0;
  const hasNews = result.answer || writes.length > 0 || requirements.some(({ state }) => state === "unproved");
  return brokeOff && !hasNews ? steps.length - 1 : "result";
}
