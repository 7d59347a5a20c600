import { Ban, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Approve, Settings } from "../../../api";
import { Button } from "../../../components/Button";
import { Field } from "../../../components/Field";
import { Form } from "../../../components/Form";
import { ProblemNotice } from "../../../components/Notice";
import { Choice } from "../Choice";
import { SettingsCard } from "../SettingsCard";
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
    <SettingsCard title={t("safetySettings.approvals")} problem={save.error}>
      <Choice
        label={t("safetySettings.askMe")}
        hint={t(`safetySettings.approveHints.${approve}`)}
        value={approve}
        options={APPROVALS.map((value) => ({ value, label: t(`safetySettings.approve.${value}`) }))}
        onChange={(approve) => save.mutate(() => ({ approve }))}
      />
    </SettingsCard>
  );
}

function DenyList({ deny }: { deny: string[] }) {
  const { t } = useTranslation();
  const save = useSaveGroup("safety");
  const [typed, setTyped] = useState("");
  const hosts = typed.split(/[\s,，、;；]+/).filter(Boolean);
  const add = () =>
    save.mutate(({ deny }) => ({ deny: [...new Set([...deny, ...hosts])] }), { onSuccess: () => setTyped("") });
  return (
    <SettingsCard title={t("safetySettings.deny")} hint={t("safetySettings.denyHint")}>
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
      <Form className="settings-line" onSubmit={add}>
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
      </Form>
    </SettingsCard>
  );
}
