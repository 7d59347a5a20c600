// What an input would set off, told without sending it.

import { attribute, childrenOf, closest, elementAt, focusedElement, hintWords, parentOf } from "../dom";
import { area, contentBox, type Point } from "../geometry";
import { handleOf, isControlSurface, keyOf } from "../handles";
import { entryOf, isHidden, signatureOf } from "../mask/fields";
import { isSecret } from "../see/values";
import { shapeOf, shorten, tidy } from "../text";

type Way = "click" | "enter" | "space" | "delete";

/** See `Activation` in `src/foresight.rs`. */
interface Control {
  key: number;
  kind: "button" | "link" | "option" | "drawing" | "field";
  labels: string[];
  surroundings: string;
}

type Finding = { control: Control } | { frame: { key: number; fraction: Point | null } } | "gone" | "nothing";

const BUTTON =
  "button, input:is([type=submit], [type=button], [type=image], [type=reset]), [role=button], [role=menuitem]";
const ACTIVATOR = `${BUTTON}, a[href], [role=link], [role=option]`;
const FIELD = `input, textarea, select, [contenteditable]:not([contenteditable=false]),
  [role=textbox], [role=searchbox], [role=combobox], [role=checkbox], [role=radio], [role=switch], [role=tab]`;
const DIALOG = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true], [popover]";
const TOGGLE = "input:is([type=checkbox], [type=radio])";
const SUM = /amount|total|price|\bsum\b|金额|合计|总价|总额|价格|应付|实付/i;
const LONGEST_TEXT = 1_500;
/** Outside any form or dialog, only a question this short is taken to belong to a button. */
const LONGEST_QUESTION = 160;

const isField = (el: Element) => el.matches(FIELD) && !el.matches(BUTTON);

/** The shown text, with a line for each block. */
function textIn(node: Node, skip: (el: Element) => boolean = () => false): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data.replace(/\s+/g, " ") : "";
  const { display } = getComputedStyle(node);
  if (display === "none" || node.matches("style, script")) return "";
  let text = "";
  for (const child of childrenOf(node)) {
    if (text.length > LONGEST_TEXT) break;
    if (!(child instanceof Element && skip(child))) text += textIn(child, skip);
  }
  return /^(inline|contents)/.test(display) && node.localName !== "br" ? text : `\n${text}\n`;
}

function declaredNames(el: Element): string[] {
  const referenced = (el.ariaLabelledByElements ?? []).map((label) => label.textContent).join(" ");
  const value = el instanceof HTMLInputElement && el.matches(BUTTON) ? el.value : "";
  const named = ["aria-label", "title", "alt", "data-tooltip"].map((name) => attribute(el, name));
  return [referenced, value, ...named];
}

function labelsOf(el: Element): string[] {
  const worded = (texts: string[]) => texts.map(tidy).filter((text) => /\p{L}|🗑/u.test(text));
  const text = textIn(el);
  const own = worded([text, ...(el.matches(BUTTON) ? text.split("\n") : []), ...declaredNames(el)]);
  if (own.length > 0) return own;
  const parts = [el, ...[...el.querySelectorAll("*")].slice(0, 12)];
  const root = el.getRootNode();
  const host = root instanceof ShadowRoot ? declaredNames(root.host) : [];
  const pictured = worded([...parts.flatMap(declaredNames), ...host, el.textContent]);
  if (pictured.length > 0) return pictured;
  const hints = parts.flatMap((part) => [...hintWords(part), attribute(part, "data-icon")]);
  if (hints.some((word) => /^(trash|delete|del|shanchu)$/.test(word))) return ["delete"];
  const beside = tidy(textIn(parentOf(el) ?? el, (other) => other.matches(ACTIVATOR)));
  return beside.length <= 24 ? worded([beside]) : [];
}

function isDialog(el: Element): boolean {
  if (el.matches("body, html")) return false;
  const isNamedSo = hintWords(el).some((word) => /^(modal|dialog|popconfirm|popover|popup)$/.test(word));
  return el.matches(DIALOG) || ((isNamedSo || getComputedStyle(el).position === "fixed") && proseOf(el) !== "");
}

/** What a form or dialog says and asks for, without the other things that it offers. */
function proseOf(box: Element): string {
  const isOffer = (el: Element) =>
    el.matches(`${ACTIVATOR}, select`) || (el instanceof HTMLLabelElement && el.control?.matches(TOGGLE) === true);
  const fields = [...box.querySelectorAll("input:not([type=hidden])")].filter((el) => isField(el) && !isOffer(el));
  const asked = fields.flatMap((el) => ["aria-label", "placeholder", "autocomplete"].map((it) => attribute(el, it)));
  return tidy([attribute(box, "aria-label"), textIn(box, isOffer), ...asked, ...fields.map(amountIn)].join(" "));
}

