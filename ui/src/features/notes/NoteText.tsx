import type { Block } from "./blocks";

const numbered = <T,>(items: T[]) => [...items.entries()];

/** A note's words. Nothing in them becomes markup or a link. */
export function NoteText({ blocks }: { blocks: Block[] }) {
  return (
    <div className="notes-text">
      {numbered(blocks).map(([place, block]) => {
        if (block.kind === "table") return <Table key={place} rows={block.rows} />;
        const Tag = block.kind === "heading" ? "h3" : "p";
        return (
          <Tag key={place} className="prose">
            <Words text={block.text} />
          </Tag>
        );
      })}
    </div>
  );
}

function Table({ rows }: { rows: string[][] }) {
  return (
    <table>
      <tbody>
        {numbered(rows).map(([row, cells]) => (
          <tr key={row}>
            {numbered(cells).map(([column, text]) => {
              const Cell = row === 0 ? "th" : "td";
              return (
                <Cell key={column}>
                  <Words text={text} />
                </Cell>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Words({ text }: { text: string }) {
  return numbered(text.split(/`([^`\n]+)`/)).map(([place, part]) =>
    place % 2 ? <code key={place}>{part}</code> : part,
  );
}
