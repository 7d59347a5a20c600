import { type CSSProperties, type ReactNode, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { livePictureUrl, screenshotUrl } from "../../../api";
import type { Frame } from "../runView";
import type { Size } from "./personInput";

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
      {!drawn && latest?.screenshot && <img src={screenshotUrl(latest.screenshot)} alt={label} />}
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
    const follow = async () => {
      for (let misses = 0; watching; ) {
        const due = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
        if (!document.hidden) {
          const image = await load(livePictureUrl(id, frameNumber++));
          if (!watching || !canvas.current) return;
          misses = image ? 0 : misses + 1;
          if (image) {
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

function load(url: string): Promise<HTMLImageElement | null> {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => resolve(null);
    image.src = url;
  });
}

function draw(canvas: HTMLCanvasElement, image: HTMLImageElement): Size {
  const size = { width: image.naturalWidth, height: image.naturalHeight };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return size;
}
