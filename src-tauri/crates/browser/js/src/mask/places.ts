// Where hidden values stand in this frame: in its text, and in its fields.

import { childrenOf } from "../dom";
import { entryOf, hiddenNeedles, isHidden } from "./fields";
import { hasSecret } from "./filled";
import { secretsIn } from "./secrets";

/** As in `src/mask/search.rs`. */
const GAP = /[\s+|-]/;
const UNDRAWN = /^(head|script|style|noscript|template)$/;

export function* nodesUnder(root: Element): Generator<Node> {
  const pending: Node[] = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    if (!(node instanceof Element) || UNDRAWN.test(node.localName)) continue;
    for (const child of childrenOf(node).reverse()) pending.push(child);
  }
}

/** Where each thing that the person entered starts and ends, whatever its case and spacing. */
function entriesIn(text: string): [number, number][] {
  if (hiddenNeedles().length === 0) return [];
  let folded = "";
  const offsets: number[] = [];
  for (const { 0: character, index } of text.matchAll(/./gsu)) {
    if (GAP.test(character)) continue;
    folded += [...character.toLowerCase()][0] ?? character;
    for (let unit = 0; offsets.length < folded.length; unit++) offsets.push(index + unit);
  }
  const found: [number, number][] = [];
  for (const needle of hiddenNeedles()) {
    for (let at = folded.indexOf(needle); at >= 0; at = folded.indexOf(needle, at + needle.length)) {
      found.push([offsets[at] ?? 0, (offsets[at + needle.length - 1] ?? text.length) + 1]);
    }
  }
  return found;
}

export const hiddenIn = (text: string) => [...secretsIn(text), ...entriesIn(text)];

/** A value may be spread over several nodes, so their text is searched as one. Each range lies in one node. */
export function hiddenRanges(nodes: Text[]): Range[] {
  const found = hiddenIn(nodes.map(({ data }) => data).join(""));
  let end = 0;
  return nodes.flatMap((node) => {
    const start = end;
    end += node.length;
    return found.flatMap(([from, to]) => {
      if (from >= end || to <= start) return [];
      const range = new Range();
      range.setStart(node, Math.max(from, start) - start);
      range.setEnd(node, Math.min(to, end) - start);
      return [range];
    });
  });
}

/** The text that a control draws with no text node of its own. */
function ownText(el: Element): string {
  if (el instanceof HTMLImageElement) return el.naturalWidth > 0 ? "" : el.alt;
  if (el instanceof HTMLSelectElement) {
    return [...(el.multiple || el.size > 1 ? el.options : el.selectedOptions)].map(({ label }) => label).join("");
  }
  if (el instanceof HTMLInputElement && /^(checkbox|radio)$/.test(el.type)) return "";
  return el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement ? el.value || el.placeholder : "";
}

export function showsHidden(el: Element): boolean {
  return hasSecret(el) || hiddenIn(ownText(el)).length > 0 || (entryOf(el) !== null && isHidden(el));
}
