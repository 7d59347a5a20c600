import { Paperclip, Play } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Attachment, Turn } from "../../api";

/** Something that the person said. */
export function Said({ children }: { children: ReactNode }) {
  return <div className="said prose">{children}</div>;
}

/** What began a turn. One that goes on has the task of the turn before, which is not repeated. */
export function Request({ text, turn, files = [] }: { text: string; turn?: Turn | null; files?: Attachment[] }) {
  const { t } = useTranslation();
  if (turn?.goes_on) {
    return (
      <Said>
        <span className="row">
          <Play />
          {t("conversation.continue")}
        </span>
      </Said>
    );
  }
  return (
    <Said>
      {text}
      {files.map(({ name, hash }) => (
        <span key={`${hash} ${name}`} className="row caption">
          <Paperclip />
          {name}
        </span>
      ))}
    </Said>
  );
}
