import { Search } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { SearchEngine } from "../../../api";
import { ExternalLink } from "../../../components/ExternalLink";
import { Notice } from "../../../components/Notice";
import { say } from "../../../locales/facts";
import { argumentText } from "../../../locales/stepPhrase";
import { Sheet, type ToolViewProps } from "./Sheet";

export function SearchView({ call, step }: ToolViewProps) {
  const { t } = useTranslation();
  const detail = step.report?.detail;
  const { engine, hits, misses } = detail?.kind === "search" ? detail : { engine: null, hits: [], misses: [] };
  const named = (engine: SearchEngine) => ({ engine: t(`toolSettings.engines.${engine}`) });
  const source = engine && <p className="caption">{t("work.search.hits", { count: hits.length, ...named(engine) })}</p>;
  return (
    <Sheet step={step} icon={Search} title={argumentText(call, "query") || t("work.search.title")} aside={source}>
      {misses.map(({ engine, kind, cause, fact }) => (
        <Notice
          key={engine}
          tone={kind === "no_results" ? "neutral" : "warn"}
          title={t(`work.search.${kind}`, named(engine))}
          detail={kind === "no_results" ? undefined : say(fact, cause)}
        />
      ))}
      <ol className="tool-hits stack">
        {hits.map(({ title, url, snippet }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: an engine may give one address twice
          <li key={index}>
            <h3 className="prose">
              <ExternalLink url={url}>{title || url}</ExternalLink>
            </h3>
            <p className="caption truncate">{url}</p>
            <p className="prose">{snippet}</p>
          </li>
        ))}
      </ol>
    </Sheet>
  );
}
