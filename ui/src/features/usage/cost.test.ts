import { expect, test } from "vitest";
import { costPhrase } from "./cost";

const prices = {
  main: { currency: "CNY", input: 2, output: 8, cached: 0.5 },
  judge: { currency: "USD", input: 1, output: 4, cached: null },
};
const use = (model, input_tokens, output_tokens = 0, cached_tokens = 0) => ({
  model,
  usage: { input_tokens, output_tokens, cached_tokens },
});

test.each([
  ["cached input at its own price", [use("main", 1e6, 1e5, 4e5)], "¥2.20"],
  ["cached input with no price of its own", [use("judge", 1e6, 0, 4e5)], "$1.00"],
  ["currencies apart", [use("main", 1e6), use("judge", 1200), use("main", 1e6)], "¥4.00 + $0.0012"],
  ["a model with no price among others", [use("main", 1e6), use("eye", 1)], "≥ ¥2.00"],
  ["no price at all", [use("constructor", 1e6)], ""],
])("%s", (_, uses, cost) => {
  expect(costPhrase("en", uses, prices)).toBe(cost);
});
