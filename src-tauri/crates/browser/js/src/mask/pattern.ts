// A secret's pattern, matched one stretch after another. The stretches come from `src/mask/spelling.rs`.

export class Pattern {
  private readonly first: RegExp;
  private readonly rest: RegExp[];

  constructor(sources: string[]) {
    // Looking ahead ends a stretch where the next can go on: "%25" may be one character or three.
    const stretch = (at: number, flags: string) =>
      discreetly(() => new RegExp(`${sources[at]}(?=${sources[at + 1] ?? ""})`, flags));
    this.first = stretch(0, "giu");
    this.rest = sources.slice(1).map((_, at) => stretch(at + 1, "yiu"));
  }

  /** Where each match starts and ends. */
  placesIn(text: string): [number, number][] {
    const places: [number, number][] = [];
    let head = matchAt(this.first, text, 0);
    while (head) {
      const tail = this.rest.reduce<Match | null>((last, stretch) => last && matchAt(stretch, text, last.end), head);
      if (tail) places.push([head.start, tail.end]);
      const nextCharacter: number = head.start + ((text.codePointAt(head.start) ?? 0) > 0xffff ? 2 : 1);
      head = matchAt(this.first, text, tail?.end ?? nextCharacter);
    }
    return places;
  }
}

interface Match {
  start: number;
  end: number;
}

function matchAt(stretch: RegExp, text: string, from: number): Match | null {
  stretch.lastIndex = from;
  const found = discreetly(() => stretch.exec(text));
  return found && { start: found.index, end: stretch.lastIndex };
}

/** The browser's own error would quote the pattern, which spells out the secret. */
function discreetly<T>(work: () => T): T {
  try {
    return work();
  } catch {
    throw new Error("a secret could not be looked for in this page");
  }
}
