import { expect, test } from "vitest";
import { en } from "./en";
import { zh } from "./zh";

function placeholders(strings) {
  if (typeof strings === "string") return (strings.match(/{{\w+/g) ?? []).sort();
  return Object.fromEntries(Object.entries(strings).map(([key, inner]) => [key, placeholders(inner)]));
}

test("both languages fill in the same values", () => {
  expect(placeholders(zh)).toEqual(placeholders(en));
});
