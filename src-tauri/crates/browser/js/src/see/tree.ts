// The part of the page that a person could see, as a light tree that later passes annotate.

import { attribute } from "../dom";
import { bottom, onOneLine, type Rect, right, union } from "../geometry";
import type { NameSource, Signal } from "./signals";

export interface Words {
  kind: "words";
  node: Node;
  parent: Box;
  /** With its leading and trailing space, if it has any. */
  text: string;
  rect: Rect;
  startsLine: boolean;
  /** Already said elsewhere, as a field's label is. */
  spent: boolean;
}

export interface Box {
  kind: "box";
  el: Element;
  tag: string;
  parent: Box | null;
  children: Item[];
  rect: Rect;
  /** The part of the viewport in which it can show. */
  port: Rect;
  style: CSSStyleDeclaration;
  display: string;
  position: string;
  cursor: string;
  /** Bits from `Trait`. */
  traits: number;
  /** Not drawn itself, though it may have a place and drawn children. */
  ghost: boolean;
  /** Behind an overlay. */
  blocked: boolean;
  /** In a layer that floats over the page. */
  floating: boolean;
  scrolls: boolean;
  /** What overflows it is cut off. */
  clips?: boolean;
  /** Characters of visible text inside. */
  size: number;
  control?: Control;
  /** Set on a row or card: the number of its list. */
  list?: number;
}

export type Item = Words | Box;

export interface Control {
  /** The element that holds the value and state. Its box may be a label or wrapper around it. */
  el: Element;
  role: string;
  /** The evidence that it can be acted on. */
  signals: Signal[];
  takesDrops?: boolean;
  name?: string;
  namedBy?: NameSource;
  placeholder?: string;
  /** The state of a switch that is only drawn. */
  isOn?: boolean;
  /** Its look and its place, where no words tell it from others. */
  appearance?: string;
  /** Stands in for a name that may change while the meaning stays. */
  anchor?: string;
  day?: Day;
  /** On a calendar's arrow: negative for back, positive for forward, and larger the surer that is. */
  turn?: number;
}

export interface Day {
  date: string;
  /** It belongs to the month before or after the one shown. */
  outside: boolean;
  disabled: boolean;
  cell: Box;
}

export const isBox = (item: Item): item is Box => item.kind === "box";
export const boxesIn = (box: Box) => box.children.filter(isBox);
export const isInline = (box: Box) => box.display === "inline" || box.display === "contents";
export const flowsInline = (box: Box) => box.display.startsWith("inline") || box.display === "contents";

// A look is over before most of its code is optimised, and until then an index is much cheaper than an iterator.

/** Visits the boxes from `box` down in reading order. A visitor that returns false is kept out of that box. */
export function visit(box: Box, visitor: (box: Box) => boolean | undefined): void {
  if (visitor(box) === false) return;
  for (let at = 0, child = box.children[0]; child; child = box.children[++at]) {
    if (child.kind === "box") visit(child, visitor);
  }
}

export function boxesUnder({ children }: Box, test: (box: Box) => unknown, into: Box[] = []): Box[] {
  for (let at = 0, child = children[0]; child; child = children[++at]) {
    if (child.kind !== "box") continue;
    if (test(child)) into.push(child);
    boxesUnder(child, test, into);
  }
  return into;
}

export function enclosing(from: Box | null, test: (box: Box) => unknown): Box | undefined {
  for (let box = from; box; box = box.parent) if (test(box)) return box;
  return undefined;
}

export function wordsIn({ children }: Box, skip?: (box: Box) => unknown, into: Words[] = []): Words[] {
  for (let at = 0, child = children[0]; child; child = children[++at]) {
    if (child.kind === "words") into.push(child);
    else if (child.size > 0 && !skip?.(child)) wordsIn(child, skip, into);
  }
  return into;
}

/** Siblings that are the same kind of thing share this. Later classes tend to be states. */
export function kindOf(box: Box): string {
  return `${box.tag}.${attribute(box.el, "class").split(/\s+/)[0]?.replace(/\d+$/, "")}`;
}

export function isDrawnAsBox({ style }: Box): boolean {
  const bordered = style.borderTopWidth !== "0px" || style.borderBottomWidth !== "0px";
  return bordered || style.boxShadow !== "none" || style.backgroundColor !== "rgba(0, 0, 0, 0)";
}

export interface Cell {
  text: string;
  rect: Rect;
  words: Words[];
}

/** Joins words into the pieces that a reader would take as one: a sentence, a price, a table cell. */
export function cellsOf(words: Words[], spell: (words: Words) => string = ({ text }) => text): Cell[] {
  const cells: Cell[] = [];
  words.forEach((next, at) => {
    const cell = cells.at(-1);
    const joint = cell && jointBetween(words[at - 1] as Words, next);
    const spelt = spell(next);
    if (cell && joint !== undefined) {
      const strikesOn = joint === "" && spelt !== next.text && spelt.startsWith("~~") && cell.text.endsWith("~~");
      cell.text = strikesOn ? cell.text.slice(0, -2) + spelt.slice(2) : cell.text + joint + spelt;
      cell.rect = union([cell.rect, next.rect]);
      cell.words.push(next);
    } else cells.push({ text: spelt, rect: next.rect, words: [next] });
  });
  cells.forEach(tidyCell);
  return cells;
}

function tidyCell(cell: Cell): void {
  cell.text = cell.text.replace(/ {2,}/g, " ").trim();
}

const isOneAmount = (a: string, b: string) => /^\s*\p{Sc}$/u.test(a) || (/\d$/.test(a) && /^([.,]\d|[%元]$)/.test(b));
const isBlock = (box: Box) => !isInline(box);
const blockOf = (words: Words) => enclosing(words.parent, isBlock);

/** What to put between two words of one cell, or undefined if the second starts a new cell. */
function jointBetween(a: Words, b: Words): string | undefined {
  const isFarBelow = b.rect.y - bottom(a.rect) > b.rect.height;
  if (b.startsLine || isFarBelow) return undefined;
  const gap = onOneLine(a.rect, b.rect) ? b.rect.x - right(a.rect) : undefined;
  if (gap !== undefined && gap < 8 && isOneAmount(a.text, b.text)) return "";
  if (blockOf(a) !== blockOf(b)) return undefined;
  if (gap === undefined || gap < 2) return "";
  return gap > Math.max(9, b.rect.height * 0.6) ? undefined : " ";
}

export const textsOf = (cells: Cell[]) => cells.map(({ text }) => text);
export const sentenceOf = (cells: Cell[]) => textsOf(cells).join(" ");
export const textOf = (box: Box, skip?: (box: Box) => unknown) => sentenceOf(cellsOf(wordsIn(box, skip)));
