// Decides which boxes can be acted on, so that each thing a person sees as one control is listed once.

import { Trait } from "../bridge";
import { attribute, hintWords } from "../dom";
import { area, viewport } from "../geometry";
import { absorbChoices, concealedControl, hasSeenLabel, isFieldBox, isSeen, widen } from "./composites";
import { drawnEditors } from "./editors";
import { hoverOpeners } from "./hover";
import { ariaRole, declaredRole, isContainer, isField, isToggle } from "./roles";
import type { Signal } from "./signals";
import { switchPosition } from "./switches";
import { type Box, boxesIn, boxesUnder, type Control, enclosing, isBox, kindOf, wordsIn } from "./tree";
import type { Sight } from "./walk";

/** More text than this is a region of the page, not a thing to click. */
const LONGEST_CLICKABLE = 300;
/** Every attribute that `hint` takes for evidence. */
const HINTED = "[draggable], [onclick], [tabindex], [aria-haspopup]";
const LIST_ITEMS = new Set(["li", "tr", "td", "dd"]);

export const isControl = (box: Box) => box.control !== undefined && !isContainer(box.control.role);
const hasOwnText = (box: Box) => wordsIn(box, (inner) => isControl(inner) || labelled(inner)).length > 0;
const labelled = (box: Box) => (box.el instanceof HTMLLabelElement ? box.el.control : null);

export function findControls(sight: Sight): void {
  const openers = hoverOpeners();
  const editors = drawnEditors();

  /** Returns the outermost controls at or under `box`. */
  function search(box: Box, owner: Box | undefined): Box[] {
    if (editors.has(box.el)) return [offer(box, { el: box.el, role: "textarea", signals: ["drawn by the page"] })];
    const declared = declare(box, sight);
    if (declared?.role === "textarea") return [offer(box, declared)];
    const inner = boxesIn(box).flatMap((child) => search(child, declared ? box : owner));
    if (declared) return claim(box, declared, inner);
    // A list whose items all float has no height of its own.
    const hasPlace = area(box.rect) >= 16 || (box.traits & Trait.click && itemsOf(box));
    if (box.ghost || !hasPlace || !box.parent || box.tag === "body") return inner;
    const container = containerOf(box, sight);
    if (container) box.control = container;
    if (labelled(box) || (container && container.role !== "scrollbox")) return inner;
    const hinted = isGrip(box) ? undefined : hint(box, openers);
    // Inside a button only a part with a listener of its own counts, such as a tab's closing cross.
    const isOwnPart = box.traits & Trait.click && box.size === 0 && owner?.size;
    if (!hinted || (owner && !isOwnPart)) return inner;
    const concealed = hinted.role === "clickable" ? concealedControl(box, inner, sight) : undefined;
    const isListedByLabel = concealed && isToggle(concealed.role) && hasSeenLabel(concealed.el, sight);
    if (concealed && !isListedByLabel) return [offer(box, concealed)];
    if (isListedByLabel && box.size === 0) return [];
    return guess(box, hinted, inner);
  }

  search(sight.root, undefined);
  for (const box of boxesUnder(sight.root, ({ control }) => control?.el instanceof HTMLInputElement)) widen(box);
  for (const box of boxesUnder(sight.root, ({ control }) => control)) recogniseSwitch(box);
}

function recogniseSwitch(box: Box): void {
  const { control } = box;
  const isOn = control?.role === "clickable" || control?.role === "button" ? switchPosition(box) : undefined;
  if (!control || isOn === undefined) return;
  Object.assign(control, { role: "switch", isOn });
  for (const part of boxesUnder(box, isControl)) delete part.control;
}

function offer(box: Box, control: Control): Box {
  box.control = control;
  return box;
}

