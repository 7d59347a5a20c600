import { useMutation } from "@tanstack/react-query";
import { Pause, Square } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { engine } from "../../api";
import { Badge, OutcomeBadge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { datePhrase, driverPhrase, durationPhrase } from "../../locales/phrases";
import { Export } from "./Export";
import { type RunView, workedMs } from "./runView";

export function RunHeader({ id, run, start }: { id: string; run: RunView; start: NonNullable<RunView["start"]> }) {
  const { t, i18n } = useTranslation();
  const stop = useMutation({ mutationFn: () => engine.stop(id) });
  const now = useClock(!run.result);
  const { result, checks, tokens, waiting } = run;
  const duration = durationPhrase(t, workedMs(run, now));
  const met = checks?.filter((check) => check.met).length;
  const facts = [
    checks?.length && t("run.checksMet", { met: String(met), total: String(checks.length) }),
    t("unit.steps", { count: result?.steps ?? run.steps.at(-1)?.number ?? 0 }),
    waiting ? t("run.clockPaused", { duration }) : duration,
    tokens && t("unit.tokens", { value: tokens }),
    driverPhrase(t, start.driver),
    datePhrase(i18n.language, start.at),
  ];
  return (
    <div className="run-top">
      <header className="run-header row">
        <div className="grow">
          <h1 className="truncate" title={start.task.text}>
            {start.task.text}
          </h1>
          <div className="row">
            <span role="status" className="row">
              {waiting ? (
                <Badge tone="accent">
                  <Pause />
                  {t("run.waiting")}
                </Badge>
              ) : (
                <OutcomeBadge outcome={result?.outcome ?? "running"} />
              )}
            </span>
            <p className="caption truncate">{facts.filter(Boolean).join(" · ")}</p>
          </div>
        </div>
        {!result && (
          <Button icon={Square} busy={stop.isPending} onClick={() => stop.mutate()}>
            {t("run.stop")}
          </Button>
        )}
      </header>
      {result && <Export id={id} />}
    </div>
  );
}

function useClock(ticking: boolean): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (!ticking) return;
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, [ticking]);
  return now;
}
