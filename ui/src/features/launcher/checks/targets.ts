import type { Check, Element, Observation, Passage, Rect } from "../../../api";

/** Something on a page that can be pointed at, and the check that it suggests. */
export interface Target {
  key: string;
  label: string;
  rect: Rect | null;
  check: Check;
}

const LONGEST_TEXT = 80;
const MOST_PARTS = 3;

export function targetsOf({ url, elements, passages }: Observation): Target[] {
  const fields = elements
    .filter(isField)
    .map((element) => ({ label: element.name, rect: element.rect, check: fieldCheck(element) }));
  const texts = passages
    .filter(({ cells }) => cells.some((cell) => cell.trim()))
    .map((passage) => ({
      label: passage.cells.join(" · "),
      rect: passage.rect,
      check: passageCheck(passage, passages),
    }));
  return [...fields, ...texts, addressTarget(url)].map((target, at) => ({ ...target, key: String(at) }));
}

function isField({ name, value, category }: Element): boolean {
  return name !== "" && (value !== null || category === "input" || category === "checkbox");
}

function fieldCheck({ name, value, category, states }: Element): Check {
  return { kind: "field", name, equals: category === "checkbox" ? String(states.includes("checked")) : (value ?? "") };
}

/** A row stands for its list, by what all the rows share: the same cell, or a currency sign. */
function passageCheck({ list, cells }: Passage, all: Passage[]): Check {
  if (list === null) {
    const longest = cells.reduce((best, cell) => (cell.length > best.length ? cell : best));
    return { kind: "text", contains: [...longest].slice(0, LONGEST_TEXT).join("").trim() };
  }
  const rows = all.filter((row) => row.list === list);
  const signs = cells.join("").match(/\p{Sc}/gu) ?? [];
  const words = cells.filter((cell) => /\p{L}/u.test(cell));
  const shared = [...new Set([...signs, ...words])].filter((part) =>
    rows.every((row) => row.cells.join(" ").includes(part)),
  );
  return {
    kind: "rows",
    contains: (shared.length ? shared : cells.slice(0, 1)).slice(0, MOST_PARTS),
    at_least: 1,
    or_text: null,
  };
}

function addressTarget(url: string): Omit<Target, "key"> {
  const path = URL.canParse(url) ? new URL(url).pathname : "/";
  return { label: url, rect: null, check: { kind: "url", contains: path === "/" ? url : path } };
}
