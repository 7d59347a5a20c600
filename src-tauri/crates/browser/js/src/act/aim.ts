// Finds a point at which a click would really reach an element, scrolling if it must.

import { closest, elementAt, holds, parentOf } from "../dom";
import { area, center, contentBox, inflate, intersect, type Point, plain, type Rect, viewport } from "../geometry";
import { type Handle, handleOf, isControlSurface, keyOf } from "../handles";
import { pageScroller, scrollsNatively } from "../see/bounds";
import { spotsIn, works } from "../see/cover";
import { hostToHover } from "../see/hover";
import { describeObstacle, type Obstacle } from "../see/layers";
import { isDisabled } from "../see/states";
import { chosenWords } from "./cells";

export { chooseCell, isGridCell } from "./cells";

export type Aim =
  | { status: "ready"; point: Point; rect?: Rect; scrolled: boolean }
  | { status: "gone" | "hidden" | "disabled" | "moving" }
  | { status: "awaits_hover"; host: number }
  | { status: "covered"; by: Obstacle | null };

function drawnRects(el: Element): Rect[] {
  const own = [...el.getClientRects()].filter((rect) => area(rect) > 1);
  return own.length > 0 ? own : [...el.children].flatMap(drawnRects);
}

/** The part of the viewport that the element's scrolling ancestors leave to it. */
function portOf(el: Element): Rect {
  let port = viewport();
  for (let outer = parentOf(el); outer; outer = parentOf(outer)) {
    const style = getComputedStyle(outer);
    if (scrollsNatively(outer, style)) port = intersect(port, outer.getBoundingClientRect());
    if (style.position === "fixed") break;
  }
  return port;
}

/** A click on a card must not land on the card's own button. */
function isOwnGround({ el, surface }: Handle, hit: Element | null): boolean {
  const nearest = closest(hit, (it) => it === surface || it === el || isControlSurface(it));
  return nearest === surface || nearest === el || !holds(surface, nearest);
}

function openSpot(handle: Handle): Point | undefined {
  const { el, surface } = handle;
  const within = (port: Rect) =>
    [...chosenWords(surface), ...drawnRects(surface)]
      .map((rect) => intersect(rect, port))
      .filter((rect) => area(rect) >= 4);
  const spots = [portOf(surface), viewport()].flatMap(within).flatMap(spotsIn);
  let fallback: Point | undefined;
  for (const spot of spots) {
    const hit = elementAt(spot);
    if (!works(hit, el, surface)) continue;
    // A click on a backdrop must not land on its dialog.
    const isBackdrop = area(surface.getBoundingClientRect()) > area(viewport()) * 0.85;
    if (isBackdrop ? hit === surface : isOwnGround(handle, hit)) return spot;
    fallback ??= spot;
  }
  return fallback;
}

const PLACING = /^(left|top|right|bottom|transform|translate|margin)/;

function isSliding(el: Element): boolean {
  const places = (frame: Keyframe) => Object.keys(frame).some((key) => PLACING.test(key));
  const moves = ({ playState, effect }: Animation) =>
    playState === "running" &&
    effect?.getTiming().iterations !== Infinity &&
    (effect as KeyframeEffect).getKeyframes().some(places);
  // Its own hover effect does not take it away from the pointer.
  return closest(parentOf(el), (outer) => outer.getAnimations().some(moves)) !== null;
}

export function reveal(key: number): boolean {
  const handle = handleOf(key);
  handle?.surface.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  return handle !== undefined;
}

/** Tries the element at several heights of the viewport, since sticky bars can hold any of them. */
function scrollClear(handle: Handle): Point | undefined {
  const { surface } = handle;
  const scroller = closest(parentOf(surface), (el) => scrollsNatively(el, getComputedStyle(el))) ?? pageScroller();
  const start = { left: scroller.scrollLeft, top: scroller.scrollTop };
  const wasInView = area(intersect(surface.getBoundingClientRect(), portOf(surface))) > 0;
  surface.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  for (const height of [0.5, 0.7, 0.3, 0.85, 0.15, 0.95, 0.05]) {
    const port = portOf(surface);
    const top = center(surface.getBoundingClientRect()).y - port.y - port.height * height;
    scroller.scrollBy({ top, behavior: "instant" });
    const spot = openSpot(handle);
    if (spot) return spot;
  }
  if (wasInView) scroller.scrollTo({ ...start, behavior: "instant" });
  return undefined;
}

