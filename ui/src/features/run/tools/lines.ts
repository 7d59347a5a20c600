export interface Line {
  text: string;
  change?: "added" | "removed";
}

const linesOf = (text: string) => (text ? text.replace(/(\r\n?|\n)$/, "").split(/\r\n?|\n/) : []);

/** Code as it will run. Characters that are invisible or reorder text are spelt out, so that none hides anything. */
export function codeLines(code: string): Line[] {
  const spelt = (character: string) => `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}⟩`;
  return linesOf(code).map((line) => ({ text: line.replace(/(?!\t)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, spelt) }));
}

/** One replacement, with the lines that it keeps at either end unmarked. */
export function replacedLines(old: string, replacement: string): Line[] {
  const [before, after] = [linesOf(old), linesOf(replacement)];
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const marked = (lines: string[], change?: Line["change"]) => lines.map((text) => ({ text, change }));
  return [
    ...marked(before.slice(0, head)),
    ...marked(before.slice(head, before.length - tail), "removed"),
    ...marked(after.slice(head, after.length - tail), "added"),
    ...marked(before.slice(before.length - tail)),
  ];
}
