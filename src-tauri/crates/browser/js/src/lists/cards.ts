// Finds lists that are no tables: siblings that are alike, and each a record.

import { attribute, childrenOf, hintWords } from "../dom";
import { onOneLine } from "../geometry";
import { ariaRole } from "../see/roles";
import { hasWords, shapeOf } from "../text";
import { markOf, piecesOf, wordsShown } from "./cells";
import { commonest, elementsIn, kindOf, type List, most, nearby } from "./list";
import { formOf, sheetOfCards } from "./parts";
import { isTable, type Line, looksLikeHead, tableOf } from "./tables";
import { isDivider, isPlaceholder, isSumLabel, stepNamed } from "./words";

/** With more elements than this a box is a section, not a card. */
const LARGEST_CARD = 250;
const SAMPLE = 8;
const NO_CARD =
  /^(h\d|header|footer|nav|main|aside|body|button|label|option|dt|dd|td|th|tr|tbody|table|svg|br|hr|img)$/;
const NO_RECORD = /^(tab|menuitem|option|button|treeitem|tabpanel|dialog|navigation)$/;

export const isHeading = (el: Element) => /^h[1-6]$/.test(el.localName) || ariaRole(el) === "heading";
const isDeclared = (el: Element) =>
  /^(li|article)$/.test(el.localName) || /^(listitem|article|row)$/.test(ariaRole(el));
const wordedPieces = (el: Element) => piecesOf(el).filter((it) => !it.mute && hasWords(it.text || it.struck || ""));
const isRich = (el: Element) => piecesOf(el).filter((it) => it.picture || (!it.mute && hasWords(it.text))).length >= 2;
const groupOf = (el: Element) => (isDeclared(el) ? el.localName : kindOf(el));
const mayBeCard = (el: Element) => !NO_CARD.test(el.localName) && !NO_RECORD.test(ariaRole(el));

/** The kinds of element in a box, or undefined if it is a part of the page. */
function skeletonOf(card: Element): Set<string> | undefined {
  const kinds = new Set<string>();
  const waiting = [card];
  for (const el of waiting) {
    if (/^(h1|main|iframe)$/.test(el.localName) || (isTable(el) && el.querySelector("th, [role=row]")))
      return undefined;
    kinds.add(kindOf(el));
    if (el.childElementCount + waiting.length > LARGEST_CARD) return undefined;
    if (el.localName !== "svg") waiting.push(...childrenOf(el).filter((node) => node instanceof Element));
  }
  return kinds;
}

function areAlike(sample: Element[]): boolean {
  const skeletons = sample.map(skeletonOf);
  const resembles = (a?: Set<string>, b?: Set<string>) =>
    a && b && a.intersection(b).size >= Math.min(a.size, b.size) * 0.7 && a.intersection(b).size * 3 >= a.union(b).size;
  return skeletons.some((model) => most(skeletons, (other) => resembles(model, other)));
}

/** The cards that a box only bundles, as a line of a gallery, a batch of a feed or a day's entries do. */
function bundledIn(box: Element, depth = 0): Element[] {
  const children = elementsIn(box).filter((child) => !isHeading(child) && (child.firstElementChild || markOf(child)));
  const [first] = children;
  if (!first || !children.every((child) => groupOf(child) === groupOf(first) && mayBeCard(child))) return [];
  if (children.length === 1) return depth < 2 ? bundledIn(first, depth + 1) : [];
  const sample = children.slice(0, SAMPLE);
  const formsOf = (el: Element) => [...new Set(wordedPieces(el).map(formOf))].sort().join();
  const isRegular = () => commonest(sample, formsOf).length >= sample.length * 0.75;
  const heading = elementsIn(box).find(isHeading);
  const isOwn = heading && !isDivider(markOf(heading)) && children.length < 3 && !isDeclared(first);
  return !isOwn && areAlike(sample) && sample.every(isRich) && isRegular() ? children : [];
}

function holdsList(box: Element): boolean {
  return [box, ...box.querySelectorAll("*")].some((el) => el.childElementCount > 2 && bundledIn(el).length > 2);
}