export function aim(key: number, mustBeEnabled: boolean): Aim {
  const handle = handleOf(key);
  if (!handle) return { status: "gone" };
  const { el, surface } = handle;
  const host = hostToHover(el);
  if (host) return { status: "awaits_hover", host: keyOf(host) };
  const [drawn] = drawnRects(surface);
  if (!drawn || getComputedStyle(surface).visibility !== "visible") return { status: "hidden" };
  if (mustBeEnabled && isDisabled(el)) return { status: "disabled" };
  if (isSliding(surface)) return { status: "moving" };
  const direct = openSpot(handle);
  const point = direct ?? scrollClear(handle);
  const rect = plain(surface.getBoundingClientRect());
  if (point) return { status: "ready", point, rect, scrolled: !direct };
  const hit = elementAt(center(intersect(rect, viewport())));
  if (!hit) return { status: "hidden" };
  return holds(hit, surface) ? { status: "disabled" } : { status: "covered", by: describeObstacle(hit, surface) };
}

const SIDES = { up: [0.5, 0.15], down: [0.5, 0.85], left: [0.15, 0.5], right: [0.85, 0.5] } as const;

/** The way from a point on the element to near one of its edges, or null if something else is there. */
export function wayToSide(key: number, side: keyof typeof SIDES, from: Point): Point | null {
  const handle = handleOf(key);
  if (!handle) return null;
  const [rect, [across, down]] = [handle.surface.getBoundingClientRect(), SIDES[side]];
  const spot = { x: rect.x + rect.width * across, y: rect.y + rect.height * down };
  const hit = elementAt(spot);
  const isOpen = works(hit, handle.el, handle.surface) && isOwnGround(handle, hit);
  return isOpen ? { x: spot.x - from.x, y: spot.y - from.y } : null;
}

/** After the pointer has moved there: whether the element is still where it was, and under the pointer. */
export function holdsStill(key: number, rect: Rect, point: Point, framed: boolean): boolean {
  const handle = handleOf(key);
  if (!handle || !works(elementAt(point), handle.el, handle.surface)) return false;
  const [was, is] = [center(rect), center(handle.surface.getBoundingClientRect())];
  // The browser routes input to a frame by its last drawing, which can lag behind a scroll.
  // In quirks mode a bare `:hover` matches only links.
  const hasPointer = !framed || document.documentElement.matches(":root:hover");
  return Math.hypot(was.x - is.x, was.y - is.y) < 1.5 && hasPointer;
}

/** The browser's own menu cannot be seen or used, and would take the keyboard. The page's listeners come first. */
export function withholdMenu(): void {
  addEventListener("contextmenu", (event) => event.preventDefault(), { once: true });
}

/** Carries a point out of a child frame, given as fractions of that frame's viewport. */
export function passThrough(key: number, fraction: Point): Aim {
  const frame = handleOf(key)?.el;
  if (!(frame instanceof HTMLElement)) return { status: "gone" };
  const locate = () => {
    const box = contentBox(frame);
    return { x: box.x + box.width * fraction.x, y: box.y + box.height * fraction.y };
  };
  if (elementAt(locate()) === frame) return { status: "ready", point: locate(), scrolled: false };
  if (area(intersect(contentBox(frame), inflate(portOf(frame), -1, -1))) === 0) reveal(key);
  const scroller = closest(parentOf(frame), (el) => scrollsNatively(el, getComputedStyle(el))) ?? pageScroller();
  for (const height of [0.5, 0.75, 0.25]) {
    const { x, y } = locate();
    scroller.scrollBy({ left: x - innerWidth / 2, top: y - innerHeight * height, behavior: "instant" });
    if (elementAt(locate()) === frame) return { status: "ready", point: locate(), scrolled: true };
  }
  const hit = elementAt(locate());
  return { status: "covered", by: hit && describeObstacle(hit, frame) };
}

/** The box of the control that a click at this point would reach, unless a frame is there. */
export function controlBoxAt(point: Point): Rect | null {
  const hit = elementAt(point);
  const control = hit?.matches("iframe, frame") ? null : closest(hit, isControlSurface);
  return control && plain(control.getBoundingClientRect());
}
