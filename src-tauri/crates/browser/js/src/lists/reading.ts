// The page's lists as they are now. A list that nothing has touched is not looked for again.

import { closest, holds } from "../dom";
import { contentBox, Placement, type Rect } from "../geometry";
import { handleOf, keyOf } from "../handles";
import { type Mask, useMask } from "../mask/fields";
import { pageScroller } from "../see/bounds";
import { findLayers, liesOver } from "../see/layers";
import { addressOf, markOf } from "./cells";
import { type Extent, extentOf, follow, mayGrow, sideScroller, type Track } from "./extent";
import { filtersIn } from "./filters";
import { isRendered, type List } from "./list";
import { findControls, type Pager, pagerOf, placeIn } from "./pager";
import { type Scan, scan } from "./scan";
import { bulkOf, orderOf, ownership, type Setting, settingsOf } from "./setting";

const MOST_ROWS = 200_000;
const MOST_RECORDS = 300;

export type Way = "page" | "load_more" | "scroll" | "virtual";

/** A list with all that is known of it but its cells. */
export interface Standing extends Setting {
  /** Its kind, and which of that kind it is. */
  name: string;
  list: List;
  pager: Pager;
  extent: Extent | undefined;
  track: Track;
  total: number | undefined;
  page: number | undefined;
  before: Way | undefined;
  after: Way | undefined;
}

/** What the move under way knows, and the page may not tell. */
export interface Hint {
  name: string;
  kind: string;
  page: number;
  scrolled: boolean;
}

let latest: Scan | undefined;
let standings: Standing[] = [];
let filters: string[] = [];
let hint: Hint = { name: "", kind: "", page: 1, scrolled: false };
/** How often anything on the page has changed, and how often it had at the last look. */
let changes = 1;
let changesSeen = 0;
let told = "";
const touched = new WeakSet<List>();
const serials = new WeakMap<List, number>();
const tracks = new Map<string, Track>();
const observer = new MutationObserver(noteRecords);

function touch(target: Node, reachesDown: boolean): void {
  const el = target instanceof Element ? target : (target.parentElement ?? (target as ShadowRoot).host);
  for (const list of latest?.lists ?? []) {
    if (touched.has(list) || !el) continue;
    if (list.roots.some((root) => holds(root, el) || (reachesDown && holds(el, root)))) touched.add(list);
  }
}

function noteRecords(records: MutationRecord[]): void {
  changes += records.length;
  if (records.length > MOST_RECORDS) touch(document.documentElement, true);
  else for (const { target, type } of records) touch(target, type === "attributes");
}

function noteEvent(event: Event): void {
  changes += 1;
  if (event.type === "input") touch(event.composedPath()[0] as Node, false);
}

export function changeCount(): number {
  noteRecords(observer.takeRecords());
  return changes;
}

/** Takes in the rows that have come after a list's last, at a cost that does not grow with those before. */
function extend({ list, track }: Standing): boolean {
  const [first, last] = [list.rows[0], list.rows.at(-1)];
  if (!first?.isConnected || !last?.isConnected || track.virtual || list.numbers) return false;
  if (markOf(first) !== track.opening || markOf(last) !== track.tail.at(-1)) return false;
  const added: Element[] = [];
  for (let el = last.nextElementSibling; el; el = el.nextElementSibling) if (isRendered(el)) added.push(el);
  const count = added.findLastIndex(list.admits) + 1;
  if (count === 0 || !added.slice(0, count).every(list.admits)) return false;
  for (const row of added.slice(0, count)) {
    list.rows.push(row);
    list.members.add(row);
  }
  touched.delete(list);
  serials.delete(list);
  return true;
}

