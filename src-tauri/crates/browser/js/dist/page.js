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
    controlBoxAt: () => controlBoxAt,
    holdsStill: () => holdsStill,
    passThrough: () => passThrough,
    reveal: () => reveal,
    wayToSide: () => wayToSide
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

  // src-tauri/crates/browser/js/src/dom.ts
  var closedRoots = shared("closedRoots", () => /* @__PURE__ */ new WeakMap());
  var closedSlots = /* @__PURE__ */ new WeakMap();
  function adoptClosedRoot(root) {
    closedRoots.set(root.host, root);
  }
  function shadowOf(el) {
    return el.shadowRoot ?? closedRoots.get(el);
  }
  function childrenOf(el) {
    if (el instanceof HTMLSlotElement) {
      const assigned = el.assignedNodes();
      for (const node of assigned) if (!node.assignedSlot) closedSlots.set(node, el);
      if (assigned.length > 0) return assigned;
    }
    const children = [];
    for (let node = firstChildOf(shadowOf(el) ?? el); node; node = node.nextSibling) children.push(node);
    return children;
  }
  var readFirstChild = Object.getOwnPropertyDescriptor(Node.prototype, "firstChild")?.get;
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
  function holds(outer, inner) {
    return closest(inner, (el) => el === outer) !== null;
  }
  function elementAt({ x, y }) {
    let hit = document.elementFromPoint(x, y);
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
    const shared2 = intersect(a, b);
    return shared2.width >= least && shared2.height >= least;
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
      const round = (value) => Math.round(value * 10) / 10;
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
    const [, shape, inside = ""] = /^(\w+)\(([^()]*)\)/.exec(clipPath) ?? [];
    if (shape === "circle" || shape === "ellipse") return Number.parseFloat(inside) === 0;
    if (shape === "polygon") return new Set(inside.replace(/\b0%/g, "0px").split(", ")).size < 3;
    if (shape !== "inset") return false;
    const percent = (side) => side.endsWith("%") ? Number.parseFloat(side) : 0;
    const [top = 0, end = top, foot = top, start = end] = inside.replace(/ round.*/, "").split(" ").map(percent);
    return top + foot >= 100 || start + end >= 100;
  }
  function isClippedAway(style, position) {
    if (style.clipPath !== "none" && enclosesNothing(style.clipPath)) return true;
    return (position === "absolute" || position === "fixed") && /^rect\(([01]px,? ?){4}\)/.test(style.clip);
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
        const tail = this.rest.reduce((last, stretch) => last && matchAt(stretch, text, last.end), head);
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
  function useSecrets(given) {
    inBlocks = /* @__PURE__ */ new WeakMap();
    if (given.length > 0) addEventListener("dragstart", keepSelectionInPlace, true);
    if (given.join() === sources) return;
    sources = given.join();
    patterns = given.flatMap((stretches) => stretches ? [new Pattern(stretches)] : []);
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
    const inOrder = secretsIn(text).sort(([a], [b]) => a - b);
    return inOrder.reduce((cut, [start, end]) => start < cut && cut < end ? end : cut, at);
  }
  function keepSelectionInPlace(event) {
    const source = event.composedPath()[0];
    const isWholeElement = source instanceof HTMLElement && source.draggable;
    const selection = getSelection();
    if (!isWholeElement || selection?.type === "Range" && selection.containsNode(source, true)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }

  // src-tauri/crates/browser/js/src/text.ts
  var UNSEEN = /[\p{Co}\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;
  function collapse(text) {
    return text.replace(UNSEEN, "").replace(/[\s\p{Cc}]+/gu, " ");
  }
  function tidy(text) {
    return collapse(text ?? "").trim();
  }
  function shorten(text, most) {
    const cut = text.length <= most ? text.length : cutBesideSecrets(text, most - 1);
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
    if (hits.some((hit) => closest(hit, isVeil))) hits.push(...hitsAt(RIM));
    const carriers = /* @__PURE__ */ new Set();
    for (const shown of [...hits, ...fixedElements()]) {
      for (let el = shown; el && !carriers.has(el); el = parentOf(el)) carriers.add(el);
    }
    return { veil: findVeil(hits), carriers };
  }
  function fixedElements() {
    const all = document.getElementsByTagName("*");
    const fixed = [];
    for (let index = 0, count = all.length; index < count; index++) {
      if (index === SEARCHED_AT_EACH_END) index = Math.max(index, count - SEARCHED_AT_EACH_END);
      const el = all[index];
      if (el.offsetParent === null && positionOf(el) === "fixed") fixed.push(el);
    }
    return fixed;
  }
  function findVeil(hits) {
    const veils = hits.map((hit) => closest(hit, isVeil)).filter((veil) => veil !== null);
    const modal = veils.find((veil) => veil.matches(":modal"));
    return modal ?? (veils.length >= 4 ? veils[0] ?? null : null);
  }
  function isVeil(el) {
    if (el === document.body || el === document.documentElement) return false;
    const { position, pointerEvents } = getComputedStyle(el);
    if (position !== "fixed" && position !== "absolute" || pointerEvents === "none" || depthOf(el) < 0) return false;
    return el.matches(":modal") || area(intersect(el.getBoundingClientRect(), viewport())) > area(viewport()) * 0.85;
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
    const hint2 = layer.getAttribute("aria-label") ?? layer.getAttribute("title") ?? hintWords(layer).slice(0, 4).join(" ");
    return {
      veils: isVeil(layer),
      floats: getComputedStyle(layer).position === "absolute",
      tag: layer.localName,
      hint: shorten(tidy(hint2), 40),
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
    for (const child of box.children) if (isBox(child)) visit(child, visitor);
  }
  function boxesUnder(box, test) {
    const found = [];
    visit(box, (inner) => {
      if (inner !== box && test(inner)) found.push(inner);
      return true;
    });
    return found;
  }
  function enclosing(from, test) {
    for (let box = from; box; box = box.parent) if (test(box)) return box;
    return void 0;
  }
  function wordsIn(box, skip, into = []) {
    for (const child of box.children) {
      if (!isBox(child)) into.push(child);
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
    const runs = [];
    let previous;
    for (const next of words) {
      const run = runs.at(-1);
      const joint = previous && jointBetween(previous, next);
      if (run && joint !== void 0) {
        const spelt = spell(next);
        const strikesOn = joint === "" && spelt !== next.text && spelt.startsWith("~~") && run.text.endsWith("~~");
        run.text = strikesOn ? run.text.slice(0, -2) + spelt.slice(2) : run.text + joint + spelt;
        run.words.push(next);
      } else runs.push({ text: spell(next), words: [next] });
      previous = next;
    }
    return runs.map((run) => ({
      text: run.text.replace(/ +/g, " ").trim(),
      rect: union(run.words.map(({ rect }) => rect)),
      words: run.words
    }));
  }
  function jointBetween(a, b) {
    const isFarBelow = b.rect.y - bottom(a.rect) > b.rect.height;
    if (b.startsLine || isFarBelow) return void 0;
    const gap = onOneLine(a.rect, b.rect) ? b.rect.x - right(a.rect) : void 0;
    const isOneAmount = /^\s*\p{Sc}$/u.test(a.text) || /\d$/.test(a.text) && /^([.,]\d|[%元]$)/.test(b.text);
    if (isOneAmount && gap !== void 0 && gap < 8) return "";
    const blockOf = (words) => enclosing(words.parent, (box) => !isInline(box));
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
  var inView = /* @__PURE__ */ new WeakMap();
  var masks = /* @__PURE__ */ new WeakMap();
  function hasRivalAt({ x, y }, box) {
    const root = enclosing(box, ({ parent }) => !parent) ?? box;
    const view = viewport();
    const others = inView.get(root) ?? boxesUnder(root, ({ rect }) => overlaps(rect, view));
    inView.set(root, others);
    const isKin = (other) => enclosing(box, (it) => it === other) ?? enclosing(other, (it) => it === box);
    const isThere = ({ rect }) => x >= rect.x && x <= right(rect) && y >= rect.y && y <= bottom(rect);
    return others.some((other) => isThere(other) && !isKin(other)) || enclosing(box.parent, drawsMask) !== void 0;
  }
  function drawsMask(box) {
    const floats = (part) => /absolute|fixed/.test(getComputedStyle(box.el, part).position);
    const mayMask = () => box.style.position !== "static" || box.tag === "body";
    const draws = masks.get(box) ?? (mayMask() && (floats("::before") || floats("::after")));
    masks.set(box, draws);
    return draws;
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

  // src-tauri/crates/browser/js/src/see/states.ts
  function hasStateClass(el, state) {
    const classes = attribute(el, "class").split(/\s+/);
    return classes.some((name) => !/[:[]|(^|[-_])(not?|non|un)[-_]/.test(name) && state.test(name));
  }
  function isDisabled(el) {
    if (el.matches(":disabled")) return true;
    if (closest(el, (outer) => outer.ariaDisabled === "true" || outer.hasAttribute("inert"))) return true;
    const { cursor } = getComputedStyle(el);
    if (el.matches("input, textarea, select")) return false;
    return cursor === "not-allowed" || hasStateClass(el, /(^|[-_])disabled?$|[a-z]Disabled$/);
  }
  function statesOf(box, control) {
    const { el, role, day } = control;
    const holders = [.../* @__PURE__ */ new Set([el, box.el, day?.cell.el ?? el])];
    const aria = (name) => holders.map((holder) => attribute(holder, `aria-${name}`)).find(Boolean);
    const checked = el instanceof HTMLInputElement ? el.checked : aria("checked") === "true";
    const expanded = box.tag === "summary" ? String(el.parentElement?.hasAttribute("open")) : aria("expanded");
    const chosen = /(^|[-_])(selected|active|current|checked|chosen)$/;
    const looksSelected = !isField(role) && !isToggle(role) && !isContainer(role) && holders.some((it) => hasStateClass(it, chosen));
    const selected = aria("selected") ?? aria("pressed") ?? (day ? void 0 : aria("current"));
    const states = {
      disabled: day?.disabled || isDisabled(el),
      covered: box.blocked || !isContainer(role) && isCovered(box, el),
      checked: isToggle(role) && checked,
      unchecked: isToggle(role) && !checked,
      selected: selected ? selected !== "false" : looksSelected,
      expanded: expanded === "true",
      collapsed: expanded === "false" && !isField(role),
      readonly: role !== "select" && el.readOnly === true,
      required: el.required === true || aria("required") === "true",
      invalid: aria("invalid") === "true" || el.matches(":user-invalid"),
      focused: el === focusedElement(),
      unreadable: role === "canvas" || role === "drawing"
    };
    return Object.entries(states).flatMap(([state, holds2]) => holds2 ? [state] : []);
  }
  var MOST_OPTIONS = 15;
  function particularsOf(box, control, value) {
    const { el, role, name = "", placeholder } = control;
    const parts = [];
    const captions = [];
    const caption = (kind, text) => {
      const short = shorten(text, 80);
      captions.push(short);
      parts.push(`${kind}=${JSON.stringify(short)}`);
    };
    const scrolls2 = role === "scrollbox" || box.tag === "textarea" && el.scrollHeight > el.clientHeight + 2;
    if (el instanceof HTMLSelectElement) {
      const labels = [...el.options].filter(({ hidden: hidden2 }) => !hidden2).map(({ label: label2 }) => shorten(tidy(label2), 40));
      const more = labels.length > MOST_OPTIONS ? ` | … ${labels.length - MOST_OPTIONS} more` : "";
      captions.push(...labels.slice(0, MOST_OPTIONS));
      parts.push(`options: ${captions.join(" | ")}${more}`);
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
    const takesArrows = isSliderHandle(box, role);
    if (takesArrows) parts.push("(click it, then press arrow keys)");
    if (control.appearance) parts.push(`(${control.appearance})`);
    const scrolled = scrolls2 ? { x: el.scrollLeft, y: el.scrollTop } : null;
    return { detail: parts.join(" "), captions, scrolled, takes_arrows: takesArrows };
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
    const within = (port) => drawnRects(surface).map((rect) => intersect(rect, port)).filter((rect) => area(rect) >= 4);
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
      const top = center(surface.getBoundingClientRect()).y - port.y - port.height * height;
      scroller.scrollBy({ top, behavior: "instant" });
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
  function holdsStill(key, rect, point, framed) {
    const handle = handleOf(key);
    if (!handle || !works(elementAt(point), handle.el, handle.surface)) return false;
    const [was, is] = [center(rect), center(handle.surface.getBoundingClientRect())];
    return Math.hypot(was.x - is.x, was.y - is.y) < 1.5 && (!framed || document.documentElement.matches(":hover"));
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
  function controlBoxAt(point) {
    const hit = elementAt(point);
    const control = hit instanceof HTMLIFrameElement ? null : closest(hit, isControlSurface);
    return control && plain(control.getBoundingClientRect());
  }

  // src-tauri/crates/browser/js/src/act/fields.ts
  var fields_exports = {};
  __export(fields_exports, {
    blur: () => blur,
    bystander: () => bystander,
    choose: () => choose,
    focus: () => focus,
    inspect: () => inspect,
    mayAdvance: () => mayAdvance,
    options: () => options,
    setValue: () => setValue,
    typingTarget: () => typingTarget
  });

  // src-tauri/crates/browser/js/src/bridge.ts
  var ASK = "waymark:ask";
  var ANSWER = "waymark:answer";
  var Trait = { click: 1, hover: 2, drop: 4, wheel: 8, closedRoot: 16 };
  var CAUSED_BY_ACTION = -1;
  var answer = 0;
  var hear = (event) => {
    answer = Number(event.detail) || 0;
  };
  function listen() {
    addEventListener(ANSWER, hear);
  }
  function send(event) {
    answer = 0;
    dispatchEvent(event);
    return answer;
  }
  function ask(question) {
    return send(new CustomEvent(ASK, { detail: JSON.stringify(question) }));
  }
  function traitsOf(el) {
    return send(
      el instanceof HTMLElement ? new SubmitEvent(ASK, { submitter: el }) : new FocusEvent(ASK, { relatedTarget: el })
    );
  }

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
  var INPUTS = "input:not([type=hidden]), textarea";
  function inputOf({ el, parent, rect }, sight) {
    let inputs = el.querySelectorAll(INPUTS);
    if (inputs.length === 0) {
      const before = el.previousElementSibling;
      if (isToggleInput(before) && !sight.boxes.get(before)?.control) return before;
      if (parent && rect.height > TALLEST_FIELD && Math.abs(parent.rect.height - rect.height) <= 60) {
        inputs = parent.el.querySelectorAll(INPUTS);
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
      const showsCaret = boxesUnder(box, (inner) => inner !== own && inner.cursor === "text").length > 0;
      return showsCaret && el.checkVisibility() ? { el: box.el, role: "textarea", signals } : void 0;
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

  // src-tauri/crates/browser/js/src/see/hover.ts
  var sheetCount = -1;
  var selector = "";
  function hoverOpeners() {
    if (sheetCount !== document.styleSheets.length) {
      sheetCount = document.styleSheets.length;
      const openers = [...document.styleSheets].flatMap(rulesOf).flatMap(openersIn);
      selector = openers.length > 0 ? `:is(${[...new Set(openers)].join(",")})` : "";
    }
    try {
      return new Set(selector ? document.querySelectorAll(selector) : []);
    } catch {
      return /* @__PURE__ */ new Set();
    }
  }
  function rulesOf(sheet) {
    try {
      return [...sheet.cssRules];
    } catch {
      return [];
    }
  }
  function openersIn(rule) {
    if (!(rule instanceof CSSStyleRule))
      return rule instanceof CSSGroupingRule ? [...rule.cssRules].flatMap(openersIn) : [];
    if (!rule.selectorText.includes(":hover ")) return [];
    const { display, visibility, opacity } = rule.style;
    if (!(display && display !== "none" || visibility === "visible" || opacity === "1")) return [];
    return rule.selectorText.split(",").flatMap((part) => /^([^()]+):hover /.exec(part.trim())?.[1] ?? []);
  }

  // src-tauri/crates/browser/js/src/see/controls.ts
  var LONGEST_CLICKABLE = 300;
  var LIST_ITEMS = /* @__PURE__ */ new Set(["li", "tr", "td", "dd"]);
  var isControl = (box) => box.control !== void 0 && !isContainer(box.control.role);
  var hasOwnText = (box) => wordsIn(box, (inner) => isControl(inner) || labelled(inner)).length > 0;
  var labelled = (box) => box.el instanceof HTMLLabelElement ? box.el.control : null;
  function findControls(sight) {
    const openers = hoverOpeners();
    function search(box, owner) {
      const declared = declare(box, sight);
      if (declared?.role === "textarea") return [offer(box, declared)];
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
      if (concealed && !isListedByLabel) return [offer(box, concealed)];
      if (isListedByLabel && box.size === 0) return [];
      return guess(box, hinted, inner);
    }
    search(sight.root, void 0);
    for (const box of boxesUnder(sight.root, ({ control }) => control?.el instanceof HTMLInputElement)) widen(box);
  }
  function offer(box, control) {
    box.control = control;
    return box;
  }
  function declare(box, sight) {
    const input = labelled(box);
    if (input) {
      const declared2 = declaredRole(input);
      const standsIn = declared2 && (isToggle(declared2.role) || declared2.role === "file") && !isSeen(sight.boxes.get(input));
      if (!standsIn || box.ghost || area(box.rect) === 0) return void 0;
      return { el: input, role: declared2.role, signals: [declared2.signal, "styled label"] };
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
    return [offer(box, control)];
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
      if (!box.control) offer(box, { ...control, role: "dropzone" });
      return inner;
    }
    const isItself = control.role === "cell" || attribute(box.el, "draggable") === "true" || control.role === "dropzone";
    const items = isItself || control.role === "hoverable" ? void 0 : itemsOf(box);
    if (items) {
      const delegate = (item) => {
        const own = isControl(item) ? [item] : boxesUnder(item, isControl);
        if (item.control || own.length > 0 && (!hasOwnText(item) || own.some(isFieldBox))) return own;
        return [offer(item, { ...control, el: item.el, signals: [...control.signals, "handled by its list"] })];
      };
      return [.../* @__PURE__ */ new Set([...inner, ...items.flatMap(delegate)])].filter((found) => !enclosing(found.parent, isControl));
    }
    const showsIt = control.signals.includes("pointer cursor") || control.role === "draggable";
    if (box.control || !showsIt && (box.size > LONGEST_CLICKABLE || area(box.rect) > area(viewport()) / 2))
      return inner;
    if (inner.length === 0) return [offer(box, control)];
    const isClickableCard = showsIt || control.role === "clickable" && isOneOfMany(box);
    return isClickableCard && hasOwnText(box) && !inner.some(isFieldBox) ? [offer(box, control)] : inner;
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

  // src-tauri/crates/browser/js/src/mask/fields.ts
  var NO_ENTRY = /^(button|submit|reset|image|checkbox|radio|file|hidden)$/;
  var signatures = shared("signatures", () => /* @__PURE__ */ new WeakMap());
  var hidden = [];
  function useMask(mask) {
    hidden = mask.fields;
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
    const entry = hidden.length > 0 && entryOf(el);
    return hidden.some(({ field, value }) => value === entry && (field === null || field === signatureOf(el)));
  }

  // src-tauri/crates/browser/js/src/mask/filled.ts
  var filled = /* @__PURE__ */ new WeakMap();
  function hasSecret(el) {
    return filled.has(el) && Boolean(entryOf(el));
  }
  function writtenIn(el) {
    const entry = filled.get(el);
    return entry?.written && entry.held === entryOf(el) ? entry.written : null;
  }
  function hasPartOfSecret(el) {
    return hasSecret(el) && writtenIn(el) === null && secretsIn(entryOf(el) ?? "").length === 0;
  }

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
  function describeColour([r, g, b]) {
    const [most, least] = [Math.max(r, g, b), Math.min(r, g, b)];
    const [chroma, lightness] = [most - least, (most + least) / 510];
    const exact = `#${[r, g, b].map((channel) => Math.round(channel).toString(16).padStart(2, "0")).join("")}`;
    if (chroma < 12) return `${lightness < 0.15 ? "black" : lightness > 0.95 ? "white" : "grey"} ${exact}`;
    const sixths = most === r ? (g - b) / chroma + 6 : most === g ? (b - r) / chroma + 2 : (r - g) / chroma + 4;
    const named = HUES.find(([below]) => sixths % 6 * 60 < below)?.[1];
    const hue = named === "magenta" && lightness < 0.4 ? "purple" : named;
    return `${lightness < 0.22 ? "dark " : lightness > 0.75 ? "light " : ""}${hue} ${exact}`;
  }

  // src-tauri/crates/browser/js/src/see/ink.ts
  var WHITE = [255, 255, 255, 1];
  function contrast(ink, ground) {
    return Math.max(...[0, 1, 2].map((channel) => Math.abs((ink[channel] ?? 0) - (ground[channel] ?? 0)))) * ink[3];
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
    const security = getComputedStyle(el).getPropertyValue("-webkit-text-security");
    if (el.type === "password" || /password/.test(el.autocomplete) || security !== "none") secretFields.add(el);
    return secretFields.has(el);
  }
  function rawValue(el) {
    if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map(({ label }) => tidy(label)).join(", ");
    if (el instanceof HTMLInputElement && el.files) return [...el.files].map(({ name }) => name).join(", ");
    if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) return el.value;
    if (isEditor(el)) return el.innerText.trim();
    return attribute(el, "aria-valuetext") || attribute(el, "aria-valuenow");
  }
  function valueIn(box, { el, role, name }) {
    if (!isField(role)) return null;
    if (isSecret(el) || isHidden(el) || hasPartOfSecret(el)) return rawValue(el) && MASK;
    const held = writtenIn(el) ?? rawValue(el);
    if (held || box.tag === "label") return held;
    const isShownInside = (words) => !words.spent && overlaps(words.rect, box.rect, 4);
    const isGutter = (inner) => role === "textarea" && inner.el.ariaHidden === "true";
    const cells = cellsOf(wordsIn(box, (inner) => inner.control || isGutter(inner)).filter(isShownInside));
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

  // src-tauri/crates/browser/js/src/see/names.ts
  var LONGEST_NAME = 200;
  var VAGUE_PLACEHOLDER = /^(请?(输入|选择|填写)(内容)?|(please )?(select|choose|enter|input|type)( here| one| an option)?|[ymd/.\- ]+|e\.g\..*|例.*|\S+@\S+)[.…]*$/i;
  var FILLER = new Set(
    `icon icons ico iconfont glyphicon btn button svg img image wrap wrapper inner container item box root
  solid regular outlined filled inline block flex font text small large active disabled png jpg gif webp
  default primary medium size type slot base round theme light dark notranslate widget corner only state div span all space`.split(
      /\s+/
    )
  );
  function nameControl(box, control, sight) {
    const { el, role } = control;
    const declared = () => byReference(el, sight) || tidy(attribute(el, "aria-label")) || hostLabel(el);
    const sources2 = [["aria", declared]];
    const title = () => tidy(attribute(el, "title") || attribute(box.el, "title"));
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
        ["name attribute", () => wordsOf(attribute(el, "name")).join(" ")]
      );
    } else if (!isContainer(role)) {
      const text = shownText(box, el);
      sources2.unshift(["text", () => hasWords(text) && (text.length > 1 || !declared()) ? text : ""]);
      sources2.push(["title", title], ["picture", () => byPicture(box)], ["text", () => text]);
      sources2.push(["hidden text", () => role === "canvas" ? "" : shorten(tidy(el.textContent), 40)]);
    }
    if (!isContainer(role)) sources2.push(["class", () => byClass(box)]);
    for (const [source, find] of sources2) {
      control.name = shorten(find(), LONGEST_NAME);
      if (!control.name) continue;
      control.namedBy = source;
      if (source === "placeholder") control.anchor = attribute(el, "name") || attribute(el, "id") || "placeholder";
      return;
    }
  }
  function placeholderOf(el) {
    return tidy(attribute(el, "placeholder") || attribute(el, "aria-placeholder") || attribute(el, "data-placeholder"));
  }
  function shownText(box, el) {
    if (el instanceof HTMLInputElement) return tidy(el.value || el.alt || (el.type === "submit" ? "Submit" : ""));
    const own = cellsOf(wordsIn(box, isControl));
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
  function labelsText(labels, sight, spends) {
    const texts = labels.map((label) => labelText(label, sight, spends(label)));
    return texts.join(" ").trim();
  }
  function labelText(label, sight, spend) {
    const box = sight.boxes.get(label);
    const words = box ? wordsIn(box, (inner) => isField(inner.control?.role ?? "")) : [];
    if (words.length === 0)
      return label.querySelector("select, textarea") ? "" : bare(shorten(tidy(label.textContent), 60));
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
        if (cell.text.length <= 60 && (onOneLine(cell.rect, box.rect) || isAbove)) return bare(cell.text);
        break;
      }
    }
    return "";
  }
  function adjacentWords(box, direction) {
    const siblings = box.parent?.children ?? [];
    const words = [];
    for (let at = siblings.indexOf(box) + direction, seen = 0; seen < 4; at += direction, seen++) {
      const item = siblings[at];
      if (!item) break;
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
      const name = tidy(attribute(el, "alt") || attribute(el, "aria-label") || attribute(el, "title") || svgTitle);
      if (name) return name;
    }
    return "";
  }
  function classPrefix(box) {
    const [own, ...outer] = [box, box.parent, box.parent?.parent].map(
      (at) => at && /^([a-z]+)-/.exec(attribute(at.el, "class"))?.[1]
    );
    return own && outer.every((prefix) => prefix === own) ? own : void 0;
  }
  function byClass(box) {
    const words = [box, ...boxesUnder(box, () => true).slice(0, 6)].flatMap(({ el }) => {
      const address = el.matches("img, use") ? attribute(el, "src") || attribute(el, "href") || attribute(el, "xlink:href") : "";
      const file = address.startsWith("data:") ? "" : address.split("?")[0]?.split(/[/#]/).at(-1) ?? "";
      const data = ["data-icon", "data-action", "data-testid"].map((name) => attribute(el, name));
      return [...wordsOf(`${data.join(" ")} ${file}`), ...hintWords(el)];
    });
    const prefix = classPrefix(box);
    const isWord = (word) => (word.length > 2 || word === "up") && !/\d/.test(word);
    const telling = words.filter((word) => isWord(word) && word !== prefix && !FILLER.has(word));
    return [...new Set(telling.filter((word) => !/focus|hover|open|select|check/.test(word)))].slice(0, 4).join(" ");
  }

  // src-tauri/crates/browser/js/src/act/fields.ts
  var PICKED_TYPES = /^(date|time|datetime-local|month|week|color|range)$/;
  function takesText(el) {
    if (el instanceof HTMLInputElement)
      return !el.readOnly && /^(text|search|email|url|tel|password|number)$/.test(el.type);
    if (el instanceof HTMLTextAreaElement) return !el.readOnly;
    return el instanceof HTMLElement && (el.isContentEditable || /^(textbox|spinbutton)$/.test(ariaRole(el)));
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
      multiline: el instanceof HTMLTextAreaElement || isEditor(el),
      may_advance: mayAdvance(el),
      placeholder: placeholderOf(el)
    };
  }
  function typingTarget(key) {
    const el = handleOf(key)?.el;
    if (el instanceof HTMLElement && takesText(el) && !takesText(focusedElement())) el.focus();
    const focused = focusedElement();
    return focused && takesText(focused) ? keyOf(focused) : null;
  }
  function bystander(key) {
    const handle = handleOf(key);
    const focused = focusedElement();
    if (!handle || !focused || !takesText(focused)) return null;
    return focused === handle.el || holds(handle.surface, focused) ? null : keyOf(focused);
  }
  function blur() {
    focusedElement()?.blur();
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
    const beside = tidy(textIn(parentOf(el) ?? el, (other) => other.matches(ACTIVATOR)));
    return beside.length <= 24 ? worded([beside]) : [];
  }
  function isDialog(el) {
    if (el.matches("body, html")) return false;
    const isNamedSo = hintWords(el).some((word) => /^(modal|dialog|popconfirm|popover|popup)$/.test(word));
    return el.matches(DIALOG) || (isNamedSo || getComputedStyle(el).position === "fixed") && proseOf(el) !== "";
  }
  function proseOf(box) {
    const isOffer = (el) => el.matches(`${ACTIVATOR}, select`) || el instanceof HTMLLabelElement && el.control?.matches(TOGGLE) === true;
    const fields = [...box.querySelectorAll("input:not([type=hidden])")].filter((el) => isField2(el) && !isOffer(el));
    const asked = fields.flatMap((el) => ["aria-label", "placeholder", "autocomplete"].map((it) => attribute(el, it)));
    return tidy([attribute(box, "aria-label"), textIn(box, isOffer), ...asked, ...fields.map(amountIn)].join(" "));
  }
  function amountIn(field) {
    const entry = isSecret(field) || isHidden(field) ? "" : entryOf(field) ?? "";
    if (shapeOf(entry).includes("price")) return shorten(entry, 40);
    return /^[\d,.]+$/.test(entry) && SUM.test(signatureOf(field)) ? `¤${shorten(entry, 40)}` : "";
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
  function keyed(way, focused) {
    const el = focused.ariaActiveDescendantElement ?? focused;
    if (el.matches("body, html")) return "nothing";
    if (isField2(el)) return way === "enter" && el.matches("input, select") ? submitted(el) : "nothing";
    if (way === "delete") return { control: { key: keyOf(el), kind: "button", labels: ["delete"], surroundings: "" } };
    return way === "space" && el.matches("a[href]:not([role])") ? "nothing" : clicked(el);
  }
  function foresee(way, place) {
    const point = typeof place === "object" && place ? { x: place.x * innerWidth, y: place.y * innerHeight } : null;
    const el = typeof place === "number" ? handleOf(place)?.el : point ? elementAt(point) : focusedElement();
    if (!el) return typeof place === "number" ? "gone" : "nothing";
    if (el instanceof HTMLIFrameElement && typeof place !== "number") {
      const box = contentBox(el);
      const fraction = point && { x: (point.x - box.x) / box.width, y: (point.y - box.y) / box.height };
      return { frame: { key: keyOf(el), fraction } };
    }
    return way === "click" ? clicked(el) : keyed(way, el);
  }

  // src-tauri/crates/browser/js/src/act/scroll.ts
  var SHARE_OF_VIEW = 0.85;
  function scrollsAlong(el, axis) {
    if (!ownsItsOverflow(el) || !overflows(el)[axis]) return false;
    const overflow = getComputedStyle(el).getPropertyValue(`overflow-${axis}`);
    return /auto|scroll/.test(overflow) || overflow === "hidden" && Boolean(traitsOf(el) & Trait.wheel);
  }
  function mainScroller(axis) {
    const page = pageScroller();
    const spots = [0.5, 0.25, 0.75].flatMap(
      (fx) => [0.5, 0.25, 0.75].map((fy) => ({ x: innerWidth * fx, y: innerHeight * fy }))
    );
    const boxes2 = spots.flatMap((spot) => closest(elementAt(spot), (el) => scrollsAlong(el, axis)) ?? []);
    const shown = (el) => area(intersect(el.getBoundingClientRect(), viewport()));
    const largest = boxes2.toSorted((a, b) => shown(b) - shown(a))[0];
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
    if (!scroller) return { what: "none", moved: 0, remaining: 0, wheel, distance };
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
  function locate(texts, wanted) {
    const squeezed = (text) => text.replace(/\s/g, "");
    const at = squeezed(texts.map(([, text]) => text).join("")).indexOf(squeezed(wanted));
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
    const [first, last] = at < 0 ? [] : [placeOf2(at), placeOf2(at + squeezed(wanted).length - 1)];
    return first && last && [first, [last[0], last[1] + 1]];
  }
  function textsIn(node) {
    if (node instanceof Text) return [[node, node.data]];
    if (!(node instanceof Element) || node.matches("textarea, select")) return [];
    const shows = node.checkVisibility({ visibilityProperty: true }) || getComputedStyle(node).display === "contents";
    return shows ? childrenOf(node).flatMap(textsIn) : [];
  }
  function selectInField(field, wanted) {
    const found = isSecret(field) || field.selectionStart === null ? void 0 : locate([[field, field.value]], wanted);
    if (!found) return null;
    const [[, start], [, end]] = found;
    field.focus();
    field.setSelectionRange(start, end);
    return field.value.slice(start, end);
  }
  function selectText(key, wanted) {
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
  function selectedLength() {
    const el = focusedElement();
    if (!(el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement)) return String(getSelection()).length;
    return isSecret(el) ? 0 : (el.selectionEnd ?? 0) - (el.selectionStart ?? 0);
  }

  // src-tauri/crates/browser/js/src/mask/boxes.ts
  var GAP = /[\s+|-]/;
  var UNDRAWN = /^(head|script|style|noscript|template)$/;
  var lower = (character) => [...character.toLowerCase()][0] ?? character;
  var fold = (text) => [...text].map((character) => GAP.test(character) ? "" : lower(character)).join("");
  function* nodesUnder(root) {
    const pending = [root];
    for (let node = pending.pop(); node; node = pending.pop()) {
      yield node;
      if (!(node instanceof Element) || UNDRAWN.test(node.localName)) continue;
      for (const child of childrenOf(node).reverse()) pending.push(child);
    }
  }
  function rectsOf(node, start, end) {
    const range = new Range();
    range.selectNodeContents(node);
    let [offset, folded] = [0, 0];
    for (const character of node.data) {
      if (folded <= start) range.setStart(node, offset);
      offset += character.length;
      folded += fold(character).length;
      if (folded >= end) break;
    }
    range.setEnd(node, offset);
    return [...range.getClientRects()];
  }
  function textBoxes(nodes, needles) {
    let whole = "";
    const pieces = nodes.map((node) => {
      const start = whole.length;
      whole += fold(node.data);
      return { node, start, end: whole.length };
    });
    const rects = [];
    for (const needle of needles) {
      for (let at = whole.indexOf(needle); at >= 0; at = whole.indexOf(needle, at + needle.length)) {
        const [from, to] = [at, at + needle.length];
        const touched = pieces.filter(({ start, end }) => start < to && end > from);
        rects.push(...touched.flatMap(({ node, start }) => rectsOf(node, from - start, to - start)));
      }
    }
    return rects;
  }
  function secretBoxes(nodes) {
    const found = secretsIn(nodes.map(({ data }) => data).join(""));
    let end = 0;
    return nodes.flatMap((node) => {
      const start = end;
      end += node.length;
      return found.flatMap(([from, to]) => {
        if (from >= end || to <= start) return [];
        const range = new Range();
        range.setStart(node, Math.max(from, start) - start);
        range.setEnd(node, Math.min(to, end) - start);
        return [...range.getClientRects()];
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
  function hiddenBoxes(mask, drawnAt) {
    useMask(mask);
    const nodes = [...nodesUnder(document.documentElement)];
    const elements = nodes.filter((node) => node instanceof Element);
    const shows = (el) => {
      if (hasSecret(el) || secretsIn(ownText(el)).length > 0) return true;
      const text = fold(ownText(el));
      return entryOf(el) !== null && isHidden(el) || mask.needles.some((needle) => text.includes(needle));
    };
    const texts = nodes.filter((node) => node instanceof Text);
    const rects = [...elements.filter(shows).map((el) => el.getBoundingClientRect()), ...secretBoxes(texts)];
    if (mask.needles.length > 0) rects.push(...textBoxes(texts, mask.needles));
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
    focusMayAdvance: () => focusMayAdvance,
    focusedFrame: () => focusedFrame,
    insertSecret: () => insertSecret,
    ownOrigin: () => ownOrigin,
    sealSecret: () => sealSecret
  });
  var boxes = [];
  var ownOrigin = () => origin;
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
    return edit("insertText", text) ? "done" : "no_field";
  }
  function sealSecret(text, written) {
    const bare2 = (it) => it.replace(/[\s-]/g, "");
    const held = boxes.map(entryOf).join("");
    const wasTaken = bare2(held) === bare2(text);
    for (const box of boxes) filled.set(box, { held, written: wasTaken ? written : "" });
    return [wasTaken, boxes[0] ? attribute(boxes[0], "name") : ""];
  }

  // src-tauri/crates/browser/js/src/calendar/language.ts
  function westernDigits(text) {
    return text.normalize("NFKC").replace(/(?![0-9])\p{Nd}/gu, (digit) => {
      const code = digit.codePointAt(0) ?? 0;
      let zero = code;
      while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero -= 1;
      return String((code - zero) % 10);
    });
  }
  function fold2(text) {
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
    const styles = [
      { month: "long", year: "numeric" },
      { month: "long" },
      { month: "short" },
      { month: "long", day: "numeric" }
    ];
    const names = styles.flatMap((style) => {
      const format = new Intl.DateTimeFormat(locale, { ...style, calendar: "gregory", timeZone: "UTC" });
      return Array.from({ length: 12 }, (_, index) => {
        const part = format.formatToParts(Date.UTC(2001, index, 15)).find(({ type }) => type === "month");
        return { name: fold2(part?.value ?? ""), month: index + 1 };
      });
    });
    return names.filter(({ name }) => /\p{L}/u.test(name));
  });
  var weekdayNames = remembered((locale) => {
    const widths = ["long", "short", "narrow"];
    const formats = widths.map((weekday) => new Intl.DateTimeFormat(locale, { weekday, timeZone: "UTC" }));
    return Array.from({ length: 7 }, (_, day) => formats.map((it) => fold2(it.format(Date.UTC(2023, 0, 1 + day)))));
  });
  var weekStartOfRow = remembered((row) => {
    const labels = row.split("\n").map(fold2);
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
  function monthsIn(written, locales) {
    const text = fold2(written);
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
  function dateIn(written, day) {
    const text = westernDigits(written);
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
    const isPopup2 = (box) => box.floating && !box.parent?.floating && box.rect.y < layout.rect.y - 30;
    const isTall = ({ rect }) => rect.y <= ceiling && rect.height > 0;
    return enclosing(layout.slots[0]?.box ?? null, (box) => isPopup2(box) || isTall(box) || !box.parent);
  }
  function headingsOf(layout) {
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
      const lines = linesOf(group);
      const dated = lines.filter((line) => yearsIn(line).length > 0);
      const loneYear = dated.find((line) => /^\P{L}*[年년]?\P{L}*$/u.test(line));
      const undated = lines.filter((line) => !dated.includes(line));
      return [...dated, ...undated.map((line) => loneYear ? `${line} / ${loneYear}` : line)];
    });
  }
  function linesOf(pieces) {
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
    const isSmall = ({ width, height }) => width <= 130 && height <= 80 && width * height >= 16;
    const isAmongDays = ({ rect }) => panels.some((panel) => overlaps(panel, { ...center(rect), width: 1, height: 1 }));
    visit(outer, (box) => {
      if (box.control?.day || isField(box.control?.role ?? "")) return false;
      if (box.ghost || !isSmall(box.rect) || !overlaps(box.rect, zone)) return true;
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
      const isWide = tracks(rects.map(middleOf), 10).length >= 7;
      return isWide ? wholeMonths(box, cellsUnder(box, union(rects).width / 3.5)) : [];
    }
    if (box.size > LARGEST_REMNANT || Math.max(...distinct) < 28) return [];
    return weekdayRows(box).flatMap((weekdays) => {
      const under = weekdays.words[0]?.rect.y ?? 0;
      const cells = cellsUnder(box, pitchOf(weekdays.columns) * 1.5).filter(({ box: box2 }) => box2.rect.y > under);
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
  function tracks(values, slack) {
    return values.toSorted((a, b) => a - b).filter((value, at, sorted) => at === 0 || value - (sorted[at - 1] ?? 0) > slack);
  }
  function wholeMonths(grid, all) {
    const numbered = all.filter(({ number }) => number);
    const sample = numbered[numbered.length >> 1]?.box;
    if (!sample) return [];
    const isLaidOver = ({ style }) => style.position === "absolute";
    const cells = all.filter(({ box }) => isLaidOver(box) === isLaidOver(sample));
    const middles = cells.filter(({ number }) => number).map(({ box }) => middleOf(box.rect));
    const columns = tracks(middles, Math.max(10, sample.rect.width / 3));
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
    const columnOf = ({ box }) => columns.findIndex((x) => Math.abs(x - middleOf(box.rect)) < pitch / 2);
    const inColumns = cells.filter((cell) => columnOf(cell) >= 0);
    const height = inColumns[inColumns.length >> 1]?.box.rect.height ?? 0;
    const middles = inColumns.map(({ box }) => center(box.rect).y);
    const rows = tracks(middles, Math.max(6, height / 2));
    const placed = inColumns.map((cell) => {
      const row = rows.findLastIndex((y) => y <= center(cell.box.rect).y);
      return { ...cell, row, position: row * 7 + columnOf(cell) };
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
    const headings = headingsOf(layout).filter((heading) => layout.weekdays || yearsIn(heading).length > 0);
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

  // src-tauri/crates/browser/js/src/watch/activity.ts
  var WATCHED = {
    subtree: true,
    childList: true,
    characterData: true,
    characterDataOldValue: true,
    attributeOldValue: true
  };
  var MOST_RECORDS = 400;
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
  function runningAnimations() {
    for (const root of roots) if (!root.isConnected) roots.delete(root);
    return [...roots].flatMap((root) => root.getAnimations()).filter(({ playState }) => playState === "running");
  }
  function arm() {
    sort(observer.takeRecords());
    watch = fresh(runningAnimations());
    for (const { effect } of watch.animations) {
      const target = effect?.target;
      if (target && effect?.getTiming().iterations === Infinity && !isPage(target)) watch.restless.add(target);
    }
    armed = true;
    ask({ about: "arm" });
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
      const isBookkeeping = isPage(target) && attributeName?.startsWith("data-");
      return isSame || isBookkeeping ? void 0 : { nodes: [target], kind: "other" };
    }
    const nodes = [...addedNodes, ...removedNodes];
    if (addedNodes.length === removedNodes.length) return rewrite(nodes, textOf2(removedNodes), textOf2(addedNodes));
    const isReading = removedNodes.length === 0 && /^[\d\s:.]+$|\d:\d\d:\d\d/.test(textOf2(addedNodes));
    return { nodes, kind: isReading ? "digits" : "other" };
  }
  function sort(records) {
    if (records.length === 0) return;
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
  function note({ type, target, attributeName, oldValue, addedNodes }) {
    const drawn = target instanceof SVGElement ? /^(?!data-|aria-|id$|tabindex$)/ : /^(class|style|src)$/;
    if (target instanceof Element && attributeName && drawn.test(attributeName)) {
      const look2 = watch.looks.get(target) ?? /* @__PURE__ */ new Map();
      if (!look2.has(attributeName)) look2.set(attributeName, oldValue);
      watch.looks.set(target, look2);
    }
    for (const node of type === "characterData" ? [target] : addedNodes) {
      const el = node instanceof Element ? node : node.parentElement;
      if (watch.shown.size >= 30 || !el || el.matches("script, style") || (node.textContent?.length ?? 0) > 200) continue;
      if (!node.isConnected) continue;
      if (node instanceof Element && node.querySelectorAll("*").length > 8) continue;
      if (tidy(node.textContent)) watch.shown.set(node, tidy(node.textContent));
    }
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
  function piecesOf({ root }) {
    const isSteady = (words) => !words.parent.blocked && !movesByItself(words.node, words.parent);
    const holdsValue2 = ({ control }) => control !== void 0 && (isField(control.role) || control.day !== void 0);
    const texts = cellsOf(wordsIn(root, holdsValue2).filter(isSteady)).map(({ text }) => text);
    const wordless = boxesUnder(root, (box) => isControl(box) && (box.size === 0 || holdsValue2(box)) && !box.blocked).filter((box) => !movesByItself(box.el, box.parent)).flatMap(
      ({ control }) => control && !control.day && !isContainer(control.role) ? [control.anchor ? control.role : `${control.role} ${control.name}`.trim()] : []
    );
    return [...texts, ...wordless];
  }
  function without(pieces, others) {
    const counts = /* @__PURE__ */ new Map();
    for (const other of others) counts.set(other, (counts.get(other) ?? 0) + 1);
    const unmatched = pieces.filter((piece) => {
      const left = counts.get(piece) ?? 0;
      counts.set(piece, left - 1);
      return left <= 0;
    });
    return unmatched.slice(0, MOST_CHANGES).map((piece) => shorten(piece, 160));
  }
  function reordering(before, after) {
    const [had, has] = [new Set(before), new Set(after)];
    const [was, is] = [before.filter((it) => has.has(it)), after.filter((it) => had.has(it))];
    const isElsewhere = (piece, at) => piece !== was[at];
    const first = is.findIndex(isElsewhere);
    if (first < 0 || was.length !== is.length) return [];
    return is.slice(first, is.findLastIndex(isElsewhere) + 1).slice(0, MOST_CHANGES).map((it) => shorten(it, 160));
  }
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
    const before = remembered2 ? piecesOf(remembered2) : [];
    const after = piecesOf(sight);
    const [added, removed] = [without(after, before), without(before, after)];
    const shown = [...watch.shown].filter(([node]) => watch.effects.has(node));
    const isFarAway = (node) => {
      const el = node instanceof Element ? node : node.parentElement;
      if (!el?.checkVisibility({ opacityProperty: true, visibilityProperty: true }) || sight.boxes.has(el)) return false;
      const rect = el.getBoundingClientRect();
      return rect.height > 4 && rect.right > 0 && !overlaps(rect, viewport());
    };
    const isNew = (text) => !before.includes(text) && !after.includes(text);
    return {
      added,
      removed,
      reordered: reordering(before, after),
      elsewhere: shown.filter(([node]) => node.isConnected && isFarAway(node)).map(([node]) => tidy(node.textContent)),
      passing: shown.filter(([node, text]) => !node.isConnected && isNew(text)).map(([, text]) => text),
      restyled: [...watch.looks].some((entry) => wasRestyled(entry, sight)) || [...watch.effects].some((node) => cameOrWent(node, sight)),
      painted: ask({ about: "painted" }) > 0
    };
  }

  // src-tauri/crates/browser/js/src/see/appearance.ts
  var ALIGNED = 4;
  var isWordless = ({ control }) => !control?.name || control.namedBy === "class";
  var isDrawn = (box) => box.el instanceof SVGGraphicsElement && box.tag !== "svg";
  function describeAppearances(root) {
    const mute = boxesUnder(root, (box) => isControl(box) && (isWordless(box) || isDrawn(box)));
    const kindOf4 = (box) => isDrawn(box) ? "drawn" : `${box.control?.role} ${box.control?.name}`;
    for (const namesakes of Map.groupBy(mute, kindOf4).values()) {
      const looks = namesakes.map(lookOf);
      const looksTell = new Set(looks).size > 1;
      const cells = gridOf(namesakes);
      namesakes.forEach((box, at) => {
        if (!box.control || isField(box.control.role)) return;
        const look2 = looksTell || isDrawn(box) || !box.control.name ? looks[at] : "";
        const place = cells?.[at] ?? (isDrawn(box) ? spotOf(box) : "");
        box.control.appearance = [look2, place].filter(Boolean).join(", ");
      });
    }
  }
  function lookOf(box) {
    const [only, ...others] = boxesIn(box);
    const own = isDrawn(box) ? shapeOf2(box) : pictureOf(box) || fillOf(box);
    return own || (only && others.length === 0 && only.tag !== "svg" ? lookOf(only) : "");
  }
  function pictureOf({ style }) {
    const file = /url\("(?!data:)[^"]*?([\w.@-]{1,40})(\?[^"]*)?"\)/.exec(`${style.content} ${style.backgroundImage}`);
    return file ? `picture ${file[1]}` : "";
  }
  function fillOf({ el, style }) {
    const colour = colourOf(style.backgroundColor);
    const isNative = el.matches("input, button") && style.backgroundColor === "rgb(239, 239, 239)";
    return colour[3] > 0.5 && !isNative ? describeColour(colour) : "";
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
    const [{ x, y }, drawing] = [center(box.rect), enclosing(box, ({ tag }) => tag === "svg") ?? box];
    return `at ${Math.round(x - drawing.rect.x)},${Math.round(y - drawing.rect.y)}`;
  }
  function gridOf(boxes2) {
    if (boxes2.length < 4 || boxes2.some((box) => enclosing(box, ({ list }) => list !== void 0))) return void 0;
    const centres = boxes2.map(({ rect }) => center(rect));
    const [rows, columns] = [linesOf2(centres, "y"), linesOf2(centres, "x")];
    if (Math.min(rows.length, columns.length) < 2 || rows.length * columns.length > boxes2.length * 1.5) return void 0;
    const numberIn = (lines, place) => lines.findLastIndex((line) => line <= place) + 1;
    return centres.map(({ x, y }) => `row ${numberIn(rows, y)} column ${numberIn(columns, x)}`);
  }
  function linesOf2(points, axis) {
    const places = points.map((point) => point[axis]).sort((a, b) => a - b);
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
  function isSurface(owner, drawing) {
    const wraps = owner === drawing || owner === drawing.parent && boxesIn(owner).length === 1;
    return wraps && owner.control?.role === "clickable" && owner.cursor !== "pointer" && owner.size === drawing.size;
  }

  // src-tauri/crates/browser/js/src/see/purport.ts
  var SUGGESTS = new RegExp(
    "^(recommend|related|similar|sponsored|suggest|trending|(most )?popular|recently viewed|you (may|might)|(customers|people|others) (also|who))|^(猜你|你可能|您可能|为[你您]推荐|热门|热销|相关|推荐|最近浏览|看了又看)",
    "i"
  );
  var PLACING2 = /^\D{0,4}\d{1,2}$/;
  var MOST_CLASSES = 4;
  var isHeading = ({ tag }) => /^h[1-6]$/.test(tag);
  var INKED = /\S(.*\S)?/;
  function isStruck({ text, parent }) {
    const strikes = (box) => Boolean(box?.style.textDecorationLine.includes("line-through"));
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
    return heading.tag !== "h1" && SUGGESTS.test(textOf(heading)) ? enclosing(heading, hasRows) : void 0;
  }
  function isAside(row, suggestions) {
    if (suggestions && enclosing(row, (box) => box === suggestions)) return true;
    return closest(row.el, (el) => el.localName === "aside" || el.role === "complementary") !== null;
  }

  // src-tauri/crates/browser/js/src/see/rows.ts
  var LONGEST_ROW = 900;
  var PAGE_PARTS = /^(body|html|main|header|footer|nav|form|h\d)$/;
  function findRows(root) {
    let lists = 0;
    function search(box, inRow) {
      if (box.size === 0 || box.control?.day || isField(box.control?.role ?? "")) return;
      const children = boxesIn(box).filter((child) => child.size > 0);
      const candidates = children.filter((child) => child.size <= LONGEST_ROW && !isCell(child) && !holdsDays(child));
      const groups = Map.groupBy(candidates, (child) => isDeclaredRow(child) ? child.tag : kindOf(child));
      for (const group of groups.values()) {
        const rows = isList(group, children.length, inRow) ? group : inRow ? [] : group.filter(isLoneCard);
        if (rows.length > 0) lists += 1;
        for (const row of rows) row.list = lists;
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
    const most = (test) => members.filter(test).length > members.length * 0.6;
    const middle = members[members.length >> 1];
    const isRich = ({ cells, text, shape }) => cells >= 2 || shape !== "" && /\S\s+\S/.test(text);
    if (!most(isRich) || !most(({ shape }) => shape === middle.shape)) return false;
    if (!most(({ box }) => resemble(box, middle.box))) return false;
    if (middle.shape.includes("price") || most(({ cells }) => cells >= 3)) return true;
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
    const isNamedSo = mentions(box.el, /^(card|item|row|result)$/);
    if (!isNamedSo && !isDrawnAsBox(box)) return false;
    const { cells, shape } = measure(box);
    const isWholePage = enclosing(box, (outer) => !outer.parent)?.size === box.size;
    if (isWholePage && !isNamedSo && !shape.includes("price")) return false;
    if (shape === "" || cells < (isNamedSo && shape.includes("price") ? 1 : 2)) return false;
    const isPartOfPage = (inner) => inner.tag === "h1" || isDeclaredRow(inner) || isField(inner.control?.role ?? "");
    return boxesUnder(box, isPartOfPage).length === 0;
  }

  // src-tauri/crates/browser/js/src/see/lines.ts
  var SECTIONS = /^(h[1-6]|header|footer|nav|main|section|aside|form|dialog|table|hr|fieldset)$/;
  var LONGEST_PASSAGE = 600;
  var isFrame = (box) => (box.tag === "iframe" || box.tag === "frame") && !box.ghost && box.rect.height > 4;
  var isRow = (box) => box.list !== void 0;
  var isTextual = ({ control }) => control !== void 0 && /^(link|clickable|cell|hoverable|draggable)$/.test(control.role);
  var ownerOf = (words) => enclosing(words.parent, isControl);
  function columnsOf(row, spell, reads = (_) => true) {
    return boxesIn(row).map((cell) => sentenceOf(cellsOf(wordsIn(cell, isRow).filter(reads), spell)));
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
    write(root) {
      this.box(root);
      this.flush();
      return this;
    }
    shows(box) {
      return this.options.blocked || !box.blocked;
    }
    box(box) {
      const isInlineLink = isTextual(box) && flowsInline(box) && box.size > 0 && box.size < LONGEST_NAME;
      if (isRow(box) && this.shows(box)) {
        this.flush();
        this.prose = void 0;
        this.group += 1;
        this.row(box);
      } else if (isInlineLink && this.shows(box) && boxesUnder(box, isRow).length === 0) {
        wordsIn(box, void 0, this.run);
        this.inlineControls.push(box, ...boxesUnder(box, isControl));
      } else if (isControl(box) && this.shows(box) && (box.size <= LONGEST_NAME || isField(box.control?.role ?? ""))) {
        this.flush();
        this.group += 1;
        const holdsValue2 = box.control?.role === "textarea";
        const passage = this.addProse(holdsValue2 ? [] : cellsOf(wordsIn(box)));
        this.controls([box, ...boxesUnder(box, isControl)], passage);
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
      if (SECTIONS.test(box.tag) && !/^h\d/.test(box.tag)) this.prose = void 0;
    }
    picture(box) {
      const { el } = box;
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
      const standing = run.some(isStruck) ? cellsOf(run, withoutStruck) : void 0;
      const passage = this.addProse(cellsOf(run, withStrike), standing);
      const unsaid = run.filter(({ spent }) => !spent);
      const [first] = unsaid;
      const heading = /^h(\d)$/.exec(enclosing(first?.parent ?? null, ({ tag }) => /^h\d$/.test(tag))?.tag ?? "");
      const speaks = unsaid.some((words) => !ownerOf(words) && (controls.length === 0 || hasWords(words.text)));
      if (first && (speaks || this.options.markdown)) {
        const cells = cellsOf(unsaid, this.spell);
        const marker = heading ? `${"#".repeat(Number(heading[1]))} ` : "";
        const text = marker + sentenceOf(cells);
        this.push("text", first.parent, { cells: [text], words: unsaid }, union(cells.map(({ rect }) => rect)), passage);
      }
      if (!this.options.markdown) this.controls(controls, passage);
    }
    spell = (words) => withStrike(words, this.linked(words));
    linked(words) {
      if (!this.options.markdown) return words.text;
      const link = enclosing(words.parent, ({ tag }) => tag === "a")?.el;
      if (!(link instanceof HTMLAnchorElement) || !/^https?:/.test(link.href) || attribute(link, "href")[0] === "#") {
        return words.text;
      }
      const address = link.origin === location.origin ? link.href.slice(link.origin.length) : link.href;
      return address.length > 200 ? words.text : words.text.replace(/\S(.*\S)?/, (text) => `[${text}](${address})`);
    }
    /** One line for the row's own text, then its controls, then any rows within it. */
    row(box, outer) {
      const own = wordsIn(box, isRow);
      const pieces = box.tag === "tr" && boxesIn(box).length > 1 ? void 0 : cellsOf(own, withStrike);
      const cells = pieces ? textsOf(pieces) : columnsOf(box, withStrike);
      const unstruck = () => pieces ? textsOf(cellsOf(own, withoutStruck)) : columnsOf(box, withoutStruck).map(tidy);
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
      const isNested = (inner) => enclosing(inner.parent, isRow) !== box;
      const controls = boxesUnder(box, (inner) => (inner.control || isFrame(inner)) && !isRow(inner) && !isNested(inner));
      const rows = boxesUnder(box, (inner) => isRow(inner) && !isNested(inner));
      const isSaidByControl = (words) => {
        const owner = ownerOf(words);
        return words.spent || owner !== void 0 && owner.size <= LONGEST_NAME && enclosing(owner, (it) => it === box);
      };
      const speaks = own.some((words) => !isSaidByControl(words)) || controls.filter(isTextual).length > 1 && !box.control;
      if (this.options.markdown) this.push("text", box, this.markdownRow(box, own, isHeader), box.rect, passage);
      else if (speaks) this.push("text", box, this.rowText(box, own), box.rect, passage);
      const indent = speaks || box.control ? 1 : 0;
      this.depth += speaks ? 1 : 0;
      if (box.control) this.controls([box], passage);
      this.depth += indent - (speaks ? 1 : 0);
      const listed = this.options.markdown ? controls.filter(({ size: size2 }) => size2 === 0) : controls;
      this.controls(listed, passage);
      for (const row of rows) {
        this.group += 1;
        this.row(row, whole);
      }
      this.depth -= indent;
    }
    rowText(box, own) {
      const reads = (words2) => {
        const owner = ownerOf(words2);
        return this.options.markdown || !words2.spent && (!owner || owner === box || isTextual(owner));
      };
      const words = own.filter(reads);
      const cells = box.tag === "tr" ? columnsOf(box, this.spell, reads) : textsOf(cellsOf(words, this.spell));
      while (box.tag === "tr" && !this.options.markdown && cells.at(-1) === "") cells.pop();
      return { cells, words, row: true };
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
        else if (box.size > 0 && box.size <= LONGEST_NAME && !isContainer(role) && !isRow(box)) {
          const text = cellsOf(wordsIn(box, isControl), this.spell).map((cell) => cell.text);
          this.push("text", box, { cells: [text.join(" ")] }, box.rect, passage);
        }
      }
    }
    addProse(cells, standing = cells) {
      if (cells.length === 0) return null;
      const text = sentenceOf(cells);
      const isEntry = (line) => shapeOf(line).includes("price") && /\S\s+\S/.test(line);
      const said = this.prose?.cells ?? [];
      if (isEntry(text) && said.some(isEntry) || said.join("").length > LONGEST_PASSAGE) this.prose = void 0;
      const rect = union(cells.map((cell) => cell.rect));
      if (!this.prose) {
        this.prose = { cells: [], standing: [], list: null, rect };
        this.passages.push(this.prose);
      }
      this.prose.cells.push(...textsOf(cells));
      this.prose.standing.push(...textsOf(standing));
      this.prose.rect = union([this.prose.rect, rect]);
      return this.passages.length - 1;
    }
    push(kind, box, content, rect, passage) {
      const { depth, group } = this;
      this.lines.push({ kind, box, ...content, rect, passage, depth, group, floating: box.floating });
    }
  };

  // src-tauri/crates/browser/js/src/see/walk.ts
  var MOST_BOXES = 15e4;
  var DEEPEST = 800;
  var LONG_LIST = 200;
  var STRIDE = 16;
  var UNRENDERED = /* @__PURE__ */ new Set(["head", "script", "style", "template", "noscript", "link", "meta", "defs", "title"]);
  var LEAVES = /* @__PURE__ */ new Set(["select", "textarea", "iframe", "frame", "canvas", "video", "audio", "object", "input", "img"]);
  var NATIVE = /* @__PURE__ */ new Set(["button", "input", "select", "textarea"]);
  var askedHosts = /* @__PURE__ */ new WeakSet();
  function walk(reach, whole) {
    const { veil, carriers } = findLayers();
    const boxes2 = /* @__PURE__ */ new Map();
    const hosts = [];
    const fixed = fixedBounds();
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
      if (UNRENDERED.has(tag)) return void 0;
      if (tag === "br") startsLine = true;
      const rect = plain(el.getBoundingClientRect());
      if (tag === "br" || isOutOf([scope.flow.reach, scope.absolute.reach, fixed.reach], el, rect)) return void 0;
      const style = getComputedStyle(el);
      const { display, position } = style;
      if (display === "none") return void 0;
      const bounds = position === "fixed" ? fixed : position === "absolute" ? scope.absolute : scope.flow;
      if (isOutOf([bounds.reach], el, rect) || isClippedAway(style, position)) return void 0;
      if (boxes2.size >= MOST_BOXES || scope.depth >= DEEPEST) {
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
        cursor: style.cursor,
        traits: NATIVE.has(tag) ? 0 : traitsOf(el),
        ghost: opacity < 0.05 || style.visibility !== "visible" || area(rect) > 0 && !overlaps(rect, bounds.clip, 2),
        blocked: blocked && veil !== null && el !== veil && !(position !== "static" && liesOver(veil, el, rect)),
        floating: (scope.parent?.floating ?? false) || position === "fixed" || isPopup(style, position),
        scrolls: false,
        size: 0
      };
      boxes2.set(el, box);
      if (LEAVES.has(tag) || opacity < 0.05 || style.contentVisibility === "hidden") return box;
      const flow = innerBounds(box, takeWhole(bounds, rect));
      const anchors = position !== "static" || style.transform !== "none";
      fill(box, { parent: box, flow, absolute: anchors ? flow : scope.absolute, opacity, depth: scope.depth + 1 });
      return box;
    }
    function innerBounds(box, outer) {
      const { el, style, rect, display } = box;
      if (style.overflow === "visible" || display === "inline" || display === "contents" || !ownsItsOverflow(el)) {
        return outer;
      }
      box.scrolls = scrollsNatively(el, style) || Boolean(box.traits & Trait.wheel) && overflows(el).y;
      return box.scrolls ? insideScroller(outer, el, rect, style, whole) : insideClipper(outer, rect, style);
    }
    function fill(box, scope) {
      const root2 = shadowOf(box.el);
      if (root2) watchRoot(root2);
      const isClosedDetails = box.el instanceof HTMLDetailsElement && !box.el.open;
      const nodes = childrenOf(box.el).filter((node) => !isClosedDetails || node.nodeName === "SUMMARY");
      for (const node of nodes.length > LONG_LIST ? withoutFarRuns(nodes, scope.flow.reach, carriers) : nodes) {
        if (node instanceof Text) read(node, box, scope.flow);
        const child = node instanceof Element ? enter(node, scope) : void 0;
        if (!child) continue;
        box.children.push(child);
        box.size += child.size;
      }
      if (!root2 && !askedHosts.has(box.el) && mayHideRoot(box, nodes.length)) {
        askedHosts.add(box.el);
        hosts.push(box.el);
      }
    }
    function read(node, box, bounds) {
      const text = collapse(node.data);
      if (!text.trim()) space = text || space;
      if (!text.trim() || box.style.visibility !== "visible") return;
      range.selectNodeContents(node);
      const rect = plain(range.getBoundingClientRect());
      if (!overlaps(rect, bounds.reach, 2) || !isLegible(box, rect)) return;
      const keepsBreaks = node.data.includes("\n") && box.style.whiteSpaceCollapse.startsWith("preserve");
      for (const line of keepsBreaks ? node.data.split("\n").map(collapse) : [text]) {
        if (line.trim()) {
          box.children.push({ kind: "words", node, parent: box, text: space + line, rect, startsLine, spent: false });
          box.size += line.length;
          space = "";
        }
        startsLine = keepsBreaks;
      }
      startsLine = keepsBreaks && /\n\s*$/.test(node.data);
    }
    const page = pageBounds(reach);
    const top = document.documentElement;
    carriers.add(top);
    const root = enter(top, { parent: null, flow: page, absolute: page, opacity: 1, depth: 0 });
    return { root: root ?? emptyBox(top), boxes: boxes2, veil, hosts, truncated };
  }
  function withoutFarRuns(nodes, reach, carriers) {
    const sideOf = (el) => {
      const rect = el?.getBoundingClientRect();
      return rect?.height ? Number(rect.y > reach.y + reach.height) - Number(rect.bottom < reach.y) : 0;
    };
    const near = [];
    for (let start = 0; start < nodes.length; start += STRIDE) {
      const run = nodes.slice(start, start + STRIDE);
      const elements = run.filter((node) => node instanceof Element);
      const isFar = Math.abs(sideOf(elements[0]) + sideOf(elements.at(-1))) === 2;
      near.push(...isFar ? elements.filter((el) => carriers.has(el)) : run);
    }
    return near;
  }
  function opacityOf({ opacity, filter }) {
    return Number(opacity) * (filter === "none" ? 1 : Number(/opacity\(([\d.]+)\)/.exec(filter)?.[1] ?? 1));
  }
  function isPopup(style, position) {
    return position === "absolute" && Number(style.zIndex) > 1;
  }
  function mayHideRoot({ el, tag, rect, traits }, childCount) {
    if (traits & Trait.closedRoot) return true;
    if (tag.includes("-") && el.matches(":defined")) return true;
    if (childCount > 0 || rect.height < 8 || !/^(div|span|p|section|article|aside|main|nav)$|-/.test(tag)) return false;
    return String(el.computedStyleMap().get("height")) === "auto" && getComputedStyle(el, "::before").content === "none";
  }
  function emptyBox(el) {
    const rect = { x: 0, y: 0, width: 0, height: 0 };
    const flags = { ghost: true, blocked: false, floating: false, scrolls: false };
    const look2 = { style: getComputedStyle(el), display: "block", cursor: "auto" };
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

  // src-tauri/crates/browser/js/src/see/snapshot.ts
  var MARGIN = { above: 400, below: 800, beside: 600 };
  function surroundings() {
    const wide = inflate(viewport(), MARGIN.beside, 0);
    return { ...wide, y: -MARGIN.above, height: innerHeight + MARGIN.above + MARGIN.below };
  }
  function look(reach, whole) {
    const sight = walk(reach, whole);
    findControls(sight);
    findCalendars(sight);
    for (const box of boxesUnder(sight.root, ({ control }) => control)) {
      if (box.control && box.control.name === void 0) nameControl(box, box.control, sight);
    }
    findDrawings(sight.root);
    findRows(sight.root);
    describeAppearances(sight.root);
    return sight;
  }
  function snapshot({ scope, frame, moment, mask }) {
    useMask(mask);
    if (moment === "before") arm();
    const placement = new Placement(frame?.drawnAt ?? null);
    const whole = scope !== "near";
    const near = frame ? intersect(surroundings(), placement.fromTop(frame.reach)) : surroundings();
    const sight = look(whole ? EVERYWHERE : near, whole);
    const { lines, passages } = new Writer({ markdown: scope === "markdown", blocked: whole }).write(sight.root);
    const changes = moment === "after" ? changesSince(sight) : void 0;
    if (moment === "before") remember(sight);
    if (moment === "after") rest();
    const contexts = /* @__PURE__ */ new Map();
    const { scrollWidth, scrollHeight } = pageScroller();
    const encode = ({ kind, box, rect, words = [], ...line }) => ({
      ...line,
      rect: placement.toTop(rect),
      control: kind === "control" && box.control ? describe2(box, box.control, contexts) : null,
      frame_key: kind === "frame" ? keyOf(box.el) : null,
      key: kind === "text" && scope === "whole" ? keyOf(box.el) : null,
      opening: scope === "whole" ? openingOf(box, words) : ""
    });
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
      },
      reach: placement.toTop(near),
      lines: lines.map(encode),
      passages: passages.map(({ standing, rect, ...passage }) => ({
        ...passage,
        rect: placement.toTop(rect),
        standing: standing.some((text, at) => text !== passage.cells[at]) ? standing : []
      })),
      veiled: sight.veil !== null && boxesUnder(sight.root, (box) => box.blocked && (box.control || box.size > 0)).length > 0,
      truncated: sight.truncated,
      hosts: sight.hosts.map((host) => keyOf(host)),
      gone_keys: sweep(),
      changes
    };
  }
  function openingOf({ el }, words) {
    const [first] = cellsOf(words.filter(({ node }) => el.contains(node)));
    return first?.text.split(" ")[0] ?? "";
  }
  function describe2(box, control, contexts) {
    if (control.name && splitsSecret(control.el)) control.name = MASK;
    const { el, role, name = "", day } = control;
    const value = valueIn(box, control);
    const written = isSecret(el) ? writtenIn(el) : null;
    const extra = day ? shorten(textOf(day.cell).replace(name, "").trim(), 60) : "";
    return {
      key: keyOf(el, box.el),
      element: {
        role,
        name,
        value,
        password: isSecret(el),
        date: day?.date ?? null,
        ...day ? { detail: extra, captions: extra ? [extra] : [] } : particularsOf(box, control, value),
        typed: written,
        takes_drops: control.takesDrops,
        states: statesOf(box, control),
        ...classify(box, control, value)
      },
      anchor: day?.date ?? control.anchor ?? name,
      context: day ? NO_CONTEXT : contextOf(box, contexts),
      outside: day?.outside ?? false,
      turn: control.turn ?? null,
      restless: enclosing(box, (outer) => isRestless(outer.el)) !== void 0
    };
  }
  var NO_CONTEXT = { cells: [], cut: [], row: false };
  var LONGEST_CONTEXT = 200;
  function contextOf(box, known) {
    const speaks = (outer) => outer.size > LONGEST_CONTEXT || wordsIn(outer, isControl).some(({ spent }) => !spent);
    const row = enclosing(box, (outer) => outer.list !== void 0 && outer.size > box.size);
    const group = row ?? enclosing(box.parent, speaks);
    const isRegion = (outer) => outer.size > LONGEST_CONTEXT || outer.rect.height > TALLEST_ROW || /^(body|html)$/.test(outer.tag);
    if (!group || !row && isRegion(group)) return NO_CONTEXT;
    let context = known.get(group);
    if (!context) {
      const isAside2 = (inner) => isControl(inner) && !(row && /link|cell|clickable/.test(inner.control?.role ?? ""));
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

  // src-tauri/crates/browser/js/src/watch/settle.ts
  var SHORT_TIMER_MS = 1e3;
  var PATIENT_TIMER_MS = 3e3;
  var LOADING_TIMER_MS = 500;
  var WORKING = /loading|searching|saving|sending|processing|please wait|加载中|正在|稍[候等]|中(…|\.\.\.)|(…|\.\.\.)$/i;
  var PAINT_ONLY = /color|shadow|outline|border|background|fill|stroke|filter/;
  var sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  async function nextFrame() {
    await Promise.race([new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))), sleep(60)]);
  }
  function isAnimating() {
    return runningAnimations().some((animation) => {
      if (watch.animations.has(animation) || !(animation.timeline instanceof DocumentTimeline)) return false;
      if (animation instanceof CSSTransition && PAINT_ONLY.test(animation.transitionProperty)) return false;
      return Number(animation.effect?.getComputedTiming().endTime) <= 2e3;
    });
  }
  function saysItIsWorking() {
    const says = [...watch.shown].some(
      ([node, text]) => node.isConnected && node.textContent?.includes(text) && WORKING.test(text)
    );
    const spins = (animation) => !watch.animations.has(animation) && animation.effect?.getTiming().iterations === Infinity;
    const isHeldBack = watch.pressed instanceof Element && watch.pressed.closest(":disabled") !== null;
    return says || isHeldBack || document.querySelector("[aria-busy=true]") !== null || runningAnimations().some(spins);
  }
  function isWaiting(loading) {
    const isPatient = saysItIsWorking() || !loading && watch.count === 0;
    const longestDelay = isPatient ? PATIENT_TIMER_MS : loading ? LOADING_TIMER_MS : SHORT_TIMER_MS;
    const inDoubt = [...watch.doubtful.values()].some(({ until }) => until > performance.now());
    return ask({ about: "timers", longestDelay, older: false }) > 0 || inDoubt && !loading || isAnimating();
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
    const start = performance.now();
    const mayYetShow = () => performance.now() < start + firstSignMs || awaitsNextRound();
    let restlessFrames = 0;
    while (performance.now() < start + limitMs && restlessFrames < 45) {
      const before = watch.count + scrolls;
      await nextFrame();
      if (isWaiting(loading) || showsNoSign() && mayYetShow()) continue;
      if (watch.count + scrolls === before) break;
      restlessFrames += 1;
    }
    return watch.downloads ?? 0;
  }

  // src-tauri/crates/browser/js/src/main.ts
  var size = () => ({ x: innerWidth, y: innerHeight });
  var wording = (key) => handleOf(key)?.el.textContent.slice(0, 1e5) ?? null;
  var seeing = { snapshot, size, wording, hiddenBoxes };
  var watching = { settle, nextFrame };
  var acting = { ...aim_exports, ...fields_exports, ...selection_exports, foresee, scroll };
  var methods = { ...seeing, ...watching, ...acting, ...entry_exports };
  var ESCAPE = /\\(\\|ud[89a-f]..)/g;
  var waymark = {
    /** Tells this document from the next one in the same frame. */
    document: Math.random().toString(36).slice(2),
    node: (key) => handleOf(key)?.el,
    adopt: adoptClosedRoot,
    /** One string crosses DevTools faster than a tree of values, and can be made well-formed in one go. */
    async call(method, args) {
      listen();
      const result = await methods[method]?.(...args);
      return JSON.stringify(result ?? null).replace(ESCAPE, (found) => found.length > 2 ? "�" : found);
    }
  };
  if (!Object.hasOwn(globalThis, "waymark")) {
    Object.defineProperty(globalThis, "waymark", { value: waymark });
    watchRoot(document);
  }
})();
