import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { engine, type LineChange, type Repair, type RoutineSummary } from "../../api";
import { Button } from "../../components/Button";
import { ProblemNotice } from "../../components/Notice";
import { navigate } from "../../state/navigation";
import { Sentence } from "./Sentence";
import { useChange } from "./useChange";

const MARKS = { same: " ", added: "+", removed: "−" };
/** Unchanged steps or lines that are shown on each side of a change. */
const AROUND = 2;

export function RepairOffer({ routine, repair }: { routine: RoutineSummary; repair: Repair }) {
  const { t } = useTranslation();
  const { run, steps, diff } = repair;
  const settling = useChange((accept: boolean) => engine.settleRepair(routine.name, accept));
  const changesSteps = steps.some(({ change }) => change !== "same");
  return (
    <section className="card stack">
      <div>
        <h3>{t("routines.repair.title")}</h3>
        <p className="muted">{t("routines.repair.hint")}</p>
      </div>
      {changesSteps && <Changes items={steps} show={({ step }) => <Sentence step={step} inputs={routine.inputs} />} />}
      <details className="routine-lines" open={!changesSteps}>
        <summary className="caption">{t("routines.repair.inFile")}</summary>
        <Changes items={diff} show={({ text }) => <span className="mono prose">{text}</span>} />
      </details>
      {settling.error && <ProblemNotice problem={settling.error} />}
      <div className="row">
        <Button variant="quiet" onClick={() => navigate({ screen: "run", id: run })}>
          {t("routines.openRun")}
        </Button>
        <span className="grow" />
        <Button disabled={settling.isPending} onClick={() => settling.mutate(false)}>
          {t("routines.repair.reject")}
        </Button>
        <Button variant="primary" disabled={settling.isPending} onClick={() => settling.mutate(true)}>
          {t("routines.repair.accept")}
        </Button>
      </div>
    </section>
  );
}

function Changes<Item extends { change: LineChange }>({ items, show }: { items: Item[]; show(item: Item): ReactNode }) {
  const isNearChange = (at: number) =>
    items.slice(Math.max(0, at - AROUND), at + AROUND + 1).some(({ change }) => change !== "same");
  const shown = items.map((item, at) => ({ item, at })).filter(({ at }) => isNearChange(at));
  return (
    <div className="routine-diff">
      {shown.map(({ item, at }) => (
        <p key={at} data-change={item.change} data-gap={!isNearChange(at - 1) || undefined}>
          <span>{MARKS[item.change]}</span>
          {show(item)}
        </p>
      ))}
    </div>
  );
}
