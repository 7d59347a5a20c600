import "./tools.css";
import { Check, TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { ListSummary } from "../../../api";
import { Meter } from "../../../components/Meter";
import { say } from "../../../locales/facts";
import { listPhrase } from "../../../locales/phrases";

/** How much of a list was read, and why no more. While it is still `underWay`, a part is no fault. */
export function ListCount({ list, underWay }: { list: ListSummary; underWay?: boolean }) {
  const { t } = useTranslation();
  const { title, pages, filters, order, complete, gap, rows, total } = list;
  const facts = [
    title,
    pages > 1 && t("list.pages", { count: pages }),
    ...filters,
    order && t(order.descending ? "list.descending" : "list.ascending", { column: order.column }),
  ];
  const about = facts.filter(Boolean).join(" · ");
  const count = listPhrase(t, list, underWay);
  const Icon = complete ? Check : TriangleAlert;
  return (
    <div className="list-count" data-tone={underWay ? "accent" : complete ? "good" : "warn"}>
      <p className="row">
        {!underWay && <Icon className="toned" />}
        <strong className="toned">{count}</strong>
        <span className="caption truncate" title={about}>
          {about}
        </span>
      </p>
      {underWay && total !== null && <Meter label={count} total={total} parts={[["accent", Math.min(rows, total)]]} />}
      {!underWay && !complete && <p className="prose">{t("list.part", { why: say(gap, t("list.noEnd")) })}</p>}
    </div>
  );
}
