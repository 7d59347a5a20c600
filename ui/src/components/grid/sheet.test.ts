import { expect, test } from "vitest";
import { asCells, matching, orderOf } from "./sheet";

test("words and gaps stay behind the amounts in both directions, and equal cells keep their order", () => {
  const cells = ["", "$1,200", "Sold out", "$95", "$95"];
  const ranks = [null, 1, null, 0, 0];
  expect(orderOf(cells, ranks, false, "en")).toEqual([3, 4, 1, 2, 0]);
  expect(orderOf(cells, ranks, true, "en")).toEqual([1, 3, 4, 2, 0]);
});

test("text is ordered as its language's readers would", () => {
  expect(orderOf(["A10", "a2"], [], false, "en")).toEqual([1, 0]);
  expect(orderOf(["上海", "北京", "广州"], [], false, "zh")).toEqual([1, 2, 0]);
});

test("a row must hold every word of the filter, whatever its case or width", () => {
  const rows = [
    ["Ann", "Open"],
    ["Bob", "Open"],
    ["Anna", "Paid"],
  ];
  expect(matching(rows, [2, 1, 0], "ＡＮＮ")).toEqual([2, 0]);
  expect(matching(rows, [2, 1, 0], " open ann")).toEqual([0]);
  expect(matching(rows, [2, 1, 0], "annopen")).toEqual([]);
});

test("copied text stays in its cell and is no formula", () => {
  const rows = [
    ["=1+1", "-$25.00", "+86-138", "-"],
    ['a\t"b"', "two\nlines", " @x", "-2+cmd"],
  ];
  expect(asCells(rows)).toBe(`'=1+1\t-$25.00\t'+86-138\t-\n"a\t""b"""\t"two\nlines"\t' @x\t'-2+cmd`);
});
