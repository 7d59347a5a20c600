// Where a list's rows lie in what scrolls them, and so which rows of the whole they are.

import { Trait, traitsOf } from "../bridge";
import { closest, holds, parentOf } from "../dom";
import { bottom, type Rect, viewport } from "../geometry";
import { overflows, ownsItsOverflow, pageScroller } from "../see/bounds";
import { markOf } from "./cells";
import type { List } from "./list";

/** How many rows are compared, to tell how far a list has moved. */
const COMPARED = 200;

export interface Extent {
  scroller: Element;
  /** It takes the wheel by script, and has no scroll bar of the browser's. */
  scripted: boolean;
  port: Rect;
  /** How far it can still scroll down. */
  room: number;
  /** The blank space that is kept for rows above and below those drawn. */
  above: number;
  below: number;
  pitch: number;
  last: Rect;
}

/** What is remembered of a list from one look to the next. */
export interface Track {
  /** The number of the first row that is drawn. */
  first: number;
  count: number;
  opening: string;
  /** The marks of the last rows. */
  tail: string[];
  virtual: boolean;
  /** The blank space above the very first row. */
  margin: number;
  /** Scrolling has brought rows. */
  grows: boolean;
  /** Scrolling to the end of these very rows brought no more. */
  ended: boolean;
}

function scrollsDown(el: Element): boolean {
  if (!ownsItsOverflow(el) || el.scrollHeight <= el.clientHeight + 4 || !overflows(el).y) return false;
  const { overflowY } = getComputedStyle(el);
  const takesWheel = (it: Element | null) => it !== null && Boolean(traitsOf(it) & Trait.wheel);
  return /auto|scroll/.test(overflowY) || (overflowY === "hidden" && (takesWheel(el) || takesWheel(parentOf(el))));
}

/** Where the blank space ends that lies beyond a row. */
function edgeBeyond(row: Element, list: List, scroller: Element, side: "top" | "bottom"): number {
  const sibling = side === "top" ? "previousElementSibling" : "nextElementSibling";
  const isContent = (el: Element) =>
    !list.members.has(el) && !holds(el, list.head[0] ?? null) && el.checkVisibility() && el.textContent.trim();
  const outer = side === "top" ? Math.min : Math.max;
  let edge = row.getBoundingClientRect()[side];
  for (let at: Element | null = row; at && at !== scroller; at = parentOf(at)) {
    edge = outer(edge, at.getBoundingClientRect()[side]);
    for (let other = at[sibling]; other; other = other[sibling]) {
      if (isContent(other)) return edge;
      if (other.clientHeight > 0 && !list.members.has(other)) edge = outer(edge, other.getBoundingClientRect()[side]);
    }
  }
  if (scroller === pageScroller()) return edge;
  const top = scroller.getBoundingClientRect().top - scroller.scrollTop;
  return side === "top" ? top : top + scroller.scrollHeight;
}

export function extentOf(list: List): Extent | undefined {
  const [firstRow, lastRow] = [list.rows[0], list.rows.at(-1)];
  if (!firstRow || !lastRow) return undefined;
  const box = closest(parentOf(firstRow), scrollsDown);
  const scroller = box ?? pageScroller();
  const [first, last] = [firstRow.getBoundingClientRect(), lastRow.getBoundingClientRect()];
  return {
    scroller,
    scripted: box !== null && getComputedStyle(box).overflowY === "hidden",
    port: box?.getBoundingClientRect() ?? viewport(),
    room: scroller.scrollHeight - (box?.clientHeight ?? innerHeight) - scroller.scrollTop,
    above: first.top - edgeBeyond(firstRow, list, scroller, "top"),
    below: edgeBeyond(lastRow, list, scroller, "bottom") - last.bottom,
    pitch: Math.max(1, (last.bottom - first.top) / list.rows.length),
    last,
  };
}

/** The number that the first row has if the rows overlap those seen before. Of several, the nearest to `guess`. */
function aligned(list: List, known: Track, guess: number): number | undefined {
  const marks = list.rows.slice(0, COMPARED).map(markOf);
  const start = known.first + known.count - known.tail.length;
  let best: number | undefined;
  for (let shift = 1 - marks.length; shift < known.tail.length; shift++) {
    const agrees = marks.every((mark, at) => (known.tail[at + shift] ?? mark) === mark);
    const first = start + shift;
    if (agrees && first >= 0 && Math.abs(first - guess) < Math.abs((best ?? Infinity) - guess)) best = first;
  }
  return best;
}

/** While it is `scrolled` by us, a list may also drop rows from its top and keep no space for them. */
export function follow(list: List, extent: Extent | undefined, known: Track | undefined, scrolled: boolean): Track {
  const tail = list.rows.slice(-COMPARED).map(markOf);
  const opening = list.rows[0] ? markOf(list.rows[0]) : "";
  const fresh = {
    first: 0,
    count: list.rows.length,
    opening,
    tail,
    virtual: false,
    margin: 0,
    grows: false,
    ended: false,
  };
  if (!extent) return fresh;
  const { scroller, above, below, pitch, port, room } = extent;
  const least = scroller === pageScroller() ? port.height : Math.max(3 * pitch, 120);
  const isAtTop = scroller.scrollTop < 1;
  const virtual = Boolean(known?.virtual) || (below > least && room > 2) || (above > least && !isAtTop);
  const margin = isAtTop ? above : (known?.margin ?? 0);
  const guess = virtual ? Math.max(0, Math.round((above - margin) / pitch)) : 0;
  let first = guess;
  if (known && !virtual && known.opening === opening) first = known.first;
  else if (known && (virtual ? guess > 0 : scrolled)) first = aligned(list, known, guess) ?? guess;
  const isSame = known?.first === first && known.count === fresh.count && known.tail.at(-1) === tail.at(-1);
  const hasGrown = known !== undefined && known.opening === opening && fresh.count > known.count;
  const grows = hasGrown || (Boolean(known?.grows) && (isSame || scrolled)) || (scrolled && !isSame);
  return { ...fresh, first, virtual, margin, grows, ended: isSame && known.ended };
}

/** Whether rows might come if it were scrolled further. */
export function mayGrow({ room, last, port }: Extent, track: Track): boolean {
  if (track.ended) return false;
  return track.grows || (room > 2 && (bottom(last) > bottom(port) || room < port.height / 2));
}

/** The box that scrolls a grid sideways, if the grid draws only some of its columns. */
export function sideScroller(list: List): Element | undefined {
  const stated = Number(list.roots[0].getAttribute("aria-colcount"));
  const drawn = new Set(list.head.map((cell) => cell.getAttribute("aria-colindex")));
  if (!(stated > drawn.size) || drawn.has(null)) return undefined;
  const scrolls = (el: Element) => overflows(el).x && /auto|scroll/.test(getComputedStyle(el).overflowX);
  const parts = [...list.members].filter((part) => !holds(part, list.head[0] ?? null));
  return (
    parts.map((part) => closest(parentOf(part), scrolls)).find((box) => box && holds(list.roots[0], box)) ?? undefined
  );
}
