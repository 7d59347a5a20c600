// Part of the hooks in the page's own world. Follows an action's consequences through timers and requests,
// so that they can be told from what the page was doing anyway.

import { CAUSED_BY_ACTION } from "../bridge";
import { afterAnswer, afterTimer, type Lineage, lineageOf } from "../sent/lineage";
import type { Origin } from "../sent/notes";
import type { Method } from "../wrap";

// The page may replace any of these later.
const { apply } = Reflect;
const { max } = Math;
const now = performance.now.bind(performance);
const Channel = MessageChannel;

interface Timer {
  delay: number;
  /** When it was set or last ran. */
  since: number;
  /** The action that waits for it. */
  owner: number;
  lineage: Lineage | undefined;
  /** How many like it went before, each setting the next. */
  round: number;
}

/** A timer that sets itself again so often, and so long, with nothing to show is a poll. */
const IDLE = { rounds: 3, ms: 300 };

/** Counts actions. Loading the page is the first. */
let action = 1;
let armedUntil = now() + 15_000;
let lastInput = 0;
const timers = new Map<unknown, Timer>();
/** The timer whose callback is running. */
let firing: Timer | undefined;
/** How often each timer was set with no action under way: such timers poll, and are not waited for. */
const idleTimers = new Map<string, number>();
let running = 0;
let lineage: Lineage | undefined;
/** Rust's number for the latest action in this document, and 0 before the first. */
let deed = 0;
/** The action that last changed each field, until the field is left. */
const edits = new WeakMap<EventTarget, number>();
let entries = 0;
/** Opened on first use: these hooks also run in documents that are not yet, or never, shown. */
let outbox: MessagePort | undefined;

export const isArmed = () => now() < armedUntil;
/** Why the page's script is running: `CAUSED_BY_ACTION`, an older timer's period, or 0 if that is unknown. */
export const cause = () => running;

export const origin = (): Origin => ({ deed: deed && (lineage?.deed ?? null), isSequel: lineage?.isSequel ?? false });

/** Frameworks render in a message task of their own, so a cause lasts until two of ours have gone round. */
function enter(reason: number, from: Lineage | undefined): void {
  [running, lineage] = [reason, from];
  entries += 1;
  if (!outbox) {
    const { port1, port2 } = new Channel();
    port1.onmessage = leave;
    outbox = port2;
  }
  outbox.postMessage(entries);
}

function leave({ data }: MessageEvent<number>): void {
  if (data === entries) outbox?.postMessage(-data);
  else if (data === -entries) [running, lineage] = [0, undefined];
}

export function arm(number: number): void {
  [deed, lineage] = [number, undefined];
  action += 1;
  armedUntil = now() + 60_000;
  running = 0;
  lastInput = 0;
}

export function rest(): void {
  armedUntil = 0;
  running = 0;
}

const targetOf = (event: Event) => event.composedPath()[0] ?? window;

/** What a field sends as it is left belongs to the action that filled it. */
function lineageAt(field: EventTarget): Lineage {
  return { ...lineageOf(edits.get(field) ?? deed), heir: lineageOf(deed) };
}

export function noteInput(event: Event): void {
  if (!isArmed()) return;
  lastInput = now();
  if (event.type === "input") edits.set(targetOf(event), deed);
  enter(CAUSED_BY_ACTION, event.type === "change" ? lineageAt(targetOf(event)) : lineageOf(deed));
}

export function noteLeaving(event: Event): void {
  const field = targetOf(event);
  if (isArmed() && edits.has(field)) enter(running, lineageAt(field));
  if (event.type === "focusout") edits.delete(field);
}

const resume = (owner: number, period: number, from: Lineage | undefined) =>
  enter(owner === action && isArmed() ? CAUSED_BY_ACTION : max(period, 1), from);

/** Returns a function that brings the present cause back, for when a request is answered. */
export function carryCause(): () => void {
  const [reason, owner, from] = [running, action, afterAnswer(lineage)];
  return reason === CAUSED_BY_ACTION ? () => resume(owner, 1, from) : () => enter(reason, from);
}

function belongsToAction(callback: Method, delay: number): boolean {
  if (running === CAUSED_BY_ACTION) return true;
  const signature = `${delay} ${callback.name}`;
  const repeats = idleTimers.get(signature) ?? 0;
  if (isArmed()) return running === 0 && repeats < 2;
  if (idleTimers.size < 500) idleTimers.set(signature, repeats + 1);
  return false;
}

export function schedule(set: Method, self: unknown, args: unknown[], kind: "once" | "repeat" | "frame"): unknown {
  const callback = args[0];
  if (typeof callback !== "function") return apply(set, self, args);
  const delay = kind === "frame" ? 17 : Number(args[1]) || 0;
  const owner = belongsToAction(callback as Method, delay) ? action : 0;
  const parent = lineage ?? (owner && lastInput ? lineageOf(deed) : undefined);
  const round = firing?.delay === delay ? firing.round + 1 : 0;
  const timer = { delay, since: now(), owner, round, lineage: afterTimer(parent, delay, kind === "repeat") };
  args[0] = function (this: unknown, ...given: unknown[]) {
    if (kind === "once") timers.delete(id);
    timer.since = now();
    timer.owner = 0;
    resume(owner, delay, timer.lineage);
    // A later round may be a poll, or may save whatever has changed since.
    timer.lineage = undefined;
    firing = timer;
    try {
      return apply(callback, this, given);
    } finally {
      firing = undefined;
    }
  };
  const id = apply(set, self, args);
  if (kind !== "frame") timers.set(id, timer);
  return id;
}

export function cancel(id: unknown): void {
  timers.delete(id);
}

/** The timers that inputs set and that run within that time, as an autosave's does. */
export function countOwed(withinMs: number): number {
  let count = 0;
  timers.forEach(({ delay, since, lineage }) => {
    if (lineage?.deed && !lineage.isSequel && since + delay - now() <= withinMs) count += 1;
  });
  return count;
}

/**
 * The action's own timers that are yet to run, or with `older` any that have not run since its input.
 * `quietMs` is how long the page has not changed.
 */
export function countTimers(longestDelay: number, older: boolean, quietMs = 0): number {
  let count = 0;
  timers.forEach(({ delay, since, owner, round }) => {
    if (round >= IDLE.rounds && quietMs > max(IDLE.ms, delay * IDLE.rounds)) return;
    if (delay <= longestDelay && (older ? since < lastInput : owner === action)) count += 1;
  });
  return count;
}
