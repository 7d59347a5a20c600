import { expect, test } from "vitest";
import { changedBoxes } from "./difference";

const element = (id, own = {}) => ({ id, name: "", value: null, states: [], rect: id, ...own });
const page = (url, elements, texts = []) => ({
  url,
  elements,
  passages: texts.map((text) => ({ cells: [text], rect: text })),
});
const before = page("/", [element(1), element(2), element(3)], ["Title"]);

test("each side marks what the other lacks and what was altered, but not a move of the focus", () => {
  const after = page(
    "/",
    [element(1, { value: "上海" }), element(2, { states: ["focused"] }), element(4)],
    ["Title", "New"],
  );
  const marks = (side) => changedBoxes(before, after, side).map(({ change, rect }) => `${change} ${rect}`);
  expect(marks("before")).toEqual(["removed 3", "altered 1"]);
  expect(marks("after")).toEqual(["added New", "added 4", "altered 1"]);
});

test("a wholly new page has no marks", () => {
  expect(changedBoxes(before, page("/next", [element(9)], ["Next"]), "after")).toEqual([]);
});
