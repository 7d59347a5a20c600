import { Ban, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Approve, Settings } from "../../../api";
import { Button } from "../../../components/Button";
import { Field } from "../../../components/Field";
import { ProblemNotice } from "../../../components/Notice";
import { Section } from "../../../components/Page";
import { Choice } from "../Choice";
import { useSaveGroup } from "../useSaveGroup";
import { Secrets } from "./Secrets";

const APPROVALS: Approve[] = ["always", "risky", "never"];

export function SafetySettings({ settings: { safety } }: { settings: Settings }) {
  return (
    <>
      <Approvals approve={safety.approve} />
      <DenyList deny={safety.deny} />
      <Secrets />
    </>
  );
}

function Approvals({ approve }: { approve: Approve }) {
  const { t } = useTranslation();
  const save = useSaveGroup("safety");
  return (
    <Section title={t("safetySettings.approvals")}>
      {save.error && <ProblemNotice problem={save.error} />}
      <div className="card settings-card">
        <Choice
          label={t("safetySettings.askMe")}
          hint={t(`safetySettings.approveHints.${approve}`)}
          value={approve}
          options={APPROVALS.map((value) => ({ value, label: t(`safetySettings.approve.${value}`) }))}
          onChange={(approve) => save.mutate(() => ({ approve }))}
        />
      </div>
    </Section>
  );
}

function DenyList({ deny }: { deny: string[] }) {
  const { t } = useTranslation();
  const save = useSaveGroup("safety");
  const [typed, setTyped] = useState("");
  const hosts = typed.split(/[\s,，、;；]+/).filter(Boolean);
  return (
    <Section title={t("safetySettings.deny")} aside={<p className="caption">{t("safetySettings.denyHint")}</p>}>
      <div className="card settings-card">
        {deny.length === 0 && <p className="muted">{t("safetySettings.noneDenied")}</p>}
        {deny.map((host) => (
          <div key={host} className="settings-denied row">
            <Ban className="muted" />
            <p className="grow truncate">{host}</p>
            <Button
              small
              variant="quiet"
              onClick={() => save.mutate(({ deny }) => ({ deny: deny.filter((other) => other !== host) }))}
            >
              {t("toolSettings.remove")}
            </Button>
          </div>
        ))}
        <form
          className="settings-line"
          onSubmit={(event) => {
            event.preventDefault();
            save.mutate(({ deny }) => ({ deny: [...new Set([...deny, ...hosts])] }), { onSuccess: () => setTyped("") });
          }}
        >
          <Field
            name="denied_host"
            label={t("safetySettings.host")}
            placeholder={t("safetySettings.hostPlaceholder")}
            value={typed}
            onChange={setTyped}
          />
          <Button type="submit" icon={Plus} disabled={hosts.length === 0}>
            {t("toolSettings.add")}
          </Button>
          {save.error && <ProblemNotice problem={save.error} />}
        </form>
      </div>
    </Section>
  );
}
