import { expect, test } from "vitest";
import { matches, neighbour, nextProblem } from "./rows";

const step = (index, verdict) => ({
  index,
  report: { verdict, failed_requests: [] },
  warnings: [],
  blocked: [],
  corrections: [],
});

test("the keys move from a row that the filter hides, and stop at the ends", () => {
  const order = [2, 7, "result"];
  expect([4, 7, "result"].map((from) => neighbour(order, from, 1))).toEqual([7, "result", undefined]);
  expect([2, 4, "result"].map((from) => neighbour(order, from, -1))).toEqual([undefined, 2, 7]);
});

test("the next problem goes round, and a failed run's last step is one", () => {
  const steps = ["changed", "no_effect", "changed", "changed"].map((verdict, index) => step(index, verdict));
  const run = { steps, writes: [], result: { outcome: "failed" } };
  expect([0, 1, 3, "result"].map((from) => nextProblem(run, steps, from))).toEqual([1, 3, 1, 1]);
});

test("the filter needs every word, in any case or width", () => {
  const found = (query) => matches(step(0), "Click [12] 搜索航班", query);
  expect([" 航班 CLICK", "１２", "click hotel"].map(found)).toEqual([true, true, false]);
});
