import { useEffect, useEffectEvent } from "react";

/** By `KeyboardEvent.key`, with letters in lower case and arrows under Shift as `Shift+ArrowUp`. */
type KeyMap = Partial<Record<string, () => void>>;

const TAKES_ALL_KEYS =
  "input, textarea, select, dialog, [role=dialog], [role=menu], [aria-haspopup=menu]:focus-visible";
const TAKES_SIDEWAYS_KEYS = "[role=tablist], [role=radiogroup], .splitter, .result, .tool-body";
const TAKES_UPRIGHT_KEYS = "[role=tabpanel], .splitter, .result, .tool-body";

function belongsToTarget({ target, key }: KeyboardEvent): boolean {
  const within = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  if (within(TAKES_ALL_KEYS)) return true;
  if (key === "ArrowLeft" || key === "ArrowRight") return within(TAKES_SIDEWAYS_KEYS);
  return ["ArrowUp", "ArrowDown", "Home", "End"].includes(key) && within(TAKES_UPRIGHT_KEYS);
}

function nameOf({ key, shiftKey }: KeyboardEvent): string {
  if (key.length === 1) return key.toLowerCase();
  return shiftKey ? `Shift+${key}` : key;
}

/** Keys that work wherever the focus is, unless the focused control has its own use for them. */
export function useKeys(keys: KeyMap): void {
  useKeyDown("capture", (event) => {
    const act = keys[nameOf(event)];
    if (!act || event.ctrlKey || event.metaKey || event.altKey || event.isComposing || belongsToTarget(event)) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  });
}

/** Hears every key in the window: on its way down to the focused element, or on its way back. */
export function useKeyDown(phase: "capture" | "bubble", listener: (event: KeyboardEvent) => void): void {
  const onKeyDown = useEffectEvent(listener);
  useEffect(() => {
    window.addEventListener("keydown", onKeyDown, phase === "capture");
    return () => window.removeEventListener("keydown", onKeyDown, phase === "capture");
  }, [phase]);
}
