import type { Element, JsonValue } from "../../api";
import { argumentsOf, plainText } from "../../locales/stepPhrase";
import type { Move } from "./trace";

/** Two steps that stand side by side. `alone` means that only one run has a step here. */
export interface Pair {
  moves: [Move | null, Move | null];
  match: "same" | "effect" | "action" | "alone";
}

const ELEMENT_ARGUMENTS = ["id", "to"];
/** Beyond this many pairings to weigh, steps are paired by their places. */
const MOST_PAIRINGS = 4_000_000;

/** Lines two runs up on the actions that they share, so that a detour in one does not shift all that follows. */
export function align(left: Move[], right: Move[]): Pair[] {
  const pairs: Pair[] = [];
  let [l, r] = [0, 0];
  const shared = sharedPlaces(left.map(actionOf), right.map(actionOf));
  for (const [leftEnd, rightEnd] of [...shared, [left.length, right.length] as const]) {
    while (l < leftEnd || r < rightEnd) {
      pairs.push(pairOf(l < leftEnd ? left[l++] : undefined, r < rightEnd ? right[r++] : undefined));
    }
    if (l < left.length) pairs.push(pairOf(left[l++], right[r++]));
  }
  return pairs;
}

function pairOf(left: Move | undefined, right: Move | undefined): Pair {
  const moves: Pair["moves"] = [left ?? null, right ?? null];
  if (!left || !right) return { moves, match: "alone" };
  if (actionOf(left) !== actionOf(right)) return { moves, match: "action" };
  return { moves, match: effectOf(left) === effectOf(right) ? "same" : "effect" };
}

/** The places of a longest common subsequence, taking each match as early as it can be had. */
function sharedPlaces(left: string[], right: string[]): (readonly [number, number])[] {
  if (left.length * right.length > MOST_PAIRINGS) return [];
  const width = right.length + 1;
  const lengths = new Uint16Array((left.length + 1) * width);
  const from = (l: number, r: number) => lengths[l * width + r] ?? 0;
  for (let l = left.length - 1; l >= 0; l--) {
    for (let r = right.length - 1; r >= 0; r--) {
      lengths[l * width + r] = left[l] === right[r] ? from(l + 1, r + 1) + 1 : Math.max(from(l + 1, r), from(l, r + 1));
    }
  }
  const places: [number, number][] = [];
  for (let l = 0, r = 0; l < left.length && r < right.length; ) {
    if (left[l] === right[r]) places.push([l++, r++]);
    else if (from(l + 1, r) >= from(l, r + 1)) l++;
    else r++;
  }
  return places;
}

/** What was done, free of what differs by chance: element ids, ports, and the order and defaults of arguments. */
function actionOf({ call, report, before }: Move): string {
  const named = (element?: Element) => (element ? [element.role, element.name, element.date] : null);
  const meaning = (name: string, value: JsonValue | undefined) => {
    if (name === "url") return plainText(value).replace(/^(\w+:\/\/[^/]+):\d+/, "$1");
    if (!ELEMENT_ARGUMENTS.includes(name)) return value;
    const id = Number(plainText(value).replace(/[[\]]/g, ""));
    return named(before?.observation.elements.find((element) => element.id === id));
  };
  const given = Object.entries(argumentsOf(call) ?? { text: call.arguments }).filter(
    ([, value]) => value || value === 0,
  );
  const args = Object.fromEntries(given.map(([name, value]) => [name, meaning(name, value)]));
  return JSON.stringify([call.name, named(report.target?.element), args], sortKeys);
}

function sortKeys(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The verdict and the page that it led to. Queries are left out, since sites put a fresh token in each. */
function effectOf({ report, after }: Move): string {
  const address = after?.observation.url ?? "";
  const url = URL.canParse(address) ? new URL(address) : null;
  return `${report.verdict} ${url ? url.hostname + url.pathname : address}`;
}
