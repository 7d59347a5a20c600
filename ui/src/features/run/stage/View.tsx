import { Globe } from "lucide-react";
import { type CSSProperties, type MouseEvent, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { Point } from "../../../api";
import { EmptyState } from "../../../components/EmptyState";
import { changeZoom, useInspection } from "../review/inspection";
import type { Layer } from "../review/preferences";
import { beyond } from "./geometry";
import { Screenshot } from "./Screenshot";
import { focusOf, type Scene } from "./scene";
import { FIT, panned, zoomed } from "./zoom";

const WHEEL_RATE = 0.003;
const CLOSE_UP = 2.5;

interface Props {
  scene: Scene | null;
  layers?: Record<Layer, boolean>;
  caption?: string;
}

/** A screenshot that the wheel zooms and a drag pans. All views share one zoom. */
export function View({ scene, layers, caption }: Props) {
  const { t } = useTranslation();
  const { scale, x, y } = useInspection(({ zoom }) => zoom);
  const grip = useRef<Point | null>(null);
  const drag = (event: MouseEvent) => {
    const [from, box] = [grip.current, pictureBox(event)];
    grip.current = from && event.buttons === 1 ? { x: event.clientX, y: event.clientY } : null;
    if (!from || !box || !grip.current) return;
    changeZoom((zoom) => panned(zoom, (from.x - event.clientX) / box.width, (from.y - event.clientY) / box.height));
  };
  const zoomAt = (event: MouseEvent, factor: number) => {
    const box = pictureBox(event);
    const anchor = box && { x: (event.clientX - box.x) / box.width, y: (event.clientY - box.y) / box.height };
    if (anchor) changeZoom((zoom) => zoomed(zoom, factor, anchor));
  };
  return (
    <figure
      className="stage-view"
      data-zoomed={scale > 1 || undefined}
      style={{ "--scale": scale, "--x": x, "--y": y } as CSSProperties}
      onWheel={(event) => zoomAt(event, Math.exp(-event.deltaY * WHEEL_RATE))}
      onDoubleClick={(event) => (scale > 1 ? changeZoom(() => FIT) : zoomAt(event, CLOSE_UP))}
      onPointerDown={({ clientX, clientY }) => {
        grip.current = { x: clientX, y: clientY };
      }}
      onPointerMove={drag}
    >
      {scene ? <Screenshot scene={scene} layers={layers} /> : <EmptyState icon={Globe} title={t("stage.noPage")} />}
      {scene?.target && <ScrolledTo scene={scene} />}
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  );
}

function pictureBox({ currentTarget }: MouseEvent): DOMRect | undefined {
  return currentTarget.querySelector(".screenshot")?.getBoundingClientRect();
}

/** Waymark scrolls to a target by itself, so the screenshot from before may not show it. */
function ScrolledTo({ scene }: { scene: Scene }) {
  const { t } = useTranslation();
  const point = focusOf(scene);
  const outside = point && beyond(point, scene.frame.observation.viewport);
  if (!outside) return null;
  return (
    <p className="stage-beyond" data-side={outside.side} role="status">
      {t(`stage.beyond.${outside.side}`, { distance: outside.distance })} {scene.target?.point && t("stage.scrolled")}
    </p>
  );
}
