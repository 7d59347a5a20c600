import { create } from "zustand";
import type { Pointer } from "../features/run/result/trace";

export type Route =
  /** `from` is a past run whose task the form starts with. */
  | { screen: "launcher"; from?: string }
  /** With `collect`, the recording begins by pointing at a list. */
  | { screen: "record"; collect?: boolean }
  | { screen: "history" }
  | { screen: "compare"; ids: [string, string] }
  /** `save` is a verified run to make a routine of. */
  | { screen: "routines"; name?: string; save?: string; edit?: boolean }
  | { screen: "evals"; id?: string }
  | { screen: "notes"; name?: string }
  /** The conversation, open at this run, or with `steps` the run's review. A `trace` shows a source, and leads back. */
  | { screen: "run"; id: string; steps?: boolean; trace?: { pointer: Pointer; from: string } }
  /** `taskWaits` means that the person came here because their task needs a model. */
  | { screen: "settings"; section?: SettingsSection; taskWaits?: boolean };

export type SettingsSection = "models" | "usage" | "browser" | "tools" | "safety" | "storage" | "doctor" | "general";

interface Navigation {
  route: Route;
  /** The run that was opened last, to offer a way back to it. */
  lastRun: string | null;
}

export const useNavigation = create<Navigation>(() => ({ route: { screen: "launcher" }, lastRun: null }));

/** Shows what a value, a requirement or a write of run `from` rests on, which an earlier turn may have seen. */
export function openTrace(from: string, pointer: Pointer): void {
  navigate({ screen: "run", id: pointer.source.run ?? from, trace: { pointer, from } });
}

export function navigate(route: Route): void {
  useNavigation.setState(route.screen === "run" ? { route, lastRun: route.id } : { route });
}
