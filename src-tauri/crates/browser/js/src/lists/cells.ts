// What an element says, piece by piece: words, struck figures, links, pictures, and what icons mean.

import { attribute, childrenOf, hintWords, shadowOf, wordsOf } from "../dom";
import { isHidden } from "../mask/fields";
import { hasPartOfSecret } from "../mask/filled";
import { splitsSecret } from "../mask/secrets";
import { isClippedAway } from "../see/bounds";
import { isSecret, MASK, rawValue } from "../see/values";
import { collapse, hasWords, tidy } from "../text";
import { type Cell, GAP } from "./list";

export interface Piece extends Cell {
  /** The element whose text it is. */
  el: Element;
  /** It runs on from the piece before, with no space. */
  joined?: boolean;
  /** An icon, a picture, a box to tick or text for screen readers: it speaks where no words do. */
  mute?: boolean;
}

const SILENT = /^(script|style|template|noscript|iframe|canvas|video|audio|object)$/;
const EMPHASIS = /^(em|mark|i|u|sup|sub|font|code|abbr|wbr|bdi)$/;
const YES = /^(check|checkmark|checked|tick|yes|true|ok|done|success|[✓✔✅☑√]\ufe0f?)$/u;
const NO = /^(cross|times|close|xmark|x|no|false|unchecked|[✗✘✕✖❌☐×]\ufe0f?)$/u;
const LABELS = ["alt", "aria-label", "title", "data-tooltip", "data-tooltip-content", "data-original-title"];
const DEEPEST = 60;

export const labelOf = (el: Element) => tidy(LABELS.map((name) => attribute(el, name)).find(Boolean));

