// What shows only under the pointer: menus that open by a CSS :hover rule, and the buttons of a row.

import { Trait, traitsOf } from "../bridge";
import { closest, parentOf } from "../dom";
import { center, right } from "../geometry";
import { hasWords, tidy } from "../text";
import { TALLEST_ROW } from "./bounds";
import { declaredRole } from "./roles";
import { type Box, boxesIn, boxesUnder, enclosing, isBox, kindOf } from "./tree";
import type { Sight } from "./walk";

/** Selectors, of the elements whose hovering reveals something and of those that are revealed. */
interface Rules {
  openers: string[];
  revealed: string[];
}

const sheets = new WeakMap<CSSStyleSheet, Rules & { length: number }>();

function rulesOf(sheet: CSSStyleSheet): Rules {
  try {
    const { cssRules } = sheet;
    const known = sheets.get(sheet);
    if (known?.length === cssRules.length) return known;
    const found = { openers: [], revealed: [], length: cssRules.length };
    for (const rule of cssRules) gather(rule, "", found);
    sheets.set(sheet, found);
    return found;
  } catch {
    return { openers: [], revealed: [] }; // A sheet from another origin is closed to scripts.
  }
}

function gather(rule: CSSRule, outer: string, into: Rules): void {
  const selector = rule instanceof CSSStyleRule ? rule.selectorText.replaceAll("&", `:is(${outer})`) : outer;
  const { style, cssRules = [] } = rule as Partial<CSSStyleRule>;
  for (const inner of cssRules) gather(inner, selector, into);
  if (!style || !selector.includes(":hover")) return;
  const { display, visibility, opacity } = style;
  const shows = (display && display !== "none") || visibility === "visible" || Number.parseFloat(opacity) > 0;
  const hides = display === "none" || visibility === "hidden" || opacity === "0";
  if (selector.includes(":not(:hover)") ? !hides : !shows) return;
  into.revealed.push(selector.replace(/:not\(:hover\)|:hover/g, ":is(*)"));
  if (opacity && opacity !== "1" && !display && !visibility) return;
  into.openers.push(...selector.split(",").flatMap((part) => /^([^()]+):hover /.exec(part.trim())?.[1] ?? []));
}

function selectorOf(kind: keyof Rules): string {
  const all = new Set([...document.styleSheets].flatMap((sheet) => rulesOf(sheet)[kind]));
  return all.size > 0 ? `:is(${[...all].join(",")})` : "";
}

/** The elements whose hovering reveals something else, by the style sheets that can be read. */
export function hoverOpeners(): Set<Element> {
  const selector = selectorOf("openers");
  try {
    return new Set(selector ? document.querySelectorAll(selector) : []);
  } catch {
    return new Set();
  }
}

const BUTTONS = "button, a, [role=button], [onclick], input:is([type=button], [type=submit], [type=image])";
const CANDIDATES = `${BUTTONS}, i, svg, img, span`;
const MENUS = "nav, [role=navigation], [role=menubar], [role=menu], [role=listbox], [role=combobox]";
/** More buttons than this are a menu or a panel, and a longer name is no button's. */
const MOST_BUTTONS = 6;
const LONGEST_LABEL = 40;

const hosts = new WeakMap<Element, Element>();
const undrawn = new WeakSet<Box>();

const isDrawn = (el: Element) => el.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/** What the pointer must be over for the element to show, unless it shows already. */
export const hostToHover = (el: Element) => (hosts.has(el) && !isDrawn(el) ? hosts.get(el) : undefined);
/** It is listed, though it is not drawn now. */
export const awaitsHover = (box: Box) => undrawn.has(box);

/** Adds to the tree the buttons that a row shows only under the pointer, and returns them to be named. */
export function findHoverControls(sight: Sight): Box[] {
  const revealed = selectorOf("revealed");
  const isRevealed = (el: Element) => revealed !== "" && el.matches(revealed);
  const taken = new Set<Element>();
  // The innermost row has the first claim.
  return boxesUnder(sight.root, isHost)
    .reverse()
    .flatMap((host) => {
      const buttons: Element[] = [];
      for (const el of host.el.querySelectorAll(CANDIDATES)) {
        const box = sight.boxes.get(el);
        if ((box && (!box.ghost || box.control)) || taken.has(el)) continue;
        taken.add(el);
        if (isDrawn(el) || buttons.some((button) => button.contains(el))) continue;
        if (showsOnHover(el, host, isRevealed) && isButton(el, host.el)) buttons.push(el);
      }
      return buttons.length > MOST_BUTTONS ? [] : buttons.flatMap((el) => adopt(el, host, sight) ?? []);
    });
}

