// A page that has stood still since the last look is not walked again.

import { traitsAhead } from "../bridge";
import { mutationCount, runningAnimations } from "../watch/activity";
import { type Box, boxesUnder } from "./tree";
import { NATIVE, type Sight } from "./walk";

let last: { sight: Sight; conditions: string; residue: string } | undefined;

/** Brings styles and layout up to date, so that the browser's counts of that work are. */
export function layOut(): void {
  document.documentElement?.getBoundingClientRect();
}

/** What can change in a sight with no mutation, restyling or layout: scroll positions, fields and listeners. */
function residueOf({ root }: Sight, traitsOf: (box: Box) => number): string {
  let residue = `${scrollX},${scrollY}`;
  for (const box of boxesUnder(root, () => true)) {
    const { el, tag, scrolls, clips } = box;
    if (scrolls || clips) residue += `,${el.scrollLeft},${el.scrollTop}`;
    residue += NATIVE.has(tag) ? `,${(el as HTMLInputElement).value}` : `,${traitsOf(box)}`;
  }
  return residue;
}

/**
 * The last sight if it still holds, or else a new one. `terms` must hold the browser's counts of restylings and
 * layouts, which no script can see, and all else that `look` depends on.
 */
export function unlessStill(terms: unknown, look: () => Sight): Sight {
  const conditions = JSON.stringify([terms, mutationCount()]);
  const isMoving = runningAnimations().length > 0;
  if (!isMoving && last?.conditions === conditions) {
    const traitsOf = traitsAhead();
    if (last.residue === residueOf(last.sight, ({ el }) => traitsOf(el))) return last.sight;
  }
  const sight = look();
  const residue = residueOf(sight, ({ traits }) => traits);
  last = isMoving || sight.hosts.length > 0 ? undefined : { sight, conditions, residue };
  return sight;
}
