import { Channel, convertFileSrc, invoke } from "@tauri-apps/api/core";
import type {
  Calibration,
  ConnectionTest,
  Language,
  LocalServer,
  ModelSettings,
  Preset,
  Problem,
  RunResult,
  RunUpdate,
  Sample,
  Settings,
  Task,
} from "./generated/protocol";

/** The engine rejects with a `Problem`. Tauri rejects with a string when it cannot read the arguments. */
function asProblem(error: unknown): Problem {
  const isProblem = typeof error === "object" && error !== null && "code" in error && "message" in error;
  return isProblem ? (error as Problem) : { code: "bad_input", message: String(error) };
}

function call<T = void>(command: string, args?: Record<string, unknown>): Promise<T> {
  return invoke<T>(command, args).catch((error: unknown) => Promise.reject(asProblem(error)));
}

export const engine = {
  start: (task: Task) => call<string>("start", { task }),
  samples: (language: Language) => call<Sample[]>("samples", { language }),
  playSample: (id: string, language: Language) => call<string>("play_sample", { id, language }),
  stop: (id: string) => call("stop", { id }),
  answer: (id: string, answer: string) => call("answer", { id, answer }),
  history: (limit: number, offset: number) => call<RunResult[]>("history", { limit, offset }),
  settings: () => call<Settings>("settings"),
  saveSettings: (settings: Settings) => call("save_settings", { settings }),
  hasApiKey: (baseUrl: string) => call<boolean>("has_api_key", { baseUrl }),
  saveApiKey: (baseUrl: string, key: string) => call("save_api_key", { baseUrl, key }),
  presets: () => call<Preset[]>("presets"),
  testConnection: (model: ModelSettings, key: string | null) => call<ConnectionTest>("test_connection", { model, key }),
  calibrate: () => call<Calibration>("calibrate"),
  /** Answers with the folder that the files went to. */
  export: (id: string) => call<string>("export", { id }),
  detectLocalServers: () => call<LocalServer[]>("detect_local_servers"),
};

interface Watcher {
  onUpdates(updates: RunUpdate[]): void;
  /** Nothing more will come. */
  onClose(problem: Problem | null): void;
}

/** Delivers a run's log from its start, then follows it live. Returns the way to stop watching. */
export function watchRun(id: string, watcher: Watcher): () => void {
  let active: Watcher | null = watcher;
  const channel = new Channel<RunUpdate[]>((batch) =>
    batch.length ? active?.onUpdates(batch) : active?.onClose(null),
  );
  const watching = call("watch", { id, channel }).catch((problem: Problem) => active?.onClose(problem));
  return () => {
    active = null;
    void watching.then(() => call("unwatch", { channelId: channel.id }));
  };
}

export function screenshotUrl(hash: string): string {
  return convertFileSrc(hash, "screenshot");
}
