// Where an action's first input landed: the control, the record that it stands in, and its form.

import { attribute, closest, hintWords, holds } from "../dom";
import { documentName, keyOf } from "../handles";
import { losesSecret } from "../mask/secrets";
import { isControl } from "../see/controls";
import { isHeading } from "../see/purport";
import { ariaRole, isField, isToggle } from "../see/roles";
import { type Box, boxesIn, boxesUnder, cellsOf, enclosing, sentenceOf, textsOf, wordsIn } from "../see/tree";
import type { Sight } from "../see/walk";
import { shorten, tidy } from "../text";
import { tellRust } from "./notes";

/** A `change` with no `input` before it comes from a field that is left on the way to the control. */
const INPUTS = ["pointerdown", "keydown", "input", "drop"];
const MOST_CELLS = 16;
const MOST_FIELDS = 200;

let awaited: { deed: number; sight: Sight } | undefined;
/** The last action, if it was in a floating list: what it picked may be sent only when that closes. */
let pick: { deed: number; list: Element } | undefined;

/** `sight` is the page as the action finds it. */
export function awaitInput(deed: number, sight: Sight): void {
  awaited = { deed, sight };
  for (const type of INPUTS) addEventListener(type, noteInput, { capture: true, passive: true });
}

const roleOf = (box: Box | undefined) => box?.control?.role ?? "";
const isEntry = (box: Box) => isField(roleOf(box)) || isToggle(roleOf(box));
const isDialog = (box: Box) => roleOf(box) === "dialog" || roleOf(box) === "overlay";

export function noteInput(event: Event): void {
  const [target] = event.composedPath();
  if (!awaited || !(target instanceof Element)) return;
  const { deed, sight } = awaited;
  awaited = undefined;
  const drawn = closest(target, (el) => sight.boxes.has(el));
  const hit = (drawn && sight.boxes.get(drawn)) ?? sight.root;
  const control = enclosing(hit, isControl);
  const box = control ?? hit;
  const dialog = enclosing(box, isDialog);
  const form = dialog ?? formOf(box, sight);
  const isCommand = control !== undefined && commands(control);
  tellRust({
    about: "place",
    deed,
    document: documentName,
    control: control?.control?.name ?? "",
    is_command: isCommand,
    is_link: /link|clickable/.test(roleOf(control)),
    row: rowOf(box),
    dialog: dialog ? shorten(textsIn(dialog, isControl).join(" "), 400) : "",
    heading: shorten(headingOver(box, form ?? sight.root, sight), 200),
    form: `${location.host}${location.pathname}${location.hash} ${form ? nameOf(form) : ""}`.trim(),
    frame_url: location.href,
    field_keys: boxesUnder(form ?? sight.root, isEntry)
      .slice(0, MOST_FIELDS)
      .map((field) => keyOf(field.control?.el ?? field.el)),
    closes: closedPick(event, box, isCommand),
  });
  const list = control && !isCommand && !isField(roleOf(control)) ? floatingAround(control, dialog) : undefined;
  pick = list && { deed, list };
}

function commands({ el, control }: Box): boolean {
  if (control?.role === "button") return !el.hasAttribute("aria-haspopup") && !el.hasAttribute("aria-expanded");
  return el.hasAttribute("data-method") || hintWords(el).some((word) => word === "btn" || word === "button");
}

function floatingAround(box: Box, dialog: Box | undefined): Element | undefined {
  const floats = (outer: Box) => outer.floating && /absolute|fixed/.test(outer.style.position);
  const layer = enclosing(box.parent, (outer) => outer === dialog || floats(outer));
  return layer === dialog ? undefined : layer?.el;
}

/** The action whose pick this input does no more than put away. */
function closedPick(event: Event, box: Box, isCommand: boolean): number | null {
  if (!pick?.list.checkVisibility({ visibilityProperty: true })) return null;
  if (event instanceof KeyboardEvent) return event.key === "Escape" || event.key === "Tab" ? pick.deed : null;
  const doesMore = isCommand || isToggle(roleOf(box)) || roleOf(box) === "link";
  return holds(pick.list, box.el) || (doesMore && !holds(box.el, pick.list)) ? null : pick.deed;
}

function formOf(box: Box, sight: Sight): Box | undefined {
  const { form } = (box.control?.el ?? box.el) as HTMLInputElement;
  const owner = form instanceof HTMLFormElement ? sight.boxes.get(form) : undefined;
  return owner ?? enclosing(box, (outer) => outer.tag === "form" || ariaRole(outer.el) === "form");
}

