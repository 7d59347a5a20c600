import { useMutation } from "@tanstack/react-query";
import { Paperclip, X } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { type Attachment, engine } from "../../api";
import { FileButton } from "../../components/FileButton";
import { Spinner } from "../../components/Spinner";
import { useLanguage } from "../../locales";
import { bytesPhrase } from "../../locales/phrases";
import { useDrag } from "../../state/desktop";
import { toast, toastProblem } from "../../state/toasts";
import { useDraft } from "./draft";

const MAX_FILES = 20;

const keyOf = ({ name, hash }: Attachment) => `${hash} ${name}`;

/** It also takes files that are dropped anywhere on the window while it shows. */
export function AttachButton() {
  const { t } = useTranslation();
  const attach = useMutation({
    mutationFn: async (uploads: (() => Promise<Attachment>)[]) => {
      for (const upload of uploads) {
        if (useDraft.getState().files.length >= MAX_FILES)
          return toast({ text: t("launcher.files.tooMany", { max: MAX_FILES }) });
        await upload().then(add, toastProblem);
      }
    },
  });
  const isOver = useDrag((drag) => drag.isOver);
  useEffect(
    () =>
      useDrag.subscribe(({ drop }, before) => {
        if (!drop || drop === before.drop) return;
        attach.mutate(Array.from({ length: drop.count }, (_, index) => () => engine.attachDropped(index)));
      }),
    [attach.mutate],
  );
  return (
    <>
      <FileButton
        name="files"
        multiple
        onFiles={(files) => attach.mutate(files.map((file) => () => engine.attach(file)))}
      >
        {attach.isPending ? <Spinner /> : <Paperclip />}
        {t("launcher.files.attach")}
      </FileButton>
      {isOver && (
        <div className="launcher-drop">
          <Paperclip />
          {t("desktop.drop")}
        </div>
      )}
    </>
  );
}

function add(file: Attachment) {
  useDraft.setState(({ files }) => ({ files: [...files.filter((other) => keyOf(other) !== keyOf(file)), file] }));
}

export function FileChips({ files, onChange }: { files: Attachment[]; onChange(files: Attachment[]): void }) {
  const { t } = useTranslation();
  const language = useLanguage();
  if (files.length === 0) return null;
  return (
    <div className="composer-chips composer-files row wrap">
      <span className="caption">{t("launcher.files.label")}</span>
      {files.map((file) => (
        <span key={keyOf(file)} className="chip">
          <span className="truncate">
            {file.name} <span className="muted">{bytesPhrase(language, file.bytes)}</span>
          </span>
          <button
            type="button"
            aria-label={t("launcher.files.remove", { name: file.name })}
            onClick={() => onChange(files.filter((other) => other !== file))}
          >
            <X />
          </button>
        </span>
      ))}
    </div>
  );
}
