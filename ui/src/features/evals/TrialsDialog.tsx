import { useTranslation } from "react-i18next";
import type { Trial } from "../../api";
import { Badge, OutcomeBadge } from "../../components/Badge";
import { Dialog } from "../../components/Dialog";
import { say } from "../../locales/facts";
import { navigate } from "../../state/navigation";
import { failurePhrase } from "./columns";

export function TrialsDialog({ trials, onClose }: { trials: Trial[]; onClose(): void }) {
  const { t } = useTranslation();
  return (
    <Dialog wide title={t("evals.runs")} onClose={onClose}>
      <ul className="eval-trials">
        {trials.map(({ run, text, success, failure, finding, fact, outcome, steps }) => (
          <li key={run}>
            <button type="button" className="row hoverable" onClick={() => navigate({ screen: "run", id: run })}>
              <span className="grow">
                <span className="truncate">{text}</span>
                <span className="caption prose">{say(fact, finding)}</span>
              </span>
              <span className="caption">{t("unit.steps", { count: steps })}</span>
              <OutcomeBadge outcome={outcome} />
              <Badge tone={success ? "good" : "bad"}>
                {success ? t("evals.passed") : failure ? failurePhrase(t, failure) : t("evals.notPassed")}
              </Badge>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