/** A row, or one of several blocks that are alike. */
function isHost(box: Box): boolean {
  if (box.size === 0 || box.ghost || box.blocked || box.rect.height > TALLEST_ROW) return false;
  if (box.list !== undefined) return true;
  if (box.tag !== "div") return false;
  const isAlike = (other: Box) => other !== box && other.size > 0 && kindOf(other) === kindOf(box);
  const isPartOfRow = enclosing(box, ({ list }) => list !== undefined) !== undefined;
  return !isPartOfRow && (box.parent?.children.slice(0, 12).some((other) => isBox(other) && isAlike(other)) ?? false);
}

function showsOnHover(el: Element, host: Box, isRevealed: (el: Element) => boolean): boolean {
  const listens = [host, host.parent, host.parent?.parent].some(
    (box) => box && box.tag !== "body" && box.tag !== "html" && box.traits & Trait.hover,
  );
  for (let at: Element | null = el; at && at !== host.el; at = parentOf(at)) {
    const { display, visibility, opacity } = getComputedStyle(at);
    const startsHidden = visibility !== "visible" && getComputedStyle(parentOf(at) ?? at).visibility === "visible";
    const isLaidAway = display === "none" || startsHidden;
    if (!isLaidAway && Number(opacity) >= 0.05) continue;
    if (at.querySelector("input:not([type=hidden], [type=button], [type=submit], [type=image]), textarea"))
      return false;
    // A row keeps a place for a transparent icon only to show it, whatever sheet or script does that.
    const isFadedIcon = !isLaidAway && host.list !== undefined && !hasWords(at.textContent);
    if (!listens && !isFadedIcon && !isRevealed(at)) return false;
  }
  return true;
}

function isButton(el: Element, host: Element): boolean {
  if (tidy(el.textContent).length > LONGEST_LABEL || el.closest(MENUS)) return false;
  const list = el.closest("ul, ol");
  if (el.localName === "a" && list && host.contains(list)) return false;
  if (el.matches(BUTTONS)) return true;
  if (el.querySelector(BUTTONS) || el.parentElement?.closest(BUTTONS)?.matches("button, a")) return false;
  const startsPointer = [el, parentOf(el) ?? el].map((it) => getComputedStyle(it).cursor === "pointer");
  return (startsPointer[0] && !startsPointer[1]) || Boolean(traitsOf(el) & Trait.click);
}

function adopt(el: Element, host: Box, sight: Sight): Box | undefined {
  const around = sight.boxes.get(closest(parentOf(el), (outer) => sight.boxes.has(outer)) ?? host.el);
  // Another child of a table's row would count as a column.
  const parent = around?.tag === "tr" ? boxesIn(around).at(-1) : around;
  if (!parent) return undefined;
  // It has no place yet, so a speck at the row's end stands for it.
  const rect = { x: right(host.rect) - 3, y: center(host.rect).y, width: 3, height: 3 };
  const mirror = (part: Element, outer: Box): Box => {
    const { control: _control, list: _list, ...shared } = host;
    const box: Box = { ...shared, el: part, tag: part.localName, parent: outer, children: [], rect, size: 0 };
    box.children = [...part.children].map((child) => mirror(child, box));
    return Object.assign(box, { ghost: true, scrolls: false, traits: 0 });
  };
  const box = mirror(el, parent);
  const declared = declaredRole(el);
  box.control = { el, role: declared?.role ?? "clickable", signals: [declared?.signal ?? "reacts to hover"] };
  box.control.appearance = "on hover";
  const text = tidy(el.textContent);
  if (hasWords(text)) Object.assign(box.control, { name: text, namedBy: "text" });
  parent.children.push(box);
  hosts.set(el, host.el);
  undrawn.add(box);
  return box;
}
