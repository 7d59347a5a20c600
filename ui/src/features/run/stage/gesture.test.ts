import { expect, test } from "vitest";
import { pointsText } from "./gesture";

test.each([
  [{ kind: "click", point: { x: 10.26, y: 0 } }, "(10.3, 0)"],
  [{ kind: "drag", from: { x: 1, y: 2 }, to: { x: 3, y: 4 } }, "(1, 2) → (3, 4)"],
  [{ kind: "type", text: "a", point: null }, ""],
  [{ kind: "key", key: "Enter" }, ""],
  [null, ""],
])("the points of %j", (gesture, text) => {
  expect(pointsText(gesture)).toBe(text);
});
