import "./proof.css";
import { ScanSearch, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Entry, Receipt, WriteState } from "../../../api";
import { Badge, type Tone } from "../../../components/Badge";
import { Button } from "../../../components/Button";
import { Section } from "../../../components/Page";
import { say } from "../../../locales/facts";
import { deedPhrase } from "../../../locales/phrases";
import type { Pointer } from "../result/trace";
import { needsALook } from "./writes";

const WRITE_TONES: Record<WriteState, Tone> = {
  saved: "good",
  accepted: "good",
  different: "bad",
  refused: "bad",
  unknown: "warn",
  declined: "neutral",
  unsent: "warn",
};

/** Beyond these, only what needs a look shows until the rest is asked for. */
const SHOWN_AT_FIRST = 8;

interface Props {
  writes: Receipt[];
  /** The run goes on, so an entry may yet be sent and an answer may yet come. */
  underWay?: boolean;
  onTrace?(pointer: Pointer): void;
}

export function Receipts({ writes, underWay, onTrace }: Props) {
  const { t } = useTranslation();
  const [whole, setWhole] = useState(false);
  if (writes.length === 0) return null;
  const shown = writes.filter((receipt, at) => whole || at < SHOWN_AT_FIRST || needsALook(receipt));
  return (
    <Section title={t("write.title")}>
      {shown.map((receipt) => (
        <ReceiptCard key={receipt.name} receipt={receipt} underWay={underWay} onTrace={onTrace} />
      ))}
      {shown.length < writes.length && (
        <Button variant="quiet" small onClick={() => setWhole(true)}>
          {t("write.more", { count: writes.length - shown.length })}
        </Button>
      )}
    </Section>
  );
}

export function WriteBadge({ receipt, underWay }: { receipt: Receipt; underWay?: boolean }) {
  const { t } = useTranslation();
  const { state, superseded_by } = receipt;
  if (underWay && state === "unknown") return <Badge tone="accent">{t("write.sending")}</Badge>;
  const isMoot = superseded_by !== null || (underWay && state === "unsent");
  const tone = WRITE_TONES[state] === "good" && needsALook(receipt) ? "warn" : WRITE_TONES[state];
  return <Badge tone={isMoot ? "neutral" : tone}>{t(`write.state.${state}`)}</Badge>;
}

function ReceiptCard({ receipt, underWay, onTrace }: { receipt: Receipt } & Omit<Props, "writes">) {
  const { t } = useTranslation();
  const { state, control, record, fact, summary, values, said, source, superseded_by, side_effect, harmless } = receipt;
  const title = deedPhrase(receipt);
  return (
    <article className="receipt card" data-state={state}>
      <header className="row">
        <WriteBadge receipt={receipt} underWay={underWay} />
        <h3 className="grow truncate" title={title}>
          {control}
          {control && record && " · "}
          <span>{record}</span>
        </h3>
        {onTrace && (
          <Button
            variant="quiet"
            small
            icon={ScanSearch}
            title={t("write.show")}
            onClick={() => onTrace({ kind: "write", source, title })}
          >
            {t("write.where")}
          </Button>
        )}
      </header>
      {values.length > 0 && <Entries entries={values} />}
      <div className="receipt-notes caption prose">
        <p>{say(fact, summary)}</p>
        {said.length > 0 && <p className="receipt-said">{t("write.said", { said: said.join(" · ") })}</p>}
        {superseded_by !== null && <p>{t("write.superseded")}</p>}
        {side_effect && harmless !== null && <p>{t("write.harmless", { why: harmless })}</p>}
        {side_effect && harmless === null && <Warning text={t("write.unasked")} />}
        {state === "unknown" && !underWay && <Warning text={t("write.unknownHint")} />}
      </div>
    </article>
  );
}

function Warning({ text }: { text: string }) {
  return (
    <p className="ticked toned" data-tone="warn">
      <TriangleAlert />
      <strong>{text}</strong>
    </p>
  );
}

function Entries({ entries }: { entries: Entry[] }) {
  const { t } = useTranslation();
  const wasReadBack = entries.some(({ after }) => after !== null);
  const value = (text: string | null) =>
    text || <span className="muted">{text === null ? "–" : t("write.empty")}</span>;
  return (
    <table className="receipt-entries">
      <thead className="caption">
        <tr>
          <th>{t("write.field")}</th>
          <th>{t("write.before")}</th>
          <th>{t("write.entered")}</th>
          {wasReadBack && <th>{t("write.after")}</th>}
        </tr>
      </thead>
      <tbody className="prose">
        {entries.map(({ label, before, entered, after, state }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two fields may share a label
          <tr key={index} data-state={state}>
            <th scope="row">{label}</th>
            <td className="muted">{value(before)}</td>
            <td>{value(entered)}</td>
            {wasReadBack && <td className="receipt-after">{value(after)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** What left the page and what came back, for whoever looks into a write. */
export function Dispatches({ writes }: { writes: Receipt[] }) {
  const { t } = useTranslation();
  const lines = writes
    .flatMap(({ dispatches }) => dispatches)
    .flatMap(({ method, url, operation, sent, status, answer }) => [
      ["→", method, url, operation],
      [sent],
      status === null && !answer ? [] : ["←", status, answer],
    ])
    .map((parts) => parts.filter(Boolean).join(" "))
    .filter(Boolean);
  if (lines.length === 0) return null;
  return (
    <Section title={t("write.dispatches")}>
      <p className="change-lines mono prose" data-tone="neutral">
        {lines.join("\n")}
      </p>
    </Section>
  );
}
