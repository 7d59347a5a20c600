// One move through a list: what to press or scroll, and whether its rows have come. See `src/lists/advance.rs`.

import { ask } from "../bridge";
import { bottom, center, intersect, type Point, type Rect, viewport } from "../geometry";
import { keyOf } from "../handles";
import { type Mask, useMask } from "../mask/fields";
import { pageScroller } from "../see/bounds";
import { nextFrame } from "../watch/settle";
import { labelOf, wordsShown } from "./cells";
import { type Extent, sideScroller } from "./extent";
import { beside, type Column, type Sheet } from "./list";
import { changeCount, invalidate, keyAt, type Standing, survey, viewOf } from "./reading";

/** A timer that is longer than this more likely dismisses a message than brings rows. */
const LONGEST_TIMER_MS = 3000;
/** Rows that are drawn a few at a time come no further apart than this. */
const DRAWING_MS = 60;
/** How long a request may still be for the cells of rows that have come. */
const FILLING_MS = 4000;
/** How long the end of the rows stays in view, before the very end of the page is tried. */
const LINGER_MS = 250;

/** Where a move began. It goes through Rust, since the move may end in another document. */
interface Trail {
  name: string;
  kind: string;
  title: string;
  way: "page" | "more" | "scroll" | "top" | "across";
  /** A glance at the end of a page, in case that loads the rest of it. */
  brief: boolean;
  digest: number;
  lastKey: number;
  opening: number;
  page: number | undefined;
  goal: number;
}

type Wheel = { at: Point; by: number };
type Plan =
  | { move: "none" | "lost" | "no_way" | "failed" }
  | { move: "press"; key: number; label: string; trail: Trail; may_end: boolean }
  | { move: "scroll"; wheel: Wheel | undefined; trail: Trail; brief: boolean; expects_more: boolean };

let began = 0;
let armed = -Infinity;
let course: { rewound?: boolean; bottomed?: boolean; firstRow?: Element | undefined } = {};

const pressing = (el: Element) => ({
  key: keyOf(el),
  label: el instanceof HTMLInputElement ? el.value : wordsShown(el) || labelOf(el),
});

function hash(text: string): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
  return sum;
}

const digestOf = ({ track }: Standing) => hash([track.first, track.count, track.opening, ...track.tail].join("\n"));
const lastKeyOf = (standing: Standing) => keyAt(standing, standing.list.rows.length - 1);

function scrollBy({ scroller, scripted }: Extent, by: number): Wheel | undefined {
  if (scroller !== pageScroller()) scroller.scrollIntoView({ block: "nearest", behavior: "instant" });
  if (scripted) return { at: center(intersect(scroller.getBoundingClientRect(), viewport())), by };
  scroller.scrollBy({ top: by, behavior: "instant" });
  return undefined;
}

async function scrollOn({ extent, track }: Standing): Promise<Wheel | undefined> {
  if (!extent) return undefined;
  const { last, port, room } = extent;
  // The last row stays in view, so that none is passed over.
  const by = track.virtual ? last.y - port.y - port.height * 0.2 : bottom(last) - port.y - port.height * 0.5;
  if (room > 2) return scrollBy(extent, Math.max(by, 1));
  // At the very end already, only coming back to it can set off a load.
  if (!extent.scripted) scrollBy(extent, -port.height);
  await nextFrame();
  return scrollBy(extent, port.height);
}