/** The same for a form that is drawn or loaded anew. */
function nameOf(form: Box): string {
  if (isDialog(form)) return "dialog";
  const { el, tag } = form;
  const action = attribute(el, "action").split("?")[0];
  const alike = [...document.querySelectorAll(tag)].filter((it) => attribute(it, "action").split("?")[0] === action);
  return `form ${action} ${alike.indexOf(el)}`;
}

function rowOf(box: Box): string[] {
  const isAside = (inner: Box) => inner === box || (isControl(inner) && !/link|cell|clickable/.test(roleOf(inner)));
  const isRecord = (row: Box) => !isChoice(row) && !isLineOfForm(row) && wordsIn(row, isAside).length > 0;
  const row = enclosing(box, (outer) => outer.list !== undefined && isRecord(outer));
  return (row ? textsIn(row, isAside) : []).slice(0, MOST_CELLS).map((text) => shorten(text, 120));
}

/** An entry of a menu or a dropdown says what is done, and not to what. */
const isChoice = (row: Box) => /^(option|menuitem)/.test(roleOf(row) || ariaRole(row.el));

/** Of a form that is laid out in rows: a field with links to what it holds, or the buttons and links at its foot. */
function isLineOfForm(row: Box): boolean {
  if (!row.parent || wordsIn(row, isControl).length > 0) return false;
  const fieldOf = (box: Box) => boxesUnder(box, (inner) => isField(roleOf(inner)))[0];
  const rows = boxesIn(row.parent).filter(({ list }) => list === row.list);
  const names = rows.flatMap((it) => fieldOf(it)?.control?.name ?? []);
  // Records have the same fields, row after row.
  const kinds = new Set(names.map((name) => name.replace(/\d/g, "")));
  if (kinds.size < 2 || kinds.size < names.length || names.length * 2 <= rows.length) return false;
  const field = fieldOf(row);
  if (!field) return row === rows.at(-1);
  const namesRow = textsIn(row, (inner) => inner === field).some((text) => field.control?.name?.includes(text));
  return boxesUnder(row, isControl)[0] === field && !namesRow;
}

/** None if what is skipped would leave a secret with a hole in it, which no mask finds. */
function textsIn(box: Box, skip: (inner: Box) => boolean): string[] {
  const texts = textsOf(cellsOf(wordsIn(box, skip)));
  const allWords = () => wordsIn(box).reduce((all, { text }) => all + text, "");
  return losesSecret(allWords, texts.join("")) ? [] : texts;
}

/** Whether the box stands under the heading, and not after a part of the page that this heads, such as a comment. */
function governs(heading: Box, box: Box): boolean {
  const part = enclosing(heading.parent, (outer) => wordsIn(outer).length > wordsIn(heading).length);
  if (!part) return true;
  const isClosed = part.list !== undefined || /^(article|section|fieldset|aside|nav)$/.test(part.tag);
  // Any other may be a header, with a subtitle or buttons.
  return holds((isClosed ? part : (part.parent ?? part)).el, box.el);
}

/** The page's heading, with the form's first one or else the last one above it. */
function headingOver(box: Box, form: Box, sight: Sight): string {
  const isTitle = (it: Box) => it.size > 0 && !it.blocked && (isHeading(it) || ariaRole(it.el) === "heading");
  const precedes = (it: Box) => it.el.compareDocumentPosition(box.el) & Node.DOCUMENT_POSITION_FOLLOWING;
  const namesField = (it: Box) => it.el.querySelector("label") !== null;
  const all = boxesUnder(sight.root, isTitle).filter((it) => precedes(it) && !namesField(it));
  const main = all.findLast(({ tag }) => tag === "h1");
  // A long page's heading has scrolled out of the look.
  const first = tidy(document.querySelector("h1")?.textContent);
  const above = first ? all.filter((it) => governs(it, box)) : all;
  const own = form === sight.root ? undefined : above.find((it) => enclosing(it, (outer) => outer === form));
  const nearest = own ?? above.at(-1);
  const texts = [...new Set([main, nearest])].flatMap((it) => (it ? [sentenceOf(cellsOf(wordsIn(it)))] : []));
  return texts.join(" › ") || first || tidy(document.title);
}
