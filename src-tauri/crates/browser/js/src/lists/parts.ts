// Sorts the pieces of cards into columns, and names those.

import { attribute, parentOf } from "../dom";
import { hasWords } from "../text";
import { cellFrom, type Piece, piecesOf } from "./cells";
import { type Cell, commonest, GAP, kindOf, namedApart, type Sheet } from "./list";

/** Words in class names that say how a part is drawn, not what it is. */
const LOOKS = new Set(
  `text font flex grid col cell row item inner outer wrap wrapper box content body main left right top bottom center
  small large bold muted light dark primary secondary inline block link btn info value val field line span root base
  red green blue gray grey truncate ellipsis nowrap underline semibold medium normal card meta leading trailing`.split(
    /\s+/,
  ),
);
/** It says that a part shows somebody, and the markup around it may say in what role. */
const PORTRAIT = /^(Avatars?|Gravatar)$/;
const TAGS = /(^|[\s_-])(tag|label|badge|chip|pill)s?($|[\s_-])/;
const PRICE = /^\D{0,8}(\p{Sc}\s?[-−]?\d[\d.,\s]*|\d[\d.,\s]*(\p{Sc}|万?元))\D{0,10}$/u;

export function formOf({ text, struck, picture }: Cell): string {
  const said = text || struck || "";
  if (picture) return "Picture";
  if (PRICE.test(said)) return "Price";
  if (/^(\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})/.test(said)) return "Date";
  return /^\d\d?:\d\d/.test(said) ? "Time" : "Text";
}

interface Part {
  /** The markup around it, or the label before it. */
  place: string;
  name: string;
  form: string;
  pieces: Piece[];
  /** The word or two that lead up to it in a sentence, such as "by". */
  lead?: string | undefined;
}

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

function nameIn(el: Element): string {
  const names = [attribute(el, "itemprop"), ...attribute(el, "class").split(/\s+/)];
  const words = names
    .filter((name) => !/^(tw|text|font|bg|css|sc|fa)-|--|:/.test(name))
    .map((it) => it.split(/[-_]/).at(-1));
  const word = words.find((it) => it && /^[a-z]{3,}$/.test(it) && !LOOKS.has(it));
  return word ? capitalised(word) : /^h\d$/.test(el.localName) ? "Title" : "";
}

function nameAmong(names: string[], { text }: Piece): string {
  return names.find((name) => !PORTRAIT.test(name)) ?? (names.length > 0 && text ? "User" : (names[0] ?? ""));
}

/** A label and the value that follows it in the same text. */
export function splitLabel(text: string): [label: string, value: string] | undefined {
  const [, label, value = ""] = /^(\p{L}[^:：\d]{0,29}?)\s*(?:：|:(?=\s|$))\s*(.*)$/u.exec(text) ?? [];
  return label ? [label, value] : undefined;
}

/** The two nearest elements within the card that say what a piece is. One alone often says only how it looks. */
function markupAround(el: Element, card: Element): Element[] {
  const around: Element[] = [];
  for (let at: Element | null = el; at && at !== card && around.length < 2; at = parentOf(at)) {
    if (at.matches("[class], [itemprop], h1, h2, h3, h4, h5, h6")) around.push(at);
  }
  return around;
}

function leadOf({ el }: Piece, before: Part | undefined): string | undefined {
  const words = before?.pieces.at(-1);
  const leads = words && words.el !== el && words.el.contains(el) && /^\p{L}+( \p{L}+)?$/u.test(words.text);
  return leads ? capitalised(words.text) : undefined;
}

