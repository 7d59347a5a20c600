import { type PointerEvent, useCallback, useMemo, useRef, useState } from "react";
import { openTrace } from "../../../state/navigation";
import { type Pointer, traceOf } from "../result/trace";
import { defaultSelection, type RunView, type Selection } from "../runView";
import { FIT } from "../stage/zoom";
import { inspect } from "./inspection";

/** How the step list and the filmstrip choose a step. */
export interface Chooser {
  /** Null lets go, so that a live run is followed again. */
  pick(selection: Selection | null): void;
  preview(index: number, event: PointerEvent): void;
  endPreview(): void;
}

/**
 * `shown` is the step under the pointer, or else the held one. `trace` is the source of a value, a requirement or a
 * write, which stands in for its step's own pictures.
 */
export function useSelection(id: string, run: RunView) {
  const [picked, setPicked] = useState<Selection | null>(null);
  const [previewed, setPreviewed] = useState<number | null>(null);
  const [pointer, setPointer] = useState<Pointer | null>(null);
  const pointerAt = useRef("");

  const chooser = useMemo<Chooser>(
    () => ({
      pick(selection) {
        setPicked(selection);
        setPreviewed(null);
        setPointer(null);
        inspect({ pointed: null, pinned: null });
      },
      preview(index, { clientX, clientY }) {
        // A list that scrolls under a resting pointer must not take the view from the keys.
        const at = `${clientX} ${clientY}`;
        if (at !== pointerAt.current) setPreviewed(index);
        pointerAt.current = at;
      },
      endPreview: () => setPreviewed(null),
    }),
    [],
  );
  const startTrace = useCallback(
    (to: Pointer) => {
      if (to.source.run) return openTrace(id, to);
      setPointer(to);
      inspect({ zoom: FIT });
    },
    [id],
  );
  const trace = useMemo(() => pointer && traceOf(run, pointer), [run, pointer]);
  const held = trace?.step?.index ?? picked ?? defaultSelection(run);
  const shown = previewed ?? held;
  return {
    held,
    shown,
    isPicked: picked !== null || trace !== null,
    trace: shown === held ? trace : null,
    startTrace,
    chooser,
  };
}
