import { Globe } from "lucide-react";
import { useEffect, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Badge } from "../../../components/Badge";
import { inspect } from "../review/inspection";
import type { Question, Step } from "../runView";
import { BARE } from "../stage/Screenshot";
import { StageTools } from "../stage/StageControls";
import { View } from "../stage/View";
import { FIT } from "../stage/zoom";
import { ToolStage, takesStage } from "../tools/ToolStage";

const WITH_POINT = { ...BARE, marker: true };

/** What the person is asked to approve: the tool's own view, or the page as it stood, with the target marked. */
export function ApprovalStage({ question: { approval, frame }, step }: { question: Question; step?: Step }) {
  const { t } = useTranslation();
  const scene = useMemo(() => frame && { frame, target: approval?.target }, [frame, approval]);
  // Nobody should approve an action while looking at a corner of its page.
  useEffect(() => {
    if (approval) inspect({ zoom: FIT });
  }, [approval]);
  const asked = step && approval && { ...step, call: approval.call, report: null };
  if (asked && takesStage(asked)) return <ToolStage step={asked} />;
  // The dot would cover the words that the person has to read. On a canvas it is all there is to go by.
  const isDrawn = approval?.call.name === "vision_act";
  return (
    <section className="stage live-asked">
      <div className="live-address row">
        <Globe className="muted" />
        <p className="grow truncate caption" title={frame?.observation.url}>
          {frame?.observation.url}
        </p>
        <Badge tone="neutral">{t("approval.still")}</Badge>
      </div>
      <div className="stage-floor">
        <div className="stage-views">
          <View scene={scene} layers={isDrawn ? WITH_POINT : BARE} />
        </div>
      </div>
      <StageTools scene={scene} />
    </section>
  );
}
