import { ArrowLeft } from "lucide-react";
import { useEffect, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../components/Button";
import { type Pointer, traceOf } from "../run/result/trace";
import { AT_REST, inspect } from "../run/review/inspection";
import { useKeys } from "../run/review/useKeys";
import type { RunView } from "../run/runView";
import { SourceStage } from "../run/stage/SourceStage";
import { ToolStage, takesStage } from "../run/tools/ToolStage";

/** What a value, a requirement or a write rests on, shown in the conversation's place. */
export function Source({ run, pointer, onBack }: { run: RunView; pointer: Pointer; onBack(): void }) {
  const { t } = useTranslation();
  const trace = useMemo(() => traceOf(run, pointer), [run, pointer]);
  useKeys({ Escape: onBack });
  useEffect(() => () => inspect(AT_REST), []);
  if (trace.frame || !trace.step || !takesStage(trace.step)) {
    return (
      <div className="conversation">
        <SourceStage trace={trace} onBack={onBack} />
      </div>
    );
  }
  return (
    <div className="conversation" data-titled>
      <div className="bar row">
        <Button small icon={ArrowLeft} onClick={onBack}>
          {t("source.back")}
        </Button>
        <h2 className="truncate">{trace.title}</h2>
      </div>
      <ToolStage step={trace.step} />
    </div>
  );
}