/** Unless a move is `fresh`, what the one before it set going is still waited for. */
export async function planMove(
  name: string,
  toward: "start" | "onward",
  fresh: boolean,
  widens: boolean,
  lastRead: string | null,
): Promise<Plan> {
  const standing = survey().find((it) => it.name === name);
  if (!standing) return { move: "lost" };
  const { list, pager, extent, track, page, total, before, after } = standing;
  const lastKey = Math.min(lastKeyOf(standing), Number(lastRead ?? Infinity));
  const trail = (way: Trail["way"], goal = page ?? 1, brief = false): Trail => {
    began = performance.now();
    if (fresh || way === "page" || began - armed > 30_000) {
      armed = began;
      ask({ about: "arm", deed: 0 });
    }
    course = { firstRow: list.rows[0] };
    const { kind, title } = list;
    const [digest, opening] = [digestOf(standing), hash(track.opening)];
    return { name, kind, title, way, brief, digest, lastKey, opening, page, goal };
  };
  const scroll = (trail: Trail, wheel?: Wheel): Plan => {
    const expects_more = (total ?? 0) > track.first + track.count && !pager.onward;
    return { move: "scroll", trail, wheel, brief: trail.brief, expects_more };
  };
  if (toward === "start") {
    if (pager.back && (before === "page" || (page ?? 1) > 1)) {
      const goal = typeof pager.back.step === "number" ? pager.back.step : 1;
      return { move: "press", ...pressing(pager.back.el), trail: trail("page", goal), may_end: page === undefined };
    }
    if (before === "virtual" && extent) return scroll(trail("top"), scrollBy(extent, -extent.scroller.scrollHeight));
    if (before) return { move: "no_way" };
    return widens && sideScroller(list) ? scroll(trail("across")) : { move: "none" };
  }
  // Rows may have come by themselves since the last were read.
  if (lastKey < lastKeyOf(standing)) return scroll(trail("scroll", page, true));
  if (after === "virtual" || after === "scroll") return scroll(trail("scroll"), await scrollOn(standing));
  if (!after) return { move: "none" };
  if (extent && !track.ended && extent.room > 2 && bottom(extent.last) > bottom(extent.port)) {
    return scroll(trail("scroll", page, true), await scrollOn(standing));
  }
  if (!pager.onward) return { move: standing.failed ? "failed" : "no_way" };
  const may_end = pager.mayEnd || total === track.first + track.count;
  const pressed = after === "page" ? trail("page", (page ?? 1) + 1) : trail("more");
  return { move: "press", ...pressing(pager.onward.el), trail: pressed, may_end };
}

/** Scrolling brought nothing, which holds for as long as the rows stay as they are. */
export function noteEnd(name: string): void {
  const standing = survey().find((it) => it.name === name);
  if (standing) standing.track.ended = true;
  invalidate();
}

function findAgain({ name, kind, title, way, goal }: Trail): Standing | undefined {
  const all = survey({ name, kind, page: goal, scrolled: way === "scroll" || way === "more" });
  const kin = all.filter(({ list }) => list.kind === kind);
  const titled = kin.filter(({ list }) => list.title === title);
  return titled.length === 1 ? titled[0] : kin.find((it) => it.name === name);
}

/** A grid that draws only the columns in view is scrolled across, and back. */
async function acrossOf(trail: Trail, standing: Standing, from: number): Promise<Sheet | undefined> {
  const box = sideScroller(standing.list);
  if (!box) return undefined;
  let sheet: Sheet = { columns: [], rows: [] };
  for (let left = 0; left < box.scrollWidth - box.clientWidth * 0.2; left += box.clientWidth * 0.8) {
    box.scrollTo({ left, behavior: "instant" });
    await rest();
    const now = findAgain(trail);
    if (!now || now.list.rows.length < standing.list.rows.length || keyAt(now, 0) !== keyAt(standing, 0))
      return undefined;
    const { columns, rows } = now.list.read(from);
    sheet = beside(sheet, { columns, rows: rows.slice(0, standing.list.rows.length - from) });
  }
  box.scrollTo({ left: 0, behavior: "instant" });
  await rest();
  return sheet;
}

/** Waits for a frame in which nothing changes, if one comes soon. */
async function rest(): Promise<void> {
  for (let frames = 0, seen = -1; frames < 8 && seen !== changeCount(); frames++) {
    seen = changeCount();
    await nextFrame();
  }
}

const hasTimers = (longestDelay: number) => ask({ about: "timers", longestDelay, older: false }) > 0;

