// The labelled values on the page of one record.

import { hintWords } from "../dom";
import { type Mask, useMask } from "../mask/fields";
import { cellFrom, cellOf, piecesOf, wordsShown } from "./cells";
import { type Cell, elementsIn, isGap, namedApart } from "./list";
import { splitLabel } from "./parts";
import { frameOf, isTable, tableOf } from "./tables";

const LONGEST_LABEL = 40;
const MOST_VALUES = 200;

/** The element that holds the value, if `el` is a label. */
function valueAfter(el: Element, next: Element | undefined): Element | undefined {
  if (el instanceof HTMLLabelElement && el.control?.checkVisibility() && !el.contains(el.control)) return el.control;
  if (!next || el.textContent.length > LONGEST_LABEL * 5 || el.querySelector("input, select, textarea"))
    return undefined;
  const isPair = el.parentElement?.childElementCount === 2;
  const isLabel =
    /^(dt|label)$/.test(el.localName) ||
    (next.localName === "td" && (el.localName === "th" || isPair)) ||
    (isPair && (/^(b|strong)$/.test(el.localName) || hintWords(el).some((word) => /^(label|key|term)$/.test(word)))) ||
    (/[:：]\s*$/.test(el.textContent) && !el.nextSibling?.nodeValue?.trim());
  return isLabel ? next : undefined;
}

export function particulars(mask: Mask): [string, Cell][] {
  useMask(mask);
  const found: [string, Cell][] = [];
  const add = (label: string, cell: Cell | undefined) => {
    const name = label.replace(/^[\s*]+|[\s:：*]+$/g, "");
    if (name && name.length <= LONGEST_LABEL && cell && !isGap(cell)) found.push([name, cell]);
  };

  function visit(el: Element): void {
    if (el.matches("nav, body > header, body > footer, select, svg") || found.length >= MOST_VALUES) return;
    const frame = isTable(el) ? frameOf(el) : undefined;
    const sheet = frame?.head.length && frame.body.length === 1 ? tableOf(frame)?.read(0) : undefined;
    for (const [at, { name }] of sheet?.columns.entries() ?? []) add(name, sheet?.rows[0]?.[at]);
    if (sheet || (frame?.head[0]?.cells.length ?? 0) > 2) return;
    if (el.localName === "h1") add("Heading", cellOf(el));
    const children = elementsIn(el);
    const isLine = children.every(
      (child) => getComputedStyle(child).display.startsWith("inline") && child.localName !== "br",
    );
    if (isLine && el.localName !== "h1" && children.filter((child) => /[:：]/.test(child.textContent)).length < 2) {
      const cell = cellFrom(piecesOf(el));
      const [label, text] = splitLabel(cell.text) ?? [];
      if (label) {
        add(label, { ...cell, text: text ?? "" });
        return;
      }
    }
    for (let at = 0; at < children.length; at++) {
      const child = children[at] as Element;
      const value = valueAfter(child, children[at + 1]);
      const loose = child.nextSibling instanceof Text ? child.nextSibling.data.trim() : "";
      if (value) add(wordsShown(child), cellOf(value));
      else if (loose && /[:：]\s*$/.test(child.textContent)) add(wordsShown(child), { text: loose });
      else visit(child);
      if (value && value === children[at + 1]) at += 1;
    }
  }

  visit(document.querySelector("main, [role=main]") ?? document.documentElement);
  const names = namedApart(found.map(([name]) => ({ name })));
  return found.map(([, cell], at) => [names[at]?.name ?? "", cell]);
}
