// Built from src-tauri/crates/browser/js/src/main.ts by `npm run bundle`. Do not edit.
"use strict";
(() => {
  var __defProp = Object.defineProperty;
  var __export = (target, all) => {
    for (var name in all)
      __defProp(target, name, { get: all[name], enumerable: true });
  };

  // src-tauri/crates/browser/js/src/act/aim.ts
  var aim_exports = {};
  __export(aim_exports, {
    aim: () => aim,
    chooseCell: () => chooseCell,
    controlBoxAt: () => controlBoxAt,
    holdsStill: () => holdsStill,
    isGridCell: () => isGridCell,
    passThrough: () => passThrough,
    reveal: () => reveal,
    wayToSide: () => wayToSide,
    withholdMenu: () => withholdMenu
  });

  // src-tauri/crates/browser/js/src/shared.ts
  function shared(name, create) {
    const world = globalThis;
    const key = /* @__PURE__ */ Symbol.for(`waymark:${name}`);
    const value = world[key] ?? create();
    world[key] = value;
    return value;
  }
  function remembered(work) {
    const known = /* @__PURE__ */ new Map();
    return (key) => {
      if (!known.has(key)) known.set(key, work(key));
      return known.get(key);
    };
  }

  // src-tauri/crates/browser/js/src/bar/input.ts
  var BAR_TAG = "waymark-bar";
  var TYPES = `pointerdown pointermove pointerup mousedown mouseup click auxclick dblclick contextmenu touchstart
  touchend dragstart keydown keyup`.split(/\s+/);
  var guard = shared("barGuard", () => {
    const own = {
      taker: void 0,
      listener(event) {
        if (event.isTrusted) own.taker?.hear(event);
      }
    };
    return own;
  });
  function guardInput() {
    for (const type of TYPES) addEventListener(type, guard.listener, { capture: true, passive: false });
  }
  function handInputTo(taker) {
    guard.taker = taker;
  }
  var isForBar = (event) => guard.taker?.claims(event) ?? false;

  // src-tauri/crates/browser/js/src/dom.ts
  var closedRoots = shared("closedRoots", () => /* @__PURE__ */ new WeakMap());
  var closedSlots = /* @__PURE__ */ new WeakMap();
  function adoptClosedRoot(root) {
    closedRoots.set(root.host, root);
  }
  var styles = /* @__PURE__ */ new WeakMap();
  function styleOf(el) {
    let style = styles.get(el);
    if (!style) {
      style = getComputedStyle(el);
      styles.set(el, style);
    }
    return style;
  }
  var hasMetShadow = false;
  function shadowOf(el) {
    const root = el.shadowRoot ?? closedRoots.get(el);
    hasMetShadow ||= root !== void 0;
    return root;
  }
  function childrenOf(el, enough = Infinity) {
    if (el instanceof HTMLSlotElement) {
      const assigned = el.assignedNodes();
      for (const node of assigned) if (!node.assignedSlot) closedSlots.set(node, el);
      if (assigned.length > 0) return assigned;
    }
    const children = [];
    for (let node = firstChildOf(shadowOf(el) ?? el); node && children.length < enough; node = node.nextSibling) {
      children.push(node);
    }
    return children;
  }
  function childListOf(el) {
    return el instanceof HTMLSlotElement ? childrenOf(el) : readChildNodes.call(shadowOf(el) ?? el);
  }
  var readFirstChild = Object.getOwnPropertyDescriptor(Node.prototype, "firstChild")?.get;
  var readChildNodes = Object.getOwnPropertyDescriptor(Node.prototype, "childNodes")?.get;
  var firstChildOf = (node) => readFirstChild.call(node);
  function parentOf(node) {
    const parent = node.assignedSlot ?? closedSlots.get(node) ?? node.parentNode;
    return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
  }
  function closest(from, test) {
    let el = from;
    while (el && !test(el)) el = parentOf(el);
    return el;
  }
  function closestMatching(from, selector) {
    return hasMetShadow ? closest(from, (el) => el.matches(selector)) : from.closest(selector);
  }
  function holds(outer, inner) {
    return closest(inner, (el) => el === outer) !== null;
  }
  function elementAt({ x, y }) {
    let hit = document.elementFromPoint(x, y);
    if (hit?.localName === BAR_TAG) hit = document.elementsFromPoint(x, y).find((el) => el.localName !== BAR_TAG) ?? null;
    while (hit) {
      const inner = shadowOf(hit)?.elementFromPoint(x, y);
      if (!inner || inner === hit) break;
      hit = inner;
    }
    return hit;
  }
  function reaches(hit, target) {
    if (!hit) return false;
    if (holds(target, hit)) return true;
    const slots = shadowOf(hit) && holds(hit, target) ? [...target.querySelectorAll("slot")] : [];
    return slots.some((slot) => slot.assignedNodes().some((node) => node instanceof Text));
  }
  function focusedElement() {
    let el = document.activeElement;
    for (let inner = el; inner; inner = shadowOf(inner)?.activeElement ?? null) el = inner;
    return el;
  }
  function attribute(el, name) {
    return el.getAttribute(name)?.trim() ?? "";
  }
  function hintWords(el) {
    return wordsOf(`${attribute(el, "class")} ${attribute(el, "id")}`);
  }
  function wordsOf(identifiers) {
    if (identifiers.trim() === "") return [];
    return identifiers.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z0-9]+/).filter(Boolean);
  }

  // src-tauri/crates/browser/js/src/geometry.ts
  var EVERYWHERE = { x: -1e9, y: -1e9, width: 2e9, height: 2e9 };
  var right = (rect) => rect.x + rect.width;
  var bottom = (rect) => rect.y + rect.height;
  var area = (rect) => rect.width * rect.height;
  var center = (rect) => ({ x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 });
  var viewport = () => ({ x: 0, y: 0, width: innerWidth, height: innerHeight });
  function plain({ x, y, width, height }) {
    return { x, y, width, height };
  }
  function intersect(a, b) {
    const x = Math.max(a.x, b.x);
    const y = Math.max(a.y, b.y);
    const width = Math.max(0, Math.min(right(a), right(b)) - x);
    return { x, y, width, height: Math.max(0, Math.min(bottom(a), bottom(b)) - y) };
  }
  function overlaps(a, b, least = 0.5) {
    const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
    const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
    return least <= 0 || height >= least && width >= least;
  }
  function union(rects) {
    return rects.reduce((a, b) => {
      const x = Math.min(a.x, b.x);
      const y = Math.min(a.y, b.y);
      return { x, y, width: Math.max(right(a), right(b)) - x, height: Math.max(bottom(a), bottom(b)) - y };
    });
  }
  function inflate(rect, dx, dy) {
    return { x: rect.x - dx, y: rect.y - dy, width: rect.width + 2 * dx, height: rect.height + 2 * dy };
  }
  function onOneLine(a, b) {
    return Math.min(bottom(a), bottom(b)) - Math.max(a.y, b.y) > Math.min(a.height, b.height) / 2;
  }
  function contentBox(el) {
    const rect = el.getBoundingClientRect();
    const style = getComputedStyle(el);
    const sx = rect.width / (el.offsetWidth || 1);
    const sy = rect.height / (el.offsetHeight || 1);
    const pad = (side) => Number.parseFloat(style.getPropertyValue(`padding-${side}`)) || 0;
    return {
      x: rect.x + (el.clientLeft + pad("left")) * sx,
      y: rect.y + (el.clientTop + pad("top")) * sy,
      width: (el.clientWidth - pad("left") - pad("right")) * sx,
      height: (el.clientHeight - pad("top") - pad("bottom")) * sy
    };
  }
  var round = (value) => Math.round(value * 10) / 10;
  var Placement = class {
    origin;
    sx;
    sy;
    /** `drawnAt` is this frame's content box in top-level pixels, or null for the top frame. */
    constructor(drawnAt) {
      this.origin = drawnAt ?? { x: 0, y: 0 };
      this.sx = drawnAt ? drawnAt.width / (innerWidth || 1) : 1;
      this.sy = drawnAt ? drawnAt.height / (innerHeight || 1) : 1;
    }
    toTop(rect) {
      return {
        x: round(this.origin.x + rect.x * this.sx),
        y: round(this.origin.y + rect.y * this.sy),
        width: round(rect.width * this.sx),
        height: round(rect.height * this.sy)
      };
    }
    fromTop(rect) {
      return {
        x: (rect.x - this.origin.x) / this.sx,
        y: (rect.y - this.origin.y) / this.sy,
        width: rect.width / this.sx,
        height: rect.height / this.sy
      };
    }
  };

  // src-tauri/crates/browser/js/src/handles.ts
  var documentName = Math.random().toString(36).slice(2);
  var keys = /* @__PURE__ */ new WeakMap();
  var handles = /* @__PURE__ */ new Map();
  var surfaces = /* @__PURE__ */ new WeakSet();
  var lastKey = 0;
  function keyOf(el, surface) {
    const key = keys.get(el) ?? ++lastKey;
    keys.set(el, key);
    if (surface || !handles.has(key)) handles.set(key, { el, surface: surface ?? el });
    if (surface) surfaces.add(surface);
    return key;
  }
  function handleOf(key) {
    const handle = handles.get(key);
    return handle?.el.isConnected ? handle : void 0;
  }
  function isControlSurface(el) {
    return surfaces.has(el);
  }
  function keysOn(el) {
    return [...handles].filter(([, it]) => it.el === el || it.surface === el).map(([key]) => key);
  }
  function sweep() {
    const gone = [];
    for (const [key, { el }] of handles) {
      if (el.isConnected) continue;
      handles.delete(key);
      gone.push(key);
    }
    return gone;
  }

  // src-tauri/crates/browser/js/src/see/bounds.ts
  var BOX_MARGIN = 300;
  function pageScroller() {
    return document.scrollingElement ?? document.documentElement;
  }
  function pageBounds(reach) {
    const clip = scrollArea(pageScroller(), viewport(), getComputedStyle(document.body ?? document.documentElement));
    return { clip, reach: intersect(reach, clip), port: viewport() };
  }
  function fixedBounds() {
    return { clip: viewport(), reach: viewport(), port: viewport() };
  }
  function scrollArea(el, rect, style) {
    const width = Math.max(el.scrollWidth, rect.width);
    const height = Math.max(el.scrollHeight, rect.height);
    const x = style.direction === "rtl" ? right(rect) - width : rect.x;
    const y = style.flexDirection === "column-reverse" ? bottom(rect) - height : rect.y;
    return { x: x - el.scrollLeft, y: y - el.scrollTop, width, height };
  }
  function ownsItsOverflow(el) {
    if (el === document.documentElement) return false;
    return el !== document.body || getComputedStyle(document.documentElement).overflow !== "visible";
  }
  function overflows(el) {
    return { x: el.scrollWidth > el.clientWidth + 2, y: el.scrollHeight > el.clientHeight + 2 };
  }
  function scrollsNatively(el, style) {
    if (!/auto|scroll/.test(style.overflow) || !ownsItsOverflow(el)) return false;
    const { x, y } = overflows(el);
    return x && /auto|scroll/.test(style.overflowX) || y && /auto|scroll/.test(style.overflowY);
  }
  var TALLEST_ROW = 400;
  function takeWhole(bounds, rect) {
    const { reach, clip } = bounds;
    const straddles = rect.y < reach.y || bottom(rect) > bottom(reach);
    if (!straddles || rect.height > TALLEST_ROW || !overlaps(rect, reach)) return bounds;
    return { ...bounds, reach: intersect(union([reach, rect]), clip) };
  }
  function insideScroller(outer, el, rect, style, whole) {
    if (!overlaps(rect, outer.reach, 3)) return insideClipper(outer, rect, style);
    const clip = scrollArea(el, rect, style);
    const near = whole ? EVERYWHERE : inflate(intersect(rect, outer.reach), BOX_MARGIN, BOX_MARGIN);
    return { clip, reach: intersect(near, clip), port: intersect(rect, outer.port) };
  }
  function insideClipper(outer, rect, style) {
    const edge = inflate(rect, style.overflowX === "visible" ? 1e8 : 0, style.overflowY === "visible" ? 1e8 : 0);
    return {
      clip: intersect(edge, outer.clip),
      reach: intersect(edge, outer.reach),
      port: intersect(edge, outer.port)
    };
  }
  function enclosesNothing(clipPath) {
    const [, shape, inside2 = ""] = /^(\w+)\(([^()]*)\)/.exec(clipPath) ?? [];
    if (shape === "circle" || shape === "ellipse") return Number.parseFloat(inside2) === 0;
    if (shape === "polygon") return new Set(inside2.replace(/\b0%/g, "0px").split(", ")).size < 3;
    if (shape !== "inset") return false;
    const percent = (side) => side.endsWith("%") ? Number.parseFloat(side) : 0;
    const [top2 = 0, end = top2, foot = top2, start = end] = inside2.replace(/ round.*/, "").split(" ").map(percent);
    return top2 + foot >= 100 || start + end >= 100;
  }
  function isClippedAway(style, position) {
    if (style.clipPath !== "none" && enclosesNothing(style.clipPath)) return true;
    return (position === "absolute" || position === "fixed") && /^rect\(([01]px,? ?){4}\)/.test(style.clip);
  }

  // src-tauri/crates/browser/js/src/queries.ts
  function standingSearch(selector, attributes) {
    return standing((under2) => under2.querySelectorAll(selector), attributes);
  }
  function standing(search, attributes) {
    let answers = /* @__PURE__ */ new WeakMap();
    let watched = /* @__PURE__ */ new WeakSet();
    const observer3 = new MutationObserver(forget);
    function forget() {
      observer3.disconnect();
      [answers, watched] = [/* @__PURE__ */ new WeakMap(), /* @__PURE__ */ new WeakSet()];
    }
    return (under2) => {
      if (observer3.takeRecords().length > 0) forget();
      const root = under2.getRootNode();
      if (!watched.has(root)) observer3.observe(root, { subtree: true, childList: true, attributeFilter: attributes });
      watched.add(root);
      const answer2 = answers.get(under2) ?? search(under2);
      answers.set(under2, answer2);
      return answer2;
    };
  }

  // src-tauri/crates/browser/js/src/mask/pattern.ts
  var Pattern = class {
    first;
    rest;
    constructor(sources2) {
      const stretch = (at, flags) => discreetly(() => new RegExp(`${sources2[at]}(?=${sources2[at + 1] ?? ""})`, flags));
      this.first = stretch(0, "giu");
      this.rest = sources2.slice(1).map((_, at) => stretch(at + 1, "yiu"));
    }
    /** Where each match starts and ends. */
    placesIn(text) {
      const places = [];
      let head = matchAt(this.first, text, 0);
      while (head) {
        const tail = this.rest.reduce((last2, stretch) => last2 && matchAt(stretch, text, last2.end), head);
        if (tail) places.push([head.start, tail.end]);
        const nextCharacter = head.start + ((text.codePointAt(head.start) ?? 0) > 65535 ? 2 : 1);
        head = matchAt(this.first, text, tail?.end ?? nextCharacter);
      }
      return places;
    }
  };
  function matchAt(stretch, text, from) {
    stretch.lastIndex = from;
    const found = discreetly(() => stretch.exec(text));
    return found && { start: found.index, end: stretch.lastIndex };
  }
  function discreetly(work) {
    try {
      return work();
    } catch {
      throw new Error("a secret could not be looked for in this page");
    }
  }

  // src-tauri/crates/browser/js/src/mask/secrets.ts
  var sources = "";
  var patterns = [];
  var inBlocks = /* @__PURE__ */ new WeakMap();
  function useSecrets(given2) {
    inBlocks = /* @__PURE__ */ new WeakMap();
    if (given2.join() === sources) return;
    sources = given2.join();
    patterns = given2.flatMap((stretches) => stretches ? [new Pattern(stretches)] : []);
  }
  function secretsIn(text) {
    return patterns.flatMap((pattern) => pattern.placesIn(text));
  }
  function splitsSecret(el) {
    let block = patterns.length > 0 && el.textContent ? el.parentElement : null;
    while (block?.parentElement && getComputedStyle(block).display === "inline") block = block.parentElement;
    if (!block) return false;
    const found = inBlocks.get(block) ?? secretsIn(block.textContent);
    inBlocks.set(block, found);
    if (found.length === 0) return false;
    const before = new Range();
    before.setStart(block, 0);
    before.setEndBefore(el);
    const start = before.toString().length;
    const edges = [start, start + el.textContent.length];
    return found.some(([from, to]) => edges.some((edge) => from < edge && edge < to));
  }
  function losesSecret(source, excerpt) {
    return patterns.length > 0 && secretsIn(source()).length > secretsIn(excerpt).length;
  }
  function cutBesideSecrets(text, at) {
    const inOrder2 = secretsIn(text).sort(([a], [b]) => a - b);
    return inOrder2.reduce((cut, [start, end]) => start < cut && cut < end ? end : cut, at);
  }

  // src-tauri/crates/browser/js/src/text.ts
  var UNSEEN = /[\p{Co}\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;
  var UNPLAIN = /[^ -~]| {2}/;
  function collapse(text) {
    if (!UNPLAIN.test(text)) return text;
    return text.replace(UNSEEN, "").replace(/[\s\p{Cc}]+/gu, " ");
  }
  function tidy(text) {
    return collapse(text ?? "").trim();
  }
  function shorten(text, most2) {
    const cut = text.length <= most2 ? text.length : cutBesideSecrets(text, most2 - 1);
    return cut === text.length ? text : `${text.slice(0, cut).replace(/[\ud800-\udbff]$/, "")}…`;
  }
  function hasWords(text) {
    return /[\p{L}\p{N}]/u.test(text);
  }
  function shapeOf(text) {
    const kinds = [];
    if (/\p{Sc}\s?\d|\d\s?(\p{Sc}|元)/u.test(text)) kinds.push("price");
    if (/\d:\d\d/.test(text)) kinds.push("time");
    if (kinds.length === 0 && /\d/.test(text)) kinds.push("number");
    return kinds.join(" ");
  }

  // src-tauri/crates/browser/js/src/see/layers.ts
  var positionOf = (el) => getComputedStyle(el).position;
  var depthOf = (el) => Number(getComputedStyle(el).zIndex) || 0;
  var SEARCHED_AT_EACH_END = 600;
  var WORDLESS = "input, select, textarea, button, iframe";
  var DIAGONAL = [
    [0.02, 0.03],
    [0.5, 0.5],
    [0.97, 0.97]
  ];
  var RIM = [
    [0.5, 0.03],
    [0.97, 0.03],
    [0.02, 0.5],
    [0.97, 0.5],
    [0.02, 0.97],
    [0.5, 0.97]
  ];
  function findLayers() {
    const hitsAt = (spots) => spots.map(([fx, fy]) => elementAt({ x: innerWidth * fx, y: innerHeight * fy }));
    const hits = hitsAt(DIAGONAL);
    const verdicts = /* @__PURE__ */ new Map();
    const blocks = (el) => {
      if (!verdicts.has(el)) verdicts.set(el, isVeil(el) && (el.matches(":modal") || hidesSomething(el)));
      return verdicts.get(el) === true;
    };
    if (hits.some((hit) => closest(hit, blocks))) hits.push(...hitsAt(RIM));
    const carriers = /* @__PURE__ */ new Set();
    for (const shown of [...hits, ...fixedElements()]) {
      for (let el = shown; el && !carriers.has(el); el = parentOf(el)) carriers.add(el);
    }
    return { veil: findVeil(hits.map((hit) => closest(hit, blocks))), carriers };
  }
  var stylesAtEnds = standing((root) => {
    const all = root.getElementsByTagName("*");
    const ends = [root];
    for (let index = 0, count = all.length; index < count; index++) {
      if (index === SEARCHED_AT_EACH_END) index = Math.max(index, count - SEARCHED_AT_EACH_END);
      ends.push(all[index]);
    }
    return ends.map((el) => ({ el, style: styleOf(el) }));
  }, []);
  function fixedElements() {
    return stylesAtEnds(document.documentElement).filter(({ el, style }) => style.position === "fixed" && el.offsetParent === null).map(({ el }) => el);
  }
  function findVeil(found) {
    const veils = found.filter((veil) => veil !== null);
    const modal = veils.find((veil) => veil.matches(":modal"));
    return modal ?? (veils.length >= 4 ? veils[0] ?? null : null);
  }
  function isVeil(el) {
    if (el === document.body || el === document.documentElement) return false;
    const { position, pointerEvents } = getComputedStyle(el);
    if (position !== "fixed" && position !== "absolute" || pointerEvents === "none" || depthOf(el) < 0) return false;
    return el.matches(":modal") || area(intersect(el.getBoundingClientRect(), viewport())) > area(viewport()) * 0.85;
  }
  function hidesSomething(veil) {
    const face2 = veil.getBoundingClientRect();
    const [view, range] = [viewport(), document.createRange()];
    const isBehind = (rect) => {
      const needsScrolling = !overlaps(rect, view) && rect.bottom + scrollY > 0 && rect.right > 0 && rect.x < view.width;
      return area(rect) > 4 && (overlaps(rect, face2, rect.height / 2) || needsScrolling);
    };
    function search(node) {
      if (node instanceof Text) {
        if (!node.data.trim()) return false;
        range.selectNodeContents(node);
        return isBehind(range.getBoundingClientRect());
      }
      if (!(node instanceof Element) || node === veil) return false;
      const style = getComputedStyle(node);
      if (style.display === "none") return false;
      if (!holds(node, veil)) {
        const rect = node.getBoundingClientRect();
        const isUnseen = style.visibility !== "visible" || style.opacity === "0" || isClippedAway(style, style.position);
        if (isUnseen || style.overflow !== "visible" && area(rect) <= 4) return false;
        const isLifted2 = style.position !== "static" && style.pointerEvents === "none" && depthOf(node) > depthOf(veil);
        if (isLifted2 || style.position !== "static" && liesOver(veil, node, rect)) return false;
        if (node.matches(WORDLESS)) return isBehind(rect);
      }
      return childrenOf(node).some(search);
    }
    return search(document.documentElement);
  }
  function liesOver(veil, el, rect) {
    if (holds(el, veil)) return false;
    if (overlaps(rect, viewport())) return holds(el, elementAt(center(intersect(rect, viewport()))));
    const follows = Boolean(veil.compareDocumentPosition(el) & Node.DOCUMENT_POSITION_FOLLOWING);
    return area(rect) > 0 && !veil.matches(":modal") && depthOf(el) - depthOf(veil) + Number(follows) > 0;
  }
  function layerOf(hit, target) {
    let layer = hit;
    for (let el = hit; el && !holds(el, target); el = parentOf(el)) {
      if (/fixed|sticky|absolute/.test(positionOf(el))) layer = el;
    }
    return layer;
  }
  function scrollsClear(hit, target, rect) {
    const layer = layerOf(hit, target);
    const bar = layer.getBoundingClientRect();
    if (!/fixed|sticky/.test(positionOf(layer)) || bar.height > innerHeight * 0.7) return false;
    if (closest(target, (el) => positionOf(el) === "fixed")) return false;
    if (bar.y <= 1 || positionOf(layer) === "sticky") return scrollY >= bottom(bar) - center(rect).y;
    const roomBelow = pageScroller().scrollHeight - innerHeight - scrollY;
    return bottom(bar) >= innerHeight - 1 && roomBelow >= center(rect).y - bar.y;
  }
  function describeObstacle(hit, target) {
    const layer = layerOf(hit, target);
    const front = isVeil(layer) ? elementAt(center(viewport())) : null;
    const speakers = [layer, front && layerOf(front, target)];
    const words = speakers.map((el) => tidy(el?.innerText)).find(Boolean);
    const hint3 = layer.getAttribute("aria-label") ?? layer.getAttribute("title") ?? hintWords(layer).slice(0, 4).join(" ");
    return {
      veils: isVeil(layer),
      floats: getComputedStyle(layer).position === "absolute",
      tag: layer.localName,
      hint: shorten(tidy(hint3), 40),
      words: shorten(words ?? "", 80)
    };
  }

  // src-tauri/crates/browser/js/src/see/tree.ts
  var isBox = (item) => item.kind === "box";
  var boxesIn = (box) => box.children.filter(isBox);
  var isInline = (box) => box.display === "inline" || box.display === "contents";
  var flowsInline = (box) => box.display.startsWith("inline") || box.display === "contents";
  function visit(box, visitor) {
    if (visitor(box) === false) return;
    for (let at = 0, child = box.children[0]; child; child = box.children[++at]) {
      if (child.kind === "box") visit(child, visitor);
    }
  }
  function boxesUnder({ children }, test, into = []) {
    for (let at = 0, child = children[0]; child; child = children[++at]) {
      if (child.kind !== "box") continue;
      if (test(child)) into.push(child);
      boxesUnder(child, test, into);
    }
    return into;
  }
  function enclosing(from, test) {
    for (let box = from; box; box = box.parent) if (test(box)) return box;
    return void 0;
  }
  function wordsIn({ children }, skip, into = []) {
    for (let at = 0, child = children[0]; child; child = children[++at]) {
      if (child.kind === "words") into.push(child);
      else if (child.size > 0 && !skip?.(child)) wordsIn(child, skip, into);
    }
    return into;
  }
  function kindOf(box) {
    return `${box.tag}.${attribute(box.el, "class").split(/\s+/)[0]?.replace(/\d+$/, "")}`;
  }
  function isDrawnAsBox({ style }) {
    const bordered = style.borderTopWidth !== "0px" || style.borderBottomWidth !== "0px";
    return bordered || style.boxShadow !== "none" || style.backgroundColor !== "rgba(0, 0, 0, 0)";
  }
  function cellsOf(words, spell = ({ text }) => text) {
    const cells = [];
    words.forEach((next, at) => {
      const cell = cells.at(-1);
      const joint = cell && jointBetween(words[at - 1], next);
      const spelt = spell(next);
      if (cell && joint !== void 0) {
        const strikesOn = joint === "" && spelt !== next.text && spelt.startsWith("~~") && cell.text.endsWith("~~");
        cell.text = strikesOn ? cell.text.slice(0, -2) + spelt.slice(2) : cell.text + joint + spelt;
        cell.rect = union([cell.rect, next.rect]);
        cell.words.push(next);
      } else cells.push({ text: spelt, rect: next.rect, words: [next] });
    });
    cells.forEach(tidyCell);
    return cells;
  }
  function tidyCell(cell) {
    cell.text = cell.text.replace(/ {2,}/g, " ").trim();
  }
  var isOneAmount = (a, b) => /^\s*\p{Sc}$/u.test(a) || /\d$/.test(a) && /^([.,]\d|[%元]$)/.test(b);
  var isBlock = (box) => !isInline(box);
  var blockOf = (words) => enclosing(words.parent, isBlock);
  function jointBetween(a, b) {
    const isFarBelow = b.rect.y - bottom(a.rect) > b.rect.height;
    if (b.startsLine || isFarBelow) return void 0;
    const gap = onOneLine(a.rect, b.rect) ? b.rect.x - right(a.rect) : void 0;
    if (gap !== void 0 && gap < 8 && isOneAmount(a.text, b.text)) return "";
    if (blockOf(a) !== blockOf(b)) return void 0;
    if (gap === void 0 || gap < 2) return "";
    return gap > Math.max(9, b.rect.height * 0.6) ? void 0 : " ";
  }
  var textsOf = (cells) => cells.map(({ text }) => text);
  var sentenceOf = (cells) => textsOf(cells).join(" ");
  var textOf = (box, skip) => sentenceOf(cellsOf(wordsIn(box, skip)));

  // src-tauri/crates/browser/js/src/see/cover.ts
  function spotsIn(rect) {
    const fractions = [
      [0.5, 0.5],
      [0.2, 0.5],
      [0.8, 0.5],
      [0.5, 0.2],
      [0.5, 0.8],
      [0.06, 0.15],
      [0.94, 0.85]
    ];
    return fractions.map(([fx, fy]) => ({ x: rect.x + rect.width * fx, y: rect.y + rect.height * fy }));
  }
  function works(hit, el, surface) {
    if (!hit || reaches(hit, surface)) return hit !== null;
    if (closest(hit, (outer) => outer instanceof HTMLLabelElement && outer.control === el)) return true;
    if (!el.matches("input, textarea, select") || hit.matches("input, button, a")) return false;
    const wrapper = closest(hit, (outer) => holds(outer, surface))?.getBoundingClientRect();
    const field = surface.getBoundingClientRect();
    return wrapper !== void 0 && wrapper.height <= field.height + 24 && wrapper.width <= field.width + 80;
  }
  function isCovered(box, el) {
    if (!overlaps(box.rect, box.port, 4)) return false;
    const lines = box.display === "inline" ? [...box.el.getClientRects()] : [box.rect];
    const shown = lines.map((rect) => intersect(rect, box.port)).filter((rect) => area(rect) > 0);
    const [first] = shown;
    if (!first || !hasRivalAt(center(first), box)) return false;
    if (shown.flatMap(spotsIn).some((spot) => works(elementAt(spot), el, box.el))) return false;
    const hit = elementAt(center(first));
    return hit !== null && !holds(hit, box.el) && !scrollsClear(hit, box.el, box.rect);
  }
  var BAND = 64;
  var inView = /* @__PURE__ */ new WeakMap();
  var masks = /* @__PURE__ */ new WeakMap();
  function hasRivalAt({ x, y }, box) {
    const root = enclosing(box, ({ parent }) => !parent) ?? box;
    const bands = inView.get(root) ?? bandsOf(root);
    inView.set(root, bands);
    const others = bands[Math.floor(y / BAND)] ?? [];
    const isKin = (other) => enclosing(box, (it) => it === other) ?? enclosing(other, (it) => it === box);
    const isThere = ({ rect }) => x >= rect.x && x <= right(rect) && y >= rect.y && y <= bottom(rect);
    return others.some((other) => isThere(other) && !isKin(other)) || enclosing(box.parent, drawsMask) !== void 0;
  }
  function bandsOf(root) {
    const view = viewport();
    const bands = Array.from({ length: Math.floor(view.height / BAND) + 1 }, () => []);
    for (const box of boxesUnder(root, ({ rect }) => overlaps(rect, view))) {
      const last2 = Math.min(bottom(box.rect), view.height) / BAND;
      for (let at = Math.max(0, Math.floor(box.rect.y / BAND)); at <= last2; at++) bands[at]?.push(box);
    }
    return bands;
  }
  function drawsMask(box) {
    const floats2 = (part) => /absolute|fixed/.test(getComputedStyle(box.el, part).position);
    const mayMask = () => box.position !== "static" || box.tag === "body";
    const draws = masks.get(box) ?? (mayMask() && (floats2("::before") || floats2("::after")));
    masks.set(box, draws);
    return draws;
  }

  // src-tauri/crates/browser/js/src/sent/notes.ts
  var BINDING = "waymarkNoted";
  var { stringify } = JSON;
  var realm = Math.random().toString(36).slice(2);
  var written = (note2) => stringify(note2, (_, value) => typeof value === "string" ? value.replace(/\p{Cs}/gu, "�") : value);
  function quietly(work) {
    try {
      return work();
    } catch {
      return void 0;
    }
  }
  function tellRust(note2) {
    const binding = globalThis[BINDING];
    binding?.(typeof note2 === "string" ? note2 : written(note2));
  }

  // src-tauri/crates/browser/js/src/bridge.ts
  var ASK = "waymark:ask";
  var ASK_RUN = "waymark:ask-run";
  var ANSWER = "waymark:answer";
  var NOTE = "waymark:note";
  var CHOOSING = "waymark:choosing";
  var Trait = { click: 1, hover: 2, drop: 4, wheel: 8, closedRoot: 16 };
  var CAUSED_BY_ACTION = -1;
  var answer;
  var hear = (event) => {
    answer = event.detail;
  };
  function passOn(event) {
    const { detail } = event;
    if (typeof detail === "string") tellRust(detail);
  }
  function listen() {
    addEventListener(ANSWER, hear);
    addEventListener(NOTE, passOn);
  }
  function answerTo(event) {
    answer = void 0;
    dispatchEvent(event);
    return answer;
  }
  var send = (event) => Number(answerTo(event)) || 0;
  function ask(question) {
    return send(new CustomEvent(ASK, { detail: JSON.stringify(question) }));
  }
  function traitsOf(el) {
    return send(
      el instanceof HTMLElement ? new SubmitEvent(ASK, { submitter: el }) : new FocusEvent(ASK, { relatedTarget: el })
    );
  }
  var RUN = 32;
  var { apply } = Reflect;
  var { createTreeWalker } = Document.prototype;
  var { nextNode } = TreeWalker.prototype;
  var { SHOW_ELEMENT } = NodeFilter;
  function visitRun(first, visitor) {
    const walker = apply(createTreeWalker, document, [document, SHOW_ELEMENT]);
    walker.currentNode = first;
    for (let el = first, count = 0; el && count < RUN; el = apply(nextNode, walker, []), count++) {
      visitor(el);
    }
  }
  function traitsAhead() {
    const known = /* @__PURE__ */ new Map();
    return (el) => {
      if (!known.has(el) && el instanceof HTMLElement) {
        const traits = String(answerTo(new SubmitEvent(ASK_RUN, { submitter: el }))).split(",");
        let at = 0;
        visitRun(el, (each) => known.set(each, Number(traits[at++]) || 0));
      }
      return known.get(el) ?? traitsOf(el);
    };
  }

  // src-tauri/crates/browser/js/src/see/roles.ts
  var INPUT_ROLES = {
    button: "button",
    submit: "button",
    reset: "button",
    image: "button",
    checkbox: "checkbox",
    radio: "radio",
    range: "slider",
    file: "file"
  };
  var ARIA_ROLES = new Map([
    ...["button", "link", "tab", "checkbox", "radio", "switch", "option", "slider", "menuitem", "treeitem"].map(
      (role) => [role, role]
    ),
    ["menuitemcheckbox", "checkbox"],
    ["menuitemradio", "radio"],
    ["combobox", "select"],
    ["textbox", "input"],
    ["searchbox", "input"],
    ["spinbutton", "input"]
  ]);
  var TAG_ROLES = /* @__PURE__ */ new Map([
    ["button", "button"],
    ["summary", "button"],
    ["select", "select"],
    ["textarea", "textarea"]
  ]);
  var FIELDS = /* @__PURE__ */ new Set(["input", "textarea", "select", "slider", "file"]);
  var TOGGLES = /* @__PURE__ */ new Set(["checkbox", "radio", "switch"]);
  var CONTAINERS = /* @__PURE__ */ new Set(["dialog", "overlay", "scrollbox", "drawing"]);
  var isField = (role) => FIELDS.has(role);
  var isToggle = (role) => TOGGLES.has(role);
  var isContainer = (role) => CONTAINERS.has(role);
  var ariaRole = (el) => attribute(el, "role").split(/\s+/)[0] ?? "";
  function isEditor(el) {
    if (!(el instanceof HTMLElement) || !el.isContentEditable) return false;
    return el === document.body || el !== document.documentElement && !el.parentElement?.isContentEditable;
  }
  var dropdowns = /* @__PURE__ */ new WeakSet();
  function declaredRole(el) {
    const aria = ariaRole(el);
    if (el instanceof HTMLInputElement) {
      const role = INPUT_ROLES[el.type] ?? "input";
      if (aria === "switch") return { role: "switch", signal: { role: aria } };
      if (role === "input" && aria === "combobox" && el.readOnly) dropdowns.add(el);
      if (dropdowns.has(el)) return { role: "select", signal: { role: "combobox" } };
      return { role, signal: { tag: `input type=${el.type}` } };
    }
    if (isEditor(el)) return { role: "textarea", signal: { attribute: "contenteditable" } };
    const byAria = el.localName === "select" || el.localName === "textarea" ? void 0 : ARIA_ROLES.get(aria);
    if (byAria) return { role: byAria, signal: { role: aria } };
    const byTag = el.localName === "a" && el.hasAttribute("href") ? "link" : TAG_ROLES.get(el.localName);
    return byTag ? { role: byTag, signal: { tag: el.localName } } : void 0;
  }

  // src-tauri/crates/browser/js/src/see/hover.ts
  var sheets = /* @__PURE__ */ new WeakMap();
  function rulesOf(sheet) {
    try {
      const { cssRules } = sheet;
      const known = sheets.get(sheet);
      if (known?.length === cssRules.length) return known;
      const found = { openers: [], revealed: [], length: cssRules.length };
      for (const rule of cssRules) gather(rule, "", found);
      sheets.set(sheet, found);
      return found;
    } catch {
      return { openers: [], revealed: [] };
    }
  }
  function gather(rule, outer, into) {
    const selector = rule instanceof CSSStyleRule ? rule.selectorText.replaceAll("&", `:is(${outer})`) : outer;
    const { style, cssRules = [] } = rule;
    for (const inner of cssRules) gather(inner, selector, into);
    if (!style || !selector.includes(":hover")) return;
    const { display, visibility, opacity } = style;
    const shows = display && display !== "none" || visibility === "visible" || Number.parseFloat(opacity) > 0;
    const hides = display === "none" || visibility === "hidden" || opacity === "0";
    if (selector.includes(":not(:hover)") ? !hides : !shows) return;
    into.revealed.push(selector.replace(/:not\(:hover\)|:hover/g, ":is(*)"));
    if (opacity && opacity !== "1" && !display && !visibility) return;
    into.openers.push(...selector.split(",").flatMap((part) => /^([^()]+):hover /.exec(part.trim())?.[1] ?? []));
  }
  function selectorOf(kind) {
    const all = new Set([...document.styleSheets].flatMap((sheet) => rulesOf(sheet)[kind]));
    return all.size > 0 ? `:is(${[...all].join(",")})` : "";
  }
  function hoverOpeners() {
    const selector = selectorOf("openers");
    try {
      return new Set(selector ? document.querySelectorAll(selector) : []);
    } catch {
      return /* @__PURE__ */ new Set();
    }
  }
  var BUTTONS = "button, a, [role=button], [onclick], input:is([type=button], [type=submit], [type=image])";
  var CANDIDATES = `${BUTTONS}, i, svg, img, span`;
  var MENUS = "nav, [role=navigation], [role=menubar], [role=menu], [role=listbox], [role=combobox]";
  var MOST_BUTTONS = 6;
  var LONGEST_LABEL = 40;
  var hosts = /* @__PURE__ */ new WeakMap();
  var undrawn = /* @__PURE__ */ new WeakSet();
  var isDrawn = (el) => el.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  var hostToHover = (el) => hosts.has(el) && !isDrawn(el) ? hosts.get(el) : void 0;
  var awaitsHover = (box) => undrawn.has(box);
  function findHoverControls(sight) {
    const revealed = selectorOf("revealed");
    const isRevealed = (el) => revealed !== "" && el.matches(revealed);
    const taken = /* @__PURE__ */ new Set();
    return boxesUnder(sight.root, isHost).reverse().flatMap((host) => {
      const buttons = [];
      for (const el of host.el.querySelectorAll(CANDIDATES)) {
        const box = sight.boxes.get(el);
        if (box && (!box.ghost || box.control) || taken.has(el)) continue;
        taken.add(el);
        if (isDrawn(el) || buttons.some((button) => button.contains(el))) continue;
        if (showsOnHover(el, host, isRevealed) && isButton(el, host.el)) buttons.push(el);
      }
      return buttons.length > MOST_BUTTONS ? [] : buttons.flatMap((el) => adopt(el, host, sight) ?? []);
    });
  }
  function isHost(box) {
    if (box.size === 0 || box.ghost || box.blocked || box.rect.height > TALLEST_ROW) return false;
    if (box.list !== void 0) return true;
    if (box.tag !== "div") return false;
    const isAlike = (other) => other !== box && other.size > 0 && kindOf(other) === kindOf(box);
    const isPartOfRow2 = enclosing(box, ({ list }) => list !== void 0) !== void 0;
    return !isPartOfRow2 && (box.parent?.children.slice(0, 12).some((other) => isBox(other) && isAlike(other)) ?? false);
  }
  function showsOnHover(el, host, isRevealed) {
    const listens2 = [host, host.parent, host.parent?.parent].some(
      (box) => box && box.tag !== "body" && box.tag !== "html" && box.traits & Trait.hover
    );
    for (let at = el; at && at !== host.el; at = parentOf(at)) {
      const { display, visibility, opacity } = getComputedStyle(at);
      const startsHidden = visibility !== "visible" && getComputedStyle(parentOf(at) ?? at).visibility === "visible";
      const isLaidAway = display === "none" || startsHidden;
      if (!isLaidAway && Number(opacity) >= 0.05) continue;
      if (at.querySelector("input:not([type=hidden], [type=button], [type=submit], [type=image]), textarea"))
        return false;
      const isFadedIcon = !isLaidAway && host.list !== void 0 && !hasWords(at.textContent);
      if (!listens2 && !isFadedIcon && !isRevealed(at)) return false;
    }
    return true;
  }
  function isButton(el, host) {
    if (tidy(el.textContent).length > LONGEST_LABEL || el.closest(MENUS)) return false;
    const list = el.closest("ul, ol");
    if (el.localName === "a" && list && host.contains(list)) return false;
    if (el.matches(BUTTONS)) return true;
    if (el.querySelector(BUTTONS) || el.parentElement?.closest(BUTTONS)?.matches("button, a")) return false;
    const startsPointer = [el, parentOf(el) ?? el].map((it) => getComputedStyle(it).cursor === "pointer");
    return startsPointer[0] && !startsPointer[1] || Boolean(traitsOf(el) & Trait.click);
  }
  function adopt(el, host, sight) {
    const around = sight.boxes.get(closest(parentOf(el), (outer) => sight.boxes.has(outer)) ?? host.el);
    const parent = around?.tag === "tr" ? boxesIn(around).at(-1) : around;
    if (!parent) return void 0;
    const rect = { x: right(host.rect) - 3, y: center(host.rect).y, width: 3, height: 3 };
    const mirror = (part, outer) => {
      const { control: _control, list: _list, ...shared3 } = host;
      const box2 = { ...shared3, el: part, tag: part.localName, parent: outer, children: [], rect, size: 0 };
      box2.children = [...part.children].map((child) => mirror(child, box2));
      return Object.assign(box2, { ghost: true, scrolls: false, traits: 0 });
    };
    const box = mirror(el, parent);
    const declared = declaredRole(el);
    box.control = { el, role: declared?.role ?? "clickable", signals: [declared?.signal ?? "reacts to hover"] };
    box.control.appearance = "on hover";
    const text = tidy(el.textContent);
    if (hasWords(text)) Object.assign(box.control, { name: text, namedBy: "text" });
    parent.children.push(box);
    hosts.set(el, host.el);
    undrawn.add(box);
    return box;
  }

  // src-tauri/crates/browser/js/src/see/clipping.ts
  var CLIPPED = "(clipped)";
  var TALLEST = 600;
  var LAST_NODES = 20;
  function clipsText({ el, clips, size: size2, rect }) {
    if (!clips || size2 === 0 || rect.height > TALLEST) return false;
    const { x, y } = overflows(el);
    if (!x && !y) return false;
    const texts = document.createTreeWalker(el, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    for (let node = texts.lastChild(), seen2 = 0; node && seen2 < LAST_NODES; node = texts.previousNode(), seen2++) {
      const holder = node.parentElement;
      if (!hasWords(node.textContent ?? "") || !holder?.checkVisibility({ visibilityProperty: true })) continue;
      range.selectNodeContents(node);
      const place = range.getBoundingClientRect();
      const isInFlow = holder === el || !/absolute|fixed/.test(getComputedStyle(holder).position);
      if (isInFlow && place.height >= 4) return !overlaps(place, rect, 2);
    }
    return false;
  }

  // src-tauri/crates/browser/js/src/see/states.ts
  var CHOSEN = /(^|[-_])(selected|active|current|checked|chosen)$/;
  var FADING = /(^|-)(enter|leave|appear|exit)-active$/;
  function hasStateClass(el, state) {
    if (!el.hasAttribute("class")) return false;
    const classes = attribute(el, "class").split(/\s+/);
    return classes.some((name) => !/[:[]|(^|[-_])(not?|non|un)[-_]/.test(name) && !FADING.test(name) && state.test(name));
  }
  function isDisabled(el) {
    if (el.matches(":disabled")) return true;
    if (closestMatching(el, '[aria-disabled="true"], [inert]')) return true;
    if (el.matches("input, textarea, select")) return false;
    return styleOf(el).cursor === "not-allowed" || hasStateClass(el, /(^|[-_])disabled?$|[a-z]Disabled$/);
  }
  function statesOf(box, control) {
    const { el, role, day } = control;
    const holders = [.../* @__PURE__ */ new Set([el, box.el, day?.cell.el ?? el])];
    const aria = (name) => holders.map((holder) => attribute(holder, `aria-${name}`)).find(Boolean);
    const checked = control.isOn ?? (el instanceof HTMLInputElement ? el.checked : aria("checked") === "true");
    const expanded = box.tag === "summary" ? String(el.parentElement?.hasAttribute("open")) : aria("expanded");
    const looksSelected = !isField(role) && !isToggle(role) && !isContainer(role) && holders.some((it) => hasStateClass(it, CHOSEN));
    const selected = aria("selected") ?? aria("pressed") ?? (day ? void 0 : aria("current"));
    const states = {
      disabled: day?.disabled || isDisabled(el),
      covered: box.blocked || !isContainer(role) && isCovered(box, el),
      checked: isToggle(role) && checked,
      unchecked: isToggle(role) && !checked,
      selected: (selected ? selected !== "false" : looksSelected) && !isOnlyHighlighted(box, el),
      expanded: expanded === "true",
      collapsed: expanded === "false" && !isField(role),
      readonly: role !== "select" && el.readOnly === true,
      required: el.required === true || aria("required") === "true",
      invalid: aria("invalid") === "true" || el.matches(":user-invalid"),
      focused: el === focusedElement(),
      unreadable: role === "canvas" || role === "drawing"
    };
    return Object.keys(states).filter((state) => states[state]);
  }
  function isOnlyHighlighted(box, el) {
    if (hasStateClass(el, /(^|[-_])(checked|chosen|current)$/) || el.hasAttribute("aria-current") || el.ariaPressed)
      return false;
    if (el.ariaSelected === "true" && el.closest("[aria-multiselectable=true]")) return false;
    const floats2 = ({ style }) => /absolute|fixed/.test(style.position);
    const focused2 = focusedElement();
    const pointsHere = focused2?.ariaActiveDescendantElement === el && focused2.matches("input, [role=combobox], [role=menu], [aria-haspopup]");
    const widget = enclosing(box.parent, (outer) => ariaRole(outer.el) === "combobox");
    const isInList = widget && enclosing(box, (outer) => outer === widget || floats2(outer)) !== widget;
    if (!pointsHere && !isInList) return false;
    const shown = widget ? textOf(widget, floats2) : tidy(focused2?.textContent);
    const typed = [focused2, widget?.el.querySelector("input[readonly]")].map(
      (it) => it instanceof HTMLInputElement ? it.value : ""
    );
    return focused2?.role === "menu" || ![shown, ...typed].some((text) => text.includes(textOf(box)));
  }
  var MOST_OPTIONS = 15;
  function particularsOf(box, control, value) {
    const { el, role, name = "", placeholder } = control;
    const parts = [];
    const captions2 = [];
    const caption = (kind, text) => {
      const short = shorten(text, 80);
      captions2.push(short);
      parts.push(`${kind}=${JSON.stringify(short)}`);
    };
    const scrolls2 = role === "scrollbox" || box.tag === "textarea" && el.scrollHeight > el.clientHeight + 2;
    if (el instanceof HTMLSelectElement) {
      const labels = [...el.options].filter(({ hidden: hidden2 }) => !hidden2).map(({ label: label2 }) => shorten(tidy(label2), 40));
      const more = labels.length > MOST_OPTIONS ? ` | … ${labels.length - MOST_OPTIONS} more` : "";
      captions2.push(...labels.slice(0, MOST_OPTIONS));
      parts.push(`options: ${captions2.join(" | ")}${more}`);
    } else if (el instanceof HTMLInputElement && role === "input" && !/^(text|search)$/.test(el.type)) {
      parts.push(`type=${el.type}`);
    } else if (role === "slider") {
      const end = (side, usual) => attribute(el, side) || attribute(el, `aria-value${side}`) || usual;
      parts.push(`from ${Number(end("min", 0))} to ${Number(end("max", 100))}`);
    } else if (scrolls2) parts.push(roomIn(el));
    if (isField(role) && !value && placeholder && placeholder !== name) caption("placeholder", placeholder);
    const label = tidy(attribute(el, "aria-label"));
    if (label && !name.includes(label) && !isField(role)) caption("label", label);
    if (role === "canvas" || box.tag === "canvas" && !ariaRole(el)) parts.push("(drawn content, with no elements)");
    if (role === "input") parts.push(...endOfRange(box, name));
    const takesArrows = isSliderHandle(box, role);
    if (takesArrows) parts.push("(click it, then press arrow keys)");
    if (!isField(role) && !isContainer(role) && clipsText(box)) parts.push(CLIPPED);
    const remarks = [control.namedBy === "class" && "name guessed", control.appearance].filter(Boolean);
    if (remarks.length > 0) parts.push(`(${remarks.join(", ")})`);
    const scrolled = scrolls2 ? { x: el.scrollLeft, y: el.scrollTop } : null;
    return { detail: parts.join(" "), captions: captions2, scrolled, takes_arrows: takesArrows };
  }
  function endOfRange(box, name) {
    const { parent } = box;
    if (!parent || parent.size > 4 || !/^([-–—~～→至到]|to)$/i.test(textOf(parent))) return [];
    const ends = boxesIn(parent).filter(({ control }) => control?.role === "input" && (control.name ?? "") === name);
    return ends.length === 2 ? [ends[0] === box ? "(from)" : "(to)"] : [];
  }
  function isSliderHandle({ el, size: size2 }, role) {
    const isUndeclared = /^(hoverable|clickable|draggable)$/.test(role);
    return isUndeclared && size2 === 0 && attribute(el, "tabindex") === "0" && mentions(el, /^(slider|thumb|knob)$/);
  }
  function roomIn(el) {
    const room = {
      above: el.scrollTop,
      below: el.scrollHeight - el.clientHeight - el.scrollTop,
      left: el.scrollLeft,
      right: el.scrollWidth - el.clientWidth - el.scrollLeft
    };
    const sides = Object.entries(room).filter(([, pixels]) => pixels > 2);
    return `more: ${sides.map(([side, pixels]) => `${Math.round(pixels)} px ${side}`).join(", ")}`;
  }
  function mentions(el, words) {
    return hintWords(el).some((word) => words.test(word));
  }

  // src-tauri/crates/browser/js/src/act/cells.ts
  var NARROWEST_ROW = 200;
  var chosen = /* @__PURE__ */ new WeakMap();
  var partsOf = (cell) => [cell, ...cell.querySelectorAll("*")];
  function cellsIn(row) {
    const cells = [...row.children].filter((cell) => tidy(cell.textContent) && cell.checkVisibility());
    const [first] = cells.map((cell) => cell.getBoundingClientRect());
    if (!first || cells.length < 2 || row.getBoundingClientRect().width < NARROWEST_ROW) return [];
    if (!cells.every((cell) => onOneLine(cell.getBoundingClientRect(), first))) return [];
    const { color, cursor } = getComputedStyle(row);
    const invites = (part) => {
      const style = getComputedStyle(part);
      const isLikeLink = style.textDecorationLine === "underline" || style.cursor === "pointer" && cursor !== "pointer";
      return isLikeLink || traitsOf(part) & Trait.click ? 4 : Number(style.color !== color);
    };
    const promise = (cell) => Math.max(...partsOf(cell).map(invites)) + 2 * Number(/\p{L}/u.test(cell.textContent));
    return cells.filter((cell) => !partsOf(cell).some(isControlSurface)).sort((a, b) => promise(b) - promise(a));
  }
  function chooseCell(key, rank) {
    const row = handleOf(key)?.surface;
    const cell = row && cellsIn(row)[rank];
    if (cell) chosen.set(row, cell);
    return cell !== void 0;
  }
  function isGridCell(key) {
    const el = handleOf(key)?.el;
    const cell = el?.closest("td, [role=gridcell], [role=cell]");
    return Boolean(el && cell && tidy(cell.textContent) === tidy(el.textContent));
  }
  function chosenWords(row) {
    const cell = chosen.get(row);
    if (!cell) return [];
    const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (texts.nextNode()) {
      range.selectNodeContents(texts.currentNode);
      const rects = tidy(texts.currentNode.textContent) ? [...range.getClientRects()] : [];
      if (rects.length > 0) return rects;
    }
    return [];
  }

  // src-tauri/crates/browser/js/src/act/aim.ts
  function drawnRects(el) {
    const own = [...el.getClientRects()].filter((rect) => area(rect) > 1);
    return own.length > 0 ? own : [...el.children].flatMap(drawnRects);
  }
  function portOf(el) {
    let port = viewport();
    for (let outer = parentOf(el); outer; outer = parentOf(outer)) {
      const style = getComputedStyle(outer);
      if (scrollsNatively(outer, style)) port = intersect(port, outer.getBoundingClientRect());
      if (style.position === "fixed") break;
    }
    return port;
  }
  function isOwnGround({ el, surface }, hit) {
    const nearest = closest(hit, (it) => it === surface || it === el || isControlSurface(it));
    return nearest === surface || nearest === el || !holds(surface, nearest);
  }
  function openSpot(handle) {
    const { el, surface } = handle;
    const within = (port) => [...chosenWords(surface), ...drawnRects(surface)].map((rect) => intersect(rect, port)).filter((rect) => area(rect) >= 4);
    const spots = [portOf(surface), viewport()].flatMap(within).flatMap(spotsIn);
    let fallback;
    for (const spot of spots) {
      const hit = elementAt(spot);
      if (!works(hit, el, surface)) continue;
      const isBackdrop = area(surface.getBoundingClientRect()) > area(viewport()) * 0.85;
      if (isBackdrop ? hit === surface : isOwnGround(handle, hit)) return spot;
      fallback ??= spot;
    }
    return fallback;
  }
  var PLACING = /^(left|top|right|bottom|transform|translate|margin)/;
  function isSliding(el) {
    const places = (frame) => Object.keys(frame).some((key) => PLACING.test(key));
    const moves = ({ playState, effect }) => playState === "running" && effect?.getTiming().iterations !== Infinity && effect.getKeyframes().some(places);
    return closest(parentOf(el), (outer) => outer.getAnimations().some(moves)) !== null;
  }
  function reveal(key) {
    const handle = handleOf(key);
    handle?.surface.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    return handle !== void 0;
  }
  function scrollClear(handle) {
    const { surface } = handle;
    const scroller = closest(parentOf(surface), (el) => scrollsNatively(el, getComputedStyle(el))) ?? pageScroller();
    const start = { left: scroller.scrollLeft, top: scroller.scrollTop };
    const wasInView = area(intersect(surface.getBoundingClientRect(), portOf(surface))) > 0;
    surface.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    for (const height of [0.5, 0.7, 0.3, 0.85, 0.15, 0.95, 0.05]) {
      const port = portOf(surface);
      const top2 = center(surface.getBoundingClientRect()).y - port.y - port.height * height;
      scroller.scrollBy({ top: top2, behavior: "instant" });
      const spot = openSpot(handle);
      if (spot) return spot;
    }
    if (wasInView) scroller.scrollTo({ ...start, behavior: "instant" });
    return void 0;
  }
  function aim(key, mustBeEnabled) {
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
    const point2 = direct ?? scrollClear(handle);
    const rect = plain(surface.getBoundingClientRect());
    if (point2) return { status: "ready", point: point2, rect, scrolled: !direct };
    const hit = elementAt(center(intersect(rect, viewport())));
    if (!hit) return { status: "hidden" };
    return holds(hit, surface) ? { status: "disabled" } : { status: "covered", by: describeObstacle(hit, surface) };
  }
  var SIDES = { up: [0.5, 0.15], down: [0.5, 0.85], left: [0.15, 0.5], right: [0.85, 0.5] };
  function wayToSide(key, side, from) {
    const handle = handleOf(key);
    if (!handle) return null;
    const [rect, [across, down]] = [handle.surface.getBoundingClientRect(), SIDES[side]];
    const spot = { x: rect.x + rect.width * across, y: rect.y + rect.height * down };
    const hit = elementAt(spot);
    const isOpen = works(hit, handle.el, handle.surface) && isOwnGround(handle, hit);
    return isOpen ? { x: spot.x - from.x, y: spot.y - from.y } : null;
  }
  function holdsStill(key, rect, point2, framed2) {
    const handle = handleOf(key);
    if (!handle || !works(elementAt(point2), handle.el, handle.surface)) return false;
    const [was, is] = [center(rect), center(handle.surface.getBoundingClientRect())];
    const hasPointer = !framed2 || document.documentElement.matches(":root:hover");
    return Math.hypot(was.x - is.x, was.y - is.y) < 1.5 && hasPointer;
  }
  function withholdMenu() {
    addEventListener("contextmenu", (event) => event.preventDefault(), { once: true });
  }
  function passThrough(key, fraction) {
    const frame = handleOf(key)?.el;
    if (!(frame instanceof HTMLElement)) return { status: "gone" };
    const locate2 = () => {
      const box = contentBox(frame);
      return { x: box.x + box.width * fraction.x, y: box.y + box.height * fraction.y };
    };
    if (elementAt(locate2()) === frame) return { status: "ready", point: locate2(), scrolled: false };
    if (area(intersect(contentBox(frame), inflate(portOf(frame), -1, -1))) === 0) reveal(key);
    const scroller = closest(parentOf(frame), (el) => scrollsNatively(el, getComputedStyle(el))) ?? pageScroller();
    for (const height of [0.5, 0.75, 0.25]) {
      const { x, y } = locate2();
      scroller.scrollBy({ left: x - innerWidth / 2, top: y - innerHeight * height, behavior: "instant" });
      if (elementAt(locate2()) === frame) return { status: "ready", point: locate2(), scrolled: true };
    }
    const hit = elementAt(locate2());
    return { status: "covered", by: hit && describeObstacle(hit, frame) };
  }
  function controlBoxAt(point2) {
    const hit = elementAt(point2);
    const control = hit?.matches("iframe, frame") ? null : closest(hit, isControlSurface);
    return control && plain(control.getBoundingClientRect());
  }

  // src-tauri/crates/browser/js/src/act/dropdown.ts
  var dropdown_exports = {};
  __export(dropdown_exports, {
    chooseOnly: () => chooseOnly,
    dropdownStanding: () => dropdownStanding,
    focusDropdown: () => focusDropdown,
    inList: () => inList,
    meetOption: () => meetOption
  });
  var COUNT = /^\+\s*\d+|^\d+ (\w+ )?selected|^已选\D{0,3}\d+/i;
  var TEXT_INPUT = "input:not([type=hidden], [type=checkbox], [type=radio])";
  var lists = /* @__PURE__ */ new WeakMap();
  var under = (el, selector = "*") => [...el?.querySelectorAll(selector) ?? []];
  var isShown = (el) => el.checkVisibility({ visibilityProperty: true }) && el.getClientRects().length > 0;
  var floats = (el) => /absolute|fixed/.test(getComputedStyle(el).position);
  function widgetOf(key) {
    const surface = handleOf(key)?.surface;
    if (!surface) return void 0;
    const around = surface.parentElement;
    const isPart = around && surface.getBoundingClientRect().width < 60 && around.clientHeight <= 120;
    let widget = around?.closest("[role=combobox]") ?? (isPart ? around : surface);
    const { width, height } = widget.getBoundingClientRect();
    for (let outer = widget.parentElement; outer && outer !== document.body; outer = outer.parentElement) {
      const rect = outer.getBoundingClientRect();
      if (rect.height > height + 14 || rect.width > width + 60) break;
      widget = outer;
    }
    return widget;
  }
  function popupAround(part, widget) {
    let popup;
    for (let el = part; el && !holds(el, widget); el = el.parentElement) if (floats(el)) popup = el;
    return popup;
  }
  function listOf(widget) {
    const root = widget.getRootNode();
    const named = [widget, ...under(widget, "[aria-controls], [aria-owns]")].map((el) => root.getElementById(attribute(el, "aria-controls") || attribute(el, "aria-owns"))).find((el) => el?.querySelector("*") && !holds(widget, el));
    if (named) return popupAround(named, widget) ?? named;
    const known = lists.get(widget);
    if (known?.isConnected) return known;
    const { top: top2, bottom: bottom2 } = widget.getBoundingClientRect();
    const juts = (rect) => rect.bottom > bottom2 + 16 || rect.top < top2 - 16;
    return under(widget).find((el) => isShown(el) && floats(el) && juts(el.getBoundingClientRect()));
  }
  function piecesOf(el, without2) {
    const walker = document.createTreeWalker(el, NodeFilter.SHOW_TEXT);
    const pieces = [];
    while (walker.nextNode()) {
      const { parentElement, nodeValue } = walker.currentNode;
      if (parentElement && !without2?.contains(parentElement) && isShown(parentElement)) pieces.push(tidy(nodeValue));
    }
    return pieces.filter(Boolean);
  }
  function isCross(el) {
    const words = [...hintWords(el), ...attribute(el, "aria-label").toLowerCase().split(" ")];
    return words.some((word) => /^(close|remove|delete)$/.test(word)) || /^[×✕✖]$/.test(tidy(el.textContent));
  }
  function chipsIn(widget, list) {
    const chips = /* @__PURE__ */ new Map();
    for (const cross of under(widget).filter((el) => isCross(el) && isShown(el) && !list?.contains(el))) {
      if (cross.getBoundingClientRect().width > 40) continue;
      const chip = closest(cross, (el) => el === widget || piecesOf(el, cross).length > 0);
      if (!chip || chips.has(chip) || chip.querySelector(TEXT_INPUT)) continue;
      if (chip.getBoundingClientRect().width > widget.getBoundingClientRect().width - 8) continue;
      chips.set(chip, { label: piecesOf(chip, cross).join(" "), cross });
    }
    return chips;
  }
  function isMarked(el, shown) {
    if (el.matches("input:checked, [aria-checked=true]") || hasStateClass(el, /(^|[-_])checked$/)) return true;
    const isSelected = el.ariaSelected === "true" || hasStateClass(el, /(^|[-_])selected$/);
    if (!isSelected) return false;
    const isCursor = hasStateClass(el, /highlighted$/);
    if (el.ariaSelected === "true" && !isCursor && el.closest("[aria-multiselectable=true]")) return true;
    const label = piecesOf(el).join(" ");
    return shown.some((it) => it === label || it.split(/\s*[,，、]\s*/).includes(label) || !isCursor && COUNT.test(it));
  }
  function shownBy(widget, list) {
    const fixed = under(widget, "input[readonly]").map((input2) => input2.value);
    return [...piecesOf(widget, list), ...fixed];
  }
  function tickedIn(list, shown) {
    const marks = under(list).filter((el) => isMarked(el, shown) && (isShown(el) || el.matches("input")));
    const items = marks.flatMap((mark) => closest(mark, (el) => el === list || tidy(el.textContent) !== "") ?? []);
    const drawn = [...new Set(items)].filter((item) => item !== list && item.getBoundingClientRect().width > 0);
    return drawn.filter((item) => !drawn.some((outer) => outer !== item && outer.contains(item)));
  }
  function nativeBehind(widget) {
    const near = [widget.previousElementSibling, ...under(widget, "select")];
    return near.find(
      (el) => el instanceof HTMLSelectElement && el.multiple && el.offsetWidth < 3
    );
  }
  function heldBy(widget, list, shown) {
    const native = nativeBehind(widget);
    if (native) return [...native.selectedOptions].map(({ label }) => tidy(label));
    const chips = [...chipsIn(widget, list).values()];
    return chips.length > 0 && !shown.some((piece) => COUNT.test(piece)) ? chips.map(({ label }) => label) : void 0;
  }
  function dropdownStanding(key) {
    const widget = widgetOf(key);
    if (!widget) return {};
    const list = listOf(widget);
    const saysOpen = widget.matches("[aria-expanded=true]") || widget.querySelector("[aria-expanded=true]") !== null;
    const isOpen = list ? isShown(list) && list.getBoundingClientRect().height > 2 : saysOpen;
    const chips = chipsIn(widget, list);
    const shown = shownBy(widget, list);
    const picks = [...chips.values()].map(({ label, cross }) => ({ label, undo: keyOf(cross) }));
    const add = (label, undo) => {
      if (picks.every((pick2) => pick2.label !== label)) picks.push({ label, undo });
    };
    const held = heldBy(widget, list, shown);
    if (list && isOpen && !held) {
      for (const item of tickedIn(list, shown)) add(piecesOf(item)[0] ?? "", keyOf(item));
    }
    for (const label of held ?? []) add(label, null);
    const { x, y, width, height } = (handleOf(key)?.surface ?? widget).getBoundingClientRect();
    const middle = elementAt({ x: x + width / 2, y: y + height / 2 });
    const focused2 = focusedElement();
    const filter = [...under(widget, TEXT_INPUT), ...under(list, TEXT_INPUT)].find(
      (el) => el instanceof HTMLInputElement && el.value && !el.readOnly && (el === focused2 || isShown(el))
    );
    return {
      is_open: isOpen,
      picks,
      has_chips: chips.size > 0,
      is_chip_in_the_way: [...chips.keys()].some((chip) => holds(chip, middle)),
      is_in_dialog: widget.closest("dialog, [role=dialog], [aria-modal=true]") !== null,
      filter: filter ? keyOf(filter) : null
    };
  }
  function focusDropdown(key) {
    const target = widgetOf(key)?.querySelector(TEXT_INPUT) ?? handleOf(key)?.el;
    if (target instanceof HTMLElement) target.focus();
    return target === focusedElement();
  }
  function inList(key, controls) {
    const widget = widgetOf(key);
    const list = widget && listOf(widget);
    return list ? controls.filter((control) => holds(list, handleOf(control)?.el ?? null)) : [];
  }
  function meetOption(key, optionKey) {
    const [widget, option] = [widgetOf(key), handleOf(optionKey)?.surface];
    if (!widget || !option) return [false, ""];
    const beside2 = closest(option, (el) => el.parentElement === null || holds(el.parentElement, widget));
    const list = popupAround(option, widget);
    lists.set(widget, list && list !== option ? list : option.closest("[role=listbox]") ?? beside2 ?? option);
    const all = listOf(widget) ?? option;
    const shown = shownBy(widget, all);
    const held = heldBy(widget, all, shown);
    const pieces = piecesOf(option);
    if (held) return [held.some((label) => label === pieces.join(" ") || pieces.includes(label)), pieces[0] ?? ""];
    const item = tickedIn(all, shown).find((it) => holds(it, option) || holds(option, it));
    return [item !== void 0, piecesOf(item ?? option)[0] ?? ""];
  }
  function chooseOnly(key, indexes) {
    const el = handleOf(key)?.el;
    if (!(el instanceof HTMLSelectElement) || !el.multiple && indexes.length !== 1) return false;
    if ([...el.options].every(({ index, selected }) => selected === indexes.includes(index))) return true;
    el.focus();
    if (el.multiple) for (const option of el.options) option.selected = indexes.includes(option.index);
    else el.selectedIndex = indexes[0] ?? -1;
    el.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    el.dispatchEvent(new Event("change", { bubbles: true }));
    return true;
  }

  // src-tauri/crates/browser/js/src/act/editing.ts
  var editing_exports = {};
  __export(editing_exports, {
    caret: () => caret,
    paste: () => paste,
    selectPart: () => selectPart,
    selectedCode: () => selectedCode
  });

  // src-tauri/crates/browser/js/src/mask/clipboard.ts
  var clipboard_exports = {};
  __export(clipboard_exports, {
    awaitPaste: () => awaitPaste,
    pastedText: () => pastedText,
    selectsHidden: () => selectsHidden
  });

  // src-tauri/crates/browser/js/src/mask/fields.ts
  var NO_ENTRY = /^(button|submit|reset|image|checkbox|radio|file|hidden)$/;
  var signatures = shared("signatures", () => /* @__PURE__ */ new WeakMap());
  var hidden = [];
  var needles = [];
  var hasSecrets = false;
  var hiddenNeedles = () => needles;
  var hidesAny = () => hasSecrets || hidden.length > 0;
  function useMask(mask) {
    hidden = mask.fields;
    needles = mask.needles;
    hasSecrets = mask.secrets.length > 0;
    useSecrets(mask.secrets);
  }
  function entryOf(el) {
    if (el instanceof HTMLInputElement) return NO_ENTRY.test(el.type) ? null : el.value;
    if (el instanceof HTMLTextAreaElement || el instanceof HTMLSelectElement) return el.value;
    return isEditor(el) ? el.innerText.trim() : null;
  }
  function placeOf(el) {
    const parent = parentOf(el);
    return parent ? `${placeOf(parent)}/${[...el.parentNode?.children ?? []].indexOf(el)}` : "";
  }
  function signatureOf(el) {
    const label = () => tidy(el.labels?.[0]?.textContent);
    const called = () => attribute(el, "aria-label") || label() || attribute(el, "placeholder") || attribute(el, "id");
    const signature = signatures.get(el) ?? `${attribute(el, "name")}|${called() || placeOf(el)}`;
    signatures.set(el, signature);
    return signature;
  }
  function isHidden(el) {
    const entry2 = hidden.length > 0 && entryOf(el);
    return hidden.some(({ field, value }) => value === entry2 && (field === null || field === signatureOf(el)));
  }

  // src-tauri/crates/browser/js/src/mask/filled.ts
  var filled = /* @__PURE__ */ new WeakMap();
  function hasSecret(el) {
    return filled.has(el) && Boolean(entryOf(el));
  }
  function writtenIn(el) {
    const entry2 = filled.get(el);
    return entry2?.written && entry2.held === entryOf(el) ? entry2.written : null;
  }
  function hasPartOfSecret(el) {
    return hasSecret(el) && writtenIn(el) === null && secretsIn(entryOf(el) ?? "").length === 0;
  }

  // src-tauri/crates/browser/js/src/mask/places.ts
  var GAP = /[\s+|-]/;
  var UNDRAWN = /^(head|script|style|noscript|template)$/;
  function* nodesUnder(root) {
    const pending = [root];
    for (let node = pending.pop(); node; node = pending.pop()) {
      yield node;
      if (!(node instanceof Element) || UNDRAWN.test(node.localName)) continue;
      for (const child of childrenOf(node).reverse()) pending.push(child);
    }
  }
  function entriesIn(text) {
    if (hiddenNeedles().length === 0) return [];
    let folded2 = "";
    const offsets = [];
    for (const { 0: character, index } of text.matchAll(/./gsu)) {
      if (GAP.test(character)) continue;
      folded2 += [...character.toLowerCase()][0] ?? character;
      for (let unit = 0; offsets.length < folded2.length; unit++) offsets.push(index + unit);
    }
    const found = [];
    for (const needle of hiddenNeedles()) {
      for (let at = folded2.indexOf(needle); at >= 0; at = folded2.indexOf(needle, at + needle.length)) {
        found.push([offsets[at] ?? 0, (offsets[at + needle.length - 1] ?? text.length) + 1]);
      }
    }
    return found;
  }
  var hiddenIn = (text) => [...secretsIn(text), ...entriesIn(text)];
  function hiddenRanges(nodes) {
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
  function ownText(el) {
    if (el instanceof HTMLImageElement) return el.naturalWidth > 0 ? "" : el.alt;
    if (el instanceof HTMLSelectElement) {
      return [...el.multiple || el.size > 1 ? el.options : el.selectedOptions].map(({ label }) => label).join("");
    }
    if (el instanceof HTMLInputElement && /^(checkbox|radio)$/.test(el.type)) return "";
    return el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement ? el.value || el.placeholder : "";
  }
  function showsHidden(el) {
    return hasSecret(el) || hiddenIn(ownText(el)).length > 0 || entryOf(el) !== null && isHidden(el);
  }

  // src-tauri/crates/browser/js/src/mask/clipboard.ts
  var pasted = null;
  function selectsHidden(mask) {
    useMask(mask);
    return isHiddenSelected();
  }
  function isHiddenSelected() {
    if (!hidesAny()) return false;
    const focused2 = focusedElement();
    if (focused2 && showsHidden(focused2)) return true;
    if (focused2 instanceof HTMLInputElement || focused2 instanceof HTMLTextAreaElement) return false;
    const selection = getSelection();
    if (selection?.type !== "Range") return false;
    const selected = selection.getRangeAt(0);
    const isAbove = (node) => node.getRootNode() === selected.startContainer.getRootNode();
    const mayTakeIn = (node) => node !== null && (isAbove(node) ? touches(selected, node) : mayTakeIn(parentOf(node)));
    const isTaken = (range) => isAbove(range.startContainer) ? overlap(selected, range) : mayTakeIn(range.startContainer);
    const nodes = [...nodesUnder(document.documentElement)];
    return hiddenRanges(nodes.filter((node) => node instanceof Text)).some(isTaken) || nodes.some((node) => node instanceof Element && showsHidden(node) && mayTakeIn(node));
  }
  function keepHiddenInPlace(event) {
    const [source] = event.composedPath();
    const selection = getSelection();
    const isWholeElement = source instanceof HTMLElement && source.draggable && !(selection?.type === "Range" && selection.containsNode(source, true));
    if (isWholeElement || !(isHiddenSelected() || source instanceof Element && showsHidden(source))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  addEventListener("dragstart", keepHiddenInPlace, true);
  var touches = (selected, node) => selected.collapsed || selected.intersectsNode(node);
  var overlap = (one, other) => one.compareBoundaryPoints(Range.START_TO_END, other) > 0 && one.compareBoundaryPoints(Range.END_TO_START, other) < 0;
  function awaitPaste() {
    const field = document.documentElement.appendChild(document.createElement("textarea"));
    field.focus();
    field.addEventListener("paste", ({ clipboardData: data }) => {
      pasted = data?.types.map((type) => data.getData(type)).join("\n") ?? null;
    });
  }
  var pastedText = () => pasted;

  // src-tauri/crates/browser/js/src/see/editors.ts
  var HEADING = /^h[1-6]$/;
  var FORMATTED = "b, strong, i, em, a, img, li, table, h1, h2, h3, h4, h5, h6";
  function isCatcher(el) {
    if (!(el instanceof HTMLElement) || el.isContentEditable) return false;
    if ("editContext" in el && el.editContext) return true;
    if (!(el instanceof HTMLTextAreaElement) || el.readOnly) return false;
    if (!el.checkVisibility({ visibilityProperty: true })) return false;
    const isSliver = (it) => Math.min(it.offsetWidth, it.offsetHeight) <= 3;
    const clip = el.parentElement;
    const isClipped = clip !== null && isSliver(clip) && getComputedStyle(clip).overflow === "hidden";
    return isSliver(el) || isClipped || getComputedStyle(el).opacity === "0";
  }
  var showsCaret = (el) => getComputedStyle(el).cursor === "text";
  function drawingOf(catcher) {
    const box = closest(parentOf(catcher), (el) => el.clientWidth >= 60 && el.clientHeight >= 14);
    if (!box || box === document.body || box.querySelector("[contenteditable=true]")) return null;
    const isText = (el) => el.clientWidth > box.clientWidth / 2 && showsCaret(el);
    return [...box.querySelectorAll(":not(input, textarea)")].some(isText) ? box : null;
  }
  var catchersIn = standingSearch("textarea, [role=textbox]", ["role"]);
  function drawnEditors() {
    return new Set([...catchersIn(document.documentElement)].filter(isCatcher).map(drawingOf));
  }
  function catcherLabel(box) {
    return [...box.querySelectorAll("[aria-label]")].find(isCatcher)?.ariaLabel ?? "";
  }
  function holdsCode(el) {
    return isCatcher(el) || /mono|courier/i.test(getComputedStyle(el).fontFamily) && !el.querySelector(FORMATTED);
  }
  var spaced = (text) => text.replaceAll(" ", " ");
  var withoutFillers = (text) => text.replace(/[\u200b\ufeff]/g, "");
  function drawnText(box) {
    const isGutter = (el) => el.ariaHidden === "true" && el.clientWidth < box.clientWidth / 4;
    const parts = [];
    const range = document.createRange();
    const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const holder = node.parentElement;
      if (!holder?.checkVisibility({ visibilityProperty: true, opacityProperty: true }) || !showsCaret(holder)) continue;
      if (closest(holder, (el) => el === box || isGutter(el)) !== box) continue;
      range.selectNodeContents(node);
      const [rect] = range.getClientRects();
      if (rect) parts.push({ text: node.textContent ?? "", rect });
    }
    const rise = (a, b) => Math.abs(a.top - b.top) < a.height / 2 ? 0 : a.top - b.top;
    parts.sort((a, b) => rise(a.rect, b.rect));
    const steps = parts.map(({ rect }, at) => rise(rect, parts[at - 1]?.rect ?? rect));
    const pitch = Math.min(...steps.filter(Boolean), (parts[0]?.rect.height ?? 0) * 1.5);
    const lines = parts.map(({ text }, at) => "\n".repeat(Math.round((steps[at] ?? 0) / pitch) || 0) + text);
    return withoutFillers(spaced(lines.join(""))).trimEnd();
  }
  function piecesOf2(editor) {
    const pieces = [];
    let isLineOpen = false;
    const endLine = () => {
      pieces.push({ text: "\n" });
      isLineOpen = false;
    };
    const isHeavy = (style) => Number(style.fontWeight) >= 600;
    const marksBold = !holdsCode(editor);
    function add(el, isInBold) {
      const style = getComputedStyle(el);
      if (style.display === "none" || style.visibility === "hidden") return;
      const isHint = el.getAttribute("contenteditable") === "false" && el.ariaHidden === "true";
      if (el.localName === "br") endLine();
      if (el.localName === "br" || isHint) return;
      const isBlock2 = !/^(inline|contents)/.test(style.display);
      const level = HEADING.test(el.localName) && el.textContent.trim() ? Number(el.localName[1]) : 0;
      const isBold = marksBold && !isInBold && !isBlock2 && isHeavy(style) && el.textContent.trim() !== "";
      if (isBlock2 && isLineOpen) endLine();
      if (level || isBold) pieces.push({ text: level ? `${"#".repeat(level)} ` : "**", isMark: true });
      const keepsSpaces = style.getPropertyValue("white-space-collapse") !== "collapse";
      for (const node of el.childNodes) {
        if (node instanceof Element) add(node, isInBold || isHeavy(style));
        if (!(node instanceof Text) || !(keepsSpaces || isLineOpen || /[^ \t\n]/.test(node.data))) continue;
        const text = spaced(keepsSpaces ? node.data : node.data.replace(/[\t\n]/g, " "));
        pieces.push({ text, node });
        isLineOpen = !text.endsWith("\n");
      }
      if (isBold) pieces.push({ text: "**", isMark: true });
      if (isBlock2 && isLineOpen) endLine();
    }
    add(editor, false);
    return pieces;
  }
  var joined = (pieces) => pieces.map(({ text }) => text).join("");
  var unmarked = (pieces) => pieces.filter(({ isMark }) => !isMark);
  var written2 = (pieces) => withoutFillers(joined(pieces)).trim();

  // src-tauri/crates/browser/js/src/see/colours.ts
  var canvas;
  var colourOf = remembered((css) => {
    const [r = 0, g = 0, b = 0, a = 1] = css.startsWith("rgb") ? (css.match(/[\d.]+/g) ?? []).map(Number) : paint(css);
    return [r, g, b, a];
  });
  function paint(css) {
    canvas ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!canvas) return [];
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = css;
    canvas.fillRect(0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data].map((value, channel) => channel === 3 ? value / 255 : value);
  }
  var HUES = [
    [15, "red"],
    [45, "orange"],
    [70, "yellow"],
    [165, "green"],
    [195, "cyan"],
    [260, "blue"],
    [290, "purple"],
    [320, "magenta"],
    [345, "pink"],
    [361, "red"]
  ];
  function hueOf([r, g, b]) {
    const most2 = Math.max(r, g, b);
    const chroma = most2 - Math.min(r, g, b);
    const sixths = most2 === r ? (g - b) / chroma + 6 : most2 === g ? (b - r) / chroma + 2 : (r - g) / chroma + 4;
    return sixths % 6 * 60;
  }
  function describeColour([r, g, b]) {
    const [most2, least] = [Math.max(r, g, b), Math.min(r, g, b)];
    const [chroma, lightness] = [most2 - least, (most2 + least) / 510];
    const exact = `#${[r, g, b].map((channel) => Math.round(channel).toString(16).padStart(2, "0")).join("")}`;
    if (chroma < 12) return `${lightness < 0.15 ? "black" : lightness > 0.95 ? "white" : "grey"} ${exact}`;
    const named = HUES.find(([below]) => hueOf([r, g, b, 1]) < below)?.[1];
    const hue = named === "magenta" && lightness < 0.4 ? "purple" : named;
    return `${lightness < 0.22 ? "dark " : lightness > 0.75 ? "light " : ""}${hue} ${exact}`;
  }

  // src-tauri/crates/browser/js/src/see/ink.ts
  var WHITE = [255, 255, 255, 1];
  function contrast(ink, ground) {
    return Math.max(Math.abs(ink[0] - ground[0]), Math.abs(ink[1] - ground[1]), Math.abs(ink[2] - ground[2])) * ink[3];
  }
  var standsOut = (ink, ground) => contrast(ink, ground) > 10;
  function isFaint(box) {
    return contrast(colourOf(box.style.webkitTextFillColor), groundOf(box) ?? WHITE) * Number(box.style.opacity) < 140;
  }
  var grounds = /* @__PURE__ */ new WeakMap();
  function groundOf(box) {
    if (!box) return /^dark/.test(getComputedStyle(document.documentElement).colorScheme) ? null : WHITE;
    let ground = grounds.get(box);
    if (ground === void 0) {
      const own = colourOf(box.style.backgroundColor);
      if (box.style.backgroundImage !== "none") ground = null;
      else if (own[3] > 0.95) ground = own;
      else ground = own[3] > 0.05 ? null : groundOf(box.parent);
      grounds.set(box, ground);
    }
    return ground;
  }
  function liesOverSomethingElse(box, rect, ink) {
    const painter = enclosing(box, ({ style }) => colourOf(style.backgroundColor)[3] > 0.95);
    const drawsBehind = (el) => ["::before", "::after"].some((part) => paints(getComputedStyle(el, part), ink));
    const layered = enclosing(box, (outer) => outer === painter || outer.style.position !== "static");
    if (layered && (drawsBehind(layered.el) || layered.parent && drawsBehind(layered.parent.el))) return true;
    if (!overlaps(rect, viewport())) return layered !== void 0 && layered !== painter;
    const { x, y } = center(rect);
    for (const el of document.elementsFromPoint(x, y)) {
      if (el === painter?.el) break;
      if (el.matches("img, video, canvas, svg *") || paints(getComputedStyle(el), ink)) return true;
    }
    return false;
  }
  function paints(style, ink) {
    const ground = colourOf(style.backgroundColor);
    return style.backgroundImage !== "none" || ground[3] > 0.05 && standsOut(ink, ground);
  }
  function isLegible(box, rect) {
    if (rect.height < 4) return false;
    if (box.el instanceof SVGElement) return true;
    const { style } = box;
    const ink = colourOf(style.webkitTextFillColor);
    const ground = groundOf(box);
    if (ink[3] > 0.05 && (!ground || standsOut(ink, ground))) return true;
    if (style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px") return true;
    if (ink[3] <= 0.05) return enclosing(box, (outer) => outer.style.backgroundClip === "text") !== void 0;
    return liesOverSomethingElse(box, rect, ink);
  }

  // src-tauri/crates/browser/js/src/see/values.ts
  var MASK = "••••••";
  var secretFields = /* @__PURE__ */ new WeakSet();
  function isSecret(el) {
    if (!(el instanceof HTMLInputElement)) return false;
    const security = styleOf(el).getPropertyValue("-webkit-text-security");
    if (el.type === "password" || /password/.test(el.autocomplete) || security !== "none") secretFields.add(el);
    return secretFields.has(el);
  }
  function rawValue(el) {
    if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map(({ label }) => tidy(label)).join(", ");
    if (el instanceof HTMLInputElement && el.files) return [...el.files].map(({ name }) => name).join(", ");
    if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) return el.value;
    if (isEditor(el)) return written2(unmarked(piecesOf2(el)));
    return attribute(el, "aria-valuetext") || attribute(el, "aria-valuenow");
  }
  function formatted(editor) {
    const pieces = piecesOf2(editor);
    const plain2 = written2(unmarked(pieces));
    return hiddenIn(plain2).length > 0 ? plain2 : written2(pieces);
  }
  function valueIn(box, { el, role, name }) {
    if (!isField(role)) return null;
    if (isSecret(el) || isHidden(el) || hasPartOfSecret(el)) return rawValue(el) && MASK;
    const held = writtenIn(el) ?? (isEditor(el) ? formatted(el) : rawValue(el));
    if (!held && role === "textarea" && !(el instanceof HTMLTextAreaElement) && !isEditor(el)) return drawnText(el);
    if (held || box.tag === "label") return held;
    const isShownInside = (words) => !words.spent && overlaps(words.rect, box.rect, 4);
    const cells = cellsOf(wordsIn(box, (inner) => inner.control).filter(isShownInside));
    return sentenceOf(cells.filter(({ text }) => text !== name));
  }
  function isPlaceholder({ parent }) {
    const holders = [parent, parent.parent ?? parent];
    return holders.some(({ el }) => hintWords(el).includes("placeholder")) && isFaint(parent);
  }
  function takeDrawnPlaceholder(box) {
    const isSnug = (outer) => outer !== null && outer.rect.height <= box.rect.height + 24;
    const wrapper = enclosing(box, (outer) => outer.size > 0 || !isSnug(outer.parent)) ?? box;
    const drawn = wordsIn(wrapper).filter((words) => overlaps(words.rect, box.rect, 4) && isPlaceholder(words));
    for (const words of drawn) words.spent = true;
    return tidy(drawn.map(({ text }) => text).join(""));
  }

  // src-tauri/crates/browser/js/src/act/editing.ts
  var isNative = (el) => el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement;
  function offer(type, clipboardData) {
    const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true });
    return focusedElement()?.dispatchEvent(event) === false;
  }
  function paste(text) {
    const data = new DataTransfer();
    data.setData("text/plain", text);
    return offer("paste", data);
  }
  function selectedCode(key) {
    const el = handleOf(key)?.el;
    const data = new DataTransfer();
    offer("copy", data);
    const drawing2 = el && isCatcher(el) && drawingOf(el);
    const text = data.getData("text/plain") || el && rawValue(el) || (drawing2 ? drawnText(drawing2) : "");
    return text.replaceAll("\r\n", "\n");
  }
  function placeIn(pieces, index, isEnd) {
    let start = 0;
    let last2;
    for (const { text, node } of pieces) {
      if (node && index < start + text.length + Number(isEnd)) return [node, Math.max(index - start, 0)];
      if (node) last2 = [node, text.length];
      start += text.length;
    }
    return last2;
  }
  function shared2(part, text) {
    const most2 = Math.min(part.length - 1, text.length);
    let [head, tail] = [0, 0];
    while (head < most2 && part[head] === text[head]) head++;
    while (head + tail < most2 && part.at(-1 - tail) === text.at(-1 - tail)) tail++;
    return [head, tail];
  }
  function selectPart(key, part, text) {
    const el = handleOf(key)?.el;
    const pieces = el && isEditor(el) ? unmarked(piecesOf2(el)) : [];
    const held = isNative(el) ? el.value : joined(pieces);
    const bare2 = (it) => isNative(el) || held.includes(part) ? it : it.replace(/\*\*|^#{1,6} /gm, "");
    const [old, fresh2] = [bare2(part), bare2(text)];
    const count = old ? held.split(old).length - 1 : 0;
    const whole = held.replace(old, () => fresh2);
    if (count !== 1) return { count, enter: "", whole: "" };
    const at = held.indexOf(old);
    if (isNative(el)) {
      if (el.selectionStart === null) el.select();
      else el.setSelectionRange(at, at + old.length);
      return { count, enter: el.selectionStart === null ? whole : fresh2, whole };
    }
    const words = (it) => it.match(/[\p{sc=Latin}\d]+|./gsu) ?? [];
    const [was, is] = [words(old), words(fresh2)];
    const [head, tail] = shared2(was, is);
    const length = (some) => some.join("").length;
    const from = placeIn(pieces, at + length(was.slice(0, head)), false);
    const to = placeIn(pieces, at + length(was.slice(0, was.length - tail)), true);
    if (!from || !to) return { count: 0, enter: "", whole: "" };
    from[0].parentElement?.scrollIntoView({ block: "nearest", behavior: "instant" });
    getSelection()?.setBaseAndExtent(...from, ...to);
    return { count, enter: is.slice(head, is.length - tail).join(""), whole };
  }
  function caret(mask) {
    const el = focusedElement();
    if (!el || isSecret(el) || selectsHidden(mask)) return null;
    const after = (text, mark = `${text.length}`) => {
      const lines = text.split("\n");
      return { mark, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
    };
    if (isCatcher(el)) {
      const { x, y } = el.getBoundingClientRect();
      const { editContext } = el;
      return { mark: `${x} ${y} ${editContext?.selectionStart}`, line: 0, column: 0 };
    }
    if (isNative(el)) return el.selectionEnd === null ? null : after(el.value.slice(0, el.selectionEnd));
    const selection = getSelection();
    if (!isEditor(el) || !selection?.focusNode || !el.contains(selection.focusNode)) return null;
    const { focusNode, focusOffset } = selection;
    const pieces = unmarked(piecesOf2(el));
    const at = pieces.findIndex(({ node }) => node === focusNode);
    if (at >= 0 && !holdsCode(el)) return after(joined(pieces.slice(0, at)) + pieces[at]?.text.slice(0, focusOffset));
    const place = at >= 0 ? at : [...el.querySelectorAll("*")].indexOf(focusNode);
    return { mark: `${focusNode.nodeName} ${place} ${focusOffset}`, line: 0, column: 0 };
  }

  // src-tauri/crates/browser/js/src/act/fields.ts
  var fields_exports = {};
  __export(fields_exports, {
    blur: () => blur,
    bystander: () => bystander,
    choose: () => choose,
    focus: () => focus,
    inspect: () => inspect,
    leaveAndReturn: () => leaveAndReturn,
    leaveField: () => leaveField,
    mayAdvance: () => mayAdvance,
    nativePicker: () => nativePicker,
    options: () => options,
    setValue: () => setValue,
    typingTarget: () => typingTarget
  });

  // src-tauri/crates/browser/js/src/see/composites.ts
  var TALLEST_FIELD = 80;
  var LONGEST_TOGGLE_LABEL = 60;
  var isFieldBox = ({ control }) => control !== void 0 && isField(control.role);
  var holdsValue = (box) => isFieldBox(box) || isToggle(box.control?.role ?? "");
  var isChoice = ({ control, size: size2 }) => size2 > 0 && /^(option|clickable)$/.test(control?.role ?? "");
  function isSeen(box) {
    if (!box || box.ghost) return false;
    return Math.min(box.rect.width, box.rect.height) > 2 || box.size > 0 || boxesIn(box).some(isSeen);
  }
  function hasSeenLabel(el, sight) {
    return [...el.labels ?? []].some((label) => isSeen(sight.boxes.get(label)));
  }
  var isToggleInput = (el) => el instanceof HTMLInputElement && isToggle(el.type);
  var inputsIn = standingSearch("input:not([type=hidden]), textarea", ["type"]);
  function inputOf({ el, parent, rect }, sight) {
    let inputs = inputsIn(el);
    if (inputs.length === 0) {
      const before = el.previousElementSibling;
      if (isToggleInput(before) && !sight.boxes.get(before)?.control) return before;
      const isPanelSized = rect.height > TALLEST_FIELD && rect.height <= innerHeight;
      if (parent && isPanelSized && Math.abs(parent.rect.height - rect.height) <= 60) {
        inputs = inputsIn(parent.el);
      }
    }
    return inputs.length === 1 ? inputs[0] : void 0;
  }
  function concealedControl(box, parts, sight) {
    if (parts.some(holdsValue)) return void 0;
    const el = inputOf(box, sight);
    const declared = el && declaredRole(el);
    if (!el || !declared) return void 0;
    const own = sight.boxes.get(el);
    if (isSeen(own)) return void 0;
    const signals = [declared.signal, "drawn by the page"];
    const isFieldSized = box.rect.height <= TALLEST_FIELD;
    const holdsOnlyChoices = parts.every((part) => part.size === 0 || isChoice(part));
    if (isFieldSized && holdsOnlyChoices && ariaRole(el) === "combobox" && el.checkVisibility()) {
      dropdowns.add(el);
      absorbChoices(box);
      return { el, role: "select", signals };
    }
    if (parts.length > 0) return void 0;
    if (isToggleInput(el)) return box.size <= LONGEST_TOGGLE_LABEL ? { el, role: declared.role, signals } : void 0;
    if (el.localName === "textarea") {
      const showsCaret2 = boxesUnder(box, (inner) => inner !== own && inner.cursor === "text").length > 0;
      return showsCaret2 && el.checkVisibility() ? { el: box.el, role: "textarea", signals } : void 0;
    }
    const fillsBox = own !== void 0 && area(own.rect) > area(box.rect) / 3;
    return declared.role === "input" && isFieldSized && fillsBox ? { el, role: "input", signals } : void 0;
  }
  function absorbChoices(dropdown) {
    for (const part of boxesUnder(dropdown, ({ control }) => control)) {
      if (part.tag === "select" || isChoice(part) && overlaps(part.rect, dropdown.rect, 8)) delete part.control;
    }
  }
  function widen(box) {
    const { control } = box;
    if (!control || control.el !== box.el) return;
    const isTiny = box.ghost && area(box.rect) < 16;
    const isBareCombobox = ariaRole(box.el) === "combobox" && (box.ghost || !isDrawnAsBox(box));
    if (!isTiny && !isBareCombobox) return;
    for (let outer = box.parent; outer && outer.rect.height <= TALLEST_FIELD && !outer.control; outer = outer.parent) {
      if (boxesUnder(outer, holdsValue).length > 1) return;
      const drawsToggle = isTiny && isToggle(control.role) && area(outer.rect) >= 16;
      if (!isDrawnAsBox(outer) && !drawsToggle) continue;
      delete box.control;
      outer.control = control;
      if (isBareCombobox) absorbChoices(outer);
      if (drawsToggle)
        for (const part of boxesUnder(outer, (it) => it.control?.role === "clickable")) delete part.control;
      return;
    }
  }

  // src-tauri/crates/browser/js/src/see/switches.ts
  var TALLEST2 = 44;
  function switchPosition(box) {
    const { width, height, x } = box.rect;
    if (box.size > 6 || height > TALLEST2 || width < height * 1.4 || width > height * 3.5) return void 0;
    const parts = boxesUnder(box, ({ ghost }) => !ghost);
    if (![box, ...parts].some(({ el }) => hintWords(el).some((word) => /^(switch|toggle)$/.test(word)))) return void 0;
    const isKnob = (w, h) => h >= height / 2 && Math.abs(w - h) <= 4 && w < width * 0.7;
    const knob = parts.find(({ rect, tag }) => isKnob(rect.width, rect.height) && !/^(i|svg|img|path|use)$/.test(tag));
    const middle = knob ? center(knob.rect).x : [box, ...parts].flatMap((part) => drawnKnobs(part, isKnob))[0];
    const offset = (middle ?? x + width / 2) - x - width / 2;
    return Math.abs(offset) < 2 ? void 0 : offset > 0 === (box.style.direction === "ltr");
  }
  function drawnKnobs({ el, rect }, isKnob) {
    return ["::before", "::after"].flatMap((part) => {
      const style = getComputedStyle(el, part);
      const pixels = (name) => Number.parseFloat(style.getPropertyValue(name)) || 0;
      if (style.content === "none" || style.position !== "absolute" || !isKnob(pixels("width"), pixels("height")))
        return [];
      const shift = new DOMMatrix(style.transform).e + pixels("translate") + pixels("margin-left");
      return [rect.x + pixels("left") + shift + pixels("width") / 2];
    });
  }

  // src-tauri/crates/browser/js/src/see/controls.ts
  var LONGEST_CLICKABLE = 300;
  var HINTED = "[draggable], [onclick], [tabindex], [aria-haspopup]";
  var LIST_ITEMS = /* @__PURE__ */ new Set(["li", "tr", "td", "dd"]);
  var isControl = (box) => box.control !== void 0 && !isContainer(box.control.role);
  var hasOwnText = (box) => wordsIn(box, (inner) => isControl(inner) || labelled(inner)).length > 0;
  var labelled = (box) => box.el instanceof HTMLLabelElement ? box.el.control : null;
  function findControls(sight) {
    const openers = hoverOpeners();
    const editors = drawnEditors();
    function search(box, owner) {
      if (editors.has(box.el)) return [offer2(box, { el: box.el, role: "textarea", signals: ["drawn by the page"] })];
      const declared = declare(box, sight);
      if (declared?.role === "textarea") return [offer2(box, declared)];
      const inner = boxesIn(box).flatMap((child) => search(child, declared ? box : owner));
      if (declared) return claim(box, declared, inner);
      const hasPlace = area(box.rect) >= 16 || box.traits & Trait.click && itemsOf(box);
      if (box.ghost || !hasPlace || !box.parent || box.tag === "body") return inner;
      const container = containerOf(box, sight);
      if (container) box.control = container;
      if (labelled(box) || container && container.role !== "scrollbox") return inner;
      const hinted = isGrip(box) ? void 0 : hint(box, openers);
      const isOwnPart = box.traits & Trait.click && box.size === 0 && owner?.size;
      if (!hinted || owner && !isOwnPart) return inner;
      const concealed = hinted.role === "clickable" ? concealedControl(box, inner, sight) : void 0;
      const isListedByLabel = concealed && isToggle(concealed.role) && hasSeenLabel(concealed.el, sight);
      if (concealed && !isListedByLabel) return [offer2(box, concealed)];
      if (isListedByLabel && box.size === 0) return [];
      return guess(box, hinted, inner);
    }
    search(sight.root, void 0);
    for (const box of boxesUnder(sight.root, ({ control }) => control?.el instanceof HTMLInputElement)) widen(box);
    for (const box of boxesUnder(sight.root, ({ control }) => control)) recogniseSwitch(box);
  }
  function recogniseSwitch(box) {
    const { control } = box;
    const isOn2 = control?.role === "clickable" || control?.role === "button" ? switchPosition(box) : void 0;
    if (!control || isOn2 === void 0) return;
    Object.assign(control, { role: "switch", isOn: isOn2 });
    for (const part of boxesUnder(box, isControl)) delete part.control;
  }
  function offer2(box, control) {
    box.control = control;
    return box;
  }
  function declare(box, sight) {
    const input2 = labelled(box);
    if (input2) {
      const declared2 = declaredRole(input2);
      const standsIn = declared2 && (isToggle(declared2.role) || declared2.role === "file") && !isSeen(sight.boxes.get(input2));
      if (!standsIn || box.ghost || area(box.rect) === 0) return void 0;
      return { el: input2, role: declared2.role, signals: [declared2.signal, "styled label"] };
    }
    if (box.tag === "canvas" && isSeen(box) && Math.min(box.rect.width, box.rect.height) >= 40) {
      return { el: box.el, role: "canvas", signals: [{ tag: "canvas" }] };
    }
    const declared = declaredRole(box.el);
    if (!declared || !(isSeen(box) || isStyledOver(box, declared.role, sight))) return void 0;
    return { el: box.el, role: declared.role, signals: [declared.signal] };
  }
  function isStyledOver(box, role, sight) {
    if (!(box.el instanceof HTMLInputElement || box.el instanceof HTMLSelectElement)) return false;
    if (box.style.visibility !== "visible" || box.parent?.ghost) return false;
    if (ariaRole(box.el) === "combobox") return true;
    if (role === "input" || role === "button" || box.style.opacity !== "0") return false;
    const hasStandIn = (isToggle(role) || role === "file") && hasSeenLabel(box.el, sight);
    return !hasStandIn && (area(box.rect) >= 16 || isToggle(role));
  }
  function claim(box, control, parts) {
    if (control.role === "select") absorbChoices(box);
    const showsValue = ({ el }) => el.ariaReadOnly === "true" && !el.matches("input, textarea");
    if (control.role === "select") for (const part of parts.filter(showsValue)) delete part.control;
    const fields = parts.filter(isFieldBox);
    const inner = control.role === "select" && fields.length === 1 ? fields : parts.filter((part) => part.control);
    const [only] = inner;
    if (only?.control && inner.length === 1 && (!hasOwnText(box) || control.role === "select")) {
      if (isField(only.control.role) || isToggle(only.control.role)) {
        if (!isField(control.role) && !isToggle(control.role)) return inner;
        control.el = only.control.el;
        if (only.control.role !== "select") control.role = only.control.role;
      }
      if (only.size > 0 || box.size === 0 || control.el === only.control.el) delete only.control;
    }
    return [offer2(box, control)];
  }
  function containerOf(box, sight) {
    const { el } = box;
    if (box.tag === "dialog" || /^(alert)?dialog$/.test(ariaRole(el)))
      return { el, role: "dialog", signals: [{ role: "dialog" }] };
    if (el === sight.veil && boxesUnder(sight.root, (other) => other.blocked && other.size > 0).length > 0) {
      return { el, role: "overlay", signals: ["covers the page"] };
    }
    return box.scrolls ? { el, role: "scrollbox", signals: ["scrolls"] } : void 0;
  }
  function isGrip({ el, size: size2, cursor, rect }) {
    if (size2 > 0 || Math.min(rect.width, rect.height) > 16) return false;
    return cursor.endsWith("-resize") || hintWords(el).some((word) => /^(scrollbar|resizer?)$/.test(word));
  }
  function hint(box, openers) {
    const { el, cursor, traits } = box;
    const startsCursor = cursor !== box.parent?.cursor;
    if (!startsCursor && !traits && !openers.has(el) && !el.matches(HINTED)) return void 0;
    if (/^(alert|status)$/.test(ariaRole(el)) && cursor !== "pointer") return void 0;
    const isTablePart = box.tag === "td" || box.tag === "tr";
    const isTabStop = attribute(el, "tabindex") === "0" && box.size < 80 && !box.scrolls && !ariaRole(el);
    const evidence = [
      ["clickable", "pointer cursor", startsCursor && cursor === "pointer"],
      ["draggable", "draggable", attribute(el, "draggable") === "true" || startsCursor && /move|grab/.test(cursor)],
      ["clickable", "click listener", traits & Trait.click || el.hasAttribute("onclick")],
      ["cell", { role: "gridcell" }, /^(gridcell|columnheader)$/.test(ariaRole(el)) && el.hasAttribute("tabindex")],
      ["clickable", { attribute: "aria-haspopup" }, /true|menu|listbox|dialog/.test(attribute(el, "aria-haspopup"))],
      ["dropzone", "drop listener", traits & Trait.drop],
      ["hoverable", "reacts to hover", traits & Trait.hover && !isTablePart || openers.has(el)],
      ["clickable", { attribute: "tabindex" }, isTabStop],
      ["clickable", "not-allowed cursor", startsCursor && cursor === "not-allowed"]
    ];
    const found = evidence.filter(([, , found2]) => found2);
    const takesDrops = Boolean(traits & Trait.drop);
    return found[0] && { el, role: found[0][0], signals: found.map(([, signal]) => signal), takesDrops };
  }
  function guess(box, control, inner) {
    if (control.takesDrops && inner.length > 0) {
      const [only] = inner;
      const isFrame2 = only?.control?.role === "textarea" && inner.length === 1 && area(only.rect) > area(box.rect) * 0.8;
      if (isFrame2 && only.control) only.control.takesDrops = true;
      else if (!box.control) offer2(box, { ...control, role: "dropzone" });
      return inner;
    }
    const isItself = control.role === "cell" || attribute(box.el, "draggable") === "true" || control.role === "dropzone";
    const items = isItself || control.role === "hoverable" ? void 0 : itemsOf(box);
    if (items) {
      const delegate = (item) => {
        const own = isControl(item) ? [item] : boxesUnder(item, isControl);
        if (item.control || own.length > 0 && (!hasOwnText(item) || own.some(isFieldBox))) return own;
        return [offer2(item, { ...control, el: item.el, signals: [...control.signals, "handled by its list"] })];
      };
      return [.../* @__PURE__ */ new Set([...inner, ...items.flatMap(delegate)])].filter((found) => !enclosing(found.parent, isControl));
    }
    const showsIt = control.signals.includes("pointer cursor") || control.role === "draggable";
    if (box.control || !showsIt && (box.size > LONGEST_CLICKABLE || area(box.rect) > area(viewport()) / 2))
      return inner;
    if (inner.length === 0) return [offer2(box, control)];
    const isClickableCard = showsIt || control.role === "clickable" && isOneOfMany(box);
    return isClickableCard && hasOwnText(box) && !inner.some(isFieldBox) ? [offer2(box, control)] : inner;
  }
  function isOneOfMany(box) {
    const kind = kindOf(box);
    const isPeer = (other) => other !== box && other.cursor === box.cursor && other.traits === box.traits;
    return box.parent?.children.some((other) => isBox(other) && isPeer(other) && kindOf(other) === kind) ?? false;
  }
  function itemsOf(box) {
    if (box.tag === "tr" || !box.children.every(isBox)) return void 0;
    const children = boxesIn(box).filter((child) => child.size > 0);
    const [first] = children;
    if (!first) return void 0;
    const isList2 = children.every((child) => LIST_ITEMS.has(child.tag));
    if (children.length === 1) return itemsOf(first) ?? (isList2 ? children : void 0);
    const kind = kindOf(children[children.length >> 1] ?? first);
    const alike = children.filter((child) => kindOf(child) === kind).length;
    const least = isOneOfMany(box) ? 5 : kind === "span." ? 3 : 2;
    if (!isList2 && (alike < least || alike < children.length * 0.6)) return void 0;
    return children.flatMap((child) => itemsOf(child) ?? [child]);
  }

  // src-tauri/crates/browser/js/src/see/guesses.ts
  var FILLER = new Set(
    `ico iconfont fas far fab mdi material btn button svg img image wrap wrapper inner container item box root
  solid regular outlined filled inline block flex font text small large active disabled png jpg gif webp
  default primary medium size type slot base round theme light dark notranslate widget corner only state div span all space
  circle waves effect compact tiny mini full width fixed muted pointing cell column affix`.split(/\s+/)
  );
  var PASSING = /icons?$|focus|hover|open|select|checked/;
  var MOST_WORDS = 4;
  var isIcon = ({ tag, size: size2 }) => size2 === 0 && /^(i|svg|img|use)$/.test(tag);
  function guessName(box) {
    const prefix = classPrefix(box);
    const isWord = (word) => (word.length > 2 || word === "up" || word === "no") && !/\d/.test(word);
    const tells = (word) => isWord(word) && word !== prefix && !FILLER.has(word) && !PASSING.test(word);
    const parts = [box, ...boxesUnder(box, () => true).slice(0, 6)];
    const words = new Set(parts.flatMap(markupWords).filter(tells));
    const kept = [.../* @__PURE__ */ new Set([...parts.filter(isIcon).flatMap(markupWords).filter(tells), ...words])].slice(
      0,
      MOST_WORDS
    );
    return [...words].filter((word) => kept.includes(word)).join(" ");
  }
  function markupWords({ el }) {
    const address = el.matches("img, use") ? attribute(el, "src") || attribute(el, "href") || attribute(el, "xlink:href") : "";
    const file = /^(data|blob):/.test(address) ? "" : address.split("?")[0]?.split(/[/#]/).at(-1) ?? "";
    const named = ["data-icon", "data-action", "data-testid"].map((name) => attribute(el, name));
    const classes = attribute(el, "class").replace(/\S*[:[]\S*/g, "");
    return wordsOf([...named, file, classes, attribute(el, "id")].join(" "));
  }
  function classPrefix(box) {
    const [own, ...outer] = [box, box.parent, box.parent?.parent].map(
      (at) => at && /^([a-z]+)-/.exec(attribute(at.el, "class"))?.[1]
    );
    return own && outer.every((prefix) => prefix === own) ? own : void 0;
  }

  // src-tauri/crates/browser/js/src/see/names.ts
  var LONGEST_NAME = 200;
  var VAGUE_PLACEHOLDER = /^(请?(输入|选择|填写)(内容)?|(please )?(select|choose|enter|input|type)( here| one| an option)?|[ymd/.\- ]+|e\.g\..*|例.*|\S+@\S+)[.…]*$/i;
  var TOOLTIPS = [
    "title",
    "data-tooltip",
    "data-tooltip-content",
    "data-original-title",
    "data-bs-original-title",
    "data-tippy-content"
  ];
  var CHOICES = "option, [role=option], [role=menuitem], li, a, button";
  var tooltipOf = (el) => tidy(TOOLTIPS.map((name) => attribute(el, name)).find(Boolean));
  function nameControl(box, control, sight) {
    const { el, role } = control;
    const declared = () => byReference(el, sight) || tidy(attribute(el, "aria-label")) || hostLabel(el);
    const sources2 = [["aria", declared]];
    const title = () => tooltipOf(el) || tooltipOf(box.el);
    if (isField(role) || isToggle(role)) {
      const placeholder = isField(role) ? [placeholderOf(el), takeDrawnPlaceholder(box)].find(Boolean) : void 0;
      control.placeholder = placeholder ?? "";
      sources2.push(
        ["aria", () => box.el === el ? "" : byReference(box.el, sight) || tidy(attribute(box.el, "aria-label"))],
        ["label", () => byLabel(el, box, sight)],
        ["text", () => isToggle(role) || role === "file" ? textOf(box, isControl) : ""],
        ["placeholder", () => placeholder && !VAGUE_PLACEHOLDER.test(placeholder) ? placeholder : ""],
        ["title", title],
        ["neighbour", () => byNeighbour(box, isToggle(role))],
        ["placeholder", () => placeholder ?? ""],
        ["text", () => role === "select" ? captionOf(box) : ""],
        ["label", () => isField(role) ? byPanel(box, sight) : ""],
        ["name attribute", () => wordsOf(attribute(el, "name")).join(" ")]
      );
    } else if (!isContainer(role)) {
      const text = shownText(box, el);
      sources2.unshift(["text", () => hasWords(text) && (text.length > 1 || !declared()) ? text : ""]);
      sources2.push(["title", title], ["picture", () => byPicture(box)], ["text", () => text]);
      const isMute = () => role === "canvas" || el.querySelectorAll(CHOICES).length > 1;
      sources2.push(["hidden text", () => shorten(isMute() ? "" : tidy(el.textContent), 40)]);
    }
    if (role === "textarea") sources2.push(["aria", () => catcherLabel(el)]);
    else if (!isContainer(role) && !(role === "select" && box.size > 0)) sources2.push(["class", () => guessName(box)]);
    for (const [source, find] of sources2) {
      control.name = shorten(find(), LONGEST_NAME);
      if (source === "title" && isField(role) && control.name === heldBy2(box, el)) control.name = "";
      if (!control.name) continue;
      control.namedBy = source;
      if (source === "class" && isToggle(role)) control.anchor = attribute(el, "id") || role;
      if (source === "placeholder") control.anchor = attribute(el, "name") || attribute(el, "id") || "placeholder";
      return;
    }
  }
  function placeholderOf(el) {
    return tidy(attribute(el, "placeholder") || attribute(el, "aria-placeholder") || attribute(el, "data-placeholder"));
  }
  function heldBy2(box, el) {
    if (el instanceof HTMLSelectElement) return tidy(el.selectedOptions[0]?.label);
    return el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement ? tidy(el.value) : textOf(box, isControl);
  }
  var captions = /* @__PURE__ */ new WeakMap();
  function captionOf(box) {
    const known = captions.get(box.el);
    const text = textOf(box, (inner) => isControl(inner) || hangsFrom(box, inner));
    if (known || !hasWords(text) || /\d/.test(text)) return known ?? "";
    const choices = [...box.el.querySelectorAll("[role=listbox], [role=menu]")].flatMap((list) => [...list.querySelectorAll(CHOICES)].map((choice) => tidy(choice.textContent))).filter(Boolean);
    if (choices.length === 0 || choices.some((choice) => choice.startsWith(text) || text.includes(choice))) return "";
    captions.set(box.el, text);
    return text;
  }
  function hangsFrom(box, inner) {
    const isBelow = inner.style.position === "absolute" && inner.rect.y >= bottom(box.rect) - 2 && box.rect.height > 4;
    return isBelow && inner.rect.height > 2 * box.rect.height || /^(listbox|menu)$/.test(ariaRole(inner.el));
  }
  function shownText(box, el) {
    if (el instanceof HTMLInputElement) return tidy(el.value || el.alt || (el.type === "submit" ? "Submit" : ""));
    const own = cellsOf(wordsIn(box, (inner) => isControl(inner) || hangsFrom(box, inner)));
    return own.map(({ text }) => text).join(own.length > 2 ? " | " : " ");
  }
  function hostLabel(el) {
    const root = el.getRootNode();
    return root instanceof ShadowRoot && root.querySelectorAll("button, input, a, textarea").length === 1 ? tidy(attribute(root.host, "aria-label")) : "";
  }
  function byReference(el, sight) {
    const labels = (el.ariaLabelledByElements ?? []).filter((label) => !el.contains(label));
    return labelsText(labels, sight, (label) => label.localName === "label" && !label.contains(el));
  }
  function byLabel(el, box, sight) {
    return labelsText([...el.labels ?? []], sight, (label) => label !== box.el);
  }
  function byPanel(box, sight) {
    const panel = box.el.parentElement?.closest("section, fieldset, [role=group], [role=region]");
    if (!panel) return "";
    const fields = panel.querySelectorAll("input, select, textarea, [contenteditable=true]");
    if ([...fields].some((field) => !box.el.contains(field) && field.checkVisibility())) return "";
    const headings = panel.ariaLabelledByElements ?? [...panel.querySelectorAll(":scope > legend")];
    return labelsText([...headings], sight, () => false) || tidy(attribute(panel, "aria-label"));
  }
  function labelsText(labels, sight, spends) {
    const texts = labels.map((label) => labelText(label, sight, spends(label)));
    return texts.join(" ").trim();
  }
  function labelText(label, sight, spend) {
    const box = sight.boxes.get(label);
    const words = box ? wordsIn(box, (inner) => isField(inner.control?.role ?? "") || hangsFrom(box, inner)) : [];
    if (words.length === 0)
      return label.querySelector("select, textarea, [role=listbox]") ? "" : bare(shorten(tidy(label.textContent), 60));
    if (spend) for (const word of words) word.spent = true;
    return bare(sentenceOf(cellsOf(words)));
  }
  function bare(label) {
    return label.replace(/^[\s*＊]+|[\s:：*＊]+$/g, "");
  }
  function byNeighbour(box, follows) {
    for (const direction of follows ? [1, -1] : [-1]) {
      for (let at = box, level = 0; at.parent && level < 6; at = at.parent, level++) {
        const words = adjacentWords(at, direction);
        if (words === "blocked") break;
        const cells = cellsOf(words).filter(({ text }) => hasWords(text));
        const cell = direction < 0 ? cells.at(-1) : cells[0];
        if (!cell) continue;
        const isAbove = box.rect.y - bottom(cell.rect) < 40 && cell.rect.x < right(box.rect) && direction < 0;
        if (cell.text.length <= 60 && (onOneLine(cell.rect, box.rect) || isAbove)) {
          return bare((follows ? void 0 : captionOver(cell, at))?.text ?? cell.text);
        }
        break;
      }
    }
    return "";
  }
  function captionOver(remark, from) {
    if (!/( \S+){2}\.$|。$/.test(remark.text)) return void 0;
    for (let at = from, level = 0; at.parent && level < 3; at = at.parent, level++) {
      const words = adjacentWords(at, -1);
      if (words === "blocked") return void 0;
      const cell = cellsOf(words).findLast(({ rect }) => bottom(rect) <= remark.rect.y + 2);
      const holder = cell?.words[0]?.parent;
      if (!cell || !holder) continue;
      const isCaption = holder.tag === "label" || Number(holder.style.fontWeight) >= 500 && !/^h\d$/.test(holder.tag);
      return isCaption && cell.text.length <= 30 && remark.rect.y - bottom(cell.rect) < 30 ? cell : void 0;
    }
    return void 0;
  }
  function adjacentWords(box, direction) {
    const siblings = box.parent?.children ?? [];
    const words = [];
    for (let at = siblings.indexOf(box) + direction, seen2 = 0; seen2 < 4; at += direction, seen2++) {
      const item = siblings[at];
      if (!item) break;
      if (isBox(item) && /^(listbox|menu|tooltip)$/.test(ariaRole(item.el))) continue;
      if (isBox(item) && [item, ...boxesUnder(item, isControl)].some(isControl)) {
        if (item.size === 0 && !isField(item.control?.role ?? "input")) continue;
        return words.length > 0 ? words : "blocked";
      }
      const next = isBox(item) ? wordsIn(item) : [item];
      if (direction < 0) words.unshift(...next);
      else words.push(...next);
    }
    return words.some(({ spent }) => spent) ? "blocked" : words;
  }
  function byPicture(box) {
    for (const { el } of [box, ...boxesUnder(box, () => true).slice(0, 12)]) {
      const svgTitle = el.localName === "svg" ? el.querySelector("title")?.textContent : "";
      const name = tidy(attribute(el, "alt") || attribute(el, "aria-label") || tooltipOf(el) || svgTitle);
      if (name) return name;
    }
    return "";
  }

  // src-tauri/crates/browser/js/src/watch/tone.ts
  var LONGEST_MESSAGE = 400;
  var DEEPEST_TEXT = 5;
  var LIVE = "output, [role=alert], [role=status], [aria-live=polite], [aria-live=assertive]";
  var URGENT = "[role=alert], [aria-live=assertive]";
  var NO_MESSAGE = "a, button, label, legend, th, option, [role=button], [role=tab], [role=menuitem], script, style";
  var HOLDER = /^(alert|toastr?|snackbar|flash|notice|notification|notify|message|messagelist|msg|feedback)$/;
  var TONES = [
    ["error", /^(err|errors?|error(list|note|msg)|danger|invalid|negative|fail|failed|failure|destructive)$/],
    ["success", /^(success|successful|positive)$/],
    ["alert", /^(warn|warning)$/]
  ];
  var classWords = (el) => wordsOf(attribute(el, "class").replace(/\S*[:[]\S*/g, ""));
  var toneOfWord = (word) => TONES.find(([, words]) => words.test(word))?.[0];
  var toneOfClass = (el) => classWords(el).map(toneOfWord).find(Boolean);
  function toneOfColour(colour, leastChroma) {
    const [red, green, blue, alpha] = colour;
    if (alpha < 0.05 || Math.max(red, green, blue) - Math.min(red, green, blue) < leastChroma) return void 0;
    const hue = hueOf(colour);
    return hue < 15 || hue >= 345 ? "error" : hue >= 75 && hue < 165 ? "success" : void 0;
  }
  var toneOfInk = (el) => toneOfColour(colourOf(styleOf(el).color), 60);
  var toneOfGround = (el) => toneOfColour(colourOf(getComputedStyle(el).backgroundColor), 10);
  function wrappersOf(el) {
    const found = [];
    for (let outer = el; outer && found.length < DEEPEST_TEXT; outer = parentOf(outer)) {
      if (outer === document.body || outer.childElementCount > 12 || outer.matches("form, main, tr:has(> :nth-child(3))"))
        break;
      found.push(outer);
    }
    return found;
  }
  var isShort = (el) => tidy(el.textContent).length <= LONGEST_MESSAGE;
  var isNamedSo = (el) => classWords(el).some((word) => HOLDER.test(word) || toneOfWord(word));
  function messageIn(el, isNews = false) {
    if (el.closest(NO_MESSAGE)) return void 0;
    const wrappers = wrappersOf(el);
    const marked = wrappers.find((it) => it.matches(LIVE) || isNamedSo(it));
    const ink = toneOfInk(el);
    if (!marked && !ink && !isNews) return void 0;
    const near = wrappers.filter(isShort);
    if (near.length === 0) return void 0;
    const isMarked2 = marked !== void 0 && near.includes(marked);
    const holder = isMarked2 && !marked.querySelector("input, select, textarea") ? marked : el;
    const text = tidy(holder.innerText ?? holder.textContent);
    const isFigure = !/\p{L}{2}/u.test(text) || shapeOf(text).includes("price");
    if (!hasWords(text) || !isMarked2 && (isFigure || !(ink || isNews))) return void 0;
    const snug = near.filter((it) => it === marked || tidy(it.textContent).length <= text.length + 40);
    const icons = snug.flatMap((it) => [...it.querySelectorAll(":is(i, svg, span, div):not(:has(*)), svg")]);
    const shownIcons = icons.filter((it) => !tidy(it.textContent) && it.checkVisibility());
    const byClass = [...snug, ...shownIcons].map(toneOfClass).find(Boolean);
    const byGround = isMarked2 || isFloating(el) ? snug.map(toneOfGround).find(Boolean) : void 0;
    const tone = byClass ?? ink ?? byGround ?? (near.some((it) => it.matches(URGENT)) ? "alert" : "plain");
    const mark = near.some((it) => it.matches(LIVE)) ? "role" : isMarked2 ? "class" : ink ? "colour" : "none";
    return { holder, text: shorten(text, LONGEST_MESSAGE), tone, mark };
  }
  var isFloating = (el) => closest(el, (it) => getComputedStyle(it).position === "fixed") !== null;
  function messagesUnder(node) {
    const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    const holders = /* @__PURE__ */ new Set();
    for (let text = node; text; text = texts.nextNode()) {
      if (text instanceof Text && text.parentElement?.checkVisibility() && hasWords(text.data))
        holders.add(text.parentElement);
    }
    return holders.size > 3 ? [] : [...holders].flatMap((el) => messageIn(el, true) ?? []);
  }

  // src-tauri/crates/browser/js/src/watch/activity.ts
  var WATCHED = {
    subtree: true,
    childList: true,
    characterData: true,
    characterDataOldValue: true,
    attributeOldValue: true
  };
  var MOST_RECORDS = 400;
  var MOST_SEARCHED = 100;
  var LONGEST_PERIOD_MS = 1500;
  var DOUBT_SLACK_MS = 200;
  var fresh = (animations) => ({
    effects: /* @__PURE__ */ new Set(),
    restless: /* @__PURE__ */ new Set(),
    doubtful: /* @__PURE__ */ new Map(),
    looks: /* @__PURE__ */ new Map(),
    shown: /* @__PURE__ */ new Map(),
    animations: new Set(animations),
    count: 0,
    edited: false
  });
  var watch = fresh([]);
  var armed = true;
  var habits = { digits: /* @__PURE__ */ new WeakMap(), other: /* @__PURE__ */ new WeakMap() };
  var roots = /* @__PURE__ */ new Set();
  var observer = new MutationObserver(sort);
  function watchRoot(root) {
    if (!roots.has(root)) observer.observe(root, WATCHED);
    roots.add(root);
  }
  var mutations = 0;
  function mutationCount() {
    sort(observer.takeRecords());
    return mutations;
  }
  function runningAnimations() {
    for (const root of roots) if (!root.isConnected) roots.delete(root);
    return [...roots].flatMap((root) => root.getAnimations()).filter(({ playState }) => playState === "running");
  }
  function arm(deed2) {
    sort(observer.takeRecords());
    watch = fresh(runningAnimations());
    for (const { effect } of watch.animations) {
      const target = effect?.target;
      if (target && effect?.getTiming().iterations === Infinity && !isPage(target)) watch.restless.add(target);
    }
    armed = true;
    ask({ about: "arm", deed: deed2 });
  }
  function rest() {
    armed = false;
    ask({ about: "rest" });
  }
  function notePress(event) {
    if (watch.pressed) return;
    watch.pressed = event.composedPath()[0];
    watch.looks.clear();
    watch.count = 0;
  }
  function closeDoubts() {
    for (const { nodes, kind, until } of watch.doubtful.values()) {
      if (kind === "digits" && until > performance.now()) markRestless(nodes);
    }
  }
  var isRestless = (node) => watch.restless.has(node) && !watch.effects.has(node);
  var ticks = (node) => (habits.digits.get(node.parentNode ?? node)?.repeats ?? 0) >= 2;
  var isPage = (node) => node === document.body || node === document.documentElement;
  var isBookkeeping = ({ target, attributeName }) => isPage(target) && attributeName?.startsWith("data-");
  var textOf2 = (nodes) => [...nodes].map((node) => node.textContent).join("");
  var withoutDigits = (text) => text?.replace(/\d+/g, "0");
  function rewrite(nodes, before, after) {
    if (before === after) return void 0;
    return { nodes, kind: withoutDigits(before) === withoutDigits(after) ? "digits" : "other" };
  }
  function changeIn(record) {
    const { type, target, oldValue, attributeName, addedNodes, removedNodes } = record;
    if (type === "characterData") return rewrite([target], oldValue, target.nodeValue);
    if (type === "attributes") {
      const isSame = oldValue === target.getAttribute(attributeName ?? "");
      return isSame || isBookkeeping(record) ? void 0 : { nodes: [target], kind: "other" };
    }
    const nodes = [...addedNodes, ...removedNodes];
    if (nodes.every((node) => node.localName === BAR_TAG)) return void 0;
    if (addedNodes.length === removedNodes.length) return rewrite(nodes, textOf2(removedNodes), textOf2(addedNodes));
    const isReading = removedNodes.length === 0 && /^[\d\s:.]+$|\d:\d\d:\d\d/.test(textOf2(addedNodes));
    return { nodes, kind: isReading ? "digits" : "other" };
  }
  function sort(records) {
    if (records.length === 0) return;
    if (!records.every(isBookkeeping)) mutations += 1;
    const cause = armed ? ask({ about: "cause" }) : 0;
    const places = /* @__PURE__ */ new Map();
    for (const record of records.slice(0, MOST_RECORDS)) {
      const change = changeIn(record);
      if (!change) continue;
      const place = record.type === "childList" ? record.target : record.target.parentNode ?? record.target;
      const known = places.get(place);
      known?.nodes.push(...change.nodes);
      if (!known) places.set(place, change);
      else if (change.kind === "other") known.kind = "other";
      if (armed && cause <= 0) note(record);
    }
    for (const [place, change] of places) {
      const habit = habits[change.kind].get(place) ?? { repeats: 0, dueBy: 0 };
      habits[change.kind].set(place, habit);
      if (!armed) habit.repeats += 1;
      else if (cause === CAUSED_BY_ACTION || cause === 0 && habit.repeats < 3) markEffects(change.nodes);
      else judge(place, change, cause, habit);
    }
  }
  function judge(place, change, period, habit) {
    const isRepeat = performance.now() < habit.dueBy || period > LONGEST_PERIOD_MS;
    if (isRepeat) habit.repeats += 1;
    habit.dueBy = performance.now() + Math.min(period, LONGEST_PERIOD_MS) * 1.2 + DOUBT_SLACK_MS;
    const doubt = watch.doubtful.get(place);
    if (doubt?.kind === "other" && change.kind === "digits") return;
    markRestless(doubt?.nodes ?? []);
    watch.doubtful.delete(place);
    if (isRepeat || habit.repeats > 1) markRestless(change.nodes);
    else watch.doubtful.set(place, { ...change, until: habit.dueBy });
  }
  function markEffects(nodes) {
    for (const node of nodes) watch.effects.add(node);
    watch.count += 1;
  }
  function markRestless(nodes) {
    for (const node of nodes) if (!isPage(node)) watch.restless.add(node);
  }
  function tellPassing(node, el) {
    watch.searched = (watch.searched ?? 0) + 1;
    if (watch.searched > MOST_SEARCHED || el.getElementsByTagName("*").length > 30) return;
    for (const { holder, text, tone, mark } of messagesUnder(node)) {
      const isToast = isFloating(holder) && !holder.closest("form, dialog, [role=dialog]");
      if (mark !== "none" && (isToast || mark === "role" && !watch.edited)) tellRust({ about: "notice", text, tone });
    }
  }
  function note({ type, target, attributeName, oldValue, addedNodes }) {
    const drawn = target instanceof SVGElement ? /^(?!data-|aria-|id$|tabindex$)/ : /^(class|style|src)$/;
    if (target instanceof Element && attributeName && drawn.test(attributeName)) {
      const look2 = watch.looks.get(target) ?? /* @__PURE__ */ new Map();
      if (!look2.has(attributeName)) look2.set(attributeName, oldValue);
      watch.looks.set(target, look2);
    }
    for (const node of type === "characterData" ? [target] : addedNodes) {
      const el = node instanceof Element ? node : node.parentElement;
      if (el && node.isConnected) tellPassing(node, el);
      if (watch.shown.size >= 30 || !el || el.matches("script, style") || (node.textContent?.length ?? 0) > 200) continue;
      if (!node.isConnected) continue;
      if (node instanceof Element && node.querySelectorAll("*").length > 8) continue;
      if (tidy(node.textContent)) watch.shown.set(node, tidy(node.textContent));
    }
  }

  // src-tauri/crates/browser/js/src/watch/settle.ts
  var SHORT_TIMER_MS = 1e3;
  var PATIENT_TIMER_MS = 3e3;
  var LOADING_TIMER_MS = 500;
  var WORKING = /\b(load|search|sav|send|process|calculat|generat|connect|work|runn)ing\b|please wait|加载中|正在|稍[候等]|中(…|\.\.\.)/i;
  var TRAILS_OFF = /(…|\.\.\.)$/;
  var LONGEST_STATUS = 40;
  var PAINT_ONLY = /color|shadow|outline|border|background|fill|stroke|filter/;
  var sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  async function nextFrame() {
    await Promise.race([new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))), sleep(60)]);
  }
  async function awaitOwed(limitMs) {
    const deadline = performance.now() + limitMs;
    const left = () => deadline - performance.now();
    while (left() > 0 && ask({ about: "owed", withinMs: left() }) > 0) await sleep(50);
  }
  var hasTimers = (longestDelay, quietMs = 0) => ask({ about: "timers", longestDelay, older: false, quietMs }) > 0;
  function isAnimating() {
    return runningAnimations().some((animation) => {
      if (watch.animations.has(animation) || !(animation.timeline instanceof DocumentTimeline)) return false;
      if (animation instanceof CSSTransition && PAINT_ONLY.test(animation.transitionProperty)) return false;
      return Number(animation.effect?.getComputedTiming().endTime) <= 2e3;
    });
  }
  var hasPutUp = (fits2) => [...watch.shown].some(([node, text]) => node.isConnected && node.textContent?.includes(text) && fits2(text));
  var spins = (animation) => !watch.animations.has(animation) && animation.effect?.getTiming().iterations === Infinity;
  function saysItIsWorking() {
    const says = hasPutUp((text) => WORKING.test(text) || TRAILS_OFF.test(text));
    const isHeldBack = watch.pressed instanceof Element && watch.pressed.closest(":disabled") !== null;
    return says || isHeldBack || document.querySelector("[aria-busy=true]") !== null || runningAnimations().some(spins);
  }
  function awaitsAnswer(isPatient) {
    if (ask({ about: "channels" }) === 0) return false;
    if (ask({ about: "answers", withinMs: isPatient ? PATIENT_TIMER_MS : SHORT_TIMER_MS }) > 0) return true;
    const isStatus = (text) => text.length <= LONGEST_STATUS && WORKING.test(text) && isUnfinished(text);
    return hasPutUp(isStatus) || runningAnimations().some(spins);
  }
  var isUnfinished = (text) => TRAILS_OFF.test(text) || !/\s/.test(text) || /please wait|\d%/i.test(text);
  function isWaiting(loading, quietMs) {
    const isPatient = saysItIsWorking() || !loading && watch.count === 0;
    const longestDelay = isPatient ? PATIENT_TIMER_MS : loading ? LOADING_TIMER_MS : SHORT_TIMER_MS;
    const inDoubt = [...watch.doubtful.values()].some(({ until }) => until > performance.now());
    return hasTimers(longestDelay, isPatient ? 0 : quietMs) || inDoubt && !loading || isAnimating() || awaitsAnswer(isPatient);
  }
  var showsNoSign = () => watch.count === 0 && !watch.edited && !watch.downloads && !ask({ about: "painted" });
  function awaitsNextRound() {
    const tookFocus = watch.pressed instanceof Element && watch.pressed.matches(":read-write");
    return !tookFocus && ask({ about: "timers", longestDelay: SHORT_TIMER_MS, older: true }) > 0;
  }
  var scrolls = 0;
  function noteEdit({ type }) {
    if (type === "scroll") scrolls += 1;
    watch.edited = true;
  }
  for (const type of ["scroll", "input"]) addEventListener(type, noteEdit, { capture: true, passive: true });
  addEventListener("pointerdown", notePress, { capture: true, passive: true });
  globalThis.navigation?.addEventListener("navigate", (event) => {
    if ("downloadRequest" in event && event.downloadRequest !== null) watch.downloads = (watch.downloads ?? 0) + 1;
  });
  async function settle(limitMs, firstSignMs, loading) {
    if (matchMedia("(scripting: none)").matches) return 0;
    const start = performance.now();
    const mayYetShow = () => performance.now() < start + firstSignMs || awaitsNextRound();
    let restlessFrames = 0;
    let changed = start;
    while (performance.now() < start + limitMs && restlessFrames < 45) {
      const before = watch.count + scrolls;
      await nextFrame();
      if (watch.count + scrolls !== before) changed = performance.now();
      if (isWaiting(loading, performance.now() - changed) || showsNoSign() && mayYetShow()) continue;
      if (watch.count + scrolls === before) break;
      restlessFrames += 1;
    }
    return watch.downloads ?? 0;
  }

  // src-tauri/crates/browser/js/src/act/fields.ts
  var PICKED_TYPES = /^(date|time|datetime-local|month|week|color|range)$/;
  var lasting = /* @__PURE__ */ new WeakSet();
  function takesText(el) {
    if (el instanceof HTMLInputElement)
      return !el.readOnly && /^(text|search|email|url|tel|password|number)$/.test(el.type);
    if (el instanceof HTMLTextAreaElement) return !el.readOnly;
    return el instanceof HTMLElement && (el.isContentEditable || isCatcher(el) || /^(textbox|spinbutton)$/.test(ariaRole(el)));
  }
  function kindOf2(el) {
    if (el instanceof HTMLSelectElement) return "select";
    if (el instanceof HTMLInputElement && el.type === "file") return "file";
    if (el instanceof HTMLInputElement && PICKED_TYPES.test(el.type)) return "picked";
    if (takesText(el)) return "text";
    if (ariaRole(el) === "slider") return "slider";
    return el.readOnly ? "readonly" : "other";
  }
  function mayAdvance(el) {
    return el instanceof HTMLInputElement && (el.maxLength > 0 && el.maxLength <= 6 || el.offsetWidth <= 64);
  }
  function inspect(key) {
    const el = handleOf(key)?.el;
    if (!el) return null;
    return {
      kind: kindOf2(el),
      type: attribute(el, "type").toLowerCase(),
      value: ariaRole(el) === "slider" && !(el instanceof HTMLInputElement) ? attribute(el, "aria-valuenow") : rawValue(el),
      secret: isSecret(el),
      multiline: el instanceof HTMLTextAreaElement || isEditor(el) || isCatcher(el),
      editor: isEditor(el) || isCatcher(el) ? holdsCode(el) ? "code" : "rich" : null,
      may_advance: mayAdvance(el),
      placeholder: placeholderOf(el)
    };
  }
  function typingTarget(key) {
    const el = handleOf(key)?.el;
    if (el instanceof HTMLElement && takesText(el) && !takesText(focusedElement())) el.focus();
    const focused2 = focusedElement();
    return focused2 && takesText(focused2) ? keyOf(focused2) : null;
  }
  function bystander(key) {
    const handle = handleOf(key);
    const focused2 = focusedElement();
    if (handle && handle.el !== focused2) lasting.add(handle.el);
    if (!handle || !focused2 || !takesText(focused2)) return null;
    return focused2 === handle.el || holds(handle.surface, focused2) ? null : keyOf(focused2);
  }
  function blur() {
    focusedElement()?.blur();
  }
  async function leaveAndReturn(key) {
    const el = handleOf(key)?.el;
    if (!(el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) || el !== focusedElement()) return;
    const suggests = el.matches(
      "[type=search], [role=searchbox], [role=combobox], [role=combobox] *, [aria-autocomplete]"
    );
    if (suggests || !(lasting.has(el) || (el.form?.length ?? 0) > 1)) return;
    el.blur();
    await nextFrame();
    if (focusedElement() === document.body) returnUnnoticed(el);
  }
  function returnUnnoticed(el) {
    const quiet = new AbortController();
    const on = (type, react) => addEventListener(type, (event) => event.composedPath()[0] === el && react(event), {
      capture: true,
      signal: quiet.signal
    });
    for (const type of ["focus", "focusin", "blur", "focusout"]) {
      on(type, (event) => {
        event.stopImmediatePropagation();
        if (type === "focusout") quiet.abort();
      });
    }
    on("input", () => quiet.abort());
    on("pointerdown", () => el.blur());
    el.focus({ preventScroll: true });
  }
  function leaveField() {
    const wasInField = takesText(focusedElement());
    if (wasInField) blur();
    return wasInField;
  }
  function nativePicker(key) {
    const inputs = [...handleOf(key)?.el.parentElement?.querySelectorAll("input") ?? []];
    const picker = inputs.find((input2) => input2.type === "date" && !input2.disabled);
    const isUnseen = (el) => el.tabIndex < 0 || el.offsetWidth <= 2 || !el.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return picker && inputs.length === 2 && isUnseen(picker) ? keyOf(picker) : null;
  }
  function focus(key) {
    const el = handleOf(key)?.el;
    if (el instanceof HTMLElement) el.focus();
    return el !== void 0 && holds(el, focusedElement());
  }
  function announce(el) {
    el.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    el.dispatchEvent(new Event("change", { bubbles: true }));
  }
  function setValue(key, value) {
    const el = handleOf(key)?.el;
    if (!(el instanceof HTMLInputElement)) return false;
    const trial = el.cloneNode();
    trial.value = value;
    if (el.type === "range" ? Number.isNaN(Number.parseFloat(value)) : value !== "" && trial.value === "") return false;
    el.focus();
    el.value = value;
    announce(el);
    return true;
  }
  function options(key) {
    const el = handleOf(key)?.el;
    const all = el instanceof HTMLSelectElement ? [...el.options] : [];
    return all.map((option) => ({
      label: tidy(option.label),
      value: option.value,
      disabled: option.matches(":disabled")
    }));
  }
  function choose(key, index) {
    const el = handleOf(key)?.el;
    const option = el instanceof HTMLSelectElement ? el.options[index] : void 0;
    if (!el || !option || option.selected) return;
    el.focus();
    option.selected = true;
    announce(el);
  }

  // src-tauri/crates/browser/js/src/act/foresee.ts
  var BUTTON = "button, input:is([type=submit], [type=button], [type=image], [type=reset]), [role=button], [role=menuitem]";
  var ACTIVATOR = `${BUTTON}, a[href], [role=link], [role=option]`;
  var FIELD = `input, textarea, select, [contenteditable]:not([contenteditable=false]),
  [role=textbox], [role=searchbox], [role=combobox], [role=checkbox], [role=radio], [role=switch], [role=tab]`;
  var DIALOG = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true], [popover]";
  var TOGGLE = "input:is([type=checkbox], [type=radio])";
  var SUM = /amount|total|price|\bsum\b|金额|合计|总价|总额|价格|应付|实付/i;
  var LONGEST_TEXT = 1500;
  var LONGEST_QUESTION = 160;
  var isField2 = (el) => el.matches(FIELD) && !el.matches(BUTTON);
  function textIn(node, skip = () => false) {
    if (!(node instanceof Element)) return node instanceof Text ? node.data.replace(/\s+/g, " ") : "";
    const { display } = getComputedStyle(node);
    if (display === "none" || node.matches("style, script")) return "";
    let text = "";
    for (const child of childrenOf(node)) {
      if (text.length > LONGEST_TEXT) break;
      if (!(child instanceof Element && skip(child))) text += textIn(child, skip);
    }
    return /^(inline|contents)/.test(display) && node.localName !== "br" ? text : `
${text}
`;
  }
  function declaredNames(el) {
    const referenced = (el.ariaLabelledByElements ?? []).map((label) => label.textContent).join(" ");
    const value = el instanceof HTMLInputElement && el.matches(BUTTON) ? el.value : "";
    const named = ["aria-label", "title", "alt", "data-tooltip"].map((name) => attribute(el, name));
    return [referenced, value, ...named];
  }
  function labelsOf(el) {
    const worded = (texts) => texts.map(tidy).filter((text2) => /\p{L}|🗑/u.test(text2));
    const text = textIn(el);
    const own = worded([text, ...el.matches(BUTTON) ? text.split("\n") : [], ...declaredNames(el)]);
    if (own.length > 0) return own;
    const parts = [el, ...[...el.querySelectorAll("*")].slice(0, 12)];
    const root = el.getRootNode();
    const host = root instanceof ShadowRoot ? declaredNames(root.host) : [];
    const pictured = worded([...parts.flatMap(declaredNames), ...host, el.textContent]);
    if (pictured.length > 0) return pictured;
    const hints = parts.flatMap((part) => [...hintWords(part), attribute(part, "data-icon")]);
    if (hints.some((word) => /^(trash|delete|del|shanchu)$/.test(word))) return ["delete"];
    const beside2 = tidy(textIn(parentOf(el) ?? el, (other) => other.matches(ACTIVATOR)));
    return beside2.length <= 24 ? worded([beside2]) : [];
  }
  function isDialog(el) {
    if (el.matches("body, html")) return false;
    const isNamedSo2 = hintWords(el).some((word) => /^(modal|dialog|popconfirm|popover|popup)$/.test(word));
    return el.matches(DIALOG) || (isNamedSo2 || getComputedStyle(el).position === "fixed") && proseOf(el) !== "";
  }
  function proseOf(box) {
    const isOffer = (el) => el.matches(`${ACTIVATOR}, select`) || el instanceof HTMLLabelElement && el.control?.matches(TOGGLE) === true;
    const fields = [...box.querySelectorAll("input:not([type=hidden])")].filter((el) => isField2(el) && !isOffer(el));
    const asked2 = fields.flatMap((el) => ["aria-label", "placeholder", "autocomplete"].map((it) => attribute(el, it)));
    return tidy([attribute(box, "aria-label"), textIn(box, isOffer), ...asked2, ...fields.map(amountIn)].join(" "));
  }
  function amountIn(field) {
    const entry2 = isSecret(field) || isHidden(field) ? "" : entryOf(field) ?? "";
    if (shapeOf(entry2).includes("price")) return shorten(entry2, 40);
    return /^[\d,.]+$/.test(entry2) && SUM.test(signatureOf(field)) ? `¤${shorten(entry2, 40)}` : "";
  }
  function surroundingsOf(el, needsBox) {
    const outer = parentOf(el);
    const form = el.form ?? closest(outer, (it) => it.localName === "form");
    const boxes2 = [closest(outer, isDialog), form].filter((box) => box instanceof Element);
    const said = tidy(boxes2.map(proseOf).join(" "));
    if (said || needsBox) return shorten(said, 2 * LONGEST_TEXT);
    const near = closest(outer, (it) => proseOf(it) !== "");
    const question = near ? proseOf(near) : "";
    return question.length <= LONGEST_QUESTION ? question : "";
  }
  function kindOf3(el) {
    if (el.matches("canvas, embed, object")) return "drawing";
    if (el.matches("[role=option]")) return "option";
    const isStyledSo = hintWords(el).some((word) => word === "btn" || word === "button");
    return el.matches(`${BUTTON}, [data-method]`) || isStyledSo ? "button" : "link";
  }
  function describe(el) {
    const labels = [...new Set(labelsOf(el))].map((label) => shorten(label, 200));
    return { control: { key: keyOf(el), kind: kindOf3(el), labels, surroundings: surroundingsOf(el, false) } };
  }
  function filling(box) {
    const whole = area(box.getBoundingClientRect());
    return [...box.querySelectorAll(ACTIVATOR)].find((inner) => area(inner.getBoundingClientRect()) > whole * 0.6);
  }
  function clicked(hit) {
    const native = closest(hit, (el2) => el2.matches(`${ACTIVATOR}, label, canvas`) || isField2(el2));
    const drawn = closest(hit, (el2) => el2 === native || isControlSurface(el2));
    const outer = native?.matches(BUTTON) || drawn === native ? native : drawn;
    const el = outer instanceof HTMLLabelElement ? outer.control ?? outer : outer ?? hit;
    if (isField2(el)) return "nothing";
    return describe(el.matches(ACTIVATOR) ? el : filling(el) ?? el);
  }
  function submitted(field) {
    const { form } = field;
    const root = field.getRootNode();
    const buttons = [...root.querySelectorAll("button, input:is([type=submit], [type=image])")];
    const button = buttons.find((it) => form && it.form === form && /^(submit|image)$/.test(it.type));
    if (button) return describe(button);
    if (field.matches("[type=search], [role=searchbox]")) return "nothing";
    return {
      control: { key: keyOf(field), kind: "field", labels: ["submit"], surroundings: surroundingsOf(field, true) }
    };
  }
  function keyed(way, focused2) {
    const el = focused2.ariaActiveDescendantElement ?? focused2;
    if (el.matches("body, html")) return "nothing";
    if (isField2(el)) return way === "enter" && el.matches("input, select") ? submitted(el) : "nothing";
    if (way === "delete") return { control: { key: keyOf(el), kind: "button", labels: ["delete"], surroundings: "" } };
    return way === "space" && el.matches("a[href]:not([role])") ? "nothing" : clicked(el);
  }
  function foresee(way, place) {
    const point2 = typeof place === "object" && place ? { x: place.x * innerWidth, y: place.y * innerHeight } : null;
    const el = typeof place === "number" ? handleOf(place)?.el : point2 ? elementAt(point2) : focusedElement();
    if (!el) return typeof place === "number" ? "gone" : "nothing";
    if (el instanceof HTMLElement && el.matches("iframe, frame") && typeof place !== "number") {
      const box = contentBox(el);
      const fraction = point2 && { x: (point2.x - box.x) / box.width, y: (point2.y - box.y) / box.height };
      return { frame: { key: keyOf(el), fraction } };
    }
    return way === "click" ? clicked(el) : keyed(way, el);
  }
  function leadsAway(key) {
    const link = closest(handleOf(key)?.el ?? null, (el) => el.matches("a[href]"));
    if (!(link instanceof HTMLAnchorElement) || link.hasAttribute("download") || link.target === "_blank") return false;
    const isFragment = link.href.includes("#") && link.href.split("#")[0] === location.href.split("#")[0];
    return /^https?:/.test(link.href) && (!isFragment || /^#!?\/./.test(link.hash) && link.hash !== location.hash);
  }

  // src-tauri/crates/browser/js/src/act/scroll.ts
  var SHARE_OF_VIEW = 0.85;
  function scrollsAlong(el, axis) {
    if (!ownsItsOverflow(el) || !overflows(el)[axis]) return false;
    const overflow = getComputedStyle(el).getPropertyValue(`overflow-${axis}`);
    return /auto|scroll/.test(overflow) || overflow === "hidden" && Boolean(traitsOf(el) & Trait.wheel);
  }
  function largestInView(test) {
    const spots = [0.5, 0.25, 0.75].flatMap(
      (fx) => [0.5, 0.25, 0.75].map((fy) => ({ x: innerWidth * fx, y: innerHeight * fy }))
    );
    const boxes2 = spots.flatMap((spot) => closest(elementAt(spot), test) ?? []);
    const shown = (el) => area(intersect(el.getBoundingClientRect(), viewport()));
    return boxes2.toSorted((a, b) => shown(b) - shown(a))[0];
  }
  function mainScroller(axis) {
    const page = pageScroller();
    const largest = largestInView((el) => scrollsAlong(el, axis));
    const room = axis === "y" ? page.scrollHeight - innerHeight : page.scrollWidth - innerWidth;
    if (largest && (room < 40 || findLayers().veil)) return largest;
    return room > 0 ? page : null;
  }
  function scroll(key, axis, sign) {
    const start = key === null ? void 0 : handleOf(key)?.surface;
    const page = pageScroller();
    const scroller = start ? closest(start, (el) => scrollsAlong(el, axis)) ?? (overflows(page)[axis] ? page : null) : mainScroller(axis);
    const box = scroller && scroller !== page ? scroller : void 0;
    const view = box ? box.getBoundingClientRect() : viewport();
    const size2 = axis === "y" ? Math.min(view.height, innerHeight) : Math.min(view.width, innerWidth);
    const distance = Math.round(size2 * SHARE_OF_VIEW) * sign;
    const wheel = center(intersect((box ?? start)?.getBoundingClientRect() ?? view, viewport()));
    if (!scroller) {
      const frame = key === null ? largestInView((el) => el.matches("iframe, frame")) : void 0;
      return { what: "none", moved: 0, remaining: 0, wheel, distance, frame: frame && keyOf(frame) };
    }
    const position = () => axis === "y" ? scroller.scrollTop : Math.abs(scroller.scrollLeft);
    const before = position();
    const isScripted = box !== void 0 && getComputedStyle(box).getPropertyValue(`overflow-${axis}`) === "hidden";
    if (!isScripted) scroller.scrollBy({ [axis === "y" ? "top" : "left"]: distance, behavior: "instant" });
    const room = axis === "y" ? scroller.scrollHeight - scroller.clientHeight : scroller.scrollWidth - scroller.clientWidth;
    return {
      what: box ? "box" : "page",
      moved: Math.abs(position() - before),
      remaining: Math.max(0, sign > 0 ? room - position() : position()),
      wheel: isScripted ? wheel : null,
      distance
    };
  }

  // src-tauri/crates/browser/js/src/act/selection.ts
  var selection_exports = {};
  __export(selection_exports, {
    selectText: () => selectText,
    selectedLength: () => selectedLength
  });
  var BLANK = "\0";
  function blanked(text) {
    const blank = (rest3, [from, to]) => rest3.slice(0, from) + rest3.slice(from, to).replace(/\S/g, BLANK) + rest3.slice(to);
    return hiddenIn(text).reduce(blank, text);
  }
  function locate(texts, wanted) {
    const squeezed = (text) => text.replace(/\s/g, "");
    const whole = blanked(texts.map(([, text]) => text).join(""));
    const at = wanted.includes(BLANK) ? -1 : squeezed(whole).indexOf(squeezed(wanted));
    const placeOf2 = (index) => {
      let left = index;
      for (const [node, text] of texts) {
        const letters = [...text.matchAll(/\S/g)];
        const letter = letters[left];
        if (letter) return [node, letter.index];
        left -= letters.length;
      }
      return void 0;
    };
    const [first, last2] = at < 0 ? [] : [placeOf2(at), placeOf2(at + squeezed(wanted).length - 1)];
    return first && last2 && [first, [last2[0], last2[1] + 1]];
  }
  function textsIn(node) {
    if (node instanceof Text) return [[node, node.data]];
    if (!(node instanceof Element) || node.matches("textarea, select") || showsHidden(node)) return [];
    const shows = node.checkVisibility({ visibilityProperty: true }) || getComputedStyle(node).display === "contents";
    return shows ? childrenOf(node).flatMap(textsIn) : [];
  }
  function selectInField(field, wanted) {
    const isOff = isSecret(field) || showsHidden(field) || field.selectionStart === null;
    const found = isOff ? void 0 : locate([[field, field.value]], wanted);
    if (!found) return null;
    const [[, start], [, end]] = found;
    field.focus();
    field.setSelectionRange(start, end);
    return field.value.slice(start, end);
  }
  function selectText(key, wanted, mask) {
    useMask(mask);
    const el = key === null ? document.body : handleOf(key)?.el;
    if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) return selectInField(el, wanted);
    const block = closest(el ?? null, (outer) => getComputedStyle(outer).display !== "inline");
    const found = block && locate(textsIn(block), wanted);
    if (!found) return null;
    const holder = parentOf(found[0][0]);
    closest(holder, isEditor)?.focus();
    holder?.scrollIntoView({ block: "nearest", behavior: "instant" });
    getSelection()?.setBaseAndExtent(...found[0], ...found[1]);
    return getSelection()?.toString() ?? null;
  }
  function selectedLength(mask) {
    if (selectsHidden(mask)) return 0;
    const el = focusedElement();
    if (!(el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement)) return String(getSelection()).length;
    return isSecret(el) ? 0 : (el.selectionEnd ?? 0) - (el.selectionStart ?? 0);
  }

  // src-tauri/crates/browser/js/src/lists/list.ts
  var GAP2 = { text: "" };
  var isGap = (cell) => !(cell?.text || cell?.struck || cell?.picture || cell?.link);
  function isRendered(el) {
    return el.checkVisibility() || getComputedStyle(el).display === "contents";
  }
  function elementsIn(el) {
    return childrenOf(el).filter((node) => node instanceof Element && isRendered(node));
  }
  function kindOf4(el) {
    const [first = ""] = attribute(el, "class").split(/\s+/).filter(isLasting);
    return `${el.localName}.${first.replace(/--.*|[-_]?\d+$/, "")}`;
  }
  var isLasting = (name) => !/^(odd|even|alt|first|last|active|selected|current|featured|new|is-.*|has-.*|ng-.*)$/.test(name);
  function nearby(el, levels, test) {
    for (let at = el, level = 0; at && at !== document.body && level <= levels; at = parentOf(at), level++) {
      if (test(at)) return at;
    }
    return void 0;
  }
  function lineageOf(el) {
    const lineage = [];
    closest(el, (outer) => lineage.push(outer) < 0);
    return lineage;
  }
  function most(items, test) {
    return items.filter(test).length > items.length * 0.6;
  }
  function commonest(items, key) {
    return [...Map.groupBy(items, key).values()].reduce((a, b) => b.length > a.length ? b : a, []);
  }
  function namedApart(columns) {
    const taken = /* @__PURE__ */ new Set();
    return columns.map((column) => {
      let { name } = column;
      for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${column.name} ${count}`;
      taken.add(name.toLowerCase());
      return { ...column, name };
    });
  }
  function beside(left, right2) {
    const identity = ({ name, part }) => part ?? name;
    const columns = [...left.columns];
    const places = right2.columns.map((column) => {
      const at = left.columns.findIndex((known) => identity(known) === identity(column));
      return at < 0 ? columns.push(column) - 1 : at;
    });
    const rows = right2.rows.map((added, at) => {
      const cells = columns.map((_, column) => left.rows[at]?.[column] ?? GAP2);
      places.forEach((column, from) => {
        if (isGap(cells[column])) cells[column] = added[from] ?? GAP2;
      });
      return cells;
    });
    return { columns: namedApart(columns), rows };
  }

  // src-tauri/crates/browser/js/src/lists/cells.ts
  var SILENT = /^(script|style|template|noscript|iframe|canvas|video|audio|object)$/;
  var EMPHASIS = /^(em|mark|i|u|sup|sub|font|code|abbr|wbr|bdi)$/;
  var YES = /^(check|checkmark|checked|tick|yes|true|ok|done|success|[✓✔✅☑√]\ufe0f?)$/u;
  var NO = /^(cross|times|close|xmark|x|no|false|unchecked|[✗✘✕✖❌☐×]\ufe0f?)$/u;
  var LABELS = ["alt", "aria-label", "title", "data-tooltip", "data-tooltip-content", "data-original-title"];
  var DEEPEST = 60;
  var labelOf = (el) => tidy(LABELS.map((name) => attribute(el, name)).find(Boolean));
  function addressOf(el) {
    if (!(el instanceof HTMLAnchorElement) || /^#?$|^#[^/!]/.test(attribute(el, "href"))) return void 0;
    return /^(https?|mailto|tel):/.test(el.href) ? el.href : void 0;
  }
  function pictureOf(el) {
    if (!(el instanceof HTMLImageElement)) return void 0;
    const given2 = ["data-src", "data-original", "src"].map((name) => attribute(el, name));
    const whole = [...given2, el.currentSrc].filter(Boolean).map((address) => URL.parse(address, el.baseURI)?.href);
    return whole.find((address) => address?.startsWith("http"));
  }
  function iconWords(el) {
    const drawn = el.querySelector("use") ?? el;
    const file = ["src", "href", "xlink:href"].map((name2) => attribute(drawn, name2)).find(Boolean) ?? "";
    const name = el.localName === "a" || file.startsWith("data:") ? "" : file.split(/[/#]/).at(-1) ?? "";
    const data = ["data-icon", "data-testid", "icon"].map((it) => attribute(el, it));
    return [...hintWords(el), ...wordsOf(`${name} ${data.join(" ")}`)];
  }
  function verdictOf(words) {
    return words.some((word) => NO.test(word)) ? "No" : words.some((word) => YES.test(word)) ? "Yes" : "";
  }
  function meaningOf(el, within) {
    const own = labelOf(el) || (el instanceof SVGElement ? tidy(el.querySelector("title")?.textContent) : "");
    const wrapper = el.parentElement;
    const label = own || (wrapper && el !== within && !wrapper.textContent.trim() ? labelOf(wrapper) : "");
    if (el.localName === "img" && (label || el.clientWidth > 32)) return label;
    const isDrawn3 = el.matches("img, svg, i") || el.clientWidth * el.clientHeight > 0 || glyphOf(el) !== "";
    if (label) return /^[a-z-]+$/.test(label) ? verdictOf(wordsOf(label).slice(0, 1)) || label : label;
    return isDrawn3 ? verdictOf([...iconWords(el), glyphOf(el)]) : "";
  }
  var glyphOf = (el) => /^"(.+)"$/.exec(getComputedStyle(el, "::before").content)?.[1] ?? "";
  function entryIn(el) {
    const role = attribute(el, "role");
    if (el instanceof HTMLInputElement && /^(checkbox|radio)$/.test(el.type)) {
      return { el, text: el.checked ? "Yes" : "No", mute: true };
    }
    if (role === "switch" || role === "checkbox")
      return { el, text: el.ariaChecked === "true" ? "Yes" : "No", mute: true };
    if (!/^(input|select|textarea)$/.test(el.localName)) return void 0;
    const value = tidy(rawValue(el));
    return { el, text: value && (isSecret(el) || isHidden(el) || hasPartOfSecret(el)) ? MASK : value };
  }
  function isInSentence(el) {
    if (EMPHASIS.test(el.localName) || /highlight|keyword/.test(attribute(el, "class")) || splitsSecret(el)) return true;
    const speaks = (node) => node instanceof Text && hasWords(node.data);
    return !el.matches("a, time, [class]") && speaks(el.previousSibling) && speaks(el.nextSibling);
  }
  function piecesOf3(root) {
    const pieces = [];
    let open;
    let joined2 = false;
    function say(data, el, link, struck2, mute) {
      const text = collapse(data);
      if (!open && text.trim()) {
        open = { el, text: "", link, joined: joined2 && text[0] !== " ", mute };
        pieces.push(open);
      }
      if (open && struck2 && /[\d\p{Sc}]/u.test(text)) open.struck = (open.struck ?? "") + text;
      else if (open) open.text += text;
      if (text) joined2 = !text.endsWith(" ");
    }
    function enter(el, outer, wasStruck, depth) {
      const tag = el.localName;
      if (SILENT.test(tag) || depth > DEEPEST) return;
      const style = getComputedStyle(el);
      const { display } = style;
      if (display === "none") return;
      const link = addressOf(el) ?? outer.link;
      const entry2 = entryIn(el);
      const isInline2 = (display === "inline" || display === "contents") && tag !== "br";
      const flows2 = el !== root && isInline2 && isInSentence(el);
      const part = () => {
        if (!flows2) open = void 0;
        joined2 &&= isInline2;
      };
      part();
      const isShown2 = style.visibility === "visible";
      const nodes = entry2 || tag === "svg" ? [] : childrenOf(el);
      if (entry2 && isShown2) pieces.push(entry2);
      else if (isShown2 && !nodes.some((node) => node instanceof Element || tidy(node.nodeValue))) {
        const [text, picture] = [tag === "br" ? "" : meaningOf(el, root), pictureOf(el)];
        if (text || picture) pieces.push({ el, text, picture, link, mute: true });
      }
      const struck2 = wasStruck || style.textDecorationLine.includes("line-through") && !splitsSecret(el);
      const mute = outer.mute || el !== root && (style.opacity === "0" || isClippedAway(style, style.position));
      const holder = { el: flows2 ? outer.el : el, text: "", link, mute };
      for (const node of nodes) {
        if (node instanceof Element) enter(node, holder, struck2, depth + 1);
        else if (node instanceof Text && isShown2) say(node.data, holder.el, link, struck2, mute);
      }
      part();
    }
    enter(root, { el: root, text: "", link: addressOf(root.closest("a")) }, false, 0);
    return mended(pieces);
  }
  function mended(pieces) {
    const whole = [];
    for (const piece of pieces) {
      piece.text = tidy(piece.text);
      piece.struck &&= tidy(piece.struck);
      const opening = /^(.+?)\s*(…|\.\.\.)$/.exec(piece.text)?.[1];
      const full = opening && tidy(piece.el.closest("[title]")?.getAttribute("title"));
      if (opening && full?.startsWith(opening)) piece.text = full;
      const last2 = whole.at(-1);
      const field = piece.text ? "text" : "struck";
      const [before, after] = [last2?.[field] ?? "", piece[field] ?? ""];
      const leads = /^([-−+]|[-−+]?[A-Z]{0,2}\p{Sc})$/u.test(before) && /^[\d\p{Sc}]/u.test(after);
      const isSigned = leads && (piece.joined || /\p{Sc}/u.test(before));
      const trails = /\d[.,]?$/.test(before) && /^([.,]\d+|[%元万\p{Sc}])$/u.test(after);
      const isFraction = /\d[.,]$/.test(before) && /^\d\d$/.test(after);
      if (last2 && last2.mute === piece.mute && (isSigned || trails || isFraction)) {
        last2[field] = before + (trails && !piece.joined && /\p{Sc}/u.test(after) ? " " : "") + after;
      } else if (piece.text || piece.struck || piece.picture) whole.push(piece);
    }
    return whole;
  }
  function cellFrom(pieces) {
    if (pieces.length === 0) return GAP2;
    const worded = pieces.filter(({ mute, text: text2, struck: struck2 }) => !mute && (text2 || struck2));
    const spoken = worded.map(({ text: text2, joined: joined2 }) => joined2 ? text2 : ` ${text2}`).join("");
    const ticks2 = pieces.filter(({ el }) => el.matches("input, [role=checkbox], [role=switch]"));
    const meant = () => [...new Set((ticks2.length > 0 ? ticks2 : pieces).map(({ text: text2 }) => text2).filter(Boolean))].join(", ");
    const text = worded.length > 0 ? tidy(spoken) : meant();
    return {
      text: text.length <= 2 && !hasWords(text) ? verdictOf([text]) || text : text,
      struck: worded.flatMap(({ struck: struck2 }) => struck2 ?? []).join(" ") || void 0,
      link: [...worded, ...pieces].find(({ link }) => link)?.link,
      picture: pieces.find(({ picture }) => picture)?.picture
    };
  }
  function cellOf(el) {
    if (el.childElementCount === 0 && /^t[dh]$/.test(el.localName) && el.attributes.length === 0) {
      const text = tidy(el.textContent);
      if (hasWords(text) && !getComputedStyle(el).textDecorationLine.includes("line-through")) return { text };
    }
    return cellFrom(piecesOf3(el));
  }
  var wordsShown = (el) => cellFrom(piecesOf3(el).filter(({ mute }) => !mute)).text;
  function markOf(el) {
    return (shadowOf(el) ? "" : el.textContent.trim()) || wordsShown(el);
  }

  // src-tauri/crates/browser/js/src/lists/parts.ts
  var LOOKS = new Set(
    `text font flex grid col cell row item inner outer wrap wrapper box content body main left right top bottom center
  small large bold muted light dark primary secondary inline block link btn info value val field line span root base
  red green blue gray grey truncate ellipsis nowrap underline semibold medium normal card meta leading trailing`.split(
      /\s+/
    )
  );
  var PORTRAIT = /^(Avatars?|Gravatar)$/;
  var TAGS = /(^|[\s_-])(tag|label|badge|chip|pill)s?($|[\s_-])/;
  var PRICE = /^\D{0,8}(\p{Sc}\s?[-−]?\d[\d.,\s]*|\d[\d.,\s]*(\p{Sc}|万?元))\D{0,10}$/u;
  function formOf({ text, struck: struck2, picture }) {
    const said = text || struck2 || "";
    if (picture) return "Picture";
    if (PRICE.test(said)) return "Price";
    if (/^(\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})/.test(said)) return "Date";
    return /^\d\d?:\d\d/.test(said) ? "Time" : "Text";
  }
  var capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1);
  function nameIn(el) {
    const names = [attribute(el, "itemprop"), ...attribute(el, "class").split(/\s+/)];
    const words = names.filter((name) => !/^(tw|text|font|bg|css|sc|fa)-|--|:/.test(name)).map((it) => it.split(/[-_]/).at(-1));
    const word = words.find((it) => it && /^[a-z]{3,}$/.test(it) && !LOOKS.has(it));
    return word ? capitalised(word) : /^h\d$/.test(el.localName) ? "Title" : "";
  }
  function nameAmong(names, { text }) {
    return names.find((name) => !PORTRAIT.test(name)) ?? (names.length > 0 && text ? "User" : names[0] ?? "");
  }
  function splitLabel(text) {
    const [, label, value = ""] = /^(\p{L}[^:：\d]{0,29}?)\s*(?:：|:(?=\s|$))\s*(.*)$/u.exec(text) ?? [];
    return label ? [label, value] : void 0;
  }
  function markupAround(el, card) {
    const around = [];
    for (let at = el; at && at !== card && around.length < 2; at = parentOf(at)) {
      if (at.matches("[class], [itemprop], h1, h2, h3, h4, h5, h6")) around.push(at);
    }
    return around;
  }
  function leadOf({ el }, before) {
    const words = before?.pieces.at(-1);
    const leads = words && words.el !== el && words.el.contains(el) && /^\p{L}+( \p{L}+)?$/u.test(words.text);
    return leads ? capitalised(words.text) : void 0;
  }
  function partsOf2(card, pieces, isLabel) {
    const parts = [];
    const links = /* @__PURE__ */ new Set();
    let label = "";
    for (const piece of pieces) {
      const [said, value] = piece.el.localName === "dt" ? [piece.text, ""] : splitLabel(piece.text) ?? ["", ""];
      if (said && (!value || isLabel(said))) [label, piece.text] = [said, value];
      if (!hasWords(piece.text) && !piece.struck && !piece.picture && !/[★☆✓✔✗✘]/.test(piece.text)) continue;
      if (links.has(piece.link)) piece.link = void 0;
      if (!piece.mute) links.add(piece.link);
      const marked = markupAround(piece.el, card);
      const name = nameAmong(marked.map(nameIn).filter(Boolean), piece);
      const form = formOf(piece);
      const place = label ? `${label}:` : `${marked.map(kindOf4).join("<")}${piece.mute ? " icon" : ""}`;
      const last2 = parts.at(-1);
      const isTag = last2?.place === place && marked.some((el) => TAGS.test(attribute(el, "class")));
      const isOtherPrice = last2?.form === "Price" && form === "Price" && last2.pieces.length === 1;
      if (last2 && isOtherPrice && !last2.pieces[0]?.text !== !piece.text) {
        last2.pieces.push(piece);
        if (piece.text && !last2.place.endsWith(":")) Object.assign(last2, { place, name });
      } else if (last2 && isTag) last2.pieces.push({ ...piece, text: `, ${piece.text}`, joined: true });
      else parts.push({ place, name: label || name, form, pieces: [piece], lead: leadOf(piece, last2) });
      label = "";
    }
    return parts;
  }
  function patternsOf(cards) {
    const runs = cards.flatMap((parts) => [...Map.groupBy(parts, ({ place }) => place)]);
    const patterns2 = [...Map.groupBy(runs, ([place]) => place)].map(([place, seen2]) => {
      const forms = seen2.map(([, parts]) => parts.map(({ form }) => form));
      const telling = (it) => it.filter((form) => form !== "Text").length;
      const usual = commonest(forms, ({ length }) => length);
      return [place, usual.reduce((a, b) => telling(b) > telling(a) ? b : a)];
    });
    return new Map(patterns2);
  }
  function sheetOfCards(cards) {
    const pieces = cards.map(piecesOf3);
    const labels = Map.groupBy(pieces.slice(0, 50).flat(), ({ text }) => splitLabel(text)?.[0]);
    const isLabel = (text) => (labels.get(text)?.length ?? 0) > Math.min(cards.length, 50) / 2;
    const all = cards.map((card, at) => partsOf2(card, pieces[at] ?? [], isLabel));
    const patterns2 = patternsOf(all);
    const leads = Map.groupBy(all.flat(), ({ lead }) => lead);
    const usualLead = ({ lead }) => (leads.get(lead)?.length ?? 0) > Math.max(1, cards.length / 2) ? lead : "";
    const order = [];
    const names = /* @__PURE__ */ new Map();
    const records = all.map((parts) => {
      const record = /* @__PURE__ */ new Map();
      const places = Map.groupBy(parts, ({ place }) => place);
      let previous = "";
      for (const part of parts) {
        const [peers, pattern] = [places.get(part.place) ?? [], patterns2.get(part.place) ?? []];
        const isSole = part.place !== "" && pattern.length === 1 && peers.length === 1;
        const fits2 = peers.length === pattern.length && peers.every(({ form: form2 }, at) => form2 === "Text" || form2 === pattern[at]);
        const form = (fits2 || isSole ? pattern[peers.indexOf(part)] : void 0) ?? part.form;
        const stem = part.place !== "" && pattern.length === 1 ? part.place : `${part.place} ${form}`.trim();
        let key = stem;
        for (let count = 2; record.has(key); count++) key = `${stem} ${count}`;
        record.set(key, cellFrom(part.pieces));
        if (!names.has(key)) {
          order.splice(order.indexOf(previous) + 1, 0, key);
          names.set(key, part.name || form === "Text" && usualLead(part) || form);
        }
        previous = key;
      }
      return record;
    });
    const isTitled = [...names.values()].some((name) => name === "Title" || name === "Name");
    const first = order.find((key) => names.get(key) === "Text" && !key.includes(" icon"));
    if (first && !isTitled) names.set(first, "Title");
    return {
      columns: namedApart(order.map((part) => ({ name: names.get(part) ?? "", part }))),
      rows: records.map((record) => order.map((key) => record.get(key) ?? GAP2))
    };
  }

  // src-tauri/crates/browser/js/src/lists/extent.ts
  var COMPARED = 200;
  function scrollsDown(el) {
    if (!ownsItsOverflow(el) || el.scrollHeight <= el.clientHeight + 4 || !overflows(el).y) return false;
    const { overflowY } = getComputedStyle(el);
    const takesWheel = (it) => it !== null && Boolean(traitsOf(it) & Trait.wheel);
    return /auto|scroll/.test(overflowY) || overflowY === "hidden" && (takesWheel(el) || takesWheel(parentOf(el)));
  }
  function edgeBeyond(row, list, scroller, side) {
    const sibling = side === "top" ? "previousElementSibling" : "nextElementSibling";
    const isContent = (el) => !list.members.has(el) && !holds(el, list.head[0] ?? null) && el.checkVisibility() && el.textContent.trim();
    const outer = side === "top" ? Math.min : Math.max;
    let edge = row.getBoundingClientRect()[side];
    for (let at = row; at && at !== scroller; at = parentOf(at)) {
      edge = outer(edge, at.getBoundingClientRect()[side]);
      for (let other = at[sibling]; other; other = other[sibling]) {
        if (isContent(other)) return edge;
        if (other.clientHeight > 0 && !list.members.has(other)) edge = outer(edge, other.getBoundingClientRect()[side]);
      }
    }
    if (scroller === pageScroller()) return edge;
    const top2 = scroller.getBoundingClientRect().top - scroller.scrollTop;
    return side === "top" ? top2 : top2 + scroller.scrollHeight;
  }
  function extentOf(list) {
    const [firstRow, lastRow] = [list.rows[0], list.rows.at(-1)];
    if (!firstRow || !lastRow) return void 0;
    const box = closest(parentOf(firstRow), scrollsDown);
    const scroller = box ?? pageScroller();
    const [first, last2] = [firstRow.getBoundingClientRect(), lastRow.getBoundingClientRect()];
    return {
      scroller,
      scripted: box !== null && getComputedStyle(box).overflowY === "hidden",
      port: box?.getBoundingClientRect() ?? viewport(),
      room: scroller.scrollHeight - (box?.clientHeight ?? innerHeight) - scroller.scrollTop,
      above: first.top - edgeBeyond(firstRow, list, scroller, "top"),
      below: edgeBeyond(lastRow, list, scroller, "bottom") - last2.bottom,
      pitch: Math.max(1, (last2.bottom - first.top) / list.rows.length),
      last: last2
    };
  }
  function aligned(list, known, guess2) {
    const marks = list.rows.slice(0, COMPARED).map(markOf);
    const start = known.first + known.count - known.tail.length;
    let best;
    for (let shift = 1 - marks.length; shift < known.tail.length; shift++) {
      const agrees = marks.every((mark, at) => (known.tail[at + shift] ?? mark) === mark);
      const first = start + shift;
      if (agrees && first >= 0 && Math.abs(first - guess2) < Math.abs((best ?? Infinity) - guess2)) best = first;
    }
    return best;
  }
  function follow(list, extent, known, scrolled) {
    const tail = list.rows.slice(-COMPARED).map(markOf);
    const opening = list.rows[0] ? markOf(list.rows[0]) : "";
    const fresh2 = {
      first: 0,
      count: list.rows.length,
      opening,
      tail,
      virtual: false,
      margin: 0,
      grows: false,
      ended: false
    };
    if (!extent) return fresh2;
    const { scroller, above, below, pitch, port, room } = extent;
    const least = scroller === pageScroller() ? port.height : Math.max(3 * pitch, 120);
    const isAtTop = scroller.scrollTop < 1;
    const virtual = Boolean(known?.virtual) || below > least && room > 2 || above > least && !isAtTop;
    const margin = isAtTop ? above : known?.margin ?? 0;
    const guess2 = virtual ? Math.max(0, Math.round((above - margin) / pitch)) : 0;
    let first = guess2;
    if (known && !virtual && known.opening === opening) first = known.first;
    else if (known && (virtual ? guess2 > 0 : scrolled)) first = aligned(list, known, guess2) ?? guess2;
    const isSame = known?.first === first && known.count === fresh2.count && known.tail.at(-1) === tail.at(-1);
    const hasGrown = known !== void 0 && known.opening === opening && fresh2.count > known.count;
    const grows = hasGrown || Boolean(known?.grows) && (isSame || scrolled) || scrolled && !isSame;
    return { ...fresh2, first, virtual, margin, grows, ended: isSame && known.ended };
  }
  function mayGrow({ room, last: last2, port }, track) {
    if (track.ended) return false;
    return track.grows || room > 2 && (bottom(last2) > bottom(port) || room < port.height / 2);
  }
  function sideScroller(list) {
    const stated = Number(list.roots[0].getAttribute("aria-colcount"));
    const drawn = new Set(list.head.map((cell) => cell.getAttribute("aria-colindex")));
    if (!(stated > drawn.size) || drawn.has(null)) return void 0;
    const scrolls2 = (el) => overflows(el).x && /auto|scroll/.test(getComputedStyle(el).overflowX);
    const parts = [...list.members].filter((part) => !holds(part, list.head[0] ?? null));
    return parts.map((part) => closest(parentOf(part), scrolls2)).find((box) => box && holds(list.roots[0], box)) ?? void 0;
  }

  // src-tauri/crates/browser/js/src/lists/words.ts
  var PAGE = "page|seite|página|pagina|strona|страница|sida|side|sivu|sayfa|trang|halaman|results|posts|entries|\\d+";
  var phrase = (words) => new RegExp(`^(go to (the )?)?((${PAGE}) )?(${words})( (${PAGE}))*$`, "iu");
  var STEPS = [
    [
      "next",
      phrase(
        "next|older|[下后後]一?[页頁]|次へ|次のページ|次|다음|다음 페이지|weiter|nächste|suivante?|siguiente|próxim[ao]|seguinte|successiv[ao]|avanti|volgende|następna|dalej|další|далее|следующая|вперёд|вперед|nästa|neste|næste|seuraava|sonraki|tiếp|berikutnya|ถัดไป|التالي|הבא"
      )
    ],
    [
      "previous",
      phrase(
        "prev|previous|newer|[上前]一?[页頁]|前へ|前のページ|이전|zurück|vorherige|précédente?|anterior|precedente|vorige|poprzednia|předchozí|назад|предыдущая|föregående|forrige|edellinen|önceki|trước|sebelumnya|ก่อนหน้า|السابق|הקודם"
      )
    ],
    ["first", phrase("first|第一[页頁]|首[页頁]|erste|première|primera")],
    ["last", phrase("last|[尾末][页頁]|最[后後]一?[页頁]|letzte|dernière|última")],
    [
      "more",
      new RegExp(
        "^((load|show|see|view) (\\d+ )?(more|older|next)( (?!filter|option|detail|info|about)[\\p{L}\\d]+){0,3}|more( results| items)?|(点击|點擊)?(加载|加載|載入|显示|顯示|查看|展开)更多\\p{L}{0,4}|更多|もっと見る|さらに表示|더 ?보기|mehr (laden|anzeigen)|(voir|afficher|charger) plus|(ver|cargar|mostrar|carregar) (más|mais)|показать ещ[её])$",
        "iu"
      )
    ]
  ];
  function stepNamed(name) {
    if (name.length > 50) return void 0;
    const words = tidy(name.replace(/[(（].*[)）]/, "").replace(/[^\p{L}\p{M}\d]/gu, " "));
    return STEPS.find(([, pattern]) => pattern.test(words))?.[0];
  }
  function stepDrawn(glyph) {
    if (/^([>›→❯▶►▸⟩〉＞]|chevron_right|navigate_next)$/.test(glyph)) return "next";
    if (/^([<‹←❮◀◄◂⟨〈＜]|chevron_left|navigate_before)$/.test(glyph)) return "previous";
    if (/^(»|>>|››|>\||⏭|last_page)$/.test(glyph)) return "last";
    return /^(«|<<|‹‹|\|<|⏮|first_page)$/.test(glyph) ? "first" : void 0;
  }
  function stepHinted(words) {
    const has = (pattern) => words.some((word) => pattern.test(word));
    if (has(/^(jump|quicknext|quickprev)$/)) return void 0;
    const isDouble = has(/^(double|chevrons|angles)$/);
    if (has(/^first$/) || isDouble && has(/^left$/)) return "first";
    if (has(/^last$/) || isDouble && has(/^right$/)) return "last";
    const isArrow = has(/^(arrow|chevron|angle|caret|icon|glyphicon|anticon)$/);
    if (has(/^(prev|previous)$/)) return "previous";
    if (has(/^next$/) || isArrow && has(/^(right|forward)$/)) return "next";
    if (isArrow && has(/^(left|back)$/)) return "previous";
    return has(/^loadmore$/) || has(/^load$/) && has(/^more$/) ? "more" : void 0;
  }
  var isSumLabel = (text) => /^((grand |sub-?|page )?totals?|sum|summe|gesamt|(本页)?(合\s*[计計]|[总總][计計]|小[计計]|汇总))\s*([(（].*[)）])?[:：]?$/i.test(
    text
  );
  var isLoading = (text) => /^(loading( more)?( \p{L}+)?(?=[.…])|loading|please wait|(正在|数据|努力)?加载(中|更多(?=[.…]))|正在加载)[\s.…]*$/iu.test(
    text
  );
  var isFailure = (text) => text.length < 80 && /^(an error (has )?(happened|occurred)|something went wrong|(failed|unable) to (load|fetch)|could ?n[o'’]t load|error (loading|fetching)|(数据)?(加载|请求)(失败|出错))/i.test(
    text
  );
  var isPlaceholder2 = (text) => text.length < 60 && (isLoading(text) || /^(no (more |matching )?(data|results|records|items|rows)( found| available)?|暂无数据|没有更多了?)[.。]?$/i.test(
    text
  ));
  var isDivider = (text) => /^(\p{L}|today|yesterday|今天|昨天|.{0,20}(\d[-/.年月]\d|\b(19|20)\d\d\b).{0,12}|(\p{L}+,? ){1,2}\d\d?|\d\d? \p{L}+)$/iu.test(
    text
  ) && !/results|items|deals/i.test(text);
  var N = "(\\d{1,3}(?:[,.  ]\\d{3})+|\\d+)";
  var OF = "(?:of|out of|/|von|sur|de|di|van|из|[,，]? ?[总總]?共)";
  var THINGS = "results?|items?|records?|rows?|entries|products?|matches|ergebnisse|einträge|résultats|resultados";
  var RANGE = new RegExp(`${N} ?(?:[-–—~]|to|bis|à|a|至|到第?) ?${N} ?(?:\\p{L}+ ?){0,2}?${OF} ?${N}(?![+\\d])`, "iu");
  var PAGES = new RegExp(
    `(?:page|seite|página) ${N} ?${OF} ?${N}|${N} ?[页頁]? ?(?:/|/? ?[,，]? ?共) ?${N} ?[页頁]`,
    "iu"
  );
  var TOTALS = [
    `(?:共|总计|总共|總共|找到|总数)(?:有|计|找到)?[:：]? ?${N} ?(?:[条條个個项項件笔筆位家份名篇本]|$)`,
    `(?:showing|viewing|viewed|loaded|displaying) ${N} (?:\\p{L}+ )?(?:of|out of) ${N}`,
    `${N} (?:of|out of) ${N} (?!pages|stars)\\p{L}+`,
    `^(?:found |total:? |showing all |all )?${N} ?(?:${THINGS}|[条个](?:结果|记录|数据))(?! ?(?:per|/|in (?:your )?(?:cart|basket|bag)))(?!\\p{sc=Latin})`,
    `${N} (?:\\p{L}+ ){1,2}(?:found|in total)`,
    `(?:total (?:${THINGS})|results|records):? ${N}$`
  ].map((pattern) => new RegExp(pattern, "iu"));
  var AT_PAGER = new RegExp(
    `total:? ${N}(?![.,]?\\d)|(?:^|\\D )${N}(?!\\p{sc=Latin}) ?(?:[个条] ?)?(?!ms$|pages?|per|[页頁条]|go|next|last)(\\p{L}{2,})$`,
    "iu"
  );
  var numbersIn = (found) => (found?.slice(1) ?? []).filter((it) => /^\d/.test(it ?? "")).map((it) => Number(it.replace(/\D/g, "")));
  function countIn(text, atPager, title) {
    if (/selected|[已被]选|选中|\b(about|over|step)\b|约|\p{Sc}/iu.test(text)) return {};
    const [page, pages] = numbersIn(PAGES.exec(text) ?? (atPager ? /^(\d+) ?(?:\/|of) ?(\d+)$/.exec(text) : null));
    const count = page && pages ? { page, pages } : {};
    const [from, to, all] = numbersIn(RANGE.exec(text));
    if (from !== void 0 && to !== void 0 && all !== void 0 && from <= to + 1 && from <= all) {
      return { ...count, from, to, total: all, sure: true };
    }
    const rest3 = text.replace(PAGES, "").trim();
    const totalIn = (words) => numbersIn(TOTALS.map((pattern) => pattern.exec(words)).find(Boolean)).at(-1);
    const stated = totalIn(rest3.replace(/ ?[(（].*/, "")) ?? totalIn(rest3);
    if (stated !== void 0) return { ...count, total: stated, sure: true };
    const [, noun] = /^\d[\d,]* ?个? ?(\p{L}{2,})$/u.exec(rest3) ?? [];
    const isNamed = noun !== void 0 && title.toLowerCase().includes(noun.toLowerCase());
    const inTitle = text === title ? /\p{L} ?[(（](\d[\d,]*)[)）]$/u.exec(text) : null;
    const [total] = numbersIn(inTitle ?? (atPager || isNamed ? AT_PAGER.exec(rest3) : null));
    const isYear = inTitle !== null && /^(19|20)\d\d$/.test(String(total));
    const endsInControl = stepNamed(rest3.replace(/.*\d/, "")) !== void 0 && !/total/i.test(rest3);
    return total === void 0 || isYear || endsInControl ? count : { ...count, total };
  }

  // src-tauri/crates/browser/js/src/lists/pager.ts
  var PRESSABLE = "a, button, input:is([type=button], [type=submit], [type=image]), [role=button], [role=link]";
  var PAGE_NUMBER = /^(page|paged|pg|pn|page_?(no|num|number|index)|current_?page|seite)$/i;
  var ROW_NUMBER = /^(offset|start|skip)$/i;
  var NO_PAGER = /^(carousel|swiper|slick|slider|slideshow|wizard|stepper|steps|calendar|datepicker|picker|breadcrumbs?|rating)$/;
  function isPagerBox(el) {
    const names = `${attribute(el, "class")} ${attribute(el, "id")} ${attribute(el, "aria-label")} ${el.localName}`;
    return /pagina|pager|paging|laypage|\bpages\b|page[-_]?(nav|bar|links|numbers|list)|分页|翻页/i.test(names);
  }
  function takesClicks(el) {
    if (el.matches(PRESSABLE)) return el.localName !== "a" || el.hasAttribute("href") || listens(el);
    return listens(el);
  }
  var listens = (el) => getComputedStyle(el).cursor === "pointer" || Boolean(traitsOf(el) & Trait.click);
  var isSmall = (el) => el.childElementCount <= 4 && el.clientHeight < 120 && el.textContent.length < 300;
  function wrappersOf2(el) {
    const all = [el];
    for (let at = el.parentElement; at && at.childElementCount <= (el.textContent.trim() ? 2 : 1) && all.length < 3; at = at.parentElement) {
      if (at === document.body || at.textContent.trim() !== el.textContent.trim()) break;
      all.push(at);
    }
    return all;
  }
  function placeIn2(address) {
    const url = new URL(address);
    const take = (pattern) => {
      const [name, value] = [...url.searchParams].find(([key, it]) => pattern.test(key) && /^\d+$/.test(it)) ?? [];
      if (name) url.searchParams.delete(name);
      return name ? Number(value) : void 0;
    };
    const [, stem = url.pathname, inPath] = /^(.*?)\/?page[-/_]?(\d+)(\/|\.html?)?$/.exec(url.pathname) ?? [];
    const [page, skipped] = [inPath ? Number(inPath) : take(PAGE_NUMBER), take(ROW_NUMBER)];
    url.searchParams.sort();
    const rest3 = url.origin + stem.replace(/\/$/, "") + url.search;
    return { rest: rest3, ...page === void 0 ? {} : { page }, ...skipped === void 0 ? {} : { skipped } };
  }
  function stepAddressed(el) {
    const address = addressOf(el);
    if (!address?.startsWith("http")) return void 0;
    const [here, there] = [placeIn2(location.href), placeIn2(address)];
    if (here.rest !== there.rest || there.page === void 0) return void 0;
    return there.page === (here.page ?? 1) + 1 ? "next" : there.page === (here.page ?? 1) - 1 ? "previous" : void 0;
  }
  function controlAt(el) {
    const text = el instanceof HTMLInputElement ? tidy(el.value) : wordsShown(el);
    const inner = [el, ...[...el.querySelectorAll("*")].slice(0, 4)];
    const wrappers = wrappersOf2(el);
    const control = (step2, sure = false) => {
      const isOff = wrappers.some(isDisabled) || getComputedStyle(el).pointerEvents === "none";
      const isHere = addressOf(el)?.split("#")[0] === location.href && !listens(el.parentElement ?? el) && !traitsOf(el);
      const isMarked2 = (it) => /^(page|true)$/.test(attribute(it, "aria-current")) || hasStateClass(it, /(^|[-_])(active|current|curr?|selected|on|this-page)$/);
      const isShown2 = getComputedStyle(el).visibility === "visible";
      const usable = isShown2 && !isOff && !isHere && wrappers.some(takesClicks);
      return { el, step: step2, usable, sure, current: wrappers.some(isMarked2) };
    };
    const number = /^[[(第]? ?(\d{1,6}) ?[\])页]?$/.exec(text)?.[1];
    if (number) return control(Number(number));
    if (/^(…|\.\.\.|•••)$/.test(text)) return control("gap");
    const rel = /\b(next|prev)/.exec(attribute(el, "rel"))?.[1];
    const names = [text, ...[...inner, ...wrappers].map(labelOf), tidy(el.textContent)];
    const named = names.map(stepNamed).find(Boolean) ?? (rel && (rel === "next" ? "next" : "previous"));
    if (named) return control(named, true);
    const isWorded = hasWords(text) && !stepDrawn(text);
    const hinted = stepHinted([...inner, ...wrappers].flatMap(isWorded ? hintWords : iconWords));
    const drawn = stepDrawn(text || inner.map(glyphOf).join(""));
    const step = (hinted === "first" || hinted === "last" ? hinted : void 0) ?? drawn ?? hinted;
    const addressed = stepAddressed(el);
    if (addressed && step !== "last" && step !== "first") return control(addressed, true);
    if (!step || names.slice(1).some((name) => /\b(month|year|week|day|slide|step|image)\b/i.test(name)))
      return void 0;
    if (isWorded && step !== "more" && !nearby(el, 3, isPagerBox)) return void 0;
    return control(
      step,
      step === "more" || drawn !== void 0 && addressOf(el) !== void 0 && /next|prev/.test(step)
    );
  }
  function numbersOf(box, controls) {
    const bare2 = [...box.childNodes].flatMap(
      (node) => node instanceof Text && /^[\s|·[\]]*\d+[\s|·[\]]*$/.test(node.data) ? [Number(node.data.replace(/\D/g, ""))] : []
    );
    const values = controls.map(({ step }) => Number(step));
    const all = [...values, ...bare2].sort((a, b) => a - b);
    const isNamedSo2 = nearby(box, 3, isPagerBox) !== void 0;
    const rises = values.every((value, at) => at === 0 || value > (values[at - 1] ?? 0));
    const isRun = all.some((value, at) => value + 1 === all[at + 1]) && controls.some(({ usable }) => usable);
    if (!rises || !(isRun || isNamedSo2 && all.join() === "1")) return [];
    const numbers = [...controls, ...bare2.map((step) => ({ el: box, step, usable: false, current: true }))];
    const odd = (key) => {
      const usual = commonest(numbers, key);
      return numbers.length > 2 && usual.length === numbers.length - 1 ? numbers.find((it) => !usual.includes(it)) : void 0;
    };
    const lookOf2 = ({ el }) => {
      const { fontWeight, backgroundColor } = getComputedStyle(el);
      return el.matches(":hover") ? "" : fontWeight + backgroundColor;
    };
    const current = numbers.find((it) => it.current) ?? numbers.find((it) => !it.usable) ?? odd(lookOf2);
    const [lowest = 0] = all;
    if (!isNamedSo2 && lowest !== 1 && (!current || lowest > 1900)) return [];
    return numbers.map((it) => ({ ...it, current: it === current }));
  }
  function sendsEntries(el) {
    const { form, type } = el;
    return Boolean(form && /submit|image/.test(type) && (form.method === "post" || form.querySelector("[required]")));
  }
  function unnamedPair(box) {
    const buttons = [...box.querySelectorAll(PRESSABLE)];
    if (buttons.length !== 2 || !/\d/.test(box.textContent) || buttons.some((el) => /\d/.test(el.textContent))) return [];
    return buttons.map((el, at) => ({ el, step: at ? "next" : "previous", usable: !wrappersOf2(el).some(isDisabled) }));
  }
  function mayBeStep(el) {
    const text = el.textContent.trim();
    if (!text) return el.attributes.length > 0 || el.childElementCount > 0;
    return text.length <= 30 && (!/\p{L}{2}/u.test(text) || Boolean(stepNamed(text) ?? stepDrawn(text) ?? stepHinted(hintWords(el))));
  }
  function findControls2(loose) {
    const found = [];
    let taken;
    for (const el of loose) {
      if (taken && holds(taken, el) || el instanceof SVGElement || el.matches("select, textarea, option")) continue;
      const isPressable = el.matches(PRESSABLE);
      if (el.localName === "input" && !isPressable) continue;
      const isAtom = el.childElementCount === 0 || el.childElementCount === 1 && el.firstElementChild?.localName === "svg";
      if (!(isPressable || isAtom && mayBeStep(el)) || !isSmall(el)) continue;
      if (isPressable) taken = el;
      const control = controlAt(el);
      if (control && !nearby(el, 4, (outer) => hintWords(outer).some((word) => NO_PAGER.test(word)))) found.push(control);
    }
    const boxOf2 = ({ el }) => parentOf(wrappersOf2(el).at(-1) ?? el) ?? el;
    const runs = Map.groupBy(
      found.filter(({ step }) => typeof step === "number"),
      boxOf2
    );
    const numbers = [...runs].flatMap(([box, controls]) => numbersOf(box, controls));
    const steps = found.filter(({ step }) => typeof step !== "number");
    const isInPager = (control) => nearby(control.el, 4, isPagerBox) || nearby(boxOf2(control), 1, (box) => {
      if (box.clientHeight > 150) return false;
      const { from, page } = countIn(wordsShown(box).replace(/^\D+|\D+$/g, ""), true, "");
      return from ?? page ?? countIn(wordsShown(box), true, "").page ?? numbers.some(({ el }) => holds(box, el));
    });
    const isPaired = (control) => steps.some(
      (other) => boxOf2(other) === boxOf2(control) && [other.step, control.step].sort().join() === "next,previous"
    );
    const isGlyph = ({ el, step }) => step === "next" && stepDrawn(tidy(el.textContent));
    const kept = steps.filter((control) => {
      if (isInPager(control)) return true;
      if (sendsEntries(control.el) && control.step !== "more" && !/page|[页頁]/i.test(control.el.outerHTML)) return false;
      if (/^(first|last|gap)$/.test(String(control.step)) || control.el.hasAttribute("aria-haspopup")) return false;
      if (control.step === "more") return isMore(control.el);
      return control.sure || isPaired(control) || isGlyph(control) && control.el.matches(PRESSABLE);
    });
    const all = [...numbers, ...kept];
    const boxes2 = loose.filter((el) => el.childElementCount > 1 && el.childElementCount < 6 && isPagerBox(el));
    return [...all, ...boxes2.filter((box) => !all.some(({ el }) => holds(box, el))).flatMap(unnamedPair)];
  }
  function isMore(el) {
    if (el.hasAttribute("aria-expanded") || el.closest("header, summary, .dropdown")) return false;
    const address = addressOf(el);
    return !address?.startsWith("http") || new URL(address).pathname === location.pathname || /\d/.test(address.slice(location.origin.length));
  }
  function pagerOf(controls, assumed) {
    const numbers = controls.filter(({ step }) => typeof step === "number");
    const page = numbers.length > 0 ? Number(numbers.find(({ current }) => current)?.step ?? assumed) : void 0;
    const all = (step) => controls.filter((control) => control.step === step);
    const usable = (step) => all(step).findLast((control) => control.usable);
    const goesOn = page !== void 0 && numbers.some(({ step }) => Number(step) > page);
    const end = numbers.at(-1)?.el;
    const follows = ({ el }) => end && end.compareDocumentPosition(el) & Node.DOCUMENT_POSITION_FOLLOWING;
    const double = (step) => all(step).find(({ usable: usable2, sure }) => usable2 && !sure);
    const further = all("next").length > 0 ? void 0 : all("gap").find((it) => it.usable && follows(it)) ?? double("last");
    const next = all("next").findLast(({ usable: usable2, sure }) => usable2 && sure);
    const onward = next ?? (page === void 0 ? void 0 : usable(page + 1)) ?? usable("next") ?? (goesOn ? void 0 : further);
    const starts = page === 1 || page === void 0 && all("previous").length > 0 && !usable("previous");
    const lower = numbers.find(({ step, usable: usable2 }) => usable2 && Number(step) < (page ?? 0));
    return {
      page,
      onward: onward ?? (numbers.length > 0 ? void 0 : usable("more")),
      back: starts ? void 0 : usable(1) ?? usable("first") ?? lower ?? usable("previous"),
      goesOn,
      starts,
      mayEnd: page !== void 0 && !goesOn && !all("gap").some(follows)
    };
  }

  // src-tauri/crates/browser/js/src/lists/filters.ts
  var SEEKS = /^(search|filters?|find|apply( filters?)?|go|show|搜索|查询|筛选)$/i;
  var SAVES = /^(save( changes)?|保存)$/i;
  var ADDS = /^((save|add|create)\b|保存|添加|创建)/i;
  var CROSS = /^[×✕✖]\s*|\s*[×✕✖]$/g;
  var RECORD_FIELDS = 8;
  var isField3 = (el) => (el instanceof HTMLInputElement || el instanceof HTMLSelectElement) && !/^(button|submit|reset|image|file)$/.test(el.type);
  var isButton2 = (el) => el.matches("button, input[type=submit], input[type=button]");
  var captionOf2 = (el) => (tidy(el instanceof HTMLInputElement ? el.value : el.textContent) || labelOf(el)).replace(/^(.) (.)$/, "$1$2");
  function settingIn(el) {
    if (isSecret(el)) return "";
    const label = el.labels?.[0];
    const own = label && [...label.childNodes].filter((node) => !node.contains(el)).map((node) => node.textContent).join("");
    const name = tidy(own).replace(/[:：]$/, "") || labelOf(el) || placeholderOf(el) || el.name;
    if (/^(checkbox|radio)$/.test(el.type)) return el.checked ? name : "";
    const { text } = cellOf(el);
    const isPaging = /^\d+$/.test(text) ? /page|show|entries|rows|length|size|[页条]|^$/i.test(name) : /\d ?(\/|per) ?page|条\/页/.test(text);
    return text && !isPaging ? `${name ? `${name}: ` : ""}${text}` : "";
  }
  function choiceAt(el) {
    const chooses = (outer) => hintWords(outer).some((word) => /^(tabs?|filters?|chips?|facets?)$/.test(word));
    const looksChosen = () => hasStateClass(el, /(^|[-_])(active|selected)$/) && el.childElementCount <= 4 && nearby(el, 3, chooses) && el.textContent.length < 200 && // The panel that a tab shows is marked as the tab is.
    el.querySelectorAll("a, button, input").length <= 2;
    if (el.ariaSelected !== "true" && el.ariaPressed !== "true" && !looksChosen()) return "";
    const shown = wordsShown(el);
    const words = shown.replace(CROSS, "");
    const isTab = () => nearby(el, 2, (it) => /^tab(list)?$/.test(attribute(it, "role")) || hintWords(it).includes("tabs"));
    return words !== shown && document.title.split(/ [-–—|·] /).includes(words) && isTab() ? "" : words;
  }
  function entries({ loose, lists: lists3 }) {
    const captioned = loose.filter(isButton2).map((el) => ({ el, caption: captionOf2(el) }));
    const buttons = captioned.filter(({ caption }) => SEEKS.test(caption) || ADDS.test(caption));
    const fields = loose.filter(isField3);
    const judge2 = (scope) => {
      const own = buttons.filter(({ el }) => holds(scope, el));
      if (own.some(({ caption }) => SEEKS.test(caption))) return false;
      const submits = own.some(({ el }) => el.type === "submit" && el.form && holds(el.form, scope));
      if (submits && !lists3.some(({ roots: roots2 }) => holds(scope, roots2[0]))) return true;
      if (!own.some(({ caption }) => SAVES.test(caption))) return storesIn(parentOf(scope));
      const peers = fields.filter((field) => holds(scope, field));
      const isDemanding = peers.some((it) => it.required || it.ariaRequired === "true");
      return peers.length >= RECORD_FIELDS / (isDemanding ? 2 : 1);
    };
    const scopes = /* @__PURE__ */ new Set();
    for (const { el } of buttons) closest(el, (outer) => scopes.has(outer) || !scopes.add(outer));
    const verdicts = /* @__PURE__ */ new Map();
    const saysFilter = (el) => el.matches("search, [role=search], [type=search]") || hintWords(el).some((word) => /^(search|filters?)$/.test(word));
    const storesIn = (el) => {
      const scope = closest(el, (outer) => scopes.has(outer));
      if (!scope) return false;
      if (!verdicts.has(scope)) verdicts.set(scope, judge2(scope));
      return verdicts.get(scope) === true;
    };
    return (field) => !nearby(field, 3, saysFilter) && storesIn(field);
  }
  function filtersIn(scan2) {
    let isEntry2;
    const said = scan2.loose.flatMap((el) => {
      const text = isField3(el) ? settingIn(el) : choiceAt(el);
      if (!text || /^\d+$/.test(text) || nearby(el, 6, isPagerBox)) return [];
      isEntry2 ??= entries(scan2);
      return isField3(el) && isEntry2(el) ? [] : shorten(text, 80);
    });
    return [...new Set(said)].slice(0, 20);
  }

  // src-tauri/crates/browser/js/src/see/purport.ts
  var SUGGESTS = new RegExp(
    "^(recommend|related|similar|sponsored|suggest|trending|(most )?popular|recently viewed|you (may|might)|(customers|people|others) (also|who))|^(猜你|你可能|您可能|为[你您]推荐|热门|热销|相关|推荐|最近浏览|看了又看)",
    "i"
  );
  var PLACING2 = /^\D{0,4}\d{1,2}$/;
  var MOST_CLASSES = 4;
  var isHeading = ({ tag }) => /^h[1-6]$/.test(tag);
  var isSuggestion = (heading) => SUGGESTS.test(heading);
  var INKED = /\S(.*\S)?/;
  var struck = /* @__PURE__ */ new WeakMap();
  function strikes(box) {
    if (box && !struck.has(box)) struck.set(box, box.style.textDecorationLine.includes("line-through"));
    return box !== null && struck.get(box) === true;
  }
  function isStruck({ text, parent }) {
    return /[\d\p{Sc}]/u.test(text) && (strikes(parent) || strikes(parent.parent)) && !splitsSecret(parent.el);
  }
  function withStrike(words, spelt = words.text) {
    return isStruck(words) ? spelt.replace(INKED, "~~$&~~") : spelt;
  }
  function withoutStruck(words) {
    return isStruck(words) ? words.text.replace(INKED, "") : words.text;
  }
  function markupOf({ words: [first] }, row) {
    const classesOf = ({ el }) => attribute(el, "class").split(/\s+/).filter((name) => name && !PLACING2.test(name));
    const holder = enclosing(first?.parent ?? null, (box) => box === row || isHeading(box) || classesOf(box).length > 0);
    return holder && holder !== row ? [holder.tag, ...classesOf(holder).slice(0, MOST_CLASSES)].join(" ") : "";
  }
  function suggestionsUnder(heading) {
    const hasRows = (box) => boxesUnder(box, ({ list }) => list !== void 0).length > 0;
    return heading.tag !== "h1" && isSuggestion(textOf(heading)) ? enclosing(heading, hasRows) : void 0;
  }
  function isAside(row, suggestions) {
    if (suggestions && enclosing(row, (box) => box === suggestions)) return true;
    return closestMatching(row.el, "aside, [role=complementary]") !== null;
  }

  // src-tauri/crates/browser/js/src/see/spans.ts
  var WIDEST_SPAN = 200;
  var mergedCellsIn = standingSearch(":scope > tr > :is([rowspan], [colspan])", ["rowspan", "colspan"]);
  function spanOf(cell, way) {
    const stated = cell.getAttribute(`${way}span`) ?? cell.getAttribute(`aria-${way}span`);
    if (stated === "0" && way === "row") return Infinity;
    const span = Math.max(1, Number.parseInt(stated ?? "", 10) || 1);
    return way === "col" ? Math.min(span, WIDEST_SPAN) : span;
  }
  function columnLayout() {
    let hanging = [];
    let section;
    return (cells) => {
      const parent = cells[0]?.parentElement?.parentElement ?? section;
      if (parent !== section) [section, hanging] = [parent, []];
      const slots = [];
      for (const above of hanging) {
        slots[above.column] = above.cell;
        above.rows -= 1;
      }
      hanging = hanging.filter(({ rows }) => rows > 0);
      let column = 0;
      for (const cell of cells) {
        if (cell.hasAttribute("aria-colindex")) column = columnOf(cell) ?? column;
        else while (slots[column]) column += 1;
        const rows = spanOf(cell, "row") - 1;
        for (const end = column + spanOf(cell, "col"); column < end; column++) {
          slots[column] = cell;
          if (rows > 0) hanging.push({ cell, column, rows });
        }
      }
      return Array.from(slots);
    };
  }
  function columnOf(cell) {
    const stated = Number(attribute(cell, "aria-colindex"));
    return stated >= 1 && stated <= 2e3 ? Math.floor(stated) - 1 : void 0;
  }
  function mergedRows() {
    const sections = /* @__PURE__ */ new Set();
    const rows = /* @__PURE__ */ new Map();
    return (row) => {
      const section = row.parentElement;
      if (section && !sections.has(section)) {
        sections.add(section);
        const place = columnLayout();
        for (const each of mergedCellsIn(section).length > 0 ? section.children : []) {
          if (each.checkVisibility()) rows.set(each, place([...each.children].filter((it) => it.checkVisibility())));
        }
      }
      return rows.get(row);
    };
  }

  // src-tauri/crates/browser/js/src/lists/tables.ts
  var isTable = (el) => el.localName === "table" || /^(table|grid|treegrid)$/.test(ariaRole(el));
  var isRow = (el) => el.localName === "tr" || ariaRole(el) === "row";
  var isHeading2 = (cell) => cell.localName === "th" || ariaRole(cell) === "columnheader";
  var widthOf = (lines) => Math.max(0, ...lines.slice(0, 20).map(({ cells }) => cells.reduce((sum, cell) => sum + spanOf(cell, "col"), 0)));
  var numberOf = (row) => Number(row.getAttribute("aria-rowindex")) || void 0;
  function rowsUnder(el, into = []) {
    for (const child of elementsIn(el)) {
      if (isRow(child)) into.push(child);
      else if (child.localName !== "tfoot" && !(el.localName === "table" && isTable(child))) rowsUnder(child, into);
    }
    return into;
  }
  function cellsIn2(row) {
    if (row.localName === "tr") return elementsIn(row);
    const under2 = (el) => elementsIn(el).flatMap((child) => {
      const role = ariaRole(child);
      if (/cell$|^rowheader$/.test(role)) return [child];
      const inner = under2(child);
      return inner.length === 0 && role === "columnheader" ? [child] : inner;
    });
    const declared = under2(row);
    return declared.length > 0 ? declared : elementsIn(row);
  }
  function linesOf(root) {
    const lines = /* @__PURE__ */ new Map();
    for (const row of rowsUnder(root)) {
      const identity = numberOf(row) ?? row;
      const known = lines.get(identity);
      known?.parts.push(row);
      known?.cells.push(...cellsIn2(row));
      if (!known) lines.set(identity, { parts: [row], cells: cellsIn2(row) });
    }
    const all = [...lines.values()];
    const place = ({ parts }) => numberOf(parts[0]) ?? 0;
    return all.every(place) ? all.sort((a, b) => place(a) - place(b)) : all;
  }
  function isHeadLine({ parts: [row], cells }) {
    if (row.parentElement?.localName === "thead") return true;
    return cells.some(isHeading2) && cells.every((cell, at) => isHeading2(cell) || at === 0 && !markOf(cell));
  }
  function looksLikeHead(first, second) {
    const isBold = (cell) => Number(getComputedStyle(piecesOf3(cell)[0]?.el ?? cell).fontWeight) >= 600;
    const worded = first.cells.filter(markOf);
    if (worded.length < 2 || most(worded, (cell) => /\d/.test(markOf(cell)))) return false;
    const isNamedSo2 = ({ parts }) => /head|title/i.test(attribute(parts[0], "class"));
    return isNamedSo2(first) && !isNamedSo2(second) || worded.every(isBold) && !second.cells.every(isBold);
  }
  function frameOf(root) {
    const lines = linesOf(root);
    if (root.localName !== "table" && !lines.slice(0, 1).some(isHeadLine))
      lines.sort((a, b) => Number(isHeadLine(b)) - Number(isHeadLine(a)));
    const isCaption = (line, at) => at === 0 && line.cells.length === 1 && lines[1] && isHeadLine(lines[1]);
    const start = lines.findIndex((line, at) => !isHeadLine(line) && !isCaption(line, at));
    let head = start < 0 ? lines : lines.slice(0, start);
    const width = widthOf(lines);
    const isBanner = ({ cells }) => cells.length === 1 && width > 1;
    while (start > 0 && head.length > 1 && isBanner(head.at(-1))) head = head.slice(0, -1);
    const [first, second] = lines;
    if (head.length === 0 && first && second && looksLikeHead(first, second)) head = [first];
    const body = lines.slice(head.length);
    if (head.length === 0) {
      const cells = body.slice(0, 10).flatMap((line) => line.cells);
      const holdsPage = (cell) => cell.querySelector("table, h1, form, iframe, ul") !== null;
      if (/^(presentation|none)$/.test(ariaRole(root)) || cells.some(holdsPage)) return void 0;
    }
    return { roots: [root], head: head.filter((line) => !isBanner(line)), body };
  }
  function isSum(cells) {
    const at = cells.findIndex(markOf);
    if (at < 0 || !isSumLabel(markOf(cells[at]))) return false;
    return cells.slice(at + 1).every((cell) => /\d|^[^\p{L}]*$|^N\/A$/u.test(markOf(cell)));
  }
  var spansOf = ({ cells }) => cells.map((cell) => `${spanOf(cell, "col")}x${spanOf(cell, "row")}`).join();
  function inPairs({ head, body }) {
    const [upper, lower] = head.map(spansOf);
    if (head.length !== 2) return void 0;
    const pairs = [];
    for (const line of body) {
      const last2 = pairs.at(-1);
      if (last2 && !last2.below && spansOf(last2) === upper && spansOf(line) === lower) last2.below = [line];
      else pairs.push({ ...line });
    }
    if (!most(pairs, ({ below }) => below)) return void 0;
    if (upper !== lower) return pairs;
    const isBoxed = ({ parts: [row] }) => row.parentElement?.childElementCount === 2;
    const figuresOf = (line) => line?.cells.map((cell) => /\d/.test(markOf(cell))).join();
    const rhythms = new Set(pairs.map((line) => `${figuresOf(line)} ${figuresOf(line.below?.[0])}`));
    const alternates = rhythms.size === 1 && figuresOf(body[0]) !== figuresOf(body[1]);
    return pairs.length > 1 && (pairs.every(isBoxed) || alternates) ? pairs : void 0;
  }
  var isNote = ({ cells }) => cells.some((cell) => spanOf(cell, "col") > 1) && cells.filter((cell) => markOf(cell)).length === 1;
  function withNotes(lines, isBanner) {
    if (!lines[0] || isNote(lines[0]) || lines[0].below) return lines;
    const records = [];
    for (const line of lines) {
      const last2 = records.at(-1);
      if (!last2 || !isNote(line)) records.push({ ...line });
      else if (!last2.below || !isBanner(line)) last2.below = [...last2.below ?? [], line];
    }
    const isRegular = most(records, ({ below }) => below) && (records.length > 1 || !lines.some(isBanner));
    return isRegular ? records : lines;
  }
  function recordsOf({ head, body }, width) {
    const headings = head.map(({ parts }) => markOf(parts[0]));
    const isBanner = ({ cells }) => width > 1 && cells.length === 1 && spanOf(cells[0], "col") >= width;
    const isShown2 = ({ parts: [row] }, at) => at > 0 || row.getBoundingClientRect().height >= 2;
    const lines = body.filter((line, at) => {
      const mark = line.parts.map(markOf).join("");
      if (!mark) return line.cells.some((cell) => cell.querySelector("img"));
      if (isNote(line) && stepNamed(mark)) return false;
      return isShown2(line, at) && !headings.includes(mark) && !isPlaceholder2(mark) && !isSum(line.cells);
    });
    const isGrouped = lines[0] && isBanner(lines[0]) && !lines[0].parts[0].querySelector("a, button, input");
    let group = "";
    return withNotes(lines, isBanner).filter((line) => {
      if (isGrouped && isBanner(line)) group = wordsShown(line.parts[0]);
      if (group) line.group = group;
      return !isBanner(line);
    });
  }
  function headingOf(cell) {
    const pieces = piecesOf3(cell).filter(({ el }) => !el.matches("input, select, [role=checkbox]"));
    const words = tidy(cellFrom(pieces.filter(({ mute }) => !mute)).text.replace(/[▲▼△▽▴▾↑↓⇅↕]/g, ""));
    if (words || cell.querySelector("input, [role=checkbox]")) return words;
    return labelOf(cell) || cellFrom(pieces).text;
  }
  function headingsOf(head) {
    const place = columnLayout();
    const levels = head.map(({ cells }) => place(cells));
    return Array.from({ length: Math.max(0, ...levels.map(({ length }) => length)) }, (_, column) => {
      const names = levels.map((slots) => slots[column] ? headingOf(slots[column]) : "");
      return [...new Set(names.filter(Boolean))].join(" ");
    });
  }
  var cellsAt = (slots) => slots.map((cell, at) => cell && cell !== slots[at - 1] ? cellOf(cell) : GAP2);
  function sheetOf(headings, lines, isGrouped) {
    const place = columnLayout();
    const rows = lines.map(({ cells, below = [] }) => {
      const slots = place(cells);
      for (const line of below) place(line.cells);
      return cellsAt(slots);
    });
    const width = rows.reduce((widest, { length }) => Math.max(widest, length), headings.length);
    const tells = (cell) => !isGap(cell) && (cell?.picture || !/^(Yes|No|)$/.test(cell?.text ?? ""));
    const kept = [...Array(width).keys()].filter((at) => headings[at] || rows.some((row) => tells(row[at])));
    const columns = kept.map((at) => ({ name: headings[at] || `Column ${at + 1}` }));
    const group = (at) => isGrouped ? [{ text: lines[at]?.group ?? "" }] : [];
    return {
      columns: namedApart(isGrouped ? [...columns, { name: "Group" }] : columns),
      rows: rows.map((row, at) => [...kept.map((column) => row[column] ?? GAP2), ...group(at)])
    };
  }
  function sheetBelow(headings, lines) {
    const cells = lines.map(({ below = [] }) => below.flatMap((line) => line.cells));
    if (!headings) return { columns: [{ name: "Details" }], rows: cells.map((it) => [cellFrom(it.flatMap(piecesOf3))]) };
    const columns = headings.map((name, at) => ({ name: name || "Details", part: `below ${at}` }));
    return { columns, rows: cells.map((it) => it.map(cellOf)) };
  }
  var isMonth = (lines) => lines.length >= 4 && lines.length <= 6 && lines.every(({ cells }) => cells.length === 7 && cells.every((cell) => /^(\d\d?(\D|$)|$)/.test(markOf(cell))));
  function tableOf(frame, cellsOf2 = cellsIn2) {
    const { roots: roots2, head } = frame;
    const width = widthOf([...head, ...frame.body.slice(0, 10)]);
    const pairs = inPairs(frame);
    const lines = recordsOf({ ...frame, body: pairs ?? frame.body }, width);
    const headings = headingsOf(pairs ? head.slice(0, 1) : head);
    const isTall = lines.some(({ below }) => below);
    const further = lines.flatMap(({ below = [] }) => below).filter(({ cells }) => cells.length > 1);
    if (isMonth(lines) || !headings.some(hasWords) && lines.length < 2) return void 0;
    const numbers = lines.map(({ parts }) => numberOf(parts[0]) ?? 0);
    const count = Number(roots2.map((root) => attribute(root, "aria-rowcount")).find(Boolean));
    const stated = count - Math.max(0, ...head.map(({ parts }) => numberOf(parts[0]) ?? 0));
    const isGrouped = lines.some(({ group }) => group);
    const rows = lines.map(({ parts }) => parts[0]);
    const lineOf = (row) => ({ parts: [row], cells: cellsOf2(row), group: lines.at(-1)?.group ?? "" });
    const isWide = Number(attribute(roots2[0], "aria-colcount")) > 0;
    return {
      kind: `table ${isWide ? attribute(roots2[0], "aria-colcount") : headingsOf(head).join("|") || width}`,
      roots: roots2,
      rows,
      head: head.flatMap(({ cells }) => cells),
      members: new Set([...head, ...lines, ...further].flatMap(({ parts }) => parts)),
      width,
      numbers: numbers.length > 0 && numbers.every(Boolean) ? numbers : void 0,
      stated: count > 0 && stated >= lines.length ? stated : void 0,
      title: "",
      aside: false,
      read: (from) => {
        const since = rows.slice(from).map((row, at) => lines[from + at] ?? lineOf(row));
        const sheet = sheetOf(headings, since, isGrouped);
        return isTall ? beside(sheet, sheetBelow(pairs && head[1]?.cells.map(headingOf), since)) : sheet;
      },
      admits: (el) => {
        const line = lineOf(el);
        return !isTall && line.cells.length === width && recordsOf({ ...frame, body: [line] }, width).length > 0;
      }
    };
  }
  function underHeadings(above, below) {
    const [ours, theirs] = [widthOf(above.head), widthOf(below.body)];
    const isNear = nearby(above.roots[0], 4, (outer) => holds(outer, below.roots[0]));
    if (above.body.length > 0 || !isNear || ours < theirs || theirs > 0 && ours > theirs + 1) return void 0;
    const [own] = below.head;
    const isCopy = !own || markOf(own.parts[0]) === markOf(above.head[0]?.parts[0] ?? own.parts[0]);
    if (!isCopy && own.parts[0].getBoundingClientRect().height >= 4) return void 0;
    return { roots: [...below.roots, ...above.roots], head: above.head, body: below.body };
  }
  function pinnedTogether(a, b) {
    const edgesOf = ({ rows }) => [rows[0], rows.at(-1)].map((row) => row?.getBoundingClientRect());
    const [[ours, ourLast], [theirs, theirLast]] = [edgesOf(a), edgesOf(b)];
    if (!ours || !theirs || a.rows.length !== b.rows.length || a.head.length * b.head.length === 0) return void 0;
    const isLevel = Math.abs(ours.y - theirs.y) < 3 && Math.abs((ourLast?.y ?? 0) - (theirLast?.y ?? 0)) < 3;
    const apart = Math.max(ours.left, theirs.left) - Math.min(ours.right, theirs.right);
    if (!isLevel || apart > 6 || apart > -6 && a.kind === b.kind) return void 0;
    const [left, right2] = theirs.x < ours.x - 1 || theirs.x < ours.x + 1 && b.width < a.width ? [b, a] : [a, b];
    return {
      ...a,
      roots: [...a.roots, ...b.roots],
      head: [...a.head, ...b.head],
      members: a.members.union(b.members),
      width: a.width + b.width,
      read: (from) => beside(left.read(from), right2.read(from)),
      admits: () => false
    };
  }

  // src-tauri/crates/browser/js/src/lists/cards.ts
  var LARGEST_CARD = 250;
  var SAMPLE = 8;
  var NO_CARD = /^(h\d|header|footer|nav|main|aside|body|button|label|option|dt|dd|td|th|tr|tbody|table|svg|br|hr|img)$/;
  var NO_RECORD = /^(tab|menuitem|option|button|treeitem|tabpanel|dialog|navigation)$/;
  var isHeading3 = (el) => /^h[1-6]$/.test(el.localName) || ariaRole(el) === "heading";
  var isDeclared = (el) => /^(li|article)$/.test(el.localName) || /^(listitem|article|row)$/.test(ariaRole(el));
  var wordedPieces = (el) => piecesOf3(el).filter((it) => !it.mute && hasWords(it.text || it.struck || ""));
  var isRich = (el) => piecesOf3(el).filter((it) => it.picture || !it.mute && hasWords(it.text)).length >= 2;
  var groupOf = (el) => isDeclared(el) ? el.localName : kindOf4(el);
  var mayBeCard = (el) => !NO_CARD.test(el.localName) && !NO_RECORD.test(ariaRole(el));
  function skeletonOf(card) {
    const kinds = /* @__PURE__ */ new Set();
    const waiting = [card];
    for (const el of waiting) {
      if (/^(h1|main|iframe)$/.test(el.localName) || isTable(el) && el.querySelector("th, [role=row]"))
        return void 0;
      kinds.add(kindOf4(el));
      if (el.childElementCount + waiting.length > LARGEST_CARD) return void 0;
      if (el.localName !== "svg") waiting.push(...childrenOf(el).filter((node) => node instanceof Element));
    }
    return kinds;
  }
  function areAlike(sample) {
    const skeletons = sample.map(skeletonOf);
    const resembles = (a, b) => a && b && a.intersection(b).size >= Math.min(a.size, b.size) * 0.7 && a.intersection(b).size * 3 >= a.union(b).size;
    return skeletons.some((model) => most(skeletons, (other) => resembles(model, other)));
  }
  function bundledIn(box, depth = 0) {
    const children = elementsIn(box).filter((child) => !isHeading3(child) && (child.firstElementChild || markOf(child)));
    const [first] = children;
    if (!first || !children.every((child) => groupOf(child) === groupOf(first) && mayBeCard(child))) return [];
    if (children.length === 1) return depth < 2 ? bundledIn(first, depth + 1) : [];
    const sample = children.slice(0, SAMPLE);
    const formsOf = (el) => [...new Set(wordedPieces(el).map(formOf))].sort().join();
    const isRegular = () => commonest(sample, formsOf).length >= sample.length * 0.75;
    const heading = elementsIn(box).find(isHeading3);
    const isOwn = heading && !isDivider(markOf(heading)) && children.length < 3 && !isDeclared(first);
    return !isOwn && areAlike(sample) && sample.every(isRich) && isRegular() ? children : [];
  }
  function holdsList(box) {
    return [box, ...box.querySelectorAll("*")].some((el) => el.childElementCount > 2 && bundledIn(el).length > 2);
  }
  function isFieldGroup(el) {
    const field = el.querySelector(
      "input:not([type=checkbox], [type=radio], [type=hidden], [type=number]), select, textarea"
    );
    return field !== null && wordedPieces(el).length <= 3 && !shapeOf(markOf(el)).includes("price");
  }
  function areRecords(group) {
    const sample = group.slice(0, SAMPLE);
    const [first, second] = sample;
    if (!first) return false;
    const isNamedSo2 = isDeclared(first) || hintWords(first).some((it) => /^(card|item|result|product|entry)$/.test(it));
    if (!second && !isNamedSo2 || !areAlike(sample) || most(sample, isFieldGroup)) return false;
    const isPriced = most(sample, (el) => shapeOf(markOf(el)).includes("price") && /\p{L}/u.test(markOf(el)));
    if (group.length < 3 && !isDeclared(first) && sample.some(holdsList)) return false;
    if (!second && !isDeclared(first) && first.querySelector("li, article, table")) return false;
    if (!second)
      return (isPriced || first.localName === "li" && first.matches(":only-child")) && isRich(first) && bundledIn(first).length === 0;
    if (getComputedStyle(first).display === "inline" && first.localName !== "a") return false;
    const isStacked = !onOneLine(first.getBoundingClientRect(), second.getBoundingClientRect());
    if (most(sample, splitsIntoLabel)) return false;
    if (most(sample, isRich) && first.localName !== "p") return isPriced || isNamedSo2 || group.length >= 3 || isStacked;
    if (isPriced) return true;
    const hasClass = first.hasAttribute("class") && first.localName !== "p";
    return isStacked && (isDeclared(first) || group.length >= 3 && hasClass || group.length >= 8 && first.localName !== "p");
  }
  function splitsIntoLabel(el) {
    const pieces = wordedPieces(el);
    return pieces.length === 2 && /[:：]$/.test(pieces[0]?.text ?? "");
  }
  function isRecord(el) {
    const mark = markOf(el);
    if (mark.length > 60) return true;
    if (!mark) return el.querySelector("img") !== null;
    if (isPlaceholder2(mark) || stepNamed(mark) || hintWords(el).some((word) => /^(pager|pagination)$/.test(word)))
      return false;
    return !(isSumLabel(mark.replace(/[\s\p{Sc}\d.,-]+$/u, "")) && /\d/.test(mark));
  }
  function runsOf(children, group) {
    const runs = [[]];
    for (const child of children) {
      if (group.has(child)) runs.at(-1)?.push(child);
      else {
        const heading = isHeading3(child) ? child : child.querySelector("h1, h2, h3, h4");
        if (heading && markOf(heading) === markOf(child) && !isDivider(markOf(heading))) runs.push([]);
      }
    }
    return runs.filter(({ length }) => length > 0);
  }
  function asTable(holder, rows) {
    const lineOf = (row) => ({ parts: [row], cells: elementsIn(row) });
    const [first, second] = rows.slice(0, 2).map(lineOf);
    if (!first || first.cells.length < 2) return void 0;
    const linesUp = (head2, { cells }) => head2.cells.length === cells.length && head2.cells.every((cell, at) => {
      const [above2, below] = [cell, cells[at]].map((it) => it.getBoundingClientRect());
      const isBeside = at === 0 || onOneLine(above2, head2.cells[0].getBoundingClientRect()) || !above2.height;
      return isBeside && (Math.abs(above2.left - below.left) < 24 || Math.abs(above2.right - below.right) < 24);
    });
    if (second && looksLikeHead(first, second) && linesUp(first, second)) {
      return tableOf({ roots: [holder], head: [first], body: rows.slice(1).map(lineOf) }, elementsIn);
    }
    let above = nearby(
      first.parts[0],
      3,
      (el) => el.previousElementSibling && markOf(el.previousElementSibling)
    )?.previousElementSibling;
    while (above?.childElementCount === 1) above = above.firstElementChild;
    const head = above && above.childElementCount <= 50 && lineOf(above);
    if (!head || !linesUp(head, first) || /\d/.test(wordsShown(head.parts[0]))) return void 0;
    return tableOf({ roots: [holder], head: [head], body: rows.map(lineOf) }, elementsIn);
  }
  function inOrder(rows) {
    if (!rows[0] || getComputedStyle(rows[0]).position !== "absolute") return rows;
    const placed = rows.map((row) => ({ row, rect: row.getBoundingClientRect() }));
    return placed.sort((a, b) => a.rect.y - b.rect.y || a.rect.x - b.rect.x).map(({ row }) => row);
  }
  var kindOfList = (card) => `cards ${kindOf4(card.parentElement ?? card)} ${groupOf(card)}`;
  function listOf2(holder, found) {
    const rows = inOrder(found.filter(isRecord));
    const [first] = rows;
    if (!first) return [];
    const cards = {
      kind: kindOfList(first),
      roots: [holder],
      rows,
      head: [],
      members: new Set(rows),
      width: wordedPieces(first).length,
      title: "",
      aside: false,
      read: (from) => sheetOfCards(rows.slice(from)),
      admits: (el) => groupOf(el) === groupOf(first) && isRecord(el)
    };
    return [asTable(holder, rows) ?? cards];
  }
  function withoutStrangers(run) {
    if (run.length < 3 || isDeclared(run[0]) || attribute(run[0], "class")) return run;
    const inside2 = (el) => el.firstElementChild?.localName;
    const [usual] = commonest(run.slice(0, SAMPLE), inside2);
    const isStranger = (el) => usual && inside2(el) !== inside2(usual) && !areAlike([el, usual]);
    return run.filter((el, at) => at > 1 && at < run.length - 2 || !isStranger(el));
  }
  function cardsIn(holder, children, sought) {
    return [...Map.groupBy(children.filter(mayBeCard), groupOf).values()].flatMap((group) => {
      const filled2 = group.filter((el) => el.hasChildNodes() || markOf(el));
      const sample = filled2.slice(0, SAMPLE);
      const bundles = filled2.length > 1 ? sample.map((box) => bundledIn(box)) : [];
      const model = bundles.find(({ length }) => length > 0)?.[0];
      if (model && bundles.filter(({ length }) => length > 0).length * 2 >= sample.length) {
        const unpack = (box) => elementsIn(box).flatMap((el) => kindOfList(el) === kindOfList(model) ? [el] : unpack(el));
        const isSection = (box) => elementsIn(box).some((el) => isHeading3(el) && !isDivider(markOf(el)));
        const isOneKind = bundles.every(([card]) => !card || areAlike([card, model]));
        if (!isOneKind || sample.some(isSection)) return [];
        return runsOf(children, new Set(filled2)).flatMap((run) => listOf2(holder, run.flatMap(unpack)));
      }
      return (filled2.length === 1 ? [filled2] : runsOf(children, new Set(filled2))).flatMap((whole) => {
        const run = withoutStrangers(whole);
        const first = run[0];
        const isSought = () => kindOfList(first) === sought && !/\. \w+\.$/.test(sought) && skeletonOf(first);
        return isSought() || areRecords(run) ? listOf2(holder, run) : [];
      });
    });
  }

  // src-tauri/crates/browser/js/src/lists/scan.ts
  var DEEPEST2 = 400;
  var LEAVES = /^(svg|select|textarea|iframe|frame|canvas|video|object)$/;
  function isMenu(el, hints) {
    if (/^(nav|footer)$/.test(el.localName)) return true;
    if (/^(navigation|menu|menubar|tablist|toolbar|banner|contentinfo|listbox)$/.test(ariaRole(el))) return true;
    const isNamedSo2 = hints.some((word) => /^(pagination|pager|paginator|breadcrumbs?|navbar|nav|menu)$/.test(word));
    return (isNamedSo2 || el.localName === "header") && el.clientWidth * el.clientHeight < innerWidth * innerHeight * 0.3 && !/\p{Sc}/u.test(el.textContent);
  }
  function isSidebar(el, hints) {
    if (el.localName === "aside") return true;
    if (hints.some((word) => /^(related|recommend\w*|suggest\w*|sponsored)$/.test(word))) return true;
    const isNamedSo2 = ariaRole(el) === "complementary" || hints.some((word) => /^(sidebar|aside|side)$/.test(word));
    return isNamedSo2 && el.clientWidth < innerWidth * 0.45;
  }
  function scan(kept, sought) {
    const found = { lists: [], loose: [], places: /* @__PURE__ */ new Map(), frames: [], shadows: [] };
    let heading = "";
    let headings;
    function tableFrom(own) {
      if (!own) return void 0;
      const joined2 = headings?.list.title === heading ? underHeadings(headings.frame, own) : void 0;
      const list = tableOf(joined2 ?? own);
      if (joined2 && list) found.lists = found.lists.filter((other) => other !== headings?.list);
      for (const { parts } of joined2 ? own.head : []) list?.members.add(parts[0]);
      headings = list && !joined2 && own.body.length === 0 ? { frame: own, list } : void 0;
      return list ? [list] : void 0;
    }
    function underLastHeadings(cards) {
      const body = cards.rows.map((row) => ({ parts: [row], cells: headings ? elementsIn(row) : [] }));
      const frame = { roots: cards.roots, head: [], body };
      const fits2 = headings && cards.head.length === 0 && underHeadings(headings.frame, frame);
      return fits2 && tableFrom(frame) || [cards];
    }
    function meet(list, { aside }) {
      if (found.places.has(list)) return;
      const [root] = list.roots;
      const caption = root instanceof HTMLTableElement && root.caption ? wordsShown(root.caption) : "";
      list.title = caption || heading || attribute(root, "aria-label");
      list.aside = aside || isSuggestion(list.title) && found.lists.length > 0;
      found.places.set(list, found.loose.length);
      found.lists.push(list);
    }
    function visit2(el, outer, around) {
      found.loose.push(el);
      if (/^i?frame$/.test(el.localName) && el.clientHeight > 4) found.frames.push(el);
      if (LEAVES.test(el.localName) || outer.depth > DEEPEST2) return;
      if (isHeading3(el) && !(heading && isDivider(el.textContent.trim())))
        heading = shorten(wordsShown(el), 120) || heading;
      const shadow2 = shadowOf(el);
      if (shadow2) found.shadows.push(shadow2);
      const children = elementsIn(el);
      if (children.length === 0) return;
      const hints = el === document.body || el === document.documentElement ? [] : hintWords(el);
      const scope = {
        aside: outer.aside || isSidebar(el, hints),
        plain: outer.plain || isMenu(el, hints),
        depth: outer.depth + 1
      };
      let lists3 = kept.filter(({ roots: roots2 }) => roots2.includes(el));
      const isInTable = around.some(
        ({ roots: roots2, head }) => head.length > 0 && roots2.some((root) => isTable(root) && holds(root, el))
      );
      if (lists3.length === 0 && !isInTable) {
        const table = isTable(el) ? tableFrom(frameOf(el)) : void 0;
        lists3 = table ?? (scope.plain ? [] : cardsIn(el, children, sought).flatMap(underLastHeadings));
      }
      scope.plain ||= lists3.length > 0 && isTable(el);
      const [open, before] = [[...around, ...lists3], heading];
      for (const child of children) {
        const list = open.find(({ members }) => members.has(child));
        if (list) meet(list, scope);
        else visit2(child, scope, open);
      }
      if (scope.aside && !outer.aside || /^(nav|dialog)$/.test(el.localName)) heading = before;
    }
    visit2(document.documentElement, { aside: false, plain: false, depth: 0 }, []);
    for (const list of found.lists.splice(0)) {
      const last2 = found.lists.at(-1);
      const whole = last2 && pinnedTogether(last2, list);
      if (whole) found.places.set(whole, found.places.get(last2) ?? 0);
      if (whole) found.lists.pop();
      found.lists.push(whole ?? list);
    }
    return found;
  }

  // src-tauri/crates/browser/js/src/lists/setting.ts
  function bulkOf({ rows, width, head, aside }) {
    const size2 = Math.min(rows.length + 1, 30) * Math.min(width, 6) ** 1.5;
    return size2 * (head.length > 0 ? 2 : 1) * (aside ? 0.01 : 1);
  }
  function ownership({ lists: lists3, loose, places }) {
    const holders = /* @__PURE__ */ new Map();
    for (const list of lists3) {
      for (const outer of lineageOf(list.roots[0])) holders.set(outer, [...holders.get(outer) ?? [], list]);
    }
    const main = lists3.reduce((a, b) => a && bulkOf(a) >= bulkOf(b) ? a : b, void 0);
    return (el) => {
      const isAside2 = closest(el, (outer) => outer.localName === "aside") !== null;
      const lineage = lineageOf(el);
      const isSlight = (list) => (list.aside || list.width < 2) && main !== void 0 && bulkOf(list) * 4 < bulkOf(main);
      const rivals = (outer) => (holders.get(outer) ?? []).filter((list) => !isSlight(list) || isAside2 || outer.clientWidth < innerWidth * 0.45);
      const peers = lineage.map(rivals).find(({ length }) => length > 0) ?? [];
      const place = loose.indexOf(el);
      const isBefore = (list) => (places.get(list) ?? 0) <= place;
      const heads = /^h\d$/.test(el.localName) ? peers.find((list) => !isBefore(list)) : void 0;
      const nearest = heads ?? peers.findLast(isBefore) ?? peers[0];
      if (!nearest || isAside2 && !nearest.aside) return [];
      return main && main !== nearest && !heads && peers.includes(main) ? [nearest, main] : [nearest];
    };
  }
  function linesIn({ loose, lists: lists3 }) {
    const lines = /* @__PURE__ */ new Map();
    const isShort2 = (el) => el.childElementCount < 30 && !lists3.some(({ roots: roots2 }) => holds(el, roots2[0])) && el.textContent.length < 1e3;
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
        if (box && (box === el || !lines.has(box)) && isShort2(box)) lines.set(box, shorten(wordsShown(box), 200));
    }
    return lines;
  }
  function nearestArrows(controls, { roots: roots2 }) {
    const lineage = lineageOf(roots2[0]);
    const distance = ({ el }) => lineage.findIndex((outer) => holds(outer, el));
    const isArrow = ({ step }) => step === "next" || step === "previous";
    const nearest = Math.min(...controls.filter(({ step }) => step === "next").map(distance));
    const saysPage = ({ el }) => nearby(el, 3, isPagerBox) !== void 0;
    return controls.filter((control) => !isArrow(control) || distance(control) <= nearest || saysPage(control));
  }
  function settingsOf(scan2) {
    const settings = new Map(scan2.lists.map((list) => [list, { controls: [], count: {}, loading: false }]));
    if (scan2.lists.length === 0) return settings;
    const ownersOf = ownership(scan2);
    const owned = findControls2(scan2.loose).map((control) => ({ control, owners: ownersOf(control.el) }));
    for (const [list, setting] of settings) {
      const isAbove = ({ el, step }) => step === "more" && scan2.loose.indexOf(el) < (scan2.places.get(list) ?? 0);
      const ranked = (rank) => owned.filter(({ owners, control }) => owners[rank] === list && !isAbove(control));
      setting.controls = nearestArrows(
        (ranked(0).length > 0 ? ranked(0) : ranked(1)).map(({ control }) => control),
        list
      );
    }
    const lines = linesIn(scan2);
    for (const [el, text] of lines) {
      if (isUnfilteredCount(text, lines.get(parentOf(el) ?? el))) continue;
      const isAtPager = Boolean(nearby(el, 3, isPagerBox)) || owned.some(({ control }) => control.el.parentElement === el);
      if (!isAtPager && el.closest("body > header, nav, [role=banner]")) continue;
      if (el.closest("select, [role=combobox], [role=option], [aria-haspopup]")) continue;
      const isShown2 = () => el.checkVisibility({ opacityProperty: true, visibilityProperty: true });
      const [above] = isFailure(text) && isShown2() ? ownersOf(el) : [];
      if (above && endsAt(above, el)) settings.get(above).failed = true;
      if (!isAtPager && !isLoading(text) && scan2.lists.every(({ title }) => isBlank(countIn(text, false, title))))
        continue;
      for (const [rank, list] of ownersOf(el).entries()) {
        const setting = settings.get(list);
        const [said, known] = [countIn(text, isAtPager, list.title), setting.count];
        setting.loading ||= isLoading(text) && isShown2();
        if (said.total !== void 0 && said.total < list.rows.length && said.from === void 0) continue;
        const trust = ({ from, sure, total }) => from !== void 0 ? 3 : sure ? 2 : total !== void 0 ? 1 : 0;
        const isBetter = trust(said) > trust(known) || trust(said) === trust(known) && (said.total ?? 0) > (known.total ?? 0);
        setting.count = isBetter && (rank === 0 || trust(known) === 0) ? { ...known, ...said } : { ...said, ...known };
      }
    }
    return settings;
  }
  function isUnfilteredCount(text, line = "") {
    const [, matches = "", remark = ""] = /^(.*?)[(（](.*)[)）]/.exec(line) ?? [];
    return remark.includes(text) && countIn(matches.trim(), false, "").sure === true;
  }
  function endsAt({ rows }, el) {
    const [last2, line] = [rows.at(-1)?.getBoundingClientRect(), el.getBoundingClientRect()];
    return last2 !== void 0 && line.top > last2.top && line.top < last2.bottom + 150;
  }
  var isBlank = ({ total, page }) => total === void 0 && page === void 0;
  function orderOf({ head }) {
    for (const cell of head) {
      const stated = attribute(cell, "aria-sort") || hintWords(cell).join(" ");
      const glyph = /[▲▴↑]/.test(cell.textContent) ? "asc" : "";
      const [, way] = /\b(asc|desc)(ending)?\b/.exec(`${stated} ${glyph} ${/[▼▾↓]/.test(cell.textContent) ? "desc" : ""}`) ?? [];
      const isBoth = /[▲▴↑]\s*[▼▾↓]/.test(cell.textContent);
      if (way && !isBoth && stated !== "desc") return { column: headingOf(cell), descending: way === "desc" };
    }
    return void 0;
  }

  // src-tauri/crates/browser/js/src/lists/reading.ts
  var MOST_ROWS = 2e5;
  var MOST_RECORDS2 = 300;
  var latest;
  var standings = [];
  var filters = [];
  var hint2 = { name: "", kind: "", page: 1, scrolled: false };
  var changes = 1;
  var changesSeen = 0;
  var told = "";
  var touched = /* @__PURE__ */ new WeakSet();
  var serials = /* @__PURE__ */ new WeakMap();
  var tracks = /* @__PURE__ */ new Map();
  var observer2 = new MutationObserver(noteRecords);
  function touch(target, reachesDown) {
    const el = target instanceof Element ? target : target.parentElement ?? target.host;
    for (const list of latest?.lists ?? []) {
      if (touched.has(list) || !el) continue;
      if (list.roots.some((root) => holds(root, el) || reachesDown && holds(el, root))) touched.add(list);
    }
  }
  function noteRecords(records) {
    changes += records.length;
    if (records.length > MOST_RECORDS2) touch(document.documentElement, true);
    else for (const { target, type } of records) touch(target, type === "attributes");
  }
  function noteEvent(event) {
    changes += 1;
    if (event.type === "input") touch(event.composedPath()[0], false);
  }
  function changeCount() {
    noteRecords(observer2.takeRecords());
    return changes;
  }
  function extend({ list, track }) {
    const [first, last2] = [list.rows[0], list.rows.at(-1)];
    if (!first?.isConnected || !last2?.isConnected || track.virtual || list.numbers) return false;
    if (markOf(first) !== track.opening || markOf(last2) !== track.tail.at(-1)) return false;
    const added = [];
    for (let el = last2.nextElementSibling; el; el = el.nextElementSibling) if (isRendered(el)) added.push(el);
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
  function standingOf(list, name, setting) {
    const isHinted = name === hint2.name;
    const extent = extentOf(list);
    const track = follow(list, extent, tracks.get(name), isHinted && hint2.scrolled);
    tracks.set(name, track);
    const { count, controls } = setting;
    const pager = pagerOf(controls, count.page ?? (isHinted ? hint2.page : 1));
    const isPaged = controls.some(({ step }) => step !== "more");
    const total = count.total ?? (isPaged ? void 0 : list.stated);
    const page = pager.page ?? count.page ?? (count.from === 1 ? 1 : void 0);
    const { page: addressed = 1, skipped = 0 } = placeIn2(location.href);
    const isLater = (page ?? 1) > 1 || (count.from ?? 1) > 1 || pager.back !== void 0;
    const seemsLater = !pager.starts && page === void 0 && !track.grows && (addressed > 1 || skipped > 0);
    const isLast = count.to !== void 0 ? count.to >= (total ?? 0) : count.page !== void 0 && count.page === count.pages;
    const isWhole = total === track.first + list.rows.length && !isLater;
    const isDrawnInPart = track.virtual && !track.ended && extent && extent.room > 2 && (extent.below > 8 || extent.scroller !== pageScroller());
    let after;
    if (isDrawnInPart) after = "virtual";
    else if (pager.onward && !isLast) after = pager.onward.step === "more" ? "load_more" : "page";
    else if (pager.goesOn || (count.pages ?? 0) > (count.page ?? Infinity)) after = "page";
    else if (setting.failed && !isWhole && !isLast) after = "load_more";
    else if (extent && !(isPaged && (isLast || (page ?? 1) > 1)) && !isWhole && (mayGrow(extent, track) || setting.loading && !track.ended))
      after = "scroll";
    const before = track.virtual && track.first > 0 ? "virtual" : (isLater || seemsLater) && !(track.grows && !isPaged) ? "page" : void 0;
    return { ...setting, name, list, pager, extent, track, total, page, before, after };
  }
  function survey(given2) {
    if (given2) hint2 = given2;
    if (changeCount() === changesSeen && !given2) return standings;
    changesSeen = changes;
    const isIntact = (standing3) => standing3.list.roots.every((root) => root.isConnected) && standing3.list.rows.length > 0 && (!touched.has(standing3.list) || given2?.scrolled && standing3.name === given2.name && extend(standing3));
    latest = scan(
      standings.filter(isIntact).map(({ list }) => list),
      hint2.kind
    );
    for (const root of [document, ...latest.shadows]) {
      observer2.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
    }
    for (const type of ["input", "scroll"]) addEventListener(type, noteEvent, { capture: true, passive: true });
    filters = filtersIn(latest);
    const kinds = /* @__PURE__ */ new Map();
    standings = [...settingsOf(latest)].map(([list, setting]) => {
      kinds.set(list.kind, (kinds.get(list.kind) ?? 0) + 1);
      if (!serials.has(list)) serials.set(list, changes);
      return standingOf(list, `${list.kind} #${kinds.get(list.kind)}`, setting);
    });
    hint2 = { ...hint2, scrolled: false };
    return standings;
  }
  function invalidate() {
    changes += 1;
  }
  var keyAt = ({ list, track }, at) => list.numbers?.[at] ?? track.first + at;
  function viewOf(standing3, from, drawnAt) {
    const { list, controls, total, page, before, after } = standing3;
    const placement = new Placement(drawnAt);
    const rectOf = (el) => placement.toTop(el.getBoundingClientRect());
    const { columns, rows } = list.read(from);
    const isWide = sideScroller(list) !== void 0;
    const next = after === "page" ? standing3.pager.onward?.el : void 0;
    return {
      url: location.href,
      title: list.title,
      columns,
      rows: rows.slice(0, MOST_ROWS).map((cells, at) => ({
        cells,
        rect: rectOf(list.rows[from + at]),
        key: String(keyAt(standing3, from + at))
      })),
      aside: list.aside,
      filters,
      order: orderOf(list),
      ...{ total, page, after },
      // Going to the start brings the columns that are not drawn.
      before: before ?? (isWide ? "virtual" : void 0),
      pager: controls.map(({ el }) => rectOf(el)),
      pager_links: [...new Set(controls.flatMap(({ el }) => addressOf(el) ?? []))],
      next: next && rectOf(next),
      next_link: addressOf(next),
      truncated: rows.length > MOST_ROWS || isWide
    };
  }
  function strayPager(drawnAt) {
    if (!latest || window === top && latest.frames.length === 0) return void 0;
    if (latest.lists.some(({ aside, width }) => !aside && width > 1)) return void 0;
    const controls = findControls2(latest.loose).filter(({ step }) => step !== "more");
    if (!controls.some(({ step, sure }) => sure || typeof step === "number")) return void 0;
    const { page, onward, back, goesOn } = pagerOf(controls, 1);
    const rectOf = (el) => new Placement(drawnAt).toTop(el.getBoundingClientRect());
    return {
      page,
      before: back || (page ?? 1) > 1 ? "page" : void 0,
      after: onward || goesOn ? "page" : void 0,
      pager: controls.map(({ el }) => rectOf(el)),
      next: onward && rectOf(onward.el)
    };
  }
  function gist() {
    const facts = survey().map(({ list, name, controls, total, page, before, after }) => [
      controls.map(({ el }) => el.getBoundingClientRect()),
      [name, serials.get(list), list.title],
      [total, page, before, after]
    ]);
    const frames = latest?.frames.map((el) => keyOf(el));
    return JSON.stringify([location.href, facts, facts.length > 0 && filters, frames, strayPager(null)]);
  }
  var listsChanged = () => gist() !== told;
  function lists2(drawnAt, mask) {
    useMask(mask);
    invalidate();
    told = gist();
    const veil = standings.length + (latest?.frames.length ?? 0) > 1 ? findLayers().veil : null;
    const liesOnTop = (el) => el === veil || veil !== null && getComputedStyle(el).position !== "static" && liesOver(veil, el, el.getBoundingClientRect());
    const isBlocked = (el) => veil !== null && !closest(el, liesOnTop);
    const isShown2 = (el) => el.checkVisibility({ visibilityProperty: true }) || getComputedStyle(el).display === "contents";
    const weightOf2 = ({ list, name, controls, total }) => bulkOf(list) * (controls.length > 0 || total !== void 0 ? 4 : 1) * (name.endsWith("#1") ? 1 : 0.3);
    return {
      lists: standings.filter(({ list }) => isShown2(list.rows[0] ?? list.roots[0])).map((standing3) => ({
        name: standing3.name,
        weight: weightOf2(standing3),
        blocked: isBlocked(standing3.list.roots[0]),
        view: viewOf(standing3, 0, drawnAt)
      })),
      stray_pager: strayPager(drawnAt),
      frames: (latest?.frames ?? []).filter(isShown2).map((el) => ({
        key: keyOf(el),
        rect: new Placement(drawnAt).toTop(contentBox(el)),
        blocked: isBlocked(el)
      }))
    };
  }
  function listHolding(key) {
    const [el, all] = [handleOf(key)?.el, survey()];
    if (!el || !latest) return null;
    const isIn = ({ list }) => closest(el, (outer) => list.members.has(outer));
    const turns = ({ controls }) => controls.some((it) => holds(it.el, el) || holds(el, it.el));
    const within = all.filter(({ list }) => holds(el, list.roots[0])).sort((a, b) => bulkOf(b.list) - bulkOf(a.list));
    const [owner] = ownership(latest)(el);
    return (all.find(isIn) ?? all.find(turns) ?? within[0] ?? all.find(({ list }) => list === owner))?.name ?? null;
  }

  // src-tauri/crates/browser/js/src/bar/aims.ts
  var LONGEST_VALUE = 500;
  var LONGEST_LABEL2 = 40;
  var alone = (el) => el ? { el, rects: [el.getBoundingClientRect()] } : void 0;
  var wordedPieces2 = (el) => piecesOf3(el).filter(({ mute, text }) => !mute && hasWords(text));
  function rowAround(el) {
    for (const { list } of survey()) {
      const row = closest(el, (outer) => list.members.has(outer));
      if (row) return { list, row };
    }
    return void 0;
  }
  function listAt(hit) {
    const { list, row } = rowAround(hit) ?? {};
    if (!list || !row) return void 0;
    const ends = [row, ...list.head, ...list.rows.slice(0, 20), ...list.rows.slice(-1)];
    return { el: row, rects: [row.getBoundingClientRect(), union(ends.map((el) => el.getBoundingClientRect()))] };
  }
  function isValue(el) {
    if (el.textContent.trim().length > LONGEST_VALUE) return false;
    const { length } = wordedPieces2(el);
    const flows2 = (child) => getComputedStyle(child).display === "inline" && child.localName !== "br";
    return length === 1 || length > 1 && [...el.children].every(flows2);
  }
  function candidateAt(hit, aim2) {
    if (!hit || hit.matches("html, body, iframe, frame")) return void 0;
    if (aim2 === "list") return listAt(hit);
    return alone(aim2 === "value" ? isValue(hit) ? hit : null : closest(hit, isControlSurface) ?? hit);
  }
  function labelFor(el) {
    const isShort2 = (text) => text.length <= LONGEST_LABEL2 && /\p{L}/u.test(text) && !/\d/.test(text);
    const before = nearby(el, 3, (it) => it.previousElementSibling)?.previousElementSibling;
    const isLabel = before && (before.matches("dt, th, label") || /[:：]\s*$/.test(before.textContent));
    const holder = nearby(el, 3, (it) => it.textContent.trim() !== el.textContent.trim());
    const pieces = holder && holder.textContent.length <= LONGEST_VALUE * 2 ? wordedPieces2(holder) : [];
    const others = pieces.filter((piece) => !holds(el, piece.el) && !piece.el.closest("h1"));
    const label = isLabel ? wordsShown(before) : others.length === 1 ? cellFrom(others).text : "";
    if (!isShort2(label)) return { label: "", follows: false };
    return { label: label.replace(/[\s:：]+$/, ""), follows: !isLabel && others[0] !== pieces[0] };
  }
  function pointedValue(key, mask) {
    useMask(mask);
    const el = handleOf(key)?.el;
    if (!el) return null;
    const whole = wordsShown(el);
    const [own, value] = splitLabel(whole) ?? [];
    const { list, row } = rowAround(el) ?? {};
    const isOfRecords = list && list.width > 2 && (list.head.length > 0 || row?.localName !== "tr");
    const at = isOfRecords && row ? list.rows.indexOf(row) : -1;
    const { label, follows } = value ? { label: own, follows: false } : labelFor(el);
    return { label, label_follows: follows, text: value || whole, row: at < 0 ? null : at };
  }
  function controlsAround(key) {
    const el = handleOf(key)?.el;
    const withControl = (it) => it instanceof HTMLLabelElement && it.control ? [it, it.control] : [it];
    return el ? lineageOf(el).flatMap(withControl).flatMap(keysOn) : [];
  }

  // src-tauri/crates/browser/js/src/bar/bar.ts
  var bar_exports = {};
  __export(bar_exports, {
    awaitPress: () => awaitPress,
    showBar: () => showBar,
    takePresses: () => takePresses,
    veilBar: () => veilBar
  });

  // src-tauri/crates/browser/js/src/bar/drawing.ts
  var STYLE = `
  :host { all: initial !important; display: contents !important; direction: ltr !important; }
  [popover] { position: fixed; inset: auto; margin: 0; border: 0; overflow: visible; transition: opacity 120ms; }
  .veiled [popover] { opacity: 0; transition: none; }
  .bar {
    translate: -50%; box-sizing: border-box; width: max-content; max-width: min(640px, 96vw); padding: 5px 5px 5px 14px;
    border-radius: 20px; background: #1a1d26; color: #fff; cursor: move; user-select: none;
    box-shadow: 0 0 0 1px rgb(255 255 255 / 24%), 0 4px 16px rgb(10 12 20 / 30%);
    font: 500 13px/18px Inter, "PingFang SC", "Microsoft YaHei UI", "Noto Sans CJK SC", system-ui, sans-serif;
  }
  .bar.working { pointer-events: none; }
  .line { display: flex; align-items: center; gap: 4px; min-height: 28px; }
  .title { flex: 1; margin-right: 10px; }
  .title::before {
    content: ""; display: inline-block; width: 9px; height: 9px; margin-right: 8px; border-radius: 50%;
    background: #ff4d5e;
  }
  .note { margin: 2px 10px 4px 17px; color: #c3c7d4; font-size: 12px; font-weight: 400; overflow-wrap: anywhere; }
  .note:empty { display: none; }
  button {
    flex: none; height: 28px; padding: 0 12px; border: 0; border-radius: 14px; background: rgb(255 255 255 / 12%);
    color: inherit; font: inherit; cursor: pointer;
  }
  button:hover { background: rgb(255 255 255 / 24%); }
  button[value=done] { background: #fff; color: #1a1d26; }
  .marks { inset: 0; width: auto; height: auto; padding: 0; background: none; pointer-events: none; }
  .marks div { position: fixed; border-radius: 3px; outline: 2px dashed #3556e0; }
  .marks div:first-child { outline-style: solid; background: rgb(53 86 224 / 14%); }
  @media print { [popover] { display: none !important; } }
`;
  var MARGIN = 6;
  function made(tag, className = "", ...children) {
    const el = document.createElementNS("http://www.w3.org/1999/xhtml", tag);
    el.className = className;
    el.append(...children);
    return el;
  }
  var holdsPoint = (el, { x, y }) => {
    const { left, right: right2, top: top2, bottom: bottom2 } = el.getBoundingClientRect();
    return x >= left && x < right2 && y >= top2 && y < bottom2;
  };
  var Drawing = class {
    host = made(BAR_TAG);
    marks = made("div", "marks");
    bar = made("div", "bar");
    all = made("div", "", this.marks, this.bar);
    drawn = "";
    constructor() {
      const [root, sheet] = [this.host.attachShadow({ mode: "closed" }), new CSSStyleSheet()];
      sheet.replaceSync(STYLE);
      root.adoptedStyleSheets = [sheet];
      root.append(this.all);
      this.marks.popover = this.bar.popover = "manual";
    }
    /** A frame has only the highlight. */
    show({ title, note: note2, buttons, working }) {
      if (!this.host.isConnected) document.documentElement.append(this.host);
      for (const layer of window === top ? [this.marks, this.bar] : [this.marks]) {
        if (document.querySelector(":modal, :popover-open")) layer.togglePopover(false);
        layer.togglePopover(true);
      }
      const words = JSON.stringify([title, note2, buttons]);
      this.bar.classList.toggle("working", working);
      if (words === this.drawn) return;
      this.drawn = words;
      const button = ([value, label]) => Object.assign(made("button", "", label), { value, tabIndex: -1 });
      const line = made("div", "line", made("span", "title", title), ...buttons.map(button));
      this.bar.replaceChildren(line, made("div", "note", note2));
    }
    remove() {
      this.host.remove();
    }
    get place() {
      const { x, y, width } = this.bar.getBoundingClientRect();
      return { x: x + width / 2, y };
    }
    moveTo(at) {
      const { width, height } = this.bar.getBoundingClientRect();
      const within = (value, least, most2) => `${Math.max(least, Math.min(value, most2))}px`;
      this.bar.style.left = at ? within(at.x, width / 2, innerWidth - width / 2) : "50%";
      this.bar.style.top = within(at?.y ?? MARGIN, MARGIN, innerHeight - height - MARGIN);
    }
    /** By geometry, since under a modal dialog the bar is inert and no event is aimed at it. */
    covers(point2) {
      return holdsPoint(this.bar, point2);
    }
    commandAt(point2) {
      return [...this.bar.querySelectorAll("button")].find((it) => holdsPoint(it, point2))?.value;
    }
    /** The first is what is pointed at, and any other what comes with it. */
    highlight(rects) {
      const mark = ({ x, y, width, height }) => {
        const el = made("div");
        Object.assign(el.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
        return el;
      };
      this.marks.replaceChildren(...rects.map(mark));
    }
    veil(isVeiled2) {
      this.all.classList.toggle("veiled", isVeiled2);
    }
  };

  // src-tauri/crates/browser/js/src/bar/bar.ts
  var REDRAW_MS = 700;
  var CONFIRM_MS = 350;
  var LONGEST_VEIL_MS = 3e3;
  var DRAG_PX = 5;
  var face = null;
  var drawing;
  var pointer;
  var grip;
  var isConfirming = false;
  var wake = () => {
  };
  var isVeiled = false;
  var unveiling = 0;
  var presses = [];
  function report(press2) {
    presses.push(press2);
    wake();
  }
  function highlight() {
    if (isConfirming) return;
    const found = face?.aim && pointer && !drawing?.covers(pointer) && candidateAt(elementAt(pointer), face.aim);
    drawing?.highlight(found ? found.rects : []);
  }
  function point(at) {
    if (!face?.aim || isConfirming) return;
    const found = candidateAt(elementAt(at), face.aim);
    const key = found ? keyOf(found.el) : null;
    highlight();
    isConfirming = true;
    const confirm = () => {
      [isConfirming, pointer] = [false, void 0];
      highlight();
      report({ pointed: key });
    };
    setTimeout(confirm, found ? CONFIRM_MS : 0);
  }
  function follow2({ type, clientX: x, clientY: y, button }) {
    if (!face || !drawing) return;
    pointer = { x, y };
    if (type === "pointerdown") {
      const bar2 = !face.working && drawing.covers(pointer) ? drawing.place : void 0;
      grip = bar2 || face.aim ? { from: pointer, bar: bar2, isDown: button === 0 } : void 0;
      return;
    }
    if (type === "pointermove") highlight();
    if (!grip?.isDown) return;
    const { from, bar } = grip;
    const command = bar && drawing.commandAt(from);
    const hasMoved = Math.hypot(x - from.x, y - from.y) > DRAG_PX;
    if (bar && !command && hasMoved) drawing.moveTo({ x: bar.x + x - from.x, y: bar.y + y - from.y });
    if (type !== "pointerup") return;
    grip.isDown = false;
    if (command && command === drawing.commandAt(pointer)) {
      if (command === "list" || command === "value") face = { ...face, aim: command };
      report({ command });
    } else if (bar && !command && hasMoved) report({ moved: drawing.place });
    else if (!bar && !hasMoved) point(pointer);
  }
  function claims(event) {
    if (face?.aim) return true;
    if (!(event instanceof MouseEvent) || event.type === "click" && event.detail === 0) return false;
    const isOver = !face?.working && drawing?.covers({ x: event.clientX, y: event.clientY }) === true;
    return /^pointerdown$|move$|over$/.test(event.type) ? isOver : grip !== void 0;
  }
  function hear2(event) {
    if (event.type.startsWith("pointer")) follow2(event);
    if (event.type === "pointermove" || !claims(event)) return;
    event.stopImmediatePropagation();
    const key = event instanceof KeyboardEvent ? event.key : "";
    if (!/^(pointer|touch)/.test(event.type) && !key.startsWith("Page")) event.preventDefault();
    if (key === "Escape" && event.type === "keydown") report({ command: "cancel" });
  }
  function framesIn(root) {
    return [...root.querySelectorAll("*")].flatMap((el) => {
      const shadow2 = shadowOf(el);
      return el.matches("iframe, frame") ? [el] : shadow2 ? framesIn(shadow2) : [];
    });
  }
  function showBar(given2) {
    const wasPointing = Boolean(face?.aim);
    face = given2;
    handInputTo(face ? { claims, hear: hear2 } : void 0);
    if (!face || !document.documentElement) {
      drawing?.remove();
    } else {
      guardInput();
      addEventListener("scroll", highlight, { capture: true, passive: true });
      drawing ??= new Drawing();
      drawing.veil(isVeiled);
      drawing.show(face);
      if (!grip?.isDown) drawing.moveTo(face.at);
      highlight();
    }
    const frames = face?.aim || wasPointing ? framesIn(document) : [];
    return frames.filter((el) => el.clientHeight > 4).map((el) => keyOf(el));
  }
  async function awaitPress() {
    if (presses.length === 0) {
      await new Promise((resolve) => {
        wake = resolve;
        setTimeout(resolve, drawing ? REDRAW_MS : 50);
      });
    }
    return presses.length > 0;
  }
  var takePresses = () => presses.splice(0);
  function veilBar(veils) {
    isVeiled = veils;
    clearTimeout(unveiling);
    drawing?.veil(isVeiled);
    if (isVeiled) unveiling = setTimeout(veilBar, LONGEST_VEIL_MS, false);
  }

  // src-tauri/crates/browser/js/src/abridge.ts
  var LONG_PAGE = 3e3;
  var HEAD = 12;
  var LONGEST_ROW = 900;
  function folded(text) {
    const narrow = /[^ -~\n]/.test(text) ? text.normalize("NFKC").replace(/\p{Cf}/gu, "") : text;
    return narrow.toLowerCase().replaceAll(",", "");
  }
  var Abridger = class {
    constructor(cues, near) {
      this.cues = cues;
      this.near = near;
    }
    cues;
    near;
    found = /* @__PURE__ */ new Map();
    hasCut = false;
    isLong = document.getElementsByTagName("*").length > LONG_PAGE;
    /** Those of an element's children that are to be read. `within` gives those that may lie in an area. */
    keep(nodes, within) {
      const elements = this.isLong && nodes.length > 2 * HEAD ? nodes.filter((node) => node instanceof Element) : [];
      if (elements.length <= 2 * HEAD) return nodes;
      const text = folded(elements[0]?.parentNode?.textContent ?? "");
      if (text.length <= LONGEST_ROW) return nodes;
      const wanted = this.cues.filter((cue) => cue.in_markup || mentions2(text, cue));
      const near = /* @__PURE__ */ new Set([...elements.slice(0, HEAD), ...within(this.near)]);
      const kept = nodes.filter(
        (node) => node instanceof Element ? near.has(node) || this.bearsOn(node, wanted) : true
      );
      this.hasCut ||= kept.length < nodes.length;
      return kept;
    }
    /** Null if nothing was left out, and otherwise the cues that more rows had than were read. */
    outcome() {
      return this.hasCut ? this.cues.filter((cue) => this.isOutrun(cue)) : null;
    }
    isOutrun(cue) {
      return (this.found.get(cue) ?? 0) > cue.most;
    }
    bearsOn(el, cues) {
      const isOpaque = Boolean(shadowOf(el)) || el.localName === "iframe";
      const hits = (isOpaque ? this.cues : cues).filter(
        (cue) => !this.isOutrun(cue) && (isOpaque || mentions2(folded(cue.in_markup ? el.outerHTML : el.textContent), cue))
      );
      for (const cue of hits) this.found.set(cue, (this.found.get(cue) ?? 0) + 1);
      return hits.length > 0;
    }
  };
  var mentions2 = (text, { words }) => words.every((word) => text.includes(word));

  // src-tauri/crates/browser/js/src/calendar/language.ts
  function westernDigits(text) {
    return text.normalize("NFKC").replace(/(?![0-9])\p{Nd}/gu, (digit) => {
      const code = digit.codePointAt(0) ?? 0;
      let zero2 = code;
      while (/\p{Nd}/u.test(String.fromCodePoint(zero2 - 1))) zero2 -= 1;
      return String((code - zero2) % 10);
    });
  }
  function fold(text) {
    const plain2 = westernDigits(text).toLowerCase().normalize("NFD");
    const bare2 = plain2.replace(/[\u0300-\u036f]/g, "").replaceAll("ı", "i");
    return bare2.normalize("NFC").replace(/[.\s]+/g, " ").trim();
  }
  var supported = remembered((tag) => {
    try {
      return Intl.DateTimeFormat.supportedLocalesOf(tag);
    } catch {
      return [];
    }
  });
  function usualLocales() {
    return [.../* @__PURE__ */ new Set([document.documentElement.lang, ...navigator.languages, "en", "zh", "ja"])].flatMap(supported);
  }
  var COMMON = "de fr es pt ru it ko tr vi pl nl id th ar hi uk sv cs el he zh-TW".split(" ");
  function* everyLocale() {
    yield* usualLocales();
    yield* COMMON;
    const letters = [..."abcdefghijklmnopqrstuvwxyz"];
    for (const first of letters) yield* letters.flatMap((second) => supported(first + second));
    yield* ["fil", "kok", "sr-Latn", "ar-SY", "ar-DZ", "ar-MA", "de-AT"].flatMap(supported);
  }
  var monthNames = remembered((locale) => {
    const styles2 = [
      { month: "long", year: "numeric" },
      { month: "long" },
      { month: "short" },
      { month: "long", day: "numeric" }
    ];
    const names = styles2.flatMap((style) => {
      const format = new Intl.DateTimeFormat(locale, { ...style, calendar: "gregory", timeZone: "UTC" });
      return Array.from({ length: 12 }, (_, index) => {
        const part = format.formatToParts(Date.UTC(2001, index, 15)).find(({ type }) => type === "month");
        return { name: fold(part?.value ?? ""), month: index + 1 };
      });
    });
    return names.filter(({ name }) => /\p{L}/u.test(name));
  });
  var weekdayNames = remembered((locale) => {
    const widths = ["long", "short", "narrow"];
    const formats = widths.map((weekday) => new Intl.DateTimeFormat(locale, { weekday, timeZone: "UTC" }));
    return Array.from({ length: 7 }, (_, day) => formats.map((it) => fold(it.format(Date.UTC(2023, 0, 1 + day)))));
  });
  var weekStartOfRow = remembered((row) => {
    const labels = row.split("\n").map(fold);
    for (const locale of [...usualLocales(), ...COMMON]) {
      const names = weekdayNames(locale);
      const startsOn = (first) => labels.every((label, at) => label && names[(first + at) % 7]?.some((name) => name.startsWith(label)));
      const start = [0, 1, 6, 5].find(startsOn);
      if (start !== void 0) return start;
    }
    return void 0;
  });
  var weekStartOf = (labels) => weekStartOfRow(labels.join("\n"));

  // src-tauri/crates/browser/js/src/calendar/written.ts
  function isoDate(year, month, day) {
    return new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10);
  }
  var lengthOf = ({ year, month }) => new Date(Date.UTC(year, month, 0)).getUTCDate();
  function runTogether(a = "", b = "") {
    return /^(\d\d|[\p{L}\p{M}]{2})$/u.test(a + b) && !/[\p{sc=Han}\p{sc=Thai}\p{sc=Hangul}]/u.test(a + b);
  }
  function namedMonths(text, locales) {
    const found = [];
    for (const { name, month } of locales.flatMap(monthNames)) {
      for (let from = text.indexOf(name); from >= 0; from = text.indexOf(name, from + 1)) {
        const to = from + name.length;
        if (!runTogether(text[from - 1], text[from]) && !runTogether(text[to - 1], text[to]))
          found.push({ month, from, to });
      }
    }
    const holds2 = (a, b) => a.from <= b.from && a.to >= b.to && a.to - a.from > b.to - b.from;
    return found.filter((inner) => !found.some((outer) => holds2(outer, inner))).sort((a, b) => a.from - b.from);
  }
  var NUMBERED_MONTHS = [
    /(?<!\d)(\d{1,2}) ?[月월]/g,
    /(?<![\d\p{Sc}])\d{4} ?[-/年 ] ?(\d{1,2})(?![\d:])/gu,
    /(?<![\d\p{L}] ?)(\d{1,2}) ?[-/ ] ?\d{4}(?!\d)/gu
  ];
  function numberedMonths(text) {
    const found = NUMBERED_MONTHS.map((form) => [...text.matchAll(form)].map((match) => Number(match[1])));
    return found.find((months) => months.length > 0 && months.every((month) => month >= 1 && month <= 12)) ?? [];
  }
  function yearsIn(text) {
    const years = westernDigits(text).match(/(?<![\d\p{Sc}])(19|20|21|24|25)\d\d(?!\d)/gu) ?? [];
    return years.map(Number).map((year) => year >= 2400 ? year - 543 : year);
  }
  function likelyYears(month) {
    const today = /* @__PURE__ */ new Date();
    const next = today.getFullYear() + (month > today.getMonth() ? 0 : 1);
    return [next, next - 1, next + 1];
  }
  function monthsIn(written4, locales) {
    const text = fold(written4);
    const named = namedMonths(text, locales).map(({ month }) => month);
    const months = [...new Set(named.length > 0 ? named : numberedMonths(text))];
    const years = yearsIn(text);
    const spansNewYear = months.includes(12) && months.includes(1);
    return months.flatMap((month, at) => {
      const year = years[at] ?? years.at(-1);
      if (!year) return likelyYears(month).map((likely) => ({ year: likely, month }));
      const candidates = spansNewYear && years.length === 1 ? [year, month > 6 ? year - 1 : year + 1] : [year];
      return candidates.map((candidate) => ({ year: candidate, month }));
    });
  }
  function dateIn(written4, day) {
    const text = westernDigits(written4);
    const [year] = yearsIn(text);
    const digits = /(?<!\d)((?:19|20)\d\d)(?:[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})|(\d\d)(\d\d))(?!\d)/.exec(text);
    if (digits) {
      const [month, named] = [Number(digits[2] ?? digits[4]), Number(digits[3] ?? digits[5])];
      return named === day && month >= 1 && month <= 12 ? isoDate(Number(digits[1]), month, day) : void 0;
    }
    const dayPattern = new RegExp(`(?<!\\d)0?${day}(?!\\d)`);
    if (!year || !dayPattern.test(text) || !/\p{L}/u.test(text)) return void 0;
    const [only, ...others] = monthsIn(text.replace(dayPattern, " "), usualLocales());
    return only && others.length === 0 ? isoDate(only.year, only.month, day) : void 0;
  }

  // src-tauri/crates/browser/js/src/calendar/heading.ts
  var HEADING_HEIGHT = 150;
  function ceilingOf({ rect, slots }) {
    const first = slots.find(({ day }) => day >= 1);
    const blankWeeks = first ? Math.ceil((first.day - 1) / 7) * first.box.rect.height : 0;
    return rect.y - blankWeeks - HEADING_HEIGHT;
  }
  function pickerOf(layout) {
    const ceiling = ceilingOf(layout);
    const isPopup3 = (box) => box.floating && !box.parent?.floating && box.rect.y < layout.rect.y - 30;
    const isTall = ({ rect }) => rect.y <= ceiling && rect.height > 0;
    return enclosing(layout.slots[0]?.box ?? null, (box) => isPopup3(box) || isTall(box) || !box.parent);
  }
  function headingsOf2(layout) {
    const picker = pickerOf(layout);
    if (!picker) return [];
    const [grid, ceiling] = [layout.rect, ceilingOf(layout)];
    const fields = boxesUnder(picker, ({ tag, ghost }) => (tag === "select" || tag === "input") && !ghost);
    const words = wordsIn(picker).filter((it) => !layout.weekdays?.words.includes(it));
    const pieces = [...cellsOf(words), ...fields.map(({ el, rect }) => ({ text: rawValue(el), rect }))].filter(
      ({ rect, text }) => text.length < 60 && center(rect).y < grid.y && bottom(rect) > ceiling
    );
    const overhead = pieces.filter(({ rect }) => right(rect) > grid.x && rect.x < right(grid));
    return [overhead, pieces].flatMap((group) => {
      const lines = linesOf2(group);
      const dated = lines.filter((line) => yearsIn(line).length > 0);
      const loneYear = dated.find((line) => /^\P{L}*[年년]?\P{L}*$/u.test(line));
      const undated = lines.filter((line) => !dated.includes(line));
      return [...dated, ...undated.map((line) => loneYear ? `${line} / ${loneYear}` : line)];
    });
  }
  function linesOf2(pieces) {
    const lines = [];
    for (const piece of pieces.toSorted((a, b) => b.rect.y - a.rect.y)) {
      const line = lines.find(([first]) => first && onOneLine(first.rect, piece.rect));
      if (line) line.push(piece);
      else lines.push([piece]);
    }
    const ordered = lines.map((line) => line.sort((a, b) => a.rect.x - b.rect.x));
    return ordered.map((line) => line.map(({ text }) => text).join(" "));
  }

  // src-tauri/crates/browser/js/src/calendar/arrows.ts
  var WORDS = [
    /\b(prev|previous|earlier|backward)\b|[上前]一?[个個の]?[月年]/i,
    /\b(next|later|forward)\b|[下后後次翌]一?[个個の]?[月年]/i
  ];
  var SHAPES = [/\b(left|back)\b|[<‹«←◀◄❮〈]/, /\bright\b|[>›»→▶►❯〉]/];
  var OTHER_JOBS = /\b(close|clear|today|switch|toggle|down|dropdown)\b|[×✕✖]|关闭/i;
  var SURE = 2;
  function wayIn(clues, [back, forward]) {
    return clues.map((clue) => Number(forward.test(clue)) - Number(back.test(clue))).find(Boolean) ?? 0;
  }
  function turnOf(box, months) {
    const parts = [box, ...boxesUnder(box, () => true).slice(0, 4)];
    const text = textOf(box);
    const labels = parts.flatMap(({ el }) => [attribute(el, "aria-label"), attribute(el, "title")]);
    const clues = [[text, ...labels].join(" "), ...parts.map(({ el }) => hintWords(el).join(" "))];
    const said = wayIn(clues, WORDS);
    if (said) return said * SURE;
    if (/[\p{L}\p{N}]/u.test(text) && !/^[a-z]+(_[a-z]+)+$/.test(text)) return 0;
    const mirror = box.style.direction === "rtl" ? -1 : 1;
    const drawn = wayIn([text.replaceAll("_", " "), ...clues], SHAPES);
    if (drawn) return drawn * SURE;
    if (!box.control || clues.some((clue) => OTHER_JOBS.test(clue))) return 0;
    return Math.sign(center(box.rect).x - center(months).x) * mirror;
  }
  function arrowsIn(outer, zone, panels) {
    const arrows = /* @__PURE__ */ new Map();
    const isSmall2 = ({ width, height }) => width <= 130 && height <= 80 && width * height >= 16;
    const isAmongDays = ({ rect }) => panels.some((panel) => overlaps(panel, { ...center(rect), width: 1, height: 1 }));
    visit(outer, (box) => {
      if (box.control?.day || isField(box.control?.role ?? "")) return false;
      if (box.ghost || !isSmall2(box.rect) || !overlaps(box.rect, zone)) return true;
      if (isAmongDays(box)) return false;
      if (!box.control && boxesUnder(box, isControl).length > 0) return true;
      const turn = turnOf(box, union(panels));
      if (turn) arrows.set(box, turn);
      return !turn;
    });
    return arrows;
  }
  function markArrows(layout, all) {
    const panels = all.map(({ rect }) => rect).filter((rect) => overlaps(rect, inflate(layout.rect, 700, 0)));
    const [months, ceiling, picker] = [union(panels), ceilingOf(layout), pickerOf(layout)];
    const zone = inflate({ ...months, y: ceiling, height: bottom(months) - ceiling }, 70, 0);
    let arrows = /* @__PURE__ */ new Map();
    for (let outer = layout.slots[0]?.box.parent; outer && outer !== picker?.parent; outer = outer.parent) {
      arrows = arrowsIn(outer, zone, panels);
      if (arrows.size >= 2) break;
    }
    for (const [box, turn] of arrows) {
      box.control ??= { el: box.el, role: "clickable", signals: ["arrow beside a month"] };
      box.control.turn = turn;
    }
  }

  // src-tauri/crates/browser/js/src/calendar/weekdays.ts
  var LARGEST_PICKER = 6e3;
  function weekdayRows(box) {
    const labels = wordsIn(box).filter(({ text }) => text.length <= 14 && /^\s*\p{L}/u.test(text));
    const rows = [];
    for (let at = 0; at + 7 <= labels.length; at += 1) {
      const words = labels.slice(at, at + 7);
      const start = isEvenRow(words.map(({ rect }) => rect)) ? weekStartOf(words.map(({ text }) => text)) : void 0;
      if (start === void 0) continue;
      rows.push({ words, start, columns: words.map(({ rect }) => center(rect).x) });
      at += 6;
    }
    return rows;
  }
  var pitchOf = (columns) => Math.abs((columns[6] ?? 0) - (columns[0] ?? 0)) / 6;
  function isEvenRow(rects) {
    const columns = rects.map((rect) => center(rect).x);
    const pitch = pitchOf(columns);
    return rects.slice(1).every((rect, at) => {
      const step = Math.abs(center(rect).x - (columns[at] ?? 0));
      return onOneLine(rect, rects[at] ?? rect) && Math.abs(step - pitch) < pitch / 3;
    });
  }
  function weekdaysOver(columns, grid) {
    const linesUp = (row) => row.columns.every((x, at) => Math.abs(x - (columns[at] ?? 0)) < pitchOf(columns) / 2);
    for (let box = grid; box && box.size < LARGEST_PICKER; box = box.parent) {
      const row = box.size === box.parent?.size ? void 0 : weekdayRows(box).find(linesUp);
      if (row) return row;
    }
    return void 0;
  }

  // src-tauri/crates/browser/js/src/calendar/layout.ts
  var LEAST_DAYS = 14;
  var MOST_STRAYS = 120;
  var MOST_COLUMNS = 26;
  var LARGEST_REMNANT = 600;
  function dayNumber(text) {
    if (text.length > 24 || !/^\s*\p{Nd}/u.test(text)) return void 0;
    const day = Number(/^\s*(\d{1,2})(?![\d:%,]|\.\d|[A-Z]\b|\s?[月월])/.exec(westernDigits(text))?.[1]);
    return day >= 1 && day <= 31 ? day : void 0;
  }
  function findLayouts(root) {
    const layouts = [];
    const strays = [];
    function search(box) {
      const first = strays.length;
      for (const child of box.children) {
        if (isBox(child)) {
          if (child.size > 0) search(child);
          continue;
        }
        const number = dayNumber(child.text);
        if (number) strays.push({ number, rect: child.rect });
      }
      if (strays.length === first || box.children.length < 2) return;
      const found = monthsUnder(box, strays.slice(first));
      layouts.push(...found);
      if (found.length > 0 || strays.length - first > MOST_STRAYS) strays.length = first;
    }
    search(root);
    return layouts;
  }
  function monthsUnder(box, numbers) {
    const distinct = new Set(numbers.map(({ number }) => number));
    if (distinct.size >= LEAST_DAYS) {
      const rects = numbers.map(({ rect }) => rect);
      const isWide = tracks2(rects.map(middleOf), 10).length >= 7;
      return isWide ? wholeMonths(box, cellsUnder(box, union(rects).width / 3.5)) : [];
    }
    if (box.size > LARGEST_REMNANT || Math.max(...distinct) < 28) return [];
    return weekdayRows(box).flatMap((weekdays) => {
      const under2 = weekdays.words[0]?.rect.y ?? 0;
      const cells = cellsUnder(box, pitchOf(weekdays.columns) * 1.5).filter(({ box: box2 }) => box2.rect.y > under2);
      const months = monthsAlong(weekdays.columns, cells, 1).filter(({ slots }) => slots.some(isLateDay));
      return months.slice(0, 1).map((month) => ({ ...month, weekdays }));
    });
  }
  var middleOf = (rect) => center(rect).x;
  var isLateDay = ({ day, number }) => day >= 28 && day === number;
  var daysIn = ({ slots }) => slots.filter(({ day, number }) => day === number).length;
  function cellsUnder(outer, widest) {
    return boxesIn(outer).flatMap((box) => {
      if (box.size === 0) return [];
      if (box.rect.width === 0 || box.rect.width > widest) return cellsUnder(box, widest);
      const texts = cellsOf(wordsIn(box)).map(({ text }) => text);
      const numbered = texts.filter((text) => dayNumber(text));
      const isColumn = numbered.length >= 4 && numbered.every((text) => text.length <= 2);
      const label = numbered[0] ?? texts[0] ?? "";
      return isColumn ? cellsUnder(box, widest) : [{ box, label, number: dayNumber(label) }];
    });
  }
  function tracks2(values, slack) {
    return values.toSorted((a, b) => a - b).filter((value, at, sorted) => at === 0 || value - (sorted[at - 1] ?? 0) > slack);
  }
  function wholeMonths(grid, all) {
    const numbered = all.filter(({ number }) => number);
    const sample = numbered[numbered.length >> 1]?.box;
    if (!sample) return [];
    const isLaidOver = ({ style }) => style.position === "absolute";
    const cells = all.filter(({ box }) => isLaidOver(box) === isLaidOver(sample));
    const middles = cells.filter(({ number }) => number).map(({ box }) => middleOf(box.rect));
    const columns = tracks2(middles, Math.max(10, sample.rect.width / 3));
    if (columns.length > MOST_COLUMNS) return [];
    const weeks = columns.slice(6).map((_, at) => columns.slice(at, at + 7));
    const readings = [...weeks, ...weeks.map((week) => week.toReversed())].map((week) => {
      const months = monthsAlong(week, cells, LEAST_DAYS);
      return { week, months, days: months.reduce((sum, month) => sum + daysIn(month), 0) };
    });
    const taken = /* @__PURE__ */ new Set();
    return readings.sort((a, b) => b.days - a.days).flatMap(({ week, months, days }) => {
      if (days === 0 || week.some((x) => taken.has(x))) return [];
      for (const x of week) taken.add(x);
      const weekdays = weekdaysOver(week, grid);
      return months.map((month) => ({ ...month, weekdays }));
    });
  }
  function monthsAlong(columns, cells, leastDays) {
    const pitch = pitchOf(columns);
    const columnOf2 = ({ box }) => columns.findIndex((x) => Math.abs(x - middleOf(box.rect)) < pitch / 2);
    const inColumns = cells.filter((cell) => columnOf2(cell) >= 0);
    const height = inColumns[inColumns.length >> 1]?.box.rect.height ?? 0;
    const middles = inColumns.map(({ box }) => center(box.rect).y);
    const rows = tracks2(middles, Math.max(6, height / 2));
    const placed = inColumns.map((cell) => {
      const row = rows.findLastIndex((y) => y <= center(cell.box.rect).y);
      return { ...cell, row, position: row * 7 + columnOf2(cell) };
    });
    const numbered = placed.filter(({ number }) => number);
    const runs = Map.groupBy(numbered, ({ position, number = 0 }) => position - number);
    return [...runs].flatMap(([offset, run]) => {
      if (run.length < leastDays) return [];
      const firstRow = Math.floor((offset + 1) / 7);
      const near = placed.filter(({ row }) => row >= firstRow - 1 && row <= firstRow + 5);
      const weeks = Map.groupBy(
        near.map((cell) => ({ ...cell, day: cell.position - offset })),
        ({ row }) => row
      );
      const slots = [...weeks.values()].filter(isWeek).flat();
      const own = union(slots.filter(({ day }) => day >= 1 && day <= 31).map(({ box }) => box.rect));
      const rect = { ...own, x: Math.min(...columns) - pitch / 2, width: pitch * 7 };
      return [{ slots, rect, firstColumn: ((offset + 1) % 7 + 7) % 7, weekdays: void 0 }];
    });
  }
  function isWeek(row) {
    const isEnd = ({ day }) => day >= 1 && day <= 7 || day >= 28 && day <= 31;
    return row.some(({ number }) => number) || row.every(isEnd);
  }

  // src-tauri/crates/browser/js/src/calendar/month.ts
  var BY_ATTRIBUTE = "day's date in an attribute";
  function identify(layouts) {
    const panels = layouts.map((layout) => byAttribute(layout) ?? byHeading(layout));
    return layouts.flatMap(
      (layout, at) => panels[at] ?? byNeighbour2(layout, panels[at - 1], 1) ?? byNeighbour2(layout, panels[at + 1], -1) ?? []
    );
  }
  function dateAttribute(box, day) {
    for (const { el } of [box, ...boxesUnder(box, () => true)]) {
      for (const { name, value } of el.attributes) {
        const date = /^(data-|aria-label|title|datetime|value|id$)/.test(name) && value.length < 120 && dateIn(value, day);
        if (date) return date;
      }
    }
    return void 0;
  }
  function monthOf(date) {
    return { year: Number(date.slice(0, 4)), month: Number(date.slice(5, 7)) };
  }
  function byAttribute(layout) {
    const late = layout.slots.find(({ day, number }) => day >= 13 && day === number);
    const date = late && dateAttribute(late.box, late.day);
    return date && fits(layout, monthOf(date)) ? { ...layout, ...monthOf(date), signal: BY_ATTRIBUTE } : void 0;
  }
  function byHeading(layout) {
    const headings = headingsOf2(layout).filter((heading) => layout.weekdays || yearsIn(heading).length > 0);
    const lastDay = layout.slots.findLast(({ day, number }) => day === number)?.day;
    for (const locales of languagesFor(headings)) {
      for (const heading of headings) {
        const fitting = monthsIn(heading, locales).filter((month2) => fits(layout, month2));
        const month = fitting.find((it) => lengthOf(it) === lastDay) ?? fitting[0];
        if (month) return { ...layout, ...month, signal: "day under a month heading" };
      }
    }
    return void 0;
  }
  function* languagesFor(headings) {
    const usual = usualLocales();
    yield usual;
    if (!headings.some((heading) => /\p{L}/u.test(heading) && monthsIn(heading, usual).length === 0)) return;
    for (const locale of everyLocale()) yield [locale];
  }
  function byNeighbour2(layout, neighbour, step) {
    if (!neighbour || !layout.weekdays || !overlaps(inflate(neighbour.rect, 100, 150), layout.rect)) return void 0;
    const month = monthOf(isoDate(neighbour.year, neighbour.month + step, 1));
    return fits(layout, month) ? { ...layout, ...month, signal: "day beside a known month" } : void 0;
  }
  function fits({ slots, firstColumn, weekdays }, month) {
    const start = (new Date(Date.UTC(month.year, month.month - 1, 1)).getUTCDay() - firstColumn + 7) % 7;
    if (!(weekdays ? [weekdays.start] : [0, 1, 6]).includes(start)) return false;
    const length = lengthOf(month);
    const runsOver = slots.some(({ day, label, number }) => day > length && (number ?? Number(label)) === day);
    return !runsOver && !slots.some(({ day, number }) => day > 27 && day <= length && number === 1);
  }

  // src-tauri/crates/browser/js/src/calendar/grid.ts
  function findCalendars(sight) {
    const panels = identify(findLayouts(sight.root));
    for (const panel of panels) markDays(panel);
    for (const panel of panels) markArrows(panel, panels);
    markDatedControls(sight.root);
  }
  function responds(cell) {
    return [cell, ...boxesUnder(cell, () => true)].some(
      ({ cursor, traits, tag }) => cursor === "pointer" || traits & Trait.click || tag === "button"
    );
  }
  function markDays({ slots, weekdays, year, month, signal }) {
    const someRespond = slots.some(({ box }) => responds(box) && !box.el.matches(":hover"));
    for (const { box, label, number, day } of slots) {
      const date = isoDate(year, month, day);
      const outside = Number(date.slice(5, 7)) !== month;
      if (number !== void 0 && number !== Number(date.slice(8)) || outside && box.control?.day) continue;
      const disabled = looksDisabled(box) || someRespond && !responds(box) && !outside;
      const name = number === void 0 ? label : /\p{Nd}+/u.exec(label)?.[0] ?? label;
      offerDay(box, name, { date, outside, disabled, cell: box }, ["days in seven columns", signal]);
    }
    if (weekdays) leaveOut(weekdays);
  }
  function leaveOut({ words }) {
    const size2 = words.reduce((sum, { text }) => sum + text.length, 0);
    for (const name of words) {
      name.spent = true;
      for (let box = name.parent; box && box.size <= size2; box = box.parent) delete box.control;
    }
  }
  function looksDisabled(cell) {
    const holdsNumber = (box) => box === cell || box.size === cell.size;
    const layers = [cell, ...boxesUnder(cell, holdsNumber)];
    if (layers.every(({ style }) => style.pointerEvents === "none")) return true;
    return layers.some(
      ({ el, style }) => isDisabled(el) || style.textDecorationLine === "line-through" || hasStateClass(el, /(^|[-_])unavailable$/)
    );
  }
  function offerDay(cell, name, day, signals) {
    const inner = boxesUnder(cell, isControl);
    const surface = inner.find((box) => box.size === cell.size) ?? cell;
    visit(cell, (box) => box.size === cell.size && delete box.control);
    if (inner.length === 1) delete inner[0]?.control;
    for (let outer = cell.parent; outer && outer.size < 1500; outer = outer.parent) {
      if (outer.control?.role === "clickable") delete outer.control;
    }
    surface.control = { el: surface.el, role: "calendar", name, day, signals };
  }
  function markDatedControls(root) {
    const mayBeDay = ({ control, size: size2 }) => control && !control.day && size2 > 0 && size2 < 40 && !isField(control.role);
    for (const box of boxesUnder(root, mayBeDay)) {
      const label = cellsOf(wordsIn(box)).find(({ text }) => dayNumber(text) && text.length <= 3)?.text;
      const number = dayNumber(label ?? "");
      const cell = box.parent?.size === box.size ? box.parent : box;
      const date = number && dateAttribute(cell, number);
      if (date && label)
        offerDay(box, label, { date, outside: false, disabled: looksDisabled(cell), cell }, [BY_ATTRIBUTE]);
    }
  }

  // src-tauri/crates/browser/js/src/sent/place.ts
  var INPUTS = ["pointerdown", "keydown", "input", "drop"];
  var MOST_CELLS = 16;
  var MOST_FIELDS = 200;
  var awaited;
  var pick;
  function awaitInput(deed2, sight) {
    awaited = { deed: deed2, sight };
    for (const type of INPUTS) addEventListener(type, noteInput, { capture: true, passive: true });
  }
  var roleOf = (box) => box?.control?.role ?? "";
  var isEntry = (box) => isField(roleOf(box)) || isToggle(roleOf(box));
  var isDialog2 = (box) => roleOf(box) === "dialog" || roleOf(box) === "overlay";
  function noteInput(event) {
    const [target] = event.composedPath();
    if (!awaited || !(target instanceof Element)) return;
    const { deed: deed2, sight } = awaited;
    awaited = void 0;
    const drawn = closest(target, (el) => sight.boxes.has(el));
    const hit = (drawn && sight.boxes.get(drawn)) ?? sight.root;
    const control = enclosing(hit, isControl);
    const box = control ?? hit;
    const dialog = enclosing(box, isDialog2);
    const form = dialog ?? formOf2(box, sight);
    const isCommand = control !== void 0 && commands(control);
    tellRust({
      about: "place",
      deed: deed2,
      document: documentName,
      control: control?.control?.name ?? "",
      is_command: isCommand,
      is_link: /link|clickable/.test(roleOf(control)),
      row: rowOf(box),
      dialog: dialog ? shorten(textsIn2(dialog, isControl).join(" "), 400) : "",
      heading: shorten(headingOver(box, form ?? sight.root, sight), 200),
      form: `${location.host}${location.pathname}${location.hash} ${form ? nameOf(form) : ""}`.trim(),
      frame_url: location.href,
      field_keys: boxesUnder(form ?? sight.root, isEntry).slice(0, MOST_FIELDS).map((field) => keyOf(field.control?.el ?? field.el)),
      closes: closedPick(event, box, isCommand)
    });
    const list = control && !isCommand && !isField(roleOf(control)) ? floatingAround(control, dialog) : void 0;
    pick = list && { deed: deed2, list };
  }
  function commands({ el, control }) {
    if (control?.role === "button") return !el.hasAttribute("aria-haspopup") && !el.hasAttribute("aria-expanded");
    return el.hasAttribute("data-method") || hintWords(el).some((word) => word === "btn" || word === "button");
  }
  function floatingAround(box, dialog) {
    const floats2 = (outer) => outer.floating && /absolute|fixed/.test(outer.style.position);
    const layer = enclosing(box.parent, (outer) => outer === dialog || floats2(outer));
    return layer === dialog ? void 0 : layer?.el;
  }
  function closedPick(event, box, isCommand) {
    if (!pick?.list.checkVisibility({ visibilityProperty: true })) return null;
    if (event instanceof KeyboardEvent) return event.key === "Escape" || event.key === "Tab" ? pick.deed : null;
    const doesMore = isCommand || isToggle(roleOf(box)) || roleOf(box) === "link";
    return holds(pick.list, box.el) || doesMore && !holds(box.el, pick.list) ? null : pick.deed;
  }
  function formOf2(box, sight) {
    const { form } = box.control?.el ?? box.el;
    const owner = form instanceof HTMLFormElement ? sight.boxes.get(form) : void 0;
    return owner ?? enclosing(box, (outer) => outer.tag === "form" || ariaRole(outer.el) === "form");
  }
  function nameOf(form) {
    if (isDialog2(form)) return "dialog";
    const { el, tag } = form;
    const action = attribute(el, "action").split("?")[0];
    const alike = [...document.querySelectorAll(tag)].filter((it) => attribute(it, "action").split("?")[0] === action);
    return `form ${action} ${alike.indexOf(el)}`;
  }
  function rowOf(box) {
    const isAside2 = (inner) => inner === box || isControl(inner) && !/link|cell|clickable/.test(roleOf(inner));
    const isRecord2 = (row2) => !isChoice2(row2) && !isLineOfForm(row2) && wordsIn(row2, isAside2).length > 0;
    const row = enclosing(box, (outer) => outer.list !== void 0 && isRecord2(outer));
    return (row ? textsIn2(row, isAside2) : []).slice(0, MOST_CELLS).map((text) => shorten(text, 120));
  }
  var isChoice2 = (row) => /^(option|menuitem)/.test(roleOf(row) || ariaRole(row.el));
  function isLineOfForm(row) {
    if (!row.parent || wordsIn(row, isControl).length > 0) return false;
    const fieldOf2 = (box) => boxesUnder(box, (inner) => isField(roleOf(inner)))[0];
    const rows = boxesIn(row.parent).filter(({ list }) => list === row.list);
    const names = rows.flatMap((it) => fieldOf2(it)?.control?.name ?? []);
    const kinds = new Set(names.map((name) => name.replace(/\d/g, "")));
    if (kinds.size < 2 || kinds.size < names.length || names.length * 2 <= rows.length) return false;
    const field = fieldOf2(row);
    if (!field) return row === rows.at(-1);
    const namesRow = textsIn2(row, (inner) => inner === field).some((text) => field.control?.name?.includes(text));
    return boxesUnder(row, isControl)[0] === field && !namesRow;
  }
  function textsIn2(box, skip) {
    const texts = textsOf(cellsOf(wordsIn(box, skip)));
    const allWords = () => wordsIn(box).reduce((all, { text }) => all + text, "");
    return losesSecret(allWords, texts.join("")) ? [] : texts;
  }
  function governs(heading, box) {
    const part = enclosing(heading.parent, (outer) => wordsIn(outer).length > wordsIn(heading).length);
    if (!part) return true;
    const isClosed2 = part.list !== void 0 || /^(article|section|fieldset|aside|nav)$/.test(part.tag);
    return holds((isClosed2 ? part : part.parent ?? part).el, box.el);
  }
  function headingOver(box, form, sight) {
    const isTitle = (it) => it.size > 0 && !it.blocked && (isHeading(it) || ariaRole(it.el) === "heading");
    const precedes = (it) => it.el.compareDocumentPosition(box.el) & Node.DOCUMENT_POSITION_FOLLOWING;
    const namesField = (it) => it.el.querySelector("label") !== null;
    const all = boxesUnder(sight.root, isTitle).filter((it) => precedes(it) && !namesField(it));
    const main = all.findLast(({ tag }) => tag === "h1");
    const first = tidy(document.querySelector("h1")?.textContent);
    const above = first ? all.filter((it) => governs(it, box)) : all;
    const own = form === sight.root ? void 0 : above.find((it) => enclosing(it, (outer) => outer === form));
    const nearest = own ?? above.at(-1);
    const texts = [.../* @__PURE__ */ new Set([main, nearest])].flatMap((it) => it ? [sentenceOf(cellsOf(wordsIn(it)))] : []);
    return texts.join(" › ") || first || tidy(document.title);
  }

  // src-tauri/crates/browser/js/src/watch/diff.ts
  var MOST_CHANGES = 200;
  var FEEDBACK = /focus|hover|ripple|wave|press|touch|dirty|pristine|click|animat|mouse/;
  var remembered2;
  function remember(sight) {
    remembered2 = sight;
  }
  function movesByItself(node, parent) {
    const changed = (it) => watch.restless.has(it) || watch.effects.has(it);
    return isRestless(changed(node) ? node : enclosing(parent, (box) => changed(box.el))?.el ?? node);
  }
  function piecesOf4({ root, veil }) {
    const counts = (box, node, parent) => !(veil && box.blocked) && !movesByItself(node, parent);
    const holdsValue2 = ({ control }) => control !== void 0 && (isField(control.role) || control.day !== void 0);
    const steady = wordsIn(root, holdsValue2).filter(({ node, parent }) => counts(parent, node, parent));
    const texts = cellsOf(steady).map(({ text, words }) => ({ text, box: words[0]?.parent ?? root, isWordless: false }));
    const wordless = boxesUnder(root, (box) => isControl(box) && (box.size === 0 || holdsValue2(box))).flatMap((box) => {
      const { control } = box;
      if (!control || control.day || awaitsHover(box) || !counts(box, box.el, box.parent)) return [];
      return [{ text: control.anchor ? control.role : `${control.role} ${control.name}`.trim(), box, isWordless: true }];
    });
    return [...texts, ...wordless];
  }
  function tally(pieces) {
    const counts = /* @__PURE__ */ new Map();
    for (const { text } of pieces) counts.set(text, (counts.get(text) ?? 0) + 1);
    return counts;
  }
  function without(pieces, others) {
    const counts = tally(others);
    const unmatched = pieces.filter(({ text }) => {
      const left = counts.get(text) ?? 0;
      counts.set(text, left - 1);
      return left <= 0;
    });
    const worded = unmatched.filter(({ isWordless: isWordless2 }) => !isWordless2);
    return abridged(worded.length > 0 ? worded : unmatched);
  }
  var abridged = (pieces) => pieces.slice(0, MOST_CHANGES).map(({ text }) => shorten(text, 160));
  function displaced(before, after) {
    const [had, has] = [tally(before), tally(after)];
    const stays = ({ text }) => had.get(text) === has.get(text);
    const [was, is] = [before.filter(stays), after.filter(stays)];
    const isElsewhere = ({ text }, at) => text !== was[at]?.text;
    const first = is.findIndex(isElsewhere);
    return first < 0 ? [] : is.slice(first, is.findLastIndex(isElsewhere) + 1);
  }
  function reordering(before, after) {
    const moved = displaced(before, after);
    const kinds = [({ box }) => box.floating, ({ box }) => enclosing(box, isButton3) !== void 0];
    const isOnlyMover = (isOfKind) => {
      const items = (pieces) => pieces.filter((piece) => !isOfKind(piece));
      return items(moved).length > 0 && displaced(items(before), items(after)).length === 0;
    };
    return kinds.some(isOnlyMover) ? [] : abridged(moved);
  }
  var isButton3 = ({ control }) => control?.role === "button";
  function isFeedback(box) {
    if (box.size > 0) return false;
    if (FEEDBACK.test(wordsOf(attribute(box.el, "class")).join(" "))) return true;
    const isPicture = box.el.matches("img, svg, svg *, i");
    return !isPicture && !remembered2?.boxes.has(box.el) && enclosing(box.parent, isControl) !== void 0;
  }
  function cameOrWent(node, sight) {
    if (!(node instanceof Element)) return false;
    const [was, is] = [remembered2, sight].map((it) => it?.boxes.get(node)).map((box2) => box2?.ghost ? void 0 : box2);
    const box = was ?? is;
    if (!box || was && is || isFeedback(box) || enclosing(box.parent, isControl)) return false;
    if (enclosing(box.parent, ({ control }) => control?.role === "drawing")) return true;
    return box.size === 0 && Math.min(box.rect.width, box.rect.height) >= 8;
  }
  function wasRestyled([el, look2], sight) {
    const box = sight.boxes.get(el);
    if (!box || box.ghost || !watch.effects.has(el) || isFeedback(box)) return false;
    return [...look2].some(([name, before]) => {
      const tokens = (value) => new Set(value.split(name === "class" ? /\s+/ : /;\s*/).filter((it) => it && !FEEDBACK.test(it)));
      return tokens(before?.trim() ?? "").symmetricDifference(tokens(attribute(el, name))).size > 0;
    });
  }
  function changesSince(sight) {
    closeDoubts();
    const before = remembered2 ? piecesOf4(remembered2) : [];
    const after = piecesOf4(sight);
    const [added, removed] = [without(after, before), without(before, after)];
    const shown = [...watch.shown].filter(([node]) => watch.effects.has(node));
    const isFarAway = (node) => {
      const el = node instanceof Element ? node : node.parentElement;
      if (!el?.checkVisibility({ opacityProperty: true, visibilityProperty: true }) || sight.boxes.has(el)) return false;
      const rect = el.getBoundingClientRect();
      return rect.height > 4 && rect.right > 0 && !overlaps(rect, viewport());
    };
    const isNew = (text) => ![before, after].some((pieces) => pieces.some((it) => it.text === text));
    return {
      added,
      removed,
      reordered: reordering(before, after),
      elsewhere: shown.filter(([node]) => node.isConnected && isFarAway(node)).map(([node]) => tidy(node.textContent)),
      passing: shown.filter(([node, text]) => !node.isConnected && isNew(text)).map(([, text]) => text),
      restyled: [...watch.looks].some((entry2) => wasRestyled(entry2, sight)) || [...watch.effects].some((node) => cameOrWent(node, sight)),
      painted: ask({ about: "painted" }) > 0
    };
  }

  // src-tauri/crates/browser/js/src/watch/notices.ts
  var MOST_NOTICES = 40;
  var MOST_UNMARKED = 3;
  var standing2 = /* @__PURE__ */ new WeakSet();
  var failed = /* @__PURE__ */ new WeakSet();
  function noteFailure(event) {
    failed.add(event.composedPath()[0] ?? window);
  }
  function isPartOfRow({ holder, mark }, sight) {
    const row = enclosing(sight.boxes.get(holder)?.parent ?? null, (outer) => outer.list !== void 0);
    const isOwn = row !== void 0 && row.size > (sight.boxes.get(holder)?.size ?? 0);
    return mark !== "role" && isOwn && boxesUnder(row, ({ control }) => isField(control?.role ?? "")).length === 0;
  }
  function complaintOf(box) {
    const el = box.control?.el ?? box.el;
    const hasBubble = failed.has(el) && el === focusedElement() && Boolean(el.validationMessage);
    const isInvalid = el.ariaInvalid === "true" || isField(box.control?.role ?? "") && isMarkedInvalid(el);
    if (!hasBubble && !isInvalid) return [];
    const root = el.getRootNode();
    const ids = (attribute(el, "aria-errormessage") || attribute(el, "aria-describedby")).split(/\s+/);
    const described = ids.map((id) => root.getElementById(id)).filter((it) => it?.checkVisibility());
    const text = hasBubble ? el.validationMessage : described.map((it) => it?.textContent).join(" ");
    const field = box.control?.name ?? "";
    return [{ text: shorten(tidy(text), 300), tone: "error", field, is_fresh: hasBubble || !standing2.has(el), el }];
  }
  var isMarkedInvalid = (el) => toneOfClass(el) === "error" && !/pristine|untouched/.test(attribute(el, "class"));
  function noticesIn(sight, moment) {
    if (moment === "before") [standing2, failed] = [/* @__PURE__ */ new WeakSet(), /* @__PURE__ */ new WeakSet()];
    addEventListener("invalid", noteFailure, true);
    const holders = new Set(wordsIn(sight.root, ({ control }) => isField(control?.role ?? "")).map((it) => it.parent));
    const inSight = [...holders].flatMap((box) => box.ghost ? [] : messageIn(box.el) ?? []);
    const shown = moment === "after" ? [...watch.shown.keys()].filter((node) => node.isConnected) : [];
    const putUp = shown.flatMap(messagesUnder).filter(({ holder }) => !enclosing(sight.boxes.get(holder) ?? null, isControl));
    const news = putUp.length > MOST_UNMARKED ? putUp.filter(({ mark }) => mark !== "none") : putUp;
    const messages = new Map([...inSight, ...news].map((message) => [message.holder, message]));
    const isRedrawn = (holder) => shown.some((node) => closest(node.parentElement, (it) => it === holder));
    const said = [...messages.values()].filter((message) => !isPartOfRow(message, sight)).map(({ holder, text, tone, mark }) => ({
      text,
      tone,
      is_faint: mark === "colour" || mark === "none",
      is_fresh: !standing2.has(holder) || isRedrawn(holder),
      el: holder
    }));
    const all = [...boxesUnder(sight.root, isControl).flatMap(complaintOf), ...said].slice(0, MOST_NOTICES);
    if (moment === "before") for (const { el } of all) standing2.add(el);
    return all.map(({ el: _, ...notice }) => notice);
  }

  // src-tauri/crates/browser/js/src/see/appearance.ts
  var ALIGNED = 4;
  var isWordless = ({ control }) => !control?.name || control.namedBy === "class";
  var isDrawn2 = (box) => box.el instanceof SVGGraphicsElement && box.tag !== "svg";
  function describeAppearances(root) {
    const mute = boxesUnder(
      root,
      (box) => isControl(box) && !box.control?.appearance && (isWordless(box) || isDrawn2(box))
    );
    const kindOf5 = (box) => isDrawn2(box) ? "drawn" : `${box.control?.role} ${box.control?.name}`;
    for (const namesakes of Map.groupBy(mute, kindOf5).values()) {
      const looks = namesakes.map(lookOf);
      const looksTell = new Set(looks).size > 1;
      const cells = gridOf(namesakes);
      namesakes.forEach((box, at) => {
        if (!box.control || isField(box.control.role)) return;
        const look2 = looksTell || isDrawn2(box) || !box.control.name ? looks[at] : "";
        const place = cells?.[at] ?? (isDrawn2(box) ? spotOf(box) : "");
        box.control.appearance = [look2, place].filter(Boolean).join(", ");
      });
    }
  }
  function lookOf(box) {
    const [only, ...others] = boxesIn(box);
    const own = isDrawn2(box) ? shapeOf2(box) : pictureOf2(box) || fillOf(box);
    return own || (only && others.length === 0 && only.tag !== "svg" ? lookOf(only) : "");
  }
  function pictureOf2({ style }) {
    const file = /url\("(?!data:)[^"]*?([\w.@-]{1,40})(\?[^"]*)?"\)/.exec(`${style.content} ${style.backgroundImage}`);
    return file ? `picture ${file[1]}` : "";
  }
  function fillOf({ el, style }) {
    const colour = colourOf(style.backgroundColor);
    const isNative2 = el.matches("input, button") && style.backgroundColor === "rgb(239, 239, 239)";
    return colour[3] > 0.5 && !isNative2 ? describeColour(colour) : "";
  }
  function shapeOf2({ el, tag, rect, style }) {
    if (tag === "g" || tag === "a") return "";
    const paint2 = [style.fill, style.stroke].find(
      (it) => it !== "none" && !it.startsWith("url") && colourOf(it)[3] > 0.1
    );
    const corners = el instanceof SVGPolygonElement ? el.points.length : 0;
    const name = corners === 3 ? "triangle" : tag === "rect" ? "rectangle" : tag;
    const size2 = `${Math.round(rect.width)}x${Math.round(rect.height)}`;
    return [paint2 && describeColour(colourOf(paint2)), name, size2].filter(Boolean).join(" ");
  }
  function spotOf(box) {
    const [{ x, y }, drawing2] = [center(box.rect), enclosing(box, ({ tag }) => tag === "svg") ?? box];
    return `at ${Math.round(x - drawing2.rect.x)},${Math.round(y - drawing2.rect.y)}`;
  }
  function gridOf(boxes2) {
    if (boxes2.length < 4 || boxes2.some((box) => enclosing(box, ({ list }) => list !== void 0))) return void 0;
    const centres = boxes2.map(({ rect }) => center(rect));
    const [rows, columns] = [linesOf3(centres, "y"), linesOf3(centres, "x")];
    if (Math.min(rows.length, columns.length) < 2 || rows.length * columns.length > boxes2.length * 1.5) return void 0;
    const numberIn = (lines, place) => lines.findLastIndex((line) => line <= place) + 1;
    return centres.map(({ x, y }) => `row ${numberIn(rows, y)} column ${numberIn(columns, x)}`);
  }
  function linesOf3(points, axis) {
    const places = points.map((point2) => point2[axis]).sort((a, b) => a - b);
    return places.filter((place, at) => place - (places[at - 1] ?? -Infinity) > ALIGNED);
  }

  // src-tauri/crates/browser/js/src/see/signals.ts
  function codeOf(signal) {
    if (typeof signal === "string") return signal;
    if ("tag" in signal) return `<${signal.tag}>`;
    return "role" in signal ? `role=${signal.role}` : signal.attribute;
  }

  // src-tauri/crates/browser/js/src/see/classify.ts
  var CATEGORY_OF_ROLE = {
    input: "input",
    textarea: "input",
    slider: "input",
    file: "input",
    button: "button",
    link: "link",
    tab: "tab",
    select: "select",
    option: "select",
    checkbox: "checkbox",
    radio: "checkbox",
    switch: "checkbox",
    menuitem: "navigation",
    treeitem: "navigation",
    dialog: "modal",
    overlay: "modal"
  };
  var DATE_WORDS = /\b(date|check.?(in|out)|birthday)\b|日期|入住|离店|生日|y{2,4}[-/.]m{2}|[dm]{2}[-/.][dm]{2}/i;
  var DATE_VALUE = /^\d{4}[-/.年]\d{1,2}[-/.月]\d{1,2}|^\d{1,2}[-/.]\d{1,2}[-/.]\d{4}/;
  function weightOf(declaration) {
    if (typeof declaration !== "object") return 0.8;
    return "tag" in declaration ? 0.95 : "role" in declaration ? 0.9 : 0.8;
  }
  function votesFor(box, control, value) {
    const { el, role, signals, name = "" } = control;
    if (control.day) return signals.map((it) => ["calendar", it === "day's date in an attribute" ? 0.9 : 0.7]);
    if (el.matches("input:is([type=date], [type=datetime-local], [type=month], [type=week])")) return [["date", 0.99]];
    const declared = CATEGORY_OF_ROLE[role];
    const votes = [];
    const vote = (found, ...cast) => found && votes.push(cast);
    if (role === "input" || role === "select" || role === "clickable") {
      const said = role === "clickable" ? "" : `${name} ${placeholderOf(el)}`;
      vote(DATE_WORDS.test(said), "date", 0.7, "date word");
      vote(DATE_VALUE.test(value ?? name), "date", role === "clickable" ? 0.4 : 0.7, "holds a date");
      vote(mentions(el, /^(date|datepicker)$/) && control.turn === void 0, "date", 0.5, "date in class");
    }
    if (role === "link" || role === "clickable") {
      const isNav = (outer) => outer.localName === "nav" || /^(navigation|menubar)$/.test(ariaRole(outer));
      vote(closest(el, isNav), "navigation", 0.8, "inside <nav>");
    }
    if (declared) return votes.length > 0 ? votes : [[declared, weightOf(signals[0])]];
    if (role !== "clickable") return [["other", 0.5]];
    vote(signals.includes("pointer cursor"), "button", 0.35);
    vote(signals.includes("click listener"), "button", 0.35);
    vote(name.length < 30 && isDrawnAsBox(box), "button", 0.2, "drawn as a box");
    vote(mentions(el, /^(btn|button)$/), "button", 0.5, "button in class");
    vote(mentions(el, /^tabs?$/), "tab", 0.75, "tab in class");
    vote(mentions(el, /^(select|dropdown|option)$/), "select", 0.7, "select in class");
    vote(attribute(el, "aria-haspopup") === "listbox", "select", 0.85);
    vote(mentions(el, /^(checkbox|radio|switch)$/), "checkbox", 0.7, "checkbox in class");
    vote(box.tag === "a", "link", 0.6, { tag: "a" });
    return votes.length > 0 ? votes : [["other", 0.3]];
  }
  function classify(box, control, value) {
    const votes = votesFor(box, control, value);
    const doubts = /* @__PURE__ */ new Map();
    for (const [category2, weight] of votes) doubts.set(category2, (doubts.get(category2) ?? 1) * (1 - weight));
    const [[category, doubt] = ["other", 1], rival] = [...doubts].sort((a, b) => a[1] - b[1]);
    const confidence = (1 - doubt) * (1 - (1 - (rival?.[1] ?? 1)) / 3);
    const naming = control.namedBy ? [`named by ${control.namedBy}`] : [];
    const signals = [...control.signals, ...naming, ...votes.flatMap(([, , signal]) => signal ?? [])].map(codeOf);
    return { category, confidence: Math.round(confidence * 100) / 100, signals };
  }

  // src-tauri/crates/browser/js/src/see/rows.ts
  var LONGEST_ROW2 = 900;
  var MANY_CONTROLS = 10;
  var PAGE_PARTS = /^(body|html|main|header|footer|nav|form|h\d)$/;
  function findRows(root) {
    let lists3 = 0;
    function search(box, inRow) {
      if (box.size === 0 || box.control?.day || isField(box.control?.role ?? "")) return;
      const children = boxesIn(box).filter((child) => child.size > 0);
      const candidates = children.filter((child) => child.size <= LONGEST_ROW2 && !isCell(child) && !holdsDays(child));
      const groups = Map.groupBy(candidates, (child) => isDeclaredRow(child) ? child.tag : kindOf(child));
      for (const group of groups.values()) {
        const isRepeated = isList(group, children.length, inRow) && !group.some(isPanel);
        const rows = isRepeated ? group : inRow ? [] : group.filter(isLoneCard);
        if (rows.length > 0) lists3 += 1;
        for (const row of rows) row.list = lists3;
      }
      for (const child of children) search(child, inRow || child.list !== void 0);
    }
    search(root, false);
  }
  var isCell = (box) => box.tag === "td" || box.tag === "th" || /cell|header/.test(ariaRole(box.el));
  var holdsDays = (box) => boxesUnder(box, ({ control }) => control?.day).length > 0;
  var isTableRow = (box) => box.tag === "tr" || ariaRole(box.el) === "row";
  function isDeclaredRow(box) {
    return isTableRow(box) || box.tag === "li" || box.tag === "article" || ariaRole(box.el) === "listitem";
  }
  function isPanel(box) {
    if (isDeclaredRow(box) || boxesUnder(box, ({ control }) => control?.role === "button").length < 4) return false;
    return boxesUnder(box, ({ tag, control }) => tag === "table" || control?.namedBy === "label").length > 0;
  }
  function measure(box) {
    const cells = cellsOf(wordsIn(box));
    const text = cells.map((cell) => cell.text).join(" ");
    return { box, cells: cells.length, text, shape: shapeOf(text) };
  }
  function isList(group, siblings, inRow) {
    const [first, second] = group;
    if (!first || first.tag === "body") return false;
    if (isTableRow(first)) return !(inRow && group.length === 1);
    if (!inRow && isDeclaredRow(first)) return !isOneCardsColumns(group);
    if (!second || isInline(first) && first.tag !== "a") return false;
    const members = group.slice(0, 12).map(measure);
    const most2 = (test) => members.filter(test).length > members.length * 0.6;
    const middle = members[members.length >> 1];
    const isRich2 = ({ cells, text, shape }) => cells >= 2 || shape !== "" && /\S\s+\S/.test(text);
    if (!most2(isRich2) || !most2(({ shape }) => shape === middle.shape)) return false;
    if (!most2(({ box }) => resemble(box, middle.box))) return false;
    if (middle.shape.includes("price") || most2(({ cells }) => cells >= 3)) return true;
    const stacked = !onOneLine(first.rect, second.rect);
    if (stacked) return !inRow || group.length >= 3;
    return group.length >= 3 && group.length >= siblings * 0.75 && !inRow;
  }
  function isOneCardsColumns(group) {
    const [first] = group;
    if (!first || group.length < 3 || !group.every((box) => onOneLine(box.rect, first.rect))) return false;
    return new Set(group.map((box) => measure(box).shape)).size > 2;
  }
  function skeleton(box) {
    const parts = /* @__PURE__ */ new Set();
    visit(box, (inner) => parts.add(kindOf(inner)).size < 30);
    return parts;
  }
  function resemble(a, b) {
    const [ours, theirs] = [skeleton(a), skeleton(b)];
    return ours.intersection(theirs).size >= ours.union(theirs).size * 0.5;
  }
  function isLoneCard(box) {
    if (box.size > 400 || box.floating || isInline(box) || PAGE_PARTS.test(box.tag)) return false;
    const isNamedSo2 = mentions(box.el, /^(card|item|row|result)$/);
    if (!isNamedSo2 && !isDrawnAsBox(box)) return false;
    const { cells, shape } = measure(box);
    const isWholePage = enclosing(box, (outer) => !outer.parent)?.size === box.size;
    if (isWholePage && !isNamedSo2 && !shape.includes("price")) return false;
    if (shape === "" || cells < (isNamedSo2 && shape.includes("price") ? 1 : 2)) return false;
    const isPartOfPage = (inner) => inner.tag === "h1" || isDeclaredRow(inner) || isField(inner.control?.role ?? "");
    if (boxesUnder(box, isPartOfPage).length > 0) return false;
    const controls = boxesUnder(box, ({ control }) => control).length;
    const ownText2 = textOf(box, ({ control }) => control?.role === "button");
    return shape.includes("price") || controls < (/\p{L}/u.test(ownText2) ? MANY_CONTROLS : 3);
  }

  // src-tauri/crates/browser/js/src/see/columns.ts
  var LONGEST_TITLE = 60;
  var WIDEST_GUTTER = 48;
  var isLabelled = ({ name, namedBy }) => name && namedBy !== "class" && namedBy !== "name attribute";
  var isHeadingRow = (row) => row.el.parentElement?.localName === "thead" || boxesIn(row).every(({ tag, el }) => tag === "th" || attribute(el, "role") === "columnheader");
  function nameByPlace(root) {
    for (const box of boxesUnder(root, isControl)) {
      const { control } = box;
      if (!control || isLabelled(control) && control.namedBy !== "neighbour") continue;
      const row = enclosing(box.parent, (outer) => outer.list !== void 0 || isTableRow(outer));
      if (!row) continue;
      if (isToggle(control.role) && isHeadingRow(row) && enclosing(box, isCell)?.size === 0) {
        unname(control);
      } else if (isLabelled(control)) continue;
      else if (isField(control.role) || isToggle(control.role)) {
        const heading = headingOver2(box);
        const name = heading || (isToggle(control.role) || !control.name ? titleOf(row) : "");
        if (name) Object.assign(control, { name, namedBy: heading ? "column" : "row" });
        else if (isToggle(control.role)) unname(control);
      } else if (isEmptyCell(box)) {
        unname(control);
        const heading = headingOver2(box);
        control.appearance = `empty ${heading || "cell"}`;
        if (!heading && boxesIn(row)[0] === box && box.rect.width < WIDEST_GUTTER) delete box.control;
      }
    }
  }
  function unname(control) {
    control.name = "";
    delete control.namedBy;
  }
  function isEmptyCell(box) {
    if (box.size > 0 || box.control?.role !== "clickable" || !isCell(box)) return false;
    const isDrawn3 = (part) => isIcon(part) && (part.tag !== "img" || attribute(part.el, "src") !== "") || part.style.backgroundImage !== "none" || getComputedStyle(part.el, "::before").content !== "none";
    return (box.parent?.size ?? 0) > 3 && ![box, ...boxesUnder(box, () => true)].some(isDrawn3);
  }
  function titleOf(row) {
    const isAside2 = ({ control }) => control && !/^(link|clickable|cell)$/.test(control.role);
    const texts = cellsOf(wordsIn(row, isAside2)).map(({ text }) => text);
    return shorten(texts.find((text) => /\p{L}/u.test(text)) ?? texts[0] ?? "", LONGEST_TITLE);
  }
  var HEADINGS = ":scope > thead > tr:last-child > *, :scope > tbody > tr:first-child > th:not([scope=row])";
  var headingsByTable = /* @__PURE__ */ new WeakMap();
  function headingOver2(box) {
    const table = enclosing(box, ({ tag, el }) => tag === "table" || /^(tree)?grid$|^table$/.test(attribute(el, "role")));
    if (!table) return "";
    let headings = headingsByTable.get(table);
    if (!headings) {
      const cells = table.el.querySelectorAll(table.tag === "table" ? HEADINGS : "[role=columnheader]");
      headings = [...cells].map((cell) => {
        const { left, right: right2 } = cell.getBoundingClientRect();
        return { left, right: right2, text: shorten(tidy(cell.innerText), LONGEST_TITLE) };
      });
      headingsByTable.set(table, headings);
    }
    const { x } = center(box.rect);
    return headings.find(({ left, right: right2 }) => left <= x && x < right2)?.text ?? "";
  }

  // src-tauri/crates/browser/js/src/see/drawings.ts
  var SMALLEST = 64;
  var isLargePicture = ({ ghost, rect }) => !ghost && Math.min(rect.width, rect.height) >= SMALLEST;
  function findDrawings(root) {
    for (const box of boxesUnder(root, (it) => it.tag === "svg" && isLargePicture(it))) {
      const owner = enclosing(box, ({ control }) => control && control.role !== "dialog" && control.role !== "scrollbox");
      if (owner && !isSurface(owner, box)) continue;
      const hasMuteShapes = boxesUnder(box, (inner) => isControl(inner) && isWordless(inner)).length > 0;
      if (!owner && !hasMuteShapes && !(box.traits & Trait.click)) continue;
      const name = owner && !isWordless(owner) && owner.size === 0 ? owner.control?.name : "";
      if (owner) delete owner.control;
      box.control = { el: box.el, role: "drawing", name: name ?? "", signals: [{ tag: "svg" }] };
    }
  }
  function isSurface(owner, drawing2) {
    const wraps = owner === drawing2 || owner === drawing2.parent && boxesIn(owner).length === 1;
    return wraps && owner.control?.role === "clickable" && owner.cursor !== "pointer" && owner.size === drawing2.size;
  }

  // src-tauri/crates/browser/js/src/see/folds.ts
  var MOST = { tips: 7, shapes: 30, squares: 60 };
  var LARGEST_SQUARE = 16;
  var COMMAND = "[onclick], [data-method], [download]";
  function crowdsAmong(boxes2) {
    const isSquare = ({ rect }) => Math.max(rect.width, rect.height) <= LARGEST_SQUARE;
    const isMark = (box) => box.size === 0 && /^(clickable|hoverable|cell)$/.test(box.control?.role ?? "") && (isDrawn2(box) || isSquare(box));
    const homeOf = (box) => isDrawn2(box) ? enclosing(box, ({ tag }) => tag === "svg") : kindOf(box);
    return [...Map.groupBy(boxes2.filter(isMark), homeOf)].flatMap(([home, marks]) => {
      if (typeof home !== "string") {
        const most2 = marks.every(({ control }) => control?.role === "hoverable") ? MOST.tips : MOST.shapes;
        return marks.length > most2 ? [marks] : [];
      }
      const rects = marks.map(({ rect }) => rect);
      const whole = union(rects);
      const isDense = area(whole) < 3 * rects.reduce((sum, rect) => sum + area(rect), 0);
      return marks.length > MOST.squares && isDense && whole.width > 4 * LARGEST_SQUARE ? [marks] : [];
    });
  }
  function cellsAlike(row) {
    const filledBy = (role) => boxesIn(row).flatMap((cell) => {
      const isWhole = (box) => box.control?.role === role && box.size === cell.size;
      const own = cell.size > 0 || role !== "clickable" ? [cell, ...boxesUnder(cell, isControl)].find(isWhole) : isEmptyCell(cell) && cell;
      return own || [];
    });
    const clickable = row.traits & Trait.click || row.cursor === "pointer" ? filledBy("clickable") : [];
    if (clickable.length > 1) return clickable;
    const cells = filledBy("cell");
    if (cells.length > 1) return cells.some(headingOver2) ? cells : [];
    const addressOf2 = ({ el }) => /^(#?$|javascript:)/i.test(attribute(el, "href")) || el.matches(COMMAND) ? el : attribute(el, "href");
    const links = filledBy("link").filter(({ size: size2 }) => size2 > 0);
    return [...Map.groupBy(links, addressOf2).values()].find((same) => same.length > 1) ?? [];
  }
  function cellsToFold(row) {
    const cells = row.control ? [] : cellsAlike(row);
    const lead = cells.find((cell) => /\p{L}{2}/u.test(textOf(cell))) ?? cells.find(({ size: size2 }) => size2 > 0);
    if (!lead || cells.length < 2 || isHeadingRow(row) || isAtWork(row)) return [];
    if (losesSecret(() => wordsIn(row.parent ?? row).reduce((all, { text }) => all + text, ""), "")) return [];
    return [lead, ...cells.filter((cell) => cell !== lead)];
  }
  var MANY_LINKS = 3;
  function plainLinksAmong(controls) {
    const isPlain = ({ el, size: size2, control, traits }) => control?.role === "link" && size2 > 0 && !(traits & Trait.click) && /^(?!#|javascript:)./i.test(attribute(el, "href")) && !el.matches(COMMAND);
    const links = controls.filter(isPlain);
    return new Map(links.length < MANY_LINKS ? [] : links.map((box) => [box, box.el.outerHTML]));
  }
  function isAtWork(row) {
    const { el } = row;
    const isTicked = boxesIn(row).slice(0, 2).some((cell) => cell.el.querySelector("input:checked"));
    return isTicked || el.ariaSelected === "true" || el.matches(":focus-within") || hasStateClass(el, CHOSEN);
  }

  // src-tauri/crates/browser/js/src/see/lines.ts
  var SECTIONS = /^(h[1-6]|header|footer|nav|main|section|aside|form|dialog|table|hr|fieldset)$/;
  var LONGEST_PASSAGE = 600;
  var LONG_LIST = 8;
  var TALLEST_BAR = 64;
  var isFrame = (box) => (box.tag === "iframe" || box.tag === "frame") && !box.ghost && box.rect.height > 4;
  var isRow2 = (box) => box.list !== void 0;
  var isTextual = ({ control }) => control !== void 0 && /^(link|clickable|cell|hoverable|draggable)$/.test(control.role);
  var isLone = (row) => !isDeclaredRow(row) && !row.parent?.children.some((it) => it !== row && isBox(it) && isRow2(it)) && row.rect.height < TALLEST_BAR;
  var ownerOf = (words) => enclosing(words.parent, isControl);
  function iconIn(cell) {
    if (cell.size > 0 || cell.control || boxesUnder(cell, isControl).length > 0) return "";
    const [icon] = boxesUnder(cell, (box) => !box.ghost && box.rect.width > 2 && (isIcon(box) || byPicture(box)));
    const name = icon && (byPicture(icon) || guessName(icon));
    return name ? `(icon: ${shorten(name, 40)})` : "";
  }
  function withoutGutters(row, content) {
    const boxes2 = boxesIn(row);
    const first = content.cells.findIndex((text, at) => text !== "" || boxes2[at] && headingOver2(boxes2[at]));
    return { ...content, cells: content.cells.slice(Math.max(first, 0)) };
  }
  var Writer = class {
    constructor(options2) {
      this.options = options2;
    }
    options;
    lines = [];
    passages = [];
    run = [];
    inlineControls = [];
    prose;
    suggestions;
    depth = 0;
    group = 0;
    slotsOf = mergedRows();
    links = [];
    tableCells = /* @__PURE__ */ new Map();
    write(root) {
      this.box(root);
      this.flush();
      if (!this.options.blocked) {
        this.foldCrowds();
        this.numberTwins();
      }
      return this;
    }
    /** A link that most rows have may be a command, which a script applies to the row that it is in. */
    numberTwins() {
      let number = 0;
      for (const links of Map.groupBy(this.links, ({ list }) => list).values()) {
        const rows = new Set(links.map(({ line }) => line.passage)).size;
        if (rows < LONG_LIST) continue;
        for (const same of Map.groupBy(links, ({ markup }) => markup).values()) {
          if (same.length < 2 || same.length > rows * 0.6) continue;
          number += 1;
          for (const { line } of same) line.twin = number;
        }
      }
    }
    foldCrowds() {
      const own = this.lines.filter(({ kind, folded: folded2 }) => kind === "control" && !folded2);
      const lineOf = new Map(own.map((line) => [line.box, line]));
      for (const crowd of crowdsAmong([...lineOf.keys()])) {
        const [first, ...others] = crowd.flatMap((box) => lineOf.get(box) ?? []);
        if (first) first.more = others.length;
        for (const line of others) line.folded = true;
      }
    }
    /** One text for each column, empty or not, so that a table's row lines up with its headings. */
    columnsOf(row, spell, reads = (_) => true, icon = (_) => "") {
      const textOf3 = (cell) => sentenceOf(cellsOf(wordsIn(cell, isRow2).filter(reads), spell)) || icon(cell);
      const slots = this.slotsOf(row.el);
      if (!slots || slots.length > 1 && new Set(slots).size === 1) return boxesIn(row).map(textOf3);
      for (const cell of boxesIn(row)) this.tableCells.set(cell.el, cell);
      return slots.map((el, at) => {
        if (!el || el === slots[at - 1]) return "";
        const cell = this.tableCells.get(el);
        return cell ? textOf3(cell) : el.parentElement === row.el ? "" : tidy(el.innerText);
      });
    }
    /** The addresses of a box's pictures, and of its links that have no words. */
    addressesIn(box) {
      if (!this.options.links) return [];
      return [box, ...boxesUnder(box, (inner) => enclosing(inner, isRow2) === enclosing(box, isRow2))].flatMap((inner) => {
        const { el, size: size2, ghost } = inner;
        const name = tidy(attribute(el, "alt") || attribute(el, "aria-label") || attribute(el, "title"));
        if (el instanceof HTMLImageElement && !ghost && /^https?:/.test(el.src)) return [`![${name}](${el.src})`];
        return el instanceof HTMLAnchorElement && size2 === 0 && /^https?:/.test(el.href) ? [`[${name}](${el.href})`] : [];
      });
    }
    addresses(box, passage) {
      const all = this.addressesIn(box);
      if (all.length > 0) this.push("text", box, { cells: [all.join(" ")] }, box.rect, passage);
    }
    shows(box) {
      return this.options.blocked || !box.blocked;
    }
    box(box) {
      const isInlineLink = isTextual(box) && flowsInline(box) && box.size > 0 && box.size < LONGEST_NAME;
      if (isRow2(box) && this.shows(box)) {
        this.flush();
        this.prose = void 0;
        this.group += 1;
        this.row(box);
      } else if (isInlineLink && this.shows(box) && boxesUnder(box, isRow2).length === 0) {
        wordsIn(box, void 0, this.run);
        this.inlineControls.push(box, ...boxesUnder(box, isControl));
      } else if (isControl(box) && this.shows(box) && (box.size <= LONGEST_NAME || isField(box.control?.role ?? ""))) {
        this.flush();
        this.group += 1;
        const holdsValue2 = box.control?.role === "textarea";
        const passage = this.addProse(holdsValue2 ? [] : cellsOf(wordsIn(box)));
        this.controls([box, ...boxesUnder(box, isControl)], passage);
        this.addresses(box, passage);
      } else this.content(box);
    }
    content(box) {
      const breaks = !flowsInline(box) || box.control !== void 0 || isFrame(box);
      if (breaks) this.flush();
      if (SECTIONS.test(box.tag)) this.prose = void 0;
      if (isHeading(box)) this.suggestions = suggestionsUnder(box);
      if (this.shows(box)) {
        if (box.control || isFrame(box)) this.group += 1;
        if (box.control || isFrame(box)) this.controls([box], null);
        else if (box.tag === "img" || box.tag === "svg") this.picture(box);
      }
      for (const child of box.children) {
        if (isBox(child)) this.box(child);
        else if (this.shows(box)) {
          if (child.startsLine) this.flush();
          this.run.push(child);
        }
      }
      if (breaks) this.flush();
      if (breaks && !box.control && this.shows(box) && clipsText(box)) {
        this.push("text", box, { cells: [CLIPPED] }, box.rect, null);
      }
      if (SECTIONS.test(box.tag) && !/^h\d/.test(box.tag)) this.prose = void 0;
    }
    picture(box) {
      const { el } = box;
      if (this.addressesIn(box).length > 0) {
        this.flush();
        this.addresses(box, null);
        return;
      }
      const alt = tidy(attribute(el, "alt") || attribute(el, "aria-label"));
      const isDecoration = el.hasAttribute("alt") || el.ariaHidden === "true" || boxesUnder(box, isControl).length > 0;
      if (alt ? box.ghost || box.rect.height < 32 : isDecoration || !isLargePicture(box)) return;
      this.flush();
      this.group += 1;
      const picture = shorten(alt, 100);
      const content = { cells: [alt ? `(image: ${picture})` : "(image)"], picture: picture || void 0 };
      this.push("text", box, content, box.rect, null);
    }
    /** Ends the line of prose under way. Links stay in their sentence, and follow it with their ids. */
    flush() {
      if (this.run.length === 0) return;
      const [run, controls] = [this.run, this.inlineControls];
      this.run = [];
      this.inlineControls = [];
      this.group += 1;
      const standing3 = run.some(isStruck) ? cellsOf(run, withoutStruck) : void 0;
      const passage = this.addProse(cellsOf(run, withStrike), standing3);
      const unsaid = run.filter(({ spent }) => !spent);
      const [first] = unsaid;
      const heading = /^h(\d)$/.exec(enclosing(first?.parent ?? null, ({ tag }) => /^h\d$/.test(tag))?.tag ?? "");
      const speaks = unsaid.some((words) => !ownerOf(words) && (controls.length === 0 || hasWords(words.text)));
      if (first && (speaks || this.options.markdown)) {
        const cells = cellsOf(unsaid, this.spell);
        const marker = heading ? `${"#".repeat(Number(heading[1]))} ` : "";
        const text = marker + sentenceOf(cells);
        if (this.options.markdown) this.partParagraphs(first.parent);
        this.push("text", first.parent, { cells: [text], words: unsaid }, union(cells.map(({ rect }) => rect)), passage);
      }
      if (!this.options.markdown) this.controls(controls, passage);
    }
    /** A blank line tells two paragraphs from the lines of one. */
    partParagraphs(next) {
      const [last2, own] = [this.lines.at(-1)?.box ?? null, next].map((box) => enclosing(box, ({ tag }) => tag === "p"));
      if (last2 && own && last2 !== own) this.push("text", own, { cells: [""] }, own.rect, null);
    }
    spell = (words) => withStrike(words, this.linked(words));
    linked(words) {
      if (!this.options.links) return words.text;
      const link = enclosing(words.parent, ({ tag }) => tag === "a")?.el;
      if (!(link instanceof HTMLAnchorElement) || !/^https?:/.test(link.href) || attribute(link, "href")[0] === "#") {
        return words.text;
      }
      return words.text.replace(/\S(.*\S)?/, (text) => `[${text}](${link.href})`);
    }
    /** One line for the row's own text, then its controls, then any rows within it. */
    row(box, outer) {
      const own = wordsIn(box, isRow2);
      const pieces = box.tag === "tr" && (boxesIn(box).length > 1 || new Set(this.slotsOf(box.el)).size > 1) ? void 0 : cellsOf(own, withStrike);
      const cells = pieces ? textsOf(pieces) : this.columnsOf(box, withStrike);
      const unstruck = () => pieces ? textsOf(cellsOf(own, withoutStruck)) : this.columnsOf(box, withoutStruck).map(tidy);
      const markup = pieces?.map((piece) => markupOf(piece, box)) ?? [];
      const isHeader = isTableRow(box) && boxesIn(box).every(({ tag }) => tag === "th");
      const whole = {
        cells: [...cells, ...outer?.cells ?? []],
        standing: [...own.some(isStruck) ? unstruck() : cells, ...outer?.standing ?? []],
        list: isHeader ? null : box.list ?? null,
        rect: box.rect,
        markup: markup.some(Boolean) ? markup : [],
        aside: isAside(box, this.suggestions)
      };
      const passage = this.passages.push(whole) - 1;
      const isNested = (inner) => enclosing(inner.parent, isRow2) !== box;
      const controls = boxesUnder(box, (inner) => (inner.control || isFrame(inner)) && !isRow2(inner) && !isNested(inner));
      const rows = boxesUnder(box, (inner) => isRow2(inner) && !isNested(inner));
      const isSaidByControl = (words) => {
        const owner = ownerOf(words);
        return words.spent || owner !== void 0 && owner.size <= LONGEST_NAME && enclosing(owner, (it) => it === box);
      };
      const isBar = !this.options.markdown && isLone(box) && controls.every(isTextual) && !shapeOf(cells.join(" ")).includes("price");
      const joinsLinks = controls.filter(isTextual).length > 1 && !box.control && !isBar;
      const speaks = joinsLinks || own.some((words) => !isSaidByControl(words));
      const folded2 = speaks && !this.options.blocked && isTableRow(box) ? cellsToFold(box) : [];
      const [lead] = folded2;
      if (this.options.markdown) this.push("text", box, this.markdownRow(box, own, isHeader), box.rect, passage);
      else if (lead) this.push("control", lead, withoutGutters(box, this.rowText(box, own, true)), lead.rect, passage);
      else if (speaks) this.push("text", box, this.rowText(box, own), box.rect, passage);
      this.addresses(box, passage);
      const indent = speaks || box.control ? 1 : 0;
      this.depth += speaks ? 1 : 0;
      if (box.control) this.controls([box], passage);
      this.depth += indent - (speaks ? 1 : 0);
      const isListed = (control) => this.options.markdown ? control.size === 0 : !folded2.includes(control);
      const start = this.lines.length;
      this.controls(controls.filter(isListed), passage);
      if (speaks && !this.options.blocked) this.noteLinks(this.lines.slice(start), box);
      for (const cell of folded2.slice(1)) this.push("control", cell, { cells: [], folded: true }, cell.rect, passage);
      for (const row of rows) {
        this.group += 1;
        this.row(row, whole);
      }
      this.depth -= indent;
    }
    noteLinks(lines, { list }) {
      const plain2 = plainLinksAmong(lines.map(({ box }) => box));
      for (const line of lines) {
        const markup = plain2.get(line.box);
        if (markup) this.links.push({ line, markup, list });
      }
    }
    rowText(box, own, isFolded = false) {
      const reads = (words2) => {
        const owner = ownerOf(words2);
        return this.options.markdown || !words2.spent && (!owner || owner === box || isTextual(owner));
      };
      const words = own.filter(reads);
      const hasColumns = box.tag === "tr" || isFolded && boxesIn(box).every(isCell);
      const cells = hasColumns ? this.columnsOf(box, this.spell, reads, iconIn) : textsOf(cellsOf(words, this.spell));
      while (hasColumns && !this.options.markdown && cells.at(-1) === "") cells.pop();
      const isCut = !this.options.markdown && [box, ...boxesUnder(box, ({ clips }) => clips)].some(clipsText);
      return { cells: isCut ? [...cells, CLIPPED] : cells, words, row: true };
    }
    markdownRow(box, own, isHeader) {
      const content = this.rowText(box, own);
      if (!isTableRow(box)) return content;
      const { cells } = content;
      const row = `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
      return { cells: [isHeader ? `${row}
|${" --- |".repeat(cells.length)}` : row] };
    }
    controls(boxes2, passage) {
      for (const box of boxes2) {
        const role = box.control?.role ?? "";
        if (isFrame(box)) {
          keyOf(box.el);
          this.push("frame", box, { cells: [] }, contentBox(box.el), null);
        } else if (!this.options.markdown || isField(role) || isToggle(role))
          this.push("control", box, { cells: [] }, box.rect, passage);
        else if (box.size > 0 && box.size <= LONGEST_NAME && !isContainer(role) && !isRow2(box)) {
          const text = cellsOf(wordsIn(box, isControl), this.spell).map((cell) => cell.text);
          this.push("text", box, { cells: [text.join(" ")] }, box.rect, passage);
        }
      }
    }
    addProse(cells, standing3 = cells) {
      if (cells.length === 0) return null;
      const text = sentenceOf(cells);
      const isEntry2 = (line) => shapeOf(line).includes("price") && /\S\s+\S/.test(line);
      const said = this.prose?.cells ?? [];
      if (isEntry2(text) && said.some(isEntry2) || said.join("").length > LONGEST_PASSAGE) this.prose = void 0;
      const rect = union(cells.map((cell) => cell.rect));
      if (!this.prose) {
        this.prose = { cells: [], standing: [], list: null, rect };
        this.passages.push(this.prose);
      }
      this.prose.cells.push(...textsOf(cells));
      this.prose.standing.push(...textsOf(standing3));
      this.prose.rect = union([this.prose.rect, rect]);
      return this.passages.length - 1;
    }
    push(kind, box, content, rect, passage) {
      const { depth, group } = this;
      this.lines.push({ kind, box, ...content, rect, passage, depth, group, floating: box.floating });
    }
  };

  // src-tauri/crates/browser/js/src/see/panels.ts
  var MOST_MISSES = 3;
  var MOST_TESTS = 40;
  var isLifted = ({ style }) => style.position === "fixed" || style.position === "absolute";
  var isWithin = (inner, outer) => area(inner) > 0 && area(intersect(inner, outer)) >= area(inner) * 0.98;
  function hideUnderPanels({ root, veil }) {
    if (veil) return;
    const view = viewport();
    const isLarge = (rect) => area(rect) >= area(view) * 0.35 || rect.height >= view.height * 0.7 && area(rect) >= area(view) * 0.15;
    const isPanel2 = (box) => isLarge(box.rect) && isLarge(intersect(box.rect, box.port)) && !box.ghost && colourOf(box.style.backgroundColor)[3] > 0.9 && enclosing(box, isLifted);
    for (const panel of boxesUnder(root, isPanel2)) {
      const layer = enclosing(panel, isLifted);
      if (!layer || panel.blocked || !hideUnder(root, layer, intersect(panel.rect, panel.port))) continue;
      layer.control ??= { el: layer.el, role: "overlay", signals: ["covers the page"], name: "" };
      layer.control.appearance = "what it covers is left out";
    }
  }
  function hideUnder(root, layer, face2) {
    let [hits, misses] = [0, 0];
    function isUnder({ el, rect }) {
      if (misses >= MOST_MISSES || hits >= MOST_TESTS) return false;
      const hit = elementAt(center(rect));
      const isHidden2 = hit !== null && holds(layer.el, hit) && !scrollsClear(hit, el, rect);
      if (isHidden2) hits += 1;
      else misses += 1;
      return isHidden2;
    }
    function hide(box) {
      box.blocked = true;
      for (const inner of boxesIn(box)) {
        if (isLifted(inner) || area(inner.rect) > 0 && !isWithin(inner.rect, face2)) visit(inner, search);
        else hide(inner);
      }
    }
    function search(box) {
      if (box === layer || box.blocked) return false;
      const isCandidate = (box.size > 0 || box.control) && !box.ghost && isWithin(box.rect, face2);
      if (isCandidate && !enclosing(layer, (it) => it === box) && isUnder(box)) hide(box);
      return !box.blocked && box.list === void 0;
    }
    visit(root, search);
    return hits > 0;
  }

  // src-tauri/crates/browser/js/src/see/runs.ts
  var SHORT_RUN = 16;
  var LONG_RUN = 256;
  function withoutFarRuns(nodes, reach, wanted) {
    const sideOf = (rect) => rect.height ? Number(rect.y > bottom(reach)) - Number(bottom(rect) < reach.y) : 0;
    const near = [];
    function isFar(start, end) {
      const [first, last2] = [elementBetween(nodes, start, end), elementBetween(nodes, end - 1, start - 1)];
      if (!first || !last2) return false;
      const [head, foot] = [first.getBoundingClientRect(), last2.getBoundingClientRect()];
      if (Math.abs(sideOf(head) + sideOf(foot)) !== 2) return false;
      return end - start <= SHORT_RUN || head.x === foot.x && head.y < foot.y && flows(first) && flows(last2);
    }
    function search(from, to, stride) {
      for (let start = from; start < to; start += stride) {
        const end = Math.min(start + stride, to);
        if (isFar(start, end)) continue;
        if (stride > SHORT_RUN) search(start, end, SHORT_RUN);
        else for (let at = start; at < end; at++) near.push(nodes[at]);
      }
    }
    search(0, nodes.length, LONG_RUN);
    const kept = /* @__PURE__ */ new Set([...near, ...wanted]);
    return kept.size === near.length ? near : Array.from(nodes).filter((node) => kept.has(node));
  }
  function elementBetween(nodes, start, end) {
    for (let at = start; at !== end; at += Math.sign(end - start)) {
      const node = nodes[at];
      if (node instanceof Element) return node;
    }
    return void 0;
  }
  function flows(el) {
    const { position, order, transform } = getComputedStyle(el);
    return (position === "static" || position === "relative") && order === "0" && transform === "none";
  }

  // src-tauri/crates/browser/js/src/see/walk.ts
  var MOST_BOXES = 15e4;
  var DEEPEST3 = 800;
  var LONG_LIST2 = 200;
  var UNRENDERED = /* @__PURE__ */ new Set(["head", "script", "style", "template", "noscript", "link", "meta", "defs", "title"]);
  var LEAVES2 = /* @__PURE__ */ new Set(["select", "textarea", "iframe", "frame", "canvas", "video", "audio", "object", "input", "img"]);
  var NATIVE = /* @__PURE__ */ new Set(["button", "input", "select", "textarea"]);
  var askedHosts = /* @__PURE__ */ new WeakSet();
  function walk(reach, whole, abridger) {
    const { veil, carriers } = findLayers();
    const boxes2 = /* @__PURE__ */ new Map();
    const hosts2 = [];
    const fixed = fixedBounds();
    const traitsOf2 = traitsAhead();
    const range = document.createRange();
    let truncated = false;
    let space = "";
    let startsLine = false;
    function isOutOf(reaches2, el, rect) {
      if (area(rect) === 0 || reaches2.some((near) => overlaps(rect, near)) || carriers.has(el)) return false;
      if (reaches2.every((near) => rect.y > near.y + near.height)) return true;
      const spread = { ...rect, width: el.scrollWidth, height: el.scrollHeight };
      return !reaches2.some((near) => overlaps(spread, near));
    }
    function enter(el, scope) {
      const tag = el.localName;
      if (UNRENDERED.has(tag) || tag === BAR_TAG) return void 0;
      if (tag === "br") {
        startsLine = true;
        return void 0;
      }
      const rect = plain(el.getBoundingClientRect());
      const isNear = overlaps(rect, scope.flow.reach);
      if (!isNear && isOutOf([scope.flow.reach, scope.absolute.reach, fixed.reach], el, rect)) return void 0;
      const style = styleOf(el);
      const { display } = style;
      if (display === "none") return void 0;
      const { position } = style;
      const bounds = position === "fixed" ? fixed : position === "absolute" ? scope.absolute : scope.flow;
      if ((!isNear || bounds !== scope.flow) && isOutOf([bounds.reach], el, rect)) return void 0;
      if (isClippedAway(style, position)) return void 0;
      if (boxes2.size >= MOST_BOXES || scope.depth >= DEEPEST3) {
        truncated = true;
        return void 0;
      }
      const opacity = scope.opacity * opacityOf(style);
      const blocked = scope.parent?.blocked ?? veil !== null;
      const box = {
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
        traits: NATIVE.has(tag) ? 0 : traitsOf2(el),
        ghost: opacity < 0.05 || style.visibility !== "visible" || area(rect) > 0 && !overlaps(rect, bounds.clip, 2),
        blocked: blocked && veil !== null && el !== veil && !(position !== "static" && liesOver(veil, el, rect)),
        floating: (scope.parent?.floating ?? false) || position === "fixed" || isPopup(style, position),
        scrolls: false,
        size: 0
      };
      boxes2.set(el, box);
      if (LEAVES2.has(tag) || opacity < 0.05 || style.contentVisibility === "hidden") return box;
      const flow = innerBounds(box, takeWhole(bounds, rect));
      const anchors = position !== "static" || flow !== scope.absolute && style.transform !== "none";
      fill(box, { parent: box, flow, absolute: anchors ? flow : scope.absolute, opacity, depth: scope.depth + 1 });
      return box;
    }
    function innerBounds(box, outer) {
      const { el, style, rect, display } = box;
      if (display === "inline" || display === "contents" || style.overflow === "visible" || !ownsItsOverflow(el)) {
        return outer;
      }
      box.scrolls = scrollsNatively(el, style) || Boolean(box.traits & Trait.wheel) && overflows(el).y;
      box.clips = !box.scrolls;
      return box.scrolls ? insideScroller(outer, el, rect, style, whole) : insideClipper(outer, rect, style);
    }
    function fill(box, scope) {
      const root2 = shadowOf(box.el);
      if (root2) watchRoot(root2);
      const nodes = nodesIn(box.el, scope.flow.reach);
      for (let at = 0, node = nodes[0]; node; node = nodes[++at]) {
        if (node instanceof Text) read(node, box, scope.flow);
        const child = node instanceof Element ? enter(node, scope) : void 0;
        if (!child) continue;
        box.children.push(child);
        box.size += child.size;
      }
      if (!root2 && !askedHosts.has(box.el) && mayHideRoot(box)) {
        askedHosts.add(box.el);
        hosts2.push(box.el);
      }
    }
    function nodesIn(el, reach2) {
      if (el instanceof HTMLDetailsElement && !el.open) return childrenOf(el).filter((it) => it.nodeName === "SUMMARY");
      const within = (nodes, area2) => withoutFarRuns(
        nodes,
        area2,
        [...carriers].filter((carrier) => parentOf(carrier) === el)
      );
      if (abridger) {
        const all = childrenOf(el);
        const kept = abridger.keep(all, (area2) => within(all, area2));
        return kept.length > LONG_LIST2 ? within(kept, reach2) : kept;
      }
      const first = childrenOf(el, LONG_LIST2 + 1);
      return first.length > LONG_LIST2 ? within(childListOf(el), reach2) : first;
    }
    function read(node, box, bounds) {
      const { data } = node;
      const text = collapse(data);
      const isBlank2 = text === "" || text === " ";
      if (isBlank2) space = text || space;
      if (isBlank2 || box.ghost && box.style.visibility !== "visible") return;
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
    const top2 = document.documentElement;
    carriers.add(top2);
    const root = enter(top2, { parent: null, flow: page, absolute: page, opacity: 1, depth: 0 });
    return { root: root ?? emptyBox(top2), boxes: boxes2, veil, hosts: hosts2, truncated };
  }
  function opacityOf({ opacity, filter }) {
    return Number(opacity) * (filter === "none" ? 1 : Number(/opacity\(([\d.]+)\)/.exec(filter)?.[1] ?? 1));
  }
  function isPopup(style, position) {
    return position === "absolute" && Number(style.zIndex) > 1;
  }
  function mayHideRoot({ el, tag, rect, traits, children }) {
    if (traits & Trait.closedRoot) return true;
    if (tag.includes("-") && el.matches(":defined")) return true;
    if (children.length > 0 || rect.height < 8 || !/^(div|span|p|section|article|aside|main|nav)$|-/.test(tag))
      return false;
    if (childrenOf(el, 1).length > 0) return false;
    return String(el.computedStyleMap().get("height")) === "auto" && getComputedStyle(el, "::before").content === "none";
  }
  function emptyBox(el) {
    const rect = { x: 0, y: 0, width: 0, height: 0 };
    const flags = { ghost: true, blocked: false, floating: false, scrolls: false };
    const look2 = { style: getComputedStyle(el), display: "block", position: "static", cursor: "auto" };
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
      ...look2
    };
  }

  // src-tauri/crates/browser/js/src/see/stillness.ts
  var last;
  function layOut() {
    document.documentElement?.getBoundingClientRect();
  }
  function residueOf({ root }, traitsOf2) {
    let residue = `${scrollX},${scrollY}`;
    for (const box of boxesUnder(root, () => true)) {
      const { el, tag, scrolls: scrolls2, clips } = box;
      if (scrolls2 || clips) residue += `,${el.scrollLeft},${el.scrollTop}`;
      residue += NATIVE.has(tag) ? `,${el.value}` : `,${traitsOf2(box)}`;
    }
    return residue;
  }
  function unlessStill(terms, look2) {
    const conditions = JSON.stringify([terms, mutationCount()]);
    const isMoving = runningAnimations().length > 0;
    if (!isMoving && last?.conditions === conditions) {
      const traitsOf2 = traitsAhead();
      if (last.residue === residueOf(last.sight, ({ el }) => traitsOf2(el))) return last.sight;
    }
    const sight = look2();
    const residue = residueOf(sight, ({ traits }) => traits);
    last = isMoving || sight.hosts.length > 0 ? void 0 : { sight, conditions, residue };
    return sight;
  }

  // src-tauri/crates/browser/js/src/see/snapshot.ts
  var MARGIN2 = { above: 400, below: 800, beside: 600 };
  function surroundings() {
    const wide = inflate(viewport(), MARGIN2.beside, 0);
    return { ...wide, y: -MARGIN2.above, height: innerHeight + MARGIN2.above + MARGIN2.below };
  }
  function look(reach, whole, abridger) {
    const sight = walk(reach, whole, abridger);
    findControls(sight);
    findCalendars(sight);
    for (const box of boxesUnder(sight.root, ({ control }) => control)) {
      if (box.control && box.control.name === void 0) nameControl(box, box.control, sight);
    }
    findDrawings(sight.root);
    findRows(sight.root);
    nameByPlace(sight.root);
    describeAppearances(sight.root);
    hideUnderPanels(sight);
    for (const box of findHoverControls(sight)) {
      if (box.control && box.control.name === void 0) nameControl(box, box.control, sight);
    }
    return sight;
  }
  function glimpse() {
    const { scrollWidth, scrollHeight } = pageScroller();
    return {
      url: location.href,
      title: document.title,
      viewport: {
        width: innerWidth,
        height: innerHeight,
        scale: devicePixelRatio,
        scroll_x: scrollX,
        scroll_y: scrollY,
        page_width: scrollWidth,
        page_height: scrollHeight
      }
    };
  }
  var asked = { frame: null, mask: { fields: [], needles: [], secrets: [] } };
  var seen;
  var lastRequest = () => asked;
  var lastSight = () => seen;
  function snapshot({ scope, frame, moment, mask, cues, deed: deed2, renderings }) {
    asked = { frame, mask };
    useMask(mask);
    if (moment === "before") arm(deed2 ?? 0);
    const placement = new Placement(frame?.drawnAt ?? null);
    const links = scope === "linked";
    const whole = scope !== "near";
    const near = frame ? intersect(surroundings(), placement.fromTop(frame.reach)) : surroundings();
    const abridger = cues ? new Abridger(cues, surroundings()) : void 0;
    const lookAfresh = () => look(whole ? EVERYWHERE : near, whole, abridger);
    const sight = renderings ? unlessStill([renderings, near, mask], lookAfresh) : lookAfresh();
    const { lines, passages } = new Writer({ markdown: links || scope === "markdown", links, blocked: whole }).write(
      sight.root
    );
    if (!whole) seen = sight;
    const tellsChanges = moment !== "before" && moment !== "during";
    const changes2 = tellsChanges ? changesSince(sight) : void 0;
    const notices = moment === "during" ? [] : noticesIn(sight, tellsChanges ? "after" : "before");
    if (moment === "between") {
      rest();
      arm(deed2 ?? 0);
      noticesIn(sight, "before");
    }
    if (moment === "before" || moment === "between") {
      remember(sight);
      awaitInput(deed2 ?? 0, sight);
    }
    if (moment === "after") rest();
    const contexts = /* @__PURE__ */ new Map();
    const view = viewport();
    const shownOf = ({ port }, rect) => {
      if (!frame && port.width === view.width && port.height === view.height) return null;
      const whole2 = placement.toTop(frame ? rect : intersect(rect, view));
      const own = placement.toTop(intersect(rect, port));
      const part = frame ? intersect(own, frame.shown) : own;
      return area(whole2) - area(part) > 1 ? part : null;
    };
    const encode = ({ kind, box, rect, words = [], ...line }) => lean({
      ...line,
      rect: placement.toTop(rect),
      shown: kind === "text" ? null : shownOf(box, rect),
      control: kind === "control" && box.control ? describe2(box, box.control, contexts) : null,
      frame_key: kind === "frame" ? keyOf(box.el) : null,
      key: kind === "text" && scope === "whole" ? keyOf(box.el) : null,
      opening: scope === "whole" ? openingOf(box, words) : null
    });
    return {
      ...glimpse(),
      reach: placement.toTop(near),
      lines: lines.map(encode),
      passages: passages.map(({ standing: standing3, rect, ...passage }) => ({
        ...passage,
        rect: placement.toTop(rect),
        standing: standing3.some((text, at) => text !== passage.cells[at]) ? standing3 : []
      })),
      veiled: sight.veil !== null && boxesUnder(sight.root, (box) => box.blocked && (box.control || box.size > 0)).length > 0,
      truncated: sight.truncated,
      abridged: abridger?.outcome(),
      hosts: sight.hosts.map((host) => keyOf(host)),
      gone_keys: sweep(),
      changes: changes2,
      notices
    };
  }
  function lean(full) {
    const kept = {};
    for (const name in full) {
      const value = full[name];
      if (Array.isArray(value) ? value.length > 0 : (value ?? false) !== false) kept[name] = value;
    }
    return kept;
  }
  function openingOf({ el }, words) {
    const [first] = cellsOf(words.filter(({ node }) => el.contains(node)));
    return first?.text.split(" ")[0] ?? "";
  }
  function describe2(box, control, contexts) {
    if (control.name && splitsSecret(control.el)) control.name = MASK;
    const { el, role, name = "", day } = control;
    const value = valueIn(box, control);
    const password = isSecret(el);
    const written4 = password ? writtenIn(el) : null;
    const extra = day ? shorten(textOf(day.cell).replace(name, "").trim(), 60) : "";
    return lean({
      key: keyOf(el, box.el),
      element: lean({
        role,
        name,
        value,
        password,
        date: day?.date ?? null,
        ...day ? { detail: extra, captions: extra ? [extra] : [] } : particularsOf(box, control, value),
        typed: written4,
        takes_drops: control.takesDrops,
        states: statesOf(box, control),
        ...classify(box, control, value)
      }),
      anchor: day?.date ?? control.anchor ?? name,
      context: day ? NO_CONTEXT : contextOf(box, contexts),
      outside: day?.outside ?? false,
      turn: control.turn ?? null,
      restless: enclosing(box, (outer) => isRestless(outer.el)) !== void 0
    });
  }
  var NO_CONTEXT = { cells: [], cut: [], row: false };
  var LONGEST_CONTEXT = 200;
  var isPopup2 = ({ floating, position, style }) => floating && (position === "fixed" || position === "absolute" && Number(style.zIndex) > 1);
  function contextOf(box, known) {
    const speaks = (outer) => outer.size > LONGEST_CONTEXT || wordsIn(outer, isControl).some(({ spent }) => !spent);
    const row = enclosing(box, (outer) => outer.list !== void 0 && outer.size > box.size);
    const group = row ?? enclosing(box.parent, speaks);
    const isRegion = (outer) => outer.size > LONGEST_CONTEXT || outer.rect.height > TALLEST_ROW || /^(body|html)$/.test(outer.tag);
    if (!group || !row && isRegion(group)) return NO_CONTEXT;
    let context = known.get(group);
    if (!context) {
      const isAside2 = (inner) => isPopup2(inner) || isControl(inner) && !(row && /link|cell|clickable/.test(inner.control?.role ?? ""));
      const cells = cellsOf(
        wordsIn(group, isAside2),
        (words) => ticks(words.node) ? words.text.replace(/\d+/g, "#") : words.text
      );
      const kept = cells.slice(0, 16).map(({ text }) => shorten(text, 80));
      context = { cells: kept, cut: kept.map((text, at) => text !== cells[at]?.text), row: row !== void 0 };
      const allWords = () => wordsIn(group).reduce((all, { text }) => all + text, "");
      if (losesSecret(allWords, context.cells.join(""))) context = NO_CONTEXT;
      known.set(group, context);
    }
    return context;
  }

  // src-tauri/crates/browser/js/src/demonstration/strokes.ts
  var zero = null;
  var deed = 0;
  var isOn = () => zero !== null;
  var latestDeed = () => deed;
  function countFrom(time) {
    zero = time;
  }
  function tell(note2) {
    if (typeof waymarkShown === "function") waymarkShown(written({ deed, ...note2 }));
  }
  function begin(event, describe3) {
    deed = Math.max(deed + 1, Date.now() - (zero ?? 0));
    const look2 = snapshot({ ...lastRequest(), scope: "near", moment: "between", deed });
    const sight = lastSight();
    if (!sight) return;
    tell({ about: "begun", document: documentName, is_top: window === top, snapshot: look2, input: describe3(sight) });
    noteInput(event);
    if (event.type === "pointerdown") notePress(event);
  }
  function restAfter(latest2) {
    const sight = lastSight();
    if (deed > latest2 || !sight) return;
    rest();
    remember(sight);
  }

  // src-tauri/crates/browser/js/src/demonstration/targets.ts
  var MENU_GAP = 24;
  var DEEPEST_MENU = 4;
  var UNDER_CURSOR = /(^|[-_])(active|highlight(ed)?|focus(ed)?|hover(ing)?|current|selected)$/;
  function boxOf(el, sight) {
    const drawn = closest(el, (it) => sight.boxes.has(it));
    return (drawn && sight.boxes.get(drawn)) ?? null;
  }
  function controlOf(el, sight) {
    const own = (it) => boxesUnder(sight.root, (box) => box.control?.el === it && it)[0];
    const direct = own(el);
    if (direct && isControl(direct)) return direct;
    return enclosing(boxOf(el, sight), isControl) ?? own(el.closest("label")?.control);
  }
  var keyOfControl = (box) => box ? keyOf(box.control?.el ?? box.el) : null;
  function plainText(el, sight) {
    const box = boxOf(el, sight);
    return box && box.size > 0 && box.size <= 200 ? { key: keyOf(box.el), words: shorten(textOf(box), 200) } : null;
  }
  var layerOf2 = (box) => enclosing(box, (outer) => /absolute|fixed/.test(outer.style.position) && outer.size > 0);
  function highlighted(field, sight) {
    const named = field.getRootNode().getElementById(attribute(field, "aria-activedescendant"));
    const declared = named?.checkVisibility() && controlOf(named, sight);
    if (declared && declared.control?.el !== field) return declared;
    const around = inflate(field.getBoundingClientRect(), MENU_GAP, MENU_GAP);
    const isBeside = (layer) => layer && !holds(layer.el, field) && overlaps(layer.rect, around);
    const isMarked2 = ({ el }) => el.ariaSelected === "true" || hasStateClass(el, UNDER_CURSOR);
    const marked = boxesUnder(sight.root, (box) => isControl(box) && isMarked2(box) && isBeside(layerOf2(box)));
    return marked.length === 1 ? marked[0] : void 0;
  }
  function hoveredFor(target, { pressed, trail: trail2, earlier }, sight) {
    const openers = hoverOpeners();
    const reacts = (box) => openers.has(box.el) || (box.traits & Trait.hover) !== 0;
    const isOrWasControl = (box) => box.control ? isControl(box) : isControlSurface(box.el);
    const passed = trail2.flatMap((el) => enclosing(boxOf(el, sight), isOrWasControl) ?? []);
    const path = [];
    for (let layer = layerOf2(target); layer && path.length < DEEPEST_MENU; ) {
      const { el, rect } = layer;
      const isNew = earlier?.boxes.get(el)?.ghost ?? true;
      const opens = (box) => {
        const host = [box, box.parent].find((it) => it && reacts(it));
        if (!host || box.blocked || holds(el, box.el)) return false;
        const isByStyle = openers.has(host.el) && holds(host.el, el);
        return isByStyle || isNew && overlaps(inflate(host.rect, MENU_GAP, MENU_GAP), rect);
      };
      const around = enclosing(layer.parent, isOrWasControl);
      const opener = (around ? [around, ...passed] : passed).findLast(opens);
      if (!opener || path.includes(opener) || holds(opener.el, pressed ?? null)) break;
      path.unshift(opener);
      layer = layerOf2(opener);
    }
    return path;
  }

  // src-tauri/crates/browser/js/src/demonstration/entries.ts
  var entry;
  var focused;
  var given = [];
  var givenFile = (at) => given[at];
  var isFilling = (el) => entry?.el === el;
  var fieldOf = (el) => inspect(keyOf(el));
  function noteFocus(el) {
    focused = { el, value: rawValue(el) };
  }
  function tellValue() {
    if (!entry?.el.isConnected || rawValue(entry.el) === entry.told) return;
    entry.told = rawValue(entry.el);
    tell({ about: "value", text: entry.told });
  }
  function endEntry() {
    tellValue();
    entry = void 0;
  }
  function forgetEntry(deed2 = latestDeed()) {
    if (deed2 === latestDeed()) entry = void 0;
  }
  function surroundings2() {
    const entered = [...document.querySelectorAll("input")].filter((it) => !isSecret(it)).map((it) => it.value);
    return [location.href, document.title, document.body.innerText.slice(0, 2e4), ...entered].join(" ");
  }
  function beginEntry(event, el, was = rawValue(el)) {
    if (!isFilling(el)) {
      endEntry();
      const secret = isSecret(el) ? { origin, name: el.name, around: surroundings2() } : null;
      const is_day = el instanceof HTMLInputElement && el.type === "date";
      begin(event, (sight) => ({ kind: "entry", key: keyOfControl(controlOf(el, sight)), was, secret, is_day }));
      entry = { el, told: was };
    }
    setTimeout(tellValue);
  }
  function notePick(event, el) {
    const was = focused?.el === el ? focused.value : "";
    if (el instanceof HTMLSelectElement) {
      endEntry();
      const labels = [...el.selectedOptions].map(({ label }) => tidy(label));
      begin(event, (sight) => ({ kind: "choice", key: keyOfControl(controlOf(el, sight)), was, labels }));
      noteFocus(el);
    } else {
      beginEntry(event, el, was);
      tellValue();
    }
  }
  function noteFiles(event, el, files) {
    endEntry();
    const first = given.push(...files) - files.length;
    const names = [...files].map(({ name }) => name);
    begin(event, (sight) => ({ kind: "files", key: keyOfControl(controlOf(el, sight)), first, names }));
  }
  function noteLineBreak(el) {
    if (entry?.el !== el || entry.told.trim() === "") return;
    const before = entry;
    entry = void 0;
    setTimeout(() => {
      if (!el.isConnected || rawValue(el).trim() === "") return tell({ about: "submitted" });
      entry ??= before;
      tellValue();
    });
  }

  // src-tauri/crates/browser/js/src/demonstration/listen.ts
  var SHORTEST_DRAG = 16;
  var LONGEST_TRAIL = 60;
  var EDITING_KEY = /^(.|Backspace|Delete|Process)$/u;
  var COMMAND_KEY = /^(Enter|Escape|F2|Delete|(Control|Meta)\+(Enter|s))$/;
  var press;
  var lastPressed;
  var trail = [];
  var hasArrowed = false;
  function targetOf(event) {
    const [first] = event.composedPath();
    if (!(first instanceof Element)) return void 0;
    const inner = event instanceof MouseEvent ? elementAt({ x: event.clientX, y: event.clientY }) : focusedElement();
    const el = inner && holds(first, inner) && inner.getRootNode() !== first.getRootNode() ? inner : first;
    return closest(el, isEditor) ?? el;
  }
  function beginPress(event, el) {
    endEntry();
    const pointer2 = event.type === "pointerdown" ? event : void 0;
    const way = { pressed: lastPressed, trail, earlier: lastSight() };
    begin(event, (sight) => {
      const control = controlOf(el, sight);
      const { x = 0, y = 0, width = 0, height = 0 } = control?.rect ?? {};
      return {
        kind: "press",
        key: keyOfControl(control),
        text: control ? null : plainText(el, sight),
        is_right: pointer2?.button === 2,
        at: pointer2 && width * height > 0 ? { x: (pointer2.clientX - x) / width, y: (pointer2.clientY - y) / height } : null,
        hovered: control && pointer2 ? hoveredFor(control, way, sight).map(keyOfControl) : []
      };
    });
    [lastPressed, trail] = [el, []];
  }
  function pointerdown(event, el) {
    hasArrowed = false;
    const isOnScrollbar = event.offsetX > el.clientWidth && el.clientWidth > 0 && el.scrollHeight > el.clientHeight;
    const isNative2 = el.closest("select") !== null || fieldOf(el)?.kind === "picked";
    if (isOnScrollbar || isNative2 || isFilling(el)) return;
    press = { el, x: event.clientX, y: event.clientY };
    beginPress(event, el);
  }
  function release(event) {
    if (!press) return;
    const [sight, point2] = [lastSight(), { x: event.clientX, y: event.clientY }];
    const hasDragged = Math.hypot(point2.x - press.x, point2.y - press.y) > SHORTEST_DRAG;
    const source = press.el;
    const under2 = hasDragged ? document.elementsFromPoint(point2.x, point2.y).find((it) => !holds(source, it)) : void 0;
    press = void 0;
    tell({ about: "ended", onto: under2 && sight ? keyOfControl(controlOf(under2, sight)) : null });
  }
  function keydown(event, el) {
    const { key, ctrlKey, metaKey, altKey, shiftKey, isComposing } = event;
    const name = `${ctrlKey ? "Control+" : ""}${metaKey ? "Meta+" : ""}${key}`;
    const field = fieldOf(el);
    const takesText2 = field?.kind === "text";
    const wasArrowing = hasArrowed;
    hasArrowed = /^Arrow/.test(key);
    if (isComposing || altKey) return;
    if (takesText2 && EDITING_KEY.test(name)) {
      beginEntry(event, el);
    } else if (key === "Tab") {
      endEntry();
      tell({ about: "ended" });
    } else if (name === "Enter" && field?.multiline) {
      if (!shiftKey) noteLineBreak(el);
    } else if (/^(Enter| )$/.test(name) && isPressedByKey(el, key)) {
      beginPress(event, el);
      tell({ about: "ended" });
    } else if (COMMAND_KEY.test(name) && !event.repeat && !(el instanceof HTMLSelectElement)) {
      endEntry();
      begin(event, (sight) => {
        const option = name === "Enter" && wasArrowing ? highlighted(el, sight) : void 0;
        return { kind: "key", key: keyOfControl(controlOf(el, sight)), name, option: keyOfControl(option) };
      });
    }
  }
  function isPressedByKey(el, key) {
    const isToggle2 = el.matches("[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch]");
    const isLink = el.matches("a[href], [role=link]");
    const isButton4 = el.matches("button, summary, [type=submit], [type=button], [role=button], [role=tab]");
    const isItem = el.matches("[role^=menuitem], [role=option], [role=gridcell]");
    return isButton4 || isItem || (key === " " ? isToggle2 : isLink);
  }
  function input(event, el) {
    const kind = fieldOf(el)?.kind;
    if (kind === "select" || kind === "picked") {
      notePick(event, el);
    } else if (el instanceof HTMLInputElement && el.files?.length) {
      noteFiles(event, el, el.files);
    } else if (isFilling(el)) {
      tellValue();
    } else if (el.matches(":autofill")) {
      notePick(event, el);
    }
  }
  function beforeinput(event, el) {
    const isBreak = /^insert(LineBreak|Paragraph)$/.test(event.inputType);
    if (!isBreak && fieldOf(el)?.kind === "text") beginEntry(event, el);
  }
  function click(event, el) {
    if (!hasArrowed || !el.matches("[type=radio]")) return;
    beginPress(event, el);
    tell({ about: "ended" });
  }
  function drop(event, el) {
    if (event.dataTransfer?.files.length) noteFiles(event, el, event.dataTransfer.files);
    else release(event);
  }
  var HANDLERS = {
    pointerdown,
    pointerup: release,
    contextmenu: release,
    dragend: release,
    drop,
    click,
    keydown,
    beforeinput,
    paste: beforeinput,
    input,
    dblclick: () => tell({ about: "doubled" }),
    focusin: (_, el) => noteFocus(el),
    pointerover: (_, el) => {
      trail = [...trail.slice(-LONGEST_TRAIL), el];
    }
  };
  function hear3(event) {
    if (!event.isTrusted || !isOn() || isForBar(event)) return;
    const el = targetOf(event);
    if (el) quietly(() => HANDLERS[event.type]?.(event, el));
  }
  function hearIfApart(event) {
    if (!event.target.isConnected) hear3(event);
  }
  function noteChooser(event) {
    event.submitter?.addEventListener("input", hearIfApart);
  }
  function noteScroll(event) {
    if (event.isTrusted && isOn()) tell({ about: "scrolled" });
  }
  function keepListening() {
    if (!isOn()) return;
    guardInput();
    listen();
    watchRoot(document);
    for (const type in HANDLERS) addEventListener(type, hear3, { capture: true, passive: true });
    addEventListener(CHOOSING, noteChooser);
    addEventListener("scrollend", noteScroll, { capture: true, passive: true });
  }
  function attend(zero2) {
    forgetEntry();
    countFrom(zero2);
    keepListening();
  }

  // src-tauri/crates/browser/js/src/lists/moves.ts
  var LONGEST_TIMER_MS = 3e3;
  var DRAWING_MS = 60;
  var FILLING_MS = 4e3;
  var LINGER_MS = 250;
  var began = 0;
  var armed2 = -Infinity;
  var course = {};
  var pressing = (el) => ({
    key: keyOf(el),
    label: el instanceof HTMLInputElement ? el.value : wordsShown(el) || labelOf(el)
  });
  function hash(text) {
    let sum = 0;
    for (let at = 0; at < text.length; at++) sum = Math.imul(sum, 31) + text.charCodeAt(at) | 0;
    return sum;
  }
  var digestOf = ({ track }) => hash([track.first, track.count, track.opening, ...track.tail].join("\n"));
  var lastKeyOf = (standing3) => keyAt(standing3, standing3.list.rows.length - 1);
  function scrollBy({ scroller, scripted }, by) {
    if (scroller !== pageScroller()) scroller.scrollIntoView({ block: "nearest", behavior: "instant" });
    if (scripted) return { at: center(intersect(scroller.getBoundingClientRect(), viewport())), by };
    scroller.scrollBy({ top: by, behavior: "instant" });
    return void 0;
  }
  async function scrollOn({ extent, track }) {
    if (!extent) return void 0;
    const { last: last2, port, room } = extent;
    const by = track.virtual ? last2.y - port.y - port.height * 0.2 : bottom(last2) - port.y - port.height * 0.5;
    if (room > 2) return scrollBy(extent, Math.max(by, 1));
    if (!extent.scripted) scrollBy(extent, -port.height);
    await nextFrame();
    return scrollBy(extent, port.height);
  }
  async function planMove(name, toward, fresh2, widens, lastRead) {
    const standing3 = survey().find((it) => it.name === name);
    if (!standing3) return { move: "lost" };
    const { list, pager, extent, track, page, total, before, after } = standing3;
    const lastKey2 = Math.min(lastKeyOf(standing3), Number(lastRead ?? Infinity));
    const trail2 = (way, goal = page ?? 1, brief = false) => {
      began = performance.now();
      if (fresh2 || way === "page" || began - armed2 > 3e4) {
        armed2 = began;
        ask({ about: "arm", deed: 0 });
      }
      course = { firstRow: list.rows[0] };
      const { kind, title } = list;
      const [digest, opening] = [digestOf(standing3), hash(track.opening)];
      return { name, kind, title, way, brief, digest, lastKey: lastKey2, opening, page, goal };
    };
    const scroll2 = (trail3, wheel) => {
      const expects_more = (total ?? 0) > track.first + track.count && !pager.onward;
      return { move: "scroll", trail: trail3, wheel, brief: trail3.brief, expects_more };
    };
    if (toward === "start") {
      if (pager.back && (before === "page" || (page ?? 1) > 1)) {
        const goal = typeof pager.back.step === "number" ? pager.back.step : 1;
        return { move: "press", ...pressing(pager.back.el), trail: trail2("page", goal), may_end: page === void 0 };
      }
      if (before === "virtual" && extent) return scroll2(trail2("top"), scrollBy(extent, -extent.scroller.scrollHeight));
      if (before) return { move: "no_way" };
      return widens && sideScroller(list) ? scroll2(trail2("across")) : { move: "none" };
    }
    if (lastKey2 < lastKeyOf(standing3)) return scroll2(trail2("scroll", page, true));
    if (after === "virtual" || after === "scroll") return scroll2(trail2("scroll"), await scrollOn(standing3));
    if (!after) return { move: "none" };
    if (extent && !track.ended && extent.room > 2 && bottom(extent.last) > bottom(extent.port)) {
      return scroll2(trail2("scroll", page, true), await scrollOn(standing3));
    }
    if (!pager.onward) return { move: standing3.failed ? "failed" : "no_way" };
    const may_end = pager.mayEnd || total === track.first + track.count;
    const pressed = after === "page" ? trail2("page", (page ?? 1) + 1) : trail2("more");
    return { move: "press", ...pressing(pager.onward.el), trail: pressed, may_end };
  }
  function noteEnd(name) {
    const standing3 = survey().find((it) => it.name === name);
    if (standing3) standing3.track.ended = true;
    invalidate();
  }
  function findAgain({ name, kind, title, way, goal }) {
    const all = survey({ name, kind, page: goal, scrolled: way === "scroll" || way === "more" });
    const kin = all.filter(({ list }) => list.kind === kind);
    const titled = kin.filter(({ list }) => list.title === title);
    return titled.length === 1 ? titled[0] : kin.find((it) => it.name === name);
  }
  async function acrossOf(trail2, standing3, from) {
    const box = sideScroller(standing3.list);
    if (!box) return void 0;
    let sheet = { columns: [], rows: [] };
    for (let left = 0; left < box.scrollWidth - box.clientWidth * 0.2; left += box.clientWidth * 0.8) {
      box.scrollTo({ left, behavior: "instant" });
      await rest2();
      const now = findAgain(trail2);
      if (!now || now.list.rows.length < standing3.list.rows.length || keyAt(now, 0) !== keyAt(standing3, 0))
        return void 0;
      const { columns, rows } = now.list.read(from);
      sheet = beside(sheet, { columns, rows: rows.slice(0, standing3.list.rows.length - from) });
    }
    box.scrollTo({ left: 0, behavior: "instant" });
    await rest2();
    return sheet;
  }
  async function rest2() {
    for (let frames = 0, seen2 = -1; frames < 8 && seen2 !== changeCount(); frames++) {
      seen2 = changeCount();
      await nextFrame();
    }
  }
  var hasTimers2 = (longestDelay) => ask({ about: "timers", longestDelay, older: false }) > 0;
  async function awaitRows({ trail: trail2, idle, overdue, columns, drawnAt, mask }) {
    useMask(mask);
    if (document.readyState === "loading") return { status: "busy" };
    const isNewDocument = began === 0;
    if (!isNewDocument || hasTimers2(DRAWING_MS)) await rest2();
    const { way, brief } = trail2;
    const isQuiet = overdue || idle && !hasTimers2(brief ? 700 : LONGEST_TIMER_MS);
    const standing3 = findAgain(trail2);
    if (!standing3) return { status: isQuiet ? "lost" : "busy" };
    const { list, extent, track, page, after } = standing3;
    const isLoading2 = standing3.loading || list.roots[0].closest("[aria-busy=true]") !== null;
    const isSettled = isQuiet && (overdue || brief || !isLoading2);
    const goesOn = way === "scroll" || way === "more";
    const isReplaced = way === "more" && track.first === 0 && hash(track.opening) !== trail2.opening;
    const from = goesOn && !isReplaced ? firstAfter(standing3, trail2.lastKey) : 0;
    const isTurned = page !== trail2.page && page === trail2.goal && list.rows[0] !== course.firstRow && isSettled && !isLoading2;
    const hasMoved = goesOn ? from < list.rows.length : way === "across" || digestOf(standing3) !== trail2.digest || isTurned;
    if (!hasMoved || list.rows.length === 0 && !isSettled) {
      if (!isSettled) return { status: "busy" };
      if (way !== "scroll" || brief || course.bottomed || !extent || extent.room <= 2)
        return { status: isLoading2 && !brief ? "loading" : "still" };
      if (performance.now() - began < LINGER_MS) return { status: "busy" };
      course.bottomed = true;
      return { status: "busy", wheel: scrollBy(extent, extent.room) };
    }
    const leadsOn = after !== void 0 && (way !== "more" || after === "load_more") && (way !== "page" || after !== "scroll");
    const isFilling2 = !idle && performance.now() - began < FILLING_MS;
    const isPagerBehind = way === "page" && page !== void 0 && page === trail2.page;
    if (!isSettled && (!leadsOn || isPagerBehind || way === "page" && isLoading2 || isFilling2 || hasTimers2(DRAWING_MS)))
      return { status: "busy" };
    if (goesOn && from === 0 && !isReplaced && keyAt(standing3, 0) > trail2.lastKey + 1) return { status: "skipped" };
    const top2 = list.rows[0]?.getBoundingClientRect().top ?? 0;
    if (way === "page" && extent && !course.rewound && (track.first > 0 || top2 < extent.port.y)) {
      course.rewound = true;
      const wheel = scrollBy(
        extent,
        track.virtual ? -extent.scroller.scrollHeight : top2 - extent.port.y - extent.port.height * 0.2
      );
      if (track.virtual) return { status: "busy", wheel };
    }
    const view = viewOf(standing3, from, drawnAt);
    const across = await acrossOf(trail2, standing3, from);
    const sheet = beside(
      { columns, rows: [] },
      across ?? { columns: view.columns, rows: view.rows.map(({ cells }) => cells) }
    );
    const rows = view.rows.map((row, at) => ({ ...row, cells: sheet.rows[at] ?? [] }));
    const before = isReplaced ? "page" : standing3.before;
    const truncated = view.truncated && !across;
    return { status: "moved", name: standing3.name, view: { ...view, columns: sheet.columns, rows, before, truncated } };
  }
  function firstAfter(standing3, key) {
    let at = standing3.list.rows.length;
    while (at > 0 && keyAt(standing3, at - 1) > key) at -= 1;
    return at;
  }

  // src-tauri/crates/browser/js/src/lists/particulars.ts
  var LONGEST_LABEL3 = 40;
  var MOST_VALUES = 200;
  function valueAfter(el, next) {
    if (el instanceof HTMLLabelElement && el.control?.checkVisibility() && !el.contains(el.control)) return el.control;
    if (!next || el.textContent.length > LONGEST_LABEL3 * 5 || el.querySelector("input, select, textarea"))
      return void 0;
    const isPair = el.parentElement?.childElementCount === 2;
    const isLabel = /^(dt|label)$/.test(el.localName) || next.localName === "td" && (el.localName === "th" || isPair) || isPair && (/^(b|strong)$/.test(el.localName) || hintWords(el).some((word) => /^(label|key|term)$/.test(word))) || /[:：]\s*$/.test(el.textContent) && !el.nextSibling?.nodeValue?.trim();
    return isLabel ? next : void 0;
  }
  function particulars(mask) {
    useMask(mask);
    const found = [];
    const add = (label, cell) => {
      const name = label.replace(/^[\s*]+|[\s:：*]+$/g, "");
      if (name && name.length <= LONGEST_LABEL3 && cell && !isGap(cell)) found.push([name, cell]);
    };
    function visit2(el) {
      if (el.matches("nav, body > header, body > footer, select, svg") || found.length >= MOST_VALUES) return;
      const frame = isTable(el) ? frameOf(el) : void 0;
      const sheet = frame?.head.length && frame.body.length === 1 ? tableOf(frame)?.read(0) : void 0;
      for (const [at, { name }] of sheet?.columns.entries() ?? []) add(name, sheet?.rows[0]?.[at]);
      if (sheet || (frame?.head[0]?.cells.length ?? 0) > 2) return;
      if (el.localName === "h1") add("Heading", cellOf(el));
      const children = elementsIn(el);
      const isLine = children.every(
        (child) => getComputedStyle(child).display.startsWith("inline") && child.localName !== "br"
      );
      if (isLine && el.localName !== "h1" && children.filter((child) => /[:：]/.test(child.textContent)).length < 2) {
        const cell = cellFrom(piecesOf3(el));
        const [label, text] = splitLabel(cell.text) ?? [];
        if (label) {
          add(label, { ...cell, text: text ?? "" });
          return;
        }
      }
      for (let at = 0; at < children.length; at++) {
        const child = children[at];
        const value = valueAfter(child, children[at + 1]);
        const loose = child.nextSibling instanceof Text ? child.nextSibling.data.trim() : "";
        if (value) add(wordsShown(child), cellOf(value));
        else if (loose && /[:：]\s*$/.test(child.textContent)) add(wordsShown(child), { text: loose });
        else visit2(child);
        if (value && value === children[at + 1]) at += 1;
      }
    }
    visit2(document.querySelector("main, [role=main]") ?? document.documentElement);
    const names = namedApart(found.map(([name]) => ({ name })));
    return found.map(([, cell], at) => [names[at]?.name ?? "", cell]);
  }

  // src-tauri/crates/browser/js/src/mask/boxes.ts
  var showsPassword = (el) => el instanceof HTMLInputElement && el.type !== "password" && el.value !== "" && isSecret(el);
  function hiddenBoxes(mask, drawnAt) {
    useMask(mask);
    const nodes = [...nodesUnder(document.documentElement)];
    const elements = nodes.filter((node) => node instanceof Element);
    const rects = [
      ...elements.filter((el) => showsHidden(el) || showsPassword(el)).map((el) => el.getBoundingClientRect()),
      ...hiddenRanges(nodes.filter((node) => node instanceof Text)).flatMap((range) => [...range.getClientRects()])
    ];
    const frames = elements.filter((el) => /^i?frame$/.test(el.localName));
    const placement = new Placement(drawnAt);
    const inView2 = (rect) => overlaps(rect, viewport());
    return {
      width: innerWidth,
      rects: rects.filter(inView2).map((rect) => placement.toTop(intersect(rect, viewport()))),
      frames: frames.filter((el) => inView2(contentBox(el))).map((el) => [keyOf(el), placement.toTop(contentBox(el))])
    };
  }

  // src-tauri/crates/browser/js/src/mask/entry.ts
  var entry_exports = {};
  __export(entry_exports, {
    aroundPassword: () => aroundPassword,
    focusMayAdvance: () => focusMayAdvance,
    focusedFrame: () => focusedFrame,
    insertSecret: () => insertSecret,
    ownOrigin: () => ownOrigin,
    sealSecret: () => sealSecret,
    wasGivenSecret: () => wasGivenSecret
  });

  // src-tauri/crates/browser/js/src/handouts/secret.ts
  var SECRET_QUERY = "waymark:secret";
  var holdsSecret = (el) => !el.dispatchEvent(new Event(SECRET_QUERY, { cancelable: true }));

  // src-tauri/crates/browser/js/src/mask/entry.ts
  var boxes = [];
  var ownOrigin = () => origin;
  var wasGivenSecret = () => boxes.length > 0;
  function aroundPassword() {
    const el = focusedElement();
    return el && isSecret(el) ? [origin, `${location.href} ${document.title} ${document.body.innerText}`] : null;
  }
  var focusMayAdvance = () => mayAdvance(focusedElement());
  function focusedFrame() {
    const el = focusedElement();
    return el && /^i?frame$/.test(el.localName) ? keyOf(el) : null;
  }
  var edit = (command, text = "") => Document.prototype.execCommand.call(document, command, false, text);
  function selectAll(el) {
    if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) el.select();
    else getSelection()?.selectAllChildren(el);
  }
  function editAsOne(event) {
    const { key, currentTarget: el } = event;
    if (!(el instanceof Element) || !hasSecret(el)) return;
    if (key === "Process" ? filled.get(el) : /^(.|Backspace|Delete)$/u.test(key)) selectAll(el);
  }
  function forgetIfEmptied({ currentTarget: el }) {
    if (el instanceof Element && filled.get(el) && !entryOf(el)) filled.delete(el);
  }
  function ownUp(event) {
    if (event.currentTarget instanceof Element && hasSecret(event.currentTarget)) event.preventDefault();
  }
  function insertSecret(text, expected, isFirst) {
    const el = focusedElement();
    const held = el && entryOf(el);
    if (origin !== expected || !el || held === null || el instanceof HTMLSelectElement) return "no_field";
    if (isFirst) boxes = [];
    const isNextBox = !isFirst && !boxes.includes(el);
    if (isNextBox) selectAll(el);
    const room = el.maxLength;
    if (room >= 0 && text.length + (isNextBox ? 0 : held?.length ?? 0) > room) {
      if (boxes.includes(el)) selectAll(el);
      if (boxes.includes(el)) edit("delete");
      return "too_long";
    }
    if (!boxes.includes(el)) boxes.push(el);
    filled.set(el, null);
    el.addEventListener("keydown", editAsOne);
    el.addEventListener("input", forgetIfEmptied);
    el.addEventListener(SECRET_QUERY, ownUp);
    return edit("insertText", text) ? "done" : "no_field";
  }
  function sealSecret(text, written4) {
    const bare2 = (it) => it.replace(/[\s-]/g, "");
    const held = boxes.map(entryOf).join("");
    const wasTaken = bare2(held) === bare2(text);
    for (const box of boxes) filled.set(box, { held, written: wasTaken ? written4 : "" });
    return [wasTaken, boxes[0] ? attribute(boxes[0], "name") : ""];
  }

  // src-tauri/crates/browser/js/src/handouts/frames.ts
  var FRAME_MARK = "data-waymark-frame";

  // src-tauri/crates/browser/js/src/handouts/markup.ts
  var LEFT_OUT = /^(script|noscript|template|meta|base|embed|object|source)$/;
  var EMPTY = /^(area|br|col|hr|img|input|link|track|wbr)$/;
  var HIDDEN = "••••••";
  var shadowRoots = /* @__PURE__ */ new WeakMap();
  var escaped = (text) => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
  var rulesOf2 = (sheet) => [...sheet?.cssRules ?? []].map((rule) => rule.cssText).join("\n");
  var styleText = (css) => css.replaceAll("</", "<\\/");
  var tokenFor;
  function markupOf2(page, tokens) {
    tokenFor = tokens;
    return `${page.compatMode === "CSS1Compat" ? "<!doctype html>" : ""}<base href="${escaped(page.baseURI)}">${tree(page)}`;
  }
  function tree(root) {
    return inside(root) + root.adoptedStyleSheets.map((sheet) => `<style>${styleText(rulesOf2(sheet))}</style>`).join("");
  }
  var inside = (parent) => [...parent.childNodes].map(written3).join("");
  var shadow = (root) => root ? `<template shadowrootmode="open">${tree(root)}</template>` : "";
  function written3(node) {
    if (node.nodeType === Node.TEXT_NODE) return escaped(node.nodeValue ?? "");
    if (node.nodeType !== Node.ELEMENT_NODE || LEFT_OUT.test(node.localName)) return "";
    const el = node;
    const { tag = el.localName, content, ...state } = liveState(el);
    const all = { ...Object.fromEntries([...el.attributes].map((it) => [it.name, it.value])), ...state };
    const attributes = Object.entries(all).map(
      ([key, value]) => value === false ? "" : ` ${key}="${escaped(`${value}`)}"`
    );
    const start = `<${tag}${attributes.join("")}>`;
    return EMPTY.test(tag) ? start : `${start}${content ?? shadow(shadowRoots.get(el) ?? el.shadowRoot) + inside(el)}</${tag}>`;
  }
  function liveState(el) {
    const field = el;
    switch (el.localName) {
      case "input":
        return { value: field.type === "password" || holdsSecret(el) ? HIDDEN : field.value, checked: field.checked };
      case "textarea":
        return { content: holdsSecret(el) ? HIDDEN : escaped(field.value) };
      case "option":
        return { selected: el.selected };
      case "style":
        return { content: styleText(el.textContent.trim() || rulesOf2(el.sheet)) };
      case "link":
        return { href: el.href };
      case "img":
        return { src: el.currentSrc || field.src, srcset: false, loading: false };
      case "canvas":
        return { tag: "img", src: pictureOf3(el) };
      case "frameset":
        return { tag: "div" };
      case "frame":
      case "iframe":
        return { tag: "div", content: "", ...el.checkVisibility() && framed(el) };
      default:
        return el.isContentEditable && holdsSecret(el) ? { content: HIDDEN } : {};
    }
  }
  function framed({ contentDocument, contentWindow, clientWidth, clientHeight }) {
    if (contentDocument) return { content: shadow(contentDocument) };
    const isDrawn3 = contentWindow && clientWidth * clientHeight > 1;
    return { [FRAME_MARK]: isDrawn3 && tokenFor?.(contentWindow) || false };
  }
  function pictureOf3(canvas2) {
    try {
      return canvas2.toDataURL();
    } catch {
      return false;
    }
  }

  // src-tauri/crates/browser/js/src/mask/printout.ts
  var HIDDEN2 = "••••••";
  var FRAME_LOAD_LIMIT_MS = 3e3;
  async function prepareToPrint(mask, title, frames) {
    useMask(mask);
    document.title = title;
    const elements = [...nodesUnder(document.documentElement)].filter((node) => node instanceof Element);
    const places = new Map(elements.map((el) => [el.getAttribute(FRAME_MARK), el]));
    hideValues(document);
    const drawn = Promise.all(frames.map((framed2) => draw(framed2, places.get(framed2.token))));
    await Promise.race([drawn, new Promise((done) => setTimeout(done, FRAME_LOAD_LIMIT_MS))]);
    await document.fonts.ready;
  }
  async function draw({ html, width, height }, place) {
    if (!place?.isConnected) return;
    const copy = Document.parseHTMLUnsafe(html);
    hideValues(copy);
    const [host, frame] = [document.createElement("div"), document.createElement("iframe")];
    frame.setAttribute("sandbox", "");
    frame.srcdoc = markupOf2(copy);
    frame.style.cssText = `display:block;border:0;max-width:100%;width:${width}px;height:${height}px`;
    host.attachShadow({ mode: "closed" }).append(frame);
    place.replaceChildren(host);
    await new Promise((loaded) => frame.addEventListener("load", loaded));
  }
  function hideValues(page) {
    const nodes = [...nodesUnder(page.documentElement)];
    for (const range of hiddenRanges(nodes.filter((node) => node instanceof Text))) {
      range.deleteContents();
      range.insertNode(new Text(HIDDEN2));
    }
    for (const el of nodes.filter((node) => node instanceof Element)) {
      if (showsHidden(el)) el.replaceWith(HIDDEN2);
      for (const { name, value } of [...el.attributes]) {
        if (!/^(class|style|src)$/.test(name) && hiddenIn(value).length > 0) el.removeAttribute(name);
      }
    }
  }

  // src-tauri/crates/browser/js/src/see/sections.ts
  var MOST_CHARACTERS = 5e5;
  var POINTERS = ["aria-controls", "href", "data-target", "data-bs-target"];
  var UNREAD = /^(script|style|template|noscript|textarea|select|svg)$/;
  var isClosed = (el) => !el.checkVisibility({ visibilityProperty: true }) || el.getBoundingClientRect().height < 2 && !/^visible/.test(getComputedStyle(el).overflow) || attribute(el, "hidden") === "until-found";
  function declaredBy(el) {
    if (el.localName === "summary") return el.parentElement?.matches("details:not([open])") ? [el.parentElement] : [];
    const root = el.getRootNode();
    const ids = POINTERS.flatMap((name) => {
      const value = attribute(el, name);
      return name === "aria-controls" ? value.split(/\s+/) : value.startsWith("#") ? [value.slice(1)] : [];
    });
    const panels = ids.flatMap((id) => id && root.getElementById(id) || []);
    if (el.id && el.role === "tab") panels.push(...root.querySelectorAll(`[aria-labelledby="${CSS.escape(el.id)}"]`));
    return panels.filter(isClosed);
  }
  function suggestedBy(el) {
    const words = el.textContent;
    if (words.length > 200 || el.matches("a[href]:not([href^='#'], [href^=javascript])")) return [];
    const head = closest(el, (it) => it.parentElement?.textContent.trim() !== words.trim());
    const row = head?.parentElement;
    if (!head || !row) return [];
    const next = head.nextElementSibling;
    const heads = (it) => it.ariaExpanded === "false" || it.matches("h2, h3, h4, h5, dt, legend") || hintWords(it).some((word) => /^(accordion|collapse|collapsible|toggle|head|header|title)$/.test(word));
    if (next && [el, head].some(heads) && isClosed(next)) return [next];
    if (row.childElementCount < 2 || row.childElementCount > 20) return [];
    const after = closest(row, (it) => it.nextElementSibling !== null)?.nextElementSibling;
    const siblings = [...after?.parentElement?.children ?? []];
    const panels = [[...after?.children ?? []], after ? siblings.slice(siblings.indexOf(after)) : []].find(
      (all) => all.length === row.childElementCount && all.filter((it) => !isClosed(it)).length === 1
    );
    const panel = panels?.[[...row.children].indexOf(head)];
    return panel && isClosed(panel) ? [panel] : [];
  }
  function blocksIn(section) {
    const summary = section.querySelector(":scope > summary");
    const gather2 = (node) => {
      if (!(node instanceof Element)) return node instanceof Text ? node.data.replace(/\s+/g, " ") : "";
      if (UNREAD.test(node.localName) || node === summary) return "";
      const { display } = getComputedStyle(node);
      const isPanel2 = node === section || node.matches("[role=tabpanel], [role=region]");
      if (display === "none" && !isPanel2) return "";
      const text = childrenOf(node).map(gather2).join("");
      return /^inline|^contents/.test(display) ? text : display === "table-cell" ? `${text} ` : `
${text}
`;
    };
    return gather2(section).split("\n").map(tidy).filter(Boolean);
  }
  function closedSections(controls) {
    const sections = /* @__PURE__ */ new Map();
    for (const opener of controls) {
      const el = handleOf(opener)?.surface;
      if (!el) continue;
      const declared = declaredBy(el);
      for (const section of declared.length > 0 ? declared : suggestedBy(el)) {
        if (!sections.get(section)?.is_declared) sections.set(section, { opener, is_declared: declared.length > 0 });
      }
    }
    let room = MOST_CHARACTERS;
    return [...sections].map(([section, known]) => {
      const blocks = room > 0 ? blocksIn(section) : [];
      room -= blocks.join("").length;
      return { ...known, blocks };
    });
  }

  // src-tauri/crates/browser/js/src/main.ts
  var size = () => ({ x: innerWidth, y: innerHeight });
  var wording = (key) => handleOf(key)?.el.textContent.slice(0, 1e5) ?? null;
  var seeing = { layOut, snapshot, glimpse, size, wording, hiddenBoxes, closedSections };
  var watching = { settle, nextFrame, awaitOwed, hasTimers, restAfter, forgetEntry };
  var acting = { ...aim_exports, ...editing_exports, ...fields_exports, ...dropdown_exports, ...selection_exports, foresee, leadsAway, scroll };
  var listing = { lists: lists2, listsChanged, listHolding, planMove, awaitRows, noteEnd, particulars };
  var methods = {
    ...seeing,
    ...watching,
    ...acting,
    ...listing,
    ...entry_exports,
    ...clipboard_exports,
    ...bar_exports,
    pointedValue,
    controlsAround,
    prepareToPrint
  };
  var ESCAPE = /\\(\\|ud[89a-f]..)/g;
  var waymark = {
    document: documentName,
    node: (key) => handleOf(key)?.el,
    adopt: adoptClosedRoot,
    attend,
    givenFile,
    /** One string crosses DevTools faster than a tree of values, and can be made well-formed in one go. */
    async call(method, args) {
      listen();
      keepListening();
      const result = await methods[method]?.(...args);
      return JSON.stringify(result ?? null).replace(ESCAPE, (found) => found.length > 2 ? "�" : found);
    }
  };
  if (!Object.hasOwn(globalThis, "waymark")) {
    Object.defineProperty(globalThis, "waymark", { value: waymark });
    watchRoot(document);
  }
})();