function isFieldGroup(el: Element): boolean {
  const field = el.querySelector(
    "input:not([type=checkbox], [type=radio], [type=hidden], [type=number]), select, textarea",
  );
  return field !== null && wordedPieces(el).length <= 3 && !shapeOf(markOf(el)).includes("price");
}

function areRecords(group: Element[]): boolean {
  const sample = group.slice(0, SAMPLE);
  const [first, second] = sample;
  if (!first) return false;
  const isNamedSo = isDeclared(first) || hintWords(first).some((it) => /^(card|item|result|product|entry)$/.test(it));
  if ((!second && !isNamedSo) || !areAlike(sample) || most(sample, isFieldGroup)) return false;
  const isPriced = most(sample, (el) => shapeOf(markOf(el)).includes("price") && /\p{L}/u.test(markOf(el)));
  if (group.length < 3 && !isDeclared(first) && sample.some(holdsList)) return false;
  if (!second && !isDeclared(first) && first.querySelector("li, article, table")) return false;
  if (!second)
    return (
      (isPriced || (first.localName === "li" && first.matches(":only-child"))) &&
      isRich(first) &&
      bundledIn(first).length === 0
    );
  if (getComputedStyle(first).display === "inline" && first.localName !== "a") return false;
  const isStacked = !onOneLine(first.getBoundingClientRect(), second.getBoundingClientRect());
  if (most(sample, splitsIntoLabel)) return false;
  if (most(sample, isRich) && first.localName !== "p") return isPriced || isNamedSo || group.length >= 3 || isStacked;
  if (isPriced) return true;
  const hasClass = first.hasAttribute("class") && first.localName !== "p";
  return (
    isStacked &&
    (isDeclared(first) || (group.length >= 3 && hasClass) || (group.length >= 8 && first.localName !== "p"))
  );
}

/** One labelled value, as the page of a single record has many of. */
function splitsIntoLabel(el: Element): boolean {
  const pieces = wordedPieces(el);
  return pieces.length === 2 && /[:：]$/.test(pieces[0]?.text ?? "");
}

/** Among cards of its kind, a sum, a spinner or a pager is none. */
function isRecord(el: Element): boolean {
  const mark = markOf(el);
  if (mark.length > 60) return true;
  if (!mark) return el.querySelector("img") !== null;
  if (isPlaceholder(mark) || stepNamed(mark) || hintWords(el).some((word) => /^(pager|pagination)$/.test(word)))
    return false;
  return !(isSumLabel(mark.replace(/[\s\p{Sc}\d.,-]+$/u, "")) && /\d/.test(mark));
}

/** Cuts a run of cards wherever a heading starts something else. */
function runsOf(children: Element[], group: Set<Element>): Element[][] {
  const runs: Element[][] = [[]];
  for (const child of children) {
    if (group.has(child)) runs.at(-1)?.push(child);
    else {
      const heading = isHeading(child) ? child : child.querySelector("h1, h2, h3, h4");
      if (heading && markOf(heading) === markOf(child) && !isDivider(markOf(heading))) runs.push([]);
    }
  }
  return runs.filter(({ length }) => length > 0);
}

/** Rows of boxes that line up under a row of headings are a table in all but markup. */
function asTable(holder: Element, rows: Element[]): List | undefined {
  const lineOf = (row: Element): Line => ({ parts: [row], cells: elementsIn(row) });
  const [first, second] = rows.slice(0, 2).map(lineOf);
  if (!first || first.cells.length < 2) return undefined;
  const linesUp = (head: Line, { cells }: Line) =>
    head.cells.length === cells.length &&
    head.cells.every((cell, at) => {
      const [above, below] = [cell, cells[at] as Element].map((it) => it.getBoundingClientRect()) as [DOMRect, DOMRect];
      const isBeside =
        at === 0 || onOneLine(above, (head.cells[0] as Element).getBoundingClientRect()) || !above.height;
      return isBeside && (Math.abs(above.left - below.left) < 24 || Math.abs(above.right - below.right) < 24);
    });
  if (second && looksLikeHead(first, second) && linesUp(first, second)) {
    return tableOf({ roots: [holder], head: [first], body: rows.slice(1).map(lineOf) }, elementsIn);
  }
  let above = nearby(
    first.parts[0],
    3,
    (el) => el.previousElementSibling && markOf(el.previousElementSibling),
  )?.previousElementSibling;
  while (above?.childElementCount === 1) above = above.firstElementChild;
  const head = above && above.childElementCount <= 50 && lineOf(above);
  if (!head || !linesUp(head, first) || /\d/.test(wordsShown(head.parts[0]))) return undefined;
  return tableOf({ roots: [holder], head: [head], body: rows.map(lineOf) }, elementsIn);
}

