import { ChevronsUpDown, Footprints } from "lucide-react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import type { RunResult } from "../../api";
import { ResultBadge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { meaningPhrase } from "../../locales/phrases";
import { navigate } from "../../state/navigation";
import { mayHaveChanged } from "../run/proof/writes";
import { ResultFiles } from "../run/result/ResultFiles";
import { Request } from "./Said";

/** A turn as its result alone tells it, so that a long conversation loads no logs. */
export const FoldedTurn = memo(function FoldedTurn({ result }: { result: RunResult }) {
  const { t } = useTranslation();
  const { id, task, turn, answer, problem, data, writes } = result;
  const changes = writes.filter(mayHaveChanged).length;
  return (
    <li className="turn">
      <Request text={task} turn={turn} />
      {answer ? (
        <p className="turn-answer prose">{answer}</p>
      ) : (
        <p className="muted">{problem ? t(`problem.${problem.code}.what`) : meaningPhrase(t, result)}</p>
      )}
      <ResultFiles result={result} />
      <div className="turn-facts row wrap">
        <ResultBadge result={result} />
        {data.length > 0 && <span className="caption">{t("unit.rows", { count: data.length })}</span>}
        {changes > 0 && <span className="caption">{t("write.count", { count: changes })}</span>}
        <div className="row">
          <Button variant="quiet" small icon={ChevronsUpDown} onClick={() => navigate({ screen: "run", id })}>
            {t("conversation.unfold")}
          </Button>
          <Button variant="quiet" small icon={Footprints} onClick={() => navigate({ screen: "run", id, steps: true })}>
            {t("conversation.steps")}
          </Button>
        </div>
      </div>
    </li>
  );
});
