// What the page says around each list: its pager, its size and its order.

import { attribute, closest, hintWords, holds, parentOf } from "../dom";
import { shorten, tidy } from "../text";
import { wordsShown } from "./cells";
import { type List, lineageOf, nearby } from "./list";
import { type Control, findControls, isPagerBox } from "./pager";
import type { Scan } from "./scan";
import { headingOf } from "./tables";
import { type Count, countIn, isFailure, isLoading } from "./words";

export interface Setting {
  controls: Control[];
  count: Count;
  /** A line beside it says that rows are on their way. */
  loading: boolean;
  /** A line below its rows says that some could not be loaded. */
  failed?: boolean;
}

/** How much of the page's content a list is, before its pager counts. */
export function bulkOf({ rows, width, head, aside }: List): number {
  const size = Math.min(rows.length + 1, 30) * Math.min(width, 6) ** 1.5;
  return size * (head.length > 0 ? 2 : 1) * (aside ? 0.01 : 1);
}

/** Gives the lists that an element between them speaks of: the nearest in the tree, and then in reading order. */
export function ownership({ lists, loose, places }: Scan): (el: Element) => List[] {
  const holders = new Map<Element, List[]>();
  for (const list of lists) {
    for (const outer of lineageOf(list.roots[0])) holders.set(outer, [...(holders.get(outer) ?? []), list]);
  }
  const main = lists.reduce<List | undefined>((a, b) => (a && bulkOf(a) >= bulkOf(b) ? a : b), undefined);
  return (el) => {
    const isAside = closest(el, (outer) => outer.localName === "aside") !== null;
    const lineage = lineageOf(el);
    const isSlight = (list: List) =>
      (list.aside || list.width < 2) && main !== undefined && bulkOf(list) * 4 < bulkOf(main);
    const rivals = (outer: Element) =>
      (holders.get(outer) ?? []).filter((list) => !isSlight(list) || isAside || outer.clientWidth < innerWidth * 0.45);
    const peers = lineage.map(rivals).find(({ length }) => length > 0) ?? [];
    const place = loose.indexOf(el);
    const isBefore = (list: List) => (places.get(list) ?? 0) <= place;
    const heads = /^h\d$/.test(el.localName) ? peers.find((list) => !isBefore(list)) : undefined;
    const nearest = heads ?? peers.findLast(isBefore) ?? peers[0];
    if (!nearest || (isAside && !nearest.aside)) return [];
    return main && main !== nearest && !heads && peers.includes(main) ? [nearest, main] : [nearest];
  };
}

/** The short lines that hold a figure, or say how loading goes. */
function linesIn({ loose, lists }: Scan): Map<Element, string> {
  const lines = new Map<Element, string>();
  const isShort = (el: Element) =>
    el.childElementCount < 30 && !lists.some(({ roots }) => holds(el, roots[0])) && el.textContent.length < 1000;
  for (const el of loose) {
    let own = "";
    for (let node = el.firstChild; node && own.length < 200; node = node.nextSibling) {
      if (node instanceof Text) own += ` ${node.data.trim()}`;
      if (el.childElementCount > 100) break;
    }
    own = tidy(own);
    if (own.length > 160 || !(/\d/.test(own) || isLoading(own) || isFailure(own))) continue;
    lines.set(el, own);
    for (const box of [el, parentOf(el)])
      if (box && (box === el || !lines.has(box)) && isShort(box)) lines.set(box, shorten(wordsShown(box), 200));
  }
  return lines;
}

/** Of several pairs of arrows, those further out step through something else, such as single records. */
function nearestArrows(controls: Control[], { roots }: List): Control[] {
  const lineage = lineageOf(roots[0]);
  const distance = ({ el }: Control) => lineage.findIndex((outer) => holds(outer, el));
  const isArrow = ({ step }: Control) => step === "next" || step === "previous";
  const nearest = Math.min(...controls.filter(({ step }) => step === "next").map(distance));
  const saysPage = ({ el }: Control) => nearby(el, 3, isPagerBox) !== undefined;
  return controls.filter((control) => !isArrow(control) || distance(control) <= nearest || saysPage(control));
}

