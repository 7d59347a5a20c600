// Builds the light tree. Its speed comes from never entering what lies far from the viewport.

import type { Abridger } from "../abridge";
import { BAR_TAG } from "../bar/input";
import { Trait, traitsAhead } from "../bridge";
import { childListOf, childrenOf, parentOf, shadowOf, styleOf } from "../dom";
import { area, overlaps, plain, type Rect } from "../geometry";
import { collapse } from "../text";
import { watchRoot } from "../watch/activity";
import {
  type Bounds,
  fixedBounds,
  insideClipper,
  insideScroller,
  isClippedAway,
  overflows,
  ownsItsOverflow,
  pageBounds,
  scrollsNatively,
  takeWhole,
} from "./bounds";
import { isLegible } from "./ink";
import { findLayers, liesOver } from "./layers";
import { withoutFarRuns } from "./runs";
import type { Box } from "./tree";

const MOST_BOXES = 150_000;
const DEEPEST = 800;
const LONG_LIST = 200;
const UNRENDERED = new Set(["head", "script", "style", "template", "noscript", "link", "meta", "defs", "title"]);
/** Their children are not page content. */
const LEAVES = new Set(["select", "textarea", "iframe", "frame", "canvas", "video", "audio", "object", "input", "img"]);
/** These are controls anyway, so the hooks need not be asked about them. */
export const NATIVE = new Set(["button", "input", "select", "textarea"]);

export interface Sight {
  root: Box;
  boxes: Map<Element, Box>;
  veil: Element | null;
  /** Elements that may hide a closed shadow root, which only DevTools can open. */
  hosts: Element[];
  /** The page is larger or deeper than the limits above. */
  truncated: boolean;
}

interface Scope {
  parent: Box | null;
  flow: Bounds;
  /** The bounds for absolutely positioned descendants, which escape unpositioned clippers. */
  absolute: Bounds;
  opacity: number;
  depth: number;
}

const askedHosts = new WeakSet<Element>();

