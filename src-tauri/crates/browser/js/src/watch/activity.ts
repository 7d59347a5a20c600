// Sorts the page's mutations into those that the action caused and those that were going on anyway.

import { BAR_TAG } from "../bar/input";
import { ask, CAUSED_BY_ACTION } from "../bridge";
import { tellRust } from "../sent/notes";
import { tidy } from "../text";
import { isFloating, messagesUnder } from "./tone";

const WATCHED = {
  subtree: true,
  childList: true,
  characterData: true,
  characterDataOldValue: true,
  attributeOldValue: true,
};
const MOST_RECORDS = 400;
const MOST_SEARCHED = 100;
/** A change by a timer slower than this is not waited on to repeat. */
const LONGEST_PERIOD_MS = 1500;
/** How late a repeat may be, on a busy machine or behind a request. */
const DOUBT_SLACK_MS = 200;

interface Change {
  nodes: Node[];
  /** A clock changes only digits, so other words in its place are news. */
  kind: "digits" | "other";
}

interface Watch {
  /** Nodes that the action added, removed or altered. */
  effects: Set<Node>;
  /** Nodes that changed of their own accord. */
  restless: Set<Node>;
  /** First changes by an older timer, by their place: restless if they repeat in time, effects if not. */
  doubtful: Map<Node, Change & { until: number }>;
  /** Each restyled element's class and style from before the action. */
  looks: Map<Element, Map<string, string | null>>;
  /** Text that the action put up, kept in case it is gone again by the end. */
  shown: Map<Node, string>;
  animations: Set<Animation>;
  /** How many effects there have been. */
  count: number;
  /** A field or a scroll position changed, which no mutation tells. */
  edited: boolean;
  /** What the action first pressed. */
  pressed?: EventTarget | undefined;
  /** How many downloads the page asked for, of which DevTools says nothing until the server answers. */
  downloads?: number;
  /** How many additions have been searched for a message. */
  searched?: number;
}

const fresh = (animations: Animation[]): Watch => ({
  effects: new Set(),
  restless: new Set(),
  doubtful: new Map(),
  looks: new Map(),
  shown: new Map(),
  animations: new Set(animations),
  count: 0,
  edited: false,
});

export let watch = fresh([]);
let armed = true;
/** How often each place has changed with no action behind it, and by when a timer would change it again. */
type Habit = { repeats: number; dueBy: number };
const habits = { digits: new WeakMap<Node, Habit>(), other: new WeakMap<Node, Habit>() };
const roots = new Set<Document | ShadowRoot>();
const observer = new MutationObserver(sort);

export function watchRoot(root: Document | ShadowRoot): void {
  if (!roots.has(root)) observer.observe(root, WATCHED);
  roots.add(root);
}

let mutations = 0;

/** Grows with every mutation that a look could read. */
export function mutationCount(): number {
  sort(observer.takeRecords());
  return mutations;
}

export function runningAnimations(): Animation[] {
  for (const root of roots) if (!root.isConnected) roots.delete(root);
  return [...roots].flatMap((root) => root.getAnimations()).filter(({ playState }) => playState === "running");
}

export function arm(deed: number): void {
  sort(observer.takeRecords());
  watch = fresh(runningAnimations());
  for (const { effect } of watch.animations) {
    const target = (effect as KeyframeEffect | null)?.target;
    if (target && effect?.getTiming().iterations === Infinity && !isPage(target)) watch.restless.add(target);
  }
  armed = true;
  ask({ about: "arm", deed });
}

export function rest(): void {
  armed = false;
  ask({ about: "rest" });
}

/** What the pointer restyled on its way to a press is a hover style, and no effect of the press. */
export function notePress(event: Event): void {
  if (watch.pressed) return;
  watch.pressed = event.composedPath()[0];
  watch.looks.clear();
  watch.count = 0;
}

/** Digits that a timer changed too lately to be seen repeating are taken for a clock. */
export function closeDoubts(): void {
  for (const { nodes, kind, until } of watch.doubtful.values()) {
    if (kind === "digits" && until > performance.now()) markRestless(nodes);
  }
}

export const isRestless = (node: Node) => watch.restless.has(node) && !watch.effects.has(node);
/** Whether a text keeps changing by itself, as a countdown does. */
export const ticks = (node: Node) => (habits.digits.get(node.parentNode ?? node)?.repeats ?? 0) >= 2;

const isPage = (node: Node) => node === document.body || node === document.documentElement;
const isBookkeeping = ({ target, attributeName }: MutationRecord) =>
  isPage(target) && attributeName?.startsWith("data-");
const textOf = (nodes: Iterable<Node>) => [...nodes].map((node) => node.textContent).join("");

const withoutDigits = (text: string | null) => text?.replace(/\d+/g, "0");

