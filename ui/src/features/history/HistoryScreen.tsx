import "./history.css";
import { History, SearchX } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { queryClient } from "../../api";
import { Button } from "../../components/Button";
import { EmptyState, Loading } from "../../components/EmptyState";
import { ProblemNotice } from "../../components/Notice";
import { navigate } from "../../state/navigation";
import { ChosenBar } from "./ChosenBar";
import { FilterBar } from "./FilterBar";
import { isFiltered, NO_FILTERS, queryOf, useFilters } from "./filters";
import { HistoryFooter } from "./HistoryFooter";
import { RunList } from "./RunList";
import { SearchBox } from "./SearchBox";
import { useChosen, useRunActions } from "./useRunActions";
import { useRuns } from "./useRuns";

export function HistoryScreen() {
  const { t } = useTranslation();
  const filters = useFilters();
  const query = queryOf(filters, new Date());
  const { runs, error, olderError, loadOlder } = useRuns(query);
  const actions = useRunActions(query);
  const isChoosing = useChosen((rows) => rows.length > 0);

  // A run that starts or ends may bring a site or a model to filter by. A search brings none.
  const newest = isFiltered(filters) ? undefined : runs?.[0];
  const arrival = newest && `${newest.id} ${newest.outcome}`;
  useEffect(() => {
    if (!arrival) return;
    for (const queryKey of [["history", "facets"], ["disk-use"]]) void queryClient.invalidateQueries({ queryKey });
  }, [arrival]);

  return (
    <div className="history">
      <header>
        <div className="row">
          <h1 className="grow">{t("history.title")}</h1>
          <SearchBox />
        </div>
        <FilterBar />
        {error && <ProblemNotice problem={error} />}
        {olderError && loadOlder && (
          <ProblemNotice problem={olderError} action={<Button onClick={loadOlder}>{t("history.retry")}</Button>} />
        )}
      </header>
      {runs?.length ? (
        <RunList key={JSON.stringify(query)} runs={runs} actions={actions} loadOlder={olderError ? null : loadOlder} />
      ) : (
        <div>{runs ? <NoRuns filtered={isFiltered(filters)} /> : !error && <Loading />}</div>
      )}
      {isChoosing ? <ChosenBar query={query} listed={runs ?? []} /> : <HistoryFooter />}
    </div>
  );
}

function NoRuns({ filtered }: { filtered: boolean }) {
  const { t } = useTranslation();
  return filtered ? (
    <EmptyState icon={SearchX} title={t("history.noMatch")}>
      <p>{t("history.noMatchHint")}</p>
      <Button onClick={() => useFilters.setState(NO_FILTERS)}>{t("history.showAll")}</Button>
    </EmptyState>
  ) : (
    <EmptyState icon={History} title={t("history.empty")}>
      <p>{t("history.emptyHint")}</p>
      <Button onClick={() => navigate({ screen: "launcher" })}>{t("history.start")}</Button>
    </EmptyState>
  );
}
