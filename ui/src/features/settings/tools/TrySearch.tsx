import { useMutation } from "@tanstack/react-query";
import { Search as SearchIcon } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type Search } from "../../../api";
import { Button } from "../../../components/Button";
import { ExternalLink } from "../../../components/ExternalLink";
import { Field } from "../../../components/Field";
import { Form } from "../../../components/Form";
import { Notice, ProblemNotice } from "../../../components/Notice";
import { say } from "../../../locales/facts";

const SHOWN_HITS = 3;
const TONES = { no_results: "neutral", blocked: "warn", failed: "bad" } as const;

export function TrySearch() {
  const { t } = useTranslation();
  const [query, setQuery] = useState("");
  // It queues behind the saving of an address that was only just typed.
  const search = useMutation({ scope: { id: "settings" }, mutationFn: engine.trySearch });
  return (
    <div className="stack">
      <Form className="settings-line" onSubmit={() => search.mutate(query.trim())}>
        <Field name="query" label={t("toolSettings.try")} value={query} onChange={setQuery} />
        <Button type="submit" icon={SearchIcon} disabled={!query.trim()} busy={search.isPending}>
          {t("toolSettings.go")}
        </Button>
      </Form>
      {search.error && <ProblemNotice problem={search.error} />}
      {search.data && <Found search={search.data} />}
    </div>
  );
}

function Found({ search: { engine: source, hits, misses } }: { search: Search }) {
  const { t } = useTranslation();
  return (
    <>
      {misses.map(({ engine, kind, cause, fact }) => (
        <Notice
          key={engine}
          tone={TONES[kind]}
          title={t(`toolSettings.misses.${kind}`, { name: t(`toolSettings.engines.${engine}`) })}
          detail={kind === "no_results" ? undefined : say(fact, cause)}
        />
      ))}
      {source && <Notice tone="good" title={t("toolSettings.found", { name: t(`toolSettings.engines.${source}`) })} />}
      {hits.slice(0, SHOWN_HITS).map(({ title, url, snippet }) => (
        <div key={url} className="settings-hit">
          <ExternalLink url={url}>{title}</ExternalLink>
          <p className="caption truncate">{snippet}</p>
        </div>
      ))}
    </>
  );
}
