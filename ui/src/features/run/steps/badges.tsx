import { useTranslation } from "react-i18next";
import type { Verdict } from "../../../api";
import { Badge, type Tone } from "../../../components/Badge";
import type { Question } from "../runView";

// Most steps work, so only the others get a colour.
const VERDICTS: Record<Verdict, Tone> = { changed: "neutral", answered: "neutral", no_effect: "warn", refused: "bad" };
const DECISIONS = { waiting: "warn", approved: "good", declined: "bad", unanswered: "neutral" } as const;

export function VerdictBadge({ verdict }: { verdict: Verdict }) {
  const { t } = useTranslation();
  return <Badge tone={VERDICTS[verdict]}>{t(`verdict.${verdict}`)}</Badge>;
}

/** What became of an approval. `live` says that the run can still get an answer. */
export function ApprovalBadge({ question: { approved }, live }: { question: Question; live: boolean }) {
  const { t } = useTranslation();
  const open = live ? "waiting" : "unanswered";
  const decision = approved === null ? open : approved ? "approved" : "declined";
  return <Badge tone={DECISIONS[decision]}>{t(`approval.${decision}`)}</Badge>;
}
