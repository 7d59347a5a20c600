import { Star } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Button } from "../../components/Button";
import { Select } from "../../components/Select";
import { type Filters, isFiltered, NO_FILTERS, PERIODS, useFilters } from "./filters";
import { useFacets } from "./useRuns";

const OUTCOMES = ["verified", "unverified", "failed", "blocked", "stopped", "interrupted", "running"] as const;

export function FilterBar() {
  const { t } = useTranslation();
  const filters = useFilters();
  const facets = useFacets().data;
  const choice = (name: "outcome" | "site" | "model" | "period", options: { value: string; label: string }[]) => (
    <Select
      name={name}
      label={t(`history.filter.${name}`)}
      value={filters[name]}
      options={name === "period" ? options : [{ value: "", label: t(`history.every.${name}`) }, ...options]}
      onChange={(value) => useFilters.setState({ [name]: value } as Partial<Filters>)}
    />
  );
  // A chosen value stays on offer after its last run is deleted.
  const offered = (values: string[] | undefined, chosen: string) =>
    [...new Set([...(values ?? []), chosen])].filter(Boolean).map((value) => ({ value, label: value }));
  const outcomes = OUTCOMES.map((value) => ({ value, label: t(`outcome.${value}`) }));
  const periods = PERIODS.map((value) => ({ value, label: t(`history.period.${value}`) }));

  return (
    <div className="history-filters row wrap">
      {choice("outcome", outcomes)}
      {choice("site", offered(facets?.sites, filters.site))}
      {choice("model", offered(facets?.models, filters.model))}
      {choice("period", periods)}
      {filters.period === "custom" &&
        (["firstDay", "lastDay"] as const).map((name) => (
          <label key={name} className="row caption">
            {t(`history.filter.${name}`)}
            <input
              type="date"
              className="framed"
              name={name}
              value={filters[name]}
              onChange={(event) => useFilters.setState({ [name]: event.target.value })}
            />
          </label>
        ))}
      <Button
        icon={Star}
        aria-pressed={filters.starred}
        onClick={() => useFilters.setState({ starred: !filters.starred })}
      >
        {t("history.starred")}
      </Button>
      {isFiltered(filters) && (
        <Button variant="quiet" onClick={() => useFilters.setState(NO_FILTERS)}>
          {t("history.clear")}
        </Button>
      )}
    </div>
  );
}
