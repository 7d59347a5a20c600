import { useMutation, useQuery } from "@tanstack/react-query";
import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, queryClient } from "../../../api";
import { Button } from "../../../components/Button";
import { Confirm } from "../../../components/Confirm";
import { Field } from "../../../components/Field";
import { Form } from "../../../components/Form";
import { ProblemNotice } from "../../../components/Notice";
import { Section } from "../../../components/Page";

const queryKey = ["secrets"];
const refresh = () => queryClient.invalidateQueries({ queryKey });
const BLANK = { name: "", host: "", value: "" };

export function Secrets() {
  const { t } = useTranslation();
  const { data: grants, error } = useQuery({ queryKey, queryFn: engine.secrets });
  const [doomed, setDoomed] = useState<string | null>(null);
  const names = [...new Set(grants?.map(({ name }) => name))];
  const hostsOf = (name: string) => (grants ?? []).filter((grant) => grant.name === name).map(({ host }) => host);
  return (
    <Section title={t("safetySettings.secrets")} aside={<p className="caption">{t("safetySettings.secretsHint")}</p>}>
      {error && <ProblemNotice problem={error} />}
      <div className="card settings-card">
        {grants?.length === 0 && <p className="muted">{t("safetySettings.noSecrets")}</p>}
        {names.map((name) => (
          <div key={name} className="settings-secret row">
            <KeyRound className="muted" />
            <p className="mono truncate">{name}</p>
            <p className="caption grow truncate">{t("safetySettings.onlyOn", { host: hostsOf(name).join(", ") })}</p>
            <Button small variant="quiet" onClick={() => setDoomed(name)}>
              {t("safetySettings.delete")}
            </Button>
          </div>
        ))}
        <NewSecret known={names} />
      </div>
      {doomed !== null && <DeleteSecret name={doomed} onClose={() => setDoomed(null)} />}
    </Section>
  );
}

function NewSecret({ known }: { known: string[] }) {
  const { t } = useTranslation();
  const [form, setForm] = useState(BLANK);
  const grant = { name: form.name.trim(), host: form.host.trim() };
  const isKnown = known.includes(grant.name);
  const save = useMutation({
    mutationFn: () => engine.saveSecret(grant, form.value),
    onSuccess: () => {
      setForm(BLANK);
      return refresh();
    },
  });
  const field = (key: keyof typeof BLANK) => ({
    name: `secret_${key}`,
    label: t(`safetySettings.${key}`),
    value: form[key],
    onChange: (text: string) => setForm((form) => ({ ...form, [key]: text })),
  });
  const isComplete = grant.name && grant.host && (form.value || isKnown);
  return (
    <Form className="settings-line settings-new-secret" onSubmit={save.mutate}>
      <Field {...field("name")} placeholder={t("safetySettings.namePlaceholder")} />
      <Field {...field("host")} placeholder="shop.example.com" />
      <Field {...field("value")} type="password" placeholder={isKnown ? t("settings.keySaved") : undefined} />
      <Button type="submit" icon={Plus} disabled={!isComplete} busy={save.isPending}>
        {t("toolSettings.add")}
      </Button>
      {save.error && <ProblemNotice problem={save.error} />}
    </Form>
  );
}

function DeleteSecret({ name, onClose }: { name: string; onClose(): void }) {
  const { t } = useTranslation();
  const remove = useMutation({ mutationFn: () => engine.deleteSecret(name), onSettled: refresh });
  return (
    <Confirm
      title={t("safetySettings.deleteTitle", { name })}
      text={t("safetySettings.deleteText")}
      verb={t("safetySettings.delete")}
      action={remove}
      onClose={onClose}
    />
  );
}
