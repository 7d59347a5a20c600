import type { EvidenceKind, Rect, Source } from "../../../api";
import { type Frame, isWriterOf, locate, type RunView, type Step } from "../runView";
import { isInView } from "../stage/geometry";
import { takesStage } from "../tools/ToolStage";

/** A way from the result to what it rests on. */
export interface Pointer {
  kind: EvidenceKind;
  source: Source;
  /** What it is the source of. */
  title: string;
  /** The value to mark in the source's text. */
  value?: string;
}

interface Sighting {
  step?: Step;
  frame?: Frame;
  rect: Rect;
}

export interface Trace extends Sighting, Pick<Pointer, "title" | "value"> {
  /** What the page said. */
  text: string;
}

/** Where a thing was seen. If that was outside the screenshot, another one that shows the same row serves better. */
export function traceOf(run: RunView, { kind, source, title, value }: Pointer): Trace {
  const { text, rect } = source;
  const { step, frame } = locate(run, source);
  const trace = { title, value, text, rect, step, frame };
  switch (kind) {
    case "write":
      return { ...trace, text: "", step: run.steps.find((row) => isWriterOf(row, source)) ?? step };
    case "file":
    case "tool": {
      // A step that read, wrote or ran it has a view of its own. A download has only its page.
      const own = run.steps.findLast((row) => row.number === source.step && takesStage(row));
      return own ? { ...trace, step: own, frame: undefined } : { ...trace, text: "" };
    }
    default: {
      const hidden = frame && !isInView(rect, frame.observation.viewport);
      return { ...trace, ...(hidden && inPicture(run, frame.observation.url, text)) };
    }
  }
}

function inPicture({ steps }: RunView, url: string, text: string): Sighting | undefined {
  const bare = (words: string) => words.replace(/[\s|]/g, "");
  for (const step of steps) {
    for (const frame of step.seen.filter(({ observation, screenshot }) => screenshot && observation.url === url)) {
      const { passages, viewport } = frame.observation;
      const row = passages.find(({ cells, rect }) => isInView(rect, viewport) && bare(cells.join("")) === bare(text));
      if (row) return { step, frame, rect: row.rect };
    }
  }
}
