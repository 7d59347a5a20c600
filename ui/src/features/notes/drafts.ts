import { create } from "zustand";
import { persist } from "zustand/middleware";

/** What stands for the name of a note that has not been saved yet. No file can have it. */
export const NEW_NOTE = "/";

export interface Draft {
  /** The name of the note, or `NEW_NOTE`. */
  of: string;
  name: string;
  text: string;
}

/** Unsaved text. It outlives the screen and the window, and goes only when it is saved or discarded. */
export const useDrafts = create(
  persist((): { drafts: Draft[] } => ({ drafts: [] }), { name: "note-drafts", version: 1 }),
);

export function useDraft(note: string): Draft | undefined {
  return useDrafts(({ drafts }) => drafts.find(({ of }) => of === note));
}

export function keepDraft(draft: Draft): void {
  useDrafts.setState(({ drafts }) => ({ drafts: [draft, ...drafts.filter(({ of }) => of !== draft.of)] }));
}

export function dropDraft(note: string): void {
  useDrafts.setState(({ drafts }) => ({ drafts: drafts.filter(({ of }) => of !== note) }));
}
