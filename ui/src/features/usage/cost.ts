import type { Currency, Price, Settings, Spending, Usage } from "../../api";

export type Use = Pick<Spending, "model" | "usage">;

export const tokensOf = (uses: Use[]) =>
  uses.reduce((sum, { usage }) => sum + usage.input_tokens + usage.output_tokens, 0);

/** A model may be named like one of an object's own methods. */
export const priceOf = (prices: Settings["prices"], model: string) =>
  Object.hasOwn(prices, model) ? prices[model] : undefined;

function amountOf({ input_tokens, output_tokens, cached_tokens }: Usage, { input, output, cached }: Price): number {
  const reused = Math.min(cached_tokens, input_tokens);
  return ((input_tokens - reused) * input + reused * (cached ?? input) + output_tokens * output) / 1e6;
}

/** Sums by currency, such as "¥1.20 + $0.03", or "" with no price. It starts with ≥ if some tokens have no price. */
export function costPhrase(language: string, uses: Use[], prices: Settings["prices"]): string {
  const sums = new Map<Currency, number>();
  for (const { model, usage } of uses) {
    const price = priceOf(prices, model);
    if (price) sums.set(price.currency, (sums.get(price.currency) ?? 0) + amountOf(usage, price));
  }
  const cost = [...sums].map(([currency, amount]) => moneyPhrase(language, amount, currency)).join(" + ");
  return cost && tokensOf(uses.filter(({ model }) => !priceOf(prices, model))) > 0 ? `≥ ${cost}` : cost;
}

/** A run often costs less than a cent. */
export function moneyPhrase(
  language: string,
  amount: number,
  currency: Currency,
  digits = amount < 0.1 ? 4 : 2,
): string {
  return amount.toLocaleString(language, {
    style: "currency",
    currency,
    currencyDisplay: "narrowSymbol",
    maximumFractionDigits: digits,
  });
}
