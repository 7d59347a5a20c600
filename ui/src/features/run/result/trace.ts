import type { Rect } from "../../../api";
import { type Frame, locate, type RunView, type Step } from "../runView";
import { isInView } from "../stage/geometry";

/** A value of the result, or with no text its whole record. */
export interface Value {
  record: number;
  text: string;
}

interface Sighting {
  step?: Step;
  frame?: Frame;
  rect: Rect;
}

export interface Trace extends Sighting {
  value: Value;
  /** What the page said. */
  text: string;
}

/** Where a value was seen. If that was outside the screenshot, another one that shows the same row serves better. */
export function traceOf(run: RunView, value: Value): Trace | null {
  const source = run.result?.sources[value.record];
  if (!source) return null;
  const { text, rect } = source;
  const { step, frame } = locate(run, source);
  const hidden = frame && !isInView(rect, frame.observation.viewport);
  return { value, text, step, frame, rect, ...(hidden && inPicture(run, frame.observation.url, text)) };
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
