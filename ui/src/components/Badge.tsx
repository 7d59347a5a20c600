import { Check, CircleDashed, Hand, type LucideIcon, Square, Unplug, X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Outcome, Progress } from "../api";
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

export function OutcomeBadge({ outcome }: { outcome: Outcome }) {
  const { t } = useTranslation();
  const [tone, Icon] = OUTCOMES[outcome];
  return (
    <Badge tone={tone} title={t(`outcomeMeaning.${outcome}`)}>
      <Icon />
      {t(`outcome.${outcome}`)}
    </Badge>
  );
}

const PROGRESS_TONES: Record<Progress, Tone> = { running: "accent", stopped: "warn", finished: "neutral" };

export function ProgressBadge({ progress }: { progress: Progress }) {
  const { t } = useTranslation();
  return <Badge tone={PROGRESS_TONES[progress]}>{t(`progress.${progress}`)}</Badge>;
}
