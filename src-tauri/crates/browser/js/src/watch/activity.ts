// Sorts the page's mutations into those that the action caused and those that were going on anyway.

import { ask, CAUSED_BY_ACTION } from "../bridge";
import { tidy } from "../text";

const WATCHED = {
  subtree: true,
  childList: true,
  characterData: true,
  characterDataOldValue: true,
  attributeOldValue: true,
};
const MOST_RECORDS = 400;
/** A change by a timer slower than this is not waited on to repeat. */
const LONGEST_PERIOD_MS = 1500;

interface Watch {
  /** Nodes that the action added, removed or altered. */
  effects: Set<Node>;
  /** Nodes that changed of their own accord. */
  restless: Set<Node>;
  /** First changes by an older timer, by their place: restless if they repeat in time, effects if not. */
  doubtful: Map<Node, { nodes: Node[]; until: number }>;
  /** Each restyled element's class and style from before the action. */
  looks: Map<Element, Map<string, string | null>>;
  /** Text that the action put up, kept in case it is gone again by the end. */
  shown: Map<Node, string>;
  animations: Set<Animation>;
  /** How many effects there have been. */
  count: number;
  /** A field or a scroll position changed, which no mutation tells. */
  edited: boolean;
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
/** How often each place has changed with no action behind it. */
const idleChanges = new WeakMap<Node, number>();
const roots = new Set<Document | ShadowRoot>();
const observer = new MutationObserver(sort);

export function watchRoot(root: Document | ShadowRoot): void {
  if (!roots.has(root)) observer.observe(root, WATCHED);
  roots.add(root);
}

export function runningAnimations(): Animation[] {
  for (const root of roots) if (!root.isConnected) roots.delete(root);
  return [...roots].flatMap((root) => root.getAnimations()).filter(({ playState }) => playState === "running");
}

export function arm(): void {
  sort(observer.takeRecords());
  watch = fresh(runningAnimations());
  for (const { effect } of watch.animations) {
    const target = (effect as KeyframeEffect | null)?.target;
    if (target && effect?.getTiming().iterations === Infinity && !isPage(target)) watch.restless.add(target);
  }
  armed = true;
  ask({ about: "arm" });
}

export function rest(): void {
  armed = false;
  ask({ about: "rest" });
}

export const isRestless = (node: Node) => watch.restless.has(node) && !watch.effects.has(node);
/** Whether a text keeps changing by itself, as a countdown does. */
export const ticks = (node: Node) => (idleChanges.get(node.parentNode ?? node) ?? 0) >= 2;

const isPage = (node: Node) => node === document.body || node === document.documentElement;
const textOf = (nodes: Iterable<Node>) => [...nodes].map((node) => node.textContent).join("");

/** The place of a change and the nodes that it touched, or undefined if nothing that shows can differ. */
function changeIn(record: MutationRecord): { place: Node; nodes: Node[] } | undefined {
  const { type, target, oldValue, attributeName, addedNodes, removedNodes } = record;
  if (type === "characterData") {
    return oldValue === target.nodeValue ? undefined : { place: target.parentNode ?? target, nodes: [target] };
  }
  if (type === "attributes") {
    const isSame = oldValue === (target as Element).getAttribute(attributeName ?? "");
    return isSame || (isPage(target) && attributeName?.startsWith("data-"))
      ? undefined
      : { place: target, nodes: [target] };
  }
  const isRewrite = addedNodes.length > 0 && addedNodes.length === removedNodes.length;
  if (isRewrite && textOf(addedNodes) === textOf(removedNodes)) return undefined;
  return { place: target, nodes: [...addedNodes, ...removedNodes] };
}

function sort(records: MutationRecord[]): void {
  if (records.length === 0) return;
  const cause = armed ? ask({ about: "cause" }) : 0;
  const places = new Map<Node, Node[]>();
  for (const record of records.slice(0, MOST_RECORDS)) {
    const change = changeIn(record);
    if (!change) continue;
    places.set(change.place, [...(places.get(change.place) ?? []), ...change.nodes]);
    if (armed) note(record);
  }
  for (const [place, nodes] of places) {
    const before = idleChanges.get(place) ?? 0;
    if (!armed || cause > 0) idleChanges.set(place, before + 1);
    if (!armed) continue;
    if (cause === CAUSED_BY_ACTION || (cause === 0 && before < 3)) {
      for (const node of nodes) watch.effects.add(node);
      watch.count += 1;
    } else if (before > 0 || cause > LONGEST_PERIOD_MS) {
      for (const node of [...nodes, ...(watch.doubtful.get(place)?.nodes ?? [])]) {
        if (!isPage(node)) watch.restless.add(node);
      }
      watch.doubtful.delete(place);
    } else watch.doubtful.set(place, { nodes, until: performance.now() + cause * 1.2 + 40 });
  }
}

function note({ type, target, attributeName, oldValue, addedNodes }: MutationRecord): void {
  if (target instanceof Element && attributeName && /^(class|style|src)$/.test(attributeName)) {
    const look = watch.looks.get(target) ?? new Map<string, string | null>();
    if (!look.has(attributeName)) look.set(attributeName, oldValue);
    watch.looks.set(target, look);
  }
  for (const node of type === "characterData" ? [target] : addedNodes) {
    const el = node instanceof Element ? node : node.parentElement;
    if (watch.shown.size >= 30 || !el || el.matches("script, style") || (node.textContent?.length ?? 0) > 200) continue;
    // The text of a whole panel runs together, and is no message.
    if (node instanceof Element && node.querySelectorAll("*").length > 8) continue;
    if (tidy(node.textContent)) watch.shown.set(node, tidy(node.textContent));
  }
}
