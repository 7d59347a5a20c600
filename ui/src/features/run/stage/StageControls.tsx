import { Diff, Hash, MousePointerClick, SquareDashed, ZoomIn, ZoomOut } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "../review/IconButton";
import { changeZoom, inspect, useInspection } from "../review/inspection";
import { type Layer, toggle } from "../review/preferences";
import { useKeys } from "../review/useKeys";
import { focusOf, type Scene } from "./scene";
import { FIT, MAX_SCALE, panned, zoomed } from "./zoom";

const LAYERS = [
  { layer: "boxes", icon: SquareDashed, key: "o" },
  { layer: "labels", icon: Hash, key: "l" },
  { layer: "marker", icon: MousePointerClick, key: "c" },
  { layer: "changes", icon: Diff, key: "d" },
] as const;
const ZOOM_STEP = 1.5;
/** As a part of what is in view. */
const PAN_STEP = 0.2;

export function LayerToggles({ layers }: { layers: Record<Layer, boolean> }) {
  const { t } = useTranslation();
  useKeys(Object.fromEntries(LAYERS.map(({ layer, key }) => [key, () => toggle(layer)])));
  return LAYERS.map(({ layer, icon, key }) => (
    <IconButton
      key={layer}
      label={t(`stage.${layer}`)}
      shortcut={key.toUpperCase()}
      icon={icon}
      aria-pressed={layers[layer]}
      onClick={() => toggle(layer)}
    >
      <span className="stage-tool-name">{t(`stage.${layer}`)}</span>
    </IconButton>
  ));
}

/** The bar under a picture, which ends in the zoom. */
export function StageTools({ scene, children }: { scene: Scene | null; children?: ReactNode }) {
  const { t } = useTranslation();
  const scale = useInspection(({ zoom }) => zoom.scale);
  // The first step in heads for the place of the action.
  const zoomIn = () => changeZoom((zoom) => zoomed(zoom.scale === 1 ? { ...zoom, ...aimOf(scene) } : zoom, ZOOM_STEP));
  const zoomOut = () => changeZoom((zoom) => zoomed(zoom, 1 / ZOOM_STEP));
  const fit = () => inspect({ zoom: FIT });
  const pan = (right: number, down: number) => () =>
    changeZoom((zoom) => panned(zoom, (right * PAN_STEP) / scale, (down * PAN_STEP) / scale));
  useKeys({
    "+": zoomIn,
    "=": zoomIn,
    "-": zoomOut,
    "0": fit,
    "Shift+ArrowLeft": pan(-1, 0),
    "Shift+ArrowRight": pan(1, 0),
    "Shift+ArrowUp": pan(0, -1),
    "Shift+ArrowDown": pan(0, 1),
  });
  return (
    <div className="stage-tools row">
      {children}
      <span className="grow" />
      <IconButton label={t("stage.zoomOut")} shortcut="-" icon={ZoomOut} disabled={scale === 1} onClick={zoomOut} />
      <IconButton label={t("stage.fit")} shortcut="0" data-zoom onClick={fit}>
        {scale === 1 ? t("stage.fit") : `${scale.toFixed(1)}×`}
      </IconButton>
      <IconButton
        label={t("stage.zoomIn")}
        shortcut="+"
        icon={ZoomIn}
        disabled={scale === MAX_SCALE}
        onClick={zoomIn}
      />
    </div>
  );
}

function aimOf(scene: Scene | null) {
  const point = scene && focusOf(scene);
  const viewport = scene?.frame.observation.viewport;
  return point && viewport && { x: point.x / viewport.width, y: point.y / viewport.height };
}