function declare(box: Box, sight: Sight): Control | undefined {
  const input = labelled(box);
  if (input) {
    const declared = declaredRole(input);
    const standsIn =
      declared && (isToggle(declared.role) || declared.role === "file") && !isSeen(sight.boxes.get(input));
    if (!standsIn || box.ghost || area(box.rect) === 0) return undefined;
    return { el: input, role: declared.role, signals: [declared.signal, "styled label"] };
  }
  if (box.tag === "canvas" && isSeen(box) && Math.min(box.rect.width, box.rect.height) >= 40) {
    return { el: box.el, role: "canvas", signals: [{ tag: "canvas" }] };
  }
  const declared = declaredRole(box.el);
  if (!declared || !(isSeen(box) || isStyledOver(box, declared.role, sight))) return undefined;
  return { el: box.el, role: declared.role, signals: [declared.signal] };
}

/** A transparent native control laid over its own drawing. If it has a visible label, that stands in. */
function isStyledOver(box: Box, role: string, sight: Sight): boolean {
  if (!(box.el instanceof HTMLInputElement || box.el instanceof HTMLSelectElement)) return false;
  if (box.style.visibility !== "visible" || box.parent?.ghost) return false;
  if (ariaRole(box.el) === "combobox") return true;
  if (role === "input" || role === "button" || box.style.opacity !== "0") return false;
  const hasStandIn = (isToggle(role) || role === "file") && hasSeenLabel(box.el, sight);
  return !hasStandIn && (area(box.rect) >= 16 || isToggle(role));
}

/** A declared control around nothing but another is one control: the more telling of the two is kept. */
function claim(box: Box, control: Control, parts: Box[]): Box[] {
  if (control.role === "select") absorbChoices(box);
  // Some dropdowns show their value in a text box that takes no text.
  const showsValue = ({ el }: Box) => el.ariaReadOnly === "true" && !el.matches("input, textarea");
  if (control.role === "select") for (const part of parts.filter(showsValue)) delete part.control;
  const fields = parts.filter(isFieldBox);
  const inner = control.role === "select" && fields.length === 1 ? fields : parts.filter((part) => part.control);
  const [only] = inner;
  if (only?.control && inner.length === 1 && (!hasOwnText(box) || control.role === "select")) {
    if (isField(only.control.role) || isToggle(only.control.role)) {
      if (!isField(control.role) && !isToggle(control.role)) return inner;
      control.el = only.control.el;
      if (only.control.role !== "select") control.role = only.control.role;
    }
    if (only.size > 0 || box.size === 0 || control.el === only.control.el) delete only.control;
  }
  return [offer(box, control)];
}

function containerOf(box: Box, sight: Sight): Control | undefined {
  const { el } = box;
  if (box.tag === "dialog" || /^(alert)?dialog$/.test(ariaRole(el)))
    return { el, role: "dialog", signals: [{ role: "dialog" }] };
  if (el === sight.veil && boxesUnder(sight.root, (other) => other.blocked && other.size > 0).length > 0) {
    return { el, role: "overlay", signals: ["covers the page"] };
  }
  return box.scrolls ? { el, role: "scrollbox", signals: ["scrolls"] } : undefined;
}

/** A column's resizing edge or a drawn scroll bar: every grid has dozens, and no task needs one. */
function isGrip({ el, size, cursor, rect }: Box): boolean {
  if (size > 0 || Math.min(rect.width, rect.height) > 16) return false;
  return cursor.endsWith("-resize") || hintWords(el).some((word) => /^(scrollbar|resizer?)$/.test(word));
}

