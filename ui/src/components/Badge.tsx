import { Check, CircleAlert, CircleDashed, Hand, type LucideIcon, SearchX, Square, Unplug, X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Outcome, Progress, RunResult } from "../api";
import { meaningPhrase, tallyOf } from "../locales/phrases";
import { Spinner } from "./Spinner";

export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

export function Badge({ tone, title, children }: { tone: Tone | "vision"; title?: string; children: ReactNode }) {
  return (
    <span className="badge" data-tone={tone} title={title}>
      {children}
    </span>
  );
}

const OUTCOMES: Record<Outcome, [Tone, LucideIcon | typeof Spinner]> = {
  running: ["accent", Spinner],
  verified: ["good", Check],
  unverified: ["warn", CircleDashed],
  failed: ["bad", X],
  blocked: ["warn", Hand],
  stopped: ["neutral", Square],
  interrupted: ["neutral", Unplug],
};

export function OutcomeBadge({ outcome, title }: { outcome: Outcome; title?: string }) {
  const { t } = useTranslation();
  const [tone, Icon] = OUTCOMES[outcome];
  return (
    <Badge tone={tone} title={title ?? t(`outcomeMeaning.${outcome}`)}>
      <Icon />
      {t(`outcome.${outcome}`)}
    </Badge>
  );
}

/** A run's outcome, and what more its result tells: how much is proved, or that the task cannot be done. */
export function ResultBadge({ result }: { result: RunResult }) {
  const { t } = useTranslation();
  const { outcome, problem, requirements } = result;
  const { proved, total } = tallyOf(requirements);
  if (outcome === "unverified" && proved > 0 && proved < total) {
    return (
      <Badge tone="warn" title={meaningPhrase(t, result)}>
        <CircleAlert />
        {t("proof.tally", { proved, total })}
      </Badge>
    );
  }
  if (problem?.code === "gave_up") {
    return (
      <Badge tone="bad" title={t("problem.gave_up.what")}>
        <SearchX />
        {t("proof.impossible")}
      </Badge>
    );
  }
  return <OutcomeBadge outcome={outcome} title={meaningPhrase(t, result)} />;
}

const PROGRESS_TONES: Record<Progress, Tone> = { running: "accent", stopped: "warn", finished: "neutral" };

export function ProgressBadge({ progress }: { progress: Progress }) {
  const { t } = useTranslation();
  return <Badge tone={PROGRESS_TONES[progress]}>{t(`progress.${progress}`)}</Badge>;
}
