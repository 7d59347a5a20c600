import { Circle, CircleCheck } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { Verdict } from "../../../api";
import { Badge, type Tone } from "../../../components/Badge";
import { Spinner } from "../../../components/Spinner";
import { say } from "../../../locales/facts";
import { checkPhrase } from "../../../locales/phrases";
import { stepPhrase } from "../../../locales/stepPhrase";
import type { RunView } from "../runView";
import { ListCount } from "../tools/ListCount";

const VERDICTS: Record<Verdict, Tone> = { changed: "good", answered: "neutral", no_effect: "warn", refused: "bad" };

/** What the agent says, does and has achieved. `working` is false while the run stands still. */
export function Progress({ run, working }: { run: RunView; working: boolean }) {
  return (
    <div className="live-progress">
      {run.start?.driver.kind === "model" && <Words run={run} working={working} />}
      <LatestAction run={run} />
      <Checks run={run} />
    </div>
  );
}

function Words({ run: { steps }, working }: { run: RunView; working: boolean }) {
  const { t } = useTranslation();
  const box = useRef<HTMLDivElement>(null);
  const last = steps.at(-1);
  const words = last?.streamed || last?.thought?.text || last?.thought?.reasoning;
  const thinking = working && last !== undefined && (!last.call || last.report !== null);
  const streaming = Boolean(last?.streamed);
  useLayoutEffect(() => {
    if (words) box.current?.scrollTo({ top: streaming ? box.current.scrollHeight : 0 });
  }, [words, streaming]);
  return (
    <section className="live-words">
      <h2 className="row">
        {t("live.words")}
        {thinking && <Spinner />}
      </h2>
      <div ref={box}>
        {words ? (
          <p className="prose">{words}</p>
        ) : (
          <p className="muted">{t(thinking ? "run.thinking" : "live.noWords")}</p>
        )}
      </div>
    </section>
  );
}

function LatestAction({ run }: { run: RunView }) {
  const { t } = useTranslation();
  const step = run.steps.findLast(({ call, list }) => call || list);
  const report = step?.report;
  return (
    <section className="live-action">
      <h2 className="row">
        {t("live.action")}
        {report && <Badge tone={VERDICTS[report.verdict]}>{t(`verdict.${report.verdict}`)}</Badge>}
      </h2>
      <div className="prose">
        {step ? <p>{stepPhrase(t, step, true)}</p> : <p className="muted">{t("live.noAction")}</p>}
        {step?.list && !report ? (
          <ListCount list={step.list} underWay />
        ) : (
          step && <p className="caption">{report ? say(report.fact, report.summary) : t("live.notDone")}</p>
        )}
      </div>
    </section>
  );
}

function Checks({ run }: { run: RunView }) {
  const { t } = useTranslation();
  const checks = run.checks?.length ? run.checks : (run.start?.task.checks ?? []);
  if (checks.length === 0) return null;
  return (
    <section className="live-checks">
      <h2 className="row">{t("live.checks")}</h2>
      <ul>
        {checks.map((check, index) => {
          const met = run.checks?.[index]?.met ?? false;
          const Icon = met ? CircleCheck : Circle;
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: two authors may ask for the same check
            <li key={index} className="ticked" data-met={met} data-tone={met ? "good" : "neutral"}>
              <Icon className="toned" role="img" aria-label={t(met ? "check.met" : "check.pending")} />
              <span className="grow prose">{checkPhrase(t, check)}</span>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
