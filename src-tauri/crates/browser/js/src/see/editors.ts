// The text of code and rich-text editors.

import { closest, parentOf } from "../dom";
import { standingSearch } from "../queries";

/** A stretch of an editor's text. Line breaks and marks have no node. */
export interface Piece {
  text: string;
  node?: Text;
  isMark?: true;
}

const HEADING = /^h[1-6]$/;
const FORMATTED = "b, strong, i, em, a, img, li, table, h1, h2, h3, h4, h5, h6";

/** An unseen element that takes the keys for an editor which draws its text elsewhere. */
export function isCatcher(el: Element): boolean {
  if (!(el instanceof HTMLElement) || el.isContentEditable) return false;
  if ("editContext" in el && el.editContext) return true;
  if (!(el instanceof HTMLTextAreaElement) || el.readOnly) return false;
  if (!el.checkVisibility({ visibilityProperty: true })) return false;
  const isSliver = (it: HTMLElement) => Math.min(it.offsetWidth, it.offsetHeight) <= 3;
  const clip = el.parentElement;
  const isClipped = clip !== null && isSliver(clip) && getComputedStyle(clip).overflow === "hidden";
  return isSliver(el) || isClipped || getComputedStyle(el).opacity === "0";
}

const showsCaret = (el: Element) => getComputedStyle(el).cursor === "text";

/** The box in which the text that a catcher takes is drawn. */
export function drawingOf(catcher: Element): Element | null {
  const box = closest(parentOf(catcher), (el) => el.clientWidth >= 60 && el.clientHeight >= 14);
  if (!box || box === document.body || box.querySelector("[contenteditable=true]")) return null;
  const isText = (el: Element) => el.clientWidth > box.clientWidth / 2 && showsCaret(el);
  return [...box.querySelectorAll(":not(input, textarea)")].some(isText) ? box : null;
}

const catchersIn = standingSearch("textarea, [role=textbox]", ["role"]);

export function drawnEditors(): Set<Element | null> {
  return new Set([...catchersIn(document.documentElement)].filter(isCatcher).map(drawingOf));
}

export function catcherLabel(box: Element): string {
  return [...box.querySelectorAll("[aria-label]")].find(isCatcher)?.ariaLabel ?? "";
}

/** It has no formatting to lose, and may draw only the lines in view. */
export function holdsCode(el: Element): boolean {
  return isCatcher(el) || (/mono|courier/i.test(getComputedStyle(el).fontFamily) && !el.querySelector(FORMATTED));
}

const spaced = (text: string) => text.replaceAll("\u00a0", " ");
const withoutFillers = (text: string) => text.replace(/[\u200b\ufeff]/g, "");

/** The lines that are drawn, from top to bottom, which need not be their order in the document. */
export function drawnText(box: Element): string {
  const isGutter = (el: Element) => el.ariaHidden === "true" && el.clientWidth < box.clientWidth / 4;
  const parts: { text: string; rect: DOMRect }[] = [];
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
  const rise = (a: DOMRect, b: DOMRect) => (Math.abs(a.top - b.top) < a.height / 2 ? 0 : a.top - b.top);
  parts.sort((a, b) => rise(a.rect, b.rect));
  const steps = parts.map(({ rect }, at) => rise(rect, parts[at - 1]?.rect ?? rect));
  const pitch = Math.min(...steps.filter(Boolean), (parts[0]?.rect.height ?? 0) * 1.5);
  const lines = parts.map(({ text }, at) => "\n".repeat(Math.round((steps[at] ?? 0) / pitch) || 0) + text);
  return withoutFillers(spaced(lines.join(""))).trimEnd();
}

/** An editable element's text, with a line for each block, and Markdown's marks for headings and bold. */
export function piecesOf(editor: Element): Piece[] {
  const pieces: Piece[] = [];
  let isLineOpen = false;
  const endLine = () => {
    pieces.push({ text: "\n" });
    isLineOpen = false;
  };
  const isHeavy = (style: CSSStyleDeclaration) => Number(style.fontWeight) >= 600;
  const marksBold = !holdsCode(editor);

  function add(el: Element, isInBold: boolean): void {
    const style = getComputedStyle(el);
    if (style.display === "none" || style.visibility === "hidden") return;
    const isHint = el.getAttribute("contenteditable") === "false" && el.ariaHidden === "true";
    if (el.localName === "br") endLine();
    if (el.localName === "br" || isHint) return;
    const isBlock = !/^(inline|contents)/.test(style.display);
    const level = HEADING.test(el.localName) && el.textContent.trim() ? Number(el.localName[1]) : 0;
    const isBold = marksBold && !isInBold && !isBlock && isHeavy(style) && el.textContent.trim() !== "";
    if (isBlock && isLineOpen) endLine();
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
    if (isBlock && isLineOpen) endLine();
  }

  add(editor, false);
  return pieces;
}

export const joined = (pieces: Piece[]) => pieces.map(({ text }) => text).join("");
export const unmarked = (pieces: Piece[]) => pieces.filter(({ isMark }) => !isMark);
export const written = (pieces: Piece[]) => withoutFillers(joined(pieces)).trim();
