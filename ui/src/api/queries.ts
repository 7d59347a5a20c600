import { QueryClient, useMutation, useQuery } from "@tanstack/react-query";
import { type DiskUse, engine, type Language, type Problem, type Settings } from "./generated/protocol";

declare module "@tanstack/react-query" {
  interface Register {
    defaultError: Problem;
  }
}

const ENDPOINTS = ["model", "examiner", "embeddings", "vision"] as const;

// The engine is in this process, so being offline must not pause calls to it.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: "always", retry: false, refetchOnWindowFocus: false },
    mutations: { networkMode: "always" },
  },
});

export function useSettings() {
  return useQuery({ queryKey: ["settings"], queryFn: engine.settings, staleTime: Number.POSITIVE_INFINITY });
}

/** Keys are kept by origin, so several endpoints may share one. */
function usesKeyOf(settings: Settings, baseUrl: string): boolean {
  const origin = (url = "") => (URL.canParse(url) ? new URL(url).origin : url);
  return ENDPOINTS.some((name) => origin(settings[name]?.base_url) === origin(baseUrl));
}

/** Saves some of the settings. A key is saved and removed with its endpoint. Saves queue, so none undoes another. */
export function useSaveSettings() {
  return useMutation({
    scope: { id: "settings" },
    mutationFn: async ({ key, ...changes }: Partial<Settings> & { key?: string }) => {
      const saved = await engine.settings();
      const settings = { ...saved, ...changes };
      await engine.saveSettings(settings);
      for (const name of ENDPOINTS) {
        const [changed, old] = [changes[name], saved[name]];
        if (changed && key) await engine.saveApiKey(changed.base_url, key);
        if (changed === null && old && !usesKeyOf(settings, old.base_url)) await engine.saveApiKey(old.base_url, "");
      }
    },
    onSettled: () => queryClient.invalidateQueries({ queryKey: ["settings"] }),
  });
}

export function useHasApiKey(baseUrl: string) {
  return useQuery({ queryKey: ["settings", "key", baseUrl], queryFn: () => engine.hasApiKey(baseUrl) });
}

export function usePresets() {
  return useQuery({ queryKey: ["presets"], queryFn: engine.presets });
}

export function useLocalServers() {
  return useQuery({ queryKey: ["local-servers"], queryFn: engine.detectLocalServers });
}

export function samplesQuery(language: Language) {
  return { queryKey: ["samples", language], queryFn: () => engine.samples(language) };
}

export function useDiskUse() {
  return useQuery({ queryKey: ["disk-use"], queryFn: engine.diskUse });
}

export function totalBytes({ log, evidence, workspaces, profiles }: DiskUse): number {
  return log + evidence + workspaces + profiles;
}
