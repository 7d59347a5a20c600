// The parts of typing and choosing that need to know the element.

import { attribute, focusedElement, holds } from "../dom";
import { handleOf, keyOf } from "../handles";
import { holdsCode, isCatcher } from "../see/editors";
import { placeholderOf } from "../see/names";
import { ariaRole, isEditor } from "../see/roles";
import { isSecret, rawValue } from "../see/values";
import { tidy } from "../text";
import { nextFrame } from "../watch/settle";

/** Native inputs whose parts are filled in a locale's own order, or by a popup that is not in the page. */
const PICKED_TYPES = /^(date|time|datetime-local|month|week|color|range)$/;

/** Fields that were there without the focus, unlike a cell's editor, which may go with it and drop its text. */
const lasting = new WeakSet<Element>();

function takesText(el: Element | null): boolean {
  if (el instanceof HTMLInputElement)
    return !el.readOnly && /^(text|search|email|url|tel|password|number)$/.test(el.type);
  if (el instanceof HTMLTextAreaElement) return !el.readOnly;
  return (
    el instanceof HTMLElement && (el.isContentEditable || isCatcher(el) || /^(textbox|spinbutton)$/.test(ariaRole(el)))
  );
}

function kindOf(el: Element): string {
  if (el instanceof HTMLSelectElement) return "select";
  if (el instanceof HTMLInputElement && el.type === "file") return "file";
  if (el instanceof HTMLInputElement && PICKED_TYPES.test(el.type)) return "picked";
  if (takesText(el)) return "text";
  if (ariaRole(el) === "slider") return "slider";
  return (el as HTMLInputElement).readOnly ? "readonly" : "other";
}

/** A short box, as one part of a code or a card number is, may pass the focus on once it is full. */
export function mayAdvance(el: Element | null): boolean {
  return el instanceof HTMLInputElement && ((el.maxLength > 0 && el.maxLength <= 6) || el.offsetWidth <= 64);
}

export function inspect(key: number) {
  const el = handleOf(key)?.el;
  if (!el) return null;
  return {
    kind: kindOf(el),
    type: attribute(el, "type").toLowerCase(),
    value:
      ariaRole(el) === "slider" && !(el instanceof HTMLInputElement) ? attribute(el, "aria-valuenow") : rawValue(el),
    secret: isSecret(el),
    multiline: el instanceof HTMLTextAreaElement || isEditor(el) || isCatcher(el),
    editor: isEditor(el) || isCatcher(el) ? (holdsCode(el) ? "code" : "rich") : null,
    may_advance: mayAdvance(el),
    placeholder: placeholderOf(el),
  };
}

/** After a click on the element: the field that keys would now go to. A click can open another field. */
export function typingTarget(key: number): number | null {
  const el = handleOf(key)?.el;
  if (el instanceof HTMLElement && takesText(el) && !takesText(focusedElement())) el.focus();
  const focused = focusedElement();
  return focused && takesText(focused) ? keyOf(focused) : null;
}

/** A field that has the focus and is no part of this element. Keys meant for the element must not go there. */
export function bystander(key: number): number | null {
  const handle = handleOf(key);
  const focused = focusedElement();
  if (handle && handle.el !== focused) lasting.add(handle.el);
  if (!handle || !focused || !takesText(focused)) return null;
  return focused === handle.el || holds(handle.surface, focused) ? null : keyOf(focused);
}

export function blur(): void {
  (focusedElement() as HTMLElement | null)?.blur();
}

/** Lets a field check its text as it does when it is left, and gives it the focus back for the keys that may follow. */
export async function leaveAndReturn(key: number): Promise<void> {
  const el = handleOf(key)?.el;
  if (!(el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) || el !== focusedElement()) return;
  const suggests = el.matches(
    "[type=search], [role=searchbox], [role=combobox], [role=combobox] *, [aria-autocomplete]",
  );
  if (suggests || !(lasting.has(el) || (el.form?.length ?? 0) > 1)) return;
  el.blur();
  await nextFrame();
  if (focusedElement() === document.body) returnUnnoticed(el);
}

/** To the page the field stays left until it is used again, so that what leaving it sends is not sent twice. */
function returnUnnoticed(el: HTMLElement): void {
  const quiet = new AbortController();
  const on = (type: string, react: (event: Event) => void) =>
    addEventListener(type, (event) => event.composedPath()[0] === el && react(event), {
      capture: true,
      signal: quiet.signal,
    });
  for (const type of ["focus", "focusin", "blur", "focusout"]) {
    on(type, (event) => {
      event.stopImmediatePropagation();
      if (type === "focusout") quiet.abort();
    });
  }
  on("input", () => quiet.abort());
  on("pointerdown", () => el.blur());
  el.focus({ preventScroll: true });
}

/** Says whether a field had the focus. */
export function leaveField(): boolean {
  const wasInField = takesText(focusedElement());
  if (wasInField) blur();
  return wasInField;
}

/** The unseen native date input that serves a text field as its picker. */
export function nativePicker(key: number): number | null {
  const inputs = [...(handleOf(key)?.el.parentElement?.querySelectorAll("input") ?? [])];
  const picker = inputs.find((input) => input.type === "date" && !input.disabled);
  const isUnseen = (el: HTMLElement) =>
    el.tabIndex < 0 || el.offsetWidth <= 2 || !el.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return picker && inputs.length === 2 && isUnseen(picker) ? keyOf(picker) : null;
}

export function focus(key: number): boolean {
  const el = handleOf(key)?.el;
  if (el instanceof HTMLElement) el.focus();
  return el !== undefined && holds(el, focusedElement());
}

function announce(el: Element): void {
  el.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  el.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Returns false, and leaves the field alone, if the browser rejects the value's format. */
export function setValue(key: number, value: string): boolean {
  const el = handleOf(key)?.el;
  if (!(el instanceof HTMLInputElement)) return false;
  const trial = el.cloneNode() as HTMLInputElement;
  trial.value = value;
  if (el.type === "range" ? Number.isNaN(Number.parseFloat(value)) : value !== "" && trial.value === "") return false;
  el.focus();
  el.value = value;
  announce(el);
  return true;
}

export function options(key: number): { label: string; value: string; disabled: boolean }[] {
  const el = handleOf(key)?.el;
  const all = el instanceof HTMLSelectElement ? [...el.options] : [];
  return all.map((option) => ({
    label: tidy(option.label),
    value: option.value,
    disabled: option.matches(":disabled"),
  }));
}

export function choose(key: number, index: number): void {
  const el = handleOf(key)?.el;
  const option = el instanceof HTMLSelectElement ? el.options[index] : undefined;
  if (!el || !option || option.selected) return;
  (el as HTMLElement).focus();
  option.selected = true;
  announce(el);
}
