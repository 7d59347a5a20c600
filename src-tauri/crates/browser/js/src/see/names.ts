// Gives each control the name that a person would call it by.

import { attribute, wordsOf } from "../dom";
import { bottom, onOneLine, right } from "../geometry";
import { hasWords, shorten, tidy } from "../text";
import { isControl } from "./controls";
import { catcherLabel } from "./editors";
import { guessName } from "./guesses";
import { ariaRole, isContainer, isField, isToggle } from "./roles";
import type { NameSource } from "./signals";
import {
  type Box,
  boxesUnder,
  type Cell,
  type Control,
  cellsOf,
  isBox,
  sentenceOf,
  textOf,
  type Words,
  wordsIn,
} from "./tree";
import { takeDrawnPlaceholder } from "./values";
import type { Sight } from "./walk";

export const LONGEST_NAME = 200;
const VAGUE_PLACEHOLDER =
  /^(请?(输入|选择|填写)(内容)?|(please )?(select|choose|enter|input|type)( here| one| an option)?|[ymd/.\- ]+|e\.g\..*|例.*|\S+@\S+)[.…]*$/i;
const TOOLTIPS = [
  "title",
  "data-tooltip",
  "data-tooltip-content",
  "data-original-title",
  "data-bs-original-title",
  "data-tippy-content",
];
const CHOICES = "option, [role=option], [role=menuitem], li, a, button";

const tooltipOf = (el: Element) => tidy(TOOLTIPS.map((name) => attribute(el, name)).find(Boolean));

export function nameControl(box: Box, control: Control, sight: Sight): void {
  const { el, role } = control;
  const declared = () => byReference(el, sight) || tidy(attribute(el, "aria-label")) || hostLabel(el);
  const sources: [source: NameSource, name: () => string][] = [["aria", declared]];
  const title = () => tooltipOf(el) || tooltipOf(box.el);
  if (isField(role) || isToggle(role)) {
    const placeholder = isField(role) ? [placeholderOf(el), takeDrawnPlaceholder(box)].find(Boolean) : undefined;
    control.placeholder = placeholder ?? "";
    sources.push(
      ["aria", () => (box.el === el ? "" : byReference(box.el, sight) || tidy(attribute(box.el, "aria-label")))],
      ["label", () => byLabel(el, box, sight)],
      ["text", () => (isToggle(role) || role === "file" ? textOf(box, isControl) : "")],
      ["placeholder", () => (placeholder && !VAGUE_PLACEHOLDER.test(placeholder) ? placeholder : "")],
      ["title", title],
      ["neighbour", () => byNeighbour(box, isToggle(role))],
      ["placeholder", () => placeholder ?? ""],
      ["text", () => (role === "select" ? captionOf(box) : "")],
      ["label", () => (isField(role) ? byPanel(box, sight) : "")],
      ["name attribute", () => wordsOf(attribute(el, "name")).join(" ")],
    );
  } else if (!isContainer(role)) {
    const text = shownText(box, el);
    // What is written on a control is what people and checks call it, unless it is only a symbol.
    sources.unshift(["text", () => (hasWords(text) && (text.length > 1 || !declared()) ? text : "")]);
    sources.push(["title", title], ["picture", () => byPicture(box)], ["text", () => text]);
    const isMute = () => role === "canvas" || el.querySelectorAll(CHOICES).length > 1;
    sources.push(["hidden text", () => shorten(isMute() ? "" : tidy(el.textContent), 40)]);
  }
  // The classes inside an editor change with its text.
  if (role === "textarea") sources.push(["aria", () => catcherLabel(el)]);
  else if (!isContainer(role) && !(role === "select" && box.size > 0)) sources.push(["class", () => guessName(box)]);

  for (const [source, find] of sources) {
    control.name = shorten(find(), LONGEST_NAME);
    // A tooltip often spells out a value that may not fit.
    if (source === "title" && isField(role) && control.name === heldBy(box, el)) control.name = "";
    if (!control.name) continue;
    control.namedBy = source;
    // Search boxes rotate their placeholders, and a switch's classes follow its state.
    if (source === "class" && isToggle(role)) control.anchor = attribute(el, "id") || role;
    if (source === "placeholder") control.anchor = attribute(el, "name") || attribute(el, "id") || "placeholder";
    return;
  }
}

export function placeholderOf(el: Element): string {
  return tidy(attribute(el, "placeholder") || attribute(el, "aria-placeholder") || attribute(el, "data-placeholder"));
}

function heldBy(box: Box, el: Element): string {
  if (el instanceof HTMLSelectElement) return tidy(el.selectedOptions[0]?.label);
  return el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement ? tidy(el.value) : textOf(box, isControl);
}

/** A caption stays the name after a choice has taken its place. */
const captions = new WeakMap<Element, string>();

/** What a dropdown shows, if that is none of its choices. */
function captionOf(box: Box): string {
  const known = captions.get(box.el);
  const text = textOf(box, (inner) => isControl(inner) || hangsFrom(box, inner));
  if (known || !hasWords(text) || /\d/.test(text)) return known ?? "";
  const choices = [...box.el.querySelectorAll("[role=listbox], [role=menu]")]
    .flatMap((list) => [...list.querySelectorAll(CHOICES)].map((choice) => tidy(choice.textContent)))
    .filter(Boolean);
  if (choices.length === 0 || choices.some((choice) => choice.startsWith(text) || text.includes(choice))) return "";
  captions.set(box.el, text);
  return text;
}

/** A list of suggestions or a menu, which is inside `box` only in the markup. */
function hangsFrom(box: Box, inner: Box): boolean {
  const isBelow = inner.style.position === "absolute" && inner.rect.y >= bottom(box.rect) - 2 && box.rect.height > 4;
  return (isBelow && inner.rect.height > 2 * box.rect.height) || /^(listbox|menu)$/.test(ariaRole(inner.el));
}

