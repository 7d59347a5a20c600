import { useMutation } from "@tanstack/react-query";
import { List, PlugZap } from "lucide-react";
import { useTranslation } from "react-i18next";
import { type ConnectionTest, engine, type ModelSettings } from "../../api";
import { Button } from "../../components/Button";
import { Form } from "../../components/Form";
import { Notice, ProblemNotice } from "../../components/Notice";
import { Section } from "../../components/Page";
import { say } from "../../locales/facts";
import { durationPhrase } from "../../locales/phrases";
import { isWebAddress } from "./address";
import { ListedModels } from "./ListedModels";
import { LocalServers } from "./LocalServers";
import { ModelFields, type ModelForm, NO_MODEL } from "./ModelFields";
import { SaveRow } from "./SaveRow";
import { useEndpointForm } from "./useEndpointForm";

/** The examiner has commands of its own, which never send it the main model's key. */
const ROLES = {
  model: {
    prefix: "",
    testConnection: engine.testConnection,
    listModels: engine.listModels,
    words: { title: "settings.model", hint: "settings.modelHint", remove: "settings.removeModel" },
  },
  examiner: {
    prefix: "examiner_",
    testConnection: engine.testExaminer,
    listModels: engine.listExaminers,
    words: { title: "examiner.title", hint: "examiner.hint", remove: "examiner.remove" },
  },
} as const;

export function ModelSection({ name, saved }: { name: keyof typeof ROLES; saved: ModelSettings | null }) {
  const { t } = useTranslation();
  const { prefix, testConnection, listModels, words } = ROLES[name];
  const endpoint = useEndpointForm(name, saved, NO_MODEL);
  const test = useMutation({
    mutationFn: async ({ model, key, keep }: typeof endpoint) => {
      const result = await testConnection(model, key || null);
      if (result.calls_tools) await keep();
      return result;
    },
    // A service that lists no models may still work, and the test's result takes that fault's place.
    onMutate: () => {
      if (list.isError) list.reset();
    },
  });
  // Only on request: the key goes along, and a half-typed address may be someone else's.
  const list = useMutation({ mutationFn: () => listModels(endpoint.model, endpoint.key || null) });
  const edit = (changes: Partial<ModelForm>) => {
    endpoint.edit(changes);
    test.reset();
    if (changes.base_url !== undefined || list.isError) list.reset();
  };
  const listsNone = list.error?.code === "not_found" ? list.error : null;
  const problem = endpoint.save.error ?? test.error ?? (listsNone ? null : list.error);
  const listButton = (
    <Button
      icon={List}
      busy={list.isPending}
      disabled={!isWebAddress(endpoint.model.base_url)}
      onClick={() => list.mutate()}
    >
      {t("settings.listModels")}
    </Button>
  );

  return (
    <Section title={t(words.title)} aside={<p className="caption">{t(words.hint)}</p>}>
      <Form className="card settings-card" onSubmit={endpoint.submit}>
        <div className="stack">
          <ModelFields
            prefix={prefix}
            form={endpoint.form}
            showErrors={endpoint.showErrors}
            action={listButton}
            onChange={edit}
          >
            {list.data && (
              <ListedModels models={list.data} typed={endpoint.model.model} onChoose={(model) => edit({ model })} />
            )}
            {listsNone && <Notice tone="warn" text={say(listsNone.fact, listsNone.message)} />}
          </ModelFields>
          {problem ? <ProblemNotice problem={problem} /> : test.data && <TestNotice test={test.data} />}
          <SaveRow endpoint={endpoint} removeLabel={t(words.remove)}>
            <Button
              icon={PlugZap}
              busy={test.isPending}
              onClick={() => endpoint.ifComplete(() => test.mutate(endpoint))}
            >
              {t("settings.test")}
            </Button>
          </SaveRow>
        </div>
        <LocalServers chosen={endpoint.model} onChoose={(local) => edit({ ...local, key: "" })} />
      </Form>
    </Section>
  );
}

function TestNotice({ test }: { test: ConnectionTest }) {
  const { t } = useTranslation();
  if (!test.calls_tools) return <Notice tone="warn" title={t("settings.noTools")} text={t("settings.noToolsHint")} />;
  const text = t("settings.testPassedHint", { duration: durationPhrase(t, test.duration_ms) });
  return <Notice tone="good" title={t("settings.testPassed")} text={text} />;
}
