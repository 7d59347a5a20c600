import { useMutation } from "@tanstack/react-query";
import { FolderOpen } from "lucide-react";
import { useTranslation } from "react-i18next";
import { engine, type RunResult } from "../../../api";
import { Button } from "../../../components/Button";
import { Section } from "../../../components/Page";
import { toast, toastProblem, toastSaved } from "../../../state/toasts";
import { MadeFiles } from "../tools/MadeFiles";

export function ResultFiles({ result: { id, files } }: { result: RunResult }) {
  const { t } = useTranslation();
  if (files.length === 0) return null;
  return (
    <Section title={t("work.file.title")}>
      <MadeFiles files={files} action={({ path }) => <FileActions id={id} path={path} />} />
    </Section>
  );
}

function FileActions({ id, path }: { id: string; path: string }) {
  const { t } = useTranslation();
  const { mutate, isPending } = useMutation({
    mutationFn: (act: () => Promise<unknown>) => act(),
    onError: toastProblem,
  });
  const open = async () => {
    if (!(await engine.openMadeFile(id, path)))
      toast({ text: t("desktop.file.notOpened", { path }), detail: t("desktop.file.notOpenedWhy") });
  };
  const saveAs = () => engine.saveMadeFileAs(id, path).then(toastSaved);
  const show = () => engine.saveMadeFile(id, path).then(engine.showInFolder);
  const button = (act: () => Promise<unknown>, name: "openNamed" | "saveNamed" | "showNamed") => ({
    small: true,
    disabled: isPending,
    "aria-label": t(`desktop.file.${name}`, { path }),
    onClick: () => mutate(act),
  });
  return (
    <>
      <Button {...button(open, "openNamed")}>{t("desktop.file.open")}</Button>
      <Button {...button(saveAs, "saveNamed")}>{t("export.saveAs")}</Button>
      <Button {...button(show, "showNamed")} variant="quiet" icon={FolderOpen} title={t("export.show")} />
    </>
  );
}
