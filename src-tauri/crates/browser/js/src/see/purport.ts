// What a row's words alone do not tell: which are struck out, what part each plays, and whether it is a mere suggestion.

import { attribute, closestMatching } from "../dom";
import { splitsSecret } from "../mask/secrets";
import { type Box, boxesUnder, type Cell, enclosing, textOf, type Words } from "./tree";

const SUGGESTS = new RegExp(
  "^(recommend|related|similar|sponsored|suggest|trending|(most )?popular|recently viewed|you (may|might)|" +
    "(customers|people|others) (also|who))|^(猜你|你可能|您可能|为[你您]推荐|热门|热销|相关|推荐|最近浏览|看了又看)",
  "i",
);
/** Such as `col-2` or `mt-4`, which say where a thing stands and not what it is. */
const PLACING = /^\D{0,4}\d{1,2}$/;
const MOST_CLASSES = 4;

export const isHeading = ({ tag }: Box) => /^h[1-6]$/.test(tag);

export const isSuggestion = (heading: string) => SUGGESTS.test(heading);

const INKED = /\S(.*\S)?/;

const struck = new WeakMap<Box, boolean>();

function strikes(box: Box | null): boolean {
  if (box && !struck.has(box)) struck.set(box, box.style.textDecorationLine.includes("line-through"));
  return box !== null && struck.get(box) === true;
}

/** A figure that no longer holds, such as a former price. */
export function isStruck({ text, parent }: Words): boolean {
  return /[\d\p{Sc}]/u.test(text) && (strikes(parent) || strikes(parent.parent)) && !splitsSecret(parent.el);
}

/** It goes between `~~`, as in Markdown. */
export function withStrike(words: Words, spelt = words.text): string {
  return isStruck(words) ? spelt.replace(INKED, "~~$&~~") : spelt;
}

export function withoutStruck(words: Words): string {
  return isStruck(words) ? words.text.replace(INKED, "") : words.text;
}

/** The tag and classes of the nearest element that says what the cell is, or nothing. */
export function markupOf({ words: [first] }: Cell, row: Box): string {
  const classesOf = ({ el }: Box) =>
    attribute(el, "class")
      .split(/\s+/)
      .filter((name) => name && !PLACING.test(name));
  const holder = enclosing(first?.parent ?? null, (box) => box === row || isHeading(box) || classesOf(box).length > 0);
  return holder && holder !== row ? [holder.tag, ...classesOf(holder).slice(0, MOST_CLASSES)].join(" ") : "";
}

/** The box whose rows a heading offers as suggestions, if it does. */
export function suggestionsUnder(heading: Box): Box | undefined {
  const hasRows = (box: Box) => boxesUnder(box, ({ list }) => list !== undefined).length > 0;
  return heading.tag !== "h1" && isSuggestion(textOf(heading)) ? enclosing(heading, hasRows) : undefined;
}

export function isAside(row: Box, suggestions: Box | undefined): boolean {
  if (suggestions && enclosing(row, (box) => box === suggestions)) return true;
  return closestMatching(row.el, "aside, [role=complementary]") !== null;
}
