// Which fields hold a hidden value. A field is known by what it is called, so a re-rendered one is too.

import { attribute, parentOf } from "../dom";
import { isEditor } from "../see/roles";
import { shared } from "../shared";
import { tidy } from "../text";
import { useSecrets } from "./secrets";

export interface Mask {
  fields: { field: string | null; value: string }[];
  /** Hidden wherever they show, in lower case and without gaps. */
  needles: string[];
  secrets: (string[] | null)[];
}

const NO_ENTRY = /^(button|submit|reset|image|checkbox|radio|file|hidden)$/;
/** A live field keeps its signature, even if an error message joins its label. */
const signatures = shared("signatures", () => new WeakMap<Element, string>());
let hidden: Mask["fields"] = [];
let needles: string[] = [];
let hasSecrets = false;

export const hiddenNeedles = () => needles;
export const hidesAny = () => hasSecrets || hidden.length > 0;

export function useMask(mask: Mask): void {
  hidden = mask.fields;
  needles = mask.needles;
  hasSecrets = mask.secrets.length > 0;
  useSecrets(mask.secrets);
}

/** What a person has entered or picked, or null if this is no field. */
export function entryOf(el: Element): string | null {
  if (el instanceof HTMLInputElement) return NO_ENTRY.test(el.type) ? null : el.value;
  if (el instanceof HTMLTextAreaElement || el instanceof HTMLSelectElement) return el.value;
  // biome-ignore lint/performance/useDomNodeTextContent: only innerText keeps the line breaks
  return isEditor(el) ? el.innerText.trim() : null;
}

function placeOf(el: Element): string {
  const parent = parentOf(el);
  return parent ? `${placeOf(parent)}/${[...(el.parentNode?.children ?? [])].indexOf(el)}` : "";
}

export function signatureOf(el: Element): string {
  const label = () => tidy((el as HTMLInputElement).labels?.[0]?.textContent);
  const called = () => attribute(el, "aria-label") || label() || attribute(el, "placeholder") || attribute(el, "id");
  const signature = signatures.get(el) ?? `${attribute(el, "name")}|${called() || placeOf(el)}`;
  signatures.set(el, signature);
  return signature;
}

export function isHidden(el: Element): boolean {
  const entry = hidden.length > 0 && entryOf(el);
  return hidden.some(({ field, value }) => value === entry && (field === null || field === signatureOf(el)));
}
