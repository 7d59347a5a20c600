// One look at this frame, as flat data for the Rust side.

import { Abridger, type Cue } from "../abridge";
import { findCalendars } from "../calendar/grid";
import { area, EVERYWHERE, inflate, intersect, Placement, type Rect, viewport } from "../geometry";
import { keyOf, sweep } from "../handles";
import { type Mask, useMask } from "../mask/fields";
import { writtenIn } from "../mask/filled";
import { losesSecret, splitsSecret } from "../mask/secrets";
import { awaitInput } from "../sent/place";
import { shorten } from "../text";
import { arm, isRestless, rest, ticks } from "../watch/activity";
import { changesSince, remember } from "../watch/diff";
import { noticesIn } from "../watch/notices";
import { describeAppearances } from "./appearance";
import { pageScroller, TALLEST_ROW } from "./bounds";
import { classify } from "./classify";
import { nameByPlace } from "./columns";
import { findControls, isControl } from "./controls";
import { findDrawings } from "./drawings";
import { findHoverControls } from "./hover";
import { type Line, Writer } from "./lines";
import { nameControl } from "./names";
import { hideUnderPanels } from "./panels";
import { findRows } from "./rows";
import { particularsOf, statesOf } from "./states";
import { unlessStill } from "./stillness";
import { type Box, boxesUnder, type Control, cellsOf, enclosing, textOf, type Words, wordsIn } from "./tree";
import { isSecret, MASK, valueIn } from "./values";
import { type Sight, walk } from "./walk";

export interface Request {
  /** `near` is the viewport and its surroundings; the others take in the whole page. `linked` has whole addresses. */
  scope: "near" | "whole" | "markdown" | "linked";
  /** Where this frame is drawn in the top-level viewport, what shows of it, and how much is wanted. */
  frame: { drawnAt: Rect; shown: Rect; reach: Rect } | null;
  /** `before` starts an action's watch, and `after` ends it and reports the changes. See `Moment` in Rust. */
  moment: "before" | "during" | "after" | "so_far" | "between";
  mask: Mask;
  /** The number of the action under way. */
  deed: number | null;
  /** With these, a long page is without the far rows that have none of them. */
  cues?: Cue[] | null;
  /** How often the browser has restyled and laid out the page. With these, the last walk may serve again. */
  renderings?: number[] | null;
}

const MARGIN = { above: 400, below: 800, beside: 600 };

function surroundings(): Rect {
  const wide = inflate(viewport(), MARGIN.beside, 0);
  return { ...wide, y: -MARGIN.above, height: innerHeight + MARGIN.above + MARGIN.below };
}

export function look(reach: Rect, whole: boolean, abridger?: Abridger): Sight {
  const sight = walk(reach, whole, abridger);
  findControls(sight);
  findCalendars(sight);
  for (const box of boxesUnder(sight.root, ({ control }) => control)) {
    if (box.control && box.control.name === undefined) nameControl(box, box.control, sight);
  }
  findDrawings(sight.root);
  findRows(sight.root);
  nameByPlace(sight.root);
  describeAppearances(sight.root);
  hideUnderPanels(sight);
  for (const box of findHoverControls(sight)) {
    if (box.control && box.control.name === undefined) nameControl(box, box.control, sight);
  }
  return sight;
}

/** Where the page is, without a look at what it holds. */
export function glimpse() {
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
      page_height: scrollHeight,
    },
  };
}

let asked: Pick<Request, "frame" | "mask"> = { frame: null, mask: { fields: [], needles: [], secrets: [] } };
let seen: Sight | undefined;

/** For a snapshot that Rust has not asked for. */
export const lastRequest = () => asked;
export const lastSight = () => seen;

export function snapshot({ scope, frame, moment, mask, cues, deed, renderings }: Request) {
  asked = { frame, mask };
  useMask(mask);
  if (moment === "before") arm(deed ?? 0);
  const placement = new Placement(frame?.drawnAt ?? null);
  const links = scope === "linked";
  const whole = scope !== "near";
  const near = frame ? intersect(surroundings(), placement.fromTop(frame.reach)) : surroundings();
  const abridger = cues ? new Abridger(cues, surroundings()) : undefined;
  const lookAfresh = () => look(whole ? EVERYWHERE : near, whole, abridger);
  const sight = renderings ? unlessStill([renderings, near, mask], lookAfresh) : lookAfresh();
  const { lines, passages } = new Writer({ markdown: links || scope === "markdown", links, blocked: whole }).write(
    sight.root,
  );
  if (!whole) seen = sight;
  const tellsChanges = moment !== "before" && moment !== "during";
  const changes = tellsChanges ? changesSince(sight) : undefined;
  const notices = moment === "during" ? [] : noticesIn(sight, tellsChanges ? "after" : "before");
  if (moment === "between") {
    rest();
    arm(deed ?? 0);
    noticesIn(sight, "before");
  }
  if (moment === "before" || moment === "between") {
    remember(sight);
    awaitInput(deed ?? 0, sight);
  }
  if (moment === "after") rest();
  const contexts = new Map<Box, Context>();
  const view = viewport();

  /** What a frame or a scrolling box leaves of a rect, unless only the window's own edge cuts it. */
  const shownOf = ({ port }: Box, rect: Rect) => {
    if (!frame && port.width === view.width && port.height === view.height) return null;
    const whole = placement.toTop(frame ? rect : intersect(rect, view));
    const own = placement.toTop(intersect(rect, port));
    const part = frame ? intersect(own, frame.shown) : own;
    return area(whole) - area(part) > 1 ? part : null;
  };
  const encode = ({ kind, box, rect, words = [], ...line }: Line) =>
    lean({
      ...line,
      rect: placement.toTop(rect),
      shown: kind === "text" ? null : shownOf(box, rect),
      control: kind === "control" && box.control ? describe(box, box.control, contexts) : null,
      frame_key: kind === "frame" ? keyOf(box.el) : null,
      key: kind === "text" && scope === "whole" ? keyOf(box.el) : null,
      opening: scope === "whole" ? openingOf(box, words) : null,
    });
  return {
    ...glimpse(),
    reach: placement.toTop(near),
    lines: lines.map(encode),
    passages: passages.map(({ standing, rect, ...passage }) => ({
      ...passage,
      rect: placement.toTop(rect),
      standing: standing.some((text, at) => text !== passage.cells[at]) ? standing : [],
    })),
    veiled:
      sight.veil !== null && boxesUnder(sight.root, (box) => box.blocked && (box.control || box.size > 0)).length > 0,
    truncated: sight.truncated,
    abridged: abridger?.outcome(),
    hosts: sight.hosts.map((host) => keyOf(host)),
    gone_keys: sweep(),
    changes,
    notices,
  };
}

