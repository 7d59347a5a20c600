import { expect, test } from "vitest";
import { chordOf, InputQueue, pagePoint, wheelPixels } from "./personInput";

const page = { width: 1280, height: 800 };

test("the pointer maps to the page's pixels, and stays inside them", () => {
  const picture = { left: 100, top: 50, width: 640, height: 400 };
  expect(pagePoint({ clientX: 420, clientY: 150 }, picture, page)).toEqual({ x: 640, y: 200 });
  expect(pagePoint({ clientX: 0, clientY: 900 }, picture, page)).toEqual({ x: 0, y: 799 });
  expect(wheelPixels({ deltaX: 0, deltaY: 3, deltaMode: 1 }, page)).toEqual({ dx: 0, dy: 120 });
});

test.each([
  [{ key: "Enter" }, "Enter"],
  [{ key: "Tab", shiftKey: true }, "Shift+Tab"],
  [{ key: "a", ctrlKey: true }, "Control+a"],
  [{ key: "a" }, null],
  [{ key: "Shift", shiftKey: true }, null],
  [{ key: "v", metaKey: true }, null],
  [{ key: "Insert", shiftKey: true }, null],
  [{ key: "@", ctrlKey: true, altKey: true }, null],
  [{ key: "Backspace", isComposing: true }, null],
  [{ key: "Enter", keyCode: 229 }, null],
])("%j is sent as %s", (event, chord) => {
  expect(chordOf(event)).toBe(chord);
});

test("input keeps its order behind a slow call, with hovers thinned and drags whole", async () => {
  const batches = [];
  const queue = new InputQueue(async (inputs) => void batches.push(inputs));
  const at = (kind, x, more) => ({ kind, point: { x, y: 0 }, ...more });
  const drag = [at("down", 3), at("move", 4), at("move", 5), at("up", 5)];
  const wheel = (dy) => at("wheel", 5, { dx: 0, dy });
  for (const input of [at("move", 1), at("move", 2), at("move", 3), ...drag, wheel(10), wheel(5)]) queue.push(input);
  await queue.sent();
  expect(batches).toEqual([[at("move", 1)], [at("move", 3), ...drag, wheel(15)]]);
});
