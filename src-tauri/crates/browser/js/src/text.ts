import { cutBesideSecrets } from "./mask/secrets";

/** Icon fonts' private characters, zero-width and direction marks, and invisible tag characters. */
const UNSEEN = /[\p{Co}\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

/** Most text is printable ASCII with single spaces, which is quicker to recognise than to mend. */
const UNPLAIN = /[^ -~]| {2}/;

export function collapse(text: string): string {
  if (!UNPLAIN.test(text)) return text;
  return text.replace(UNSEEN, "").replace(/[\s\p{Cc}]+/gu, " ");
}

export function tidy(text: string | null | undefined): string {
  return collapse(text ?? "").trim();
}

export function shorten(text: string, most: number): string {
  const cut = text.length <= most ? text.length : cutBesideSecrets(text, most - 1);
  return cut === text.length ? text : `${text.slice(0, cut).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

/** The kinds of value in a text, such as "price time". Rows of one list tend to share it. */
export function shapeOf(text: string): string {
  const kinds: string[] = [];
  if (/\p{Sc}\s?\d|\d\s?(\p{Sc}|元)/u.test(text)) kinds.push("price");
  if (/\d:\d\d/.test(text)) kinds.push("time");
  if (kinds.length === 0 && /\d/.test(text)) kinds.push("number");
  return kinds.join(" ");
}
