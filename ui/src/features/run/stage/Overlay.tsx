import { memo, type SyntheticEvent, useMemo } from "react";
import type { Element, Observation } from "../../../api";
import { inspect, useInspection } from "../review/inspection";
import { type Layer, openTab } from "../review/preferences";
import { beyond, isInView, pictured } from "./geometry";
import { isCrowded, LABEL_HEIGHT, placeLabels } from "./labels";
import { ClickMarker, EdgeArrow } from "./Markers";
import { focusOf, type Scene } from "./scene";
import { VisionMarker } from "./VisionMarker";

interface Props {
  scene: Scene;
  layers: Record<Layer, boolean>;
  /** Page pixels per window pixel. Labels and the marker scale by it, and so keep their size. */
  unit: number;
}

const asPictured = (element: Element) => ({ ...element, rect: pictured(element) });

export function drawnElements({ elements, viewport }: Observation): Element[] {
  return elements.map(asPictured).filter(({ rect, states }) => isInView(rect, viewport) && !states.includes("covered"));
}

/** Draws in the page's own coordinates: the viewBox is the recorded viewport. */
export function Overlay({ scene, layers, unit }: Props) {
  const { frame, target, gesture, changes = [], source } = scene;
  const { viewport } = frame.observation;
  const focus = focusOf(scene);
  const outside = focus && beyond(focus, viewport);
  return (
    <svg className="overlay" viewBox={`0 0 ${viewport.width} ${viewport.height}`} aria-hidden="true">
      {layers.changes &&
        changes.map(({ change, rect }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the boxes have no identity and no state
          <rect key={index} className="overlay-change" data-change={change} {...rect} />
        ))}
      <Boxes scene={scene} layers={layers} unit={unit} />
      {source && <rect className="overlay-box overlay-source" data-target {...source} />}
      <Linked observation={frame.observation} />
      {layers.marker && gesture && <VisionMarker gesture={gesture} unit={unit} />}
      {layers.marker && !outside && target?.point && <ClickMarker point={target.point} unit={unit} />}
      {outside && (layers.marker || source) && <EdgeArrow outside={outside} unit={unit} />}
    </svg>
  );
}

const area = ({ rect }: Element) => rect.width * rect.height;

function idAt({ target }: SyntheticEvent): number | null {
  const id = target instanceof SVGElement ? target.dataset.id : undefined;
  return id ? Number(id) : null;
}

const Boxes = memo(function Boxes({ scene: { frame, target }, layers, unit }: Props) {
  const { observation } = frame;
  const singledOut = useInspection(({ category }) => category);
  const aimedAt = target?.element;
  const elements = useMemo(() => {
    const others = drawnElements(observation).filter(({ id }) => id !== aimedAt?.id);
    return aimedAt ? [asPictured(aimedAt), ...others] : others;
  }, [observation, aimedAt]);
  const placed = useMemo(
    () => (layers.labels ? placeLabels(elements, observation.viewport, unit) : []),
    [layers.labels, elements, observation, unit],
  );
  const crowded = isCrowded(placed, observation.viewport);
  const linked = useInspection(({ pointed, pinned }) => (crowded ? (pointed ?? pinned) : null));
  const labels = placed.filter(({ id }) => !crowded || id === aimedAt?.id || id === linked);
  const categories = new Map(elements.map(({ id, category }) => [id, category]));
  const marks = (id: number) => ({
    "data-category": categories.get(id),
    "data-target": id === aimedAt?.id || undefined,
    "data-faded": (singledOut && singledOut !== categories.get(id)) || undefined,
  });
  // Small boxes go on top, so that each can be pointed at.
  const boxes = elements.filter(({ id }) => layers.boxes || id === aimedAt?.id).sort((a, b) => area(b) - area(a));
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the Elements tab offers the same to the keyboard
    <g
      data-crowded={crowded || undefined}
      onPointerOver={(event) => inspect({ pointed: idAt(event) })}
      onPointerLeave={() => inspect({ pointed: null })}
      onClick={(event) => {
        inspect({ pinned: idAt(event) });
        openTab("elements");
      }}
    >
      {boxes.map(({ id, rect }) => (
        <rect key={id} className="overlay-box" data-id={id} {...marks(id)} {...rect} />
      ))}
      {labels.map(({ id, rect }) => (
        <g
          key={id}
          className="overlay-label"
          {...marks(id)}
          transform={`translate(${rect.x} ${rect.y}) scale(${unit})`}
        >
          <rect width={rect.width / unit} height={LABEL_HEIGHT} rx={2} />
          <text x={rect.width / unit / 2} y={LABEL_HEIGHT - 2.5}>
            {id}
          </text>
        </g>
      ))}
    </g>
  );
});

/** The element that is pointed at or pinned shows even while the boxes are off. */
function Linked({ observation }: { observation: Observation }) {
  const id = useInspection(({ pointed, pinned }) => pointed ?? pinned);
  const element = observation.elements.find((candidate) => candidate.id === id);
  if (!element) return null;
  return <rect className="overlay-linked" data-linked={id} data-category={element.category} {...pictured(element)} />;
}