export function addressOf(el: Element | null | undefined): string | undefined {
  if (!(el instanceof HTMLAnchorElement) || /^#?$|^#[^/!]/.test(attribute(el, "href"))) return undefined;
  return /^(https?|mailto|tel):/.test(el.href) ? el.href : undefined;
}

/** A picture that is yet to load keeps its address in another attribute. */
function pictureOf(el: Element): string | undefined {
  if (!(el instanceof HTMLImageElement)) return undefined;
  const given = ["data-src", "data-original", "src"].map((name) => attribute(el, name));
  const whole = [...given, el.currentSrc].filter(Boolean).map((address) => URL.parse(address, el.baseURI)?.href);
  return whole.find((address) => address?.startsWith("http"));
}

/** The words that an icon's classes, file and sprite call it by. */
export function iconWords(el: Element): string[] {
  const drawn = el.querySelector("use") ?? el;
  const file = ["src", "href", "xlink:href"].map((name) => attribute(drawn, name)).find(Boolean) ?? "";
  const name = el.localName === "a" || file.startsWith("data:") ? "" : (file.split(/[/#]/).at(-1) ?? "");
  const data = ["data-icon", "data-testid", "icon"].map((it) => attribute(el, it));
  return [...hintWords(el), ...wordsOf(`${name} ${data.join(" ")}`)];
}

function verdictOf(words: string[]): string {
  return words.some((word) => NO.test(word)) ? "No" : words.some((word) => YES.test(word)) ? "Yes" : "";
}

function meaningOf(el: Element, within: Element): string {
  const own = labelOf(el) || (el instanceof SVGElement ? tidy(el.querySelector("title")?.textContent) : "");
  const wrapper = el.parentElement;
  const label = own || (wrapper && el !== within && !wrapper.textContent.trim() ? labelOf(wrapper) : "");
  // A picture's name or a photograph's file may hold any word.
  if (el.localName === "img" && (label || el.clientWidth > 32)) return label;
  const isDrawn = el.matches("img, svg, i") || el.clientWidth * el.clientHeight > 0 || glyphOf(el) !== "";
  if (label) return /^[a-z-]+$/.test(label) ? verdictOf(wordsOf(label).slice(0, 1)) || label : label;
  return isDrawn ? verdictOf([...iconWords(el), glyphOf(el)]) : "";
}

/** What a style sheet writes before an element. */
export const glyphOf = (el: Element) => /^"(.+)"$/.exec(getComputedStyle(el, "::before").content)?.[1] ?? "";

function entryIn(el: Element): Piece | undefined {
  const role = attribute(el, "role");
  if (el instanceof HTMLInputElement && /^(checkbox|radio)$/.test(el.type)) {
    return { el, text: el.checked ? "Yes" : "No", mute: true };
  }
  if (role === "switch" || role === "checkbox")
    return { el, text: el.ariaChecked === "true" ? "Yes" : "No", mute: true };
  if (!/^(input|select|textarea)$/.test(el.localName)) return undefined;
  const value = tidy(rawValue(el));
  return { el, text: value && (isSecret(el) || isHidden(el) || hasPartOfSecret(el)) ? MASK : value };
}

/** Whether an inline element is a stretch of its parent's sentence, and no part of its own. */
function isInSentence(el: Element): boolean {
  if (EMPHASIS.test(el.localName) || /highlight|keyword/.test(attribute(el, "class")) || splitsSecret(el)) return true;
  const speaks = (node: Node | null) => node instanceof Text && hasWords(node.data);
  return !el.matches("a, time, [class]") && speaks(el.previousSibling) && speaks(el.nextSibling);
}

export function piecesOf(root: Element): Piece[] {
  const pieces: Piece[] = [];
  let open: Piece | undefined;
  let joined = false;

  function say(data: string, el: Element, link: string | undefined, struck: boolean, mute: boolean): void {
    const text = collapse(data);
    if (!open && text.trim()) {
      open = { el, text: "", link, joined: joined && text[0] !== " ", mute };
      pieces.push(open);
    }
    if (open && struck && /[\d\p{Sc}]/u.test(text)) open.struck = (open.struck ?? "") + text;
    else if (open) open.text += text;
    if (text) joined = !text.endsWith(" ");
  }

  function enter(el: Element, outer: Piece, wasStruck: boolean, depth: number): void {
    const tag = el.localName;
    if (SILENT.test(tag) || depth > DEEPEST) return;
    const style = getComputedStyle(el);
    const { display } = style;
    if (display === "none") return;
    const link = addressOf(el) ?? outer.link;
    const entry = entryIn(el);
    const isInline = (display === "inline" || display === "contents") && tag !== "br";
    const flows = el !== root && isInline && isInSentence(el);
    const part = () => {
      if (!flows) open = undefined;
      joined &&= isInline;
    };
    part();
    const isShown = style.visibility === "visible";
    const nodes = entry || tag === "svg" ? [] : childrenOf(el);
    if (entry && isShown) pieces.push(entry);
    else if (isShown && !nodes.some((node) => node instanceof Element || tidy(node.nodeValue))) {
      const [text, picture] = [tag === "br" ? "" : meaningOf(el, root), pictureOf(el)];
      if (text || picture) pieces.push({ el, text, picture, link, mute: true });
    }
    const struck = wasStruck || (style.textDecorationLine.includes("line-through") && !splitsSecret(el));
    const mute = outer.mute || (el !== root && (style.opacity === "0" || isClippedAway(style, style.position)));
    const holder = { el: flows ? outer.el : el, text: "", link, mute };
    for (const node of nodes) {
      if (node instanceof Element) enter(node, holder, struck, depth + 1);
      else if (node instanceof Text && isShown) say(node.data, holder.el, link, struck, mute);
    }
    part();
  }

  enter(root, { el: root, text: "", link: addressOf(root.closest("a")) }, false, 0);
  return mended(pieces);
}

/** Puts together amounts that were set in several sizes, and restores text that was cut short. */
function mended(pieces: Piece[]): Piece[] {
  const whole: Piece[] = [];
  for (const piece of pieces) {
    piece.text = tidy(piece.text);
    piece.struck &&= tidy(piece.struck);
    const opening = /^(.+?)\s*(…|\.\.\.)$/.exec(piece.text)?.[1];
    const full = opening && tidy(piece.el.closest("[title]")?.getAttribute("title"));
    if (opening && full?.startsWith(opening)) piece.text = full;
    const last = whole.at(-1);
    const field = piece.text ? "text" : "struck";
    const [before, after] = [last?.[field] ?? "", piece[field] ?? ""];
    const leads = /^([-−+]|[-−+]?[A-Z]{0,2}\p{Sc})$/u.test(before) && /^[\d\p{Sc}]/u.test(after);
    const isSigned = leads && (piece.joined || /\p{Sc}/u.test(before));
    const trails = /\d[.,]?$/.test(before) && /^([.,]\d+|[%元万\p{Sc}])$/u.test(after);
    const isFraction = /\d[.,]$/.test(before) && /^\d\d$/.test(after);
    if (last && last.mute === piece.mute && (isSigned || trails || isFraction)) {
      last[field] = before + (trails && !piece.joined && /\p{Sc}/u.test(after) ? " " : "") + after;
    } else if (piece.text || piece.struck || piece.picture) whole.push(piece);
  }
  return whole;
}

export function cellFrom(pieces: Piece[]): Cell {
  if (pieces.length === 0) return GAP;
  const worded = pieces.filter(({ mute, text, struck }) => !mute && (text || struck));
  const spoken = worded.map(({ text, joined }) => (joined ? text : ` ${text}`)).join("");
  // A box to tick is drawn with an icon of a tick, whatever its state.
  const ticks = pieces.filter(({ el }) => el.matches("input, [role=checkbox], [role=switch]"));
  const meant = () =>
    [...new Set((ticks.length > 0 ? ticks : pieces).map(({ text }) => text).filter(Boolean))].join(", ");
  const text = worded.length > 0 ? tidy(spoken) : meant();
  return {
    text: text.length <= 2 && !hasWords(text) ? verdictOf([text]) || text : text,
    struck: worded.flatMap(({ struck }) => struck ?? []).join(" ") || undefined,
    link: [...worded, ...pieces].find(({ link }) => link)?.link,
    picture: pieces.find(({ picture }) => picture)?.picture,
  };
}

export function cellOf(el: Element): Cell {
  // Most cells of a long table are plain text.
  if (el.childElementCount === 0 && /^t[dh]$/.test(el.localName) && el.attributes.length === 0) {
    const text = tidy(el.textContent);
    if (hasWords(text) && !getComputedStyle(el).textDecorationLine.includes("line-through")) return { text };
  }
  return cellFrom(piecesOf(el));
}

/** The words that show in an element. */
export const wordsShown = (el: Element) => cellFrom(piecesOf(el).filter(({ mute }) => !mute)).text;

/** Cheaply tells an element's content from another's, hidden text and all. */
export function markOf(el: Element): string {
  return (shadowOf(el) ? "" : el.textContent.trim()) || wordsShown(el);
}
