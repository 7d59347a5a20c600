// What lies under the pointer, for each thing that a person may be asked to point at.

import { closest, holds } from "../dom";
import { type Rect, union } from "../geometry";
import { handleOf, isControlSurface, keysOn } from "../handles";
import { cellFrom, piecesOf, wordsShown } from "../lists/cells";
import { lineageOf, nearby } from "../lists/list";
import { splitLabel } from "../lists/parts";
import { survey } from "../lists/reading";
import { type Mask, useMask } from "../mask/fields";
import { hasWords } from "../text";
import type { Aim } from "./drawing";

const LONGEST_VALUE = 500;
const LONGEST_LABEL = 40;

export interface Candidate {
  el: Element;
  rects: Rect[];
}

const alone = (el: Element | null): Candidate | undefined =>
  el ? { el, rects: [el.getBoundingClientRect()] } : undefined;
const wordedPieces = (el: Element) => piecesOf(el).filter(({ mute, text }) => !mute && hasWords(text));

function rowAround(el: Element) {
  for (const { list } of survey()) {
    const row = closest(el, (outer) => list.members.has(outer));
    if (row) return { list, row };
  }
  return undefined;
}

function listAt(hit: Element): Candidate | undefined {
  const { list, row } = rowAround(hit) ?? {};
  if (!list || !row) return undefined;
  const ends = [row, ...list.head, ...list.rows.slice(0, 20), ...list.rows.slice(-1)];
  return { el: row, rects: [row.getBoundingClientRect(), union(ends.map((el) => el.getBoundingClientRect()))] };
}

/** A box of several lines or columns is no single value. */
function isValue(el: Element): boolean {
  if (el.textContent.trim().length > LONGEST_VALUE) return false;
  const { length } = wordedPieces(el);
  const flows = (child: Element) => getComputedStyle(child).display === "inline" && child.localName !== "br";
  return length === 1 || (length > 1 && [...el.children].every(flows));
}

export function candidateAt(hit: Element | null, aim: Aim): Candidate | undefined {
  if (!hit || hit.matches("html, body, iframe, frame")) return undefined;
  if (aim === "list") return listAt(hit);
  return alone(aim === "value" ? (isValue(hit) ? hit : null) : (closest(hit, isControlSurface) ?? hit));
}

/** The words that the page names a value by: those of the label before it, or of its only companion. */
function labelFor(el: Element): { label: string; follows: boolean } {
  const isShort = (text: string) => text.length <= LONGEST_LABEL && /\p{L}/u.test(text) && !/\d/.test(text);
  const before = nearby(el, 3, (it) => it.previousElementSibling)?.previousElementSibling;
  const isLabel = before && (before.matches("dt, th, label") || /[:：]\s*$/.test(before.textContent));
  const holder = nearby(el, 3, (it) => it.textContent.trim() !== el.textContent.trim());
  const pieces = holder && holder.textContent.length <= LONGEST_VALUE * 2 ? wordedPieces(holder) : [];
  const others = pieces.filter((piece) => !holds(el, piece.el) && !piece.el.closest("h1"));
  const label = isLabel ? wordsShown(before) : others.length === 1 ? cellFrom(others).text : "";
  if (!isShort(label)) return { label: "", follows: false };
  return { label: label.replace(/[\s:：]+$/, ""), follows: !isLabel && others[0] !== pieces[0] };
}

/** See `PointedValue` in `src/bar/pointed.rs`. */
export function pointedValue(key: number, mask: Mask) {
  useMask(mask);
  const el = handleOf(key)?.el;
  if (!el) return null;
  const whole = wordsShown(el);
  const [own, value] = splitLabel(whole) ?? [];
  const { list, row } = rowAround(el) ?? {};
  // Labelled values may be laid out as a table with no headings, or as a row of tiles.
  const isOfRecords = list && list.width > 2 && (list.head.length > 0 || row?.localName !== "tr");
  const at = isOfRecords && row ? list.rows.indexOf(row) : -1;
  const { label, follows } = value ? { label: own, follows: false } : labelFor(el);
  return { label, label_follows: follows, text: value || whole, row: at < 0 ? null : at };
}

/** The keys of the controls that an element may stand for, the nearest first. */
export function controlsAround(key: number): number[] {
  const el = handleOf(key)?.el;
  const withControl = (it: Element) => (it instanceof HTMLLabelElement && it.control ? [it, it.control] : [it]);
  return el ? lineageOf(el).flatMap(withControl).flatMap(keysOn) : [];
}