/** Evidence short of a declaration. */
function hint(box: Box, openers: Set<Element>): Control | undefined {
  const { el, cursor, traits } = box;
  const startsCursor = cursor !== box.parent?.cursor;
  if (!startsCursor && !traits && !openers.has(el) && !el.matches(HINTED)) return undefined;
  // A toast listens so as to stay or to close, and is a message all the same.
  if (/^(alert|status)$/.test(ariaRole(el)) && cursor !== "pointer") return undefined;
  // Tables listen for the pointer only to highlight what it is over.
  const isTablePart = box.tag === "td" || box.tag === "tr";
  const isTabStop = attribute(el, "tabindex") === "0" && box.size < 80 && !box.scrolls && !ariaRole(el);
  const evidence: [role: string, signal: Signal, found: unknown][] = [
    ["clickable", "pointer cursor", startsCursor && cursor === "pointer"],
    ["draggable", "draggable", attribute(el, "draggable") === "true" || (startsCursor && /move|grab/.test(cursor))],
    ["clickable", "click listener", traits & Trait.click || el.hasAttribute("onclick")],
    ["cell", { role: "gridcell" }, /^(gridcell|columnheader)$/.test(ariaRole(el)) && el.hasAttribute("tabindex")],
    ["clickable", { attribute: "aria-haspopup" }, /true|menu|listbox|dialog/.test(attribute(el, "aria-haspopup"))],
    ["dropzone", "drop listener", traits & Trait.drop],
    ["hoverable", "reacts to hover", (traits & Trait.hover && !isTablePart) || openers.has(el)],
    ["clickable", { attribute: "tabindex" }, isTabStop],
    ["clickable", "not-allowed cursor", startsCursor && cursor === "not-allowed"],
  ];
  const found = evidence.filter(([, , found]) => found);
  const takesDrops = Boolean(traits & Trait.drop);
  return found[0] && { el, role: found[0][0], signals: found.map(([, signal]) => signal), takesDrops };
}

function guess(box: Box, control: Control, inner: Box[]): Box[] {
  if (control.takesDrops && inner.length > 0) {
    const [only] = inner;
    // An editor's frame takes drops for it.
    const isFrame = only?.control?.role === "textarea" && inner.length === 1 && area(only.rect) > area(box.rect) * 0.8;
    if (isFrame && only.control) only.control.takesDrops = true;
    else if (!box.control) offer(box, { ...control, role: "dropzone" });
    return inner;
  }
  const isItself = control.role === "cell" || attribute(box.el, "draggable") === "true" || control.role === "dropzone";
  const items = isItself || control.role === "hoverable" ? undefined : itemsOf(box);
  if (items) {
    const delegate = (item: Box): Box[] => {
      const own = isControl(item) ? [item] : boxesUnder(item, isControl);
      if (item.control || (own.length > 0 && (!hasOwnText(item) || own.some(isFieldBox)))) return own;
      return [offer(item, { ...control, el: item.el, signals: [...control.signals, "handled by its list"] })];
    };
    return [...new Set([...inner, ...items.flatMap(delegate)])].filter((found) => !enclosing(found.parent, isControl));
  }
  const showsIt = control.signals.includes("pointer cursor") || control.role === "draggable";
  if (box.control || (!showsIt && (box.size > LONGEST_CLICKABLE || area(box.rect) > area(viewport()) / 2)))
    return inner;
  if (inner.length === 0) return [offer(box, control)];
  const isClickableCard = showsIt || (control.role === "clickable" && isOneOfMany(box));
  return isClickableCard && hasOwnText(box) && !inner.some(isFieldBox) ? [offer(box, control)] : inner;
}

function isOneOfMany(box: Box): boolean {
  const kind = kindOf(box);
  const isPeer = (other: Box) => other !== box && other.cursor === box.cursor && other.traits === box.traits;
  return box.parent?.children.some((other) => isBox(other) && isPeer(other) && kindOf(other) === kind) ?? false;
}

/** The items of a list that handles their clicks for them, or undefined if the box is one thing. */
function itemsOf(box: Box): Box[] | undefined {
  if (box.tag === "tr" || !box.children.every(isBox)) return undefined;
  const children = boxesIn(box).filter((child) => child.size > 0);
  const [first] = children;
  if (!first) return undefined;
  const isList = children.every((child) => LIST_ITEMS.has(child.tag));
  if (children.length === 1) return itemsOf(first) ?? (isList ? children : undefined);
  const kind = kindOf(children[children.length >> 1] ?? first);
  const alike = children.filter((child) => kindOf(child) === kind).length;
  const least = isOneOfMany(box) ? 5 : kind === "span." ? 3 : 2;
  if (!isList && (alike < least || alike < children.length * 0.6)) return undefined;
  return children.flatMap((child) => itemsOf(child) ?? [child]);
}
