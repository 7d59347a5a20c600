// Waits for what an action set going in this frame: short timers, animations, scrolling, rendering.

import { ask } from "../bridge";
import { runningAnimations, watch } from "./activity";

/** A longer timer more likely dismisses a message than brings a result. */
const SHORT_TIMER_MS = 1000;
/** But if nothing has happened yet, or the page says that it is working, a longer one is worth the wait. */
const PATIENT_TIMER_MS = 3000;
const LOADING_TIMER_MS = 500;
const WORKING =
  /loading|searching|saving|sending|processing|please wait|加载中|正在|稍[候等]|中(…|\.\.\.)|(…|\.\.\.)$/i;
/** Transitions of these move nothing and reveal nothing. */
const PAINT_ONLY = /color|shadow|outline|border|background|fill|stroke|filter/;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves after the next frame. Frames out of sight draw none, hence the fallback. */
export async function nextFrame(): Promise<void> {
  await Promise.race([new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))), sleep(60)]);
}

function isAnimating(): boolean {
  return runningAnimations().some((animation) => {
    if (watch.animations.has(animation) || !(animation.timeline instanceof DocumentTimeline)) return false;
    if (animation instanceof CSSTransition && PAINT_ONLY.test(animation.transitionProperty)) return false;
    return Number(animation.effect?.getComputedTiming().endTime) <= 2000;
  });
}

function saysItIsWorking(): boolean {
  const says = [...watch.shown].some(
    ([node, text]) => node.isConnected && node.textContent?.includes(text) && WORKING.test(text),
  );
  const spins = (animation: Animation) =>
    !watch.animations.has(animation) && animation.effect?.getTiming().iterations === Infinity;
  return says || document.querySelector("[aria-busy=true]") !== null || runningAnimations().some(spins);
}

function isWaiting(loading: boolean): boolean {
  const isPatient = saysItIsWorking() || (!loading && watch.count === 0);
  const longestDelay = isPatient ? PATIENT_TIMER_MS : loading ? LOADING_TIMER_MS : SHORT_TIMER_MS;
  const inDoubt = [...watch.doubtful.values()].some(({ until }) => until > performance.now());
  return ask({ about: "timers", longestDelay }) > 0 || (inDoubt && !loading) || isAnimating();
}

let scrolls = 0;
for (const type of ["scroll", "input"]) {
  const notice = () => {
    if (type === "scroll") scrolls += 1;
    watch.edited = true;
  };
  addEventListener(type, notice, { capture: true, passive: true });
}

/** Resolves once the frame is at rest. If nothing has happened at all, `firstSignMs` is left for something to. */
export async function settle(limitMs: number, firstSignMs: number, loading: boolean): Promise<void> {
  const start = performance.now();
  // A page that never stops changing gets less patience than one with something pending.
  let restlessFrames = 0;
  while (performance.now() < start + limitMs && restlessFrames < 45) {
    const before = watch.count + scrolls;
    await nextFrame();
    if (isWaiting(loading) || (watch.count === 0 && !watch.edited && performance.now() < start + firstSignMs)) continue;
    if (watch.count + scrolls === before) return;
    restlessFrames += 1;
  }
}
