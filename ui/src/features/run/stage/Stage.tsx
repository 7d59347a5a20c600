import "./stage.css";
import { PanelBottom, PanelRight } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Segmented } from "../../../components/Segmented";
import { IconButton } from "../review/IconButton";
import { inspect, shiftMoment, useInspection } from "../review/inspection";
import { MOMENTS, toggle, usePreferences } from "../review/preferences";
import { useKeys } from "../review/useKeys";
import type { Step } from "../runView";
import { Address } from "./Address";
import { Legend } from "./Legend";
import { LayerToggles, StageTools } from "./StageControls";
import { sceneAt, scenesSideBySide } from "./scene";
import { View } from "./View";

export function Stage({ step }: { step: Step }) {
  const { t } = useTranslation();
  const moment = useInspection((inspection) => inspection.moment);
  const { boxes, labels, marker, changes, dockedBelow } = usePreferences();
  const layers = useMemo(() => ({ boxes, labels, marker, changes }), [boxes, labels, marker, changes]);
  const scenes = useMemo(() => (moment === "both" ? scenesSideBySide(step) : [sceneAt(step, moment)]), [step, moment]);
  const [first = null, second] = scenes;
  useKeys({ ArrowLeft: () => shiftMoment(-1), ArrowRight: () => shiftMoment(1) });

  return (
    <section className="stage">
      <div className="bar row">
        <Segmented
          label={t("stage.moment")}
          value={moment}
          options={MOMENTS.map((value) => ({ value, label: t(`stage.${value}`) }))}
          onChange={(chosen) => inspect({ moment: chosen })}
        />
        <span className="grow" />
        <IconButton
          label={t(dockedBelow ? "review.dockBeside" : "review.dockBelow")}
          icon={dockedBelow ? PanelRight : PanelBottom}
          onClick={() => toggle("dockedBelow")}
        />
      </div>
      <Address frame={(second ?? first)?.frame} />
      <div className="stage-floor">
        <div className="stage-views">
          <View scene={first} layers={layers} caption={second === undefined ? undefined : t("stage.before")} />
          {second !== undefined && <View scene={second} layers={layers} caption={t("stage.after")} />}
        </div>
      </div>
      <Legend scenes={scenes.filter((scene) => scene !== null)} layers={layers} />
      <StageTools scene={first}>
        <LayerToggles layers={layers} />
      </StageTools>
    </section>
  );
}
