import "./screenshot.css";
import { ImageOff } from "lucide-react";
import { type CSSProperties, memo, useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { screenshotUrl } from "../../../api";
import { EmptyState } from "../../../components/EmptyState";
import type { Layer } from "../review/preferences";
import { Overlay } from "./Overlay";
import type { Scene } from "./scene";

export const BARE = { boxes: false, labels: false, marker: false, changes: false };

interface Props {
  scene: Scene;
  layers?: Record<Layer, boolean>;
}

export const Screenshot = memo(function Screenshot({ scene, layers = BARE }: Props) {
  const { t } = useTranslation();
  const [lost, setLost] = useState<string | null>(null);
  const [width, measure] = useWidth();
  const { observation, screenshot } = scene.frame;
  const { viewport, dialog, title, url } = observation;

  if (!screenshot || screenshot === lost) {
    return (
      <EmptyState icon={ImageOff} title={t(screenshot ? "stage.lost" : "stage.noScreenshot")}>
        <p className="prose">{dialog ? t("stage.dialog", { message: dialog.message }) : t("stage.textRemains")}</p>
      </EmptyState>
    );
  }
  return (
    <div ref={measure} className="screenshot" style={{ "--ratio": viewport.width / viewport.height } as CSSProperties}>
      <img
        src={screenshotUrl(screenshot)}
        alt={t("stage.screenshot", { page: title || url })}
        draggable={false}
        onError={() => setLost(screenshot)}
      />
      {width > 0 && <Overlay scene={scene} layers={layers} unit={viewport.width / width} />}
    </div>
  );
});

function useWidth() {
  const [width, setWidth] = useState(0);
  const measure = useCallback((element: HTMLElement | null) => {
    if (!element) return;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [width, measure] as const;
}
