import { HardDrive } from "lucide-react";
import { useTranslation } from "react-i18next";
import { totalBytes, useDiskUse } from "../../api";
import { Button } from "../../components/Button";
import { useLanguage } from "../../locales";
import { bytesPhrase } from "../../locales/phrases";
import { navigate } from "../../state/navigation";

const KEYS = [
  ["/", "search"],
  ["S", "star"],
  ["C", "choose"],
  ["E", "edit"],
  ["Del", "remove"],
] as const;

export function HistoryFooter() {
  const { t } = useTranslation();
  const language = useLanguage();
  const disk = useDiskUse().data;
  return (
    <footer className="history-footer row">
      <p className="history-keys caption grow truncate">
        {KEYS.map(([key, action]) => (
          <span key={key}>
            <kbd>{key}</kbd> {t(`history.keys.${action}`)}
          </span>
        ))}
      </p>
      {disk && (
        <Button
          small
          variant="quiet"
          icon={HardDrive}
          onClick={() => navigate({ screen: "settings", section: "storage" })}
        >
          {t("history.disk", { size: bytesPhrase(language, totalBytes(disk)) })}
        </Button>
      )}
    </footer>
  );
}