function standingOf(list: List, name: string, setting: Setting): Standing {
  const isHinted = name === hint.name;
  const extent = extentOf(list);
  const track = follow(list, extent, tracks.get(name), isHinted && hint.scrolled);
  tracks.set(name, track);
  const { count, controls } = setting;
  const pager = pagerOf(controls, count.page ?? (isHinted ? hint.page : 1));
  const isPaged = controls.some(({ step }) => step !== "more");
  // Some grids count only the rows of the page shown.
  const total = count.total ?? (isPaged ? undefined : list.stated);
  const page = pager.page ?? count.page ?? (count.from === 1 ? 1 : undefined);
  const { page: addressed = 1, skipped = 0 } = placeIn(location.href);
  const isLater = (page ?? 1) > 1 || (count.from ?? 1) > 1 || pager.back !== undefined;
  const seemsLater = !pager.starts && page === undefined && !track.grows && (addressed > 1 || skipped > 0);
  const isLast =
    count.to !== undefined ? count.to >= (total ?? 0) : count.page !== undefined && count.page === count.pages;
  const isWhole = total === track.first + list.rows.length && !isLater;
  const isDrawnInPart =
    track.virtual &&
    !track.ended &&
    extent &&
    extent.room > 2 &&
    (extent.below > 8 || extent.scroller !== pageScroller());
  let after: Way | undefined;
  if (isDrawnInPart) after = "virtual";
  else if (pager.onward && !isLast) after = pager.onward.step === "more" ? "load_more" : "page";
  else if (pager.goesOn || (count.pages ?? 0) > (count.page ?? Infinity)) after = "page";
  else if (setting.failed && !isWhole && !isLast) after = "load_more";
  else if (
    extent &&
    !(isPaged && (isLast || (page ?? 1) > 1)) &&
    !isWhole &&
    (mayGrow(extent, track) || (setting.loading && !track.ended))
  )
    after = "scroll";
  const before =
    track.virtual && track.first > 0
      ? "virtual"
      : (isLater || seemsLater) && !(track.grows && !isPaged)
        ? "page"
        : undefined;
  return { ...setting, name, list, pager, extent, track, total, page, before, after };
}

export function survey(given?: Hint): Standing[] {
  if (given) hint = given;
  if (changeCount() === changesSeen && !given) return standings;
  changesSeen = changes;
  const isIntact = (standing: Standing) =>
    standing.list.roots.every((root) => root.isConnected) &&
    standing.list.rows.length > 0 &&
    (!touched.has(standing.list) || (given?.scrolled && standing.name === given.name && extend(standing)));
  latest = scan(
    standings.filter(isIntact).map(({ list }) => list),
    hint.kind,
  );
  for (const root of [document, ...latest.shadows]) {
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  }
  for (const type of ["input", "scroll"]) addEventListener(type, noteEvent, { capture: true, passive: true });
  filters = filtersIn(latest);
  const kinds = new Map<string, number>();
  standings = [...settingsOf(latest)].map(([list, setting]) => {
    kinds.set(list.kind, (kinds.get(list.kind) ?? 0) + 1);
    if (!serials.has(list)) serials.set(list, changes);
    return standingOf(list, `${list.kind} #${kinds.get(list.kind)}`, setting);
  });
  hint = { ...hint, scrolled: false };
  return standings;
}

/** Has the next survey look again, at what may have changed with no mutation. */
export function invalidate(): void {
  changes += 1;
}

export const keyAt = ({ list, track }: Standing, at: number) => list.numbers?.[at] ?? track.first + at;

/** See `ListView` in `protocol/src/list.rs`. It holds the rows from `from` on. */
export function viewOf(standing: Standing, from: number, drawnAt: Rect | null) {
  const { list, controls, total, page, before, after } = standing;
  const placement = new Placement(drawnAt);
  const rectOf = (el: Element) => placement.toTop(el.getBoundingClientRect());
  const { columns, rows } = list.read(from);
  const isWide = sideScroller(list) !== undefined;
  const next = after === "page" ? standing.pager.onward?.el : undefined;
  return {
    url: location.href,
    title: list.title,
    columns,
    rows: rows.slice(0, MOST_ROWS).map((cells, at) => ({
      cells,
      rect: rectOf(list.rows[from + at] as Element),
      key: String(keyAt(standing, from + at)),
    })),
    aside: list.aside,
    filters,
    order: orderOf(list),
    ...{ total, page, after },
    // Going to the start brings the columns that are not drawn.
    before: before ?? (isWide ? "virtual" : undefined),
    pager: controls.map(({ el }) => rectOf(el)),
    pager_links: [...new Set(controls.flatMap(({ el }) => addressOf(el) ?? []))],
    next: next && rectOf(next),
    next_link: addressOf(next),
    truncated: rows.length > MOST_ROWS || isWide,
  };
}

