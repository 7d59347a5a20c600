// Fields that a page draws itself: a box that a person sees, and an input in or beside it that holds the value.

import { area, overlaps } from "../geometry";
import { standingSearch } from "../queries";
import { ariaRole, declaredRole, dropdowns, isField, isToggle } from "./roles";
import type { Signal } from "./signals";
import { type Box, boxesIn, boxesUnder, type Control, isDrawnAsBox } from "./tree";
import type { Sight } from "./walk";

const TALLEST_FIELD = 80;
const LONGEST_TOGGLE_LABEL = 60;

export const isFieldBox = ({ control }: Box) => control !== undefined && isField(control.role);
const holdsValue = (box: Box) => isFieldBox(box) || isToggle(box.control?.role ?? "");
const isChoice = ({ control, size }: Box) => size > 0 && /^(option|clickable)$/.test(control?.role ?? "");

export function isSeen(box: Box | undefined): boolean {
  if (!box || box.ghost) return false;
  return Math.min(box.rect.width, box.rect.height) > 2 || box.size > 0 || boxesIn(box).some(isSeen);
}

export function hasSeenLabel(el: Element, sight: Sight): boolean {
  return [...((el as HTMLInputElement).labels ?? [])].some((label) => isSeen(sight.boxes.get(label)));
}

const isToggleInput = (el: Element | null | undefined): el is HTMLInputElement =>
  el instanceof HTMLInputElement && isToggle(el.type);

const inputsIn = standingSearch("input:not([type=hidden]), textarea", ["type"]);

/** The one input in a box, or the toggle just before it, or the one in a wrapper of the box's own size. */
function inputOf({ el, parent, rect }: Box, sight: Sight): Element | undefined {
  let inputs = inputsIn(el);
  if (inputs.length === 0) {
    const before = el.previousElementSibling;
    if (isToggleInput(before) && !sight.boxes.get(before)?.control) return before;
    const isPanelSized = rect.height > TALLEST_FIELD && rect.height <= innerHeight;
    if (parent && isPanelSized && Math.abs(parent.rect.height - rect.height) <= 60) {
      inputs = inputsIn(parent.el);
    }
  }
  return inputs.length === 1 ? inputs[0] : undefined;
}

/** The unseen input that a clickable box is the drawing of, if there is one. `parts` are the controls in the box. */
export function concealedControl(box: Box, parts: Box[], sight: Sight): Control | undefined {
  if (parts.some(holdsValue)) return undefined;
  const el = inputOf(box, sight);
  const declared = el && declaredRole(el);
  if (!el || !declared) return undefined;
  const own = sight.boxes.get(el);
  if (isSeen(own)) return undefined;
  const signals: Signal[] = [declared.signal, "drawn by the page"];
  const isFieldSized = box.rect.height <= TALLEST_FIELD;
  const holdsOnlyChoices = parts.every((part) => part.size === 0 || isChoice(part));
  if (isFieldSized && holdsOnlyChoices && ariaRole(el) === "combobox" && el.checkVisibility()) {
    dropdowns.add(el);
    absorbChoices(box);
    return { el, role: "select", signals };
  }
  if (parts.length > 0) return undefined;
  if (isToggleInput(el)) return box.size <= LONGEST_TOGGLE_LABEL ? { el, role: declared.role, signals } : undefined;
  // A code editor keeps its text in the box, and a textarea only to catch the keys.
  if (el.localName === "textarea") {
    const showsCaret = boxesUnder(box, (inner) => inner !== own && inner.cursor === "text").length > 0;
    return showsCaret && el.checkVisibility() ? { el: box.el, role: "textarea", signals } : undefined;
  }
  const fillsBox = own !== undefined && area(own.rect) > area(box.rect) / 3;
  return declared.role === "input" && isFieldSized && fillsBox ? { el, role: "input", signals } : undefined;
}

/** A dropdown's chosen items and the `<select>` behind it are its value, not controls of their own. */
export function absorbChoices(dropdown: Box): void {
  for (const part of boxesUnder(dropdown, ({ control }) => control)) {
    if (part.tag === "select" || (isChoice(part) && overlaps(part.rect, dropdown.rect, 8))) delete part.control;
  }
}

/** A custom dropdown draws a box and its value around a tiny or transparent input. That box is the control. */
export function widen(box: Box): void {
  const { control } = box;
  if (!control || control.el !== box.el) return;
  const isTiny = box.ghost && area(box.rect) < 16;
  const isBareCombobox = ariaRole(box.el) === "combobox" && (box.ghost || !isDrawnAsBox(box));
  if (!isTiny && !isBareCombobox) return;
  for (let outer = box.parent; outer && outer.rect.height <= TALLEST_FIELD && !outer.control; outer = outer.parent) {
    if (boxesUnder(outer, holdsValue).length > 1) return;
    const drawsToggle = isTiny && isToggle(control.role) && area(outer.rect) >= 16;
    if (!isDrawnAsBox(outer) && !drawsToggle) continue;
    delete box.control;
    outer.control = control;
    if (isBareCombobox) absorbChoices(outer);
    // A switch's track and caption each take the click for it.
    if (drawsToggle)
      for (const part of boxesUnder(outer, (it) => it.control?.role === "clickable")) delete part.control;
    return;
  }
}
