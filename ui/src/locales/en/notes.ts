export const notes = {
  notes: { title: "Site notes" },
} as const;
