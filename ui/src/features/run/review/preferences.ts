import { create } from "zustand";
import { persist } from "zustand/middleware";

export const MOMENTS = ["before", "action", "after", "both"] as const;
export type Moment = (typeof MOMENTS)[number];
export type Layer = "boxes" | "labels" | "marker" | "changes";
export type Pane = "steps" | "details" | "detailsBelow";

/** How the person likes the screen, kept between runs and starts. A pane's size is null until it is dragged. */
interface Preferences extends Record<Layer, boolean>, Record<Pane, number | null> {
  tab: string;
  dockedBelow: boolean;
}

const DEFAULTS: Preferences = {
  tab: "decision",
  dockedBelow: false,
  boxes: true,
  labels: true,
  marker: true,
  changes: true,
  steps: null,
  details: null,
  detailsBelow: null,
};

export const usePreferences = create(persist(() => DEFAULTS, { name: "review", version: 1 }));

export function toggle(name: Layer | "dockedBelow"): void {
  usePreferences.setState((preferences) => ({ [name]: !preferences[name] }));
}

export function openTab(tab: string): void {
  usePreferences.setState({ tab });
}
