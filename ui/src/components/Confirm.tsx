import type { UseMutationResult } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import type { Problem } from "../api";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { ProblemNotice } from "./Notice";

interface Props {
  title: string;
  text: string;
  verb: string;
  /** The dialog closes once this succeeds, and shows why if it fails. */
  action: UseMutationResult<unknown, Problem, void>;
  onClose(): void;
}

export function Confirm({ title, text, verb, action, onClose }: Props) {
  const { t } = useTranslation();
  const actions = (
    <>
      <Button onClick={onClose}>{t("app.cancel")}</Button>
      <Button
        variant="primary"
        busy={action.isPending}
        onClick={() => action.mutate(undefined, { onSuccess: onClose })}
      >
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog title={title} actions={actions} onClose={onClose}>
      <div className="stack">
        <p>{text}</p>
        {action.error && <ProblemNotice problem={action.error} />}
      </div>
    </Dialog>
  );
}
