// Waymark's script lives in an isolated world, which cannot see the page's listeners or timers.
// A few hooks in the page's own world can, and the two talk through synchronous DOM events.

import { tellRust } from "./sent/notes";

export const ASK = "waymark:ask";
/** Asks for the traits of each element in a run. */
export const ASK_RUN = "waymark:ask-run";
export const ANSWER = "waymark:answer";
/** Carries a note of the hooks' on its way to Rust. */
export const NOTE = "waymark:note";
/** Before the name of one of these events, it passes that event's field out of a closed shadow root. */
export const EDITING = "waymark:editing:";
export const EDITING_EVENTS = ["keydown", "paste", "beforeinput", "input", "focusout"];

/** Carries a file input that opens its chooser from outside the document, where no listener would hear it. */
export const CHOOSING = "waymark:choosing";

/** What the hooks know about one element, as bits. */
export const Trait = { click: 1, hover: 2, drop: 4, wheel: 8, closedRoot: 16 } as const;

/** The answer to `cause` while the action itself is running. A positive answer is an older timer's period. */
export const CAUSED_BY_ACTION = -1;

export type Question =
  | { about: "rest" | "cause" | "painted" | "channels" }
  | { about: "arm"; deed: number }
  | { about: "owed" | "answers"; withinMs: number }
  | { about: "timers"; longestDelay: number; older: boolean; quietMs?: number };

let answer: unknown;
const hear = (event: Event) => {
  answer = (event as CustomEvent<unknown>).detail;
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

function answerTo(event: Event): unknown {
  answer = undefined;
  dispatchEvent(event);
  return answer;
}

const send = (event: Event) => Number(answerTo(event)) || 0;

export function ask(question: Question): number {
  return send(new CustomEvent(ASK, { detail: JSON.stringify(question) }));
}

export function traitsOf(el: Element): number {
  // Unlike `relatedTarget`, `submitter` carries a node out of a shadow tree as it is.
  return send(
    el instanceof HTMLElement ? new SubmitEvent(ASK, { submitter: el }) : new FocusEvent(ASK, { relatedTarget: el }),
  );
}

const RUN = 32;
// The page may replace these later.
const { apply } = Reflect;
const { createTreeWalker } = Document.prototype;
const { nextNode } = TreeWalker.prototype;
const { SHOW_ELEMENT } = NodeFilter;

/** Visits an element and the next few of its tree. Both worlds find the same ones, so only the first has to cross. */
export function visitRun(first: Element, visitor: (el: Element) => void): void {
  const walker: TreeWalker = apply(createTreeWalker, document, [document, SHOW_ELEMENT]);
  walker.currentNode = first;
  for (let el: Node | null = first, count = 0; el && count < RUN; el = apply(nextNode, walker, []), count++) {
    visitor(el as Element);
  }
}

/** A `traitsOf` for one pass in reading order. It asks ahead, since a question costs more than its answers. */
export function traitsAhead(): (el: Element) => number {
  const known = new Map<Element, number>();
  return (el) => {
    if (!known.has(el) && el instanceof HTMLElement) {
      const traits = String(answerTo(new SubmitEvent(ASK_RUN, { submitter: el }))).split(",");
      let at = 0;
      visitRun(el, (each) => known.set(each, Number(traits[at++]) || 0));
    }
    return known.get(el) ?? traitsOf(el);
  };
}
