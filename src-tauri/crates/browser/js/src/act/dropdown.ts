// What a dropdown that the page draws has chosen, and whether its list is open.

import { attribute, closest, elementAt, focusedElement, hintWords, holds } from "../dom";
import { handleOf, keyOf } from "../handles";
import { hasStateClass } from "../see/states";
import { tidy } from "../text";

/** Stands for choices that there is no room to show. */
const COUNT = /^\+\s*\d+|^\d+ (\w+ )?selected|^已选\D{0,3}\d+/i;
const TEXT_INPUT = "input:not([type=hidden], [type=checkbox], [type=radio])";
/** The list that each dropdown was last chosen from, for those that do not name theirs. */
const lists = new WeakMap<Element, Element>();

const under = (el: Element | undefined, selector = "*") => [...(el?.querySelectorAll(selector) ?? [])];
const isShown = (el: Element) => el.checkVisibility({ visibilityProperty: true }) && el.getClientRects().length > 0;
const floats = (el: Element) => /absolute|fixed/.test(getComputedStyle(el).position);

/** The whole widget, which may draw its choices beside the element that takes the click. */
function widgetOf(key: number): Element | undefined {
  const surface = handleOf(key)?.surface;
  if (!surface) return undefined;
  const around = surface.parentElement;
  // An arrow, or a search box that grows with its text, is only a part of the field.
  const isPart = around && surface.getBoundingClientRect().width < 60 && around.clientHeight <= 120;
  let widget = around?.closest("[role=combobox]") ?? (isPart ? around : surface);
  const { width, height } = widget.getBoundingClientRect();
  for (let outer = widget.parentElement; outer && outer !== document.body; outer = outer.parentElement) {
    const rect = outer.getBoundingClientRect();
    if (rect.height > height + 14 || rect.width > width + 60) break;
    widget = outer;
  }
  return widget;
}

/** The popup around a part of the list. Rows of a virtual list float too, so it is the outermost. */
function popupAround(part: Element, widget: Element): Element | undefined {
  let popup: Element | undefined;
  for (let el: Element | null = part; el && !holds(el, widget); el = el.parentElement) if (floats(el)) popup = el;
  return popup;
}

function listOf(widget: Element): Element | undefined {
  const root = widget.getRootNode() as Document | ShadowRoot;
  const named = [widget, ...under(widget, "[aria-controls], [aria-owns]")]
    .map((el) => root.getElementById(attribute(el, "aria-controls") || attribute(el, "aria-owns")))
    .find((el) => el?.querySelector("*") && !holds(widget, el));
  if (named) return popupAround(named, widget) ?? named;
  const known = lists.get(widget);
  if (known?.isConnected) return known;
  const { top, bottom } = widget.getBoundingClientRect();
  const juts = (rect: DOMRect) => rect.bottom > bottom + 16 || rect.top < top - 16;
  return under(widget).find((el) => isShown(el) && floats(el) && juts(el.getBoundingClientRect()));
}

function piecesOf(el: Element, without?: Element): string[] {
  const walker = document.createTreeWalker(el, NodeFilter.SHOW_TEXT);
  const pieces: string[] = [];
  while (walker.nextNode()) {
    const { parentElement, nodeValue } = walker.currentNode;
    if (parentElement && !without?.contains(parentElement) && isShown(parentElement)) pieces.push(tidy(nodeValue));
  }
  return pieces.filter(Boolean);
}

function isCross(el: Element): boolean {
  const words = [...hintWords(el), ...attribute(el, "aria-label").toLowerCase().split(" ")];
  return words.some((word) => /^(close|remove|delete)$/.test(word)) || /^[×✕✖]$/.test(tidy(el.textContent));
}

/** The choices that are drawn each with a cross that takes it back. */
function chipsIn(widget: Element, list: Element | undefined) {
  const chips = new Map<Element, { label: string; cross: Element }>();
  for (const cross of under(widget).filter((el) => isCross(el) && isShown(el) && !list?.contains(el))) {
    if (cross.getBoundingClientRect().width > 40) continue;
    const chip = closest(cross, (el) => el === widget || piecesOf(el, cross).length > 0);
    if (!chip || chips.has(chip) || chip.querySelector(TEXT_INPUT)) continue;
    // A cross that clears the whole field stands in a box of the field's width.
    if (chip.getBoundingClientRect().width > widget.getBoundingClientRect().width - 8) continue;
    chips.set(chip, { label: piecesOf(chip, cross).join(" "), cross });
  }
  return chips;
}

/** "Selected" also marks the option that the arrow keys are on, so it counts only if the field agrees. */
function isMarked(el: Element, shown: string[]): boolean {
  if (el.matches("input:checked, [aria-checked=true]") || hasStateClass(el, /(^|[-_])checked$/)) return true;
  const isSelected = el.ariaSelected === "true" || hasStateClass(el, /(^|[-_])selected$/);
  if (!isSelected) return false;
  const isCursor = hasStateClass(el, /highlighted$/);
  if (el.ariaSelected === "true" && !isCursor && el.closest("[aria-multiselectable=true]")) return true;
  const label = piecesOf(el).join(" ");
  return shown.some((it) => it === label || it.split(/\s*[,，、]\s*/).includes(label) || (!isCursor && COUNT.test(it)));
}

function shownBy(widget: Element, list: Element | undefined): string[] {
  const fixed = under(widget, "input[readonly]").map((input) => (input as HTMLInputElement).value);
  return [...piecesOf(widget, list), ...fixed];
}

