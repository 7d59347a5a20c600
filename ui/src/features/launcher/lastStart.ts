// The form keeps a task after it has started, and must not keep a password that its run has since hidden.

import { engine } from "../../api";
import { editDraft, useDraft } from "./draft";

let last: { id: string; text: string } | null = null;

export function noteStart(id: string): void {
  last = { id, text: useDraft.getState().text };
  // A tab is handed over for one task.
  if (useDraft.getState().myBrowser) editDraft({ myBrowser: { tab: null } });
}

export async function dropHiddenPasswords(): Promise<void> {
  if (!last) return;
  const { id, text } = last;
  const task = await engine.taskOf(id).catch(() => null);
  if (task?.text.includes("{{secret:") && useDraft.getState().text === text && task.text !== text.trim()) {
    editDraft({ text: task.text, secrets: task.bounds.secrets, template: null });
  }
}
