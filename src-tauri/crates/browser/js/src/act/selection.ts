// Selects a stretch of text, in a field or across the page's elements.

import { childrenOf, closest, focusedElement, parentOf } from "../dom";
import { handleOf } from "../handles";
import { selectsHidden } from "../mask/clipboard";
import { type Mask, useMask } from "../mask/fields";
import { hiddenIn, showsHidden } from "../mask/places";
import { isEditor } from "../see/roles";
import { isSecret } from "../see/values";

type Place = [node: Node, offset: number];

/** It stands for each character of a hidden value, and is never found. */
const BLANK = "\0";

/** Whether a guess is found in a hidden value would give that away, letter by letter. */
function blanked(text: string): string {
  const blank = (rest: string, [from, to]: [number, number]) =>
    rest.slice(0, from) + rest.slice(from, to).replace(/\S/g, BLANK) + rest.slice(to);
  return hiddenIn(text).reduce(blank, text);
}

/** Where `wanted` first stands in the texts, whatever the spaces and line breaks. */
function locate(texts: [Node, string][], wanted: string): [Place, Place] | undefined {
  const squeezed = (text: string) => text.replace(/\s/g, "");
  const whole = blanked(texts.map(([, text]) => text).join(""));
  const at = wanted.includes(BLANK) ? -1 : squeezed(whole).indexOf(squeezed(wanted));
  const placeOf = (index: number): Place | undefined => {
    let left = index;
    for (const [node, text] of texts) {
      const letters = [...text.matchAll(/\S/g)];
      const letter = letters[left];
      if (letter) return [node, letter.index];
      left -= letters.length;
    }
    return undefined;
  };
  const [first, last] = at < 0 ? [] : [placeOf(at), placeOf(at + squeezed(wanted).length - 1)];
  return first && last && [first, [last[0], last[1] + 1]];
}

function textsIn(node: Node): [Node, string][] {
  if (node instanceof Text) return [[node, node.data]];
  if (!(node instanceof Element) || node.matches("textarea, select") || showsHidden(node)) return [];
  const shows = node.checkVisibility({ visibilityProperty: true }) || getComputedStyle(node).display === "contents";
  return shows ? childrenOf(node).flatMap(textsIn) : [];
}

function selectInField(field: HTMLInputElement | HTMLTextAreaElement, wanted: string): string | null {
  const isOff = isSecret(field) || showsHidden(field) || field.selectionStart === null;
  const found = isOff ? undefined : locate([[field, field.value]], wanted);
  if (!found) return null;
  const [[, start], [, end]] = found;
  field.focus();
  field.setSelectionRange(start, end);
  return field.value.slice(start, end);
}

/** Returns what is then selected, or null if the text is not there. */
export function selectText(key: number | null, wanted: string, mask: Mask): string | null {
  useMask(mask);
  const el = key === null ? document.body : handleOf(key)?.el;
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) return selectInField(el, wanted);
  // A line that `find` gave may start in an inline part of its paragraph.
  const block = closest(el ?? null, (outer) => getComputedStyle(outer).display !== "inline");
  const found = block && locate(textsIn(block), wanted);
  if (!found) return null;
  const holder = parentOf(found[0][0]);
  (closest(holder, isEditor) as HTMLElement | null)?.focus();
  holder?.scrollIntoView({ block: "nearest", behavior: "instant" });
  getSelection()?.setBaseAndExtent(...found[0], ...found[1]);
  return getSelection()?.toString() ?? null;
}

export function selectedLength(mask: Mask): number {
  if (selectsHidden(mask)) return 0;
  const el = focusedElement();
  if (!(el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement)) return String(getSelection()).length;
  return isSecret(el) ? 0 : (el.selectionEnd ?? 0) - (el.selectionStart ?? 0);
}
