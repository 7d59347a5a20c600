import "./routines.css";
import { useQuery } from "@tanstack/react-query";
import { Import, Repeat } from "lucide-react";
import { useTranslation } from "react-i18next";
import { engine, type RoutineSummary } from "../../api";
import { Badge } from "../../components/Badge";
import { EmptyState, Loading } from "../../components/EmptyState";
import { FileButton } from "../../components/FileButton";
import { ProblemNotice } from "../../components/Notice";
import { Shelf } from "../../components/Shelf";
import { useLanguage } from "../../locales";
import { navigate } from "../../state/navigation";
import { toastProblem } from "../../state/toasts";
import { RoutinePane } from "./RoutinePane";
import { SaveDialog } from "./SaveDialog";
import { useChange } from "./useChange";

// A batch or the command line can add a repair, or a routine, while the list is shown.
const REFRESH_MS = 2000;

const open = (name: string) => navigate({ screen: "routines", name });

export function RoutinesScreen({ name, save }: { name?: string; save?: string }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const { data: routines, error } = useQuery({
    queryKey: ["routines", "list", language],
    queryFn: () => engine.routines(language),
    placeholderData: (earlier) => earlier,
    refetchInterval: REFRESH_MS,
  });
  const importing = useChange(engine.importRoutine);
  const routine = routines?.find((routine) => routine.name === name) ?? routines?.[0];
  const badge = ({ fault, repair }: RoutineSummary) =>
    fault ? (
      <Badge tone="bad">{t("routines.unreadable")}</Badge>
    ) : (
      repair && <Badge tone="warn">{t("routines.repair.badge")}</Badge>
    );
  const importButton = (
    <FileButton
      name="routine_file"
      accept=".toml"
      onFiles={([file]) => file && importing.mutate(file, { onSuccess: open, onError: toastProblem })}
    >
      <Import />
      {t("routines.import")}
    </FileButton>
  );
  const items = routines?.map((it) => ({ id: it.name, title: it.name, caption: it.task, badge: badge(it) }));
  return (
    <Shelf title={t("routines.title")} actions={importButton} items={items ?? []} open={routine?.name} onOpen={open}>
      {routine ? (
        <RoutinePane key={routine.name} routine={routine} />
      ) : error ? (
        <div className="shelf-pane stack">
          <ProblemNotice problem={error} />
        </div>
      ) : routines ? (
        <EmptyState icon={Repeat} title={t("routines.empty")}>
          <p className="routine-hint">{t("routines.emptyHint")}</p>
        </EmptyState>
      ) : (
        <Loading />
      )}
      {save && <SaveDialog run={save} />}
    </Shelf>
  );
}
