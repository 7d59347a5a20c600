import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type Point } from "../../../api";
import { toastProblem } from "../../../state/toasts";
import { useKeyDown } from "../review/useKeys";
import { clamp, type Size } from "../stage/geometry";
import { chordOf, InputQueue, pagePoint, wheelPixels } from "./personInput";

export const HAND_BACK_KEY = "Shift+Escape";

interface Props {
  size: Size;
  queue: InputQueue;
  onHandBack(): void;
}

/** The person's input to a run's page. A fault is told once, and not again for every move of the pointer. */
export function useInputQueue(id: string): InputQueue {
  const [queue] = useState(() => {
    let failing = false;
    return new InputQueue((inputs) =>
      engine.sendInput(id, inputs).then(
        () => {
          failing = false;
        },
        (problem) => {
          // A move that trails the hand-back is refused, and nothing is lost with it.
          if (inputs.every(({ kind }) => kind === "move")) return;
          if (!failing) toastProblem(problem);
          failing = true;
        },
      ),
    );
  });
  return queue;
}

/**
 * Lies over the live picture and passes on the pointer and the keys. Text goes through a field of its own, emptied at
 * once, because only a real field gets pasted text and an input method's characters.
 */
export function TakeOver({ size, queue, onHandBack }: Props) {
  const { t } = useTranslation();
  const field = useRef<HTMLTextAreaElement>(null);
  const composing = useRef(false);
  const [caret, setCaret] = useState<Point>({ x: 0, y: 0 });
  const surface = usePointer(size, queue, (point) => {
    setCaret(point);
    field.current?.focus({ preventScroll: true });
  });

  useEffect(() => field.current?.focus({ preventScroll: true }), []);
  // Caught on the way down, before any of the window's own shortcuts sees it.
  useKeyDown("capture", (event) => {
    const chord = chordOf(event);
    if (event.target === document.body) field.current?.focus({ preventScroll: true });
    if (chord !== HAND_BACK_KEY && document.activeElement !== field.current) return;
    event.stopPropagation();
    if (!chord) return;
    event.preventDefault();
    if (chord !== HAND_BACK_KEY) queue.push({ kind: "key", key: chord });
    else if (!event.repeat) onHandBack();
  });

  const passText = (from: HTMLTextAreaElement) => {
    if (composing.current || !from.value) return;
    queue.push({ kind: "text", text: from.value });
    from.value = "";
  };
  return (
    <div ref={surface} className="live-surface">
      <textarea
        ref={field}
        name="page_keys"
        rows={1}
        placeholder=" "
        autoComplete="off"
        autoCapitalize="off"
        autoCorrect="off"
        spellCheck={false}
        aria-label={t("live.pageKeys")}
        aria-describedby="live-control-terms"
        style={{ left: `${Math.min(caret.x / size.width, 0.75) * 100}%`, top: `${(caret.y / size.height) * 100}%` }}
        onInput={(event) => passText(event.currentTarget)}
        onCompositionStart={() => {
          composing.current = true;
        }}
        onCompositionEnd={(event) => {
          composing.current = false;
          passText(event.currentTarget);
        }}
      />
      <p className="live-refocus card caption">{t("live.clickToType")}</p>
    </div>
  );
}

/** Mouse events, since they alone count clicks. A drag is followed outside the picture, so that it always ends. */
function usePointer(size: Size, queue: InputQueue, onPress: (point: Point) => void) {
  const surface = useRef<HTMLDivElement>(null);
  const pressed = useRef(false);
  const onMouse = useEffectEvent((event: MouseEvent) => {
    const inside = surface.current?.contains(event.target as Node);
    if (!surface.current || !(inside || pressed.current)) return;
    event.preventDefault();
    const point = pagePoint(event, surface.current.getBoundingClientRect(), size);
    const clicks = clamp(event.detail, 1, 3);
    if (event instanceof WheelEvent) queue.push({ kind: "wheel", point, ...wheelPixels(event, size) });
    else if (event.type === "mousemove") queue.push({ kind: "move", point });
    else if (event.type === "mousedown" && event.button === 0) {
      pressed.current = true;
      onPress(point);
      queue.push({ kind: "down", point, clicks });
    } else if (event.type === "mouseup" && event.button === 0 && pressed.current) {
      pressed.current = false;
      queue.push({ kind: "up", point, clicks });
    }
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["mousemove", "mousedown", "mouseup", "wheel", "contextmenu"] as const) {
      window.addEventListener(type, (event) => onMouse(event), { signal: listening.signal, passive: false });
    }
    return () => listening.abort();
  }, []);
  return surface;
}
