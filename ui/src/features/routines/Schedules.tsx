import { useQuery } from "@tanstack/react-query";
import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type RoutineSummary, type ScheduleStatus } from "../../api";
import { OutcomeBadge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { Field } from "../../components/Field";
import { Form } from "../../components/Form";
import { Notice, ProblemNotice } from "../../components/Notice";
import { Select } from "../../components/Select";
import { useLanguage } from "../../locales";
import { say } from "../../locales/facts";
import { datePhrase } from "../../locales/phrases";
import { navigate } from "../../state/navigation";
import { toastProblem } from "../../state/toasts";
import { cronOf, RHYTHMS, type Rhythm, rhythmOf } from "./cron";
import { useInputFields } from "./InputFields";
import { SignInForRun, useTurnsOf } from "./SignInOffer";
import { useChange } from "./useChange";

const REFRESH_MS = 5000;

export function Schedules({ routine }: { routine: RoutineSummary }) {
  const { data: all = [], error } = useQuery({
    queryKey: ["routines", "schedules"],
    queryFn: engine.schedules,
    refetchInterval: REFRESH_MS,
  });
  return (
    <>
      {error && <ProblemNotice problem={error} />}
      {all
        .filter(({ schedule }) => schedule.routine === routine.name)
        .map((status) => (
          <ScheduleCard key={status.schedule.id} status={status} />
        ))}
      <NewSchedule routine={routine} />
    </>
  );
}

function NewSchedule({ routine }: { routine: RoutineSummary }) {
  const { t } = useTranslation();
  const { lasting: inputs, editors } = useInputFields(routine.inputs);
  const [rhythm, setRhythm] = useState<Rhythm>("daily");
  const [time, setTime] = useState("09:00");
  const [line, setLine] = useState("*/30 8-18 * * *");
  const [catchUp, setCatchUp] = useState(true);
  const cron = rhythm === "custom" ? line : cronOf(rhythm, time);
  const saving = useChange((cron: string) =>
    engine.saveSchedule({ id: "", routine: routine.name, inputs, cron, enabled: true, catch_up: catchUp }),
  );
  return (
    <Form className="card stack" onSubmit={() => cron && saving.mutate(cron)}>
      <p className="muted">{t("routines.schedule.hint")}</p>
      <div className="fields">
        <div className="field">
          <span className="field-label">{t("routines.schedule.when")}</span>
          <Select<Rhythm>
            label={t("routines.schedule.when")}
            value={rhythm}
            options={RHYTHMS.map((value) => ({ value, label: t(`routines.schedule.rhythm.${value}`) }))}
            onChange={setRhythm}
          />
        </div>
        {rhythm === "custom" && <Field label={t("routines.schedule.rhythm.custom")} value={line} onChange={setLine} />}
        {rhythm !== "custom" && rhythm !== "hourly" && (
          <Field
            label={t("routines.schedule.time")}
            error={!cron && t("routines.schedule.badTime")}
            value={time}
            onChange={setTime}
          />
        )}
        {editors}
      </div>
      {saving.error && <ProblemNotice problem={saving.error} />}
      <div className="row">
        <label className="row grow">
          <input type="checkbox" checked={catchUp} onChange={() => setCatchUp(!catchUp)} />
          {t("routines.schedule.catchUp")}
        </label>
        <Button type="submit" variant="primary" icon={Plus} disabled={!cron} busy={saving.isPending}>
          {t("routines.schedule.add")}
        </Button>
      </div>
    </Form>
  );
}

function ScheduleCard({ status: { schedule, next_at, last_run, last_outcome, missed } }: { status: ScheduleStatus }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const toggling = useChange(() => engine.saveSchedule({ ...schedule, enabled: !schedule.enabled }));
  const deleting = useChange(() => engine.deleteSchedule(schedule.id));
  const plain = rhythmOf(schedule.cron);
  const when = plain
    ? `${t(`routines.schedule.rhythm.${plain.rhythm}`)} ${plain.rhythm === "hourly" ? "" : plain.time}`
    : schedule.cron;
  const facts = [
    schedule.enabled && next_at
      ? t("routines.schedule.next", { time: datePhrase(language, next_at) })
      : t("routines.schedule.off"),
    missed > 0 && t("routines.schedule.missed", { count: missed }),
    ...Object.values(schedule.inputs),
  ];
  return (
    <section className="card stack routine-schedule">
      <div className="row">
        <div className="grow">
          <h3>{when}</h3>
          <p className="caption truncate">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        {last_run && last_outcome && (
          <Button variant="quiet" onClick={() => navigate({ screen: "run", id: last_run })}>
            {t("routines.schedule.last")}
            <OutcomeBadge outcome={last_outcome} />
          </Button>
        )}
        <Button onClick={() => toggling.mutate(undefined, { onError: toastProblem })}>
          {t(schedule.enabled ? "routines.schedule.turnOff" : "routines.schedule.turnOn")}
        </Button>
        <Button
          icon={Trash2}
          aria-label={t("routines.delete")}
          onClick={() => deleting.mutate(undefined, { onError: toastProblem })}
        />
      </div>
      {last_run && last_outcome === "blocked" && <SignedOut id={last_run} />}
    </section>
  );
}

/** Every later run would end the same way, and nobody watches them. */
function SignedOut({ id }: { id: string }) {
  const { t } = useTranslation();
  const problem = useTurnsOf(id)?.find((turn) => turn.id === id)?.problem;
  if (problem?.code !== "signed_out") return null;
  return (
    <Notice
      tone="warn"
      title={t("routines.schedule.signedOut")}
      detail={say(problem.fact, problem.message)}
      action={<SignInForRun id={id} />}
    />
  );
}