export function walk(reach: Rect, whole: boolean, abridger?: Abridger): Sight {
  const { veil, carriers } = findLayers();
  const boxes = new Map<Element, Box>();
  const hosts: Element[] = [];
  const fixed = fixedBounds();
  const traitsOf = traitsAhead();
  const range = document.createRange();
  let truncated = false;
  let space = "";
  let startsLine = false;

  function isOutOf(reaches: Rect[], el: Element, rect: Rect): boolean {
    if (area(rect) === 0 || reaches.some((near) => overlaps(rect, near)) || carriers.has(el)) return false;
    if (reaches.every((near) => rect.y > near.y + near.height)) return true;
    // Content can overflow a box that has itself scrolled out of reach.
    const spread = { ...rect, width: el.scrollWidth, height: el.scrollHeight };
    return !reaches.some((near) => overlaps(spread, near));
  }

  function enter(el: Element, scope: Scope): Box | undefined {
    const tag = el.localName;
    if (UNRENDERED.has(tag) || tag === BAR_TAG) return undefined;
    if (tag === "br") {
      startsLine = true;
      return undefined;
    }
    const rect = plain(el.getBoundingClientRect());
    const isNear = overlaps(rect, scope.flow.reach);
    if (!isNear && isOutOf([scope.flow.reach, scope.absolute.reach, fixed.reach], el, rect)) return undefined;
    const style = styleOf(el);
    const { display } = style;
    if (display === "none") return undefined;
    const { position } = style;
    const bounds = position === "fixed" ? fixed : position === "absolute" ? scope.absolute : scope.flow;
    if ((!isNear || bounds !== scope.flow) && isOutOf([bounds.reach], el, rect)) return undefined;
    if (isClippedAway(style, position)) return undefined;
    if (boxes.size >= MOST_BOXES || scope.depth >= DEEPEST) {
      truncated = true;
      return undefined;
    }

    const opacity = scope.opacity * opacityOf(style);
    const blocked = scope.parent?.blocked ?? veil !== null;
    const box: Box = {
      kind: "box",
      el,
      tag,
      parent: scope.parent,
      children: [],
      rect,
      port: bounds.port,
      style,
      display,
      position,
      cursor: style.cursor,
      traits: NATIVE.has(tag) ? 0 : traitsOf(el),
      ghost: opacity < 0.05 || style.visibility !== "visible" || (area(rect) > 0 && !overlaps(rect, bounds.clip, 2)),
      blocked: blocked && veil !== null && el !== veil && !(position !== "static" && liesOver(veil, el, rect)),
      floating: (scope.parent?.floating ?? false) || position === "fixed" || isPopup(style, position),
      scrolls: false,
      size: 0,
    };
    boxes.set(el, box);
    if (LEAVES.has(tag) || opacity < 0.05 || style.contentVisibility === "hidden") return box;

    const flow = innerBounds(box, takeWhole(bounds, rect));
    const anchors = position !== "static" || (flow !== scope.absolute && style.transform !== "none");
    fill(box, { parent: box, flow, absolute: anchors ? flow : scope.absolute, opacity, depth: scope.depth + 1 });
    return box;
  }

  function innerBounds(box: Box, outer: Bounds): Bounds {
    const { el, style, rect, display } = box;
    if (display === "inline" || display === "contents" || style.overflow === "visible" || !ownsItsOverflow(el)) {
      return outer;
    }
    box.scrolls = scrollsNatively(el, style) || (Boolean(box.traits & Trait.wheel) && overflows(el).y);
    box.clips = !box.scrolls;
    return box.scrolls ? insideScroller(outer, el, rect, style, whole) : insideClipper(outer, rect, style);
  }

  function fill(box: Box, scope: Scope): void {
    const root = shadowOf(box.el);
    if (root) watchRoot(root);
    const nodes = nodesIn(box.el, scope.flow.reach);
    for (let at = 0, node = nodes[0]; node; node = nodes[++at]) {
      if (node instanceof Text) read(node, box, scope.flow);
      const child = node instanceof Element ? enter(node, scope) : undefined;
      if (!child) continue;
      box.children.push(child);
      box.size += child.size;
    }
    if (!root && !askedHosts.has(box.el) && mayHideRoot(box)) {
      askedHosts.add(box.el);
      hosts.push(box.el);
    }
  }

  function nodesIn(el: Element, reach: Rect): Node[] {
    if (el instanceof HTMLDetailsElement && !el.open) return childrenOf(el).filter((it) => it.nodeName === "SUMMARY");
    const within = (nodes: ArrayLike<Node>, area: Rect) =>
      withoutFarRuns(
        nodes,
        area,
        [...carriers].filter((carrier) => parentOf(carrier) === el),
      );
    if (abridger) {
      const all = childrenOf(el);
      const kept = abridger.keep(all, (area) => within(all, area));
      return kept.length > LONG_LIST ? within(kept, reach) : kept;
    }
    const first = childrenOf(el, LONG_LIST + 1);
    return first.length > LONG_LIST ? within(childListOf(el), reach) : first;
  }

  function read(node: Text, box: Box, bounds: Bounds): void {
    const { data } = node;
    const text = collapse(data);
    const isBlank = text === "" || text === " ";
    if (isBlank) space = text || space;
    if (isBlank || (box.ghost && box.style.visibility !== "visible")) return;
    range.selectNodeContents(node);
    const rect = plain(range.getBoundingClientRect());
    if (!overlaps(rect, bounds.reach, 2) || !isLegible(box, rect)) return;
    const keepsBreaks = data.includes("\n") && box.style.whiteSpaceCollapse.startsWith("preserve");
    for (const line of keepsBreaks ? data.split("\n").map(collapse) : [text]) {
      if (line.trim()) {
        box.children.push({ kind: "words", node, parent: box, text: space + line, rect, startsLine, spent: false });
        box.size += line.length;
        space = "";
      }
      startsLine = keepsBreaks;
    }
    startsLine = keepsBreaks && /\n\s*$/.test(data);
  }

  const page = pageBounds(reach);
  const top = document.documentElement;
  carriers.add(top);
  const root = enter(top, { parent: null, flow: page, absolute: page, opacity: 1, depth: 0 });
  return { root: root ?? emptyBox(top), boxes, veil, hosts, truncated };
}

function opacityOf({ opacity, filter }: CSSStyleDeclaration): number {
  return Number(opacity) * (filter === "none" ? 1 : Number(/opacity\(([\d.]+)\)/.exec(filter)?.[1] ?? 1));
}

function isPopup(style: CSSStyleDeclaration, position: string): boolean {
  return position === "absolute" && Number(style.zIndex) > 1;
}

/** The hooks see `attachShadow`. A root declared in HTML shows as height that nothing explains. */
function mayHideRoot({ el, tag, rect, traits, children }: Box): boolean {
  if (traits & Trait.closedRoot) return true;
  if (tag.includes("-") && el.matches(":defined")) return true;
  if (children.length > 0 || rect.height < 8 || !/^(div|span|p|section|article|aside|main|nav)$|-/.test(tag))
    return false;
  if (childrenOf(el, 1).length > 0) return false;
  return String(el.computedStyleMap().get("height")) === "auto" && getComputedStyle(el, "::before").content === "none";
}

/** Stands for a document that hides its root, as some do while they load. */
function emptyBox(el: Element): Box {
  const rect = { x: 0, y: 0, width: 0, height: 0 };
  const flags = { ghost: true, blocked: false, floating: false, scrolls: false };
  const look = { style: getComputedStyle(el), display: "block", position: "static", cursor: "auto" };
  return {
    kind: "box",
    el,
    tag: "html",
    parent: null,
    children: [],
    rect,
    port: rect,
    traits: 0,
    size: 0,
    ...flags,
    ...look,
  };
}
