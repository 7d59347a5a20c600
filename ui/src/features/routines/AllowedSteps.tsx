import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type RoutineSummary } from "../../api";
import { Button } from "../../components/Button";
import { ProblemNotice } from "../../components/Notice";
import { Allowance, WithInputs } from "./Sentence";
import { stepLine } from "./stepLine";
import { useChange } from "./useChange";

/** Where the owner lets a step run with nobody to ask. The steps that are likely to ask show first. */
export function AllowedSteps({ routine: { name, steps, inputs } }: { routine: RoutineSummary }) {
  const { t } = useTranslation();
  const [whole, setWhole] = useState(false);
  const allowing = useChange(({ number, on }: { number: number; on: boolean }) => engine.allowStep(name, number, on));
  const shown = steps
    .map((step, index) => ({ ...step, number: index + 1 }))
    .filter((step) => whole || step.is_risky || step.allowed || step.number === allowing.variables?.number);
  return (
    <section className="routine-allowed card stack">
      <div className="row">
        <div className="grow">
          <h3>{t("routines.allow.title")}</h3>
          <p className="caption">{t(shown.length > 0 ? "routines.allow.hint" : "routines.allow.noneLikely")}</p>
        </div>
        {shown.length < steps.length && (
          <Button small variant="quiet" onClick={() => setWhole(true)}>
            {t("routines.allow.showAll")}
          </Button>
        )}
      </div>
      {shown.map((step) => (
        <label key={step.number} className="row">
          <input
            type="checkbox"
            checked={step.allowed}
            onChange={({ target }) => allowing.mutate({ number: step.number, on: target.checked })}
          />
          <span className="caption">{t("routines.allow.step", { number: step.number })}</span>
          <span className="grow prose">
            <WithInputs text={stepLine(t, step)} inputs={inputs} />
          </span>
          <Allowance step={step} />
        </label>
      ))}
      {allowing.error && <ProblemNotice problem={allowing.error} />}
    </section>
  );
}
