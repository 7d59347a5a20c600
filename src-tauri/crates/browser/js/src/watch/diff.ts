// What differs between the look before an action and the look after it.

import { ask } from "../bridge";
import { attribute, wordsOf } from "../dom";
import { overlaps, viewport } from "../geometry";
import { isControl } from "../see/controls";
import { isContainer, isField } from "../see/roles";
import { type Box, boxesUnder, cellsOf, enclosing, type Words, wordsIn } from "../see/tree";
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

function piecesOf({ root }: Sight): string[] {
  const isSteady = (words: Words) => !words.parent.blocked && !movesByItself(words.node, words.parent);
  const holdsValue = ({ control }: Box) =>
    control !== undefined && (isField(control.role) || control.day !== undefined);
  const texts = cellsOf(wordsIn(root, holdsValue).filter(isSteady)).map(({ text }) => text);
  const wordless = boxesUnder(root, (box) => isControl(box) && (box.size === 0 || holdsValue(box)) && !box.blocked)
    .filter((box) => !movesByItself(box.el, box.parent))
    .flatMap(({ control }) =>
      control && !control.day && !isContainer(control.role)
        ? [control.anchor ? control.role : `${control.role} ${control.name}`.trim()]
        : [],
    );
  return [...texts, ...wordless];
}

/** Those of `pieces` that `others` has no match for, counting repeats. */
function without(pieces: string[], others: string[]): string[] {
  const counts = new Map<string, number>();
  for (const other of others) counts.set(other, (counts.get(other) ?? 0) + 1);
  const unmatched = pieces.filter((piece) => {
    const left = counts.get(piece) ?? 0;
    counts.set(piece, left - 1);
    return left <= 0;
  });
  return unmatched.slice(0, MOST_CHANGES).map((piece) => shorten(piece, 160));
}

/** From the first to the last piece that stands elsewhere, among those that show both before and after. */
function reordering(before: string[], after: string[]): string[] {
  const [had, has] = [new Set(before), new Set(after)];
  const [was, is] = [before.filter((it) => has.has(it)), after.filter((it) => had.has(it))];
  const isElsewhere = (piece: string, at: number) => piece !== was[at];
  const first = is.findIndex(isElsewhere);
  if (first < 0 || was.length !== is.length) return [];
  return is
    .slice(first, is.findLastIndex(isElsewhere) + 1)
    .slice(0, MOST_CHANGES)
    .map((it) => shorten(it, 160));
}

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
  const isNew = (text: string) => !before.includes(text) && !after.includes(text);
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
