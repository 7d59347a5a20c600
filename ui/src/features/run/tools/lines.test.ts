import { expect, test } from "vitest";
import { codeLines, replacedLines } from "./lines";

const diff = (old, replacement) =>
  replacedLines(old, replacement).map(
    ({ text, change }) => ({ added: "+", removed: "-" })[change]?.concat(text) ?? text,
  );

test("a replacement marks only the lines that differ", () => {
  expect(diff("a\nb\nc\n", "a\nx\ny\nc\n")).toEqual(["a", "-b", "+x", "+y", "c"]);
  expect(diff("a", "a\na")).toEqual(["a", "+a"]);
  expect(diff("a\r\nb", "")).toEqual(["-a", "-b"]);
});

test("code breaks where Python breaks it, and hides no character", () => {
  const lines = codeLines("# note\rrun()\n\tname = '\u202e价格'\n").map(({ text }) => text);
  expect(lines).toEqual(["# note", "run()", "\tname = '⟨U+202E⟩价格'"]);
});
