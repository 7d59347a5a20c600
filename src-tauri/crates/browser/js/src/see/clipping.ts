// Text that runs out of a box which cannot be scrolled is not listed, and the listing says so.

import { overlaps } from "../geometry";
import { hasWords } from "../text";
import { overflows } from "./bounds";
import type { Box } from "./tree";

export const CLIPPED = "(clipped)";
/** A taller box is the frame of a page, and what lies outside it is put away, not cut off. */
const TALLEST = 600;
const LAST_NODES = 20;

export function clipsText({ el, clips, size, rect }: Box): boolean {
  if (!clips || size === 0 || rect.height > TALLEST) return false;
  const { x, y } = overflows(el);
  if (!x && !y) return false;
  const texts = document.createTreeWalker(el, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  for (let node = texts.lastChild(), seen = 0; node && seen < LAST_NODES; node = texts.previousNode(), seen++) {
    const holder = node.parentElement;
    if (!hasWords(node.textContent ?? "") || !holder?.checkVisibility({ visibilityProperty: true })) continue;
    range.selectNodeContents(node);
    const place = range.getBoundingClientRect();
    const isInFlow = holder === el || !/absolute|fixed/.test(getComputedStyle(holder).position);
    if (isInFlow && place.height >= 4) return !overlaps(place, rect, 2);
  }
  return false;
}
