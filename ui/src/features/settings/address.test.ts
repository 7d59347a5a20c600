import { expect, test } from "vitest";
import { fitsPreset, isWebAddress } from "./address";

test("a preset's placeholder must be filled, and the address is still that preset's", () => {
  const azure = "https://{resource}.openai.azure.com/openai/v1";
  const filled = azure.replace("{resource}", "acme");
  expect([azure, filled].map(isWebAddress)).toEqual([false, true]);
  expect([azure, filled, "https://api.test/v1"].map((url) => fitsPreset(url, azure))).toEqual([true, true, false]);
  expect(fitsPreset(`${filled}/more`, filled)).toBe(false);
});