function rewrite(nodes: Node[], before: string | null, after: string | null): Change | undefined {
  if (before === after) return undefined;
  return { nodes, kind: withoutDigits(before) === withoutDigits(after) ? "digits" : "other" };
}

/** Undefined if nothing that shows can differ. */
function changeIn(record: MutationRecord): Change | undefined {
  const { type, target, oldValue, attributeName, addedNodes, removedNodes } = record;
  if (type === "characterData") return rewrite([target], oldValue, target.nodeValue);
  if (type === "attributes") {
    const isSame = oldValue === (target as Element).getAttribute(attributeName ?? "");
    return isSame || isBookkeeping(record) ? undefined : { nodes: [target], kind: "other" };
  }
  const nodes = [...addedNodes, ...removedNodes];
  if (nodes.every((node) => (node as Element).localName === BAR_TAG)) return undefined;
  if (addedNodes.length === removedNodes.length) return rewrite(nodes, textOf(removedNodes), textOf(addedNodes));
  // A clock's first reading fills an empty place.
  const isReading = removedNodes.length === 0 && /^[\d\s:.]+$|\d:\d\d:\d\d/.test(textOf(addedNodes));
  return { nodes, kind: isReading ? "digits" : "other" };
}

function sort(records: MutationRecord[]): void {
  if (records.length === 0) return;
  if (!records.every(isBookkeeping)) mutations += 1;
  const cause = armed ? ask({ about: "cause" }) : 0;
  const places = new Map<Node, Change>();
  for (const record of records.slice(0, MOST_RECORDS)) {
    const change = changeIn(record);
    if (!change) continue;
    // Siblings share a place, since a carousel restyles each of its slides in turn.
    const place = record.type === "childList" ? record.target : (record.target.parentNode ?? record.target);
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
    else if (cause === CAUSED_BY_ACTION || (cause === 0 && habit.repeats < 3)) markEffects(change.nodes);
    else judge(place, change, cause, habit);
  }
}

/** A change by an older timer is the page's own if it repeats, and otherwise may be drawing the action's effect. */
function judge(place: Node, change: Change, period: number, habit: Habit): void {
  const isRepeat = performance.now() < habit.dueBy || period > LONGEST_PERIOD_MS;
  if (isRepeat) habit.repeats += 1;
  habit.dueBy = performance.now() + Math.min(period, LONGEST_PERIOD_MS) * 1.2 + DOUBT_SLACK_MS;
  const doubt = watch.doubtful.get(place);
  // News that a clock's place is redrawn with stays news.
  if (doubt?.kind === "other" && change.kind === "digits") return;
  markRestless(doubt?.nodes ?? []);
  watch.doubtful.delete(place);
  if (isRepeat || habit.repeats > 1) markRestless(change.nodes);
  else watch.doubtful.set(place, { ...change, until: habit.dueBy });
}

function markEffects(nodes: Node[]): void {
  for (const node of nodes) watch.effects.add(node);
  watch.count += 1;
}

function markRestless(nodes: Node[]): void {
  for (const node of nodes) if (!isPage(node)) watch.restless.add(node);
}

/** A toast may be gone, or its whole page, before the next look. */
function tellPassing(node: Node, el: Element): void {
  watch.searched = (watch.searched ?? 0) + 1;
  if (watch.searched > MOST_SEARCHED || el.getElementsByTagName("*").length > 30) return;
  for (const { holder, text, tone, mark } of messagesUnder(node)) {
    // A field's complaint comes and goes with each key.
    const isToast = isFloating(holder) && !holder.closest("form, dialog, [role=dialog]");
    if (mark !== "none" && (isToast || (mark === "role" && !watch.edited))) tellRust({ about: "notice", text, tone });
  }
}

function note({ type, target, attributeName, oldValue, addedNodes }: MutationRecord): void {
  // A shape's place, size and colour are attributes of their own.
  const drawn = target instanceof SVGElement ? /^(?!data-|aria-|id$|tabindex$)/ : /^(class|style|src)$/;
  if (target instanceof Element && attributeName && drawn.test(attributeName)) {
    const look = watch.looks.get(target) ?? new Map<string, string | null>();
    if (!look.has(attributeName)) look.set(attributeName, oldValue);
    watch.looks.set(target, look);
  }
  for (const node of type === "characterData" ? [target] : addedNodes) {
    const el = node instanceof Element ? node : node.parentElement;
    if (el && node.isConnected) tellPassing(node, el);
    if (watch.shown.size >= 30 || !el || el.matches("script, style") || (node.textContent?.length ?? 0) > 200) continue;
    // A probe that a script adds and removes in one go is never drawn.
    if (!node.isConnected) continue;
    // The text of a whole panel runs together, and is no message.
    if (node instanceof Element && node.querySelectorAll("*").length > 8) continue;
    if (tidy(node.textContent)) watch.shown.set(node, tidy(node.textContent));
  }
}
