// Hears a person's input while they show how a job is done. It only listens: every event reaches the page as it is.

import { guardInput, isForBar } from "../bar/input";
import { CHOOSING, listen } from "../bridge";
import { closest, elementAt, focusedElement, holds } from "../dom";
import { isEditor } from "../see/roles";
import { lastSight } from "../see/snapshot";
import { quietly } from "../sent/notes";
import { watchRoot } from "../watch/activity";
import * as entries from "./entries";
import { begin, countFrom, isOn, tell } from "./strokes";
import { controlOf, highlighted, hoveredFor, keyOfControl, plainText } from "./targets";

/** A pointer that goes further with its button down has dragged. */
const SHORTEST_DRAG = 16;
const LONGEST_TRAIL = 60;
const EDITING_KEY = /^(.|Backspace|Delete|Process)$/u;
/** Other keys move the focus or the caret, or are the browser's. */
const COMMAND_KEY = /^(Enter|Escape|F2|Delete|(Control|Meta)\+(Enter|s))$/;

let press: { el: Element; x: number; y: number } | undefined;
let lastPressed: Element | undefined;
let trail: Element[] = [];
/** The last key was an arrow, which moves along a list or a group of radio buttons. */
let hasArrowed = false;

function targetOf(event: Event): Element | undefined {
  const [first] = event.composedPath();
  if (!(first instanceof Element)) return undefined;
  // A closed shadow root keeps its inside from the event.
  const inner = event instanceof MouseEvent ? elementAt({ x: event.clientX, y: event.clientY }) : focusedElement();
  const el = inner && holds(first, inner) && inner.getRootNode() !== first.getRootNode() ? inner : first;
  return closest(el, isEditor) ?? el;
}

function beginPress(event: Event, el: Element): void {
  entries.endEntry();
  const pointer = event.type === "pointerdown" ? (event as PointerEvent) : undefined;
  const way = { pressed: lastPressed, trail, earlier: lastSight() };
  begin(event, (sight) => {
    const control = controlOf(el, sight);
    const { x = 0, y = 0, width = 0, height = 0 } = control?.rect ?? {};
    return {
      kind: "press",
      key: keyOfControl(control),
      text: control ? null : plainText(el, sight),
      is_right: pointer?.button === 2,
      at:
        pointer && width * height > 0 ? { x: (pointer.clientX - x) / width, y: (pointer.clientY - y) / height } : null,
      hovered: control && pointer ? hoveredFor(control, way, sight).map(keyOfControl) : [],
    };
  });
  [lastPressed, trail] = [el, []];
}

function pointerdown(event: PointerEvent, el: Element): void {
  hasArrowed = false;
  const isOnScrollbar = event.offsetX > el.clientWidth && el.clientWidth > 0 && el.scrollHeight > el.clientHeight;
  // What the browser's own list or picker is set to is told when it changes.
  const isNative = el.closest("select") !== null || entries.fieldOf(el)?.kind === "picked";
  if (isOnScrollbar || isNative || entries.isFilling(el)) return;
  press = { el, x: event.clientX, y: event.clientY };
  beginPress(event, el);
}

function release(event: MouseEvent): void {
  if (!press) return;
  const [sight, point] = [lastSight(), { x: event.clientX, y: event.clientY }];
  const hasDragged = Math.hypot(point.x - press.x, point.y - press.y) > SHORTEST_DRAG;
  // What is dragged may itself be under the pointer.
  const source = press.el;
  const under = hasDragged ? document.elementsFromPoint(point.x, point.y).find((it) => !holds(source, it)) : undefined;
  press = undefined;
  tell({ about: "ended", onto: under && sight ? keyOfControl(controlOf(under, sight)) : null });
}

