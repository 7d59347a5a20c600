import type { Element, ElementState, Observation, Rect } from "../../api";
import { pictured } from "./stage/geometry";

interface Altered {
  before: Element;
  after: Element;
}

export interface ChangedBox {
  change: "added" | "removed" | "altered";
  rect: Rect;
}

/** These follow from what happens elsewhere on the page. */
const INCIDENTAL: ElementState[] = ["focused", "covered"];

export function statesOf({ states }: Element): ElementState[] {
  return states.filter((state) => !INCIDENTAL.includes(state));
}

/** The elements that kept their id and changed their name, value or state. */
export function alteredElements(before: Observation, after: Observation): Altered[] {
  const earlier = new Map(before.elements.map((element) => [element.id, element]));
  const gist = (element: Element) => JSON.stringify([element.name, element.value, statesOf(element)]);
  return after.elements.flatMap((element) => {
    const old = earlier.get(element.id);
    return old && gist(old) !== gist(element) ? [{ before: old, after: element }] : [];
  });
}

/** What to mark on one side's picture. On a wholly new page that would be everything, so it is nothing. */
export function changedBoxes(before: Observation, after: Observation, side: "before" | "after"): ChangedBox[] {
  const [own, other] = side === "before" ? [before, after] : [after, before];
  const ids = new Set(other.elements.map(({ id }) => id));
  const texts = new Set(other.passages.flatMap(({ cells }) => cells));
  const elements = own.elements.filter(({ id }) => !ids.has(id));
  if (before.url !== after.url && elements.length === own.elements.length) return [];
  const passages = own.passages.filter(({ cells }) => cells.some((cell) => !texts.has(cell)));
  const change = side === "before" ? "removed" : "added";
  return [
    ...[...passages.map(({ rect }) => rect), ...elements.map(pictured)].map((rect): ChangedBox => ({ change, rect })),
    ...alteredElements(before, after).map((pair): ChangedBox => ({ change: "altered", rect: pictured(pair[side]) })),
  ];
}