function tickedIn(list: Element, shown: string[]): Element[] {
  const marks = under(list).filter((el) => isMarked(el, shown) && (isShown(el) || el.matches("input")));
  const items = marks.flatMap((mark) => closest(mark, (el) => el === list || tidy(el.textContent) !== "") ?? []);
  const drawn = [...new Set(items)].filter((item) => item !== list && item.getBoundingClientRect().width > 0);
  return drawn.filter((item) => !drawn.some((outer) => outer !== item && outer.contains(item)));
}

/** The `<select multiple>` that the widget stands for. */
function nativeBehind(widget: Element): HTMLSelectElement | undefined {
  const near = [widget.previousElementSibling, ...under(widget, "select")];
  return near.find(
    (el): el is HTMLSelectElement => el instanceof HTMLSelectElement && el.multiple && el.offsetWidth < 3,
  );
}

/** The whole choice, where the field itself tells it. That is surer than the marks in its list. */
function heldBy(widget: Element, list: Element | undefined, shown: string[]): string[] | undefined {
  const native = nativeBehind(widget);
  if (native) return [...native.selectedOptions].map(({ label }) => tidy(label));
  const chips = [...chipsIn(widget, list).values()];
  return chips.length > 0 && !shown.some((piece) => COUNT.test(piece)) ? chips.map(({ label }) => label) : undefined;
}

/** See `Standing` in `act/choose/drawn.rs`. */
export function dropdownStanding(key: number) {
  const widget = widgetOf(key);
  if (!widget) return {};
  const list = listOf(widget);
  const saysOpen = widget.matches("[aria-expanded=true]") || widget.querySelector("[aria-expanded=true]") !== null;
  const isOpen = list ? isShown(list) && list.getBoundingClientRect().height > 2 : saysOpen;
  const chips = chipsIn(widget, list);
  const shown = shownBy(widget, list);
  const picks = [...chips.values()].map(({ label, cross }) => ({ label, undo: keyOf(cross) as number | null }));
  const add = (label: string, undo: number | null) => {
    if (picks.every((pick) => pick.label !== label)) picks.push({ label, undo });
  };
  const held = heldBy(widget, list, shown);
  if (list && isOpen && !held) {
    for (const item of tickedIn(list, shown)) add(piecesOf(item)[0] ?? "", keyOf(item));
  }
  for (const label of held ?? []) add(label, null);
  const { x, y, width, height } = (handleOf(key)?.surface ?? widget).getBoundingClientRect();
  const middle = elementAt({ x: x + width / 2, y: y + height / 2 });
  const focused = focusedElement();
  const filter = [...under(widget, TEXT_INPUT), ...under(list, TEXT_INPUT)].find(
    (el) => el instanceof HTMLInputElement && el.value && !el.readOnly && (el === focused || isShown(el)),
  );
  return {
    is_open: isOpen,
    picks,
    has_chips: chips.size > 0,
    is_chip_in_the_way: [...chips.keys()].some((chip) => holds(chip, middle)),
    is_in_dialog: widget.closest("dialog, [role=dialog], [aria-modal=true]") !== null,
    filter: filter ? keyOf(filter) : null,
  };
}

export function focusDropdown(key: number): boolean {
  const target = widgetOf(key)?.querySelector(TEXT_INPUT) ?? handleOf(key)?.el;
  if (target instanceof HTMLElement) target.focus();
  return target === focusedElement();
}

/** Those of the controls that are in the dropdown's list. */
export function inList(key: number, controls: number[]): number[] {
  const widget = widgetOf(key);
  const list = widget && listOf(widget);
  return list ? controls.filter((control) => holds(list, handleOf(control)?.el ?? null)) : [];
}

/** Learns the list from one of its options. Says whether that is chosen, and what it is called among the picks. */
export function meetOption(key: number, optionKey: number): [boolean, string] {
  const [widget, option] = [widgetOf(key), handleOf(optionKey)?.surface];
  if (!widget || !option) return [false, ""];
  const beside = closest(option, (el) => el.parentElement === null || holds(el.parentElement, widget));
  const list = popupAround(option, widget);
  lists.set(widget, list && list !== option ? list : (option.closest("[role=listbox]") ?? beside ?? option));
  const all = listOf(widget) ?? option;
  const shown = shownBy(widget, all);
  const held = heldBy(widget, all, shown);
  const pieces = piecesOf(option);
  if (held) return [held.some((label) => label === pieces.join(" ") || pieces.includes(label)), pieces[0] ?? ""];
  const item = tickedIn(all, shown).find((it) => holds(it, option) || holds(option, it));
  return [item !== undefined, piecesOf(item ?? option)[0] ?? ""];
}

/** Makes these the whole choice of a `<select>`, with one `change`. False if it cannot hold that many. */
export function chooseOnly(key: number, indexes: number[]): boolean {
  const el = handleOf(key)?.el;
  if (!(el instanceof HTMLSelectElement) || (!el.multiple && indexes.length !== 1)) return false;
  if ([...el.options].every(({ index, selected }) => selected === indexes.includes(index))) return true;
  el.focus();
  if (el.multiple) for (const option of el.options) option.selected = indexes.includes(option.index);
  else el.selectedIndex = indexes[0] ?? -1;
  el.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  el.dispatchEvent(new Event("change", { bubbles: true }));
  return true;
}
