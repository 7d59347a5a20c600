import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { create } from "zustand";
import { engine } from "../../api";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { ProblemNotice } from "../../components/Notice";
import { useChange } from "./useChange";

/** Unsaved text by routine, which outlasts the dialog, so that a stray Escape loses nothing. */
const useDrafts = create<Record<string, string | undefined>>(() => ({}));

export function Editor({ name, onClose }: { name: string; onClose(): void }) {
  const { t } = useTranslation();
  const { data: saved, error } = useQuery({
    queryKey: ["routines", "text", name],
    queryFn: () => engine.routineText(name),
  });
  const draft = useDrafts((drafts) => (Object.hasOwn(drafts, name) ? drafts[name] : undefined));
  const saving = useChange(() => engine.saveRoutineText(name, draft ?? ""));
  const forget = () => {
    useDrafts.setState({ [name]: undefined });
    onClose();
  };
  const fault = saving.error ?? error;
  const actions = (
    <>
      <Button onClick={forget}>{t(draft === undefined ? "app.cancel" : "routines.discard")}</Button>
      <Button
        variant="primary"
        disabled={draft === undefined}
        busy={saving.isPending}
        onClick={() => saving.mutate(undefined, { onSuccess: forget })}
      >
        {t("routines.saveButton")}
      </Button>
    </>
  );
  return (
    <Dialog wide title={name} actions={actions} onClose={onClose}>
      <div className="stack">
        {fault && <ProblemNotice problem={fault} />}
        <textarea
          name="routine_text"
          className="routine-text framed mono"
          aria-label={name}
          spellCheck={false}
          value={draft ?? saved ?? ""}
          onChange={({ target }) => useDrafts.setState({ [name]: target.value })}
        />
      </div>
    </Dialog>
  );
}
