import { type CSSProperties, type ReactNode, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { livePictureUrl, screenshotUrl } from "../../../api";
import type { Frame } from "../runView";
import type { Size } from "../stage/geometry";

const FRAME_MS = 200;
/** A page that is loading misses a frame or two, which is no reason to show an older picture. */
const MISSES_BORNE = 5;
const USUAL_SIZE: Size = { width: 1280, height: 800 };

/** Never repeats, so that no frame comes from a cache. */
let frameNumber = Date.now();

interface Props {
  id: string;
  latest: Frame | null;
  /** Without it, only the last stored screenshot shows. */
  live: boolean;
  /** Laid over the picture, given the page's size in CSS pixels. */
  children(size: Size): ReactNode;
}

export function LivePicture({ id, latest, live, children }: Props) {
  const { t } = useTranslation();
  const { canvas, drawn } = useFrames(id, live);
  const size = latest?.observation.viewport ?? drawn ?? USUAL_SIZE;
  const label = t("live.picture", { page: latest?.observation.title || latest?.observation.url || "" });
  const dialog = latest?.observation.dialog;
  return (
    <div className="live-picture" style={{ "--ratio": size.width / size.height } as CSSProperties}>
      {latest?.screenshot && <img src={screenshotUrl(latest.screenshot)} alt={label} hidden={drawn !== null} />}
      <canvas ref={canvas} role="img" aria-label={label} hidden={!drawn} />
      {dialog && <p className="live-dialog card prose">{t("live.dialog", { message: dialog.message })}</p>}
      {children(size)}
    </div>
  );
}

/** Draws frame after frame, each only once it has loaded whole. `drawn` is their size while they keep coming. */
function useFrames(id: string, live: boolean) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [drawn, setDrawn] = useState<Size | null>(null);
  useEffect(() => {
    if (!live) return;
    let watching = true;
    // One image for all frames, so that each is let go at once and not at the next collection.
    const image = new Image();
    const follow = async () => {
      for (let misses = 0; watching; ) {
        const due = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
        if (!document.hidden) {
          const loaded = await load(image, livePictureUrl(id, frameNumber++));
          if (!watching || !canvas.current) return;
          misses = loaded ? 0 : misses + 1;
          if (loaded) {
            const size = draw(canvas.current, image);
            setDrawn((old) => old ?? size);
          } else if (misses > MISSES_BORNE) setDrawn(null);
        }
        await due;
      }
    };
    void follow();
    return () => {
      watching = false;
      setDrawn(null);
    };
  }, [id, live]);
  return { canvas, drawn };
}

function load(image: HTMLImageElement, url: string): Promise<boolean> {
  return new Promise((resolve) => {
    image.onload = () => resolve(true);
    image.onerror = () => resolve(false);
    image.src = url;
  });
}

/** Scales the frame here, since a canvas that the layout shrinks has jagged text. */
function draw(canvas: HTMLCanvasElement, image: HTMLImageElement): Size {
  const width = Math.round((canvas.parentElement?.clientWidth ?? 0) * devicePixelRatio);
  const height = Math.round((width * image.naturalHeight) / image.naturalWidth);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (context) {
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, width, height);
  }
  return { width: image.naturalWidth, height: image.naturalHeight };
}
