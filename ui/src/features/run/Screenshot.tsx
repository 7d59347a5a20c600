import "./screenshot.css";
import { ImageOff } from "lucide-react";
import { type CSSProperties, useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { type Gesture, type Rect, screenshotUrl, type Target } from "../../api";
import { EmptyState } from "../../components/EmptyState";
import { Overlay } from "./Overlay";
import type { Frame } from "./runView";

interface Props {
  frame: Frame;
  boxes: boolean;
  target?: Target | null;
  gesture?: Gesture | null;
  highlight?: Rect;
}

export function Screenshot({ frame: { observation, screenshot }, boxes, target = null, gesture, highlight }: Props) {
  const { t } = useTranslation();
  const [lost, setLost] = useState<string | null>(null);
  const [width, measure] = useWidth();
  const { viewport, dialog, elements, title, url } = observation;

  if (!screenshot || screenshot === lost) {
    return (
      <EmptyState icon={ImageOff} title={t(screenshot ? "stage.lost" : "stage.noScreenshot")}>
        {dialog && <p className="prose">{t("stage.dialog", { message: dialog.message })}</p>}
      </EmptyState>
    );
  }
  return (
    <div ref={measure} className="screenshot" style={{ "--ratio": viewport.width / viewport.height } as CSSProperties}>
      <img
        src={screenshotUrl(screenshot)}
        alt={t("stage.screenshot", { page: title || url })}
        onError={() => setLost(screenshot)}
      />
      {width > 0 && (
        <Overlay
          viewport={viewport}
          elements={boxes ? elements : []}
          target={target}
          gesture={gesture}
          highlight={highlight}
          unit={viewport.width / width}
        />
      )}
    </div>
  );
}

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
