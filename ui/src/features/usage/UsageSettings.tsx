import "./usage.css";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type Price, type Settings, type Spending } from "../../api";
import { Button } from "../../components/Button";
import { ProblemNotice } from "../../components/Notice";
import { Section } from "../../components/Page";
import { Table } from "../../components/Table";
import { SettingsCard } from "../settings/SettingsCard";
import { costPhrase, moneyPhrase, priceOf, tokensOf } from "./cost";
import { PriceDialog } from "./PriceDialog";

const REFRESH_MS = 5000;
const COUNTS = ["input_tokens", "cached_tokens", "output_tokens"] as const;

export function UsageSettings({ settings: { prices, model, examiner, vision } }: { settings: Settings }) {
  const { t } = useTranslation();
  const { data, error } = useQuery({ queryKey: ["spending"], queryFn: engine.spending, refetchInterval: REFRESH_MS });
  const spending = data ?? [];
  const models = [...new Set([model, examiner, vision, ...spending].flatMap((it) => (it ? [it.model] : [])))];
  return (
    <>
      {models.length > 0 && <Prices models={models} prices={prices} />}
      <Section title={t("usage.title")} aside={<p className="caption">{t("usage.hint")}</p>}>
        {error && <ProblemNotice problem={error} />}
        {data?.length === 0 && <p className="card settings-folded muted">{t("usage.none")}</p>}
        {[...new Set(spending.map(({ month }) => month))].map((month) => (
          <Month key={month} month={month} uses={spending.filter((use) => use.month === month)} prices={prices} />
        ))}
      </Section>
    </>
  );
}

function Month({ month, uses, prices }: { month: string; uses: Spending[]; prices: Settings["prices"] }) {
  const { t, i18n } = useTranslation();
  const { language } = i18n;
  const head = ["model" as const, ...COUNTS, "cost" as const].map((name) => <th key={name}>{t(`usage.${name}`)}</th>);
  return (
    <div className="card usage-months">
      <div className="row">
        <h3 className="grow">
          {new Date(`${month}-01T12:00`).toLocaleString(language, { year: "numeric", month: "long" })}
        </h3>
        <span className="muted">{t("unit.tokens", { value: tokensOf(uses) })}</span>
        <strong>{costPhrase(language, uses, prices)}</strong>
      </div>
      <Table className="usage-models" head={head}>
        {uses.map((use) => (
          <tr key={use.model}>
            <td className="prose">{use.model || t("usage.unnamed")}</td>
            {COUNTS.map((name) => (
              <td key={name}>{use.usage[name].toLocaleString(language)}</td>
            ))}
            <td>{costPhrase(language, [use], prices) || <span className="muted">{t("usage.noPrice")}</span>}</td>
          </tr>
        ))}
      </Table>
    </div>
  );
}

function Prices({ models, prices }: { models: string[]; prices: Settings["prices"] }) {
  const { t, i18n } = useTranslation();
  const [edited, setEdited] = useState<string | null>(null);
  const phrase = ({ input, output, currency }: Price) => {
    const money = (amount: number) => moneyPhrase(i18n.language, amount, currency, 4);
    return t("usage.price", { input: money(input), output: money(output) });
  };
  return (
    <div>
      <SettingsCard title={t("usage.prices")} hint={t("usage.pricesHint")}>
        {models.map((model) => {
          const price = priceOf(prices, model);
          return (
            <div key={model} className="usage-prices row">
              <span className="grow truncate">{model || t("usage.unnamed")}</span>
              {price && <span className="muted">{phrase(price)}</span>}
              <Button small onClick={() => setEdited(model)}>
                {t(price ? "usage.changePrice" : "usage.setPrice")}
              </Button>
            </div>
          );
        })}
      </SettingsCard>
      {edited !== null && <PriceDialog model={edited} prices={prices} onClose={() => setEdited(null)} />}
    </div>
  );
}
