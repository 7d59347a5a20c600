// Waymark's script lives in an isolated world, which cannot see the page's listeners or timers.
// A few hooks in the page's own world can, and the two talk through synchronous DOM events.

import { tellRust } from "./sent/notes";

export const ASK = "waymark:ask";
export const ANSWER = "waymark:answer";
/** Carries a note of the hooks' on its way to Rust. */
export const NOTE = "waymark:note";
/** Before the name of one of these events, it passes that event's field out of a closed shadow root. */
export const EDITING = "waymark:editing:";
export const EDITING_EVENTS = ["keydown", "paste", "beforeinput", "input", "focusout"];

/** What the hooks know about one element, as bits. */
export const Trait = { click: 1, hover: 2, drop: 4, wheel: 8, closedRoot: 16 } as const;

/** The answer to `cause` while the action itself is running. A positive answer is an older timer's period. */
export const CAUSED_BY_ACTION = -1;

export type Question =
  | { about: "rest" | "cause" | "painted" }
  | { about: "arm"; deed: number }
  | { about: "owed"; withinMs: number }
  | { about: "timers"; longestDelay: number; older: boolean };

let answer = 0;
const hear = (event: Event) => {
  answer = Number((event as CustomEvent<unknown>).detail) || 0;
};

function passOn(event: Event): void {
  const { detail } = event as CustomEvent<unknown>;
  if (typeof detail === "string") tellRust(detail);
}

/** Listeners are lost when a page rewrites its document, so this is called before each look. */
export function listen(): void {
  addEventListener(ANSWER, hear);
  addEventListener(NOTE, passOn);
}

function send(event: Event): number {
  answer = 0;
  dispatchEvent(event);
  return answer;
}

export function ask(question: Question): number {
  return send(new CustomEvent(ASK, { detail: JSON.stringify(question) }));
}

export function traitsOf(el: Element): number {
  // Unlike `relatedTarget`, `submitter` carries a node out of a shadow tree as it is.
  return send(
    el instanceof HTMLElement ? new SubmitEvent(ASK, { submitter: el }) : new FocusEvent(ASK, { relatedTarget: el }),
  );
}
