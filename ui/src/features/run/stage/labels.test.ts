import { expect, test } from "vitest";
import { isCrowded, placeLabels } from "./labels";

const view = { width: 800, height: 600 };
const box = (id, x, y, width = 100, height = 40) => ({ id, rect: { x, y, width, height } });
const corners = (...boxes) => placeLabels(boxes, view, 1).map(({ id, rect }) => [id, rect.x, rect.y]);

test("boxes that share a corner are labelled at different ones", () => {
  expect(corners(box(1, 50, 50), box(2, 50, 50, 60))).toEqual([
    [1, 50, 50],
    [2, 100.5, 50],
  ]);
});

test("a low box is labelled from above, labels stay in view, and boxes out of view get none", () => {
  expect(corners(box(1, 50, 50, 100, 16), box(2, -20, -10), box(3, 0, 700))).toEqual([
    [1, 50, 39],
    [2, 0, 0],
  ]);
});

test("in a list, no number lands on the item above", () => {
  expect(corners(box(1, 50, 50, 100, 20), box(2, 50, 70, 100, 20))).toEqual([
    [1, 50, 39],
    [2, 40.5, 70],
  ]);
});

test("many numbers crowd a small picture, and not a large one", () => {
  const boxes = Array.from({ length: 30 }, (_, at) => box(at, (at % 6) * 120, Math.floor(at / 6) * 100));
  expect([3, 1].map((unit) => isCrowded(placeLabels(boxes, view, unit), view))).toEqual([true, false]);
});

test("a box that is wholly scrolled out of its frame gets no number", () => {
  expect(corners(box(1, 50, 50, 100, 0))).toEqual([]);
});
