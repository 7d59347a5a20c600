import { expect, test } from "vitest";
import { blocksOf, splitNote } from "./blocks";

test("a note is read as headings, paragraphs and tables", () => {
  const note =
    '+++\r\nsite = "a.test"\r\n+++\r\n# Codes\r\nOne\r\ntwo\r\n| City | Code |\r\n|---|:-:|\r\n| 上海 | |\r\n\r\n<b>';
  const { front, body } = splitNote(note);
  expect(front).toBe('site = "a.test"');
  expect(blocksOf(body)).toEqual([
    { kind: "heading", text: "Codes" },
    { kind: "text", text: "One\ntwo" },
    {
      kind: "table",
      rows: [
        ["City", "Code"],
        ["上海", ""],
      ],
    },
    { kind: "text", text: "<b>" },
  ]);
});

test("front matter that never closes hides nothing", () => {
  expect(splitNote("+++\nsite = 1\nText")).toEqual({ front: "", body: "+++\nsite = 1\nText" });
});
