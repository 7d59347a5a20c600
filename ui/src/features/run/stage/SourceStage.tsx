import { ArrowLeft, ImageOff } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../../components/Button";
import { EmptyState } from "../../../components/EmptyState";
import type { Trace } from "../result/trace";
import { Address } from "./Address";
import { isInView } from "./geometry";
import { StageTools } from "./StageControls";
import { View } from "./View";

/** The page on which something was seen or done, with its box marked. */
export function SourceStage({ trace, onBack }: { trace: Trace; onBack(): void }) {
  const { t } = useTranslation();
  const { title, value = "", text, frame, rect } = trace;
  const box = rect.width > 0 ? rect : undefined;
  const scene = useMemo(() => (frame ? { frame, source: box } : null), [frame, box]);
  const outside = frame && box && !isInView(box, frame.observation.viewport);
  const at = value ? text.indexOf(value) : -1;
  return (
    <section className="stage source">
      <div className="bar row">
        <h2 className="grow truncate" title={title}>
          {title}
        </h2>
        <Button small icon={ArrowLeft} onClick={onBack}>
          {t("source.back")}
        </Button>
      </div>
      <Address frame={frame} />
      <div className="stage-floor">
        <div className="stage-views">
          {scene ? <View scene={scene} /> : <EmptyState icon={ImageOff} title={t("stage.noScreenshot")} />}
        </div>
      </div>
      {text && (
        <div className="notice" data-tone="accent" role="status">
          <div className="grow">
            <strong>{t(outside ? "source.outside" : "source.says")}</strong>
            <p className="caption prose">
              {at < 0 ? text : text.slice(0, at)}
              {at >= 0 && <mark>{value}</mark>}
              {at >= 0 && text.slice(at + value.length)}
            </p>
          </div>
        </div>
      )}
      <StageTools scene={scene} />
    </section>
  );
}
