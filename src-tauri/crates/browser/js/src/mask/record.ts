// Reports what fields hold while a person has the page, at once, since the page may leave at any moment.
// Keys themselves are never reported.

import { EDITING, EDITING_EVENTS } from "../bridge";
import { attribute, closest, focusedElement } from "../dom";
import { shared } from "../shared";
import { entryOf, signatureOf } from "./fields";

declare const waymarkEdited: ((message: string) => void) | undefined;

function report(el: Element, settled: boolean): void {
  const value = entryOf(el)?.replace(/\p{Cs}/gu, "\ufffd");
  if (!value || typeof waymarkEdited !== "function") return;
  const chosen = el instanceof HTMLSelectElement;
  waymarkEdited(JSON.stringify({ field: signatureOf(el), name: attribute(el, "name"), value, chosen, settled }));
}

/** A page may reformat an entry, or take the keys and fill fields itself, as the boxes for a code do. */
function reportWhatFollows(field: Element): void {
  const inputs = (field.getRootNode() as ParentNode).querySelectorAll("input");
  const before = new Map([field, ...inputs].map((el) => [el, entryOf(el)]));
  setTimeout(() => {
    for (const [el, entry] of before) if (entryOf(el) !== entry) report(el, false);
  });
}

function notice(type: string, target: unknown): void {
  const isField = (el: Element) => entryOf(el) !== null;
  const field = closest(target instanceof Element ? target : null, isField) ?? closest(focusedElement(), isField);
  if (!field) return;
  if (type === "focusout") {
    report(field, true);
    setTimeout(() => report(field, true));
    return;
  }
  if (type === "input") report(field, false);
  reportWhatFollows(field);
}

const listener = shared("recorder", () => (event: Event) => {
  if (event.type.startsWith(EDITING)) notice(event.type.slice(EDITING.length), (event as SubmitEvent).submitter);
  else notice((event as KeyboardEvent).key === "Enter" ? "focusout" : event.type, event.composedPath()[0]);
});

for (const type of EDITING_EVENTS) {
  addEventListener(type, listener, true);
  addEventListener(EDITING + type, listener);
}
