import { type KeyboardEvent, type PointerEvent, useRef } from "react";
import { useTranslation } from "react-i18next";
import { type Pane, usePreferences } from "./preferences";

const KEY_STEP = 24;
const KEYS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** The draggable edge of a pane. It follows the step list, and comes before the details. The styles set the bounds. */
export function Splitter({ pane }: { pane: Pane }) {
  const { t } = useTranslation();
  const size = usePreferences((preferences) => preferences[pane]);
  const grip = useRef({ at: 0, size: 0 });
  const level = pane === "detailsBelow";
  const growth = pane === "steps" ? 1 : -1;
  const resize = (to: number | null) => usePreferences.setState({ [pane]: to && Math.max(1, Math.round(to)) });
  const placeOf = (event: PointerEvent) => (level ? event.clientY : event.clientX);
  const measure = (edge: Element) => {
    const box = (pane === "steps" ? edge.previousElementSibling : edge.nextElementSibling)?.getBoundingClientRect();
    return (level ? box?.height : box?.width) ?? 0;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const direction = KEYS[event.key];
    if (direction) resize(measure(event.currentTarget) + direction * growth * KEY_STEP);
    if (event.key === "Enter") resize(null);
  };
  return (
    <hr
      className="splitter"
      tabIndex={0}
      aria-label={t(pane === "steps" ? "review.resizeSteps" : "review.resizeDetails")}
      aria-orientation={level ? "horizontal" : "vertical"}
      aria-valuenow={size ?? undefined}
      onKeyDown={onKeyDown}
      onDoubleClick={() => resize(null)}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
        grip.current = { at: placeOf(event), size: measure(event.currentTarget) };
      }}
      onPointerMove={(event) => {
        if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
        resize(grip.current.size + (placeOf(event) - grip.current.at) * growth);
      }}
    />
  );
}
