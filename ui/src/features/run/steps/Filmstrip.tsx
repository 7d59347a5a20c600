import { useVirtualizer } from "@tanstack/react-virtual";
import { Globe, ImageOff, TriangleAlert } from "lucide-react";
import { memo, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { screenshotUrl } from "../../../api";
import { stepPhrase } from "../../../locales/stepPhrase";
import type { Chooser } from "../review/useSelection";
import type { RunView, Selection, Step } from "../runView";
import { hasNavigated, troubleOf } from "./rows";

/** In window pixels, the gap included. */
const FRAME_WIDTH = 74;
const EDGE = 9;

/** The page after each step. The step list offers the same choice to the keyboard. */
export function Filmstrip({ run, held, chooser }: { run: RunView; held: Selection; chooser: Chooser }) {
  const { t } = useTranslation();
  const { steps } = run;
  const scroller = useRef<HTMLDivElement>(null);
  const [enlarged, setEnlarged] = useState<number | null>(null);
  const virtual = useVirtualizer({
    horizontal: true,
    count: steps.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => FRAME_WIDTH,
    paddingStart: EDGE,
    paddingEnd: EDGE,
    scrollPaddingStart: EDGE,
    scrollPaddingEnd: EDGE,
    useFlushSync: false,
  });
  const heldIndex = held === "result" ? steps.length - 1 : held;
  useEffect(() => {
    // Centring it once it nears an end saves repainting every picture at every move.
    const { startIndex = 0, endIndex = 0 } = virtual.range ?? {};
    const isWellInView = startIndex < heldIndex && heldIndex < endIndex;
    if (heldIndex >= 0 && !isWellInView) virtual.scrollToIndex(heldIndex, { align: "center" });
  }, [virtual, heldIndex]);

  const large = enlarged === null ? undefined : steps[enlarged];
  const leave = () => {
    setEnlarged(null);
    chooser.endPreview();
  };
  if (steps.length === 0) return null;
  return (
    <section className="filmstrip" aria-label={t("review.filmstrip")}>
      <div
        ref={scroller}
        className="filmstrip-scroll"
        tabIndex={-1}
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
      >
        <div style={{ width: virtual.getTotalSize() }} onPointerLeave={leave}>
          {virtual.getVirtualItems().map(({ index, start }) => {
            const step = steps[index];
            if (!step) return null;
            return (
              <Thumbnail
                key={index}
                step={step}
                left={start}
                held={index === held}
                trouble={troubleOf(run, step)}
                chooser={chooser}
                onEnlarge={setEnlarged}
              />
            );
          })}
        </div>
      </div>
      {large && <Enlarged step={large} left={EDGE + large.index * FRAME_WIDTH - (virtual.scrollOffset ?? 0)} />}
    </section>
  );
}

interface ThumbnailProps {
  step: Step;
  left: number;
  held: boolean;
  trouble: "bad" | "warn" | null;
  chooser: Chooser;
  onEnlarge(index: number | null): void;
}

const Thumbnail = memo(function Thumbnail({ step, left, held, trouble, chooser, onEnlarge }: ThumbnailProps) {
  const { t } = useTranslation();
  return (
    <button
      type="button"
      className="filmstrip-frame"
      style={{ left }}
      tabIndex={-1}
      aria-label={stepPhrase(t, step, false)}
      aria-current={held || undefined}
      data-tone={trouble ?? undefined}
      onPointerEnter={() => onEnlarge(step.index)}
      onPointerMove={(event) => chooser.preview(step.index, event)}
      onClick={() => {
        onEnlarge(null);
        chooser.pick(step.index);
      }}
    >
      <Picture step={step} />
      <span className="filmstrip-tag">
        {step.label}
        {trouble && <TriangleAlert />}
        {hasNavigated(step) && <Globe />}
      </span>
    </button>
  );
});

function Enlarged({ step, left }: { step: Step; left: number }) {
  const { t } = useTranslation();
  return (
    <div className="filmstrip-large card" style={{ left: `clamp(8px, ${left}px, 100% - 288px)` }}>
      <Picture step={step} />
      <p className="truncate">{stepPhrase(t, step, false)}</p>
      {hasNavigated(step) && (
        <p className="caption truncate">{t("review.opened", { page: step.after?.observation.url ?? "" })}</p>
      )}
    </div>
  );
}

function Picture({ step: { before, after } }: { step: Step }) {
  const [lost, setLost] = useState<string | null>(null);
  const hash = (after ?? before)?.screenshot;
  return (
    <span className="filmstrip-picture">
      {hash && hash !== lost ? (
        <img src={screenshotUrl(hash)} alt="" decoding="async" draggable={false} onError={() => setLost(hash)} />
      ) : (
        <ImageOff />
      )}
    </span>
  );
}
