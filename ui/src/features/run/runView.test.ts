import { describe, expect, test } from "vitest";
import { tokensOf } from "../usage/cost";
import { applyUpdate, defaultSelection, EMPTY_RUN, locate, workedMs, writesOf } from "./runView";

const call = (name, args = {}) => ({ id: name, name, arguments: args });
const usage = { input_tokens: 100, output_tokens: 5 };
const observed = (step, screenshot) => ({ type: "observed", step, screenshot, observation: {} });
const thought = (step, ...calls) => ({ type: "thought", step, text: "Next.", calls, usage, duration_ms: 40 });
const acted = (step, call, verdict = "changed") => ({ type: "acted", step, call, report: { verdict }, duration_ms: 2 });
const warned = (step) => ({ type: "warned", step, problem: { code: "model_busy", message: "429" } });
const ended = (outcome) => ({ type: "ended", step: 9, result: { outcome, checks: [] } });
const delta = (step, text) => ({ type: "delta", step, text });
const opening = [{ type: "started", step: 0, task: {}, driver: {} }, observed(0, "start")];

function updates(items) {
  let seq = 0;
  return items.map((item) => (item.type === "delta" ? item : { type: "event", event: { at: 0, ...item, seq: ++seq } }));
}
const fold = (...items) => updates([...opening, ...items]).reduce(applyUpdate, EMPTY_RUN);
const pictures = (run) =>
  run.steps.map((s) => [s.number, s.read?.screenshot, s.before?.screenshot, s.after?.screenshot]);

test("a list's progress belongs to the call that reads it, also behind another call of the reply", () => {
  const [click, collect] = [call("click"), call("collect")];
  const listed = (rows) => ({ type: "listed", step: 1, list: { rows } });
  const reading = [thought(1, click, collect), acted(1, click), observed(1, "a"), listed(0), observed(1, "b")];
  const { steps } = fold(...reading, listed(25), acted(1, collect));
  expect(steps.slice(1).map(({ call, list, seen }) => [call.name, list?.rows, seen[0].screenshot])).toEqual([
    ["click", undefined, "a"],
    ["collect", 25, "b"],
  ]);
});

describe("pictures", () => {
  test("each call of one reply has its own before and after, and all share what the model read", () => {
    const [type, click] = [call("type"), call("click")];
    const run = fold(thought(1, type, click), acted(1, type), observed(1, "a"), acted(1, click), observed(1, "b"));
    expect(pictures(run)).toEqual([
      [0, undefined, undefined, "start"],
      [1, "start", "start", "a"],
      [1, "start", "a", "b"],
    ]);
    expect(run.steps.map((step) => [step.call?.name, step.durationMs])).toEqual([
      [undefined, 0],
      ["type", 42],
      ["click", 2],
    ]);
    expect(tokensOf(run.spent)).toBe(105);
  });

  test("a routine acts without thoughts, and may look again before it does", () => {
    const run = fold(observed(0, "settled"), acted(1, call("click")), observed(1, "a"), acted(2, call("finish")));
    expect(pictures(run)).toEqual([
      [0, undefined, undefined, "start"],
      [1, "settled", "settled", "a"],
      [2, "a", "a", undefined],
    ]);
  });
});

test("an approval belongs to the call that waits, and each row keeps the plan as it then stood", () => {
  const [type, click] = [call("type"), call("click")];
  const planned = (state) => ({ type: "planned", step: 1, parts: [{ state }] });
  const asked = { type: "asked", step: 1, reason: "approval", approval: { call: click } };
  const waiting = [thought(1, type, click), acted(1, type), observed(1, "typed"), planned("open"), asked];
  expect(fold(...waiting).waiting.frame.screenshot).toBe("typed");
  const run = fold(...waiting, { type: "answered", step: 1, answer: "yes" }, acted(1, click), planned("done"));
  expect(run.steps.map((step) => [step.call?.name, step.questions[0]?.answer, step.plan[0]?.state])).toEqual([
    [undefined, undefined, undefined],
    ["type", undefined, "open"],
    ["click", "yes", "done"],
  ]);
});

