// Turns recognised months into dated controls, and finds the arrows that turn them.

import { Trait } from "../bridge";
import { attribute, hintWords } from "../dom";
import { area, center, inflate, overlaps, type Rect, union } from "../geometry";
import { isControl } from "../see/controls";
import { isField } from "../see/roles";
import { hasStateClass, isDisabled } from "../see/states";
import { type Box, boxesUnder, cellsOf, type Day, enclosing, textOf, visit, wordsIn } from "../see/tree";
import type { Sight } from "../see/walk";
import { isoDate } from "./language";
import { dayNumber, findLayouts, type Layout } from "./layout";
import { dateAttribute, HEADING_HEIGHT, type Identified, identify } from "./month";

export function findCalendars(sight: Sight): void {
  const months = findLayouts(sight.root).flatMap((layout) => {
    const month = identify(layout);
    if (month) markDays(layout, month);
    return month ? [layout] : [];
  });
  for (const layout of months) markArrows(layout, months);
  markDatedControls(sight.root);
}

function markDays({ slots, header }: Layout, { year, month, signals }: Identified): void {
  const responds = (cell: Box) =>
    [cell, ...boxesUnder(cell, () => true)].some(
      ({ cursor, traits, tag }) => cursor === "pointer" || traits & Trait.click || tag === "button",
    );
  const someRespond = slots.some(({ box }) => responds(box));
  for (const { box, label, number, day } of slots) {
    const date = isoDate(year, month, day);
    const outside = Number(date.slice(5, 7)) !== month;
    if ((number !== undefined && number !== Number(date.slice(8))) || (outside && box.control?.day)) continue;
    const disabled = looksDisabled(box) || (someRespond && !responds(box) && !outside);
    const name = number === undefined ? label : (/\p{Nd}+/u.exec(label)?.[0] ?? label);
    offerDay(box, name, { date, outside, disabled, cell: box }, signals);
  }
  for (const { box } of header) {
    visit(box, (inner) => delete inner.control);
    for (const words of wordsIn(box)) words.spent = true;
  }
}

function looksDisabled(cell: Box): boolean {
  const holdsNumber = (box: Box) => box === cell || box.size === cell.size;
  return [cell, ...boxesUnder(cell, holdsNumber)].some(
    ({ el, style }) =>
      isDisabled(el) || style.textDecorationLine === "line-through" || hasStateClass(el, /(^|[-_])unavailable$/),
  );
}

/** The cell is the control, unless it wraps a single button or link. A diary's entries keep their own ids. */
function offerDay(cell: Box, name: string, day: Day, signals: string[]): void {
  const inner = boxesUnder(cell, isControl);
  const surface = inner.find((box) => box.size === cell.size) ?? cell;
  visit(cell, (box) => box.size === cell.size && delete box.control);
  if (inner.length === 1) delete inner[0]?.control;
  // A week or a table that only looked clickable because of its days.
  for (let outer = cell.parent; outer && outer.size < 1500; outer = outer.parent) {
    if (outer.control?.role === "clickable") delete outer.control;
  }
  surface.control = { el: surface.el, role: "calendar", name, day, signals: [...signals] };
}

/** Date strips and partial grids have no month to go by, but may say their dates outright. */
function markDatedControls(root: Box): void {
  const mayBeDay = ({ control, size }: Box) =>
    control && !control.day && size > 0 && size < 40 && !isField(control.role);
  for (const box of boxesUnder(root, mayBeDay)) {
    const label = cellsOf(wordsIn(box)).find(({ text }) => dayNumber(text) && text.length <= 3)?.text;
    const number = dayNumber(label ?? "");
    const cell = box.parent?.size === box.size ? box.parent : box;
    const date = number && dateAttribute(cell, number);
    if (date && label)
      offerDay(box, label, { date, outside: false, disabled: looksDisabled(cell), cell }, [
        "day's date in an attribute",
      ]);
  }
}

const BACK = /\b(prev|previous|back|left|earlier|last)\b|上|前|[<‹«←◀◄❮〈]/i;
const FORWARD = /\b(next|forward|right|later)\b|下|后|[>›»→▶►❯〉]/i;

function turnOf(box: Box): number {
  const parts = [box, ...boxesUnder(box, () => true).slice(0, 4)];
  const labels = parts.flatMap(({ el }) => [attribute(el, "aria-label"), attribute(el, "title")]);
  const clues = [[textOf(box), ...labels].join(" "), ...parts.map(({ el }) => hintWords(el).join(" "))];
  return clues.map((clue) => Number(FORWARD.test(clue)) - Number(BACK.test(clue))).find(Boolean) ?? 0;
}

function markArrows(layout: Layout, all: Layout[]): void {
  const panels = union(all.map(({ rect }) => rect).filter((rect) => Math.abs(rect.y - layout.rect.y) < 60));
  const zone = inflate({ ...panels, y: panels.y - HEADING_HEIGHT, height: panels.height + HEADING_HEIGHT }, 70, 0);
  const cell = layout.slots[0]?.box ?? null;
  const isPicker = (box: Box) =>
    (box.floating && !box.parent?.floating) || (box.rect.y <= zone.y && area(box.rect) > 0) || !box.parent;
  const picker = enclosing(cell, isPicker);
  if (!picker) return;
  const isSmall = ({ width, height }: Rect) => width <= 130 && height <= 80 && width * height >= 16;
  visit(picker, (box) => {
    if (box.control?.day || isField(box.control?.role ?? "")) return false;
    if (box.ghost || !isSmall(box.rect) || !overlaps(box.rect, zone)) return true;
    if (!box.control && boxesUnder(box, isControl).length > 0) return true;
    const turn = turnOf(box);
    if (!turn && !(box.control && box.size <= 1)) return true;
    box.control ??= { el: box.el, role: "clickable", signals: ["arrow beside a month"] };
    const side = Math.sign(center(box.rect).x - center(panels).x) * (box.style.direction === "rtl" ? -1 : 1);
    // Twice the direction where a label says it, once where only the position suggests it.
    box.control.turn = turn ? turn * 2 : side;
    return false;
  });
}
