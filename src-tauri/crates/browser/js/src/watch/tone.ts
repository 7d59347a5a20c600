// Whether a piece of text is a message from the page, and how it is meant.

import { attribute, closest, parentOf, styleOf, wordsOf } from "../dom";
import { type Colour, colourOf, hueOf } from "../see/colours";
import { hasWords, shapeOf, shorten, tidy } from "../text";

export type Tone = "error" | "alert" | "success" | "plain";

export interface Message {
  holder: Element;
  text: string;
  tone: Tone;
  /** What sets it apart from the text around it. */
  mark: "role" | "class" | "colour" | "none";
}

const LONGEST_MESSAGE = 400;
const DEEPEST_TEXT = 5;
const LIVE = "output, [role=alert], [role=status], [aria-live=polite], [aria-live=assertive]";
const URGENT = "[role=alert], [aria-live=assertive]";
/** Their colour says what they do or which they are. */
const NO_MESSAGE = "a, button, label, legend, th, option, [role=button], [role=tab], [role=menuitem], script, style";
const HOLDER = /^(alert|toastr?|snackbar|flash|notice|notification|notify|message|messagelist|msg|feedback)$/;
const TONES: [Tone, RegExp][] = [
  ["error", /^(err|errors?|error(list|note|msg)|danger|invalid|negative|fail|failed|failure|destructive)$/],
  ["success", /^(success|successful|positive)$/],
  ["alert", /^(warn|warning)$/],
];

/** A utility class such as `invalid:border-red` only prepares for a state. */
const classWords = (el: Element) => wordsOf(attribute(el, "class").replace(/\S*[:[]\S*/g, ""));
const toneOfWord = (word: string) => TONES.find(([, words]) => words.test(word))?.[0];
export const toneOfClass = (el: Element) => classWords(el).map(toneOfWord).find(Boolean);

function toneOfColour(colour: Colour, leastChroma: number): Tone | undefined {
  const [red, green, blue, alpha] = colour;
  if (alpha < 0.05 || Math.max(red, green, blue) - Math.min(red, green, blue) < leastChroma) return undefined;
  const hue = hueOf(colour);
  return hue < 15 || hue >= 345 ? "error" : hue >= 75 && hue < 165 ? "success" : undefined;
}

const toneOfInk = (el: Element) => toneOfColour(colourOf(styleOf(el).color), 60);
const toneOfGround = (el: Element) => toneOfColour(colourOf(getComputedStyle(el).backgroundColor), 10);

/** The element and those around it that say little more than it does. */
function wrappersOf(el: Element): Element[] {
  const found: Element[] = [];
  for (let outer: Element | null = el; outer && found.length < DEEPEST_TEXT; outer = parentOf(outer)) {
    if (outer === document.body || outer.childElementCount > 12 || outer.matches("form, main, tr:has(> :nth-child(3))"))
      break;
    found.push(outer);
  }
  return found;
}

const isShort = (el: Element) => tidy(el.textContent).length <= LONGEST_MESSAGE;
const isNamedSo = (el: Element) => classWords(el).some((word) => HOLDER.test(word) || toneOfWord(word));

/** `el` holds the text itself. With `isNews`, the action put it up, and it needs no mark. */
export function messageIn(el: Element, isNews = false): Message | undefined {
  if (el.closest(NO_MESSAGE)) return undefined;
  const wrappers = wrappersOf(el);
  const marked = wrappers.find((it) => it.matches(LIVE) || isNamedSo(it));
  const ink = toneOfInk(el);
  if (!marked && !ink && !isNews) return undefined;
  const near = wrappers.filter(isShort);
  if (near.length === 0) return undefined;
  const isMarked = marked !== undefined && near.includes(marked);
  // A field's wrapper is marked for the sake of one line in it.
  const holder = isMarked && !marked.querySelector("input, select, textarea") ? marked : el;
  // biome-ignore lint/performance/useDomNodeTextContent: hidden text must stay out
  const text = tidy((holder as HTMLElement).innerText ?? holder.textContent);
  const isFigure = !/\p{L}{2}/u.test(text) || shapeOf(text).includes("price");
  if (!hasWords(text) || (!isMarked && (isFigure || !(ink || isNews)))) return undefined;

  const snug = near.filter((it) => it === marked || tidy(it.textContent).length <= text.length + 40);
  const icons = snug.flatMap((it) => [...it.querySelectorAll(":is(i, svg, span, div):not(:has(*)), svg")]);
  const shownIcons = icons.filter((it) => !tidy(it.textContent) && it.checkVisibility());
  const byClass = [...snug, ...shownIcons].map(toneOfClass).find(Boolean);
  const byGround = isMarked || isFloating(el) ? snug.map(toneOfGround).find(Boolean) : undefined;
  const tone = byClass ?? ink ?? byGround ?? (near.some((it) => it.matches(URGENT)) ? "alert" : "plain");
  const mark = near.some((it) => it.matches(LIVE)) ? "role" : isMarked ? "class" : ink ? "colour" : "none";
  return { holder, text: shorten(text, LONGEST_MESSAGE), tone, mark };
}

export const isFloating = (el: Element) => closest(el, (it) => getComputedStyle(it).position === "fixed") !== null;

/** The messages in what a script has just added. */
export function messagesUnder(node: Node): Message[] {
  const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  const holders = new Set<Element>();
  for (let text: Node | null = node; text; text = texts.nextNode()) {
    if (text instanceof Text && text.parentElement?.checkVisibility() && hasWords(text.data))
      holders.add(text.parentElement);
  }
  return holders.size > 3 ? [] : [...holders].flatMap((el) => messageIn(el, true) ?? []);
}
