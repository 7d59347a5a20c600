import "./activity.css";
import { CircleDot, Clock, Hand, MessageCircleQuestionMark, Pause } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Spinner } from "../components/Spinner";
import { navigate, useNavigation } from "../state/navigation";
import { useRunsUnderWay } from "./useRunsUnderWay";

const ICONS = {
  running: Spinner,
  queued: Clock,
  paused: Pause,
  taken_over: Hand,
  asking: MessageCircleQuestionMark,
  recording: CircleDot,
};

/** The runs under way and queued, oldest first, whoever started them. */
export function Activity() {
  const { t } = useTranslation();
  const runs = useRunsUnderWay();
  const open = useNavigation(({ route }) => (route.screen === "run" ? route.id : null));
  if (runs.length === 0) return null;
  return (
    <ul className="activity" aria-label={t("live.activity")}>
      {runs.map(({ id, task, hold, driver }) => {
        const standing = hold ?? (driver.kind === "person" ? "recording" : "running");
        const Icon = ICONS[standing];
        const word = t(`live.brief.${standing}`);
        return (
          <li key={id}>
            <button
              type="button"
              className="hoverable"
              data-standing={standing}
              aria-current={id === open ? "page" : undefined}
              title={`${word}: ${task}`}
              onClick={() => navigate({ screen: "run", id })}
            >
              <span className="activity-standing">
                <Icon />
                {word}
              </span>
              <span className="activity-task">{task}</span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}
