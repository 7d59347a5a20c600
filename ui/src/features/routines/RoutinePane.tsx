import { Download, Pencil, Play, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type RoutineSummary } from "../../api";
import { Button } from "../../components/Button";
import { Confirm } from "../../components/Confirm";
import { Form } from "../../components/Form";
import { Notice, ProblemNotice } from "../../components/Notice";
import { Segmented } from "../../components/Segmented";
import { useLanguage } from "../../locales";
import { say } from "../../locales/facts";
import { navigate } from "../../state/navigation";
import { toastExported, toastProblem } from "../../state/toasts";
import { AllowedSteps } from "./AllowedSteps";
import { Batches } from "./Batches";
import { Editor } from "./Editor";
import { useInputFields } from "./InputFields";
import { Outline } from "./Outline";
import { RepairOffer } from "./RepairOffer";
import { Schedules } from "./Schedules";
import { useChange } from "./useChange";

const WAYS = ["once", "batch", "schedule"] as const;

export function RoutinePane({ routine }: { routine: RoutineSummary }) {
  const { t } = useTranslation();
  const { name, task, fault, repair } = routine;
  const [dialog, setDialog] = useState<"edit" | "delete" | null>(null);
  const [way, setWay] = useState<(typeof WAYS)[number]>("once");
  const deleting = useChange(() => engine.deleteRoutine(name));
  const close = () => setDialog(null);
  return (
    <div className="shelf-pane stack">
      <header className="row">
        <div className="grow">
          <h2 className="truncate">{name}</h2>
          <p className="muted prose">{task}</p>
        </div>
        <Button icon={Pencil} onClick={() => setDialog("edit")}>
          {t("routines.edit")}
        </Button>
        <Button icon={Download} onClick={() => engine.exportRoutine(name).then(toastExported, toastProblem)}>
          {t("export.title")}
        </Button>
        <Button icon={Trash2} aria-label={t("routines.delete")} onClick={() => setDialog("delete")} />
      </header>
      {repair && <RepairOffer name={name} repair={repair} />}
      {fault ? (
        <Notice tone="bad" title={t("routines.unreadableHint")} detail={say(routine.fact, fault)} />
      ) : (
        <>
          <div>
            <Segmented<(typeof WAYS)[number]>
              label={t("routines.run")}
              value={way}
              options={WAYS.map((value) => ({ value, label: t(`routines.way.${value}`) }))}
              onChange={setWay}
            />
          </div>
          {way === "once" && <RunOnce routine={routine} />}
          {way !== "once" && <AllowedSteps routine={routine} />}
          {way === "batch" && <Batches routine={routine} />}
          {way === "schedule" && <Schedules routine={routine} />}
        </>
      )}
      {dialog === "edit" && <Editor name={name} onClose={close} />}
      {dialog === "delete" && (
        <Confirm
          title={t("routines.deleteTitle", { name })}
          text={t("routines.deleteHint")}
          verb={t("routines.delete")}
          action={deleting}
          onClose={close}
        />
      )}
    </div>
  );
}

function RunOnce({ routine }: { routine: RoutineSummary }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const { inputs, editors } = useInputFields(routine.inputs);
  const starting = useChange(() => engine.runRoutine(routine.name, inputs, language));
  return (
    <>
      <Form
        className="card stack"
        onSubmit={() => starting.mutate(undefined, { onSuccess: (id) => navigate({ screen: "run", id }) })}
      >
        {editors.length > 0 && <div className="fields">{editors}</div>}
        {starting.error && <ProblemNotice problem={starting.error} />}
        <div className="row">
          <p className="caption grow">{t("routines.runHint")}</p>
          <Button type="submit" variant="primary" icon={Play} busy={starting.isPending}>
            {t("routines.run")}
          </Button>
        </div>
      </Form>
      <Outline routine={routine} />
    </>
  );
}