describe("proof", () => {
  const look = (step, id) => ({ ...observed(step, String(id)), observation: { id } });
  const wrote = (step, name, state, more = {}) => ({
    type: "wrote",
    step,
    receipt: { name, state, superseded_by: null, values: [{}], source: { observation: 1 }, ...more },
  });
  const [type, click, finish] = [call("type"), call("click"), call("finish")];
  const saving = [thought(1, type, click), acted(1, type), look(1, 1), wrote(1, "e1", "unknown"), acted(1, click)];

  test("a receipt stays with its action, however late its last word comes", () => {
    const run = fold(...saving, look(1, 2), thought(2, finish), wrote(2, "e1", "saved"));
    expect(run.steps.map((step) => writesOf(run, step).map(({ state }) => state))).toEqual([[], [], ["saved"], []]);
  });

  test("a search, and entries that were sent after all, are no changes", () => {
    expect(fold(...saving, wrote(1, "e1", "unknown", { intent: "look" })).writes).toEqual([]);
    expect(fold(wrote(0, "e1", "unsent"), wrote(0, "e1", "unsent", { superseded_by: "e2" })).writes).toEqual([]);
  });

  test("a failed run that changed something opens on its result", () => {
    expect(defaultSelection(fold(...saving, ended("failed")))).toBe("result");
  });

  test("a verdict belongs to the finish, also behind another call of the reply", () => {
    const examined = { type: "examined", step: 1, examination: { inquiry: "verdict", usage } };
    const judged = { type: "judged", step: 1, requirements: [{ state: "proved" }] };
    const run = fold(thought(1, click, finish), acted(1, click), examined, judged, acted(1, finish));
    const rows = run.steps.slice(1).map(({ call, log, requirements }) => [call.name, log.length, requirements.length]);
    expect([rows, tokensOf(run.spent)]).toEqual([
      [
        ["click", 2, 0],
        ["finish", 3, 1],
      ],
      210,
    ]);
  });
});

describe("live", () => {
  test("words gather until the thought, and start again on a retry", () => {
    expect(fold(delta(1, "I will "), delta(1, "click")).steps[1].streamed).toBe("I will click");
    expect(fold(delta(1, "I wi"), warned(1), delta(1, "Again")).steps[1].streamed).toBe("Again");
  });

  test("a watched run ends up equal to the stored one, late words or not", () => {
    const click = call("click");
    const stored = [thought(1, click), acted(1, click), observed(1, "a"), thought(2), ended("unverified")];
    const watched = [delta(1, "Ne"), stored[0], delta(1, "xt"), ...stored.slice(1, 4), delta(1, "."), stored[4]];
    expect(fold(...watched)).toEqual(fold(...stored));
  });

  test("events that come twice count once", () => {
    const log = updates([...opening, thought(1, call("back")), acted(1, call("back"))]);
    expect([...log, ...log].reduce(applyUpdate, EMPTY_RUN)).toEqual(log.reduce(applyUpdate, EMPTY_RUN));
  });
});

test("a refused finish keeps the checks as they stood then", () => {
  const finish = call("finish");
  const checked = (step, met) => ({ type: "checked", step, results: [{ met }] });
  const refused = [thought(1, finish), checked(1, false), acted(1, finish, "refused")];
  const run = fold(...refused, thought(2, finish), acted(2, finish), checked(2, true));
  expect(run.steps.map((step) => step.checks?.[0].met)).toEqual([undefined, false, true]);
  expect(run.checks).toEqual([{ met: true }]);
});

test("the screen opens on the newest step, on the failure, or on the result", () => {
  expect(defaultSelection(fold(delta(1, "…")))).toBe(1);
  expect(defaultSelection(fold(warned(1), ended("failed")))).toBe(1);
  expect(defaultSelection(fold(thought(1), ended("blocked")))).toBe(1);
  expect(defaultSelection(fold(thought(1), ended("verified")))).toBe("result");
  expect(defaultSelection(updates([opening[0], ended("failed")]).reduce(applyUpdate, EMPTY_RUN))).toBe("result");
});

test("a step that was not judged shows the checks as they last stood", () => {
  const checked = (step, met) => ({ type: "checked", step, results: [{ met }] });
  const run = fold(thought(1), checked(1, false), thought(2), thought(3), checked(3, true));
  expect(run.steps.map((step) => step.checks?.[0].met)).toEqual([undefined, false, false, true]);
});

describe("questions", () => {
  const [click, ask] = [call("click"), call("ask_user")];
  const asked = (reason) => ({ type: "asked", step: 1, at: 3000, reason, question: "Which day?" });
  const answered = { type: "answered", step: 1, at: 60_000, answer: "Friday" };
  const rows = (run) => run.steps.slice(1).map((step) => [step.call.name, ...step.questions.map((q) => q.answer)]);

  test("a question waits in the row of its own call, and its answer stays there", () => {
    const asking = [thought(1, click, ask), acted(1, click), asked("question")];
    expect(fold(...asking).waiting).toMatchObject({ reason: "question", text: "Which day?" });
    const run = fold(...asking, answered, acted(1, ask));
    expect(run.waiting).toBeNull();
    expect(rows(run)).toEqual([["click"], ["ask_user", "Friday"]]);
  });

  test("a wall belongs to the action that met it, and an ended run waits for nothing", () => {
    const run = fold(thought(1, click), acted(1, click), asked("wall"), ended("stopped"));
    expect(run.waiting).toBeNull();
    expect(rows(run)).toEqual([["click", null]]);
  });

  test("the clock stands while the run waits", () => {
    expect(workedMs(fold(asked("loop")), 50_000)).toBe(3000);
    expect(workedMs(fold(asked("loop"), answered), 61_000)).toBe(4000);
    expect(workedMs(fold(asked("loop"), answered, { ...ended("verified"), at: 62_000 }), 99_000)).toBe(5000);
  });
});

