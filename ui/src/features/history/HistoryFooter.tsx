import { Columns2, HardDrive } from "lucide-react";
import { useTranslation } from "react-i18next";
import { totalBytes, useDiskUse } from "../../api";
import { Button } from "../../components/Button";
import { useLanguage } from "../../locales";
import { bytesPhrase } from "../../locales/phrases";
import { navigate } from "../../state/navigation";
import { setChosen, useChosen } from "./useRunActions";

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
  const [first, second] = useChosen().toSorted((a, b) => a.started_at - b.started_at);

  if (first) {
    return (
      <footer className="history-footer row" data-choosing>
        <Button
          small
          variant="primary"
          icon={Columns2}
          disabled={!second}
          onClick={() => second && navigate({ screen: "compare", ids: [first.id, second.id] })}
        >
          {t("history.compare")}
        </Button>
        <Button small variant="quiet" onClick={() => setChosen([])}>
          {t("history.unchoose")}
        </Button>
        <p className="grow" role="status">
          {t(second ? "history.twoChosen" : "history.oneChosen")}
        </p>
      </footer>
    );
  }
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
