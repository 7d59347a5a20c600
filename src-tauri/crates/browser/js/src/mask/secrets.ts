// Finds the run's secrets in text.

import { Pattern } from "./pattern";

let sources = "";
let patterns: Pattern[] = [];
/** The values in each block of text, for the look under way. */
let inBlocks = new WeakMap<Element, [number, number][]>();

/** A secret that is too short to be looked for has no pattern. */
export function useSecrets(given: (string[] | null)[]): void {
  inBlocks = new WeakMap();
  if (given.join() === sources) return;
  sources = given.join();
  patterns = given.flatMap((stretches) => (stretches ? [new Pattern(stretches)] : []));
}

/** Where each value starts and ends. */
export function secretsIn(text: string): [number, number][] {
  return patterns.flatMap((pattern) => pattern.placesIn(text));
}

/** Whether a value starts or ends inside the element and runs on beyond it, as it may through a link. */
export function splitsSecret(el: Element): boolean {
  let block = patterns.length > 0 && el.textContent ? el.parentElement : null;
  while (block?.parentElement && getComputedStyle(block).display === "inline") block = block.parentElement;
  if (!block) return false;
  const found = inBlocks.get(block) ?? secretsIn(block.textContent);
  inBlocks.set(block, found);
  if (found.length === 0) return false;
  const before = new Range();
  before.setStart(block, 0);
  before.setEndBefore(el);
  const start = before.toString().length;
  const edges = [start, start + el.textContent.length];
  return found.some(([from, to]) => edges.some((edge) => from < edge && edge < to));
}

/** Whether an excerpt has fewer whole values than its source, and so perhaps one with a hole in it. */
export function losesSecret(source: () => string, excerpt: string): boolean {
  return patterns.length > 0 && secretsIn(source()).length > secretsIn(excerpt).length;
}

/** Moves a cut to the end of any value that it would split, since half a value is no longer recognised. */
export function cutBesideSecrets(text: string, at: number): number {
  const inOrder = secretsIn(text).sort(([a], [b]) => a - b);
  return inOrder.reduce((cut, [start, end]) => (start < cut && cut < end ? end : cut), at);
}
