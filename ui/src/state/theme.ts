import { create } from "zustand";
import { persist } from "zustand/middleware";

export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

export const useTheme = create(persist((): { theme: Theme } => ({ theme: "system" }), { name: "theme", version: 1 }));

/** Keeps `data-theme` on the root element at `light` or `dark`, which is what the tokens switch on. */
export function followTheme(): void {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const { theme } = useTheme.getState();
    const system = systemIsDark.matches ? "dark" : "light";
    document.documentElement.dataset.theme = theme === "system" ? system : theme;
  };
  apply();
  useTheme.subscribe(apply);
  systemIsDark.addEventListener("change", apply);
}
