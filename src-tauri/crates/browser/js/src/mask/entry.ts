// Puts a secret into this document's focused field.

import { mayAdvance } from "../act/fields";
import { attribute, focusedElement } from "../dom";
import { keyOf } from "../handles";
import { SECRET_QUERY } from "../handouts/secret";
import { isSecret } from "../see/values";
import { entryOf } from "./fields";
import { filled, hasSecret } from "./filled";

/** The fields of the text that is being entered: several, where the page moves the focus on as they fill. */
let boxes: Element[] = [];

/** A blank or `srcdoc` frame has its maker's origin, and a sandboxed one has none. No page can alter it here. */
export const ownOrigin = () => origin;

/** This document's history of edits may then hold a part of it. */
export const wasGivenSecret = () => boxes.length > 0;

/** The origin and the page's own words, if the focus is in a password field. */
export function aroundPassword(): [string, string] | null {
  const el = focusedElement();
  // biome-ignore lint/performance/useDomNodeTextContent: only innerText leaves out scripts and hidden text
  return el && isSecret(el) ? [origin, `${location.href} ${document.title} ${document.body.innerText}`] : null;
}

export const focusMayAdvance = () => mayAdvance(focusedElement());

export function focusedFrame(): number | null {
  const el = focusedElement();
  return el && /^i?frame$/.test(el.localName) ? keyOf(el) : null;
}

// A form or an image can shadow `document.execCommand` by its name.
const edit = (command: string, text = "") => Document.prototype.execCommand.call(document, command, false, text);

function selectAll(el: Element): void {
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) el.select();
  else getSelection()?.selectAllChildren(el);
}

/** An edit replaces the whole secret, for what is left of one would not be recognised. */
function editAsOne(event: Event): void {
  const { key, currentTarget: el } = event as KeyboardEvent;
  if (!(el instanceof Element) || !hasSecret(el)) return;
  if (key === "Process" ? filled.get(el) : /^(.|Backspace|Delete)$/u.test(key)) selectAll(el);
}

function forgetIfEmptied({ currentTarget: el }: Event): void {
  if (el instanceof Element && filled.get(el) && !entryOf(el)) filled.delete(el);
}

function ownUp(event: Event): void {
  if (event.currentTarget instanceof Element && hasSecret(event.currentTarget)) event.preventDefault();
}

export function insertSecret(text: string, expected: string, isFirst: boolean): "done" | "no_field" | "too_long" {
  const el = focusedElement();
  const held = el && entryOf(el);
  if (origin !== expected || !el || held === null || el instanceof HTMLSelectElement) return "no_field";
  if (isFirst) boxes = [];
  const isNextBox = !isFirst && !boxes.includes(el);
  if (isNextBox) selectAll(el);
  const room = (el as HTMLInputElement).maxLength;
  if (room >= 0 && text.length + (isNextBox ? 0 : (held?.length ?? 0)) > room) {
    if (boxes.includes(el)) selectAll(el);
    if (boxes.includes(el)) edit("delete");
    return "too_long";
  }
  if (!boxes.includes(el)) boxes.push(el);
  filled.set(el, null);
  el.addEventListener("keydown", editAsOne);
  el.addEventListener("input", forgetIfEmptied);
  el.addEventListener(SECRET_QUERY, ownUp);
  return edit("insertText", text) ? "done" : "no_field";
}

/** Whether the fields took the text, and what a form's query calls the first. */
export function sealSecret(text: string, written: string): [boolean, string] {
  const bare = (it: string) => it.replace(/[\s-]/g, "");
  const held = boxes.map(entryOf).join("");
  const wasTaken = bare(held) === bare(text);
  for (const box of boxes) filled.set(box, { held, written: wasTaken ? written : "" });
  return [wasTaken, boxes[0] ? attribute(boxes[0], "name") : ""];
}
