import { Globe, SquareDashed } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Button } from "../../components/Button";
import { EmptyState } from "../../components/EmptyState";
import { Segmented } from "../../components/Segmented";
import type { Frame, Step } from "./runView";
import { Screenshot } from "./Screenshot";

const MOMENTS = ["before", "action", "after"] as const;
export type Moment = (typeof MOMENTS)[number];

export function shiftMoment(moment: Moment, by: number): Moment {
  return MOMENTS[MOMENTS.indexOf(moment) + by] ?? moment;
}

/** A step that left the page alone has no later picture, and the first step has no earlier one. */
function frameAt({ before, after, report, sight }: Step, moment: Moment): Frame | null {
  if (moment === "before") return before;
  return moment === "action" && (report?.target || sight) ? before : (after ?? before);
}

/** A step by sight aimed at a place, so the element that lay there is not drawn as its target. */
function marksOf({ sight, report }: Step) {
  return sight ? { gesture: sight.gesture } : { target: report?.target };
}

interface Props {
  step: Step;
  moment: Moment;
  onMoment(moment: Moment): void;
  boxes: boolean;
  onBoxes(shown: boolean): void;
}

export function Stage({ step, moment, onMoment, boxes, onBoxes }: Props) {
  const { t } = useTranslation();
  const frame = frameAt(step, moment);
  return (
    <section className="stage">
      <div className="bar row">
        <Segmented
          label={t("stage.moment")}
          value={moment}
          options={MOMENTS.map((value) => ({ value, label: t(`stage.${value}`) }))}
          onChange={onMoment}
        />
        <p className="stage-address caption truncate grow" title={frame?.observation.url}>
          {frame?.observation.url}
        </p>
        <Button variant="quiet" small icon={SquareDashed} aria-pressed={boxes} onClick={() => onBoxes(!boxes)}>
          {t("stage.boxes")}
        </Button>
      </div>
      <div className="stage-floor">
        {frame ? (
          <Screenshot frame={frame} boxes={boxes} {...(moment === "action" && marksOf(step))} />
        ) : (
          <EmptyState icon={Globe} title={t("stage.noPage")} />
        )}
      </div>
    </section>
  );
}
