import "./proof.css";
import { AppWindow, Circle, CircleAlert, CircleCheck, FileText, Minus, PenLine, Table2, Wrench } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Citation, RequirementResult } from "../../../api";
import { Section } from "../../../components/Page";
import { say } from "../../../locales/facts";
import { tallyOf } from "../../../locales/phrases";
import type { Pointer } from "../result/trace";

const STATES = {
  proved: { icon: CircleCheck, tone: "good" },
  unproved: { icon: CircleAlert, tone: "warn" },
  open: { icon: Circle, tone: "neutral" },
  not_checked: { icon: Minus, tone: "neutral" },
} as const;

const KINDS = { write: PenLine, list: Table2, page: AppWindow, file: FileText, tool: Wrench };

/** One requirement may rest on a write for each row of a sheet. */
const CITED_AT_FIRST = 4;

interface Props {
  requirements: RequirementResult[];
  /** Without it, no evidence is offered. */
  onTrace?(pointer: Pointer): void;
}

export function Checklist({ requirements, onTrace }: Props) {
  const { t } = useTranslation();
  if (requirements.length === 0) return null;
  const isJudged = requirements.some(({ state }) => state === "proved" || state === "unproved");
  const tally = isJudged && <p className="caption">{t("proof.tally", tallyOf(requirements))}</p>;
  return (
    <Section title={t("proof.title")} aside={tally}>
      <Requirements requirements={requirements} onTrace={onTrace} />
    </Section>
  );
}

/** The task as one open item, which stands in until the examiner has split it. */
export function wholeTask(quote: string): RequirementResult {
  return { quote, kind: "fact", dates: [], state: "open", met: false, why: "", fact: null, evidence: [], sql: null };
}

export function Requirements({ requirements, onTrace }: Props) {
  return (
    <ol className="checklist">
      {requirements.map((result, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a requirement is known by its place
        <Item key={index} result={result} onTrace={onTrace} />
      ))}
    </ol>
  );
}

function Item({ result, onTrace }: { result: RequirementResult } & Pick<Props, "onTrace">) {
  const { t } = useTranslation();
  const { quote, state, fact, why, evidence } = result;
  const { icon: Icon, tone } = STATES[state];
  const label = t(`proof.state.${state}`);
  const reason = state === "not_checked" ? label : say(fact, why);
  return (
    <li className="ticked" data-state={state} data-tone={tone}>
      <Icon className="toned" role="img" aria-label={label} />
      <div className="grow">
        <p className="checklist-quote prose">{quote}</p>
        {state !== "open" && (
          <p className="caption prose">
            {state === "unproved" && <strong className="toned">{reason ? `${label} · ` : label}</strong>}
            {reason}
          </p>
        )}
        {onTrace && evidence.length > 0 && <Evidence evidence={evidence} quote={quote} onTrace={onTrace} />}
      </div>
    </li>
  );
}

interface EvidenceProps {
  evidence: Citation[];
  quote: string;
  onTrace(pointer: Pointer): void;
}

function Evidence({ evidence, quote, onTrace }: EvidenceProps) {
  const { t } = useTranslation();
  const [most, setMost] = useState(CITED_AT_FIRST);
  return (
    <div className="checklist-evidence row wrap">
      {evidence.slice(0, most).map(({ name, kind, title, source }) => {
        const Icon = KINDS[kind];
        return (
          <button
            key={name}
            type="button"
            className="row"
            title={t("proof.show", { step: String(source.step) })}
            onClick={() => onTrace({ kind, source, title: quote })}
          >
            <Icon />
            <span className="truncate">{t(`proof.evidence.${kind}`, { title })}</span>
          </button>
        );
      })}
      {evidence.length > most && (
        <button type="button" onClick={() => setMost(evidence.length)}>
          {t("proof.more", { count: evidence.length - most })}
        </button>
      )}
    </div>
  );
}
