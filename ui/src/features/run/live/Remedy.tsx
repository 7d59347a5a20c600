import { useTranslation } from "react-i18next";
import type { ProblemCode } from "../../../api";
import { Button } from "../../../components/Button";
import { navigate, type SettingsSection } from "../../../state/navigation";
import { SignInForRun } from "../../routines/SignInOffer";

/** Where each problem is mended: in a part of the settings, or in the task itself. */
const MENDED_IN: Partial<Record<ProblemCode, SettingsSection | "task">> = {
  browser_missing: "browser",
  browser_failed: "doctor",
  browser_confined: "browser",
  storage: "doctor",
  no_model: "models",
  bad_key: "models",
  no_credit: "models",
  model_unreachable: "models",
  model_rejected: "models",
  model_refused: "task",
  moderated: "task",
  upstream_rejected: "models",
  unusable_reply: "models",
  context_too_small: "models",
  images_rejected: "models",
  tool_unavailable: "tools",
  profile_in_use: "task",
  my_browser: "task",
  start_page_failed: "task",
  step_limit: "task",
  time_limit: "task",
  checks_unmet: "task",
  loop: "task",
  needs_person: "task",
  gave_up: "task",
  routine_mismatch: "task",
};

export function Remedy({ id, code }: { id: string; code: ProblemCode }) {
  const { t } = useTranslation();
  const place = MENDED_IN[code];
  if (code === "signed_out") return <SignInForRun id={id} />;
  if (!place) return null;
  const go = () =>
    navigate(place === "task" ? { screen: "launcher", from: id } : { screen: "settings", section: place });
  return (
    <Button small onClick={go}>
      {t(`live.remedy.${place === "task" || place === "doctor" ? place : "settings"}`)}
    </Button>
  );
}
