// Tells Rust of each input as it begins, with the page as that input finds it. The page may be gone a moment later.
// See `Told` in `src/cdp/strokes.rs`.

import { documentName } from "../handles";
import { lastRequest, lastSight, snapshot } from "../see/snapshot";
import type { Sight } from "../see/walk";
import { written } from "../sent/notes";
import { noteInput } from "../sent/place";
import { notePress, rest } from "../watch/activity";
import { remember } from "../watch/diff";

/** Only Waymark's own world has it. */
declare const waymarkShown: ((note: string) => void) | undefined;

/** Frames share a clock and nothing else, so an input's number is the milliseconds since then. Null while off. */
let zero: number | null = null;
let deed = 0;

export const isOn = () => zero !== null;

export const latestDeed = () => deed;

export function countFrom(time: number | null): void {
  zero = time;
}

export function tell(note: object): void {
  if (typeof waymarkShown === "function") waymarkShown(written({ deed, ...note }));
}

export function begin(event: Event, describe: (sight: Sight) => object): void {
  deed = Math.max(deed + 1, Date.now() - (zero ?? 0));
  const look = snapshot({ ...lastRequest(), scope: "near", moment: "between", deed });
  const sight = lastSight();
  if (!sight) return;
  tell({ about: "begun", document: documentName, is_top: window === top, snapshot: look, input: describe(sight) });
  noteInput(event);
  if (event.type === "pointerdown") notePress(event);
}

/** Ends the watch on that input's effects, unless a later input has begun. */
export function restAfter(latest: number): void {
  const sight = lastSight();
  if (deed > latest || !sight) return;
  rest();
  remember(sight);
}
