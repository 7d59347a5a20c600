import { ArrowLeft, ImageOff } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Rect, Source, Viewport } from "../../api";
import { Button } from "../../components/Button";
import { EmptyState } from "../../components/EmptyState";
import { Notice } from "../../components/Notice";
import type { Frame } from "./runView";
import { Screenshot } from "./Screenshot";

function isInView({ x, y, width, height }: Rect, viewport: Viewport): boolean {
  return x + width > 0 && y + height > 0 && x < viewport.width && y < viewport.height;
}

interface Props {
  /** The record's place in the result, from 0. */
  record: number;
  source: Source;
  frame?: Frame;
  onBack(): void;
}

/** The page on which a record of the result was seen, with its box marked. */
export function SourceStage({ record, source, frame, onBack }: Props) {
  const { t } = useTranslation();
  const outside = frame && !isInView(source.rect, frame.observation.viewport);
  return (
    <section className="stage source">
      <div className="bar row">
        <h2>{t("source.title", { row: String(record + 1) })}</h2>
        <p className="stage-address caption truncate grow" title={frame?.observation.url}>
          {frame?.observation.url}
        </p>
        <Button variant="quiet" small icon={ArrowLeft} onClick={onBack}>
          {t("source.back")}
        </Button>
      </div>
      <Notice tone="accent" title={t(outside ? "source.outside" : "source.says")} detail={source.text} />
      <div className="stage-floor">
        {frame ? (
          <Screenshot frame={frame} boxes={false} highlight={outside ? undefined : source.rect} />
        ) : (
          <EmptyState icon={ImageOff} title={t("stage.noScreenshot")} />
        )}
      </div>
    </section>
  );
}
