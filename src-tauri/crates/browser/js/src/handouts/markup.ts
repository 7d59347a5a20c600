// A document as it stands at this moment, written as HTML that needs no script.

import { FRAME_MARK } from "./frames";
import { holdsSecret } from "./secret";

const LEFT_OUT = /^(script|noscript|template|meta|base|embed|object|source)$/;
const EMPTY = /^(area|br|col|hr|img|input|link|track|wbr)$/;
const HIDDEN = "••••••";

/** Closed ones too. */
export const shadowRoots = new WeakMap<object, ShadowRoot>();

const escaped = (text: string) => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
const rulesOf = (sheet: CSSStyleSheet | null) => [...(sheet?.cssRules ?? [])].map((rule) => rule.cssText).join("\n");
const styleText = (css: string) => css.replaceAll("</", "<\\/");

/** Gives the token for a frame of another origin, which is left empty without one. */
type Tokens = (frame: Window) => string;
let tokenFor: Tokens | undefined;

export function markupOf(page: Document, tokens?: Tokens): string {
  tokenFor = tokens;
  return `${page.compatMode === "CSS1Compat" ? "<!doctype html>" : ""}<base href="${escaped(page.baseURI)}">${tree(page)}`;
}

function tree(root: Document | ShadowRoot): string {
  return inside(root) + root.adoptedStyleSheets.map((sheet) => `<style>${styleText(rulesOf(sheet))}</style>`).join("");
}

const inside = (parent: Node): string => [...parent.childNodes].map(written).join("");
const shadow = (root?: Document | ShadowRoot | null) =>
  root ? `<template shadowrootmode="open">${tree(root)}</template>` : "";

// A frame's nodes are of another realm, so `instanceof` is of no use here.
function written(node: Node): string {
  if (node.nodeType === Node.TEXT_NODE) return escaped(node.nodeValue ?? "");
  if (node.nodeType !== Node.ELEMENT_NODE || LEFT_OUT.test((node as Element).localName)) return "";
  const el = node as HTMLElement;
  const { tag = el.localName, content, ...state } = liveState(el);
  const all = { ...Object.fromEntries([...el.attributes].map((it) => [it.name, it.value])), ...state };
  const attributes = Object.entries(all).map(([key, value]) =>
    value === false ? "" : ` ${key}="${escaped(`${value}`)}"`,
  );
  const start = `<${tag}${attributes.join("")}>`;
  return EMPTY.test(tag)
    ? start
    : `${start}${content ?? shadow(shadowRoots.get(el) ?? el.shadowRoot) + inside(el)}</${tag}>`;
}

/** Another tag, other content, and attributes. One that is false is left out. */
type LiveState = { tag?: string; content?: string } & Record<string, string | boolean>;

/** What the element shows that its markup does not say. */
function liveState(el: HTMLElement): LiveState {
  const field = el as HTMLInputElement;
  switch (el.localName) {
    case "input":
      return { value: field.type === "password" || holdsSecret(el) ? HIDDEN : field.value, checked: field.checked };
    case "textarea":
      return { content: holdsSecret(el) ? HIDDEN : escaped(field.value) };
    case "option":
      return { selected: (el as HTMLOptionElement).selected };
    case "style":
      return { content: styleText(el.textContent.trim() || rulesOf((el as HTMLStyleElement).sheet)) };
    case "link":
      return { href: (el as HTMLLinkElement).href };
    case "img":
      return { src: (el as HTMLImageElement).currentSrc || field.src, srcset: false, loading: false };
    case "canvas":
      return { tag: "img", src: pictureOf(el as HTMLCanvasElement) };
    case "frameset":
      return { tag: "div" };
    case "frame":
    case "iframe":
      return { tag: "div", content: "", ...(el.checkVisibility() && framed(el as HTMLIFrameElement)) };
    default:
      return el.isContentEditable && holdsSecret(el) ? { content: HIDDEN } : {};
  }
}

function framed({ contentDocument, contentWindow, clientWidth, clientHeight }: HTMLIFrameElement): LiveState {
  if (contentDocument) return { content: shadow(contentDocument) };
  const isDrawn = contentWindow && clientWidth * clientHeight > 1;
  return { [FRAME_MARK]: (isDrawn && tokenFor?.(contentWindow)) || false };
}

function pictureOf(canvas: HTMLCanvasElement): string | false {
  try {
    return canvas.toDataURL();
  } catch {
    // It shows a picture from another site.
    return false;
  }
}
