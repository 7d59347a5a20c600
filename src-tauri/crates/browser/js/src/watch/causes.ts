// Part of the hooks in the page's own world. Follows an action's consequences through timers and requests,
// so that they can be told from what the page was doing anyway.

import { CAUSED_BY_ACTION } from "../bridge";

// The page may replace any of these later.
const { apply } = Reflect;
const { max } = Math;
const now = performance.now.bind(performance);
const Channel = MessageChannel;

export type Method = (...args: unknown[]) => unknown;

/** Counts actions. Loading the page is the first. */
let action = 1;
let armedUntil = now() + 15_000;
let lastInput = 0;
/** `since` is when it was set or last ran, and `owner` the action that waits for it. */
const timers = new Map<unknown, { delay: number; since: number; owner: number }>();
/** How often each timer was set with no action under way: such timers poll, and are not waited for. */
const idleTimers = new Map<string, number>();
let running = 0;
let entries = 0;
/** Opened on first use: these hooks also run in documents that are not yet, or never, shown. */
let outbox: MessagePort | undefined;

export const isArmed = () => now() < armedUntil;
/** Why the page's script is running: `CAUSED_BY_ACTION`, an older timer's period, or 0 if that is unknown. */
export const cause = () => running;

/** Frameworks render in a message task of their own, so a cause lasts until two of ours have gone round. */
function enter(reason: number): void {
  running = reason;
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
  else if (data === -entries) running = 0;
}

export function arm(): void {
  action += 1;
  armedUntil = now() + 60_000;
  running = 0;
  lastInput = 0;
}

export function rest(): void {
  armedUntil = 0;
  running = 0;
}

export function noteInput(): void {
  if (!isArmed()) return;
  lastInput = now();
  enter(CAUSED_BY_ACTION);
}

const resume = (owner: number, period: number) =>
  enter(owner === action && isArmed() ? CAUSED_BY_ACTION : max(period, 1));

/** Returns a function that brings the present cause back, for when a request is answered. */
export function carryCause(): () => void {
  const [reason, owner] = [running, action];
  return reason === CAUSED_BY_ACTION ? () => resume(owner, 1) : () => enter(reason);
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
  const timer = { delay, since: now(), owner };
  args[0] = function (this: unknown, ...given: unknown[]) {
    if (kind === "once") timers.delete(id);
    timer.since = now();
    timer.owner = 0;
    resume(owner, delay);
    return apply(callback, this, given);
  };
  const id = apply(set, self, args);
  if (kind !== "frame") timers.set(id, timer);
  return id;
}

export function cancel(id: unknown): void {
  timers.delete(id);
}

/** The action's own timers that are yet to run, or with `older` any that have not run since its input. */
export function countTimers(longestDelay: number, older: boolean): number {
  let count = 0;
  timers.forEach(({ delay, since, owner }) => {
    if (delay <= longestDelay && (older ? since < lastInput : owner === action)) count += 1;
  });
  return count;
}
