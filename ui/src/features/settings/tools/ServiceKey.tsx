import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, queryClient, type Service } from "../../../api";
import { Button } from "../../../components/Button";
import { Field } from "../../../components/Field";
import { Form } from "../../../components/Form";
import { ProblemNotice } from "../../../components/Notice";

const keyOf = (service: Service) => ["settings", "service-key", service];

export function useHasServiceKey(service: Service): boolean {
  return useQuery({ queryKey: keyOf(service), queryFn: () => engine.hasServiceKey(service) }).data ?? false;
}

export function ServiceKey({ service, name }: { service: Service; name: string }) {
  const { t } = useTranslation();
  const isSaved = useHasServiceKey(service);
  const [key, setKey] = useState("");
  const save = useMutation({
    mutationFn: (key: string) => engine.saveServiceKey(service, key),
    onSuccess: () => {
      setKey("");
      return queryClient.invalidateQueries({ queryKey: keyOf(service) });
    },
  });
  const typed = key.trim();
  return (
    <Form className="settings-line" onSubmit={() => typed && save.mutate(typed)}>
      <Field
        name={`${service}_key`}
        type="password"
        label={t("toolSettings.key", { name })}
        placeholder={isSaved ? t("settings.keySaved") : undefined}
        value={key}
        onChange={setKey}
      />
      {isSaved && !typed ? (
        <Button key="remove" busy={save.isPending} onClick={() => save.mutate("")}>
          {t("toolSettings.remove")}
        </Button>
      ) : (
        <Button key="save" type="submit" disabled={!typed} busy={save.isPending}>
          {t("settings.save")}
        </Button>
      )}
      {save.error && <ProblemNotice problem={save.error} />}
    </Form>
  );
}
