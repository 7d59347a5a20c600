// Waits for what an action set going in this frame: short timers, answers, animations, scrolling, rendering.

import { ask } from "../bridge";
import { notePress, runningAnimations, watch } from "./activity";

/** A longer timer more likely dismisses a message than brings a result. */
const SHORT_TIMER_MS = 1000;
/** But if nothing has happened yet, or the page says that it is working, a longer one is worth the wait. */
const PATIENT_TIMER_MS = 3000;
const LOADING_TIMER_MS = 500;
const WORKING =
  /\b(load|search|sav|send|process|calculat|generat|connect|work|runn)ing\b|please wait|加载中|正在|稍[候等]|中(…|\.\.\.)/i;
const TRAILS_OFF = /(…|\.\.\.)$/;
/** A longer text only speaks of work. */
const LONGEST_STATUS = 40;
/** Transitions of these move nothing and reveal nothing. */
const PAINT_ONLY = /color|shadow|outline|border|background|fill|stroke|filter/;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves after the next frame. Frames out of sight draw none, hence the fallback. */
export async function nextFrame(): Promise<void> {
  await Promise.race([new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))), sleep(60)]);
}

/** Resolves once the timers that inputs set have run. */
export async function awaitOwed(limitMs: number): Promise<void> {
  const deadline = performance.now() + limitMs;
  const left = () => deadline - performance.now();
  while (left() > 0 && ask({ about: "owed", withinMs: left() }) > 0) await sleep(50);
}

/** Whether a timer that loading set is yet to run. */
export const hasTimers = (longestDelay: number, quietMs = 0) =>
  ask({ about: "timers", longestDelay, older: false, quietMs }) > 0;

function isAnimating(): boolean {
  return runningAnimations().some((animation) => {
    if (watch.animations.has(animation) || !(animation.timeline instanceof DocumentTimeline)) return false;
    if (animation instanceof CSSTransition && PAINT_ONLY.test(animation.transitionProperty)) return false;
    return Number(animation.effect?.getComputedTiming().endTime) <= 2000;
  });
}

const hasPutUp = (fits: (text: string) => boolean) =>
  [...watch.shown].some(([node, text]) => node.isConnected && node.textContent?.includes(text) && fits(text));

const spins = (animation: Animation) =>
  !watch.animations.has(animation) && animation.effect?.getTiming().iterations === Infinity;

function saysItIsWorking(): boolean {
  const says = hasPutUp((text) => WORKING.test(text) || TRAILS_OFF.test(text));
  const isHeldBack = watch.pressed instanceof Element && watch.pressed.closest(":disabled") !== null;
  return says || isHeldBack || document.querySelector("[aria-busy=true]") !== null || runningAnimations().some(spins);
}

/** An answer is owed by a socket, a stream or a worker that was asked, or by any while the page shows a wait. */
function awaitsAnswer(isPatient: boolean): boolean {
  if (ask({ about: "channels" }) === 0) return false;
  if (ask({ about: "answers", withinMs: isPatient ? PATIENT_TIMER_MS : SHORT_TIMER_MS }) > 0) return true;
  const isStatus = (text: string) => text.length <= LONGEST_STATUS && WORKING.test(text) && isUnfinished(text);
  return hasPutUp(isStatus) || runningAnimations().some(spins);
}

/** "Loading" and "Loading orders…" are a wait, and "Loading dock" is not. */
const isUnfinished = (text: string) => TRAILS_OFF.test(text) || !/\s/.test(text) || /please wait|\d%/i.test(text);

function isWaiting(loading: boolean, quietMs: number): boolean {
  const isPatient = saysItIsWorking() || (!loading && watch.count === 0);
  const longestDelay = isPatient ? PATIENT_TIMER_MS : loading ? LOADING_TIMER_MS : SHORT_TIMER_MS;
  const inDoubt = [...watch.doubtful.values()].some(({ until }) => until > performance.now());
  return (
    hasTimers(longestDelay, isPatient ? 0 : quietMs) ||
    (inDoubt && !loading) ||
    isAnimating() ||
    awaitsAnswer(isPatient)
  );
}

const showsNoSign = () => watch.count === 0 && !watch.edited && !watch.downloads && !ask({ about: "painted" });

/** A page that draws from an interval shows an effect only on its next round. */
function awaitsNextRound(): boolean {
  const tookFocus = watch.pressed instanceof Element && watch.pressed.matches(":read-write");
  return !tookFocus && ask({ about: "timers", longestDelay: SHORT_TIMER_MS, older: true }) > 0;
}

let scrolls = 0;

function noteEdit({ type }: Event): void {
  if (type === "scroll") scrolls += 1;
  watch.edited = true;
}

for (const type of ["scroll", "input"]) addEventListener(type, noteEdit, { capture: true, passive: true });
addEventListener("pointerdown", notePress, { capture: true, passive: true });
(globalThis as { navigation?: EventTarget }).navigation?.addEventListener("navigate", (event) => {
  if ("downloadRequest" in event && event.downloadRequest !== null) watch.downloads = (watch.downloads ?? 0) + 1;
});

/**
 * Resolves once the frame is at rest, with how many downloads are on their way.
 * If nothing has happened at all, `firstSignMs` is left for something to.
 */
export async function settle(limitMs: number, firstSignMs: number, loading: boolean): Promise<number> {
  // A sandbox that forbids scripts, as around a mail's preview, runs no timer of ours either.
  if (matchMedia("(scripting: none)").matches) return 0;
  const start = performance.now();
  const mayYetShow = () => performance.now() < start + firstSignMs || awaitsNextRound();
  // A page that never stops changing gets less patience than one with something pending.
  let restlessFrames = 0;
  let changed = start;
  while (performance.now() < start + limitMs && restlessFrames < 45) {
    const before = watch.count + scrolls;
    await nextFrame();
    if (watch.count + scrolls !== before) changed = performance.now();
    if (isWaiting(loading, performance.now() - changed) || (showsNoSign() && mayYetShow())) continue;
    if (watch.count + scrolls === before) break;
    restlessFrames += 1;
  }
  return watch.downloads ?? 0;
}
