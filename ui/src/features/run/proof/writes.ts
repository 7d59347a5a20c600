import type { Receipt } from "../../../api";

/** It takes back the earlier receipt of its name: that was only a search, or its entries have since been sent. */
export function isWithdrawn({ state, intent, superseded_by, values }: Receipt): boolean {
  return intent === "look" || (state === "unsent" && (superseded_by !== null || values.length === 0));
}

/** A run's receipts after this one, as the store's fold has them. */
export function withReceipt(writes: Receipt[], receipt: Receipt): Receipt[] {
  if (isWithdrawn(receipt)) return writes.filter(({ name }) => name !== receipt.name);
  const at = writes.findIndex(({ name }) => name === receipt.name);
  return at < 0 ? [...writes, receipt] : writes.with(at, receipt);
}

export function mayHaveChanged({ state }: Receipt): boolean {
  return state === "saved" || state === "accepted" || state === "different" || state === "unknown";
}

/** It did not go as asked, and nothing has mended it since. */
export function needsALook({ state, superseded_by, side_effect, harmless }: Receipt): boolean {
  const wentWell = state === "saved" || state === "accepted" || state === "declined";
  return superseded_by === null && (!wentWell || (side_effect && harmless === null));
}
