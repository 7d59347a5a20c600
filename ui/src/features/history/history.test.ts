import { expect, test } from "vitest";
import { NO_FILTERS, queryOf } from "./filters";
import { withNewest, withOlder, withRestored } from "./pages";

const run = (number) => ({ id: String(number), started_at: number });
const page = (numbers, next) => ({ runs: numbers.map(run), next });

test.each([
  ["a new run pushes none out", page([7, 6], 6), page([7, 6, 5, 4, 3], 3)],
  ["a run that was deleted elsewhere goes", page([6, 4], 4), page([6, 4, 3], 3)],
  ["no gap hides behind a burst of runs", page([9, 8], 8), page([9, 8], 8)],
  ["a whole history replaces the list", page([6], null), page([6], null)],
])("%s", (_, fresh, merged) => {
  expect(withNewest(page([6, 5, 4, 3], 3), fresh)).toEqual(merged);
});

test("an old conversation that goes on moves to the top, and leaves no row behind", () => {
  const turn = { ...run(7), group: { id: "3" } };
  const { runs } = withNewest(page([6, 5, 4, 3], 3), { runs: [turn, run(6)], next: 6 });
  expect(runs.map(({ id }) => id)).toEqual(["7", "6", "5", "4"]);
});

test("an older page joins only where it was asked for", () => {
  expect(withOlder(page([4, 3], 3), 3, page([2], null))).toEqual(page([4, 3, 2], null));
  expect(withOlder(page([9, 8], 8), 3, page([2], null))).toEqual(page([9, 8], 8));
});

test("a restored run returns to its place, once", () => {
  expect(withRestored([run(5), run(3)], [run(4)])).toEqual([5, 4, 3].map(run));
  expect(withRestored([run(5), run(3)], [run(5)])).toEqual([5, 3].map(run));
});

test.each([
  [{ period: "today" }, new Date(2027, 2, 3), null],
  [{ period: "week" }, new Date(2027, 1, 25), null],
  [{ period: "custom", firstDay: "2027-01-31", lastDay: "2027-01-31" }, new Date(2027, 0, 31), new Date(2027, 1, 1)],
  [{ period: "custom", lastDay: "2026-12-31" }, null, new Date(2027, 0, 1)],
])("the period %j covers whole local days", (filters, from, until) => {
  const query = queryOf({ ...NO_FILTERS, ...filters }, new Date(2027, 2, 3, 15, 30));
  expect([query.from, query.until]).toEqual([from?.getTime() ?? null, until?.getTime() ?? null]);
});
