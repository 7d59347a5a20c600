import type { Line } from "./lines";

const TONES = { added: "good", removed: "bad" };
const SIGNS = { added: "+", removed: "−" };

/** Lines of code with their numbers, or of a difference with their signs. */
export function Listing({ lines, numbered }: { lines: Line[]; numbered?: boolean }) {
  return (
    <ol className="tool-lines card mono">
      {lines.map(({ text, change }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat, and never move
        <li key={index} data-tone={change && TONES[change]}>
          <span>{numbered ? index + 1 : change && SIGNS[change]}</span>
          <span className="prose">{text || " "}</span>
        </li>
      ))}
    </ol>
  );
}
