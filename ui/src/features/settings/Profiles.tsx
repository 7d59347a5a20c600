import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleUserRound, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, queryClient } from "../../api";
import { Badge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { Confirm } from "../../components/Confirm";
import { Field } from "../../components/Field";
import { Form } from "../../components/Form";
import { ProblemNotice } from "../../components/Notice";
import { Section } from "../../components/Page";

const REFRESH_MS = 3000;
const queryKey = ["profiles"];
const refresh = () => queryClient.invalidateQueries({ queryKey });

export function Profiles() {
  const { t } = useTranslation();
  const profiles = useQuery({ queryKey, queryFn: engine.profiles, refetchInterval: REFRESH_MS });
  const [doomed, setDoomed] = useState<string | null>(null);
  return (
    <Section title={t("profiles.title")} aside={<p className="caption">{t("profiles.hint")}</p>}>
      {profiles.error && <ProblemNotice problem={profiles.error} />}
      <div className="card settings-card">
        {profiles.data?.length === 0 && <p className="muted">{t("profiles.none")}</p>}
        {profiles.data?.map(({ name, in_use }) => (
          <div key={name} className="settings-profile row">
            <CircleUserRound className="muted" />
            <p className="grow truncate">{name}</p>
            {in_use && <Badge tone="accent">{t("profiles.inUse")}</Badge>}
            <Button small variant="quiet" disabled={in_use} onClick={() => setDoomed(name)}>
              {t("profiles.delete")}
            </Button>
          </div>
        ))}
        <NewProfile />
      </div>
      {doomed !== null && <DeleteProfile name={doomed} onClose={() => setDoomed(null)} />}
    </Section>
  );
}

function NewProfile() {
  const { t } = useTranslation();
  const [name, setName] = useState("");
  const create = useMutation({
    mutationFn: () => engine.createProfile(name.trim()),
    onSuccess: () => {
      setName("");
      return refresh();
    },
  });
  return (
    <Form className="settings-line" onSubmit={create.mutate}>
      <Field
        name="profile_name"
        label={t("profiles.new")}
        placeholder={t("profiles.placeholder")}
        value={name}
        onChange={setName}
      />
      <Button type="submit" icon={Plus} disabled={!name.trim()} busy={create.isPending}>
        {t("profiles.create")}
      </Button>
      {create.error && <ProblemNotice problem={create.error} />}
    </Form>
  );
}

function DeleteProfile({ name, onClose }: { name: string; onClose(): void }) {
  const { t } = useTranslation();
  const remove = useMutation({ mutationFn: () => engine.deleteProfile(name), onSettled: refresh });
  return (
    <Confirm
      title={t("profiles.deleteTitle", { name })}
      text={t("profiles.deleteText")}
      verb={t("profiles.delete")}
      action={remove}
      onClose={onClose}
    />
  );
}
