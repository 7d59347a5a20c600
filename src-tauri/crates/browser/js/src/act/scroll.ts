import { Trait, traitsOf } from "../bridge";
import { closest, elementAt } from "../dom";
import { area, center, intersect, type Point, viewport } from "../geometry";
import { handleOf, keyOf } from "../handles";
import { overflows, ownsItsOverflow, pageScroller } from "../see/bounds";
import { findLayers } from "../see/layers";

/** Leaves some of the old view on screen, to read on from. */
const SHARE_OF_VIEW = 0.85;

export interface Scrolled {
  /** `page`, `box`, or `none` where nothing here scrolls that way. */
  what: string;
  moved: number;
  /** The room that is left in that direction. */
  remaining: number;
  /** Where to turn the wheel, for a box that scrolls by script. */
  wheel: Point | null;
  distance: number;
  /** The frame to ask instead, where the page itself is fixed. */
  frame?: number | undefined;
}

function scrollsAlong(el: Element, axis: "x" | "y"): boolean {
  if (!ownsItsOverflow(el) || !overflows(el)[axis]) return false;
  const overflow = getComputedStyle(el).getPropertyValue(`overflow-${axis}`);
  return /auto|scroll/.test(overflow) || (overflow === "hidden" && Boolean(traitsOf(el) & Trait.wheel));
}

function largestInView(test: (el: Element) => boolean): Element | undefined {
  const spots = [0.5, 0.25, 0.75].flatMap((fx) =>
    [0.5, 0.25, 0.75].map((fy) => ({ x: innerWidth * fx, y: innerHeight * fy })),
  );
  const boxes = spots.flatMap((spot) => closest(elementAt(spot), test) ?? []);
  const shown = (el: Element) => area(intersect(el.getBoundingClientRect(), viewport()));
  return boxes.toSorted((a, b) => shown(b) - shown(a))[0];
}

/** With no element named: the page, or where that is fixed or blocked, the largest box in view that scrolls. */
function mainScroller(axis: "x" | "y"): Element | null {
  const page = pageScroller();
  const largest = largestInView((el) => scrollsAlong(el, axis));
  const room = axis === "y" ? page.scrollHeight - innerHeight : page.scrollWidth - innerWidth;
  if (largest && (room < 40 || findLayers().veil)) return largest;
  return room > 0 ? page : null;
}

export function scroll(key: number | null, axis: "x" | "y", sign: number): Scrolled {
  const start = key === null ? undefined : handleOf(key)?.surface;
  const page = pageScroller();
  const scroller = start
    ? (closest(start, (el) => scrollsAlong(el, axis)) ?? (overflows(page)[axis] ? page : null))
    : mainScroller(axis);
  const box = scroller && scroller !== page ? scroller : undefined;
  const view = box ? box.getBoundingClientRect() : viewport();
  const size = axis === "y" ? Math.min(view.height, innerHeight) : Math.min(view.width, innerWidth);
  const distance = Math.round(size * SHARE_OF_VIEW) * sign;
  const wheel = center(intersect((box ?? start)?.getBoundingClientRect() ?? view, viewport()));
  if (!scroller) {
    const frame = key === null ? largestInView((el) => el.matches("iframe, frame")) : undefined;
    return { what: "none", moved: 0, remaining: 0, wheel, distance, frame: frame && keyOf(frame) };
  }

  const position = () => (axis === "y" ? scroller.scrollTop : Math.abs(scroller.scrollLeft));
  const before = position();
  const isScripted = box !== undefined && getComputedStyle(box).getPropertyValue(`overflow-${axis}`) === "hidden";
  if (!isScripted) scroller.scrollBy({ [axis === "y" ? "top" : "left"]: distance, behavior: "instant" });
  const room =
    axis === "y" ? scroller.scrollHeight - scroller.clientHeight : scroller.scrollWidth - scroller.clientWidth;
  return {
    what: box ? "box" : "page",
    moved: Math.abs(position() - before),
    remaining: Math.max(0, sign > 0 ? room - position() : position()),
    wheel: isScripted ? wheel : null,
    distance,
  };
}
