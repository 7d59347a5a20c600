import { ArrowDown, ArrowUp } from "lucide-react";
import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { SearchEngine, SearchSettings } from "../../../api";
import { Badge } from "../../../components/Badge";
import { Button } from "../../../components/Button";
import { isWebAddress } from "../address";
import { SettingsCard } from "../SettingsCard";
import { useSaveGroup } from "../useSaveGroup";
import { SavedField } from "./SavedField";
import { ServiceKey, useHasServiceKey } from "./ServiceKey";
import { TrySearch } from "./TrySearch";

/** In the order that a run uses until the person chooses one. */
const ENGINES: SearchEngine[] = ["searxng", "brave", "tavily", "duckduckgo", "bing", "baidu"];

export function SearchSection({ search }: { search: SearchSettings }) {
  const { t } = useTranslation();
  const save = useSaveGroup("search");
  const saveAddress = (url: string) =>
    save.mutate(({ urls: { searxng: _, ...others } }) => ({ urls: url ? { ...others, searxng: url } : others }));
  return (
    <SettingsCard title={t("toolSettings.search")} hint={t("toolSettings.searchHint")} problem={save.error}>
      <div className="settings-search">
        <Engines
          search={search}
          onChange={(change) => save.mutate(({ order }) => ({ order: change(order ?? ENGINES) }))}
        />
        <div className="stack">
          <SavedField
            name="searxng_url"
            label={t("toolSettings.address", { name: "SearXNG" })}
            placeholder="https://searx.example.org"
            saved={search.urls.searxng ?? ""}
            faultOf={(url) => url !== "" && !isWebAddress(url) && t("settings.badUrl")}
            onSave={saveAddress}
          />
          <ServiceKey service="brave" name="Brave" />
          <ServiceKey service="tavily" name="Tavily" />
        </div>
      </div>
      <TrySearch />
    </SettingsCard>
  );
}

interface EnginesProps {
  search: SearchSettings;
  onChange(change: (order: SearchEngine[]) => SearchEngine[]): void;
}

function Engines({ search, onChange }: EnginesProps) {
  const { t } = useTranslation();
  const on = [...new Set(search.order ?? ENGINES)];
  const lacks: Partial<Record<SearchEngine, string | false>> = {
    searxng: !search.urls.searxng && t("toolSettings.needsAddress"),
    brave: !useHasServiceKey("brave") && t("toolSettings.needsKey"),
    tavily: !useHasServiceKey("tavily") && t("toolSettings.needsKey"),
  };
  // A row that moves in the document loses the focus.
  const pressed = useRef<HTMLElement>(null);
  useEffect(() => {
    if (search.order && document.activeElement === document.body) pressed.current?.focus();
  }, [search.order]);
  const change = (control: HTMLElement, to: Parameters<typeof onChange>[0]) => {
    pressed.current = control;
    onChange(to);
  };
  return (
    <ol className="settings-engines">
      {[...on, ...ENGINES.filter((engine) => !on.includes(engine))].map((engine) => {
        const [name, place] = [t(`toolSettings.engines.${engine}`), on.indexOf(engine)];
        const mover = (by: 1 | -1) => (
          <Button
            small
            variant="quiet"
            icon={by < 0 ? ArrowUp : ArrowDown}
            aria-label={t(by < 0 ? "toolSettings.earlier" : "toolSettings.later", { name })}
            aria-disabled={on[place + by] === undefined}
            onClick={({ currentTarget }) => change(currentTarget, (order) => moved(order, engine, by))}
          />
        );
        return (
          <li key={engine} className="row">
            <label className="row grow">
              <input
                type="checkbox"
                name={engine}
                checked={place >= 0}
                onChange={({ target }) => change(target, (order) => toggled(order, engine))}
              />
              {name}
              {place >= 0 && lacks[engine] && <Badge tone="neutral">{lacks[engine]}</Badge>}
            </label>
            {place >= 0 && mover(-1)}
            {place >= 0 && mover(1)}
          </li>
        );
      })}
    </ol>
  );
}

function toggled(order: SearchEngine[], engine: SearchEngine): SearchEngine[] {
  return order.includes(engine) ? order.filter((other) => other !== engine) : [...order, engine];
}

function moved(order: SearchEngine[], engine: SearchEngine, by: number): SearchEngine[] {
  const others = order.filter((other) => other !== engine);
  others.splice(Math.max(0, order.indexOf(engine) + by), 0, engine);
  return others;
}
