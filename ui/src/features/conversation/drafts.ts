import { create } from "zustand";
import type { FollowUp } from "../../api";

export const NOTHING: FollowUp = { text: "", files: [] };

/** By conversation, so that a reply outlasts a look at the steps or at another screen. */
const useDrafts = create<Partial<Record<string, FollowUp>>>(() => ({}));

export function useReplyDraft(conversation: string) {
  const draft = useDrafts((drafts) => drafts[conversation] ?? NOTHING);
  const edit = (change: (now: FollowUp) => Partial<FollowUp>) =>
    useDrafts.setState(({ [conversation]: now = NOTHING }) => ({ [conversation]: { ...now, ...change(now) } }));
  return [draft, edit] as const;
}
