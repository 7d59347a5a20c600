// The recording bar, and pointing. Rust says what it shows, and comes to fetch what the person did.

import { elementAt, shadowOf } from "../dom";
import type { Point } from "../geometry";
import { keyOf } from "../handles";
import { candidateAt } from "./aims";
import { type Command, Drawing, type Face } from "./drawing";
import { guardInput, handInputTo } from "./input";

/** See `Press` in `src/bar/mod.rs`. */
type Press = { command: Command } | { moved: Point } | { pointed: number | null };

/** After so long Rust draws the bar again, in case the page has removed it or has new frames. */
const REDRAW_MS = 700;
/** The highlight stays this long, which also keeps the second click of a double one from the page. */
const CONFIRM_MS = 350;
const LONGEST_VEIL_MS = 3000;
const DRAG_PX = 5;

let face: Face | null = null;
let drawing: Drawing | undefined;
let pointer: Point | undefined;
/** The last press of a button, if that was the bar's or pointed. */
let grip: { from: Point; bar: Point | undefined; isDown: boolean } | undefined;
let isConfirming = false;
let wake = () => {};
let isVeiled = false;
let unveiling = 0;
const presses: Press[] = [];

function report(press: Press): void {
  presses.push(press);
  wake();
}

function highlight(): void {
  if (isConfirming) return;
  const found = face?.aim && pointer && !drawing?.covers(pointer) && candidateAt(elementAt(pointer), face.aim);
  drawing?.highlight(found ? found.rects : []);
}

function point(at: Point): void {
  if (!face?.aim || isConfirming) return;
  const found = candidateAt(elementAt(at), face.aim);
  const key = found ? keyOf(found.el) : null;
  highlight();
  isConfirming = true;
  const confirm = () => {
    [isConfirming, pointer] = [false, undefined];
    highlight();
    report({ pointed: key });
  };
  setTimeout(confirm, found ? CONFIRM_MS : 0);
}

function follow({ type, clientX: x, clientY: y, button }: PointerEvent): void {
  if (!face || !drawing) return;
  pointer = { x, y };
  if (type === "pointerdown") {
    const bar = !face.working && drawing.covers(pointer) ? drawing.place : undefined;
    grip = bar || face.aim ? { from: pointer, bar, isDown: button === 0 } : undefined;
    return;
  }
  if (type === "pointermove") highlight();
  if (!grip?.isDown) return;
  const { from, bar } = grip;
  const command = bar && drawing.commandAt(from);
  const hasMoved = Math.hypot(x - from.x, y - from.y) > DRAG_PX;
  if (bar && !command && hasMoved) drawing.moveTo({ x: bar.x + x - from.x, y: bar.y + y - from.y });
  if (type !== "pointerup") return;
  grip.isDown = false;
  if (command && command === drawing.commandAt(pointer)) {
    // The next click may come before Rust's answer.
    if (command === "list" || command === "value") face = { ...face, aim: command };
    report({ command });
  } else if (bar && !command && hasMoved) report({ moved: drawing.place });
  else if (!bar && !hasMoved) point(pointer);
}

function claims(event: Event): boolean {
  if (face?.aim) return true;
  // A click by a key or a script counts no presses.
  if (!(event instanceof MouseEvent) || (event.type === "click" && event.detail === 0)) return false;
  const isOver = !face?.working && drawing?.covers({ x: event.clientX, y: event.clientY }) === true;
  return /^pointerdown$|move$|over$/.test(event.type) ? isOver : grip !== undefined;
}

function hear(event: Event): void {
  if (event.type.startsWith("pointer")) follow(event as PointerEvent);
  // The page still hears the pointer move, so that its menus open.
  if (event.type === "pointermove" || !claims(event)) return;
  event.stopImmediatePropagation();
  const key = event instanceof KeyboardEvent ? event.key : "";
  if (!/^(pointer|touch)/.test(event.type) && !key.startsWith("Page")) event.preventDefault();
  if (key === "Escape" && event.type === "keydown") report({ command: "cancel" });
}

function framesIn(root: ParentNode): Element[] {
  return [...root.querySelectorAll("*")].flatMap((el) => {
    const shadow = shadowOf(el);
    return el.matches("iframe, frame") ? [el] : shadow ? framesIn(shadow) : [];
  });
}

/** Takes it away if there is no face. Gives the keys of the frames in which the person can point. */
export function showBar(given: Face | null): number[] {
  const wasPointing = Boolean(face?.aim);
  face = given;
  handInputTo(face ? { claims, hear } : undefined);
  if (!face || !document.documentElement) {
    drawing?.remove();
  } else {
    guardInput();
    addEventListener("scroll", highlight, { capture: true, passive: true });
    drawing ??= new Drawing();
    drawing.veil(isVeiled);
    drawing.show(face);
    if (!grip?.isDown) drawing.moveTo(face.at);
    highlight();
  }
  const frames = face?.aim || wasPointing ? framesIn(document) : [];
  return frames.filter((el) => el.clientHeight > 4).map((el) => keyOf(el));
}

/** Whether there is a press to take. It takes none itself, since Rust may have stopped listening. */
export async function awaitPress(): Promise<boolean> {
  if (presses.length === 0) {
    await new Promise<void>((resolve) => {
      wake = resolve;
      setTimeout(resolve, drawing ? REDRAW_MS : 50);
    });
  }
  return presses.length > 0;
}

export const takePresses = () => presses.splice(0);

/** For a picture. It can still be pressed, and comes back by itself if it is forgotten. */
export function veilBar(veils: boolean): void {
  isVeiled = veils;
  clearTimeout(unveiling);
  drawing?.veil(isVeiled);
  if (isVeiled) unveiling = setTimeout(veilBar, LONGEST_VEIL_MS, false);
}
