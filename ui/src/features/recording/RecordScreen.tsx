import "./recording.css";
import { useMutation } from "@tanstack/react-query";
import { CircleDot } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine } from "../../api";
import { Button } from "../../components/Button";
import { Field } from "../../components/Field";
import { Form } from "../../components/Form";
import { ProblemNotice } from "../../components/Notice";
import { Page } from "../../components/Page";
import { Select } from "../../components/Select";
import { useLanguage } from "../../locales";
import { navigate } from "../../state/navigation";
import { BLANK_TASK, useDraft } from "../launcher/draft";
import { useProfiles } from "../launcher/ProfileField";
import { useFlightSample } from "../launcher/templates/useTemplates";

const STAGES = ["first", "second", "third"] as const;

/** Asks where a recording begins. With `collect`, it begins by pointing at a list. */
export function RecordScreen({ collect = false }: { collect?: boolean }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const [url, setUrl] = useState(useDraft.getState().url);
  const [profile, setProfile] = useState("");
  const profiles = useProfiles();
  const practiceUrl = useFlightSample().sample?.task.url;
  const starting = useMutation({
    mutationFn: () => {
      const task = { ...BLANK_TASK, url: url.trim(), profile: profile || null };
      return engine.startRecording(task, collect ? "list" : null, language);
    },
    onSuccess: (id) => navigate({ screen: "run", id }),
  });
  const way = collect ? "collect" : "show";
  return (
    <Page
      className="record"
      title={t(collect ? "launcher.template.collect.title" : "recording.title")}
      lead={t(`recording.${way}.lead`)}
    >
      <Form className="card stack" onSubmit={starting.mutate}>
        <div className="record-address row">
          <Field
            autoFocus
            name="url"
            inputMode="url"
            label={t("launcher.url")}
            placeholder={t(`recording.${way}.placeholder`)}
            value={url}
            onChange={setUrl}
          />
          {profiles.length > 0 && (
            <div className="field">
              <span className="field-label">{t("launcher.profile.label")}</span>
              <Select
                name="profile"
                label={t("launcher.profile.label")}
                value={profile}
                options={[
                  { value: "", label: t("launcher.profile.fresh") },
                  ...profiles.map(({ name }) => ({ value: name, label: name })),
                ]}
                onChange={setProfile}
              />
            </div>
          )}
          <Button type="submit" variant="primary" icon={CircleDot} disabled={!url.trim()} busy={starting.isPending}>
            {t("recording.start")}
          </Button>
        </div>
        {starting.error && <ProblemNotice problem={starting.error} />}
        <div className="row">
          <p className="caption grow">{t("recording.privacy")}</p>
          {practiceUrl && !collect && (
            <Button variant="quiet" small onClick={() => setUrl(practiceUrl)}>
              {t("recording.practice")}
            </Button>
          )}
        </div>
      </Form>
      <ol className="record-stages">
        {STAGES.map((stage, index) => (
          <li key={stage}>
            <span className="recording-number">{index + 1}</span>
            <strong>{t(`recording.${way}.${stage}`)}</strong>
            <p className="caption">{t(`recording.${way}.${stage}Hint`)}</p>
          </li>
        ))}
      </ol>
    </Page>
  );
}
