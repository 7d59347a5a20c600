import "./help.css";
import { useTranslation } from "react-i18next";
import mark from "../../../../assets/icons/icon.svg";
import { engine } from "../../api";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { navigate } from "../../state/navigation";
import { useAbout } from "./useAbout";

const TOPICS = ["ask", "follow", "verified", "login", "repeat", "keys"] as const;

export function HelpDialog({ onClose }: { onClose(): void }) {
  const { t } = useTranslation();
  const about = useAbout().data;
  const diagnose = () => {
    navigate({ screen: "settings", section: "doctor" });
    onClose();
  };
  const actions = (
    <>
      <Button onClick={diagnose}>{t("desktop.help.doctor")}</Button>
      <Button onClick={() => engine.quit()}>{t("desktop.help.quit")}</Button>
    </>
  );
  return (
    <Dialog title={t("desktop.help.title")} actions={actions} onClose={onClose}>
      <dl className="help">
        {TOPICS.map((topic) => (
          <div key={topic}>
            <dt>{t(`desktop.help.${topic}.title`)}</dt>
            <dd>{t(`desktop.help.${topic}.text`)}</dd>
          </div>
        ))}
      </dl>
      {about && (
        <div className="about row">
          <img src={mark} alt="" width={36} height={36} />
          <div className="grow">
            <p>{t("desktop.help.version", { version: about.version })}</p>
            <p className="caption prose">{t("desktop.help.folder", { folder: about.folder })}</p>
          </div>
        </div>
      )}
    </Dialog>
  );
}
