import { useTranslation } from "react-i18next";
import { Badge } from "../../../components/Badge";
import { DECISION_TONES, decisionOf } from "../approval";
import type { Question } from "../runView";

export function ApprovalBadge({ question, live }: { question: Question; live: boolean }) {
  const { t } = useTranslation();
  const decision = decisionOf(question, live);
  return <Badge tone={DECISION_TONES[decision]}>{t(`approval.${decision}`)}</Badge>;
}
