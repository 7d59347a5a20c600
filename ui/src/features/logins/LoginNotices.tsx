import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { engine } from "../../api";
import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import { say } from "../../locales/facts";
import { toast, toastProblem } from "../../state/toasts";
import type { RunView } from "../run/runView";
import { refreshLogins } from "./useLogins";

/** Says which kept logins a run uses, and once it has ended offers to keep those that were made in it. */
export function LoginNotices({ id, run }: { id: string; run: RunView }) {
  const used = run.steps.flatMap((step) => step.warnings).filter(({ code }) => code === "login_used");
  return (
    <>
      {used.map(({ fact, message }) => (
        <Notice key={message} tone="neutral" text={say(fact, message)} />
      ))}
      {/* A routine that signs in by itself would not use a kept login. */}
      {run.result && run.result.driver.kind !== "routine" && <LoginOffer id={id} />}
    </>
  );
}

function LoginOffer({ id }: { id: string }) {
  const { t } = useTranslation();
  const { data: sites = [] } = useQuery({ queryKey: ["logins", id], queryFn: () => engine.offeredLogins(id) });
  const settle = useMutation({
    mutationFn: async (keep: boolean) => {
      if (!keep) return void (await engine.dismissOfferedLogins(id));
      await engine.keepOfferedLogins(id);
      toast({ text: t("logins.kept"), detail: t("logins.keptHint") });
    },
    onError: toastProblem,
    onSettled: refreshLogins,
  });
  if (sites.length === 0) return null;
  return (
    <Notice
      tone="accent"
      title={t("logins.offer", { sites })}
      detail={t("logins.offerHint")}
      action={
        <div className="row">
          <Button small disabled={settle.isPending} onClick={() => settle.mutate(false)}>
            {t("logins.dismiss")}
          </Button>
          <Button small variant="primary" disabled={settle.isPending} onClick={() => settle.mutate(true)}>
            {t("logins.keep")}
          </Button>
        </div>
      }
    />
  );
}
