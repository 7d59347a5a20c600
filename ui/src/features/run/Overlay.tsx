import type { Element, Gesture, Point, Rect, Target, Viewport } from "../../api";
import { LABEL_HEIGHT, placeLabels } from "./labels";
import { VisionMarker } from "./VisionMarker";

interface Props {
  viewport: Viewport;
  elements: Element[];
  target: Target | null;
  /** What was done by sight. */
  gesture?: Gesture | null;
  /** Where a record of the result stands. */
  highlight?: Rect;
  /** Page pixels per window pixel. Labels and the marker scale by it, and so keep their size. */
  unit: number;
}

/** Draws in the page's own coordinates: the viewBox is the recorded viewport. */
export function Overlay({ viewport, elements, target, gesture, highlight, unit }: Props) {
  const aimedAt = target?.element;
  const others = elements.filter(({ id, states }) => id !== aimedAt?.id && !states.includes("covered"));
  const labels = placeLabels(aimedAt ? [aimedAt, ...others] : others, viewport, unit);
  return (
    <svg className="overlay" viewBox={`0 0 ${viewport.width} ${viewport.height}`} aria-hidden="true">
      {others.map(({ id, rect }) => (
        <rect key={id} className="overlay-box" data-id={id} {...rect} />
      ))}
      {aimedAt && <rect className="overlay-box" data-id={aimedAt.id} data-target {...aimedAt.rect} />}
      {highlight && <rect className="overlay-box overlay-source" data-target {...highlight} />}
      {labels.map(({ id, rect }) => (
        <g
          key={id}
          className="overlay-label"
          data-target={id === aimedAt?.id || undefined}
          transform={`translate(${rect.x} ${rect.y}) scale(${unit})`}
        >
          <rect width={rect.width / unit} height={LABEL_HEIGHT} rx={2} />
          <text x={rect.width / unit / 2} y={LABEL_HEIGHT - 2.5}>
            {id}
          </text>
        </g>
      ))}
      {gesture && <VisionMarker gesture={gesture} unit={unit} />}
      {target?.point && <Marker point={target.point} unit={unit} />}
    </svg>
  );
}

function Marker({ point, unit }: { point: Point; unit: number }) {
  return (
    <g className="overlay-marker" transform={`translate(${point.x} ${point.y}) scale(${unit})`}>
      <circle r={11} />
      <circle r={3.5} />
    </g>
  );
}
