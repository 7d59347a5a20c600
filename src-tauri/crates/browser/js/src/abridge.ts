// Between steps, checks on a long page are judged without the far rows that cannot bear on them.

import { shadowOf } from "./dom";
import type { Rect } from "./geometry";

/** See `Cue` in the protocol. */
export interface Cue {
  words: string[];
  in_markup: boolean;
  most: number;
}

/** A page with fewer elements is read whole. */
const LONG_PAGE = 3000;
/** So many of an element's children are always read, which is enough to tell that they are a list. */
const HEAD = 12;
/** What has no more text than this may be one row, whose cells stay together. */
const LONGEST_ROW = 900;

/** Figures lose their thousands marks and invisible characters go, as they do in a cue's words. */
function folded(text: string): string {
  const narrow = /[^ -~\n]/.test(text) ? text.normalize("NFKC").replace(/\p{Cf}/gu, "") : text;
  return narrow.toLowerCase().replaceAll(",", "");
}

export class Abridger {
  private readonly found = new Map<Cue, number>();
  private hasCut = false;
  private readonly isLong = document.getElementsByTagName("*").length > LONG_PAGE;

  constructor(
    private readonly cues: Cue[],
    private readonly near: Rect,
  ) {}

  /** Those of an element's children that are to be read. `within` gives those that may lie in an area. */
  keep(nodes: Node[], within: (area: Rect) => Node[]): Node[] {
    const elements = this.isLong && nodes.length > 2 * HEAD ? nodes.filter((node) => node instanceof Element) : [];
    if (elements.length <= 2 * HEAD) return nodes;
    const text = folded(elements[0]?.parentNode?.textContent ?? "");
    if (text.length <= LONGEST_ROW) return nodes;
    const wanted = this.cues.filter((cue) => cue.in_markup || mentions(text, cue));
    const near = new Set([...elements.slice(0, HEAD), ...within(this.near)]);
    const kept = nodes.filter((node) =>
      node instanceof Element ? near.has(node) || this.bearsOn(node, wanted) : true,
    );
    this.hasCut ||= kept.length < nodes.length;
    return kept;
  }

  /** Null if nothing was left out, and otherwise the cues that more rows had than were read. */
  outcome(): Cue[] | null {
    return this.hasCut ? this.cues.filter((cue) => this.isOutrun(cue)) : null;
  }

  private isOutrun(cue: Cue): boolean {
    return (this.found.get(cue) ?? 0) > cue.most;
  }

  private bearsOn(el: Element, cues: Cue[]): boolean {
    // What a shadow root or a frame shows is in neither an element's text nor its markup.
    const isOpaque = Boolean(shadowOf(el)) || el.localName === "iframe";
    const hits = (isOpaque ? this.cues : cues).filter(
      (cue) =>
        !this.isOutrun(cue) && (isOpaque || mentions(folded(cue.in_markup ? el.outerHTML : el.textContent), cue)),
    );
    for (const cue of hits) this.found.set(cue, (this.found.get(cue) ?? 0) + 1);
    return hits.length > 0;
  }
}

const mentions = (text: string, { words }: Cue) => words.every((word) => text.includes(word));
