import "./routines.css";
import { useQuery } from "@tanstack/react-query";
import { CircleDot, Import } from "lucide-react";
import { useTranslation } from "react-i18next";
import { engine, type RoutineSummary, useSettings } from "../../api";
import { Badge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { Loading } from "../../components/EmptyState";
import { FileButton } from "../../components/FileButton";
import { ProblemNotice } from "../../components/Notice";
import { Shelf, type ShelfItem } from "../../components/Shelf";
import { useLanguage } from "../../locales";
import { navigate } from "../../state/navigation";
import { toastProblem } from "../../state/toasts";
import { Editor } from "./editor/Editor";
import { RoutinePane } from "./RoutinePane";
import { SamplePane } from "./SamplePane";
import { SaveDialog } from "./SaveDialog";
import { useChange } from "./useChange";

// A batch or the command line can add a repair, or a routine, while the list is shown.
const REFRESH_MS = 2000;

const open = (name: string) => navigate({ screen: "routines", name });

export function RoutinesScreen({ name, save, edit }: { name?: string; save?: string; edit?: boolean }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const listing = useQuery({
    queryKey: ["routines", "list", language],
    queryFn: () => engine.routines(language),
    placeholderData: (earlier) => earlier,
    refetchInterval: REFRESH_MS,
  });
  const { data: routines, error } = listing;
  const sample = useSample(routines);
  const importing = useChange(engine.importRoutine);

  const named = routines?.find((routine) => routine.name === name);
  if (edit && named) return <Editor key={named.name} routine={named} />;
  if (edit && listing.isFetching) return <Loading />;

  const routine = named ?? (sample && sample.name === name ? undefined : routines?.[0]);
  const badge = ({ fault, repair }: RoutineSummary) =>
    fault ? (
      <Badge tone="bad">{t("routines.unreadable")}</Badge>
    ) : (
      repair && <Badge tone="warn">{t("routines.repair.badge")}</Badge>
    );
  const actions = (
    <>
      <FileButton
        name="routine_file"
        accept=".toml"
        onFiles={([file]) => file && importing.mutate(file, { onSuccess: open, onError: toastProblem })}
      >
        <Import />
        {t("routines.import")}
      </FileButton>
      <div className="routine-record">
        <Button icon={CircleDot} onClick={() => navigate({ screen: "record" })}>
          {t("recording.title")}
        </Button>
      </div>
    </>
  );
  const items: ShelfItem[] = (routines ?? []).map((it) => ({
    id: it.name,
    title: it.name,
    caption: it.task,
    badge: badge(it),
  }));
  if (sample) {
    const badge = <Badge tone="neutral">{t("routines.sample.badge")}</Badge>;
    items.push({ id: sample.name, title: t("routines.sample.title"), caption: t("routines.sample.where"), badge });
  }
  return (
    <Shelf title={t("routines.title")} actions={actions} items={items} open={(routine ?? sample)?.name} onOpen={open}>
      {routine ? (
        <RoutinePane key={routine.name} routine={routine} />
      ) : error ? (
        <div className="shelf-pane stack">
          <ProblemNotice problem={error} />
        </div>
      ) : sample ? (
        <SamplePane key={language} sample={sample} />
      ) : (
        <Loading />
      )}
      {save && <SaveDialog run={save} />}
    </Shelf>
  );
}

/** It is listed for those with no routine or no model, until they have a copy of it. */
function useSample(routines?: RoutineSummary[]): RoutineSummary | undefined {
  const language = useLanguage();
  const hasModel = Boolean(useSettings().data?.model);
  const { data } = useQuery({ queryKey: ["sample-routine", language], queryFn: () => engine.sampleRoutine(language) });
  const isWanted = routines && (routines.length === 0 || !hasModel) && routines.every((it) => it.name !== data?.name);
  return isWanted ? data : undefined;
}
