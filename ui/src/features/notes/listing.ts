import type { NoteSummary } from "../../api";
import type { Draft } from "./drafts";

export const KINDS = ["all", "own", "bundled"] as const;
export type Kind = (typeof KINDS)[number];

export type Listed = Pick<NoteSummary, "name" | "title" | "site" | "own" | "expired" | "fault"> & { unsaved: boolean };

/** The notes that fit, the person's own first. A draft is listed even where no file stands behind it. */
export function listing(notes: NoteSummary[], drafts: Draft[], kind: Kind, filter: string): Listed[] {
  const fileless = drafts
    .filter(({ of }) => !notes.some(({ name }) => name === of))
    .map(({ of, name }) => ({ name: of, title: name, site: "", own: true, expired: false, fault: null }));
  const words = filter.toLowerCase().split(/\s+/);
  return [...fileless, ...notes.map((note) => ({ ...note, title: note.title || note.name }))]
    .filter(({ own }) => kind === "all" || own === (kind === "own"))
    .filter(({ name, title, site }) => words.every((word) => `${name} ${title} ${site}`.toLowerCase().includes(word)))
    .sort((a, b) => Number(b.own) - Number(a.own))
    .map((note) => ({ ...note, unsaved: drafts.some(({ of }) => of === note.name) }));
}
