import { useMutation } from "@tanstack/react-query";
import { Check, PlugZap } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { type ConnectionTest, engine, type ModelSettings, useSaveSettings } from "../../api";
import { Button } from "../../components/Button";
import { Notice, ProblemNotice } from "../../components/Notice";
import { Section } from "../../components/Page";
import { durationPhrase } from "../../locales/phrases";
import { LocalServers } from "./LocalServers";
import { isComplete, ModelFields, type ModelForm } from "./ModelFields";

const BLANK: ModelForm = { base_url: "", model: "", key: "" };

export function ModelSection({ saved }: { saved: ModelSettings | null }) {
  const { t } = useTranslation();
  const [edited, setEdited] = useState<ModelForm | null>(null);
  const [showErrors, setShowErrors] = useState(false);
  const form = edited ?? { ...BLANK, ...saved };
  const model = { base_url: form.base_url.trim(), model: form.model.trim() };
  const key = form.key.trim();

  const save = useSaveSettings();
  const test = useMutation({ mutationFn: () => engine.testConnection(model, key || null) });
  const edit = (changes: Partial<ModelForm>) => {
    setEdited({ ...form, ...changes });
    test.reset();
    save.reset();
  };
  const ifComplete = (action: () => void) => {
    setShowErrors(!isComplete(form));
    if (isComplete(form)) action();
  };
  const store = (model: ModelSettings | null) => save.mutate({ model, key }, { onSuccess: () => setEdited(null) });
  const problem = save.error ?? test.error;

  return (
    <Section title={t("settings.model")} aside={<p className="caption">{t("settings.modelHint")}</p>}>
      <form
        className="card settings-card"
        onSubmit={(event) => {
          event.preventDefault();
          ifComplete(() => store(model));
        }}
      >
        <div className="stack">
          <ModelFields form={form} showErrors={showErrors} onChange={edit} />
          {problem ? <ProblemNotice problem={problem} /> : test.data && <TestNotice test={test.data} />}
          <div className="row">
            <Button type="submit" variant="primary" busy={save.isPending}>
              {t("settings.save")}
            </Button>
            <Button icon={PlugZap} busy={test.isPending} onClick={() => ifComplete(test.mutate)}>
              {t("settings.test")}
            </Button>
            <p className="caption row grow" role="status">
              {!edited && saved && <Check className="toned" data-tone="good" />}
              {edited ? t("settings.unsaved") : saved && t("settings.saved")}
            </p>
            {saved && (
              <Button variant="quiet" onClick={() => store(null)}>
                {t("settings.removeModel")}
              </Button>
            )}
          </div>
        </div>
        <LocalServers chosen={model} onChoose={(local) => edit({ ...local, key: "" })} />
      </form>
    </Section>
  );
}

function TestNotice({ test }: { test: ConnectionTest }) {
  const { t } = useTranslation();
  if (!test.calls_tools) return <Notice tone="warn" title={t("settings.noTools")} text={t("settings.noToolsHint")} />;
  const text = t("settings.testPassedHint", { duration: durationPhrase(t, test.duration_ms) });
  return <Notice tone="good" title={t("settings.testPassed")} text={text} />;
}
