// Runs in the page's own world before its scripts. It only takes notes, and changes no behaviour.

import { ANSWER, ASK, CAUSED_BY_ACTION, type Question, Trait } from "./bridge";

// The page may replace any of these later.
const { apply } = Reflect;
const { parse } = JSON;
const { max } = Math;
const Answer = CustomEvent;
const dispatch = dispatchEvent.bind(window);
const now = performance.now.bind(performance);

type Method = (...args: unknown[]) => unknown;

/** A proxy keeps the method's name, length and native look. */
function wrap(owner: object, name: string, around: (call: Method, self: unknown, args: unknown[]) => unknown): void {
  const methods = owner as Record<string, Method>;
  methods[name] = new Proxy(methods[name] as Method, { apply: around });
}

const TRAIT_OF_EVENT = new Map<string, number>([
  ...["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"].map((type) => [type, Trait.click]),
  ...["mouseenter", "mouseover", "pointerenter"].map((type) => [type, Trait.hover]),
  ["drop", Trait.drop],
  ["wheel", Trait.wheel],
] as [string, number][]);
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
  TRAIT_OF_EVENT.forEach((trait, type) => {
    if ((el as unknown as Record<string, unknown>)[`on${type}`]) traits |= trait;
  });
  return traits;
}

/** Counts actions. Loading the page is the first. */
let action = 1;
let armedUntil = now() + 15_000;
const pending = new Map<unknown, { delay: number; due: number }>();
/** How often each timer was set with no action under way: such timers poll, and are not waited for. */
const idleTimers = new Map<string, number>();
let latest = { cause: 0, until: 0 };
/** Frameworks render a moment after the callback that changed their state. */
const RENDER_LAG_MS = 4;

const cause = () => (now() <= latest.until ? latest.cause : 0);

function belongsToAction(callback: Method, delay: number): boolean {
  if (cause() === CAUSED_BY_ACTION) return true;
  const signature = `${delay} ${callback.name}`;
  const repeats = idleTimers.get(signature) ?? 0;
  if (now() < armedUntil) return cause() === 0 && repeats < 2;
  if (idleTimers.size < 500) idleTimers.set(signature, repeats + 1);
  return false;
}

function schedule(call: Method, self: unknown, args: unknown[], delay: number, awaited: boolean): unknown {
  const callback = args[0];
  if (typeof callback !== "function") return apply(call, self, args);
  const owner = belongsToAction(callback as Method, delay) ? action : 0;
  args[0] = function (this: unknown, ...given: unknown[]) {
    if (awaited) pending.delete(id);
    const running = {
      cause: owner === action && now() < armedUntil ? CAUSED_BY_ACTION : max(delay, 1),
      until: Infinity,
    };
    latest = running;
    try {
      return apply(callback, this, given);
    } finally {
      running.until = now() + RENDER_LAG_MS;
    }
  };
  const id = apply(call, self, args);
  if (owner && awaited) pending.set(id, { delay, due: now() + delay });
  return id;
}

function reply(question: Question): number {
  switch (question.about) {
    case "arm":
      action += 1;
      armedUntil = now() + 60_000;
      latest = { cause: 0, until: 0 };
      pending.clear();
      return 0;
    case "rest":
      armedUntil = 0;
      latest = { cause: 0, until: 0 };
      return 0;
    case "cause":
      return cause();
    case "timers": {
      let wait = 0;
      pending.forEach(({ delay, due }) => {
        if (delay <= question.longestDelay) wait = max(wait, due - now(), 1);
      });
      return wait;
    }
  }
}

addEventListener(ASK, (event) => {
  const el = (event as SubmitEvent).submitter ?? ((event as FocusEvent).relatedTarget as Element | undefined);
  const detail = el ? traitsOf(el) : reply(parse((event as CustomEvent<string>).detail));
  if (detail) dispatch(new Answer(ANSWER, { detail }));
});

for (const type of ["pointerdown", "pointerup", "click", "keydown", "keyup", "input", "change"]) {
  addEventListener(
    type,
    () => {
      if (now() < armedUntil) latest = { cause: CAUSED_BY_ACTION, until: now() + 100 };
    },
    true,
  );
}

wrap(EventTarget.prototype, "addEventListener", (call, self, args) => {
  note(self, TRAIT_OF_EVENT.get(args[0] as string) ?? 0);
  return apply(call, self, args);
});
wrap(Element.prototype, "attachShadow", (call, self, args) => {
  const root = apply(call, self, args) as ShadowRoot;
  if (root.mode === "closed") note(self, Trait.closedRoot);
  return root;
});
for (const name of ["setTimeout", "setInterval"]) {
  wrap(window, name, (call, self, args) => schedule(call, self, args, Number(args[1]) || 0, true));
}
wrap(window, "requestAnimationFrame", (call, self, args) => schedule(call, self, args, 17, false));
for (const name of ["clearTimeout", "clearInterval"]) {
  wrap(window, name, (call, self, args) => {
    pending.delete(args[0]);
    return apply(call, self, args);
  });
}
