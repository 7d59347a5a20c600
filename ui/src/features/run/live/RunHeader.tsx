import "./header.css";
import { Clock, Hand, type LucideIcon, MessageCircleQuestionMark, Pause } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Badge, OutcomeBadge, ResultBadge, type Tone } from "../../../components/Badge";
import { Segmented } from "../../../components/Segmented";
import { Spinner } from "../../../components/Spinner";
import { navigate } from "../../../state/navigation";
import type { RunView } from "../runView";
import { EndedControls, LiveControls } from "./Controls";
import { Gauges } from "./Gauges";
import { type Standing, useSteering } from "./useSteering";

const HOLDS: Record<Exclude<Standing, "running" | "ended">, [Tone, LucideIcon | typeof Spinner]> = {
  queued: ["neutral", Clock],
  pausing: ["neutral", Spinner],
  paused: ["neutral", Pause],
  taking_over: ["warn", Spinner],
  taken_over: ["warn", Hand],
  asking: ["warn", MessageCircleQuestionMark],
};

interface Props {
  id: string;
  run: RunView;
  start: NonNullable<RunView["start"]>;
  /** The review shows, and not the conversation. */
  steps: boolean;
}

export function RunHeader({ id, run, start, steps }: Props) {
  const { t } = useTranslation();
  const steering = useSteering(id, run);
  const { standing } = steering;
  const outcome = run.result?.outcome ?? "running";
  return (
    <header className="run-header live-header" data-outcome={outcome} data-standing={standing}>
      <div className="row">
        <h1 className="grow truncate" title={start.task.text}>
          {start.task.text}
        </h1>
        {run.result ? <EndedControls id={id} result={run.result} /> : <LiveControls id={id} steering={steering} />}
      </div>
      <div className="row live-facts">
        <span role="status" className="row">
          {run.result ? <ResultBadge result={run.result} /> : <StandingBadge standing={standing} />}
        </span>
        <Gauges run={run} start={start} />
        <Segmented
          label={t("conversation.view")}
          value={steps ? "steps" : "conversation"}
          options={[
            { value: "conversation", label: t("conversation.title") },
            { value: "steps", label: t("conversation.steps") },
          ]}
          onChange={(view) => navigate({ screen: "run", id, steps: view === "steps" })}
        />
      </div>
    </header>
  );
}

function StandingBadge({ standing }: { standing: Standing }) {
  const { t } = useTranslation();
  if (standing === "running" || standing === "ended") return <OutcomeBadge outcome="running" />;
  const [tone, Icon] = HOLDS[standing];
  return (
    <Badge tone={tone}>
      <Icon />
      {t(`live.standing.${standing}`)}
    </Badge>
  );
}
