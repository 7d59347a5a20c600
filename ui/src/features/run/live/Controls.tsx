import { useMutation } from "@tanstack/react-query";
import { Hand, type LucideIcon, Pause, Pencil, Play, Repeat, RotateCw, Square, StepForward } from "lucide-react";
import { useTranslation } from "react-i18next";
import { engine, type RunResult } from "../../../api";
import { Button } from "../../../components/Button";
import { ExportMenu } from "../../../components/ExportMenu";
import { useLanguage } from "../../../locales";
import { navigate } from "../../../state/navigation";
import { toastProblem } from "../../../state/toasts";
import { canBeRoutine } from "../../conversation/canBeRoutine";
import { editTeaching } from "../../recording/drafts";
import { useKeyDown } from "../review/useKeys";
import type { Steering } from "./useSteering";

const MOVES = {
  pause: { icon: Pause, key: "P" },
  resume: { icon: Play, key: "P" },
  step: { icon: StepForward, key: "." },
  take_over: { icon: Hand, key: "T" },
} satisfies Record<string, { icon: LucideIcon; key: string }>;

/** A stop cannot be undone, so no single key does it. */
const STOP_KEY = "Control+.";

export function LiveControls({ id, steering }: { id: string; steering: Steering }) {
  const { t } = useTranslation();
  const stop = useMutation({ mutationFn: () => engine.stop(id), onError: (problem) => toastProblem(problem) });
  const { own, standing, can, make } = steering;
  const toggle = can("resume") ? "resume" : "pause";
  const moves = standing === "queued" || standing === "taken_over" ? [] : ([toggle, "step", "take_over"] as const);

  useKeyDown("bubble", (event) => {
    const claimed = (event.target as Element).closest?.("input, textarea, select, dialog, [role=menu]");
    if (claimed || event.repeat || event.altKey || event.defaultPrevented) return;
    const key = (event.ctrlKey || event.metaKey ? "Control+" : "") + event.key.toUpperCase();
    const move = moves.find((move) => MOVES[move].key === key);
    if (move) make(move);
    if (key === STOP_KEY && own) stop.mutate();
    if (move || key === STOP_KEY) event.preventDefault();
  });

  if (!own) return own === false && <p className="caption live-elsewhere">{t("live.elsewhere")}</p>;
  return (
    <>
      {moves.map((move) => (
        // Pause and Resume are one button, and none is ever disabled outright, so that the focus stays where it is.
        <Button
          key={MOVES[move].key}
          icon={MOVES[move].icon}
          variant={move === "resume" && standing === "paused" ? "primary" : undefined}
          title={`${t(`live.moveHint.${move}`)} (${MOVES[move].key})`}
          aria-keyshortcuts={MOVES[move].key}
          aria-disabled={!can(move)}
          onClick={() => make(move)}
        >
          {t(`live.move.${move}`)}
        </Button>
      ))}
      <Button
        icon={Square}
        busy={stop.isPending || stop.isSuccess}
        title={t("live.stopHint")}
        aria-keyshortcuts={STOP_KEY}
        onClick={() => stop.mutate()}
      >
        {t("live.stop")}
      </Button>
    </>
  );
}

export function EndedControls({ id, result }: { id: string; result: RunResult }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const again = useMutation({
    mutationFn: () => engine.runAgain(id, language),
    onSuccess: (started) => navigate({ screen: "run", id: started }),
    onError: (problem) => toastProblem(problem),
  });
  if (result.driver.kind === "person") {
    const teach = () => {
      editTeaching(id);
      navigate({ screen: "run", id });
    };
    return (
      <>
        {!result.driver.routine && result.outcome !== "stopped" && (
          <Button icon={Repeat} onClick={teach}>
            {t("routines.save.title")}
          </Button>
        )}
        <ExportMenu id={id} hasData={result.data.length > 0} />
      </>
    );
  }
  return (
    <>
      {canBeRoutine(result) && (
        <Button icon={Repeat} onClick={() => navigate({ screen: "routines", save: id })}>
          {t("routines.save.title")}
        </Button>
      )}
      <Button icon={RotateCw} busy={again.isPending} onClick={() => again.mutate()}>
        {t("live.runAgain")}
      </Button>
      {/* The launcher would start a follow-up's words without their conversation. */}
      {(!result.turn || result.turn.goes_on) && (
        <Button icon={Pencil} onClick={() => navigate({ screen: "launcher", from: id })}>
          {t("live.editAndRun")}
        </Button>
      )}
      <ExportMenu id={id} hasData={result.data.length > 0} />
    </>
  );
}
