// What the page has to say: alerts, toasts, status lines and invalid fields. `src/notice.rs` finds what is new.

import { attribute, closest, focusedElement } from "../dom";
import { isControl } from "../see/controls";
import { isField } from "../see/roles";
import { type Box, boxesUnder, enclosing, wordsIn } from "../see/tree";
import type { Sight } from "../see/walk";
import { shorten, tidy } from "../text";
import { watch } from "./activity";
import { type Message, messageIn, messagesUnder, toneOfClass } from "./tone";

const MOST_NOTICES = 40;
/** More new pieces of text than this are content, and no status line. */
const MOST_UNMARKED = 3;

let standing = new WeakSet<Element>();
/** The fields that failed a check during the action. The browser shows its bubble at the one that it focuses. */
let failed = new WeakSet<EventTarget>();

function noteFailure(event: Event): void {
  failed.add(event.composedPath()[0] ?? window);
}

/** A badge in a list's row describes that row. */
function isPartOfRow({ holder, mark }: Message, sight: Sight): boolean {
  const row = enclosing(sight.boxes.get(holder)?.parent ?? null, (outer) => outer.list !== undefined);
  const isOwn = row !== undefined && row.size > (sight.boxes.get(holder)?.size ?? 0);
  return mark !== "role" && isOwn && boxesUnder(row, ({ control }) => isField(control?.role ?? "")).length === 0;
}

function complaintOf(box: Box) {
  const el = (box.control?.el ?? box.el) as HTMLInputElement;
  const hasBubble = failed.has(el) && el === focusedElement() && Boolean(el.validationMessage);
  const isInvalid = el.ariaInvalid === "true" || (isField(box.control?.role ?? "") && isMarkedInvalid(el));
  if (!hasBubble && !isInvalid) return [];
  const root = el.getRootNode() as Document;
  const ids = (attribute(el, "aria-errormessage") || attribute(el, "aria-describedby")).split(/\s+/);
  const described = ids.map((id) => root.getElementById(id)).filter((it) => it?.checkVisibility());
  const text = hasBubble ? el.validationMessage : described.map((it) => it?.textContent).join(" ");
  const field = box.control?.name ?? "";
  return [{ text: shorten(tidy(text), 300), tone: "error", field, is_fresh: hasBubble || !standing.has(el), el }];
}

/** A framework marks a field that nobody has touched yet as `ng-invalid` or the like, and draws nothing for it. */
const isMarkedInvalid = (el: Element) =>
  toneOfClass(el) === "error" && !/pristine|untouched/.test(attribute(el, "class"));

export function noticesIn(sight: Sight, moment: "before" | "after") {
  if (moment === "before") [standing, failed] = [new WeakSet(), new WeakSet()];
  addEventListener("invalid", noteFailure, true);
  const holders = new Set(wordsIn(sight.root, ({ control }) => isField(control?.role ?? "")).map((it) => it.parent));
  const inSight = [...holders].flatMap((box) => (box.ghost ? [] : (messageIn(box.el) ?? [])));
  const shown = moment === "after" ? [...watch.shown.keys()].filter((node) => node.isConnected) : [];
  const putUp = shown
    .flatMap(messagesUnder)
    .filter(({ holder }) => !enclosing(sight.boxes.get(holder) ?? null, isControl));
  const news = putUp.length > MOST_UNMARKED ? putUp.filter(({ mark }) => mark !== "none") : putUp;
  const messages = new Map([...inSight, ...news].map((message) => [message.holder, message]));
  const isRedrawn = (holder: Element) => shown.some((node) => closest(node.parentElement, (it) => it === holder));
  const said = [...messages.values()]
    .filter((message) => !isPartOfRow(message, sight))
    .map(({ holder, text, tone, mark }) => ({
      text,
      tone,
      is_faint: mark === "colour" || mark === "none",
      is_fresh: !standing.has(holder) || isRedrawn(holder),
      el: holder,
    }));
  const all = [...boxesUnder(sight.root, isControl).flatMap(complaintOf), ...said].slice(0, MOST_NOTICES);
  if (moment === "before") for (const { el } of all) standing.add(el);
  return all.map(({ el: _, ...notice }) => notice);
}