/** A sum of money that a field holds. A bare figure gets the sign for any currency. */
function amountIn(field: Element): string {
  const entry = isSecret(field) || isHidden(field) ? "" : (entryOf(field) ?? "");
  if (shapeOf(entry).includes("price")) return shorten(entry, 40);
  return /^[\d,.]+$/.test(entry) && SUM.test(signatureOf(field)) ? `¤${shorten(entry, 40)}` : "";
}

function surroundingsOf(el: Element, needsBox: boolean): string {
  const outer = parentOf(el);
  const form = (el as HTMLButtonElement).form ?? closest(outer, (it) => it.localName === "form");
  const boxes = [closest(outer, isDialog), form].filter((box) => box instanceof Element);
  const said = tidy(boxes.map(proseOf).join(" "));
  if (said || needsBox) return shorten(said, 2 * LONGEST_TEXT);
  const near = closest(outer, (it) => proseOf(it) !== "");
  const question = near ? proseOf(near) : "";
  return question.length <= LONGEST_QUESTION ? question : "";
}

function kindOf(el: Element): Control["kind"] {
  if (el.matches("canvas, embed, object")) return "drawing";
  if (el.matches("[role=option]")) return "option";
  const isStyledSo = hintWords(el).some((word) => word === "btn" || word === "button");
  return el.matches(`${BUTTON}, [data-method]`) || isStyledSo ? "button" : "link";
}

function describe(el: Element): Finding {
  const labels = [...new Set(labelsOf(el))].map((label) => shorten(label, 200));
  return { control: { key: keyOf(el), kind: kindOf(el), labels, surroundings: surroundingsOf(el, false) } };
}

/** A box that one control fills is clicked on that control. */
function filling(box: Element): Element | undefined {
  const whole = area(box.getBoundingClientRect());
  return [...box.querySelectorAll(ACTIVATOR)].find((inner) => area(inner.getBoundingClientRect()) > whole * 0.6);
}

function clicked(hit: Element): Finding {
  const native = closest(hit, (el) => el.matches(`${ACTIVATOR}, label, canvas`) || isField(el));
  const drawn = closest(hit, (el) => el === native || isControlSurface(el));
  // A click inside a button is the button's, whatever else listens in there.
  const outer = native?.matches(BUTTON) || drawn === native ? native : drawn;
  const el = outer instanceof HTMLLabelElement ? (outer.control ?? outer) : (outer ?? hit);
  if (isField(el)) return "nothing";
  return describe(el.matches(ACTIVATOR) ? el : (filling(el) ?? el));
}

/** Enter in a field presses its form's first submit button. Without one, the form or a script takes it. */
function submitted(field: Element): Finding {
  const { form } = field as HTMLInputElement;
  const root = field.getRootNode() as ParentNode;
  const buttons = [...root.querySelectorAll<HTMLButtonElement>("button, input:is([type=submit], [type=image])")];
  const button = buttons.find((it) => form && it.form === form && /^(submit|image)$/.test(it.type));
  if (button) return describe(button);
  if (field.matches("[type=search], [role=searchbox]")) return "nothing";
  return {
    control: { key: keyOf(field), kind: "field", labels: ["submit"], surroundings: surroundingsOf(field, true) },
  };
}

function keyed(way: Way, focused: Element): Finding {
  const el = focused.ariaActiveDescendantElement ?? focused;
  if (el.matches("body, html")) return "nothing";
  if (isField(el)) return way === "enter" && el.matches("input, select") ? submitted(el) : "nothing";
  if (way === "delete") return { control: { key: keyOf(el), kind: "button", labels: ["delete"], surroundings: "" } };
  return way === "space" && el.matches("a[href]:not([role])") ? "nothing" : clicked(el);
}

/** `place` is an element's key, a point as fractions of the viewport, or null for whatever has the focus. */
export function foresee(way: Way, place: number | Point | null): Finding {
  const point = typeof place === "object" && place ? { x: place.x * innerWidth, y: place.y * innerHeight } : null;
  const el = typeof place === "number" ? handleOf(place)?.el : point ? elementAt(point) : focusedElement();
  if (!el) return typeof place === "number" ? "gone" : "nothing";
  if (el instanceof HTMLElement && el.matches("iframe, frame") && typeof place !== "number") {
    const box = contentBox(el);
    const fraction = point && { x: (point.x - box.x) / box.width, y: (point.y - box.y) / box.height };
    return { frame: { key: keyOf(el), fraction } };
  }
  return way === "click" ? clicked(el) : keyed(way, el);
}

export function leadsAway(key: number): boolean {
  const link = closest(handleOf(key)?.el ?? null, (el) => el.matches("a[href]"));
  if (!(link instanceof HTMLAnchorElement) || link.hasAttribute("download") || link.target === "_blank") return false;
  const isFragment = link.href.includes("#") && link.href.split("#")[0] === location.href.split("#")[0];
  // An application may keep its views' addresses in the fragment.
  return /^https?:/.test(link.href) && (!isFragment || (/^#!?\/./.test(link.hash) && link.hash !== location.hash));
}
