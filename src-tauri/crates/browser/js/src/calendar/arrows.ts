// Finds the arrows that turn a month. Which way, and how far, is only a guess until one is pressed.

import { attribute, hintWords } from "../dom";
import { bottom, center, inflate, overlaps, type Rect, union } from "../geometry";
import { isControl } from "../see/controls";
import { isField } from "../see/roles";
import { type Box, boxesUnder, textOf, visit } from "../see/tree";
import { ceilingOf, pickerOf } from "./heading";
import type { Layout } from "./layout";

type Ways = [back: RegExp, forward: RegExp];

const WORDS: Ways = [
  /\b(prev|previous|earlier|backward)\b|[上前]一?[个個の]?[月年]/i,
  /\b(next|later|forward)\b|[下后後次翌]一?[个個の]?[月年]/i,
];
const SHAPES: Ways = [/\b(left|back)\b|[<‹«←◀◄❮〈]/, /\bright\b|[>›»→▶►❯〉]/];
const OTHER_JOBS = /\b(close|clear|today|switch|toggle|down|dropdown)\b|[×✕✖]|关闭/i;
const SURE = 2;

function wayIn(clues: string[], [back, forward]: Ways): number {
  return clues.map((clue) => Number(forward.test(clue)) - Number(back.test(clue))).find(Boolean) ?? 0;
}

/** See `Control.turn`. Zero for what is no arrow. */
function turnOf(box: Box, months: Rect): number {
  const parts = [box, ...boxesUnder(box, () => true).slice(0, 4)];
  const text = textOf(box);
  const labels = parts.flatMap(({ el }) => [attribute(el, "aria-label"), attribute(el, "title")]);
  const clues = [[text, ...labels].join(" "), ...parts.map(({ el }) => hintWords(el).join(" "))];
  const said = wayIn(clues, WORDS);
  if (said) return said * SURE;
  // An icon font spells its picture, as in chevron_left.
  if (/[\p{L}\p{N}]/u.test(text) && !/^[a-z]+(_[a-z]+)+$/.test(text)) return 0;
  const mirror = box.style.direction === "rtl" ? -1 : 1;
  const drawn = wayIn([text.replaceAll("_", " "), ...clues], SHAPES);
  if (drawn) return drawn * SURE;
  if (!box.control || clues.some((clue) => OTHER_JOBS.test(clue))) return 0;
  return Math.sign(center(box.rect).x - center(months).x) * mirror;
}

function arrowsIn(outer: Box, zone: Rect, panels: Rect[]): Map<Box, number> {
  const arrows = new Map<Box, number>();
  const isSmall = ({ width, height }: Rect) => width <= 130 && height <= 80 && width * height >= 16;
  const isAmongDays = ({ rect }: Box) =>
    panels.some((panel) => overlaps(panel, { ...center(rect), width: 1, height: 1 }));
  visit(outer, (box) => {
    if (box.control?.day || isField(box.control?.role ?? "")) return false;
    if (box.ghost || !isSmall(box.rect) || !overlaps(box.rect, zone)) return true;
    if (isAmongDays(box)) return false;
    if (!box.control && boxesUnder(box, isControl).length > 0) return true;
    const turn = turnOf(box, union(panels));
    if (turn) arrows.set(box, turn);
    return !turn;
  });
  return arrows;
}

/** Searches outwards from the month, so that a page's own "Next" is not reached while the picker has one. */
export function markArrows(layout: Layout, all: Layout[]): void {
  const panels = all.map(({ rect }) => rect).filter((rect) => overlaps(rect, inflate(layout.rect, 700, 0)));
  const [months, ceiling, picker] = [union(panels), ceilingOf(layout), pickerOf(layout)];
  const zone = inflate({ ...months, y: ceiling, height: bottom(months) - ceiling }, 70, 0);
  let arrows = new Map<Box, number>();
  for (let outer = layout.slots[0]?.box.parent; outer && outer !== picker?.parent; outer = outer.parent) {
    arrows = arrowsIn(outer, zone, panels);
    if (arrows.size >= 2) break;
  }
  for (const [box, turn] of arrows) {
    box.control ??= { el: box.el, role: "clickable", signals: ["arrow beside a month"] };
    box.control.turn = turn;
  }
}
