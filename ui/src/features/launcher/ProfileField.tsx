import { useMutation, useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type Profile, queryClient } from "../../api";
import { Button } from "../../components/Button";
import { Field } from "../../components/Field";
import { FormDialog } from "../../components/Form";
import { ProblemNotice } from "../../components/Notice";
import { Select } from "../../components/Select";
import { useLogins } from "../logins/useLogins";
import { editDraft, useDraft } from "./draft";

/** Asked for again and again, since a terminal may take or free a profile. */
export function useProfiles(): Profile[] {
  return useQuery({ queryKey: ["profiles"], queryFn: engine.profiles, refetchInterval: 1500 }).data ?? [];
}

export function ProfileField({ chosen }: { chosen: string | null }) {
  const { t } = useTranslation();
  const [naming, setNaming] = useState(false);
  const known = useProfiles();
  const host = useDraft(({ url }) =>
    url
      .trim()
      .replace(/^\w+:\/\//, "")
      .split(/[/?#]/)[0]
      ?.toLowerCase(),
  );
  const login = useLogins()?.find(({ site }) => site === host);
  const fresh = login ? t("logins.usedHere", { site: login.site }) : t("launcher.profile.forgets");
  const profiles =
    chosen && !known.some(({ name }) => name === chosen) ? [...known, { name: chosen, in_use: false }] : known;
  const options = profiles.map(({ name, in_use }) => ({
    value: name,
    label: in_use ? t("launcher.profile.inUse", { name }) : name,
  }));
  return (
    <div className="field composer-profile">
      <span className="field-label">{t("launcher.profile.label")}</span>
      <div className="row">
        <Select
          name="profile"
          label={t("launcher.profile.label")}
          value={chosen ?? ""}
          options={[{ value: "", label: t("launcher.profile.fresh") }, ...options]}
          onChange={(name) => editDraft({ profile: name || null })}
        />
        <Button icon={Plus} onClick={() => setNaming(true)}>
          {t("launcher.profile.new")}
        </Button>
      </div>
      <p className="caption">{chosen ? t("launcher.profile.keeps") : fresh}</p>
      {naming && <NewProfile taken={known} onClose={() => setNaming(false)} />}
    </div>
  );
}

function NewProfile({ taken, onClose }: { taken: Profile[]; onClose(): void }) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const create = useMutation({
    mutationFn: async () => (taken.some((other) => other.name === name) ? undefined : engine.createProfile(name)),
    onSuccess: () => {
      editDraft({ profile: name });
      queryClient.invalidateQueries({ queryKey: ["profiles"] });
      onClose();
    },
  });
  const isWrong = create.error?.code === "bad_input";

  return (
    <FormDialog
      title={t("launcher.profile.new")}
      verb={t("launcher.profile.create")}
      ready={name !== ""}
      busy={create.isPending}
      onSubmit={create.mutate}
      onClose={onClose}
    >
      <Field
        name="profileName"
        label={t("launcher.profile.name")}
        hint={t("launcher.profile.keeps")}
        error={isWrong && t("launcher.profile.wrongName")}
        value={typed}
        onChange={setTyped}
      />
      {create.error && !isWrong && <ProblemNotice problem={create.error} />}
    </FormDialog>
  );
}
