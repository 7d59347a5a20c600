import "./evals.css";
import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { engine, type Settings } from "../../api";
import { ProgressBadge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { ProblemNotice } from "../../components/Notice";
import { Shelf } from "../../components/Shelf";
import { datePhrase } from "../../locales/phrases";
import { navigate } from "../../state/navigation";
import { EvaluationPane } from "./EvaluationPane";
import { NewEvaluation } from "./NewEvaluation";

const REFRESH_MS = 3000;

export function EvalsScreen({ id, settings }: { id?: string; settings: Settings }) {
  const { t, i18n } = useTranslation();
  const { data: evaluations = [], error } = useQuery({
    queryKey: ["evals", "list"],
    queryFn: engine.evaluations,
    refetchInterval: REFRESH_MS,
  });
  const items = evaluations.map(({ id, request, started_at, progress }) => ({
    id,
    title: request.suite,
    caption: datePhrase(i18n.language, started_at),
    badge: progress !== "finished" && <ProgressBadge progress={progress} />,
  }));
  const newButton = (
    <Button icon={Plus} aria-pressed={id === undefined} onClick={() => navigate({ screen: "evals" })}>
      {t("evals.new")}
    </Button>
  );
  return (
    <Shelf
      title={t("evals.title")}
      actions={newButton}
      items={items}
      open={id}
      onOpen={(id) => navigate({ screen: "evals", id })}
    >
      <div className="shelf-pane stack">
        {error && <ProblemNotice problem={error} />}
        {id ? (
          <EvaluationPane key={id} id={id} others={items.filter((item) => item.id !== id)} />
        ) : (
          <NewEvaluation settings={settings} />
        )}
      </div>
    </Shelf>
  );
}
