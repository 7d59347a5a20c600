import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useTranslation } from "react-i18next";
import { engine, type RunResult } from "../../../api";
import { Button } from "../../../components/Button";
import { Section } from "../../../components/Page";
import { toastExported, toastProblem } from "../../../state/toasts";
import { MadeFiles } from "../tools/MadeFiles";

export function ResultFiles({ result: { id, files } }: { result: RunResult }) {
  const { t } = useTranslation();
  const save = useMutation({
    mutationFn: (path: string) => engine.saveMadeFile(id, path),
    onSuccess: toastExported,
    onError: toastProblem,
  });
  if (files.length === 0) return null;
  return (
    <Section title={t("work.file.title")}>
      <MadeFiles
        files={files}
        action={({ path }) => (
          <Button
            small
            icon={Download}
            aria-label={t("work.file.saveNamed", { path })}
            onClick={() => save.mutate(path)}
          >
            {t("work.file.save")}
          </Button>
        )}
      />
    </Section>
  );
}
