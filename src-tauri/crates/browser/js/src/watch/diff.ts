// What differs between the look before an action and the look after it.

import { ask } from "../bridge";
import { attribute, wordsOf } from "../dom";
import { overlaps, viewport } from "../geometry";
import { isControl } from "../see/controls";
import { awaitsHover } from "../see/hover";
import { isField } from "../see/roles";
import { type Box, boxesUnder, cellsOf, enclosing, wordsIn } from "../see/tree";
import type { Sight } from "../see/walk";
import { shorten, tidy } from "../text";
import { closeDoubts, isRestless, watch } from "./activity";

export interface Changes {
  added: string[];
  removed: string[];
  /** The pieces that changed places, in their new order. */
  reordered: string[];
  /** Text that the action put up out of this look's reach. */
  elsewhere: string[];
  /** Text that came and went while the action was settling. */
  passing: string[];
  /** Something changed only in how it looks. */
  restyled: boolean;
  /** A canvas was drawn on. */
  painted: boolean;
}

const MOST_CHANGES = 200;
/** Classes that merely follow the pointer and the focus. */
const FEEDBACK = /focus|hover|ripple|wave|press|touch|dirty|pristine|click|animat|mouse/;

let remembered: Sight | undefined;

export function remember(sight: Sight): void {
  remembered = sight;
}

/** The nearest node that changed decides whether the change was the page's own. */
function movesByItself(node: Node, parent: Box | null): boolean {
  const changed = (it: Node) => watch.restless.has(it) || watch.effects.has(it);
  return isRestless(changed(node) ? node : (enclosing(parent, (box) => changed(box.el))?.el ?? node));
}

interface Piece {
  text: string;
  box: Box;
  /** It is a control's role and name, where the page shows no words. */
  isWordless: boolean;
}

function piecesOf({ root, veil }: Sight): Piece[] {
  // What a panel covers has not gone, and is no news once it is uncovered.
  const counts = (box: Box, node: Node, parent: Box | null) => !(veil && box.blocked) && !movesByItself(node, parent);
  const holdsValue = ({ control }: Box) =>
    control !== undefined && (isField(control.role) || control.day !== undefined);
  const steady = wordsIn(root, holdsValue).filter(({ node, parent }) => counts(parent, node, parent));
  const texts = cellsOf(steady).map(({ text, words }) => ({ text, box: words[0]?.parent ?? root, isWordless: false }));
  const wordless = boxesUnder(root, (box) => isControl(box) && (box.size === 0 || holdsValue(box))).flatMap((box) => {
    const { control } = box;
    if (!control || control.day || awaitsHover(box) || !counts(box, box.el, box.parent)) return [];
    return [{ text: control.anchor ? control.role : `${control.role} ${control.name}`.trim(), box, isWordless: true }];
  });
  return [...texts, ...wordless];
}

function tally(pieces: Piece[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { text } of pieces) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}

/** Those of `pieces` that `others` has no match for, counting repeats. Words, if there are any, say it best. */
function without(pieces: Piece[], others: Piece[]): string[] {
  const counts = tally(others);
  const unmatched = pieces.filter(({ text }) => {
    const left = counts.get(text) ?? 0;
    counts.set(text, left - 1);
    return left <= 0;
  });
  const worded = unmatched.filter(({ isWordless }) => !isWordless);
  return abridged(worded.length > 0 ? worded : unmatched);
}

const abridged = (pieces: Piece[]) => pieces.slice(0, MOST_CHANGES).map(({ text }) => shorten(text, 160));

/** From the first to the last piece that stands elsewhere, among those that show as often before as after. */
function displaced(before: Piece[], after: Piece[]): Piece[] {
  const [had, has] = [tally(before), tally(after)];
  const stays = ({ text }: Piece) => had.get(text) === has.get(text);
  const [was, is] = [before.filter(stays), after.filter(stays)];
  const isElsewhere = ({ text }: Piece, at: number) => text !== was[at]?.text;
  const first = is.findIndex(isElsewhere);
  return first < 0 ? [] : is.slice(first, is.findLastIndex(isElsewhere) + 1);
}

