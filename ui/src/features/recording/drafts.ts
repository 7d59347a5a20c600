import { create } from "zustand";
import type { ListShape, LoginChoice } from "../../api";
import type { InputNames } from "../routines/SuggestedInputs";

/** What the person has chosen for a recording so far. A name or task that is missing is as Waymark suggests it. */
export interface TeachingDraft {
  name?: string;
  task?: string;
  inputNames: InputNames;
  login: LoginChoice;
  list: ListShape | null;
}

export const UNTOUCHED: TeachingDraft = { inputNames: {}, login: "secret", list: null };

/** By run: the recordings that wait to be saved. They outlast a visit to another screen. */
export const useTeachingDrafts = create<Partial<Record<string, TeachingDraft>>>(() => ({}));

/** Opens the draft if there is none. */
export function editTeaching(id: string, changes: Partial<TeachingDraft> = {}): void {
  useTeachingDrafts.setState((drafts) => ({ [id]: { ...UNTOUCHED, ...drafts[id], ...changes } }));
}

export function closeTeaching(id: string): void {
  useTeachingDrafts.setState({ [id]: undefined });
}
