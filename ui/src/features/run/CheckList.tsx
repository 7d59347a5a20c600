import { CircleCheck, CircleDashed, CircleX, ListChecks } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Check, CheckResult } from "../../api";
import { Badge } from "../../components/Badge";
import { EmptyState } from "../../components/EmptyState";
import { checkPhrase } from "../../locales/phrases";

const STATES = {
  met: { icon: CircleCheck, tone: "good" },
  unmet: { icon: CircleX, tone: "bad" },
  waiting: { icon: CircleDashed, tone: "neutral" },
} as const;

/** The checks as last judged, or before that as the task asked for them. */
export function CheckList({ results, asked }: { results: CheckResult[] | null; asked: Check[] }) {
  const { t } = useTranslation();
  const checks = results?.length ? results : asked;
  if (checks.length === 0) {
    return (
      <EmptyState icon={ListChecks} title={t("check.none")}>
        {t("check.noneHint")}
      </EmptyState>
    );
  }
  return (
    <ul className="checks">
      {checks.map((check, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two authors may ask for the same check
        <CheckRow key={index} check={check} result={results?.[index]} />
      ))}
    </ul>
  );
}

function CheckRow({ check, result }: { check: Check; result?: CheckResult }) {
  const { t } = useTranslation();
  const judged = result?.met ? "met" : "unmet";
  const state = result ? judged : "waiting";
  const { icon: Icon, tone } = STATES[state];
  const found = result?.found ? t("check.found", { found: result.found }) : t("check.foundNothing");
  return (
    <li data-state={state}>
      <Icon className="toned" data-tone={tone} role="img" aria-label={t(`check.${state}`)} />
      <div className="grow prose">
        <p>{checkPhrase(t, check)}</p>
        <p className="caption">{result ? found : t("check.waiting")}</p>
      </div>
      {result && <Badge tone="neutral">{t(`check.author.${result.author}`)}</Badge>}
    </li>
  );
}
