import { useMutation } from "@tanstack/react-query";
import { Paperclip, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { type Attachment, engine } from "../../api";
import { FileButton } from "../../components/FileButton";
import { Spinner } from "../../components/Spinner";
import { useLanguage } from "../../locales";
import { bytesPhrase } from "../../locales/phrases";
import { toast, toastProblem } from "../../state/toasts";
import { editDraft, useDraft } from "./draft";

const MAX_FILES = 20;

const keyOf = ({ name, hash }: Attachment) => `${hash} ${name}`;

export function AttachButton() {
  const { t } = useTranslation();
  const attach = useMutation({
    mutationFn: async (chosen: File[]) => {
      for (const file of chosen) {
        if (useDraft.getState().files.length >= MAX_FILES)
          return toast({ text: t("launcher.files.tooMany", { max: MAX_FILES }) });
        await engine.attach(file).then(add, toastProblem);
      }
    },
  });
  return (
    <FileButton name="files" multiple onFiles={attach.mutate}>
      {attach.isPending ? <Spinner /> : <Paperclip />}
      {t("launcher.files.attach")}
    </FileButton>
  );
}

function add(file: Attachment) {
  useDraft.setState(({ files }) => ({ files: [...files.filter((other) => keyOf(other) !== keyOf(file)), file] }));
}

export function FileChips({ files }: { files: Attachment[] }) {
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
            onClick={() => editDraft({ files: files.filter((other) => other !== file) })}
          >
            <X />
          </button>
        </span>
      ))}
    </div>
  );
}
