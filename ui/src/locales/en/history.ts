export const history = {
  history: {
    title: "History",
    empty: "No runs yet",
    emptyHint: "Every run is kept here, with each of its steps.",
    start: "Start a task",
    more: "Show older runs",
  },
} as const;
