import { RefreshCw } from "lucide-react";
import { useTranslation } from "react-i18next";
import { type ModelSettings, useLocalServers } from "../../api";
import { Button } from "../../components/Button";
import { ProblemNotice } from "../../components/Notice";

export function LocalServers({ chosen, onChoose }: { chosen: ModelSettings; onChoose(model: ModelSettings): void }) {
  const { t } = useTranslation();
  const servers = useLocalServers();
  return (
    <div className="section">
      <div className="row">
        <h3>{t("settings.local")}</h3>
        <p className="caption grow">
          {servers.isPending ? t("settings.looking") : servers.data?.length === 0 && t("settings.noLocal")}
        </p>
        <Button variant="quiet" small icon={RefreshCw} busy={servers.isFetching} onClick={() => servers.refetch()}>
          {t("settings.lookAgain")}
        </Button>
      </div>
      {servers.error && <ProblemNotice problem={servers.error} />}
      {servers.data?.map(({ name, base_url, models }) => (
        <div key={base_url} className="local-server row wrap">
          <span className="muted" title={base_url}>
            {name}
          </span>
          {models.length === 0 && <span className="caption">{t("settings.noLocalModels")}</span>}
          {models.map((model) => (
            <Button
              key={model}
              small
              aria-pressed={chosen.base_url === base_url && chosen.model === model}
              onClick={() => onChoose({ base_url, model, api: null })}
            >
              <span className="truncate">{model}</span>
            </Button>
          ))}
        </div>
      ))}
    </div>
  );
}
