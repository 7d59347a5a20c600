import { useMutation } from "@tanstack/react-query";
import { RotateCw } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type RunResult } from "../../../api";
import { Button } from "../../../components/Button";
import { Section } from "../../../components/Page";
import { navigate } from "../../../state/navigation";
import { toastProblem } from "../../../state/toasts";
import { allowing } from "./allowing";

export function BlockedHosts({ result: { id, blocked } }: { result: RunResult }) {
  const { t } = useTranslation();
  const [ticked, setTicked] = useState<string[]>([]);
  const again = useMutation({
    mutationFn: async () => engine.start(allowing(t, await engine.taskOf(id), ticked)),
    onSuccess: (started) => navigate({ screen: "run", id: started }),
    onError: toastProblem,
  });
  if (blocked.length === 0) return null;
  const tick = (host: string, on: boolean) => setTicked(on ? [...ticked, host] : ticked.filter((one) => one !== host));
  const denied = blocked.filter(({ reason }) => reason === "denied").length;
  return (
    <Section title={t("blocked.title")}>
      <p className="muted">{t("blocked.lead")}</p>
      <ul className="result-blocked ruled card">
        {blocked.map(({ host, reason }) => (
          <li key={`${reason} ${host}`}>
            <label className="row">
              <input
                type="checkbox"
                disabled={reason === "denied"}
                checked={ticked.includes(host)}
                onChange={({ target }) => tick(host, target.checked)}
              />
              <span className="grow prose">{host}</span>
              <span className="caption">{t(`blocked.reason.${reason}`)}</span>
            </label>
          </li>
        ))}
      </ul>
      <div className="row wrap">
        {denied < blocked.length && (
          <Button small icon={RotateCw} disabled={!ticked.length} busy={again.isPending} onClick={() => again.mutate()}>
            {t("blocked.again")}
          </Button>
        )}
        {denied > 0 && (
          <Button small variant="quiet" onClick={() => navigate({ screen: "settings", section: "safety" })}>
            {t("blocked.denyList")}
          </Button>
        )}
      </div>
    </Section>
  );
}
