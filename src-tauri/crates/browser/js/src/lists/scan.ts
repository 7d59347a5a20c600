// One pass over the page, which finds its lists and keeps what lies between them. It enters no row.

import { attribute, hintWords, holds, shadowOf } from "../dom";
import { isSuggestion } from "../see/purport";
import { ariaRole } from "../see/roles";
import { shorten } from "../text";
import { cardsIn, isHeading } from "./cards";
import { wordsShown } from "./cells";
import { elementsIn, type List } from "./list";
import { type Frame, frameOf, isTable, type Line, pinnedTogether, tableOf, underHeadings } from "./tables";
import { isDivider } from "./words";

const DEEPEST = 400;
const LEAVES = /^(svg|select|textarea|iframe|frame|canvas|video|object)$/;

export interface Scan {
  lists: List[];
  /** The elements that are in no row, in reading order. */
  loose: Element[];
  /** How many of those come before each list. */
  places: Map<List, number>;
  frames: HTMLElement[];
  shadows: ShadowRoot[];
}

interface Scope {
  aside: boolean;
  /** In a menu or a table, where no cards are looked for. */
  plain: boolean;
  depth: number;
}

function isMenu(el: Element, hints: string[]): boolean {
  if (/^(nav|footer)$/.test(el.localName)) return true;
  if (/^(navigation|menu|menubar|tablist|toolbar|banner|contentinfo|listbox)$/.test(ariaRole(el))) return true;
  // A wrapper of the whole page may be named after the menu that it has.
  const isNamedSo = hints.some((word) => /^(pagination|pager|paginator|breadcrumbs?|navbar|nav|menu)$/.test(word));
  return (
    (isNamedSo || el.localName === "header") &&
    el.clientWidth * el.clientHeight < innerWidth * innerHeight * 0.3 &&
    !/\p{Sc}/u.test(el.textContent)
  );
}

function isSidebar(el: Element, hints: string[]): boolean {
  if (el.localName === "aside") return true;
  if (hints.some((word) => /^(related|recommend\w*|suggest\w*|sponsored)$/.test(word))) return true;
  const isNamedSo = ariaRole(el) === "complementary" || hints.some((word) => /^(sidebar|aside|side)$/.test(word));
  return isNamedSo && el.clientWidth < innerWidth * 0.45;
}

/** `kept` are lists that are known to be as they were. */
export function scan(kept: List[], sought: string): Scan {
  const found: Scan = { lists: [], loose: [], places: new Map(), frames: [], shadows: [] };
  let heading = "";
  let headings: { frame: Frame; list: List } | undefined;

  /** Where the table before held only headings, these rows go under them. */
  function tableFrom(own: Frame | undefined): List[] | undefined {
    if (!own) return undefined;
    const joined = headings?.list.title === heading ? underHeadings(headings.frame, own) : undefined;
    const list = tableOf(joined ?? own);
    if (joined && list) found.lists = found.lists.filter((other) => other !== headings?.list);
    for (const { parts } of joined ? own.head : []) list?.members.add(parts[0]);
    headings = list && !joined && own.body.length === 0 ? { frame: own, list } : undefined;
    return list ? [list] : undefined;
  }

  function underLastHeadings(cards: List): List[] {
    const body = cards.rows.map((row): Line => ({ parts: [row], cells: headings ? elementsIn(row) : [] }));
    const frame = { roots: cards.roots, head: [], body };
    const fits = headings && cards.head.length === 0 && underHeadings(headings.frame, frame);
    return (fits && tableFrom(frame)) || [cards];
  }

  function meet(list: List, { aside }: Scope): void {
    if (found.places.has(list)) return;
    const [root] = list.roots;
    const caption = root instanceof HTMLTableElement && root.caption ? wordsShown(root.caption) : "";
    list.title = caption || heading || attribute(root, "aria-label");
    list.aside = aside || (isSuggestion(list.title) && found.lists.length > 0);
    found.places.set(list, found.loose.length);
    found.lists.push(list);
  }

  function visit(el: Element, outer: Scope, around: List[]): void {
    found.loose.push(el);
    if (/^i?frame$/.test(el.localName) && el.clientHeight > 4) found.frames.push(el as HTMLElement);
    if (LEAVES.test(el.localName) || outer.depth > DEEPEST) return;
    if (isHeading(el) && !(heading && isDivider(el.textContent.trim())))
      heading = shorten(wordsShown(el), 120) || heading;
    const shadow = shadowOf(el);
    if (shadow) found.shadows.push(shadow);
    const children = elementsIn(el);
    if (children.length === 0) return;
    const hints = el === document.body || el === document.documentElement ? [] : hintWords(el);
    const scope = {
      aside: outer.aside || isSidebar(el, hints),
      plain: outer.plain || isMenu(el, hints),
      depth: outer.depth + 1,
    };
    let lists = kept.filter(({ roots }) => roots.includes(el));
    const isInTable = around.some(
      ({ roots, head }) => head.length > 0 && roots.some((root) => isTable(root) && holds(root, el)),
    );
    if (lists.length === 0 && !isInTable) {
      const table = isTable(el) ? tableFrom(frameOf(el)) : undefined;
      lists = table ?? (scope.plain ? [] : cardsIn(el, children, sought).flatMap(underLastHeadings));
    }
    scope.plain ||= lists.length > 0 && isTable(el);
    const [open, before] = [[...around, ...lists], heading];
    for (const child of children) {
      const list = open.find(({ members }) => members.has(child));
      if (list) meet(list, scope);
      else visit(child, scope, open);
    }
    if ((scope.aside && !outer.aside) || /^(nav|dialog)$/.test(el.localName)) heading = before;
  }

  visit(document.documentElement, { aside: false, plain: false, depth: 0 }, []);
  for (const list of found.lists.splice(0)) {
    const last = found.lists.at(-1);
    const whole = last && pinnedTogether(last, list);
    if (whole) found.places.set(whole, found.places.get(last) ?? 0);
    if (whole) found.lists.pop();
    found.lists.push(whole ?? list);
  }
  return found;
}