export function settingsOf(scan: Scan): Map<List, Setting> {
  const settings = new Map(scan.lists.map((list) => [list, { controls: [], count: {}, loading: false } as Setting]));
  if (scan.lists.length === 0) return settings;
  const ownersOf = ownership(scan);
  const owned = findControls(scan.loose).map((control) => ({ control, owners: ownersOf(control.el) }));
  for (const [list, setting] of settings) {
    const isAbove = ({ el, step }: Control) => step === "more" && scan.loose.indexOf(el) < (scan.places.get(list) ?? 0);
    const ranked = (rank: number) => owned.filter(({ owners, control }) => owners[rank] === list && !isAbove(control));
    // In doubt, a pager that comes after some lesser list is the main one's too.
    setting.controls = nearestArrows(
      (ranked(0).length > 0 ? ranked(0) : ranked(1)).map(({ control }) => control),
      list,
    );
  }
  const lines = linesIn(scan);
  for (const [el, text] of lines) {
    if (isUnfilteredCount(text, lines.get(parentOf(el) ?? el))) continue;
    const isAtPager =
      Boolean(nearby(el, 3, isPagerBox)) || owned.some(({ control }) => control.el.parentElement === el);
    if (!isAtPager && el.closest("body > header, nav, [role=banner]")) continue;
    // What can be chosen is the size of a page.
    if (el.closest("select, [role=combobox], [role=option], [aria-haspopup]")) continue;
    const isShown = () => el.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    const [above] = isFailure(text) && isShown() ? ownersOf(el) : [];
    if (above && endsAt(above, el)) (settings.get(above) as Setting).failed = true;
    if (!isAtPager && !isLoading(text) && scan.lists.every(({ title }) => isBlank(countIn(text, false, title))))
      continue;
    for (const [rank, list] of ownersOf(el).entries()) {
      const setting = settings.get(list) as Setting;
      const [said, known] = [countIn(text, isAtPager, list.title), setting.count];
      setting.loading ||= isLoading(text) && isShown();
      if (said.total !== undefined && said.total < list.rows.length && said.from === undefined) continue;
      const trust = ({ from, sure, total }: Count) => (from !== undefined ? 3 : sure ? 2 : total !== undefined ? 1 : 0);
      const isBetter =
        trust(said) > trust(known) || (trust(said) === trust(known) && (said.total ?? 0) > (known.total ?? 0));
      setting.count = isBetter && (rank === 0 || trust(known) === 0) ? { ...known, ...said } : { ...said, ...known };
    }
  }
  return settings;
}

/** It stands in brackets after a count of matches, as a link to all rows does. */
function isUnfilteredCount(text: string, line = ""): boolean {
  const [, matches = "", remark = ""] = /^(.*?)[(（](.*)[)）]/.exec(line) ?? [];
  return remark.includes(text) && countIn(matches.trim(), false, "").sure === true;
}

/** Whether an element stands where a list's next row would. */
function endsAt({ rows }: List, el: Element): boolean {
  const [last, line] = [rows.at(-1)?.getBoundingClientRect(), el.getBoundingClientRect()];
  return last !== undefined && line.top > last.top && line.top < last.bottom + 150;
}

const isBlank = ({ total, page }: Count) => total === undefined && page === undefined;

export function orderOf({ head }: List): { column: string; descending: boolean } | undefined {
  for (const cell of head) {
    const stated = attribute(cell, "aria-sort") || hintWords(cell).join(" ");
    const glyph = /[▲▴↑]/.test(cell.textContent) ? "asc" : "";
    const [, way] =
      /\b(asc|desc)(ending)?\b/.exec(`${stated} ${glyph} ${/[▼▾↓]/.test(cell.textContent) ? "desc" : ""}`) ?? [];
    const isBoth = /[▲▴↑]\s*[▼▾↓]/.test(cell.textContent);
    if (way && !isBoth && stated !== "desc") return { column: headingOf(cell), descending: way === "desc" };
  }
  return undefined;
}
