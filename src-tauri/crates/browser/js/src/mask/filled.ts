// Which fields have been given a secret.

import { entryOf } from "./fields";
import { secretsIn } from "./secrets";

/** What a field held once it was filled, and the text with placeholders that stands for that. Null until then. */
export const filled = new WeakMap<Element, { held: string; written: string } | null>();

export function hasSecret(el: Element): boolean {
  return filled.has(el) && Boolean(entryOf(el));
}

/** The text with placeholders that the field still holds, if it does. */
export function writtenIn(el: Element): string | null {
  const entry = filled.get(el);
  return entry?.written && entry.held === entryOf(el) ? entry.written : null;
}

/** It holds a secret in a form that would not be recognised: cut, rewritten, or one box of several. */
export function hasPartOfSecret(el: Element): boolean {
  return hasSecret(el) && writtenIn(el) === null && secretsIn(entryOf(el) ?? "").length === 0;
}
