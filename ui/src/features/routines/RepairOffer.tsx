import { useTranslation } from "react-i18next";
import { engine, type Repair } from "../../api";
import { Button } from "../../components/Button";
import { ProblemNotice } from "../../components/Notice";
import { navigate } from "../../state/navigation";
import { useChange } from "./useChange";

const MARKS = { same: " ", added: "+", removed: "−" };
/** Unchanged lines that are shown on each side of a change. */
const AROUND = 2;

export function RepairOffer({ name, repair: { run, diff } }: { name: string; repair: Repair }) {
  const { t } = useTranslation();
  const settling = useChange((accept: boolean) => engine.settleRepair(name, accept));
  const isNearChange = (at: number) =>
    diff.slice(Math.max(0, at - AROUND), at + AROUND + 1).some(({ change }) => change !== "same");
  const lines = diff.map((line, at) => ({ ...line, at })).filter(({ at }) => isNearChange(at));
  return (
    <section className="card stack">
      <div>
        <h3>{t("routines.repair.title")}</h3>
        <p className="muted">{t("routines.repair.hint")}</p>
      </div>
      <div className="routine-diff mono">
        {lines.map(({ change, text, at }) => (
          <p key={at} className="prose" data-change={change} data-gap={!isNearChange(at - 1) || undefined}>
            {MARKS[change]} {text}
          </p>
        ))}
      </div>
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
