import { useQueries, useQuery } from "@tanstack/react-query";
import { Bot, Braces, Copy } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { type Examination, engine, type SentRequest } from "../../../api";
import { Button } from "../../../components/Button";
import { EmptyState, Loading } from "../../../components/EmptyState";
import { Notice, ProblemNotice } from "../../../components/Notice";
import { Section } from "../../../components/Page";
import { say } from "../../../locales/facts";
import { durationPhrase } from "../../../locales/phrases";
import { toast } from "../../../state/toasts";
import type { EventOf, Step } from "../runView";
import { Conversation, Fold } from "./Conversation";
import { Fact } from "./Fact";
import { callText } from "./toolViews";

/** Bodies are large, so few are kept once they are out of sight. */
const KEPT_MS = 15_000;

/** How many steps each way have their request fetched ahead, so that moving on shows it at once. */
const AHEAD = 3;

function requestQuery(hash: string) {
  return {
    queryKey: ["request", hash],
    queryFn: () => engine.request(hash),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: KEPT_MS,
  };
}

export function ModelCall({ steps, step: { index, thought, log } }: { steps: Step[]; step: Step }) {
  const { t } = useTranslation();
  const near = steps
    .slice(Math.max(0, index - AHEAD), index + AHEAD + 1)
    .flatMap((step) => step.thought?.request ?? []);
  useQueries({ queries: [...new Set(near)].map((hash) => ({ ...requestQuery(hash), notifyOnChangeProps: [] })) });
  const examinations = log.filter((event) => event.type === "examined");
  if (!thought && examinations.length === 0) return <EmptyState icon={Bot} title={t("review.model.none")} />;
  return (
    <div className="stack">
      {examinations.map(({ seq, examination }) => (
        <Examined key={seq} examination={examination} isOpen={!thought} />
      ))}
      {thought && <Exchange {...thought} />}
    </div>
  );
}

function Examined({ examination, isOpen }: { examination: Examination; isOpen: boolean }) {
  const { t } = useTranslation();
  const { inquiry, model, call, fault } = examination;
  return (
    <div className="examination">
      <Fold title={t(`examiner.inquiry.${inquiry}`)} gist={model} open={isOpen}>
        <div className="stack">
          {fault && <Notice tone="warn" title={t("examiner.unusable")} detail={say(fault)} />}
          <Exchange {...examination} text="" reasoning="" calls={call ? [call] : []} />
        </div>
      </Fold>
    </div>
  );
}

type Reply = Pick<EventOf<"thought">, "text" | "reasoning" | "calls" | "usage" | "duration_ms" | "request">;

function Exchange({ text, reasoning, calls, usage, duration_ms, request }: Reply) {
  const { t } = useTranslation();
  return (
    <>
      <Section title={t("review.model.reply")}>
        <dl className="facts">
          {reasoning.trim() && <Fact name={t("details.reasoning")}>{reasoning.trim()}</Fact>}
          {text.trim() && <Fact name={t("review.model.text")}>{text.trim()}</Fact>}
          {calls.length > 0 && (
            <Fact name={t("details.call")}>
              <p className="mono">{calls.map((call) => callText(call, Number.POSITIVE_INFINITY)).join("\n")}</p>
            </Fact>
          )}
          <Fact name={t("details.usage")}>
            {t("details.usageLine", {
              duration: durationPhrase(t, duration_ms),
              input: usage.input_tokens,
              output: usage.output_tokens,
            })}
            {usage.cached_tokens > 0 && <p>{t("review.model.cached", { tokens: usage.cached_tokens })}</p>}
          </Fact>
        </dl>
      </Section>
      {request ? <StoredRequest hash={request} /> : <Notice tone="neutral" title={t("review.model.notKept")} />}
    </>
  );
}

function StoredRequest({ hash }: { hash: string }) {
  const { t } = useTranslation();
  const { data, error } = useQuery(requestQuery(hash));
  if (error?.code === "not_found") return <Notice tone="neutral" title={t("review.model.lost")} />;
  if (error) return <ProblemNotice problem={error} />;
  return data ? <Request {...data} /> : <Loading />;
}

function Request({ body, conversation }: SentRequest) {
  const { t } = useTranslation();
  const [raw, setRaw] = useState(false);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(body);
      toast({ text: t("review.model.copied") });
    } catch {
      toast({ text: t("review.model.notCopied") });
    }
  };
  const actions = (
    <>
      <Button variant="quiet" small icon={Braces} aria-pressed={raw} onClick={() => setRaw(!raw)}>
        {t("review.model.raw")}
      </Button>
      <Button variant="quiet" small icon={Copy} onClick={copy}>
        {t("review.model.copy")}
      </Button>
    </>
  );
  return (
    <Section title={t("review.model.request")} aside={actions}>
      {conversation && !raw ? (
        <Conversation {...conversation} />
      ) : (
        <p className="request-raw mono prose">{conversation ? laidOut(body) : body}</p>
      )}
    </Section>
  );
}

/** With encoded data, such as an image's, cut short. */
function laidOut(json: string): string {
  const isEncoded = (value: unknown) => typeof value === "string" && /^(data:\S*,)?[\w+/=]{256}/.test(value);
  return JSON.stringify(JSON.parse(json), (_, value) => (isEncoded(value) ? `${value.slice(0, 32)}…` : value), 2);
}
