import { useTranslation } from "react-i18next";
import type { Driver, Problem, ProblemCode } from "../../api";
import { Button } from "../../components/Button";
import { Notice, ProblemNotice } from "../../components/Notice";
import { navigate } from "../../state/navigation";

const MENDED_IN_SETTINGS: ProblemCode[] = [
  "browser_missing",
  "browser_failed",
  "no_model",
  "bad_key",
  "no_credit",
  "model_unreachable",
  "model_rejected",
  "unusable_reply",
  "context_too_small",
];

interface Props {
  driver: Driver;
  problem: Problem | null;
  hasModel: boolean;
}

export function RunNotices({ driver, problem, hasModel }: Props) {
  const { t } = useTranslation();
  const toSettings = (label: string) => (
    <Button small onClick={() => navigate({ screen: "settings" })}>
      {label}
    </Button>
  );
  return (
    <div className="run-notices">
      {problem && (
        <ProblemNotice
          problem={problem}
          action={MENDED_IN_SETTINGS.includes(problem.code) && toSettings(t("run.openSettings"))}
        />
      )}
      {driver.kind === "routine" && (
        <Notice
          tone="accent"
          title={t("run.noModelUsed")}
          text={t("run.noModelUsedHint")}
          action={!hasModel && toSettings(t("launcher.addModel"))}
        />
      )}
    </div>
  );
}