function keydown(event: KeyboardEvent, el: Element): void {
  const { key, ctrlKey, metaKey, altKey, shiftKey, isComposing } = event;
  const name = `${ctrlKey ? "Control+" : ""}${metaKey ? "Meta+" : ""}${key}`;
  const field = entries.fieldOf(el);
  const takesText = field?.kind === "text";
  const wasArrowing = hasArrowed;
  hasArrowed = /^Arrow/.test(key);
  if (isComposing || altKey) return;
  if (takesText && EDITING_KEY.test(name)) {
    entries.beginEntry(event, el);
  } else if (key === "Tab") {
    entries.endEntry();
    tell({ about: "ended" });
  } else if (name === "Enter" && field?.multiline) {
    if (!shiftKey) entries.noteLineBreak(el);
  } else if (/^(Enter| )$/.test(name) && isPressedByKey(el, key)) {
    beginPress(event, el);
    tell({ about: "ended" });
  } else if (COMMAND_KEY.test(name) && !event.repeat && !(el instanceof HTMLSelectElement)) {
    entries.endEntry();
    begin(event, (sight) => {
      const option = name === "Enter" && wasArrowing ? highlighted(el, sight) : undefined;
      return { kind: "key", key: keyOfControl(controlOf(el, sight)), name, option: keyOfControl(option) };
    });
  }
}

function isPressedByKey(el: Element, key: string): boolean {
  const isToggle = el.matches("[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch]");
  const isLink = el.matches("a[href], [role=link]");
  const isButton = el.matches("button, summary, [type=submit], [type=button], [role=button], [role=tab]");
  const isItem = el.matches("[role^=menuitem], [role=option], [role=gridcell]");
  return isButton || isItem || (key === " " ? isToggle : isLink);
}

/** A script can have the browser send a trusted `input`, by `execCommand`, so that alone begins no entry of text. */
function input(event: Event, el: Element): void {
  const kind = entries.fieldOf(el)?.kind;
  if (kind === "select" || kind === "picked") {
    entries.notePick(event, el);
  } else if (el instanceof HTMLInputElement && el.files?.length) {
    entries.noteFiles(event, el, el.files);
  } else if (entries.isFilling(el)) {
    entries.tellValue();
  } else if (el.matches(":autofill")) {
    entries.notePick(event, el);
  }
}

function beforeinput(event: InputEvent, el: Element): void {
  const isBreak = /^insert(LineBreak|Paragraph)$/.test(event.inputType);
  if (!isBreak && entries.fieldOf(el)?.kind === "text") entries.beginEntry(event, el);
}

function click(event: MouseEvent, el: Element): void {
  if (!hasArrowed || !el.matches("[type=radio]")) return;
  beginPress(event, el);
  tell({ about: "ended" });
}

function drop(event: DragEvent, el: Element): void {
  if (event.dataTransfer?.files.length) entries.noteFiles(event, el, event.dataTransfer.files);
  else release(event);
}

const HANDLERS: Record<string, (event: never, el: Element) => void> = {
  pointerdown,
  pointerup: release,
  contextmenu: release,
  dragend: release,
  drop,
  click,
  keydown,
  beforeinput,
  paste: beforeinput,
  input,
  dblclick: () => tell({ about: "doubled" }),
  focusin: (_, el) => entries.noteFocus(el),
  pointerover: (_, el) => {
    trail = [...trail.slice(-LONGEST_TRAIL), el];
  },
};

function hear(event: Event): void {
  if (!event.isTrusted || !isOn() || isForBar(event)) return;
  const el = targetOf(event);
  if (el) quietly(() => HANDLERS[event.type]?.(event as never, el));
}

function hearIfApart(event: Event): void {
  if (!(event.target as Node).isConnected) hear(event);
}

function noteChooser(event: Event): void {
  (event as SubmitEvent).submitter?.addEventListener("input", hearIfApart);
}

function noteScroll(event: Event): void {
  if (event.isTrusted && isOn()) tell({ about: "scrolled" });
}

/** Listeners are lost when a page rewrites its document, so this is also called before each look. */
export function keepListening(): void {
  if (!isOn()) return;
  guardInput();
  listen();
  watchRoot(document);
  for (const type in HANDLERS) addEventListener(type, hear, { capture: true, passive: true });
  addEventListener(CHOOSING, noteChooser);
  addEventListener("scrollend", noteScroll, { capture: true, passive: true });
}

/** Begins to listen, or with null stops. See `zero` in `strokes.ts`. */
export function attend(zero: number | null): void {
  entries.forgetEntry();
  countFrom(zero);
  keepListening();
}
