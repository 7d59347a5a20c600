// The evidence behind a control. Runs store these codes, and the window words them.

export type Clue =
  | "styled label"
  | "drawn by the page"
  | "covers the page"
  | "scrolls"
  | "pointer cursor"
  | "not-allowed cursor"
  | "draggable"
  | "click listener"
  | "drop listener"
  | "reacts to hover"
  | "handled by its list"
  | "arrow beside a month"
  | "days in seven columns"
  | "day's date in an attribute"
  | "day under a month heading"
  | "day beside a known month"
  | "date word"
  | "holds a date"
  | "inside <nav>"
  | "drawn as a box"
  | `${"date" | "button" | "tab" | "select" | "checkbox"} in class`
  | `named by ${NameSource}`;

export type NameSource =
  | "aria"
  | "label"
  | "text"
  | "placeholder"
  | "title"
  | "neighbour"
  | "column"
  | "row"
  | "name attribute"
  | "picture"
  | "hidden text"
  | "class";

/** Markup needs no wording. */
export type Signal = Clue | { tag: string } | { role: string } | { attribute: string };

export function codeOf(signal: Signal): string {
  if (typeof signal === "string") return signal;
  if ("tag" in signal) return `<${signal.tag}>`;
  return "role" in signal ? `role=${signal.role}` : signal.attribute;
}
