// What the hooks tell of things that leave a page. See `Note` in `src/outgoing/note.rs`.

/** The function that reaches Rust. Only Waymark's own world keeps it. */
export const BINDING = "waymarkNoted";
export const LONGEST_BODY = 65_536;

export interface Origin {
  /** The action that this follows from: 0 for none, and null if that is unknown. */
  deed: number | null;
  /** It follows from the answer to a request. */
  isSequel: boolean;
}

export interface Reporter {
  origin(): Origin;
  tell(note: object): void;
}

// The page may replace any of these later.
const { stringify } = JSON;
const realm = Math.random().toString(36).slice(2);
let tokens = 0;

/** Joins what was sent with its answer. */
export const newToken = () => `${realm}${++tokens}`;

/** Half a surrogate pair, as a cut can leave, would make the whole note unreadable. */
export const written = (note: object) =>
  stringify(note, (_, value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value));

/** Taking notes must never break what the page was doing. */
export function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** For Waymark's own world. */
export function tellRust(note: object | string): void {
  const binding = (globalThis as unknown as Record<string, ((note: string) => void) | undefined>)[BINDING];
  binding?.(typeof note === "string" ? note : written(note));
}
