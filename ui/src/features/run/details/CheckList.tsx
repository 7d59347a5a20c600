import { Circle, CircleCheck, CircleDashed, CircleX } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Check, CheckResult } from "../../../api";
import { Badge } from "../../../components/Badge";
import { Section } from "../../../components/Page";
import { say } from "../../../locales/facts";
import { checkPhrase } from "../../../locales/phrases";

const STATES = {
  met: { icon: CircleCheck, tone: "good" },
  unmet: { icon: CircleX, tone: "bad" },
  pending: { icon: Circle, tone: "neutral" },
  waiting: { icon: CircleDashed, tone: "neutral" },
} as const;

interface Props {
  results: CheckResult[] | null;
  asked: Check[];
  /** The work is still going on, so an unmet check is no fault. */
  underWay?: boolean;
}

/** The checks as last judged, or before that as the task asked for them. */
export function CheckList({ results, asked, underWay }: Props) {
  const { t } = useTranslation();
  const checks = results?.length ? results : asked;
  if (checks.length === 0) return null;
  return (
    <Section title={t("details.checks")}>
      <ul className="checks ruled">
        {checks.map((check, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two authors may ask for the same check
          <CheckRow key={index} check={check} result={results?.[index]} unmet={underWay ? "pending" : "unmet"} />
        ))}
      </ul>
    </Section>
  );
}

function CheckRow({ check, result, unmet }: { check: Check; result?: CheckResult; unmet: "pending" | "unmet" }) {
  const { t } = useTranslation();
  const judged = result?.met ? "met" : unmet;
  const state = result ? judged : "waiting";
  const { icon: Icon, tone } = STATES[state];
  const found = result?.found ? t("check.found", { found: say(result.fact, result.found) }) : t("check.foundNothing");
  return (
    <li className="ticked" data-state={state}>
      <Icon className="toned" data-tone={tone} role="img" aria-label={t(`check.${state}`)} />
      <div className="grow prose">
        <p>{checkPhrase(t, check)}</p>
        <p className="caption">{result ? found : t("check.waiting")}</p>
      </div>
      {result && <Badge tone="neutral">{t(`check.author.${result.author}`)}</Badge>}
    </li>
  );
}
