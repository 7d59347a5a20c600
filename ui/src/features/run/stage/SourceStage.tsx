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

/** The page on which a value of the result was seen, with its box marked. */
export function SourceStage({ trace, onBack }: { trace: Trace; onBack(): void }) {
  const { t } = useTranslation();
  const { value, text, frame, rect } = trace;
  const scene = useMemo(() => (frame ? { frame, source: rect } : null), [frame, rect]);
  const outside = frame && !isInView(rect, frame.observation.viewport);
  const at = value.text ? text.indexOf(value.text) : -1;
  return (
    <section className="stage source">
      <div className="bar row">
        <h2 className="grow truncate">{t("source.title", { row: String(value.record + 1) })}</h2>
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
      <div className="notice" data-tone="accent" role="status">
        <div className="grow">
          <strong>{t(outside ? "source.outside" : "source.says")}</strong>
          <p className="caption prose">
            {at < 0 ? text : text.slice(0, at)}
            {at >= 0 && <mark>{value.text}</mark>}
            {at >= 0 && text.slice(at + value.text.length)}
          </p>
        </div>
      </div>
      <StageTools scene={scene} />
    </section>
  );
}
