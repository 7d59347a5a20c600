import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { engine, queryClient } from "../../../api";
import { Button } from "../../../components/Button";
import { Notice } from "../../../components/Notice";
import { toast, toastProblem } from "../../../state/toasts";

const refresh = () => queryClient.invalidateQueries({ queryKey: ["secrets"] });

/** Offers to keep the passwords that were taken out of an ended run's task. */
export function PasswordOffer({ id }: { id: string }) {
  const { t } = useTranslation();
  const { data: grants = [] } = useQuery({ queryKey: ["secrets", id], queryFn: () => engine.offeredPasswords(id) });
  const names = [...new Set(grants.map(({ name }) => name))];
  const hosts = [...new Set(grants.map(({ host }) => host))];
  const settle = useMutation({
    mutationFn: async (keep: boolean) => {
      if (!keep) return void (await engine.dismissOfferedPasswords(id));
      for (const name of names) await engine.saveOfferedPassword(id, name);
      toast({ text: t("passwordOffer.saved", { names }), detail: t("passwordOffer.savedHint") });
    },
    onError: toastProblem,
    onSettled: refresh,
  });
  if (grants.length === 0) return null;
  return (
    <Notice
      tone="accent"
      title={t("passwordOffer.title", { hosts })}
      detail={t("passwordOffer.hint", { names })}
      action={
        <div className="row">
          <Button small disabled={settle.isPending} onClick={() => settle.mutate(false)}>
            {t("passwordOffer.dismiss")}
          </Button>
          <Button small variant="primary" disabled={settle.isPending} onClick={() => settle.mutate(true)}>
            {t("passwordOffer.save")}
          </Button>
        </div>
      }
    />
  );
}