/** The pager of a frame that has no list to speak of, which then turns another frame's. */
function strayPager(drawnAt: Rect | null) {
  if (!latest || (window === top && latest.frames.length === 0)) return undefined;
  if (latest.lists.some(({ aside, width }) => !aside && width > 1)) return undefined;
  // Bare arrows and "More" belong to the tabs and menus around a frame.
  const controls = findControls(latest.loose).filter(({ step }) => step !== "more");
  if (!controls.some(({ step, sure }) => sure || typeof step === "number")) return undefined;
  const { page, onward, back, goesOn } = pagerOf(controls, 1);
  const rectOf = (el: Element) => new Placement(drawnAt).toTop(el.getBoundingClientRect());
  return {
    page,
    before: back || (page ?? 1) > 1 ? "page" : undefined,
    after: onward || goesOn ? "page" : undefined,
    pager: controls.map(({ el }) => rectOf(el)),
    next: onward && rectOf(onward.el),
  };
}

function gist(): string {
  const facts = survey().map(({ list, name, controls, total, page, before, after }) => [
    controls.map(({ el }) => el.getBoundingClientRect()),
    [name, serials.get(list), list.title],
    [total, page, before, after],
  ]);
  const frames = latest?.frames.map((el) => keyOf(el));
  return JSON.stringify([location.href, facts, facts.length > 0 && filters, frames, strayPager(null)]);
}

export const listsChanged = () => gist() !== told;

export function lists(drawnAt: Rect | null, mask: Mask) {
  useMask(mask);
  invalidate();
  told = gist();
  const veil = standings.length + (latest?.frames.length ?? 0) > 1 ? findLayers().veil : null;
  const liesOnTop = (el: Element) =>
    el === veil ||
    (veil !== null && getComputedStyle(el).position !== "static" && liesOver(veil, el, el.getBoundingClientRect()));
  const isBlocked = (el: Element) => veil !== null && !closest(el, liesOnTop);
  const isShown = (el: Element) =>
    el.checkVisibility({ visibilityProperty: true }) || getComputedStyle(el).display === "contents";
  const weightOf = ({ list, name, controls, total }: Standing) =>
    bulkOf(list) * (controls.length > 0 || total !== undefined ? 4 : 1) * (name.endsWith("#1") ? 1 : 0.3);
  return {
    lists: standings
      .filter(({ list }) => isShown(list.rows[0] ?? list.roots[0]))
      .map((standing) => ({
        name: standing.name,
        weight: weightOf(standing),
        blocked: isBlocked(standing.list.roots[0]),
        view: viewOf(standing, 0, drawnAt),
      })),
    stray_pager: strayPager(drawnAt),
    frames: (latest?.frames ?? []).filter(isShown).map((el) => ({
      key: keyOf(el),
      rect: new Placement(drawnAt).toTop(contentBox(el)),
      blocked: isBlocked(el),
    })),
  };
}

/** The name of the list that an element is in, or belongs to. */
export function listHolding(key: number): string | null {
  const [el, all] = [handleOf(key)?.el, survey()];
  if (!el || !latest) return null;
  const isIn = ({ list }: Standing) => closest(el, (outer) => list.members.has(outer));
  const turns = ({ controls }: Standing) => controls.some((it) => holds(it.el, el) || holds(el, it.el));
  const within = all.filter(({ list }) => holds(el, list.roots[0])).sort((a, b) => bulkOf(b.list) - bulkOf(a.list));
  const [owner] = ownership(latest)(el);
  return (all.find(isIn) ?? all.find(turns) ?? within[0] ?? all.find(({ list }) => list === owner))?.name ?? null;
}