interface Wait {
  trail: Trail;
  /** No request is under way. */
  idle: boolean;
  /** It has been waited for long enough, so what is there counts. */
  overdue: boolean;
  columns: Column[];
  drawnAt: Rect | null;
  mask: Mask;
}

export async function awaitRows({ trail, idle, overdue, columns, drawnAt, mask }: Wait) {
  useMask(mask);
  if (document.readyState === "loading") return { status: "busy" };
  const isNewDocument = began === 0;
  if (!isNewDocument || hasTimers(DRAWING_MS)) await rest();
  const { way, brief } = trail;
  const isQuiet = overdue || (idle && !hasTimers(brief ? 700 : LONGEST_TIMER_MS));
  const standing = findAgain(trail);
  if (!standing) return { status: isQuiet ? "lost" : "busy" };
  const { list, extent, track, page, after } = standing;
  const isLoading = standing.loading || list.roots[0].closest("[aria-busy=true]") !== null;
  const isSettled = isQuiet && (overdue || brief || !isLoading);
  const goesOn = way === "scroll" || way === "more";
  const isReplaced = way === "more" && track.first === 0 && hash(track.opening) !== trail.opening;
  const from = goesOn && !isReplaced ? firstAfter(standing, trail.lastKey) : 0;
  // Two pages may be alike in all but their number, but a pager may also show its number ahead of the rows.
  const isTurned =
    page !== trail.page && page === trail.goal && list.rows[0] !== course.firstRow && isSettled && !isLoading;
  const hasMoved = goesOn
    ? from < list.rows.length
    : way === "across" || digestOf(standing) !== trail.digest || isTurned;

  if (!hasMoved || (list.rows.length === 0 && !isSettled)) {
    if (!isSettled) return { status: "busy" };
    if (way !== "scroll" || brief || course.bottomed || !extent || extent.room <= 2)
      return { status: isLoading && !brief ? "loading" : "still" };
    if (performance.now() - began < LINGER_MS) return { status: "busy" };
    course.bottomed = true;
    return { status: "busy", wheel: scrollBy(extent, extent.room) };
  }
  // Rows can come before the pager that leads on from them.
  const leadsOn =
    after !== undefined && (way !== "more" || after === "load_more") && (way !== "page" || after !== "scroll");
  const isFilling = !idle && performance.now() - began < FILLING_MS;
  const isPagerBehind = way === "page" && page !== undefined && page === trail.page;
  if (!isSettled && (!leadsOn || isPagerBehind || (way === "page" && isLoading) || isFilling || hasTimers(DRAWING_MS)))
    return { status: "busy" };
  if (goesOn && from === 0 && !isReplaced && keyAt(standing, 0) > trail.lastKey + 1) return { status: "skipped" };
  const top = list.rows[0]?.getBoundingClientRect().top ?? 0;
  if (way === "page" && extent && !course.rewound && (track.first > 0 || top < extent.port.y)) {
    course.rewound = true;
    const wheel = scrollBy(
      extent,
      track.virtual ? -extent.scroller.scrollHeight : top - extent.port.y - extent.port.height * 0.2,
    );
    if (track.virtual) return { status: "busy", wheel };
  }

  const view = viewOf(standing, from, drawnAt);
  const across = await acrossOf(trail, standing, from);
  const sheet = beside(
    { columns, rows: [] },
    across ?? { columns: view.columns, rows: view.rows.map(({ cells }) => cells) },
  );
  const rows = view.rows.map((row, at) => ({ ...row, cells: sheet.rows[at] ?? [] }));
  const before = isReplaced ? "page" : standing.before;
  const truncated = view.truncated && !across;
  return { status: "moved", name: standing.name, view: { ...view, columns: sheet.columns, rows, before, truncated } };
}

function firstAfter(standing: Standing, key: number): number {
  let at = standing.list.rows.length;
  while (at > 0 && keyAt(standing, at - 1) > key) at -= 1;
  return at;
}