/** A list that draws only some rows reuses its elements, in any order. */
function inOrder(rows: Element[]): Element[] {
  if (!rows[0] || getComputedStyle(rows[0]).position !== "absolute") return rows;
  const placed = rows.map((row) => ({ row, rect: row.getBoundingClientRect() }));
  return placed.sort((a, b) => a.rect.y - b.rect.y || a.rect.x - b.rect.x).map(({ row }) => row);
}

const kindOfList = (card: Element) => `cards ${kindOf(card.parentElement ?? card)} ${groupOf(card)}`;

function listOf(holder: Element, found: Element[]): List[] {
  const rows = inOrder(found.filter(isRecord));
  const [first] = rows;
  if (!first) return [];
  const cards: List = {
    kind: kindOfList(first),
    roots: [holder],
    rows,
    head: [],
    members: new Set(rows),
    width: wordedPieces(first).length,
    title: "",
    aside: false,
    read: (from) => sheetOfCards(rows.slice(from)),
    admits: (el) => groupOf(el) === groupOf(first) && isRecord(el),
  };
  return [asTable(holder, rows) ?? cards];
}

/** Cards with no class have unlike siblings of their kind, such as the box of a pager. */
function withoutStrangers(run: Element[]): Element[] {
  if (run.length < 3 || isDeclared(run[0] as Element) || attribute(run[0] as Element, "class")) return run;
  const inside = (el: Element) => el.firstElementChild?.localName;
  const [usual] = commonest(run.slice(0, SAMPLE), inside);
  const isStranger = (el: Element) => usual && inside(el) !== inside(usual) && !areAlike([el, usual]);
  return run.filter((el, at) => (at > 1 && at < run.length - 2) || !isStranger(el));
}

/** `sought` is the kind of a list that is being read, whose last page may hold a single card. */
export function cardsIn(holder: Element, children: Element[], sought: string): List[] {
  return [...Map.groupBy(children.filter(mayBeCard), groupOf).values()].flatMap((group) => {
    const filled = group.filter((el) => el.hasChildNodes() || markOf(el));
    const sample = filled.slice(0, SAMPLE);
    const bundles = filled.length > 1 ? sample.map((box) => bundledIn(box)) : [];
    const model = bundles.find(({ length }) => length > 0)?.[0];
    if (model && bundles.filter(({ length }) => length > 0).length * 2 >= sample.length) {
      const unpack = (box: Element): Element[] =>
        elementsIn(box).flatMap((el) => (kindOfList(el) === kindOfList(model) ? [el] : unpack(el)));
      const isSection = (box: Element) => elementsIn(box).some((el) => isHeading(el) && !isDivider(markOf(el)));
      const isOneKind = bundles.every(([card]) => !card || areAlike([card, model]));
      if (!isOneKind || sample.some(isSection)) return [];
      return runsOf(children, new Set(filled)).flatMap((run) => listOf(holder, run.flatMap(unpack)));
    }
    return (filled.length === 1 ? [filled] : runsOf(children, new Set(filled))).flatMap((whole) => {
      const run = withoutStrangers(whole);
      const first = run[0] as Element;
      const isSought = () => kindOfList(first) === sought && !/\. \w+\.$/.test(sought) && skeletonOf(first);
      return isSought() || areRecords(run) ? listOf(holder, run) : [];
    });
  });
}
