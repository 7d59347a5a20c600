import { useTranslation } from "react-i18next";
import { useSettings } from "../../api";
import { costPhrase, tokensOf, type Use } from "./cost";

/** A run's tokens and their cost, with each model's share under the pointer. */
export function Spent({ spent }: { spent: Use[] }) {
  const { t, i18n } = useTranslation();
  const prices = useSettings().data?.prices ?? {};
  if (tokensOf(spent) === 0) return null;
  const phrase = (uses: Use[]) =>
    [t("unit.tokens", { value: tokensOf(uses) }), costPhrase(i18n.language, uses, prices)].filter(Boolean).join(" · ");
  const shares = [...new Set(spent.map(({ model }) => model))].map(
    (name) => `${name || t("usage.unnamed")} · ${phrase(spent.filter(({ model }) => model === name))}`,
  );
  return <span title={shares.join("\n")}>{phrase(spent)}</span>;
}
