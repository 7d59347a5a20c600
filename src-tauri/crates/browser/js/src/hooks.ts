// Runs in the page's own world before its scripts. It takes notes, and can keep a socket message waiting.

import {
  ANSWER,
  ASK,
  ASK_RUN,
  CAUSED_BY_ACTION,
  CHOOSING,
  EDITING,
  EDITING_EVENTS,
  NOTE,
  type Question,
  Trait,
  visitRun,
} from "./bridge";
import { watchHandouts } from "./handouts/hooks";
import { quietly, type Reporter, written } from "./sent/notes";
import { watchRequests } from "./sent/requests";
import { watchDatabases, watchLocalStorage } from "./sent/stores";
import * as causes from "./watch/causes";
import * as channels from "./watch/channels";
import { type Method, unwrapAll, wrap } from "./wrap";

// The page may replace any of these later.
const { apply } = Reflect;
const { parse } = JSON;
const { finally: whenSettled } = Promise.prototype;
const { addEventListener: listenTo } = EventTarget.prototype;
const Answer = CustomEvent;
const Carrier = SubmitEvent;
const dispatch = dispatchEvent.bind(window);

const TRAIT_OF_EVENT = new Map<string, number>([
  ...["click", "dblclick", "contextmenu", "mousedown", "mouseup", "pointerdown", "pointerup"].map((type) => [
    type,
    Trait.click,
  ]),
  ...["mouseenter", "mouseover", "pointerenter"].map((type) => [type, Trait.hover]),
  ["drop", Trait.drop],
  ["wheel", Trait.wheel],
] as [string, number][]);
const HANDLERS = [...TRAIT_OF_EVENT].map(([type, trait]) => ({ property: `on${type}` as keyof Element, trait }));
/** A framework's root listens to everything, which says nothing about the root itself. */
const MOST_LISTENERS = 40;
const notes = new WeakMap<object, { traits: number; listeners: number }>();

function note(target: unknown, traits: number): void {
  if (!(target instanceof Element)) return;
  const known = notes.get(target) ?? { traits: 0, listeners: 0 };
  notes.set(target, { traits: known.traits | traits, listeners: known.listeners + 1 });
}

function traitsOf(el: Element): number {
  const known = notes.get(el);
  if (known && known.listeners > MOST_LISTENERS && el.childElementCount > 0) return known.traits & Trait.closedRoot;
  let traits = known?.traits ?? 0;
  for (let at = 0, handler = HANDLERS[0]; handler; handler = HANDLERS[++at]) {
    if (el[handler.property]) traits |= handler.trait;
  }
  return traits;
}

const reporter: Reporter = {
  origin: causes.origin,
  tell: (note) => void dispatch(new Answer(NOTE, { detail: written(note) })),
};
const storage = watchLocalStorage(reporter);

let pressed: unknown;
let painted = false;

function reply(question: Question): number {
  switch (question.about) {
    case "arm":
      causes.arm(question.deed);
      channels.forgetQuestions();
      storage.remember();
      [pressed, painted] = [undefined, false];
      return 0;
    case "rest":
      quietly(storage.compare);
      causes.rest();
      return 0;
    case "cause":
      return causes.cause();
    case "painted":
      return Number(painted);
    case "owed":
      return causes.countOwed(question.withinMs);
    case "channels":
      return channels.countOpen();
    case "answers":
      return channels.countOwing(question.withinMs);
    case "timers":
      return causes.countTimers(question.longestDelay, question.older, question.quietMs);
  }
}

// A tab that the person handed over is theirs again, and a later run brings hooks of its own. See `src/cdp/guest.rs`.
let isReleased = false;
addEventListener("waymark:release", () => {
  isReleased = true;
  causes.rest();
  unwrapAll();
});

addEventListener(ASK, (event) => {
  if (isReleased) return;
  const el = (event as SubmitEvent).submitter ?? ((event as FocusEvent).relatedTarget as Element | undefined);
  const detail = el ? traitsOf(el) : reply(parse((event as CustomEvent<string>).detail));
  if (detail) dispatch(new Answer(ANSWER, { detail }));
});
addEventListener(ASK_RUN, (event) => {
  if (isReleased) return;
  let detail = "";
  visitRun((event as SubmitEvent).submitter as Element, (el) => {
    detail += `${traitsOf(el)},`;
  });
  dispatch(new Answer(ANSWER, { detail }));
});

