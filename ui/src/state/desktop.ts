import { Channel } from "@tauri-apps/api/core";
import { create } from "zustand";
import { type DesktopEvent, engine } from "../api";
import { navigate } from "./navigation";

/** Each drop is a new object, so that a subscriber can tell two of one size apart. */
export const useDrag = create((): { isOver: boolean; drop: { count: number } | null } => ({
  isOver: false,
  drop: null,
}));

/** Hears of the tray's menu and of dragged files. */
export function followDesktop(): void {
  const channel = new Channel<DesktopEvent>((event) => {
    if (event.kind === "run_chosen") navigate({ screen: "run", id: event.id });
    else if (event.kind === "files_dropped") useDrag.setState({ isOver: false, drop: event });
    else useDrag.setState({ isOver: event.kind === "files_over" });
  });
  void engine.hearDesktop(channel);
}