function shownText(box: Box, el: Element): string {
  if (el instanceof HTMLInputElement) return tidy(el.value || el.alt || (el.type === "submit" ? "Submit" : ""));
  const own = cellsOf(wordsIn(box, (inner) => isControl(inner) || hangsFrom(box, inner)));
  return own.map(({ text }) => text).join(own.length > 2 ? " | " : " ");
}

function hostLabel(el: Element): string {
  const root = el.getRootNode();
  return root instanceof ShadowRoot && root.querySelectorAll("button, input, a, textarea").length === 1
    ? tidy(attribute(root.host, "aria-label"))
    : "";
}

function byReference(el: Element, sight: Sight): string {
  const labels = (el.ariaLabelledByElements ?? []).filter((label) => !el.contains(label));
  return labelsText(labels, sight, (label) => label.localName === "label" && !label.contains(el));
}

function byLabel(el: Element, box: Box, sight: Sight): string {
  return labelsText([...((el as HTMLInputElement).labels ?? [])], sight, (label) => label !== box.el);
}

/** The name of a section that holds no other field. */
function byPanel(box: Box, sight: Sight): string {
  const panel = box.el.parentElement?.closest("section, fieldset, [role=group], [role=region]");
  if (!panel) return "";
  const fields = panel.querySelectorAll("input, select, textarea, [contenteditable=true]");
  if ([...fields].some((field) => !box.el.contains(field) && field.checkVisibility())) return "";
  const headings = panel.ariaLabelledByElements ?? [...panel.querySelectorAll(":scope > legend")];
  return labelsText([...headings], sight, () => false) || tidy(attribute(panel, "aria-label"));
}

function labelsText(labels: Element[], sight: Sight, spends: (label: Element) => boolean): string {
  const texts = labels.map((label) => labelText(label, sight, spends(label)));
  return texts.join(" ").trim();
}

function labelText(label: Element, sight: Sight, spend: boolean): string {
  const box = sight.boxes.get(label);
  const words = box ? wordsIn(box, (inner) => isField(inner.control?.role ?? "") || hangsFrom(box, inner)) : [];
  if (words.length === 0)
    return label.querySelector("select, textarea, [role=listbox]") ? "" : bare(shorten(tidy(label.textContent), 60));
  if (spend) for (const word of words) word.spent = true;
  return bare(sentenceOf(cellsOf(words)));
}

/** A label without the colon and the star that go with it. */
function bare(label: string): string {
  return label.replace(/^[\s*＊]+|[\s:：*＊]+$/g, "");
}

/** The words just before a field, or just after a checkbox, with no other control in between. */
function byNeighbour(box: Box, follows: boolean): string {
  for (const direction of follows ? [1, -1] : [-1]) {
    for (let at = box, level = 0; at.parent && level < 6; at = at.parent, level++) {
      const words = adjacentWords(at, direction);
      if (words === "blocked") break;
      const cells = cellsOf(words).filter(({ text }) => hasWords(text));
      const cell = direction < 0 ? cells.at(-1) : cells[0];
      if (!cell) continue;
      const isAbove = box.rect.y - bottom(cell.rect) < 40 && cell.rect.x < right(box.rect) && direction < 0;
      if (cell.text.length <= 60 && (onOneLine(cell.rect, box.rect) || isAbove)) {
        return bare((follows ? undefined : captionOver(cell, at))?.text ?? cell.text);
      }
      break;
    }
  }
  return "";
}

/** A remark such as "No date is set." may stand between a field and its caption, which is bold or a label. */
function captionOver(remark: Cell, from: Box): Cell | undefined {
  if (!/( \S+){2}\.$|。$/.test(remark.text)) return undefined;
  for (let at = from, level = 0; at.parent && level < 3; at = at.parent, level++) {
    const words = adjacentWords(at, -1);
    if (words === "blocked") return undefined;
    const cell = cellsOf(words).findLast(({ rect }) => bottom(rect) <= remark.rect.y + 2);
    const holder = cell?.words[0]?.parent;
    if (!cell || !holder) continue;
    const isCaption = holder.tag === "label" || (Number(holder.style.fontWeight) >= 500 && !/^h\d$/.test(holder.tag));
    return isCaption && cell.text.length <= 30 && remark.rect.y - bottom(cell.rect) < 30 ? cell : undefined;
  }
  return undefined;
}

function adjacentWords(box: Box, direction: number): Words[] | "blocked" {
  const siblings = box.parent?.children ?? [];
  const words: Words[] = [];
  for (let at = siblings.indexOf(box) + direction, seen = 0; seen < 4; at += direction, seen++) {
    const item = siblings[at];
    if (!item) break;
    if (isBox(item) && /^(listbox|menu|tooltip)$/.test(ariaRole(item.el))) continue;
    if (isBox(item) && [item, ...boxesUnder(item, isControl)].some(isControl)) {
      if (item.size === 0 && !isField(item.control?.role ?? "input")) continue;
      return words.length > 0 ? words : "blocked";
    }
    const next = isBox(item) ? wordsIn(item) : [item];
    if (direction < 0) words.unshift(...next);
    else words.push(...next);
  }
  return words.some(({ spent }) => spent) ? "blocked" : words;
}

export function byPicture(box: Box): string {
  for (const { el } of [box, ...boxesUnder(box, () => true).slice(0, 12)]) {
    const svgTitle = el.localName === "svg" ? el.querySelector("title")?.textContent : "";
    const name = tidy(attribute(el, "alt") || attribute(el, "aria-label") || tooltipOf(el) || svgTitle);
    if (name) return name;
  }
  return "";
}
