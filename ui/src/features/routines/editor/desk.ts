import { create } from "zustand";

/** What is open in a routine's editor. It outlasts a visit to another screen, such as a recording. */
interface Desk {
  /** Step 0 is the start. */
  selected: number;
  /** The file's unsaved text. */
  draft?: string;
  /** The run that tries the routine. */
  trial?: string;
}

const FRESH: Desk = { selected: 1 };
const useDesks = create(() => new Map<string, Desk>());

export function useDesk(name: string): [Desk, (changes: Partial<Desk>) => void] {
  const change = (changes: Partial<Desk>) =>
    useDesks.setState((desks) => new Map(desks).set(name, { ...(desks.get(name) ?? FRESH), ...changes }), true);
  return [useDesks((desks) => desks.get(name) ?? FRESH), change];
}

export function clearDesk(name: string): void {
  useDesks.setState((desks) => new Map(desks).set(name, FRESH), true);
}
