import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../api";
import { draftOf, isSample, taskOf } from "./draft";

const task = {
  text: "查一下 2027-01-15 上海到北京的单程航班",
  url: "http://127.0.0.1:4000/",
  checks: [{ kind: "text", contains: "航班" }],
  checks_from_template: false,
  limits: DEFAULT_LIMITS,
  strategy: "dom",
  profile: "工作",
  files: [{ name: "cv.pdf", hash: "ab", bytes: 2 }],
  bounds: {
    allow: ["a.test", "*.b.test"],
    deny: ["c.test"],
    secrets: [{ name: "PIN", host: "a.test" }],
    approve: "never",
  },
};

test("a task passes through the form unchanged", () => {
  expect(taskOf(draftOf(task))).toEqual(task);
});

test("the person's own Chrome takes the profile's place, and a past task hands over no tab", () => {
  const own = taskOf(draftOf({ ...task, my_browser: { tab: "A1" } }));
  expect([own.profile, own.my_browser]).toEqual([null, { tab: null }]);
});

test("a template's checks become the person's own only when one is changed or added", () => {
  const draft = draftOf({ ...task, checks_from_template: true });
  const added = { ...draft, checks: [...draft.checks, { kind: "absent", contains: "售罄" }] };
  expect([draft, added].map((one) => taskOf(one).checks_from_template)).toEqual([true, false]);
});

test("an empty task or a wrong limit cannot run, and full-width digits can", () => {
  for (const wrong of [{ text: " \n" }, { maxSteps: "0" }, { maxSteps: "2.5" }, { minutes: "" }, { minutes: "9999" }]) {
    expect(taskOf({ ...draftOf(task), ...wrong })).toBeNull();
  }
  expect(taskOf({ ...draftOf(task), maxSteps: " １２" }).limits.max_steps).toBe(12);
});

test("hosts may be parted and typed in either language's way", () => {
  const { bounds } = taskOf({ ...draftOf(task), allow: " a.test，＊。b。test、a.test c.test:8080;" });
  expect(bounds.allow).toEqual(["a.test", "*.b.test", "c.test:8080"]);
});

test("the context size may be left out, but not be wrong", () => {
  const sized = (contextTokens) => taskOf({ ...draftOf(task), contextTokens })?.limits.context_tokens;
  expect([" ", "8192", "32,768", "lots", "0"].map(sized)).toEqual([null, 8192, 32768, undefined, undefined]);
});

test("a sample is known by its words, unless it is aimed at another site", () => {
  const sample = { id: "flights", task };
  expect(isSample({ text: "查一下1月15日上海到北京的单程航班。", url: "" }, sample)).toBe(true);
  expect(isSample({ text: "fly on 15 january", url: "" }, { task: { text: "Fly on 2027-01-15" } })).toBe(true);
  expect(isSample({ text: task.text, url: task.url }, sample)).toBe(true);
  expect(isSample({ text: task.text.replace("15", "16"), url: "" }, sample)).toBe(false);
  expect(isSample({ text: task.text, url: "https://example.com" }, sample)).toBe(false);
});

test("vision is the default once a vision model is set, and a choice stands", () => {
  const strategy = (chosen, hasVision) => taskOf({ ...draftOf(task), strategy: chosen }, hasVision).strategy;
  expect([strategy(null, false), strategy(null, true), strategy("dom", true)]).toEqual(["knowledge", "vision", "dom"]);
});
