import { Check, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { RunResult } from "../../api";
import { OutcomeBadge, ResultBadge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { checkPhrase, datePhrase, driverPhrase, durationPhrase, meaningPhrase } from "../../locales/phrases";
import { navigate } from "../../state/navigation";
import { Requirements } from "../run/proof/Checklist";
import type { Trace } from "./trace";

const FIGURES = {
  steps: (run: RunResult) => run.steps,
  time: (run: RunResult) => run.duration_ms,
  tokens: ({ usage }: RunResult) => usage.input_tokens + usage.output_tokens,
};

interface Props {
  id: string;
  trace: Trace;
  /** The run that the figures are set against. */
  baseline?: RunResult | null;
}

export function RunFacts({ id, trace: { start, result }, baseline }: Props) {
  const { t, i18n } = useTranslation();
  const task = start?.task.text;
  const asked = result?.requirements.filter(({ state }) => state !== "not_checked") ?? [];
  const checks = [...asked, ...(result?.checks ?? [])];
  const figure = (name: keyof typeof FIGURES, run: RunResult) => {
    const phrase = (value: number) =>
      name === "time" ? durationPhrase(t, value) : value.toLocaleString(i18n.language);
    const more = baseline ? FIGURES[name](run) - FIGURES[name](baseline) : 0;
    return (
      <div>
        <dt>{t(`compare.${name}`)}</dt>
        <dd>
          {phrase(FIGURES[name](run))}{" "}
          {more !== 0 && <span className="caption">{`${more > 0 ? "+" : "−"}${phrase(Math.abs(more))}`}</span>}
        </dd>
      </div>
    );
  };
  return (
    <section className="compare-run card">
      <div className="row">
        {result ? <ResultBadge result={result} /> : <OutcomeBadge outcome="running" />}
        <h2 className="grow truncate" title={task}>
          {task}
        </h2>
        <Button small variant="quiet" onClick={() => navigate({ screen: "run", id })}>
          {t("compare.open")}
        </Button>
      </div>
      {result && (
        <>
          <p className="caption truncate">
            {driverPhrase(t, result.driver)} · {datePhrase(i18n.language, result.started_at)}
          </p>
          <dl>
            <div>
              <dt>{t("compare.checks")}</dt>
              <dd>{checks.length ? `${checks.filter(({ met }) => met).length} / ${checks.length}` : "–"}</dd>
            </div>
            {figure("steps", result)}
            {figure("time", result)}
            {figure("tokens", result)}
          </dl>
        </>
      )}
    </section>
  );
}

/** How a run ended: its answer or its fault, and each requirement and check. */
export function Ending({ result }: { result: RunResult | null }) {
  const { t } = useTranslation();
  if (!result) return <div />;
  const fault = result.problem && t(`problem.${result.problem.code}.what`);
  return (
    <section className="compare-ending section">
      <h3>{t("compare.ending")}</h3>
      <p className="prose">{result.answer || fault || meaningPhrase(t, result)}</p>
      {result.requirements.length > 0 && <Requirements requirements={result.requirements} />}
      <ul>
        {[...result.checks.entries()].map(([place, check]) => (
          <li key={place} className="row" data-tone={check.met ? "good" : "bad"}>
            {check.met ? (
              <Check className="toned" aria-label={t("check.met")} />
            ) : (
              <X className="toned" aria-label={t("check.unmet")} />
            )}
            <span className="prose muted">{checkPhrase(t, check)}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