/** A tooltip or a row's button follows the pointer past items that stay where they are. */
function reordering(before: Piece[], after: Piece[]): string[] {
  const moved = displaced(before, after);
  const kinds = [({ box }: Piece) => box.floating, ({ box }: Piece) => enclosing(box, isButton) !== undefined];
  const isOnlyMover = (isOfKind: (piece: Piece) => boolean) => {
    const items = (pieces: Piece[]) => pieces.filter((piece) => !isOfKind(piece));
    return items(moved).length > 0 && displaced(items(before), items(after)).length === 0;
  };
  return kinds.some(isOnlyMover) ? [] : abridged(moved);
}

const isButton = ({ control }: Box) => control?.role === "button";

/** A ripple: wordless, and either named so or new inside the control that was pressed. */
function isFeedback(box: Box): boolean {
  if (box.size > 0) return false;
  if (FEEDBACK.test(wordsOf(attribute(box.el, "class")).join(" "))) return true;
  const isPicture = box.el.matches("img, svg, svg *, i");
  return !isPicture && !remembered?.boxes.has(box.el) && enclosing(box.parent, isControl) !== undefined;
}

/** A picture or a shape that came or went, which no text tells of. */
function cameOrWent(node: Node, sight: Sight): boolean {
  if (!(node instanceof Element)) return false;
  const [was, is] = [remembered, sight].map((it) => it?.boxes.get(node)).map((box) => (box?.ghost ? undefined : box));
  const box = was ?? is;
  if (!box || (was && is) || isFeedback(box) || enclosing(box.parent, isControl)) return false;
  if (enclosing(box.parent, ({ control }) => control?.role === "drawing")) return true;
  return box.size === 0 && Math.min(box.rect.width, box.rect.height) >= 8;
}

function wasRestyled([el, look]: [Element, Map<string, string | null>], sight: Sight): boolean {
  const box = sight.boxes.get(el);
  if (!box || box.ghost || !watch.effects.has(el) || isFeedback(box)) return false;
  return [...look].some(([name, before]) => {
    const tokens = (value: string) =>
      new Set(value.split(name === "class" ? /\s+/ : /;\s*/).filter((it) => it && !FEEDBACK.test(it)));
    return tokens(before?.trim() ?? "").symmetricDifference(tokens(attribute(el, name))).size > 0;
  });
}

export function changesSince(sight: Sight): Changes {
  closeDoubts();
  const before = remembered ? piecesOf(remembered) : [];
  const after = piecesOf(sight);
  const [added, removed] = [without(after, before), without(before, after)];
  const shown = [...watch.shown].filter(([node]) => watch.effects.has(node));
  const isFarAway = (node: Node) => {
    const el = node instanceof Element ? node : node.parentElement;
    if (!el?.checkVisibility({ opacityProperty: true, visibilityProperty: true }) || sight.boxes.has(el)) return false;
    const rect = el.getBoundingClientRect();
    return rect.height > 4 && rect.right > 0 && !overlaps(rect, viewport());
  };
  const isNew = (text: string) => ![before, after].some((pieces) => pieces.some((it) => it.text === text));
  return {
    added,
    removed,
    reordered: reordering(before, after),
    elsewhere: shown.filter(([node]) => node.isConnected && isFarAway(node)).map(([node]) => tidy(node.textContent)),
    passing: shown.filter(([node, text]) => !node.isConnected && isNew(text)).map(([, text]) => text),
    restyled:
      [...watch.looks].some((entry) => wasRestyled(entry, sight)) ||
      [...watch.effects].some((node) => cameOrWent(node, sight)),
    painted: ask({ about: "painted" }) > 0,
  };
}
