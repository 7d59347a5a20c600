import { useTranslation } from "react-i18next";
import { datePhrase, driverPhrase, durationPhrase } from "../../../locales/phrases";
import { Spent } from "../../usage/Spent";
import { type RunView, workedMs } from "../runView";
import { useClock } from "./useClock";

/** The share of a limit from which its gauge warns. */
const NEARLY_SPENT = 0.8;

/** What the run has spent: against its limits while it is under way, and as plain totals afterwards. */
export function Gauges({ run, start }: { run: RunView; start: NonNullable<RunView["start"]> }) {
  const { t, i18n } = useTranslation();
  const { result, checks, spent } = run;
  const worked = workedMs(run, useClock(!result));
  const steps = result?.steps ?? run.steps.at(-1)?.number ?? 0;
  const { max_steps, timeout_seconds, context_tokens } = start.task.limits;
  const request = run.steps.findLast((step) => step.thought)?.thought?.usage.input_tokens ?? 0;
  const met = checks?.filter((check) => check.met).length ?? 0;
  return (
    <>
      {checks?.length ? <span>{t("live.checksMet", { met, total: checks.length })}</span> : null}
      {result ? (
        <>
          <span>{t("unit.steps", { count: steps })}</span>
          <span title={t("live.worked", { duration: durationPhrase(t, worked) })}>
            {durationPhrase(t, result.duration_ms)}
          </span>
        </>
      ) : (
        <>
          <Gauge share={steps / max_steps} text={t("live.stepsOf", { used: steps, limit: max_steps })} />
          <Gauge
            share={worked / 1000 / timeout_seconds}
            text={t("live.timeOf", { used: clockFace(worked / 1000), limit: clockFace(timeout_seconds) })}
            hint={t("live.timeHint")}
          />
        </>
      )}
      <Spent spent={spent} />
      {!result && request > 0 && context_tokens ? (
        <Gauge
          share={request / context_tokens}
          text={t("live.contextOf", { used: request, limit: context_tokens })}
          hint={t("live.contextHint")}
        />
      ) : null}
      <span className="truncate">
        {driverPhrase(t, start.driver)} · {datePhrase(i18n.language, start.at)}
      </span>
    </>
  );
}

function Gauge({ share, text, hint }: { share: number; text: string; hint?: string }) {
  return (
    <span className="live-gauge" data-tone={share >= NEARLY_SPENT ? "warn" : "accent"} title={hint}>
      <span aria-hidden>
        <span style={{ width: `${Math.min(1, share) * 100}%` }} />
      </span>
      {text}
    </span>
  );
}

function clockFace(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}
