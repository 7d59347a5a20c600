import { CircleSlash, ImageOff } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { type Point, screenshotUrl } from "../../api";
import { EmptyState } from "../../components/EmptyState";
import { say } from "../../locales/facts";
import { stepPhrase } from "../../locales/stepPhrase";
import { VerdictBadge } from "../run/steps/badges";
import type { Move } from "./trace";

export type Moment = "action" | "after";

/** One run's side of a pair. */
export function MovePane({ move, moment }: { move: Move | null; moment: Moment }) {
  const { t } = useTranslation();
  if (!move) {
    return (
      <div className="compare-move section" data-absent>
        <EmptyState icon={CircleSlash} title={t("compare.noStep")} />
      </div>
    );
  }
  const { verdict, fact, summary } = move.report;
  const phrase = stepPhrase(t, move, false);
  return (
    <div className="compare-move section">
      <div className="row">
        <span className="caption">{t("compare.step", { number: move.label })}</span>
        <h3 className="grow truncate" title={phrase}>
          {phrase}
        </h3>
        <VerdictBadge verdict={verdict} />
      </div>
      <Shot move={move} moment={moment} />
      <p className="caption prose">{say(fact, summary)}</p>
    </div>
  );
}

function pointOf({ sight, report }: Move): Point | null {
  const gesture = sight?.gesture;
  if (gesture && "point" in gesture) return gesture.point;
  return gesture?.kind === "drag" ? gesture.from : (report.target?.point ?? null);
}

function Shot({ move, moment }: { move: Move; moment: Moment }) {
  const { t } = useTranslation();
  const [lost, setLost] = useState<string | null>(null);
  const atAction = moment === "action" && move.before !== null;
  const frame = atAction ? move.before : (move.after ?? move.before);
  if (!frame?.screenshot || frame.screenshot === lost) {
    return <EmptyState icon={ImageOff} title={t("compare.noScreenshot")} />;
  }
  const { viewport, title, url } = frame.observation;
  const box = atAction && move.report.target?.element.rect;
  const point = atAction && pointOf(move);
  const bySight = Boolean(move.sight?.gesture);
  const radius = viewport.width / 60;
  return (
    <div className="compare-shot" data-sight={bySight || undefined}>
      <img
        src={screenshotUrl(frame.screenshot)}
        alt={title || url}
        style={{ aspectRatio: viewport.width / viewport.height }}
        onError={() => setLost(frame.screenshot)}
      />
      <svg viewBox={`0 0 ${viewport.width} ${viewport.height}`} aria-hidden="true">
        {box && <rect {...box} />}
        {point && (
          <g transform={`translate(${point.x} ${point.y}) scale(${radius})`}>
            {bySight ? <path d="M0-1 1 0 0 1-1 0Z" /> : <circle r={0.6} />}
          </g>
        )}
      </svg>
    </div>
  );
}
