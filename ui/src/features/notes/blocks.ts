export type Block = { kind: "heading" | "text"; text: string } | { kind: "table"; rows: string[][] };

const FRONT_MATTER = /^\s*(\+\+\+|---)[ \t]*\n([\s\S]*?)\n\1[ \t]*(?:\n|$)/;
const HEADING = /^#{1,6}\s+/;
const TABLE_RULE = /^[\s|:-]+$/;

export function splitNote(note: string): { front: string; body: string } {
  const text = note.replace(/\r\n?/g, "\n");
  const [whole = "", , front = ""] = FRONT_MATTER.exec(text) ?? [];
  return { front, body: text.slice(whole.length) };
}

/** The little of Markdown that notes lean on: headings, tables and paragraphs. The rest stays as it was typed. */
export function blocksOf(body: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | null = null;
  for (const line of body.split("\n")) {
    const trimmed = line.trim();
    if (!trimmed || HEADING.test(line)) {
      if (trimmed) blocks.push({ kind: "heading", text: trimmed.replace(HEADING, "") });
      open = null;
      continue;
    }
    const kind = trimmed.startsWith("|") ? "table" : "text";
    if (open === null || open.kind !== kind) {
      open = kind === "table" ? { kind, rows: [] } : { kind, text: "" };
      blocks.push(open);
    }
    if (open.kind !== "table") open.text += open.text ? `\n${line}` : line;
    else if (!TABLE_RULE.test(trimmed)) open.rows.push(cellsOf(trimmed));
  }
  return blocks;
}

function cellsOf(row: string): string[] {
  return row
    .replace(/^\||\|$/g, "")
    .split("|")
    .map((cell) => cell.trim());
}
