// The texts above a grid that may name its month.

import { bottom, center, onOneLine, type Rect, right } from "../geometry";
import { type Box, boxesUnder, cellsOf, enclosing, wordsIn } from "../see/tree";
import { rawValue } from "../see/values";
import type { Layout } from "./layout";
import { yearsIn } from "./written";

const HEADING_HEIGHT = 150;

interface Piece {
  text: string;
  rect: Rect;
}

/** How high up a month's heading and arrows may be. Blank weeks can stand between them and the first day. */
export function ceilingOf({ rect, slots }: Layout): number {
  const first = slots.find(({ day }) => day >= 1);
  const blankWeeks = first ? Math.ceil((first.day - 1) / 7) * first.box.rect.height : 0;
  return rect.y - blankWeeks - HEADING_HEIGHT;
}

/** The furthest that a month's picker can extend: its popup, or what reaches up to its ceiling. */
export function pickerOf(layout: Layout): Box | undefined {
  const ceiling = ceilingOf(layout);
  const isPopup = (box: Box) => box.floating && !box.parent?.floating && box.rect.y < layout.rect.y - 30;
  const isTall = ({ rect }: Box) => rect.y <= ceiling && rect.height > 0;
  return enclosing(layout.slots[0]?.box ?? null, (box) => isPopup(box) || isTall(box) || !box.parent);
}

/** The likeliest first: over the grid before beside it, and with a year before without. */
export function headingsOf(layout: Layout): string[] {
  const picker = pickerOf(layout);
  if (!picker) return [];
  const [grid, ceiling] = [layout.rect, ceilingOf(layout)];
  const fields = boxesUnder(picker, ({ tag, ghost }) => (tag === "select" || tag === "input") && !ghost);
  // A weekday's short name can be a month's too, as "mar" is.
  const words = wordsIn(picker).filter((it) => !layout.weekdays?.words.includes(it));
  const pieces = [...cellsOf(words), ...fields.map(({ el, rect }) => ({ text: rawValue(el), rect }))].filter(
    ({ rect, text }) => text.length < 60 && center(rect).y < grid.y && bottom(rect) > ceiling,
  );
  const overhead = pieces.filter(({ rect }) => right(rect) > grid.x && rect.x < right(grid));
  return [overhead, pieces].flatMap((group) => {
    const lines = linesOf(group);
    const dated = lines.filter((line) => yearsIn(line).length > 0);
    const loneYear = dated.find((line) => /^\P{L}*[年년]?\P{L}*$/u.test(line));
    const undated = lines.filter((line) => !dated.includes(line));
    return [...dated, ...undated.map((line) => (loneYear ? `${line} / ${loneYear}` : line))];
  });
}

/** From the lowest up. */
function linesOf(pieces: Piece[]): string[] {
  const lines: Piece[][] = [];
  for (const piece of pieces.toSorted((a, b) => b.rect.y - a.rect.y)) {
    const line = lines.find(([first]) => first && onOneLine(first.rect, piece.rect));
    if (line) line.push(piece);
    else lines.push([piece]);
  }
  const ordered = lines.map((line) => line.sort((a, b) => a.rect.x - b.rect.x));
  return ordered.map((line) => line.map(({ text }) => text).join(" "));
}
