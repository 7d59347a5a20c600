import { useState } from "react";
import { useTranslation } from "react-i18next";
import { type Currency, type Settings, useSaveSettings } from "../../api";
import { Field } from "../../components/Field";
import { FormDialog } from "../../components/Form";
import { ProblemNotice } from "../../components/Notice";
import { SegmentedField } from "../../components/Segmented";
import { useLanguage } from "../../locales";
import { priceOf } from "./cost";

const CURRENCIES: Currency[] = ["CNY", "USD", "EUR"];
const RATES = ["input", "output", "cached"] as const;

/** Null for an empty field, and NaN for anything but an amount. */
function rateIn(typed: string): number | null {
  const text = typed.normalize("NFKC").replace("。", ".").trim();
  if (!text) return null;
  return /^(\d{1,9}\.?\d*|\.\d+)$/.test(text) && Number(text) < 1e9 ? Number(text) : Number.NaN;
}

interface Props {
  model: string;
  prices: Settings["prices"];
  onClose(): void;
}

export function PriceDialog({ model, prices, onClose }: Props) {
  const { t } = useTranslation();
  const language = useLanguage();
  const save = useSaveSettings();
  const saved = priceOf(prices, model);
  const [currency, setCurrency] = useState(saved?.currency ?? (language === "zh" ? "CNY" : "USD"));
  const [typed, setTyped] = useState(RATES.map((name) => String(saved?.[name] ?? "")));
  const rates = typed.map(rateIn);
  const [input = null, output = null, cached = null] = rates;
  const price = input !== null && output !== null && !rates.some(Number.isNaN) && { currency, input, output, cached };
  const removes = saved !== undefined && rates.every((rate) => rate === null);
  const submit = () => {
    const { [model]: _old, ...others } = prices;
    save.mutate({ prices: price ? { ...others, [model]: price } : others }, { onSuccess: onClose });
  };
  return (
    <FormDialog
      title={model || t("usage.unnamed")}
      verb={t(removes ? "usage.removePrice" : "settings.save")}
      cancel={t("app.cancel")}
      ready={Boolean(price) || removes}
      busy={save.isPending}
      onSubmit={submit}
      onClose={onClose}
    >
      <p className="muted">{t("usage.priceLead")}</p>
      <div className="usage-rates">
        {RATES.map((name, at) => (
          <Field
            key={name}
            name={`price_${name}`}
            inputMode="decimal"
            label={t(`usage.rate.${name}`)}
            placeholder={name === "cached" ? t("usage.asInput") : undefined}
            value={typed[at]}
            error={Number.isNaN(rates[at]) && t("usage.badRate")}
            onChange={(text) => setTyped(typed.with(at, text))}
          />
        ))}
      </div>
      <SegmentedField
        label={t("usage.currency")}
        value={currency}
        options={CURRENCIES.map((value) => ({ value, label: t(`usage.currencies.${value}`) }))}
        onChange={(chosen: Currency) => setCurrency(chosen)}
      />
      {save.error && <ProblemNotice problem={save.error} />}
    </FormDialog>
  );
}
