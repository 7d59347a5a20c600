import { useMutation } from "@tanstack/react-query";
import { ArrowDown, ArrowUp, CircleDot, Crosshair, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type RoutineStep, type RoutineSummary, type StepPicture } from "../../../api";
import { Button } from "../../../components/Button";
import { Confirm } from "../../../components/Confirm";
import { useLanguage } from "../../../locales";
import { navigate } from "../../../state/navigation";
import { toastProblem } from "../../../state/toasts";
import { IconButton } from "../../run/review/IconButton";
import { Picture } from "../Picture";
import { Sentence } from "../Sentence";
import { SavedText } from "./SavedText";
import { InputDefault, StepValue } from "./StepValue";
import type { Edits } from "./useEdits";

interface Props {
  routine: RoutineSummary;
  number: number;
  step: RoutineStep;
  picture?: StepPicture | null;
  edits: Edits;
  onMoved(to: number): void;
}

export function StepPane({ routine, number, step, picture, edits, onMoved }: Props) {
  const { t } = useTranslation();
  // At either end it does nothing but is not disabled, so that the focus stays.
  const moving = (to: number) => {
    const fits = to >= 1 && to <= routine.steps.length;
    const move = () => edits.apply({ kind: "move", step: number, to }, () => onMoved(to));
    return { "aria-disabled": !fits, onClick: fits ? move : undefined };
  };
  return (
    <>
      <header className="row">
        <div className="grow">
          <p className="caption">{t("routines.allow.step", { number })}</p>
          <h2>
            <Sentence step={step} inputs={routine.inputs} />
          </h2>
        </div>
        <IconButton icon={ArrowUp} label={t("routines.editor.earlier")} {...moving(number - 1)} />
        <IconButton icon={ArrowDown} label={t("routines.editor.later")} {...moving(number + 1)} />
        <IconButton
          icon={Trash2}
          label={t("routines.editor.delete")}
          onClick={() => edits.apply({ kind: "delete", step: number })}
        />
      </header>
      <StepValue key={number} {...{ routine, number, step, edits }} />
      {step.target !== null && (
        <label className="row">
          <input
            type="checkbox"
            name="optional"
            checked={step.optional}
            onChange={({ target }) => edits.apply({ kind: "set_optional", step: number, optional: target.checked })}
          />
          {t("routines.editor.optional")}
        </label>
      )}
      <div className="row wrap">
        {step.target !== null && <OnThePage deed="repick" routine={routine} number={number} />}
        <OnThePage deed="record" routine={routine} number={number} />
      </div>
      {step.allowed && <p className="caption">{t("routines.editor.losesAllowance")}</p>}
      <Picture picture={picture} tool={step.tool} hint={t("routines.editor.noPicture")} />
    </>
  );
}

export function StartPane({ routine, edits }: Pick<Props, "routine" | "edits">) {
  const { t } = useTranslation();
  return (
    <>
      <header>
        <p className="caption">{t("routines.editor.start")}</p>
        <h2 className="prose">{t("tool.navigate", { url: routine.start })}</h2>
      </header>
      <SavedText
        name="routine_task"
        label={t("routines.editor.task")}
        saved={routine.task}
        onSave={(text) => edits.apply({ kind: "set_task", text })}
      />
      {routine.inputs.length > 0 && (
        <div className="fields">
          {routine.inputs.map((input) => (
            <InputDefault key={input.name} input={input} edits={edits} />
          ))}
        </div>
      )}
      <div className="row">
        <OnThePage deed="record" routine={routine} number={0} />
      </div>
    </>
  );
}

/** Plays the routine up to a step, and hands the browser to the person. */
function OnThePage({ deed, routine, number }: Pick<Props, "routine" | "number"> & { deed: "repick" | "record" }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const [isAsking, setAsking] = useState(false);
  const opening = useMutation({
    mutationFn: () => (deed === "repick" ? engine.repickTarget : engine.recordFromStep)(routine.name, number, language),
    onSuccess: (id) => navigate({ screen: "run", id }),
  });
  const played = routine.steps.slice(0, deed === "repick" ? number - 1 : number);
  const mayChangeTheSite = played.some(({ is_risky, allowed }) => is_risky || allowed);
  const label = t(`routines.editor.${deed}`);
  return (
    <>
      <Button
        icon={deed === "repick" ? Crosshair : CircleDot}
        title={t(`routines.editor.${deed}Hint`)}
        busy={opening.isPending}
        onClick={() => (mayChangeTheSite ? setAsking(true) : opening.mutate(undefined, { onError: toastProblem }))}
      >
        {label}
      </Button>
      {isAsking && (
        <Confirm
          title={label}
          text={t("routines.editor.playsFirst")}
          verb={t("routines.editor.goOn")}
          action={opening}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
