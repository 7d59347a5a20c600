import { useTranslation } from "react-i18next";
import type { ModelSettings } from "../../api";
import { Form } from "../../components/Form";
import { ProblemNotice } from "../../components/Notice";
import { Section } from "../../components/Page";
import { EndpointFields, NO_MODEL } from "./ModelFields";
import { SaveRow } from "./SaveRow";
import { useEndpointForm } from "./useEndpointForm";

export function EmbeddingsSection({ saved }: { saved: ModelSettings | null }) {
  const { t } = useTranslation();
  const endpoint = useEndpointForm("embeddings", saved, NO_MODEL);
  const { form, showErrors, edit, save } = endpoint;
  return (
    <Section title={t("settings.embeddings")} aside={<p className="caption">{t("settings.embeddingsHint")}</p>}>
      <Form className="card settings-card" onSubmit={endpoint.submit}>
        <div className="stack">
          <EndpointFields prefix="embeddings_" form={form} showErrors={showErrors} onChange={edit} />
          {save.error && <ProblemNotice problem={save.error} />}
          <SaveRow endpoint={endpoint} removeLabel={t("settings.removeEmbeddings")} />
        </div>
      </Form>
    </Section>
  );
}