function partsOf(card: Element, pieces: Piece[], isLabel: (text: string) => boolean): Part[] {
  const parts: Part[] = [];
  const links = new Set<string | undefined>();
  let label = "";
  for (const piece of pieces) {
    const [said, value] = piece.el.localName === "dt" ? [piece.text, ""] : (splitLabel(piece.text) ?? ["", ""]);
    if (said && (!value || isLabel(said))) [label, piece.text] = [said, value];
    if (!hasWords(piece.text) && !piece.struck && !piece.picture && !/[★☆✓✔✗✘]/.test(piece.text)) continue;
    // A card that is one link has that address once.
    if (links.has(piece.link)) piece.link = undefined;
    if (!piece.mute) links.add(piece.link);
    const marked = markupAround(piece.el, card);
    const name = nameAmong(marked.map(nameIn).filter(Boolean), piece);
    const form = formOf(piece);
    const place = label ? `${label}:` : `${marked.map(kindOf).join("<")}${piece.mute ? " icon" : ""}`;
    const last = parts.at(-1);
    const isTag = last?.place === place && marked.some((el) => TAGS.test(attribute(el, "class")));
    const isOtherPrice = last?.form === "Price" && form === "Price" && last.pieces.length === 1;
    if (last && isOtherPrice && !last.pieces[0]?.text !== !piece.text) {
      last.pieces.push(piece);
      if (piece.text && !last.place.endsWith(":")) Object.assign(last, { place, name });
    } else if (last && isTag) last.pieces.push({ ...piece, text: `, ${piece.text}`, joined: true });
    else parts.push({ place, name: label || name, form, pieces: [piece], lead: leadOf(piece, last) });
    label = "";
  }
  return parts;
}

/** The forms that the parts in each place most often have, in order. */
function patternsOf(cards: Part[][]): Map<string, string[]> {
  const runs = cards.flatMap((parts) => [...Map.groupBy(parts, ({ place }) => place)]);
  const patterns = [...Map.groupBy(runs, ([place]) => place)].map(([place, seen]) => {
    const forms = seen.map(([, parts]) => parts.map(({ form }) => form));
    const telling = (it: string[]) => it.filter((form) => form !== "Text").length;
    const usual = commonest(forms, ({ length }) => length);
    // "Sold out" stands where a price does, however often.
    return [place, usual.reduce((a, b) => (telling(b) > telling(a) ? b : a))] as const;
  });
  return new Map(patterns);
}

export function sheetOfCards(cards: Element[]): Sheet {
  const pieces = cards.map(piecesOf);
  const labels = Map.groupBy(pieces.slice(0, 50).flat(), ({ text }) => splitLabel(text)?.[0]);
  const isLabel = (text: string) => (labels.get(text)?.length ?? 0) > Math.min(cards.length, 50) / 2;
  const all = cards.map((card, at) => partsOf(card, pieces[at] ?? [], isLabel));
  const patterns = patternsOf(all);
  const leads = Map.groupBy(all.flat(), ({ lead }) => lead);
  const usualLead = ({ lead }: Part) => ((leads.get(lead)?.length ?? 0) > Math.max(1, cards.length / 2) ? lead : "");
  const order: string[] = [];
  const names = new Map<string, string>();
  const records = all.map((parts) => {
    const record = new Map<string, Cell>();
    const places = Map.groupBy(parts, ({ place }) => place);
    let previous = "";
    for (const part of parts) {
      const [peers, pattern] = [places.get(part.place) ?? [], patterns.get(part.place) ?? []];
      const isSole = part.place !== "" && pattern.length === 1 && peers.length === 1;
      const fits =
        peers.length === pattern.length && peers.every(({ form }, at) => form === "Text" || form === pattern[at]);
      const form = (fits || isSole ? pattern[peers.indexOf(part)] : undefined) ?? part.form;
      const stem = part.place !== "" && pattern.length === 1 ? part.place : `${part.place} ${form}`.trim();
      let key = stem;
      for (let count = 2; record.has(key); count++) key = `${stem} ${count}`;
      record.set(key, cellFrom(part.pieces));
      if (!names.has(key)) {
        order.splice(order.indexOf(previous) + 1, 0, key);
        names.set(key, part.name || (form === "Text" && usualLead(part)) || form);
      }
      previous = key;
    }
    return record;
  });
  const isTitled = [...names.values()].some((name) => name === "Title" || name === "Name");
  const first = order.find((key) => names.get(key) === "Text" && !key.includes(" icon"));
  if (first && !isTitled) names.set(first, "Title");
  return {
    columns: namedApart(order.map((part) => ({ name: names.get(part) ?? "", part }))),
    rows: records.map((record) => order.map((key) => record.get(key) ?? GAP)),
  };
}
