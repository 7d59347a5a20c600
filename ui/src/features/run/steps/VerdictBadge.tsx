import { useTranslation } from "react-i18next";
import type { Verdict } from "../../../api";
import { Badge, type Tone } from "../../../components/Badge";

// Most steps work, so only the others get a colour.
const TONES: Record<Verdict, Tone> = { changed: "neutral", answered: "neutral", no_effect: "warn", refused: "bad" };

export function VerdictBadge({ verdict }: { verdict: Verdict }) {
  const { t } = useTranslation();
  return <Badge tone={TONES[verdict]}>{t(`verdict.${verdict}`)}</Badge>;
}
