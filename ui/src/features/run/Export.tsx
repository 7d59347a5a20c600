import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useTranslation } from "react-i18next";
import { engine } from "../../api";
import { Button } from "../../components/Button";
import { Notice, ProblemNotice } from "../../components/Notice";

export function Export({ id }: { id: string }) {
  const { t } = useTranslation();
  const { mutate, isPending, data: folder, error } = useMutation({ mutationFn: () => engine.export(id) });
  return (
    <>
      <Button icon={Download} busy={isPending} onClick={() => mutate()}>
        {t("run.export")}
      </Button>
      <div className="run-notices">
        {error && <ProblemNotice problem={error} />}
        {folder && <Notice tone="good" title={t("run.exported")} detail={folder} />}
      </div>
    </>
  );
}