for (const type of "pointerdown mousedown pointerup mouseup click keydown keyup input change drop submit".split(" ")) {
  addEventListener(type, causes.noteInput, true);
}
for (const type of ["blur", "focusout"]) addEventListener(type, causes.noteLeaving, true);
addEventListener("pagehide", () => quietly(storage.compare));
addEventListener(
  "pointerdown",
  (event) => {
    pressed = event.composedPath()[0];
  },
  true,
);

function passOnField(event: Event): void {
  const submitter = event.composedPath()[0];
  if (submitter instanceof HTMLElement) dispatch(new Carrier(EDITING + event.type, { submitter }));
}

wrap(EventTarget.prototype, "addEventListener", (call, self, args) => {
  note(self, TRAIT_OF_EVENT.get(args[0] as string) ?? 0);
  channels.noteListener(self, args[0]);
  return apply(call, self, args);
});
wrap(Element.prototype, "attachShadow", (call, self, args) => {
  const root = apply(call, self, args) as ShadowRoot;
  if (root.mode !== "closed") return root;
  note(self, Trait.closedRoot);
  for (const type of EDITING_EVENTS) apply(listenTo, root, [type, passOnField, true]);
  return root;
});

wrap(HTMLElement.prototype, "click", (call, self, args) => {
  if (self instanceof HTMLInputElement && self.type === "file") dispatch(new Carrier(CHOOSING, { submitter: self }));
  return apply(call, self, args);
});

wrap(window, "setTimeout", (call, self, args) => causes.schedule(call, self, args, "once"));
wrap(window, "setInterval", (call, self, args) => causes.schedule(call, self, args, "repeat"));
wrap(window, "requestAnimationFrame", (call, self, args) => causes.schedule(call, self, args, "frame"));
for (const name of ["clearTimeout", "clearInterval"]) {
  wrap(window, name, (call, self, args) => {
    causes.cancel(args[0]);
    return apply(call, self, args);
  });
}

/** DevTools names the function that made a request, which is how `cdp/network.rs` learns its cause. */
const senders = {
  sentByAction: (call: Method, self: unknown, args: unknown[]) => apply(call, self, args),
  sentByTimer: (call: Method, self: unknown, args: unknown[]) => apply(call, self, args),
};

function send(call: Method, self: unknown, args: unknown[]): unknown {
  if (causes.cause() === 0) return apply(call, self, args);
  return (causes.cause() === CAUSED_BY_ACTION ? senders.sentByAction : senders.sentByTimer)(call, self, args);
}

const keepingCause = (promise: unknown) => apply(whenSettled, promise, [causes.carryCause()]);

wrap(window, "fetch", (call, self, args) => keepingCause(send(call, self, args)));
for (const name of ["json", "text"]) {
  wrap(Response.prototype, name, (call, self, args) => keepingCause(apply(call, self, args)));
}
wrap(XMLHttpRequest.prototype, "send", (call, self, args) => {
  apply(listenTo, self, ["readystatechange", causes.carryCause(), true]);
  return send(call, self, args);
});

// Around the wrappers above, whose names must stay the last on the stack.
watchRequests(reporter);
watchDatabases(reporter);
channels.watchChannels();
watchHandouts();

/** A canvas that redraws all the time may be showing a click's effect only if it was the one clicked. */
function paint(call: Method, self: unknown, args: unknown[]): unknown {
  if (!painted) {
    const { canvas } = self as CanvasRenderingContext2D;
    const isOurs =
      (causes.cause() === CAUSED_BY_ACTION || canvas === pressed) && canvas.isConnected && causes.isArmed();
    painted = isOurs && canvas.checkVisibility({ visibilityProperty: true });
  }
  return apply(call, self, args);
}

for (const name of "fill stroke fillRect strokeRect clearRect fillText drawImage putImageData".split(" ")) {
  wrap(CanvasRenderingContext2D.prototype, name, paint);
}
for (const context of [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext]) {
  for (const name of context ? ["clear", "drawArrays", "drawElements"] : []) wrap(context.prototype, name, paint);
}
