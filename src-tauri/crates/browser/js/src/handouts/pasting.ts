// Some editors answer a paste by reading the clipboard, for which a visible browser would wait on a permission.

import { wrap } from "../wrap";

const OFFER_LIFE_MS = 2000;

// The page may replace any of these later.
const { apply } = Reflect;
const now = performance.now.bind(performance);

/** After a paste that `act/editing.ts` made up, the page reads its text, and not the person's clipboard. */
export function answerPastes(): void {
  // Only a secure page has one.
  if (!globalThis.Clipboard) return;
  let offer = { text: "", until: 0 };
  const note = ({ isTrusted, clipboardData }: ClipboardEvent) => {
    offer = { text: clipboardData?.getData("text/plain") ?? "", until: isTrusted ? 0 : now() + OFFER_LIFE_MS };
  };
  addEventListener("paste", note, true);
  const answer = (name: string, from: (text: string) => unknown) =>
    wrap(Clipboard.prototype, name, (call, self, args) =>
      now() < offer.until ? Promise.resolve(from(offer.text)) : apply(call, self, args),
    );
  answer("readText", String);
  answer("read", (text) => [new ClipboardItem({ "text/plain": new Blob([text], { type: "text/plain" }) })]);
}
