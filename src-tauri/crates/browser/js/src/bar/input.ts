// Keeps from the page the input that is meant for the bar, or that points.

import { shared } from "../shared";

/** The element that holds the bar and the highlight. No look enters it. */
export const BAR_TAG = "waymark-bar";

const TYPES = `pointerdown pointermove pointerup mousedown mouseup click auxclick dblclick contextmenu touchstart
  touchend dragstart keydown keyup`.split(/\s+/);

export interface Taker {
  claims(event: Event): boolean;
  /** Hears every trusted event, claimed or not. */
  hear(event: Event): void;
}

const guard = shared("barGuard", () => {
  const own = {
    taker: undefined as Taker | undefined,
    listener(event: Event) {
      if (event.isTrusted) own.taker?.hear(event);
    },
  };
  return own;
});

/** The earlier this is called, the fewer of the page's listeners come before the bar's. */
export function guardInput(): void {
  for (const type of TYPES) addEventListener(type, guard.listener, { capture: true, passive: false });
}

export function handInputTo(taker: Taker | undefined): void {
  guard.taker = taker;
}

export const isForBar = (event: Event) => guard.taker?.claims(event) ?? false;