test("notes are in force from the next decision until others are recalled", () => {
  const recalled = (step, recall) => ({ type: "recalled", step, recall });
  const run = fold(recalled(0, "a"), thought(1), recalled(1, "b"), thought(2), recalled(3, "c"), thought(3));
  expect(run.steps.map((step) => step.recall)).toEqual(["a", "a", "b", "c"]);
});

test("a source leads to its own row and look at the page", () => {
  const click = call("click");
  const look = (id) => ({ ...observed(1, `picture ${id}`), observation: { id } });
  const run = fold(thought(1, click, click), acted(1, click), look(2), acted(1, click), look(3), look(4));
  const found = locate(run, { step: 1, observation: 4 });
  expect([found.step.index, found.frame.screenshot]).toEqual([2, "picture 4"]);
  expect(locate(run, { step: 1, observation: 9 })).toEqual({ step: run.steps[1], frame: undefined });
});

describe("vision", () => {
  const [click, look] = [call("click"), call("vision_act")];
  const sighted = { type: "sighted", step: 1, evidence: { instruction: "Seat 12A", exchanges: [] } };

  test("evidence goes to the row of its own call", () => {
    const run = fold(thought(1, click, look), acted(1, click), observed(1, "a"), sighted, acted(1, look));
    expect(run.steps.slice(1).map((step) => [step.call.name, step.sight, step.report.verdict])).toEqual([
      ["click", null, "changed"],
      ["vision_act", sighted.evidence, "changed"],
    ]);
  });

  test("a second look before the gesture is the picture that the marker is drawn on", () => {
    const run = fold(thought(1, look), observed(1, "moved"), sighted, acted(1, look), observed(1, "a"));
    expect(pictures(run)[1]).toEqual([1, "start", "moved", "a"]);
  });
});

describe("stepping in", () => {
  const held = (hold, at) => ({ type: "held", step: 1, hold, at });
  const resumed = (at) => ({ type: "resumed", step: 1, at });

  test("the clock stands until both a hold and a question are over", () => {
    const asked = { type: "asked", step: 1, at: 1000, reason: "wall" };
    const waiting = [asked, held("taken_over", 2000), { type: "answered", step: 1, at: 3000, answer: "" }];
    expect(fold(...waiting).hold).toBe("taken_over");
    expect(workedMs(fold(...waiting), 9000)).toBe(1000);
    expect(workedMs(fold(...waiting, resumed(5000)), 9000)).toBe(5000);
    expect(fold(held("paused", 1), ended("stopped")).hold).toBeNull();
  });

  test("holds and corrections stay in their step, and the model reads the page as it was handed back", () => {
    const corrected = { type: "corrected", step: 1, text: "Economy only" };
    const run = fold(held("taken_over", 0), resumed(0), observed(1, "signed in"), corrected, thought(1));
    expect(run.corrections).toEqual(["Economy only"]);
    expect(run.steps[1]).toMatchObject({ holds: ["taken_over"], corrections: ["Economy only"] });
    expect(run.steps[1].log.map(({ type }) => type)).toEqual(["held", "resumed", "observed", "corrected", "thought"]);
    expect(pictures(run)[1]).toEqual([1, "signed in", "signed in", undefined]);
  });
});

test("no two rows have one label", () => {
  const [type, click] = [call("type"), call("click")];
  const run = fold(thought(1, type, click), acted(1, type), acted(1, click), thought(2, click), acted(2, click));
  expect(run.steps.map(({ label }) => label)).toEqual(["0", "1.1", "1.2", "2"]);
});

test("the examiner's and the vision model's tokens are spent under their own names", () => {
  const examined = { type: "examined", step: 1, examination: { model: "judge", usage } };
  const sighted = { type: "sighted", step: 1, evidence: { model: "eye", exchanges: [{ usage }, { usage }] } };
  const { spent } = fold({ ...thought(1), model: "main" }, sighted, examined);
  expect(spent).toEqual(["main", "eye", "eye", "judge"].map((model) => ({ model, usage })));
});
