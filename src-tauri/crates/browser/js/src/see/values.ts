// What a field holds, as against the label and the placeholder that a page may draw inside it.

import { attribute, hintWords, styleOf } from "../dom";
import { overlaps } from "../geometry";
import { isHidden } from "../mask/fields";
import { hasPartOfSecret, writtenIn } from "../mask/filled";
import { hiddenIn } from "../mask/places";
import { tidy } from "../text";
import { drawnText, piecesOf, unmarked, written } from "./editors";
import { isFaint } from "./ink";
import { isEditor, isField } from "./roles";
import { type Box, type Control, cellsOf, enclosing, sentenceOf, type Words, wordsIn } from "./tree";

export const MASK = "••••••";
/** A field stays secret after a "show password" button has changed its type. */
const secretFields = new WeakSet<Element>();

export function isSecret(el: Element): boolean {
  if (!(el instanceof HTMLInputElement)) return false;
  const security = styleOf(el).getPropertyValue("-webkit-text-security");
  if (el.type === "password" || /password/.test(el.autocomplete) || security !== "none") secretFields.add(el);
  return secretFields.has(el);
}

/** What the field holds, unmasked. */
export function rawValue(el: Element): string {
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map(({ label }) => tidy(label)).join(", ");
  if (el instanceof HTMLInputElement && el.files) return [...el.files].map(({ name }) => name).join(", ");
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) return el.value;
  if (isEditor(el)) return written(unmarked(piecesOf(el)));
  return attribute(el, "aria-valuetext") || attribute(el, "aria-valuenow");
}

/** A mark in the middle of a hidden value would keep it from being recognised. */
function formatted(editor: Element): string {
  const pieces = piecesOf(editor);
  const plain = written(unmarked(pieces));
  return hiddenIn(plain).length > 0 ? plain : written(pieces);
}

export function valueIn(box: Box, { el, role, name }: Control): string | null {
  if (!isField(role)) return null;
  if (isSecret(el) || isHidden(el) || hasPartOfSecret(el)) return rawValue(el) && MASK;
  const held = writtenIn(el) ?? (isEditor(el) ? formatted(el) : rawValue(el));
  if (!held && role === "textarea" && !(el instanceof HTMLTextAreaElement) && !isEditor(el)) return drawnText(el);
  if (held || box.tag === "label") return held;
  const isShownInside = (words: Words) => !words.spent && overlaps(words.rect, box.rect, 4);
  const cells = cellsOf(wordsIn(box, (inner) => inner.control).filter(isShownInside));
  return sentenceOf(cells.filter(({ text }) => text !== name));
}

/** Some pages show the chosen value in the placeholder's element, so its class alone does not tell. */
function isPlaceholder({ parent }: Words): boolean {
  const holders = [parent, parent.parent ?? parent];
  return holders.some(({ el }) => hintWords(el).includes("placeholder")) && isFaint(parent);
}

/** Takes the placeholder that the page draws over a field out of the page's text, and returns it. */
export function takeDrawnPlaceholder(box: Box): string {
  const isSnug = (outer: Box | null) => outer !== null && outer.rect.height <= box.rect.height + 24;
  const wrapper = enclosing(box, (outer) => outer.size > 0 || !isSnug(outer.parent)) ?? box;
  const drawn = wordsIn(wrapper).filter((words) => overlaps(words.rect, box.rect, 4) && isPlaceholder(words));
  for (const words of drawn) words.spent = true;
  return tidy(drawn.map(({ text }) => text).join(""));
}