/** Without what Rust takes for granted, which is a third of a look's text. */
function lean(full: Record<string, unknown>): Record<string, unknown> {
  const kept: Record<string, unknown> = {};
  for (const name in full) {
    const value = full[name];
    if (Array.isArray(value) ? value.length > 0 : (value ?? false) !== false) kept[name] = value;
  }
  return kept;
}

function openingOf({ el }: Box, words: Words[]): string {
  const [first] = cellsOf(words.filter(({ node }) => el.contains(node)));
  return first?.text.split(" ")[0] ?? "";
}

function describe(box: Box, control: Control, contexts: Map<Box, Context>) {
  if (control.name && splitsSecret(control.el)) control.name = MASK;
  const { el, role, name = "", day } = control;
  const value = valueIn(box, control);
  // A password keeps its mask, so this is how a check learns which secret it holds.
  const password = isSecret(el);
  const written = password ? writtenIn(el) : null;
  const extra = day ? shorten(textOf(day.cell).replace(name, "").trim(), 60) : "";
  return lean({
    key: keyOf(el, box.el),
    element: lean({
      role,
      name,
      value,
      password,
      date: day?.date ?? null,
      ...(day ? { detail: extra, captions: extra ? [extra] : [] } : particularsOf(box, control, value)),
      typed: written,
      takes_drops: control.takesDrops,
      states: statesOf(box, control),
      ...classify(box, control, value),
    }),
    anchor: day?.date ?? control.anchor ?? name,
    context: day ? NO_CONTEXT : contextOf(box, contexts),
    outside: day?.outside ?? false,
    turn: control.turn ?? null,
    restless: enclosing(box, (outer) => isRestless(outer.el)) !== undefined,
  });
}

interface Context {
  cells: string[];
  /** Which of them were cut short, and so end in an ellipsis. */
  cut: boolean[];
  /** The cells are a row's, and so tell which thing the control acts on. */
  row: boolean;
}

const NO_CONTEXT: Context = { cells: [], cut: [], row: false };
const LONGEST_CONTEXT = 200;

/** Suggestions and tooltips come and go, and say nothing of the controls beside them. */
const isPopup = ({ floating, position, style }: Box) =>
  floating && (position === "fixed" || (position === "absolute" && Number(style.zIndex) > 1));

function contextOf(box: Box, known: Map<Box, Context>): Context {
  const speaks = (outer: Box) => outer.size > LONGEST_CONTEXT || wordsIn(outer, isControl).some(({ spent }) => !spent);
  const row = enclosing(box, (outer) => outer.list !== undefined && outer.size > box.size);
  const group = row ?? enclosing(box.parent, speaks);
  const isRegion = (outer: Box) =>
    outer.size > LONGEST_CONTEXT || outer.rect.height > TALLEST_ROW || /^(body|html)$/.test(outer.tag);
  if (!group || (!row && isRegion(group))) return NO_CONTEXT;
  let context = known.get(group);
  if (!context) {
    // Other buttons come and go with hover and state, but a row's links say what the row is.
    const isAside = (inner: Box) =>
      isPopup(inner) || (isControl(inner) && !(row && /link|cell|clickable/.test(inner.control?.role ?? "")));
    const cells = cellsOf(wordsIn(group, isAside), (words) =>
      ticks(words.node) ? words.text.replace(/\d+/g, "#") : words.text,
    );
    const kept = cells.slice(0, 16).map(({ text }) => shorten(text, 80));
    context = { cells: kept, cut: kept.map((text, at) => text !== cells[at]?.text), row: row !== undefined };
    const allWords = () => wordsIn(group).reduce((all, { text }) => all + text, "");
    if (losesSecret(allWords, context.cells.join(""))) context = NO_CONTEXT;
    known.set(group, context);
  }
  return context;
}
