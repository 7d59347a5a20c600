// Finds the part of a long list of siblings that is within reach, without measuring the rest.

import { bottom, type Rect } from "../geometry";

/** A run of so many siblings that starts and ends on the same side of the reach is taken to lie there. */
const SHORT_RUN = 16;
/** So is one of this length, if its ends stand one under the other in the page's flow. */
const LONG_RUN = 256;

/** `wanted` are those of the nodes that are kept wherever they lie. */
export function withoutFarRuns(nodes: ArrayLike<Node>, reach: Rect, wanted: Node[]): Node[] {
  const sideOf = (rect: Rect) => (rect.height ? Number(rect.y > bottom(reach)) - Number(bottom(rect) < reach.y) : 0);
  const near: Node[] = [];

  function isFar(start: number, end: number): boolean {
    const [first, last] = [elementBetween(nodes, start, end), elementBetween(nodes, end - 1, start - 1)];
    if (!first || !last) return false;
    const [head, foot] = [first.getBoundingClientRect(), last.getBoundingClientRect()];
    if (Math.abs(sideOf(head) + sideOf(foot)) !== 2) return false;
    return end - start <= SHORT_RUN || (head.x === foot.x && head.y < foot.y && flows(first) && flows(last));
  }

  function search(from: number, to: number, stride: number): void {
    for (let start = from; start < to; start += stride) {
      const end = Math.min(start + stride, to);
      if (isFar(start, end)) continue;
      if (stride > SHORT_RUN) search(start, end, SHORT_RUN);
      else for (let at = start; at < end; at++) near.push(nodes[at] as Node);
    }
  }

  search(0, nodes.length, LONG_RUN);
  const kept = new Set([...near, ...wanted]);
  return kept.size === near.length ? near : Array.from(nodes).filter((node) => kept.has(node));
}

/** The first element from `start` towards `end`, which is left out. */
function elementBetween(nodes: ArrayLike<Node>, start: number, end: number): Element | undefined {
  for (let at = start; at !== end; at += Math.sign(end - start)) {
    const node = nodes[at];
    if (node instanceof Element) return node;
  }
  return undefined;
}

function flows(el: Element): boolean {
  const { position, order, transform } = getComputedStyle(el);
  return (position === "static" || position === "relative") && order === "0" && transform === "none";
}
