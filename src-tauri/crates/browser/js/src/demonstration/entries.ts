// What a person puts into fields. Only a field's whole value is told, and never a key.

import { inspect } from "../act/fields";
import { keyOf } from "../handles";
import { isSecret, rawValue } from "../see/values";
import { tidy } from "../text";
import { begin, latestDeed, tell } from "./strokes";
import { controlOf, keyOfControl } from "./targets";

/** The field that is being filled, and what Rust was last told that it holds. */
let entry: { el: Element; told: string } | undefined;
/** A native list or picker has changed by the time that it says so. */
let focused: { el: Element; value: string } | undefined;
/** Rust asks the browser where these are kept. */
const given: File[] = [];

export const givenFile = (at: number) => given[at];
export const isFilling = (el: Element) => entry?.el === el;
export const fieldOf = (el: Element) => inspect(keyOf(el));

export function noteFocus(el: Element): void {
  focused = { el, value: rawValue(el) };
}

export function tellValue(): void {
  if (!entry?.el.isConnected || rawValue(entry.el) === entry.told) return;
  entry.told = rawValue(entry.el);
  tell({ about: "value", text: entry.told });
}

export function endEntry(): void {
  tellValue();
  entry = undefined;
}

/** Rust has taken that entry, as it does when the person goes to another tab. What is typed from now is a new one. */
export function forgetEntry(deed = latestDeed()): void {
  if (deed === latestDeed()) entry = undefined;
}

/** The words by which a password is known to be no secret at all, as `admin` is beside the user `admin`. */
function surroundings(): string {
  const entered = [...document.querySelectorAll("input")].filter((it) => !isSecret(it)).map((it) => it.value);
  // biome-ignore lint/performance/useDomNodeTextContent: only innerText leaves out scripts and hidden text
  return [location.href, document.title, document.body.innerText.slice(0, 20_000), ...entered].join(" ");
}

/** Called before the field changes. */
export function beginEntry(event: Event, el: Element, was = rawValue(el)): void {
  if (!isFilling(el)) {
    endEntry();
    const secret = isSecret(el) ? { origin, name: (el as HTMLInputElement).name, around: surroundings() } : null;
    const is_day = el instanceof HTMLInputElement && el.type === "date";
    begin(event, (sight) => ({ kind: "entry", key: keyOfControl(controlOf(el, sight)), was, secret, is_day }));
    entry = { el, told: was };
  }
  // A mask takes the key and writes the field itself.
  setTimeout(tellValue);
}

/** For a control of the browser's own, which has changed already. */
export function notePick(event: Event, el: Element): void {
  const was = focused?.el === el ? focused.value : "";
  if (el instanceof HTMLSelectElement) {
    endEntry();
    const labels = [...el.selectedOptions].map(({ label }) => tidy(label));
    begin(event, (sight) => ({ kind: "choice", key: keyOfControl(controlOf(el, sight)), was, labels }));
    noteFocus(el);
  } else {
    beginEntry(event, el, was);
    tellValue();
  }
}

export function noteFiles(event: Event, el: Element, files: FileList): void {
  endEntry();
  const first = given.push(...files) - files.length;
  const names = [...files].map(({ name }) => name);
  begin(event, (sight) => ({ kind: "files", key: keyOfControl(controlOf(el, sight)), first, names }));
}

/** A field of several lines may take Enter for "send", which shows by its being emptied. */
export function noteLineBreak(el: Element): void {
  if (entry?.el !== el || entry.told.trim() === "") return;
  const before = entry;
  entry = undefined;
  setTimeout(() => {
    if (!el.isConnected || rawValue(el).trim() === "") return tell({ about: "submitted" });
    entry ??= before;
    tellValue();
  });
}
