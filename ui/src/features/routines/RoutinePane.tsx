import { Download, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type RoutineSummary } from "../../api";
import { Button } from "../../components/Button";
import { Confirm } from "../../components/Confirm";
import { Notice } from "../../components/Notice";
import { Segmented } from "../../components/Segmented";
import { useLanguage } from "../../locales";
import { say } from "../../locales/facts";
import { navigate } from "../../state/navigation";
import { toastExported, toastProblem } from "../../state/toasts";
import { AllowedSteps } from "./AllowedSteps";
import { Batches } from "./Batches";
import { clearDesk } from "./editor/desk";
import { Outline } from "./Outline";
import { usePictures } from "./Picture";
import { RepairOffer } from "./RepairOffer";
import { RunOnce } from "./RunOnce";
import { Schedules } from "./Schedules";
import { WithInputs } from "./Sentence";
import { Unproved } from "./Unproved";
import { useChange } from "./useChange";

const WAYS = ["once", "batch", "schedule"] as const;

export function RoutinePane({ routine }: { routine: RoutineSummary }) {
  const { t } = useTranslation();
  const { name, task, fault, repair } = routine;
  const language = useLanguage();
  const pictures = usePictures(routine);
  const [isDeleting, setDeleting] = useState(false);
  const [way, setWay] = useState<(typeof WAYS)[number]>("once");
  const deleting = useChange(() => engine.deleteRoutine(name).then(() => clearDesk(name)));
  return (
    <div className="shelf-pane stack">
      <header className="row">
        <div className="grow">
          <h2 className="truncate">{name}</h2>
          <p className="muted prose">
            <WithInputs text={task} inputs={routine.inputs} />
          </p>
        </div>
        <Button icon={Pencil} onClick={() => navigate({ screen: "routines", name, edit: true })}>
          {t("routines.edit")}
        </Button>
        <Button icon={Download} onClick={() => engine.exportRoutine(name).then(toastExported, toastProblem)}>
          {t("export.title")}
        </Button>
        <Button icon={Trash2} aria-label={t("routines.delete")} onClick={() => setDeleting(true)} />
      </header>
      {repair && <RepairOffer routine={routine} repair={repair} />}
      <Unproved routine={routine} />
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
          {way === "once" && (
            <RunOnce
              fields={routine.inputs}
              hint={t("routines.runHint")}
              play={(inputs) => engine.runRoutine(name, inputs, language)}
            />
          )}
          {way === "once" && <Outline routine={routine} pictures={pictures} />}
          {way !== "once" && <AllowedSteps routine={routine} />}
          {way === "batch" && <Batches routine={routine} />}
          {way === "schedule" && <Schedules routine={routine} />}
        </>
      )}
      {isDeleting && (
        <Confirm
          title={t("routines.deleteTitle", { name })}
          text={t("routines.deleteHint")}
          verb={t("routines.delete")}
          action={deleting}
          onClose={() => setDeleting(false)}
        />
      )}
    </div>
  );
}
