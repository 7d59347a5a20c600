import type { notes as english } from "../en/notes";
import type { Translated } from "../translated";

export const notes: Translated<typeof english> = {
  notes: { title: "站点笔记" },
};
