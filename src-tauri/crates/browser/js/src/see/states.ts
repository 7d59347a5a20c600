// The state that a control is in, and what else its line says.

import { attribute, closestMatching, focusedElement, hintWords, styleOf } from "../dom";
import { shorten, tidy } from "../text";
import { CLIPPED, clipsText } from "./clipping";
import { isCovered } from "./cover";
import { ariaRole, isContainer, isField, isToggle } from "./roles";
import { type Box, boxesIn, type Control, enclosing, textOf } from "./tree";

export const CHOSEN = /(^|[-_])(selected|active|current|checked|chosen)$/;
/** It is a transition that is active. */
const FADING = /(^|-)(enter|leave|appear|exit)-active$/;

/** Whether a class says so, as in `is-disabled`. Utility classes such as `disabled:opacity-50` only prepare for it. */
export function hasStateClass(el: Element, state: RegExp): boolean {
  if (!el.hasAttribute("class")) return false;
  const classes = attribute(el, "class").split(/\s+/);
  return classes.some((name) => !/[:[]|(^|[-_])(not?|non|un)[-_]/.test(name) && !FADING.test(name) && state.test(name));
}

export function isDisabled(el: Element): boolean {
  if (el.matches(":disabled")) return true;
  if (closestMatching(el, '[aria-disabled="true"], [inert]')) return true;
  if (el.matches("input, textarea, select")) return false;
  return styleOf(el).cursor === "not-allowed" || hasStateClass(el, /(^|[-_])disabled?$|[a-z]Disabled$/);
}

export function statesOf(box: Box, control: Control): string[] {
  const { el, role, day } = control;
  const holders = [...new Set([el, box.el, day?.cell.el ?? el])];
  const aria = (name: string) => holders.map((holder) => attribute(holder, `aria-${name}`)).find(Boolean);
  const checked = control.isOn ?? (el instanceof HTMLInputElement ? el.checked : aria("checked") === "true");
  const expanded = box.tag === "summary" ? String(el.parentElement?.hasAttribute("open")) : aria("expanded");
  const looksSelected =
    !isField(role) && !isToggle(role) && !isContainer(role) && holders.some((it) => hasStateClass(it, CHOSEN));
  const selected = aria("selected") ?? aria("pressed") ?? (day ? undefined : aria("current"));
  const states = {
    disabled: day?.disabled || isDisabled(el),
    covered: box.blocked || (!isContainer(role) && isCovered(box, el)),
    checked: isToggle(role) && checked,
    unchecked: isToggle(role) && !checked,
    selected: (selected ? selected !== "false" : looksSelected) && !isOnlyHighlighted(box, el),
    expanded: expanded === "true",
    collapsed: expanded === "false" && !isField(role),
    readonly: role !== "select" && (el as HTMLInputElement).readOnly === true,
    required: (el as HTMLInputElement).required === true || aria("required") === "true",
    invalid: aria("invalid") === "true" || el.matches(":user-invalid"),
    focused: el === focusedElement(),
    unreadable: role === "canvas" || role === "drawing",
  };
  return (Object.keys(states) as (keyof typeof states)[]).filter((state) => states[state]);
}

/** A dropdown marks the item that the arrow keys are on as it marks its choice. Only the choice shows in the field. */
function isOnlyHighlighted(box: Box, el: Element): boolean {
  if (hasStateClass(el, /(^|[-_])(checked|chosen|current)$/) || el.hasAttribute("aria-current") || el.ariaPressed)
    return false;
  if (el.ariaSelected === "true" && el.closest("[aria-multiselectable=true]")) return false;
  const floats = ({ style }: Box) => /absolute|fixed/.test(style.position);
  const focused = focusedElement();
  const pointsHere =
    focused?.ariaActiveDescendantElement === el &&
    focused.matches("input, [role=combobox], [role=menu], [aria-haspopup]");
  const widget = enclosing(box.parent, (outer) => ariaRole(outer.el) === "combobox");
  const isInList = widget && enclosing(box, (outer) => outer === widget || floats(outer)) !== widget;
  if (!pointsHere && !isInList) return false;
  const shown = widget ? textOf(widget, floats) : tidy(focused?.textContent);
  const typed = [focused, widget?.el.querySelector("input[readonly]")].map((it) =>
    it instanceof HTMLInputElement ? it.value : "",
  );
  return focused?.role === "menu" || ![shown, ...typed].some((text) => text.includes(textOf(box)));
}

const MOST_OPTIONS = 15;

/** What else is known of a control, and the `detail` that says it. */
export function particularsOf(box: Box, control: Control, value: string | null) {
  const { el, role, name = "", placeholder } = control;
  const parts: string[] = [];
  const captions: string[] = [];
  const caption = (kind: string, text: string) => {
    const short = shorten(text, 80);
    captions.push(short);
    parts.push(`${kind}=${JSON.stringify(short)}`);
  };
  const scrolls = role === "scrollbox" || (box.tag === "textarea" && el.scrollHeight > el.clientHeight + 2);
  if (el instanceof HTMLSelectElement) {
    const labels = [...el.options].filter(({ hidden }) => !hidden).map(({ label }) => shorten(tidy(label), 40));
    const more = labels.length > MOST_OPTIONS ? ` | … ${labels.length - MOST_OPTIONS} more` : "";
    captions.push(...labels.slice(0, MOST_OPTIONS));
    parts.push(`options: ${captions.join(" | ")}${more}`);
  } else if (el instanceof HTMLInputElement && role === "input" && !/^(text|search)$/.test(el.type)) {
    parts.push(`type=${el.type}`);
  } else if (role === "slider") {
    const end = (side: string, usual: number) => attribute(el, side) || attribute(el, `aria-value${side}`) || usual;
    parts.push(`from ${Number(end("min", 0))} to ${Number(end("max", 100))}`);
  } else if (scrolls) parts.push(roomIn(el));
  if (isField(role) && !value && placeholder && placeholder !== name) caption("placeholder", placeholder);
  const label = tidy(attribute(el, "aria-label"));
  if (label && !name.includes(label) && !isField(role)) caption("label", label);
  if (role === "canvas" || (box.tag === "canvas" && !ariaRole(el))) parts.push("(drawn content, with no elements)");
  if (role === "input") parts.push(...endOfRange(box, name));
  const takesArrows = isSliderHandle(box, role);
  if (takesArrows) parts.push("(click it, then press arrow keys)");
  if (!isField(role) && !isContainer(role) && clipsText(box)) parts.push(CLIPPED);
  const remarks = [control.namedBy === "class" && "name guessed", control.appearance].filter(Boolean);
  if (remarks.length > 0) parts.push(`(${remarks.join(", ")})`);
  const scrolled = scrolls ? { x: el.scrollLeft, y: el.scrollTop } : null;
  return { detail: parts.join(" "), captions, scrolled, takes_arrows: takesArrows };
}

/** Which it is of two namesakes with a dash or a "to" between them. */
function endOfRange(box: Box, name: string): string[] {
  const { parent } = box;
  if (!parent || parent.size > 4 || !/^([-–—~～→至到]|to)$/i.test(textOf(parent))) return [];
  const ends = boxesIn(parent).filter(({ control }) => control?.role === "input" && (control.name ?? "") === name);
  return ends.length === 2 ? [ends[0] === box ? "(from)" : "(to)"] : [];
}

/** A slider that declares no role has no value to read or to set, but takes the focus. */
function isSliderHandle({ el, size }: Box, role: string): boolean {
  const isUndeclared = /^(hoverable|clickable|draggable)$/.test(role);
  return isUndeclared && size === 0 && attribute(el, "tabindex") === "0" && mentions(el, /^(slider|thumb|knob)$/);
}

function roomIn(el: Element): string {
  const room = {
    above: el.scrollTop,
    below: el.scrollHeight - el.clientHeight - el.scrollTop,
    left: el.scrollLeft,
    right: el.scrollWidth - el.clientWidth - el.scrollLeft,
  };
  const sides = Object.entries(room).filter(([, pixels]) => pixels > 2);
  return `more: ${sides.map(([side, pixels]) => `${Math.round(pixels)} px ${side}`).join(", ")}`;
}

export function mentions(el: Element, words: RegExp): boolean {
  return hintWords(el).some((word) => words.test(word));
}
