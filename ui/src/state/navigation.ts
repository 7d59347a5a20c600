import { create } from "zustand";

export type Route =
  | { screen: "launcher" }
  | { screen: "history" }
  | { screen: "run"; id: string }
  /** `taskWaits` means that the person came here because their task needs a model. */
  | { screen: "settings"; taskWaits?: boolean };

interface Navigation {
  route: Route;
  /** The run that was opened last, to offer a way back to it. */
  lastRun: string | null;
}

export const useNavigation = create<Navigation>(() => ({ route: { screen: "launcher" }, lastRun: null }));

export function navigate(route: Route): void {
  useNavigation.setState(route.screen === "run" ? { route, lastRun: route.id } : { route });
}
