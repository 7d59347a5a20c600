import { create } from "zustand";
import { persist } from "zustand/middleware";
import { type Draft, EMPTY_DRAFT, editDraft, taskOf, useDraft } from "./draft";

/** Not the task, which may hold a password, nor what it is allowed to do, which is given afresh at each start. */
function choicesOf({ strategy, profile, maxSteps, minutes, waitMinutes, contextTokens }: Draft) {
  return { strategy, profile, maxSteps, minutes, waitMinutes, contextTokens };
}

/** Keeps the launcher's options, as they last made sense, from one start of Waymark to the next. */
export function rememberChoices(): void {
  const stored = create(persist(() => choicesOf(EMPTY_DRAFT), { name: "launcher", version: 1 }));
  editDraft(stored.getState());
  useDraft.subscribe((draft) => {
    if (taskOf({ ...draft, text: "-" }, false)) stored.setState(choicesOf(draft));
  });
}
